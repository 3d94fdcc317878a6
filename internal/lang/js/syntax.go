package js

import (
	"errors"
	"strings"
	"unicode"

	"github.com/dop251/goja/parser"

	"wfc/internal/diag"
	"wfc/internal/limit"
)

// Check returns the error for a source that is not exactly one expression.
func Check(source diag.Text) *diag.Diagnostic {
	if len(source.Value) > limit.ScriptSize.Max() {
		return diag.Errorf(diag.Limit, source.Range(), "this script is longer than %s", limit.ScriptSize)
	}
	if nesting(source.Value) > limit.Nesting.Max() {
		return diag.Errorf(diag.Limit, source.Range(), "this script is nested more than %s deep", limit.Nesting)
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

func syntaxError(source diag.Text, err error) *diag.Diagnostic {
	list, ok := errors.AsType[parser.ErrorList](err)
	if !ok || len(list) == 0 {
		return diag.Errorf(diag.BadExpression, source.Range(), "not valid JavaScript: %v", err)
	}
	first, end := list[0], len(source.Value)
	offset := first.Offset - len("(")
	if offset >= end {
		return diag.Errorf(diag.BadExpression, source.Locate(end, end), "not valid JavaScript: the expression is not finished")
	}
	offset = max(offset, 0)
	rest := source.Value[offset:]
	word := len(rest) - len(strings.TrimLeftFunc(rest, func(r rune) bool { return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) }))
	return diag.Errorf(diag.BadExpression, source.Locate(offset, offset+max(1, word)),
		"not valid JavaScript: %s", first.Message)
}
