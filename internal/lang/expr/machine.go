package expr

import (
	"wfc/internal/diag"
	"wfc/internal/value"
)

// maxItems limits the comprehension and range items of one expansion.
const maxItems = 10_000_000

// Machine is the working memory of one expansion's formulas.
// It is not safe for concurrent use.
type Machine struct {
	// Tracing makes Trace record what formulas read.
	Tracing bool
	// AlwaysSplice compiles an expression anew each time that its placeholders
	// are filled. It is the plain path that the tuned one is tested against.
	AlwaysSplice bool
	// Warn takes the warnings that come up while evaluating.
	Warn func(*diag.Diagnostic)

	inputs  []Input
	items   int
	scripts uint64
	frames  []*frame
	depth   int
	spare   []*Filled
	spliced map[splice]Evaluator
	plain   map[value.Value]any // collections, as the JSONPath library takes them
}

// Eval fills and evaluates a formula at once.
func (m *Machine) Eval(formula Formula, names Names) (value.Value, *diag.Diagnostic) {
	var filled *Filled
	if last := len(m.spare) - 1; last >= 0 {
		filled, m.spare = m.spare[last], m.spare[:last]
	} else {
		filled = new(Filled)
	}
	formula.Fill(m, names, filled)
	result, diagnostic := filled.Eval(m, names)
	m.spare = append(m.spare, filled)
	return result, diagnostic
}

// Find reads a bare name, or prefix.name. It returns nil for an unknown one.
func (m *Machine) Find(names Names, prefix, name string, view View) (variable *Variable, diagnostic *diag.Diagnostic) {
	if prefix == "" {
		variable, diagnostic = names.Lookup(name, view)
	} else {
		variable, diagnostic = names.Member(prefix, name, view)
	}
	if m.Tracing && variable != nil {
		m.record(prefix, name, variable)
	}
	return variable, diagnostic
}

// Trace runs work and, if the machine traces, returns the variables that it read.
func (m *Machine) Trace(work func()) []Input {
	outer := m.inputs
	m.inputs = nil
	work()
	inputs := m.inputs
	m.inputs = outer
	return inputs
}

// Retrace counts inputs that an inner Trace returned as read by the outer one too.
func (m *Machine) Retrace(inputs []Input) {
	for _, input := range inputs {
		m.record("", input.Name, input.Variable)
	}
}

func (m *Machine) record(prefix, name string, variable *Variable) {
	if prefix != "" {
		name = prefix + "." + name
	}
	for _, input := range m.inputs {
		if input.Name == name {
			return
		}
	}
	m.inputs = append(m.inputs, Input{name, variable})
}

// NextSeed returns a different number for each script that the expansion runs,
// and the same ones on every run.
func (m *Machine) NextSeed() uint64 {
	m.scripts++
	return m.scripts
}

func (m *Machine) spend(items int) *diag.Diagnostic {
	m.items += items
	if m.items > maxItems {
		return diag.Errorf(diag.Limit, diag.Range{}, "more than 10,000,000 comprehension and range items in one expansion")
	}
	return nil
}

// CheckSize returns the error for a value that is past a limit, without a place.
func CheckSize(size value.Size) *diag.Diagnostic {
	if err := size.Check(); err != nil {
		return diag.Errorf(diag.Limit, diag.Range{}, "%v", err)
	}
	return nil
}
