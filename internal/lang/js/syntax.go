// Package js is the syntax of a file with "syntax: js": {{ }} templates and
// conditions in JavaScript, run by goja.
//
// goja cannot stop a script that is inside one built-in call, nor survive one
// that asks for gigabytes. So scripts run in a child process, the host: the same
// binary, started when the first script needs it.
package js

import (
	"errors"
	"strings"

	"github.com/dop251/goja/parser"

	"wfc/internal/diag"
	"wfc/internal/lang/expr"
)

const (
	maxScriptBytes = 64 << 10
	maxNesting     = 200
)

// Syntax returns the syntax of one file. missing is what an undefined result becomes, or nil.
func (e *Engine) Syntax(missing *string) expr.Syntax { return syntax{e, missing} }

type syntax struct {
	engine  *Engine
	missing *string
}

func (s syntax) Compile(text *diag.Text, role expr.Role) (expr.Formula, *diag.Diagnostic) {
	isExpression := role == expr.RoleExpression || role == expr.RoleCondition
	t := &template{syntax: s, role: role, facts: expr.Facts{Text: text, Varies: true}}
	if isExpression {
		text = text.Trim()
	}
	var diagnostic *diag.Diagnostic
	switch {
	case isExpression && !strings.HasPrefix(text.Value, "{{"):
		t.parts = []part{{script: newScript(text)}}
		diagnostic = check(text)
	case !strings.Contains(text.Value, "{{"):
		return nil, nil
	default:
		t.parts, diagnostic = split(text)
	}
	if diagnostic != nil {
		return nil, diagnostic
	}
	if isExpression && len(t.parts) > 1 {
		return nil, diag.Errorf(diag.BadExpression, text.Range(), "this must be one expression, with {{ }} round all of it or none of it")
	}
	t.facts.Computed = len(t.parts) == 1 && role != expr.RoleText
	for _, p := range t.parts {
		if p.script != nil {
			t.facts.Reads = append(t.facts.Reads, p.script.mentions()...)
		}
	}
	return t, nil
}

func split(text *diag.Text) ([]part, *diag.Diagnostic) {
	var parts []part
	for at := 0; at < len(text.Value); {
		literal, _, found := strings.Cut(text.Value[at:], "{{")
		if literal != "" {
			parts = append(parts, part{literal: literal})
		}
		if !found {
			break
		}
		at += len(literal) + len("{{")
		source, diagnostic := findEnd(text, at)
		if diagnostic != nil {
			return nil, diagnostic
		}
		parts = append(parts, part{script: newScript(source.Trim())})
		at += len(source.Value) + len("}}")
	}
	return parts, nil
}

// findEnd returns the source from start up to the first }} before which it parses.
func findEnd(text *diag.Text, start int) (*diag.Text, *diag.Diagnostic) {
	var first *diag.Diagnostic
	for end, tries := start, 0; tries < maxNesting; end, tries = end+1, tries+1 {
		distance := strings.Index(text.Value[end:], "}}")
		if distance < 0 {
			break
		}
		end += distance
		source := text.Slice(start, end)
		diagnostic := check(source)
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
	return nil, first
}

// check reports a source that is not exactly one expression.
func check(source *diag.Text) *diag.Diagnostic {
	if len(source.Value) > maxScriptBytes {
		return diag.Errorf(diag.Limit, source.Range(), "this script is longer than 64 KB")
	}
	if nesting(source.Value) > maxNesting {
		return diag.Errorf(diag.Limit, source.Range(), "this script is nested more than 200 deep")
	}
	// Only a whole expression parses in both kinds of brackets: "a) + (b" does not.
	for _, brackets := range []string{"()", "[]"} {
		_, err := parser.ParseFile(nil, "", brackets[:1]+source.Value+"\n"+brackets[1:], 0, parser.WithDisableSourceMaps)
		if err != nil {
			return syntaxError(source, err)
		}
	}
	return nil
}

func nesting(source string) (deepest int) {
	depth := 0
	for i := range len(source) {
		switch source[i] {
		case '(', '[', '{':
			depth++
			deepest = max(deepest, depth)
		case ')', ']', '}':
			depth = max(depth-1, 0)
		}
	}
	return deepest
}

func syntaxError(source *diag.Text, err error) *diag.Diagnostic {
	diagnostics, ok := errors.AsType[parser.ErrorList](err)
	if !ok || len(diagnostics) == 0 {
		return diag.Errorf(diag.BadExpression, source.Range(), "not valid JavaScript: %v", err)
	}
	first, end := diagnostics[0], len(source.Value)
	offset := first.Offset - len("(")
	if offset >= end {
		return diag.Errorf(diag.BadExpression, source.Locate(end, end), "not valid JavaScript: the expression is not finished")
	}
	offset = max(offset, 0)
	return diag.Errorf(diag.BadExpression, source.Locate(offset, offset+max(1, len(expr.LeadingName(source.Value[offset:])))),
		"not valid JavaScript: %s", first.Message)
}
