package decode

import (
	"encoding/json"
	"strings"
	"unicode/utf8"

	"wfc/internal/diag"
	"wfc/internal/files"
	"wfc/internal/lang/syntax"
	"wfc/internal/lang/workflow"
	"wfc/internal/value"
)

// Settings reads a params, context or results file: a mapping of names to data.
func Settings(file files.File, diagnostics *diag.List) []workflow.Setting {
	r := &Reader{Diagnostics: diagnostics}
	root := r.ReadWhole(file)
	if root != nil && root.IsNull() && !root.Broken && strings.TrimSpace(root.At.Source.Text) == "" {
		r.Report(diag.Warningf(diag.BadStructure, root.At, "this file is empty, so it gives no values"))
	}
	if root.IsNull() || !r.Expect(root, syntax.Mapping, "this file") {
		return nil
	}
	settings := make([]workflow.Setting, len(root.Keys))
	for i, key := range root.Keys {
		settings[i] = r.Setting(key, root.Items[i])
	}
	return settings
}

// Data reads a whole file as a value. An empty file is null.
func Data(file files.File, diagnostics *diag.List) value.Value {
	r := &Reader{Diagnostics: diagnostics}
	if root := r.ReadWhole(file); root != nil {
		return r.Data(root)
	}
	return value.Value{}
}

// JSON reads one JSON text as a value, and reports false if it is none or is past a limit.
func JSON(text []byte) (value.Value, bool) {
	if !json.Valid(text) {
		return value.Value{}, false
	}
	return quietly(files.File{Name: ".json", Data: text})
}

func quietly(file files.File) (value.Value, bool) {
	var diagnostics diag.List
	v := Data(file, &diagnostics)
	return v, !diagnostics.Failed()
}

// Text reads a value that a person typed, by the type of the parameter that it is for.
// The parameter may be nil. at is where the text stands.
func Text(text string, at diag.Range, parameter *workflow.Parameter) (value.Value, *diag.Diagnostic) {
	if !utf8.ValidString(text) {
		return value.Value{}, diag.Errorf(diag.BadValue, at, "this value is not UTF-8 text")
	}
	switch v, ok := Typed(text, parameter); {
	case ok:
		return v, nil
	case parameter.Expects() == workflow.TypeAny:
		return v, diag.Errorf(diag.BadValue, at, "this is not a value that JSON can hold").Advise(diag.QuoteText)
	case parameter.Expects() == workflow.TypeList && !strings.ContainsAny(text, "[]"):
		return v, parameter.Refuse(value.String(text), at).Advise(diag.BracketList, parameter.Name, text)
	default:
		return v, parameter.Refuse(value.String(text), at)
	}
}

// Spell returns the text that Text reads as a value. The parameter may be nil.
// Where it has no type, text such as "1" needs its quotes.
func Spell(v value.Value, parameter *workflow.Parameter) string {
	v = parameter.Form().Spell(v)
	text := workflow.AsText(v)
	if read, _ := untyped(text); parameter.Expects() == workflow.TypeAny && (read.Kind() != v.Kind() || read.AsString() != v.AsString()) {
		return string(value.AppendJSON(nil, v))
	}
	return text
}

// Typed reads text as a parameter expects it. The parameter may be nil.
func Typed(text string, parameter *workflow.Parameter) (value.Value, bool) {
	switch expected := parameter.Expects(); expected {
	case workflow.TypeAny:
		return untyped(text)
	case workflow.TypeList, workflow.TypeMap:
		v, ok := quietly(files.File{Data: []byte(text)})
		return v, ok && workflow.TypeOf(v) == expected
	}
	return parameter.FromText(text)
}

// untyped reads text for a name that has no type and no default.
func untyped(text string) (value.Value, bool) {
	trimmed := strings.TrimSpace(text)
	if number, err := value.ParseNumber(trimmed); err == nil {
		return number, true
	}
	if trimmed == "" {
		return value.String(text), true
	}
	if strings.ContainsAny(trimmed[:1], `[{"'`) {
		if v, ok := quietly(files.File{Data: []byte(text)}); ok {
			return v, true
		}
	}
	r := &Reader{Diagnostics: new(diag.List)}
	v := r.Data(syntax.Unquoted(text))
	return v, r.Errors == 0
}
