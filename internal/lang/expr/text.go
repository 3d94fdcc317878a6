package expr

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/cases"
	"golang.org/x/text/language"

	"wfc/internal/diag"
	"wfc/internal/limit"
	"wfc/internal/value"
)

// This file has the functions of text and data, which behave as Python's do.

// ofTexts returns the operation that checks that all its operands are text, and that its result is within the limits.
func ofTexts(f func(texts []string) (value.Value, *diag.Diagnostic)) operation {
	return func(args []any) (any, *diag.Diagnostic) {
		texts := make([]string, len(args))
		for i, arg := range args {
			var isText bool
			texts[i], isText = arg.(string)
			if !isText {
				return nil, wrongType("text", unbox(arg))
			}
		}
		result, diagnostic := f(texts)
		if diagnostic != nil {
			return nil, diagnostic
		}
		return box(result), CheckSize(result.Size())
	}
}

// isBlank adds the four separators that Python counts as space.
func isBlank(r rune) bool { return unicode.IsSpace(r) || 0x1c <= r && r <= 0x1f }

func split(args []any) (any, *diag.Diagnostic) {
	return ofTexts(func(s []string) (value.Value, *diag.Diagnostic) {
		switch {
		case len(s) == 1:
			return value.Strings(strings.FieldsFunc(s[0], isBlank)), nil
		case s[1] == "":
			return value.Value{}, unplaced(diag.BadValue, "the separator is empty").Notef("for the characters, write [c for c in text]")
		}
		return value.Strings(strings.SplitN(s[0], s[1], limit.ValueItems.Max()+1)), nil
	})(args)
}

func replace(args []any) (any, *diag.Diagnostic) {
	return ofTexts(func(s []string) (value.Value, *diag.Diagnostic) {
		if diagnostic := checkLength(len(s[0]) + strings.Count(s[0], s[1])*(len(s[2])-len(s[1]))); diagnostic != nil {
			return value.Value{}, diagnostic
		}
		return value.String(strings.ReplaceAll(s[0], s[1], s[2])), nil
	})(args)
}

func checkLength(bytes int) *diag.Diagnostic {
	if bytes > limit.ValueText.Max() {
		return unplaced(diag.Limit, "this text grows past %s", limit.ValueText)
	}
	return nil
}

func lower(args []any) (any, *diag.Diagnostic) { return changeCase(args, cases.Lower(language.Und)) }
func upper(args []any) (any, *diag.Diagnostic) { return changeCase(args, cases.Upper(language.Und)) }

func changeCase(args []any, to cases.Caser) (any, *diag.Diagnostic) {
	return ofTexts(func(s []string) (value.Value, *diag.Diagnostic) { return value.String(to.String(s[0])), nil })(args)
}

func strip(args []any) (any, *diag.Diagnostic) {
	return ofTexts(func(s []string) (value.Value, *diag.Diagnostic) {
		isCut := isBlank
		if len(s) == 2 {
			cut := map[rune]bool{}
			for _, r := range s[1] {
				cut[r] = true
			}
			isCut = func(r rune) bool { return cut[r] }
		}
		return value.String(strings.TrimFunc(s[0], isCut)), nil
	})(args)
}

func join(args []any) (any, *diag.Diagnostic) {
	list, separator := unbox(args[0]), unbox(args[1])
	switch {
	case list.Kind() != value.KindList:
		return nil, wrongType("a list", list).Notef("the list comes first: join(names, ', ')")
	case separator.Kind() != value.KindString:
		return nil, wrongType("text", separator)
	}
	texts := make([]string, list.Len())
	for i, item := range list.Items() {
		texts[i] = item.AsString()
		if item.Kind() != value.KindString {
			return nil, wrongType("text in the list", item).Notef("write join([str(x) for x in xs], ...)")
		}
	}
	if diagnostic := checkLength((list.Len() - 1) * len(separator.AsString())); diagnostic != nil {
		return nil, diagnostic
	}
	joined := strings.Join(texts, separator.AsString())
	return joined, checkLength(len(joined))
}

func allHold(v value.Value) (any, *diag.Diagnostic) {
	items, diagnostic := members(v)
	return value.Bool(!slices.ContainsFunc(items, func(item value.Value) bool { return !item.Truth() })).Float(), diagnostic
}

func anyHolds(v value.Value) (any, *diag.Diagnostic) {
	items, diagnostic := members(v)
	return value.Bool(slices.ContainsFunc(items, value.Value.Truth)).Float(), diagnostic
}

func sorted(v value.Value) (any, *diag.Diagnostic) {
	items, diagnostic := members(v)
	items = slices.Clone(items)
	slices.SortStableFunc(items, func(a, b value.Value) (comparison int) {
		if diagnostic == nil {
			comparison, diagnostic = orderDeeply(a, b)
		}
		return comparison
	})
	if diagnostic != nil {
		return nil, diagnostic
	}
	list := value.List(items...)
	return list, CheckSize(list.Size())
}

// orderDeeply also orders two lists, by their first items that differ.
func orderDeeply(a, b value.Value) (int, *diag.Diagnostic) {
	if a.Kind() != value.KindList || b.Kind() != value.KindList {
		return order(a, b)
	}
	for i := range min(a.Len(), b.Len()) {
		if !value.Equal(a.Items()[i], b.Items()[i]) {
			return orderDeeply(a.Items()[i], b.Items()[i])
		}
	}
	return a.Len() - b.Len(), nil
}

func keys(v value.Value) (any, *diag.Diagnostic) {
	if v.Kind() != value.KindMap {
		return nil, wrongType("a map", v)
	}
	return value.Strings(v.Keys()), nil
}

func get(args []any) (any, *diag.Diagnostic) {
	entries := unbox(args[0])
	if entries.Kind() != value.KindMap {
		return nil, wrongType("a map", entries)
	}
	v, found := entries.Get(unbox(args[1]).PythonString())
	if !found {
		v = unbox(args[2])
	}
	return boxData(v), nil
}

// boxData is box for a value that is taken from data, where a boolean stays true or false.
func boxData(v value.Value) any {
	if v.Kind() == value.KindBool {
		return realBool(v.Truth())
	}
	return box(v)
}

func fromJSON(text value.Value) (any, *diag.Diagnostic) {
	if text.Kind() != value.KindString {
		return nil, wrongType("text", text)
	}
	v, err := value.FromJSON(text.AsString())
	if err != nil {
		return nil, unplaced(diag.BadValue, "cannot read %s as JSON: %v", text.Brief(), err)
	}
	return boxData(v), nil
}

func toJSON(v value.Value) (any, *diag.Diagnostic) {
	if v.IsOmit() {
		return nil, wrongType("a value", v)
	}
	text := string(value.AppendJSON(nil, v))
	return text, checkLength(len(text))
}
