package expr_test

import (
	"fmt"
	"strings"
	"testing"

	"wfc/internal/diag"
	"wfc/internal/fixture"
	"wfc/internal/lang/expr"
)

func parse(t *testing.T, source string) (tree expr.Tree, placeholders []string) {
	t.Helper()
	text := "$CALCULATE(" + source + ")"
	parser := expr.Parser{Dialect: &expr.Dialect{IsParameter: func(string) bool { return true }, Autos: []string{"AUTO_BEVEL"}}}
	formula, diagnostic := parser.Parse(diag.Verbatim(diag.NewSource("text", text).Range(0, len(text))), expr.RoleArgument)
	if diagnostic == nil {
		tree, diagnostic = expr.TreeOf(formula, nil)
	}
	if diagnostic != nil {
		t.Fatalf("%s: %s", source, diagnostic)
	}
	for _, placeholder := range expr.Placeholders(formula) {
		placeholders = append(placeholders, placeholder.Range().Text())
	}
	return tree, placeholders
}

func TestPrint(t *testing.T) {
	for _, line := range []string{
		"((a)+(b*c)) → a + b * c", "(a + b) * c", "a - (b - c)", "(-2) ** 2", "-2 ** -x", "(a ** b) ** c",
		"a && !b || c → a and not b or c", "(a or b) and c", "(a < b) < c", "a < b <= c not in d",
		"(a if b else c) if (d if e else f) else g if h else i",
		"max(a, [1, 2.5])[0].w", "(a + b).w", "[x * y for x in (a if b else c) if x for y in x]",
		`"it's {{x}}" → 'it\'s {{x}}'`, "'Leg_{i:02}_{j}' + str({k + 1} * $AUTO_BEVEL)", "[True, None]",
	} {
		source, want, isChanged := strings.Cut(line, " → ")
		if !isChanged {
			want = source
		}
		tree, placeholders := parse(t, source)
		if got := expr.Print(tree.Root, placeholders); got != want {
			t.Errorf("%s is printed as %s", source, got)
		}
	}
}

// structure lists the nodes of a tree in an order from which the tree follows.
func structure(tree expr.Tree) (all string) {
	for n := range tree.Walk() {
		all += fmt.Sprint(n.Kind, n.Name, n.Operators, len(n.Children), " ")
	}
	return all
}

func TestAPrintedTreeParsesToTheSameTree(t *testing.T) {
	// "or" is left out: the printer may regroup a chain of "and" or of "or", and there is at most one "and" here.
	forms := []string{"A + B", "A - B", "A * B", "A // B", "A ** B", "-A", "not A", "A < B", "A in B", "A[B]", "A.w", "A if B else x", "[A for y in B]"}
	fixture.Repeat(t, 500, func(random fixture.Random) {
		var grow func(depth int) string
		grow = func(depth int) string {
			if depth == 0 || random.IntN(5) == 0 {
				return "x"
			}
			return "(" + strings.NewReplacer("A", grow(depth-1), "B", grow(depth-1)).Replace(forms[random.IntN(len(forms))]) + ")"
		}
		source := grow(4) + " and " + grow(3)
		before, _ := parse(t, source)
		printed := expr.Print(before.Root, nil)
		if after, _ := parse(t, printed); structure(after) != structure(before) {
			t.Fatalf("%s is printed as %s", source, printed)
		}
	})
}
