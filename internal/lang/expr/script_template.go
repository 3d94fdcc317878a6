package expr

import (
	"strings"

	"wfc/internal/diag"
	"wfc/internal/lang/js"
	"wfc/internal/limit"
	"wfc/internal/value"
)

// scriptTemplate is a string with JavaScript in it. It has no placeholders: all of it
// waits for the step's condition.
type scriptTemplate struct {
	facts  Facts
	pieces []scriptSegment
}

// scriptSegment is literal text, or one script.
type scriptSegment struct {
	literal string
	script  *script
}

func (d *Dialect) parseScripts(written *diag.Text, role Role) (Formula, *diag.Diagnostic) {
	t, text := &scriptTemplate{facts: Facts{Text: written, Varies: true}}, *written
	if role.isExpression() {
		text = text.Trim()
	}
	var diagnostic *diag.Diagnostic
	switch {
	case role >= RoleArgument && d.isEquals(text.Value):
		source := text.Slice(1, len(text.Value)).Trim()
		t.pieces, diagnostic = []scriptSegment{{script: newScript(source)}}, js.Check(source)
	case role == RoleArgument && d.isEscapedEquals(text.Value):
		t.pieces, diagnostic = splitScripts(text.Slice(1, len(text.Value)))
	case role.isExpression() && !strings.HasPrefix(text.Value, "{{"):
		t.pieces, diagnostic = []scriptSegment{{script: newScript(text)}}, js.Check(text)
	case !strings.Contains(text.Value, "{{"):
		return nil, nil
	default:
		t.pieces, diagnostic = splitScripts(text)
	}
	if diagnostic != nil {
		return nil, diagnostic
	}
	if role.isExpression() && len(t.pieces) > 1 {
		return nil, diag.Errorf(diag.BadExpression, text.Range(), "this must be one expression, with {{ }} around all of it or none of it")
	}
	t.facts.Computed = len(t.pieces) == 1 && t.pieces[0].script != nil && role != RoleText
	for _, piece := range t.pieces {
		if piece.script != nil {
			t.facts.Reads = append(t.facts.Reads, piece.script.mentions()...)
			piece.script.findCalls(&t.facts)
		}
	}
	return t, nil
}

func splitScripts(text diag.Text) ([]scriptSegment, *diag.Diagnostic) {
	var pieces []scriptSegment
	for at := 0; at < len(text.Value); {
		literal, _, found := strings.Cut(text.Value[at:], "{{")
		if literal != "" {
			pieces = append(pieces, scriptSegment{literal: literal})
		}
		if !found {
			break
		}
		at += len(literal) + len("{{")
		source, diagnostic := findScriptEnd(text, at)
		if diagnostic != nil {
			return nil, diagnostic
		}
		pieces = append(pieces, scriptSegment{script: newScript(source.Trim())})
		at += len(source.Value) + len("}}")
	}
	return pieces, nil
}

// findScriptEnd returns the source from start up to the first }} before which it parses.
func findScriptEnd(text diag.Text, start int) (diag.Text, *diag.Diagnostic) {
	var first *diag.Diagnostic
	for end, tries := start, 0; tries < limit.Nesting.Max(); end, tries = end+1, tries+1 {
		distance := strings.Index(text.Value[end:], "}}")
		if distance < 0 {
			break
		}
		end += distance
		source := text.Slice(start, end)
		diagnostic := js.Check(source)
		if diagnostic == nil || diagnostic.Rule == diag.Limit {
			return source, diagnostic
		}
		if first == nil {
			first = diagnostic
		}
	}
	if first == nil {
		first = diag.Errorf(diag.BadExpression, text.Locate(start-len("{{"), len(text.Value)), "this template has no closing }}").
			Notef("for literal braces, write {{ '{{' }}")
	}
	return diag.Text{}, first
}

func (t *scriptTemplate) Facts() *Facts { return &t.facts }

// link has nothing to do, since a script asks for its names by their text.
func (t *scriptTemplate) link(*Linker) {}

func (t *scriptTemplate) show([]*Variable) string { return t.facts.Text.Value }

func (t *scriptTemplate) Fill(_ *Machine, _ Environment, into *Filled) {
	into.reset()
	into.rest = t
}

func (t *scriptTemplate) evaluate(m *Machine, env Environment, _ []*Variable) (value.Value, *diag.Diagnostic) {
	v, diagnostic := t.join(scriptRun{machine: m, env: env, view: t.facts.role.view(), expectsMisses: t.facts.dialect.Missing != nil})
	if diagnostic != nil || t.facts.role != RoleTexts {
		return v, diagnostic
	}
	if v.Kind() != value.KindList {
		v = value.List(v)
	}
	texts := make([]string, v.Len())
	for i, item := range v.Items() {
		texts[i] = item.PythonString()
		if item.Kind() != value.KindString && !item.IsNumber() {
			return v, diag.Errorf(diag.WrongType, t.facts.Text.Range(), "expected text or a list of text, found %s", item.Brief())
		}
	}
	return value.Strings(texts), nil
}

func (t *scriptTemplate) join(r scriptRun) (value.Value, *diag.Diagnostic) {
	switch {
	case t.facts.role == RoleCondition:
		return t.run(r, t.pieces[0].script, js.AsTruth)
	case t.facts.Computed:
		return t.run(r, t.pieces[0].script, js.AsData)
	}
	var text strings.Builder
	for _, piece := range t.pieces {
		text.WriteString(piece.literal)
		if piece.script == nil {
			continue
		}
		printed, diagnostic := t.run(r, piece.script, js.AsText)
		if diagnostic != nil {
			return printed, diagnostic
		}
		text.WriteString(printed.AsString())
		if text.Len() > limit.ValueText.Max() {
			return printed, tooLong(Span{&piece.script.source, 0, len(piece.script.source.Value)})
		}
	}
	return value.String(text.String()), nil
}

// run applies the file's "missing" to what a script gives.
func (t *scriptTemplate) run(r scriptRun, s *script, wanted js.Conversion) (value.Value, *diag.Diagnostic) {
	v, outcome, diagnostic := r.run(s, wanted)
	switch missing := t.facts.dialect.Missing; {
	case diagnostic == nil:
		return v, nil
	case missing == nil || t.facts.role == RoleExpression || t.facts.role == RoleSimulated:
	case outcome == js.Undefined && wanted == js.AsTruth:
		return value.Bool(false), nil
	case outcome == js.Undefined, outcome == js.UnknownName && wanted != js.AsTruth:
		return value.String(*missing), nil
	}
	return v, diagnostic.Place(s.source.Range())
}
