package expr

import (
	"strings"

	"wfc/internal/diag"
	"wfc/internal/limit"
	"wfc/internal/value"
)

// template is text with placeholders.
type template struct {
	facts    Facts
	segments []segment
	// alone is the placeholder of an argument that has nothing else in it.
	alone *placeholder
}

// template parses body as text with placeholders, such as "Leg_{i}". written is the original string, and body is the same string unless
// the caller has rewritten it. It returns no formula if the original string is already the literal result.
func (p *Parser) template(written, body *diag.Text, role Role) (Formula, *diag.Diagnostic) {
	if written == body && !strings.ContainsAny(body.Value, "{}") {
		return nil, nil
	}
	segments, diagnostic := p.segments(body)
	p.findStrayBraces(segments, role)
	if diagnostic != nil || written == body && len(segments) == 1 && segments[0].literal == body.Value {
		return nil, diagnostic
	}
	t := &template{facts: Facts{Text: written}, segments: segments}
	for _, s := range segments {
		if s.placeholder != nil {
			t.facts.mergePlaceholder(&s.placeholder.facts, Printed)
		}
	}
	if role == RoleArgument && len(segments) == 1 {
		t.alone = segments[0].placeholder
	}
	return t, nil
}

func (t *template) Facts() *Facts { return &t.facts }

func (t *template) link(l *Linker) {
	for _, s := range t.segments {
		if s.placeholder != nil {
			l.program(&s.placeholder.program, nil)
		}
	}
}

func (t *template) Fill(m *Machine, env Environment, into *Filled) {
	into.reset()
	if t.alone != nil {
		if variable, _ := t.alone.read(m, env); variable != nil && variable.Typed {
			into.value = variable.Value
			return
		}
	}
	text := make([]byte, 0, 64)
	for i := range t.segments {
		s := &t.segments[i]
		if s.placeholder == nil {
			text = append(text, s.literal...)
		} else if variable, diagnostic := s.placeholder.readPrintable(m, env); diagnostic != nil {
			into.fail(diagnostic)
		} else if text = value.AppendPythonString(text, variable.Value); len(text) > limit.ValueText.Max() {
			into.fail(tooLong(s.Span))
			return
		}
	}
	into.value = value.String(m.texts.String(text))
}

func tooLong(at Span) *diag.Diagnostic {
	return diag.Errorf(diag.Limit, at.Range(), "this text grows past %s", limit.ValueText)
}
