package js

import (
	"strings"

	"wfc/internal/diag"
	"wfc/internal/lang/expr"
	"wfc/internal/value"
)

// template is a string with scripts in it. It has no placeholders: all of it
// waits for the step's condition.
type template struct {
	syntax
	role  expr.Role
	facts expr.Facts
	parts []part
}

type part struct {
	literal string
	script  *script
}

func (t *template) Facts() *expr.Facts { return &t.facts }

func (t *template) Show([]*expr.Variable) string { return t.facts.Text.Value }

func (t *template) Fill(_ *expr.Machine, _ expr.Names, into *expr.Filled) {
	into.Reset()
	into.Rest = t
}

func (t *template) Evaluate(m *expr.Machine, names expr.Names, _ []*expr.Variable) (value.Value, *diag.Diagnostic) {
	v, diagnostic := t.evaluate(evaluation{engine: t.engine, machine: m, names: names, view: t.role.View(), expectsMisses: t.missing != nil})
	if diagnostic != nil || t.role != expr.RoleTexts {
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

func (t *template) evaluate(e evaluation) (value.Value, *diag.Diagnostic) {
	switch {
	case t.role == expr.RoleCondition:
		return t.run(e, t.parts[0].script, asTruth)
	case t.facts.Computed:
		return t.run(e, t.parts[0].script, asData)
	}
	var text strings.Builder
	for _, p := range t.parts {
		text.WriteString(p.literal)
		if p.script == nil {
			continue
		}
		piece, diagnostic := t.run(e, p.script, asText)
		if diagnostic != nil {
			return piece, diagnostic
		}
		text.WriteString(piece.AsString())
		if text.Len() > value.MaxBytes {
			return piece, diag.Errorf(diag.Limit, p.script.source.Range(), "this text grows past 16 MB")
		}
	}
	return value.String(text.String()), nil
}

// run applies the file's "missing" to what a script gives.
func (t *template) run(e evaluation, s *script, wanted conversion) (value.Value, *diag.Diagnostic) {
	v, how, diagnostic := e.run(s, wanted)
	switch {
	case diagnostic == nil:
		return v, nil
	case t.missing == nil || t.role == expr.RoleExpression:
	case how == undefined && wanted == asTruth:
		return value.Bool(false), nil
	case how == undefined, how == unknownName && wanted != asTruth:
		return value.String(*t.missing), nil
	}
	return v, diagnostic.Place(s.source.Range())
}
