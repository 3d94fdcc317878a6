package expr

import (
	"errors"
	"slices"
	"strings"

	"wfc/internal/diag"
	"wfc/internal/value"
)

// program is a compiled expression.
type program struct {
	text *diag.Text
	view View
	root *node
	// One of these gives the result. A path keeps its value's type: $w is 1.0 if w is.
	calculate routine
	follow    reader

	isResult    bool // a boolean becomes 1 or 0
	slots       []slot
	temporaries int
	reads       []Read
}

// slot is what one of govaluate's variables stands for.
type slot struct {
	at   *node
	want operandType
	get  routine
}

// frame is one evaluation of a program.
type frame struct {
	machine     *Machine
	program     *program
	names       Names
	operands    []*Variable
	temporaries []value.Value
}

// newProgram compiles a tree. Unless it is a calculation, a mere path is followed instead.
func newProgram(text *diag.Text, root *node, view View, isCalculation bool, reads []Read) *program {
	p := &program{text: text, view: view, root: root, isResult: isCalculation, reads: reads}
	l := &lowerer{program: p}
	if root.isData() && !isCalculation {
		p.follow = l.reader(root)
	} else {
		p.calculate = l.routine(root, anyType)
	}
	return p
}

func (p *program) newTemporary() int {
	p.temporaries++
	return p.temporaries - 1
}

func (p *program) place(diagnostic *diag.Diagnostic, at *node) *diag.Diagnostic {
	if !diagnostic.At.IsZero() {
		return diagnostic
	}
	return diagnostic.Place(p.text.Locate(at.start, at.end))
}

// Evaluate implements Evaluator.
func (p *program) Evaluate(m *Machine, names Names, operands []*Variable) (value.Value, *diag.Diagnostic) {
	if m.depth == len(m.frames) {
		m.frames = append(m.frames, &frame{machine: m})
	}
	f := m.frames[m.depth]
	f.program, f.names, f.operands = p, names, operands
	if len(f.temporaries) < p.temporaries {
		f.temporaries = make([]value.Value, p.temporaries)
	}
	m.depth++
	result, diagnostic := p.run(f)
	m.depth--
	if diagnostic != nil {
		p.place(diagnostic, p.root)
		if diagnostic.Rule != diag.UnknownName && p.calculate != nil {
			diagnostic.Hint(func() string { return p.describeValues(names) })
		}
	}
	return result, diagnostic
}

func (p *program) run(f *frame) (value.Value, *diag.Diagnostic) {
	if p.follow != nil {
		return p.follow(f)
	}
	operand, diagnostic := p.calculate(f)
	if diagnostic != nil {
		return value.Value{}, diagnostic
	}
	if truth, ok := operand.(bool); ok && p.isResult {
		return value.Number(value.Bool(truth).Float()), nil
	}
	return settle(operand)
}

// Show implements Evaluator.
func (p *program) Show(operands []*Variable) string {
	l := lexer{text: p.text}
	l.lex()
	return writeOperands(p.text.Value, operands, func(i int, v value.Value) string {
		if l.contexts[i] == inQuotes {
			return escapeQuoted(v.PythonString())
		}
		return operandSource(v)
	})
}

func writeOperands(source string, operands []*Variable, write func(int, value.Value) string) string {
	var out strings.Builder
	for i, piece := range strings.Split(source, placeholderMark) {
		if i > 0 {
			out.WriteString(write(i-1, operands[i-1].Value))
		}
		out.WriteString(piece)
	}
	return out.String()
}

// describeValues lists the variables of a failed expression, except those of
// loops, which the message's iteration gives.
func (p *program) describeValues(names Names) string {
	var values []string
	for _, read := range p.reads {
		if read.Certainty != Named || len(values) > 12 {
			continue
		}
		name := read.Name
		variable, _ := names.Lookup(name, p.view)
		if variable == nil && read.Member != "" && IsPrefix(name) {
			variable, _ = names.Member(name, read.Member, p.view)
			name += "." + read.Member
		}
		if variable == nil || variable.Origin != nil && variable.Origin.Source == FromLoop {
			continue
		}
		if text := name + " = " + variable.Value.Brief(); !slices.Contains(values, text) {
			values = append(values, text)
		}
	}
	if values == nil {
		return ""
	}
	return "where " + diag.Some(values)
}

// Get implements govaluate.Parameters. The name is a slot's number.
func (f *frame) Get(name string) (any, error) {
	number := 0
	for i := range len(name) {
		number = 10*number + int(name[i]-'0')
	}
	s := &f.program.slots[number]
	operand, diagnostic := s.get(f)
	if _, isFloat := operand.(float64); isFloat && s.want == numberType {
		return operand, nil
	}
	if diagnostic == nil {
		operand, diagnostic = convert(operand, s.want)
	}
	if diagnostic != nil {
		return nil, raised{f.program.place(diagnostic, s.at)}
	}
	return operand, nil
}

// raised carries a message through govaluate, which passes errors on unchanged.
type raised struct{ *diag.Diagnostic }

func (r raised) Error() string { return r.Text }

func asDiagnostic(err error) *diag.Diagnostic {
	if diagnostic, ok := errors.AsType[raised](err); ok {
		return diagnostic.Diagnostic
	}
	return unplaced(diag.BadExpression, "%v", err)
}
