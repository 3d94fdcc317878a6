package expr

import (
	"unicode/utf8"

	"wfc/internal/diag"
	"wfc/internal/value"
)

func selectFrom(base, key value.Value) (value.Value, *diag.Diagnostic) {
	if base.Kind() == value.KindMap {
		if item, found := base.Get(key.PythonString()); found {
			return item, nil
		}
		return value.Value{}, ListChoices(unplaced(diag.BadPath, "this map has no key %s", key.Brief()), key.PythonString(), base.Keys)
	}
	index, whole := key.Whole()
	if !whole || base.Kind() != value.KindList && base.Kind() != value.KindString {
		return value.Value{}, unplaced(diag.BadPath, "cannot take %s from %s: %s", key.Brief(), base.Kind(), base.Brief())
	}
	items, _ := members(base)
	i := index.Float()
	if i < 0 {
		i += float64(len(items))
	}
	if i < 0 || i >= float64(len(items)) {
		return value.Value{}, unplaced(diag.BadPath, "no index %s among %s", index, diag.Count(len(items), "item")).
			Notef("indexes count from 0, in %s", base.Brief())
	}
	return items[int(i)], nil
}

func length(v value.Value) (value.Value, *diag.Diagnostic) {
	switch {
	case v.IsCollection():
		return value.Int(int64(v.Len())), nil
	case v.Kind() == value.KindString:
		return value.Int(int64(utf8.RuneCountInString(v.AsString()))), nil
	}
	return v, wrongType("a list, a map or text", v)
}

// members returns what Python would iterate over: items, keys or characters.
func members(v value.Value) ([]value.Value, *diag.Diagnostic) {
	switch v.Kind() {
	case value.KindList:
		return v.Items(), nil
	case value.KindMap:
		return value.Strings(v.Keys()).Items(), nil
	case value.KindString:
		var characters []value.Value
		for text := v.AsString(); text != ""; {
			_, size := utf8.DecodeRuneInString(text)
			characters, text = append(characters, value.String(text[:size])), text[size:]
		}
		return characters, nil
	}
	return nil, wrongType("a list", v)
}
