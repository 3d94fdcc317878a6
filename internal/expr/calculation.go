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
	facts    Facts
	form     form
	view     View
	body     *diag.Text
	segments []segment
	holes    []*placeholder
	seats    []seat
	ready    Evaluator // nil if some placeholder is always spliced
}

// splice identifies the source that a calculation came to.
type splice struct {
	calculation *calculation
	source      string
}

func compileCalculation(written, body *diag.Text, f form, view View) (Formula, *diag.Message) {
	segments, fault := scanSegments(body)
	if fault != nil {
		return nil, fault
	}
	c := &calculation{facts: Facts{Text: written, Computed: true}, form: f, view: view, body: body, segments: segments}
	for _, s := range segments {
		if s.placeholder != nil {
			c.holes = append(c.holes, s.placeholder)
		}
	}
	source := body
	if len(segments) > 1 || c.holes != nil {
		source = c.rewrite(func(int) string { return holeMark })
	}
	if f == queryForm {
		fault = c.prepareQuery(source)
	} else {
		fault = c.prepare(source)
	}
	if fault != nil {
		return nil, fault
	}
	for i, hole := range c.holes {
		c.facts.absorb(&hole.facts, c.seats[i].use())
		c.facts.Varies = c.facts.Varies || c.seats[i] != seatQuoted
	}
	return c, nil
}

func (c *calculation) prepare(source *diag.Text) *diag.Message {
	p := newParser(source)
	root, fault := p.form(c.form)
	c.seats = p.seats
	if c.form == pathForm && p.tokens[0].kind != tokenDollar {
		// "${color: red}": the braces are text after all.
		c.ready, c.facts.Computed = nil, false
		c.seats = slices.Repeat([]seat{seatJoined}, len(c.holes))
		return nil
	}
	if fault != nil {
		if !p.nearHole || len(c.seats) < len(c.holes) {
			return fault
		}
		c.facts.Reads = append(c.facts.Reads, builtRead(Span{source, 0, len(source.Value)}, holeMark))
		return nil
	}
	if fault := survey(p, root, &c.facts); fault != nil {
		return fault
	}
	if c.form == pathForm && root.kind == nodeName {
		c.facts.Reads[0].Use = Whole
	}
	if c.form == calculateForm && yieldsText(root) {
		c.facts.extension(Span{source, root.start, root.end}, "text from $CALCULATE")
	}
	if !slices.Contains(c.seats, seatJoined) {
		c.ready = newProgram(source, root, c.view, c.form != pathForm, c.facts.Reads)
	}
	return nil
}

func (s seat) use() Use {
	switch s {
	case seatOperand:
		return Inserted
	case seatPowerBase:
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
	isReady := c.ready != nil && (!m.AlwaysSplice || c.holes == nil)
	for i, hole := range c.holes {
		variable, fault := hole.readPrintable(m, names)
		if fault != nil {
			into.fail(fault)
			continue
		}
		if hole.format != nil && c.seats[i] <= seatPowerBase {
			if number, err := value.ParseNumber(strings.TrimSpace(variable.Value.Text())); err == nil {
				variable = &Variable{Value: number}
			}
		}
		isReady = isReady && c.isOperand(i, variable.Value)
		into.operands = append(into.operands, variable)
	}
	switch {
	case into.Fault != nil:
	case isReady:
		into.Rest = c.ready
	default:
		into.Rest, into.Fault = c.splice(m, into)
	}
}

func (c *calculation) isOperand(hole int, v value.Value) bool {
	return c.form != queryForm && (c.seats[hole] == seatQuoted || c.seats[hole] != seatJoined && v.IsNumeric())
}

// splice compiles the source that the placeholders make, and leaves in filled
// the operands of that source.
func (c *calculation) splice(m *Machine, filled *Filled) (Evaluator, *diag.Message) {
	const cached = 4096
	values, size := filled.operands, 0
	filled.operands = values[:0]
	source := c.rewrite(func(i int) string {
		v := values[i].Value
		text := holeMark
		switch {
		case size > value.MaxBytes:
		case c.form == queryForm:
			text = querySource(v, c.seats[i])
		case !c.isOperand(i, v):
			text = v.Str()
		case m.AlwaysSplice && c.seats[i] == seatQuoted:
			text = escapeQuoted(v.Str())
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
	evaluator, fault := c.compileSpliced(source)
	if fault != nil {
		return nil, fault.Notef("with its placeholders filled, it reads: %s", diag.Shorten(strings.ReplaceAll(source.Value, holeMark, "{…}"), 200))
	}
	if m.spliced == nil || len(m.spliced) >= cached {
		m.spliced = map[splice]Evaluator{}
	}
	m.spliced[key] = evaluator
	return evaluator, nil
}

func (c *calculation) compileSpliced(source *diag.Text) (Evaluator, *diag.Message) {
	switch {
	case c.form == queryForm:
		return compileQuery(source)
	case c.form == pathForm && !startsName(source.Value[1:]):
		return fixedText(strings.ReplaceAll(source.Value, holeMark, "")), nil
	}
	var facts Facts
	p := newParser(source)
	root, fault := p.form(c.form)
	if fault == nil {
		fault = survey(p, root, &facts)
	}
	if fault == nil && slices.Contains(p.seats, seatJoined) {
		fault = diag.Errorf(diag.BadExpression, source.Range(), "the placeholders run into each other")
	}
	if fault != nil {
		// A typo in spliced text is no unknown placeholder: it counts only if the step is kept.
		fault.Rule = diag.BadExpression
		return nil, fault
	}
	return newProgram(source, root, c.view, c.form != pathForm, facts.Reads), nil
}

// operandSource writes a number so that it stays one operand.
func operandSource(v value.Value) string {
	text := v.Str()
	if strings.HasPrefix(text, "-") {
		return "(" + text + ")"
	}
	return text
}

func escapeQuoted(text string) string {
	return strings.NewReplacer(`\`, `\\`, `'`, `\'`, `"`, `\"`).Replace(text)
}
