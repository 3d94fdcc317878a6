package expr

import (
	"slices"
	"strings"

	"wfc/internal/diag"
	"wfc/internal/value"
)

// calculation is an expression or a $ form, with the placeholders written in it.
//
// A placeholder that is a number, or stands in quotes, is an operand of a program
// that was compiled once. Any other is spliced in as source text (w_{k}), and that
// source is compiled when it is first seen.
type calculation struct {
	facts        Facts
	form         form
	view         View
	body         *diag.Text
	segments     []segment
	placeholders []*placeholder
	contexts     []placeholderContext
	ready        Evaluator // nil if some placeholder is always spliced
}

// splice identifies the source that a calculation came to.
type splice struct {
	calculation *calculation
	source      string
}

func compileCalculation(written, body *diag.Text, f form, view View) (Formula, *diag.Diagnostic) {
	segments, diagnostic := scanSegments(body)
	if diagnostic != nil {
		return nil, diagnostic
	}
	c := &calculation{facts: Facts{Text: written, Computed: true}, form: f, view: view, body: body, segments: segments}
	for _, s := range segments {
		if s.placeholder != nil {
			c.placeholders = append(c.placeholders, s.placeholder)
		}
	}
	source := body
	if len(segments) > 1 || c.placeholders != nil {
		source = c.rewrite(func(int) string { return placeholderMark })
	}
	if f == queryForm {
		diagnostic = c.prepareQuery(source)
	} else {
		diagnostic = c.prepare(source)
	}
	if diagnostic != nil {
		return nil, diagnostic
	}
	for i, hole := range c.placeholders {
		c.facts.absorb(&hole.facts, c.contexts[i].use())
		c.facts.Varies = c.facts.Varies || c.contexts[i] != inQuotes
	}
	return c, nil
}

func (c *calculation) prepare(source *diag.Text) *diag.Diagnostic {
	p := newParser(source)
	root, diagnostic := p.form(c.form)
	c.contexts = p.contexts
	if c.form == pathForm && p.tokens[0].kind != tokenDollar {
		// "${color: red}": the braces are text after all.
		c.ready, c.facts.Computed = nil, false
		c.contexts = slices.Repeat([]placeholderContext{joinedToWord}, len(c.placeholders))
		return nil
	}
	if diagnostic != nil {
		if !p.nearPlaceholder || len(c.contexts) < len(c.placeholders) {
			return diagnostic
		}
		c.facts.Reads = append(c.facts.Reads, builtRead(Span{source, 0, len(source.Value)}, placeholderMark))
		return nil
	}
	if diagnostic := analyse(p, root, &c.facts); diagnostic != nil {
		return diagnostic
	}
	if c.form == pathForm && root.kind == nodeName {
		c.facts.Reads[0].Use = Whole
	}
	if c.form == calculateForm && yieldsText(root) {
		c.facts.extension(Span{source, root.start, root.end}, "text from $CALCULATE")
	}
	if !slices.Contains(c.contexts, joinedToWord) {
		c.ready = newProgram(source, root, c.view, c.form != pathForm, c.facts.Reads)
	}
	return nil
}

func (s placeholderContext) use() Use {
	switch s {
	case asOperand:
		return Inserted
	case asPowerBase:
		return PowerBase
	default:
		return Printed
	}
}

func yieldsText(n *node) bool {
	return isText(n) || n.kind == nodeConditional && (yieldsText(n.children[1]) || yieldsText(n.children[2]))
}

// rewrite returns the source with other text in the place of each placeholder.
func (c *calculation) rewrite(replacement func(hole int) string) *diag.Text {
	source, hole := c.body.Rewrite(), 0
	for _, s := range c.segments {
		text := s.literal
		if s.placeholder != nil {
			text = replacement(hole)
			hole++
		}
		source.Put(text, s.Start, s.End)
	}
	return source.Text()
}

func (c *calculation) Facts() *Facts { return &c.facts }

