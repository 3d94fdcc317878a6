package expr

import (
	"strings"

	"wfc/internal/diag"
	"wfc/internal/lang/pymath"
	"wfc/internal/value"
)

// segment is a stretch of a string: literal text, or one placeholder.
type segment struct {
	Span
	literal     string
	placeholder *placeholder
}

type placeholder struct {
	Span    // with its braces
	program *program
	format  *pymath.Format
	facts   Facts
}

// scanSegments splits text at its placeholders, and undoes doubled braces.
func scanSegments(text *diag.Text) ([]segment, *diag.Diagnostic) {
	var segments []segment
	source, pending, placeholders := text.Value, 0, 0
	cut := func(start, end int, next segment) {
		if start > pending {
			segments = append(segments, segment{Span: Span{text, pending, start}, literal: source[pending:start]})
		}
		next.Span, pending = (Span{text, start, end}), end
		if end > start {
			segments = append(segments, next)
		}
	}
	for i := 0; i < len(source); i++ {
		switch c := source[i]; {
		case c != '{' && c != '}':
		case i+1 < len(source) && source[i+1] == c:
			cut(i, i+2, segment{literal: source[i : i+1]})
			i++
		case c == '{' && startsName(source[i+1:]):
			found, diagnostic := scanPlaceholder(text, i)
			if diagnostic != nil {
				return nil, diagnostic
			}
			if found != nil {
				placeholders++
				if placeholders > maxTokens {
					return nil, diag.Errorf(diag.Limit, found.Range(), "this string has more than 100,000 placeholders")
				}
				cut(i, found.End, segment{placeholder: found})
				i = found.End - 1
			}
		}
	}
	cut(len(source), len(source), segment{})
	return segments, nil
}

// scanPlaceholder returns nothing if the braces at start hold no expression, and so are text.
func scanPlaceholder(text *diag.Text, start int) (*placeholder, *diag.Diagnostic) {
	colon, closing := delimit(text.Value, start+1)
	if closing < 0 {
		return nil, nil
	}
	found := &placeholder{Span: Span{text, start, closing + 1}}
	if colon < closing {
		var ok bool
		if found.format, ok = pymath.ParseFormat(text.Value[colon+1 : closing]); !ok {
			return nil, nil
		}
	}
	inner := text.Slice(start+1, colon)
	root := &node{kind: nodeName, text: inner.Value, end: len(inner.Value)}
	if IsName(inner.Value) || isKeyword(inner.Value) {
		found.facts.Reads = []Read{{Span: Span{inner, 0, root.end}, Name: root.text}}
	} else {
		p := newParser(inner)
		var diagnostic *diag.Diagnostic
		if root, diagnostic = p.finish(p.expression()); diagnostic != nil {
			if diagnostic.Rule == diag.Limit {
				return nil, diagnostic
			}
			return nil, nil
		}
		if diagnostic := analyse(p, root, &found.facts); diagnostic != nil {
			return nil, diagnostic.Notef("if the braces are meant as text, double them: {{ and }}")
		}
	}
	found.facts.Extensions = nil
	if root.kind != nodeName || found.format != nil || len(root.text) != len(inner.Value) {
		found.facts.extension(found.Span, "an expression or a format in a placeholder")
	} else if strings.ContainsFunc(root.text, func(r rune) bool { return r > 0x7f }) {
		found.facts.extension(found.Span, "a placeholder whose name is not ASCII")
	}
	found.program = newProgram(inner, root, AsGiven, false, found.facts.Reads)
	return found, nil
}

// delimit finds the end of a placeholder's expression, and its closing brace or -1.
func delimit(source string, start int) (colon, closing int) {
	var quote byte
	for i := start; i < len(source); i++ {
		switch c := source[i]; {
		case quote != 0 && c == '\\':
			i++
		case quote != 0:
			if c == quote {
				quote = 0
			}
		case c == '\'' || c == '"':
			quote = c
		case c == '}':
			return i, i
		case c == ':':
			if end := strings.IndexAny(source[i:], "{}"); end >= 0 && source[i+end] == '}' {
				return i, i + end
			}
			return 0, -1
		case c == '{' || c == '\\':
			return 0, -1
		}
	}
	return 0, -1
}

