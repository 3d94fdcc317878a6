package expr_test

import (
	"strings"
	"testing"
	"unicode/utf8"

	"wfc/internal/blender"
	"wfc/internal/diag"
	"wfc/internal/fixture"
	"wfc/internal/lang/expr"
	"wfc/internal/lang/scope"
	"wfc/internal/lang/workflow"
	"wfc/internal/scene"
	"wfc/internal/value"
)

// names returns a scope with a parameter of each kind.
func names(f *testing.F) *scope.Scope {
	w := fixture.Workflow(f, `
defaults: {w: 0.5, n: -2, lit: true, s: "a'b", op: "+", w_1: 3, xs: [1, 2.5], m: {k: [1], t: x}, none: null}
steps: [{tool: t}]`)
	s := (&scope.Shared{Scene: scene.New(nil)}).New(w, "")
	for i, p := range w.Parameters {
		s.Parameters[i].Variable = &expr.Variable{Value: p.Preset.Value, Origin: new(expr.Origin)}
	}
	return s
}

// inLoop is a place in a loop, so that the linker picks invariants.
type inLoop struct{ *workflow.Workflow }

func (inLoop) Loops() int { return 1 }

// evaluate parses and evaluates one string. Any error must point into it, and be the text's own.
func evaluate(t *testing.T, s *scope.Scope, text string, role expr.Role) (v value.Value, ok bool) {
	source := diag.NewSource("text", text)
	var diagnostics diag.List
	machine := expr.Machine{Warn: func(*diag.Diagnostic) {}}
	parser := expr.Parser{Dialect: &expr.Dialect{IsParameter: s.Workflow.Declares, Autos: blender.AutoNames()}}
	formula, diagnostic := parser.Parse(diag.Verbatim(source.Range(0, len(text))), role)
	v = value.String(text)
	if formula != nil {
		for _, read := range formula.Facts().Reads {
			_ = read.Range().Text()
		}
		v, diagnostic = machine.Eval(new(expr.Linker).Link(formula, inLoop{s.Workflow}), s)
	}
	if diagnostic == nil {
		return v, true
	}
	diagnostics.Add(diagnostic)
	if diagnostic.At.Source != source || strings.Contains(diagnostic.Text, "transition token") {
		t.Fatalf("an error that is not the text's: %s", diagnostic)
	}
	diag.Render(diagnostics.Sorted(), diag.NewPalette(false))
	return v, false
}

// FuzzExpression also checks that brackets around an expression change nothing.
func FuzzExpression(f *testing.F) {
	for _, seed := range []string{
		"-w ** 2 // 3 % n", "1 < n <= 3 if lit and not none else 'x' in s", "[x * 2 for x in xs if x] + m.k", "round(max(xs), 1) / len(s)",
		"{n} {op} w_{xs[0]}", "'{s}' == s || !this.lit", "sum(range(1, 9, 2)) + int('3') - -1e3", "$AUTO_BEVEL", "m['k'][-1].length",
	} {
		f.Add(seed)
	}
	s := names(f)
	f.Fuzz(func(t *testing.T, text string) {
		if !utf8.ValidString(text) {
			t.Skip()
		}
		bare, ok := evaluate(t, s, text, expr.RoleExpression)
		if !ok || strings.ContainsAny(text, "{}") {
			return
		}
		wrapped, ok := evaluate(t, s, "(("+strings.TrimSpace(text)+") if 1 else 0)", expr.RoleExpression)
		if isNearLimit := len(text) > 150; !ok && !isNearLimit || ok && wrapped.String() != bare.String() {
			t.Fatalf("alone it is %s, and in brackets %s", bare, wrapped)
		}
	})
}

// FuzzTemplate also checks that doubling the braces of any text gives that text back.
func FuzzTemplate(f *testing.F) {
	for _, seed := range []string{
		"Leg_{n:+03d} {{x}} {m.t}{xs}", `{"a": {w}}`, "$m.k[0]", "$w_{m.k[0]}", "$$ {s}", "${op}", "$CALCULATE({n}0 * '{s}')",
		"$.m..*", "$.xs[?@ > {w}]", "{w:*^9.2%}",
	} {
		f.Add(seed)
	}
	s := names(f)
	f.Fuzz(func(t *testing.T, text string) {
		if !utf8.ValidString(text) {
			t.Skip()
		}
		if v, ok := evaluate(t, s, text, expr.RoleArgument); ok && !utf8.ValidString(v.AsString()) {
			t.Fatalf("the result %q is not UTF-8", v.AsString())
		}
		doubled := strings.NewReplacer("{", "{{", "}", "}}").Replace(text)
		if v, ok := evaluate(t, s, doubled, expr.RoleText); !ok || v.AsString() != text {
			t.Fatalf("%q comes back as %s", doubled, v)
		}
	})
}