func (c *calculation) Fill(m *Machine, names Names, into *Filled) {
	into.Reset()
	isReady := c.ready != nil && (!m.AlwaysSplice || c.placeholders == nil)
	for i, hole := range c.placeholders {
		variable, diagnostic := hole.readPrintable(m, names)
		if diagnostic != nil {
			into.fail(diagnostic)
			continue
		}
		if hole.format != nil && c.contexts[i] <= asPowerBase {
			if number, err := value.ParseNumber(strings.TrimSpace(variable.Value.AsString())); err == nil {
				variable = &Variable{Value: number}
			}
		}
		isReady = isReady && c.isOperand(i, variable.Value)
		into.operands = append(into.operands, variable)
	}
	switch {
	case into.Error != nil:
	case isReady:
		into.Rest = c.ready
	default:
		into.Rest, into.Error = c.splice(m, into)
	}
}

func (c *calculation) isOperand(hole int, v value.Value) bool {
	return c.form != queryForm && (c.contexts[hole] == inQuotes || c.contexts[hole] != joinedToWord && v.IsNumeric())
}

// splice compiles the source that the placeholders make, and leaves in filled
// the operands of that source.
func (c *calculation) splice(m *Machine, filled *Filled) (Evaluator, *diag.Diagnostic) {
	const cached = 4096
	values, size := filled.operands, 0
	filled.operands = values[:0]
	source := c.rewrite(func(i int) string {
		v := values[i].Value
		text := placeholderMark
		switch {
		case size > value.MaxBytes:
		case c.form == queryForm:
			text = querySource(v, c.contexts[i])
		case !c.isOperand(i, v):
			text = v.PythonString()
		case m.AlwaysSplice && c.contexts[i] == inQuotes:
			text = escapeQuoted(v.PythonString())
		case m.AlwaysSplice:
			text = operandSource(v)
		default:
			filled.operands = append(filled.operands, values[i])
		}
		size += len(text)
		return text
	})
	if size > value.MaxBytes {
		return nil, tooLong(Span{c.body, 0, len(c.body.Value)})
	}
	key := splice{c, source.Value}
	if evaluator := m.spliced[key]; evaluator != nil && !m.AlwaysSplice {
		return evaluator, nil
	}
	evaluator, diagnostic := c.compileSpliced(source)
	if diagnostic != nil {
		return nil, diagnostic.Notef("with its placeholders filled, it reads: %s", diag.Shorten(strings.ReplaceAll(source.Value, placeholderMark, "{…}"), 200))
	}
	if m.spliced == nil || len(m.spliced) >= cached {
		m.spliced = map[splice]Evaluator{}
	}
	m.spliced[key] = evaluator
	return evaluator, nil
}

func (c *calculation) compileSpliced(source *diag.Text) (Evaluator, *diag.Diagnostic) {
	switch {
	case c.form == queryForm:
		return compileQuery(source)
	case c.form == pathForm && !startsName(source.Value[1:]):
		return fixedText(strings.ReplaceAll(source.Value, placeholderMark, "")), nil
	}
	var facts Facts
	p := newParser(source)
	root, diagnostic := p.form(c.form)
	if diagnostic == nil {
		diagnostic = analyse(p, root, &facts)
	}
	if diagnostic == nil && slices.Contains(p.contexts, joinedToWord) {
		diagnostic = diag.Errorf(diag.BadExpression, source.Range(), "the placeholders run into each other")
	}
	if diagnostic != nil {
		// A typo in spliced text is no unknown placeholder: it counts only if the step is kept.
		diagnostic.Rule = diag.BadExpression
		return nil, diagnostic
	}
	return newProgram(source, root, c.view, c.form != pathForm, facts.Reads), nil
}

// operandSource writes a number so that it stays one operand.
func operandSource(v value.Value) string {
	text := v.PythonString()
	if strings.HasPrefix(text, "-") {
		return "(" + text + ")"
	}
	return text
}

func escapeQuoted(text string) string {
	return strings.NewReplacer(`\`, `\\`, `'`, `\'`, `"`, `\"`).Replace(text)
}