// read returns the placeholder's value, formatted if it has a format.
func (p *placeholder) read(m *Machine, names Names) (*Variable, *diag.Diagnostic) {
	if root := p.program.root; root.kind == nodeName && p.format == nil {
		if variable, _ := m.Find(names, "", root.text, AsGiven); variable != nil {
			return variable, nil
		}
	}
	v, diagnostic := p.program.Evaluate(m, names, nil)
	if diagnostic != nil {
		return nil, diagnostic
	}
	if p.format != nil {
		text, err := p.format.Apply(v)
		if err != nil {
			return nil, diag.Errorf(diag.WrongType, p.Range(), "%v", err)
		}
		v = value.String(text)
	}
	return &Variable{Value: v}, nil
}

// readPrintable is read for a value that is to become text.
func (p *placeholder) readPrintable(m *Machine, names Names) (*Variable, *diag.Diagnostic) {
	variable, diagnostic := p.read(m, names)
	if diagnostic != nil {
		return nil, diagnostic
	}
	if kind := variable.Value.Kind(); kind == value.KindMap || kind == value.KindNull {
		diagnostic := diag.Errorf(diag.WrongType, p.Range(), "a placeholder cannot hold %s", kind)
		if kind == value.KindMap {
			diagnostic.Notef("choose one of its keys: %s", diag.Some(variable.Value.Keys()))
		}
		return nil, diagnostic
	}
	return variable, nil
}

// fail keeps the first fault of a string, unless a later one is an unknown name,
// which counts even if the step is skipped.
func (f *Filled) fail(diagnostic *diag.Diagnostic) {
	if f.Error == nil || !f.HasUnknownName() && diagnostic.Rule == diag.UnknownName {
		f.Error = diagnostic
	}
}

// HasUnknownName reports whether a placeholder names something that does not exist.
func (f *Filled) HasUnknownName() bool { return f.Error != nil && f.Error.Rule == diag.UnknownName }

// template is text with placeholders.
type template struct {
	facts    Facts
	segments []segment
	// alone is the placeholder of an argument that has nothing else in it.
	alone *placeholder
}

// compileTemplate compiles body, which is what the written string comes to.
func compileTemplate(written, body *diag.Text, role Role) (Formula, *diag.Diagnostic) {
	if written == body && !strings.ContainsAny(body.Value, "{}") {
		return nil, nil
	}
	segments, diagnostic := scanSegments(body)
	if diagnostic != nil || written == body && len(segments) == 1 && segments[0].literal == body.Value {
		return nil, diagnostic
	}
	t := &template{facts: Facts{Text: written}, segments: segments}
	for _, s := range segments {
		if s.placeholder != nil {
			t.facts.absorb(&s.placeholder.facts, Printed)
		}
	}
	if role == RoleArgument && len(segments) == 1 {
		t.alone = segments[0].placeholder
	}
	return t, nil
}

func (t *template) Facts() *Facts { return &t.facts }

func (t *template) Fill(m *Machine, names Names, into *Filled) {
	into.Reset()
	if t.alone != nil {
		if variable, _ := t.alone.read(m, names); variable != nil && variable.Typed {
			into.Value = variable.Value
			return
		}
	}
	text := make([]byte, 0, 64)
	for i := range t.segments {
		s := &t.segments[i]
		if s.placeholder == nil {
			text = append(text, s.literal...)
		} else if variable, diagnostic := s.placeholder.readPrintable(m, names); diagnostic != nil {
			into.fail(diagnostic)
		} else if text = value.AppendPythonString(text, variable.Value); len(text) > value.MaxBytes {
			into.fail(tooLong(s.Span))
			return
		}
	}
	into.Value = value.String(string(text))
}

func tooLong(at Span) *diag.Diagnostic {
	return diag.Errorf(diag.Limit, at.Range(), "this text grows past 16 MB")
}
