package parse

import (
	"encoding/json"
	"strings"
	"unicode/utf8"

	"wfc/internal/diag"
	"wfc/internal/lang/workflow"
	"wfc/internal/value"
)

// Settings reads a params, context or results file: a mapping of names to data.
func Settings(file File, diagnostics *diag.List) []workflow.Setting {
	d := &document{diagnostics: diagnostics}
	root := d.read(file)
	if root != nil && root.isNull() && !root.broken && strings.TrimSpace(d.source.Text) == "" {
		d.report(diag.Warningf(diag.BadStructure, root.at, "this file is empty, so it gives no values"))
	}
	if root.isNull() || !d.expect(root, mapping, "this file") {
		return nil
	}
	settings := make([]workflow.Setting, len(root.keys))
	for i, key := range root.keys {
		settings[i] = d.setting(key, root.items[i])
	}
	return settings
}

// Data reads a whole file as a value. An empty file is null.
func Data(file File, diagnostics *diag.List) value.Value {
	d := &document{diagnostics: diagnostics}
	if root := d.read(file); root != nil {
		return d.data(root)
	}
	return value.Value{}
}

// JSON reads one JSON text as a value, and reports false if it is none or is past a limit.
func JSON(text []byte) (value.Value, bool) {
	if !json.Valid(text) {
		return value.Value{}, false
	}
	return quietly(File{".json", text})
}

func quietly(file File) (value.Value, bool) {
	var diagnostics diag.List
	v := Data(file, &diagnostics)
	return v, !diagnostics.Failed()
}

// Assignment reads the NAME=TEXT of a flag such as --set, by the type that w declares.
// Messages about it show the flag as their source.
func Assignment(flag, assignment string, w *workflow.Workflow) (workflow.Setting, *diag.Diagnostic) {
	source := diag.NewSource(diag.CommandLine, flag+" "+assignment)
	name, text, _ := strings.Cut(assignment, "=")
	start := len(flag) + 1
	setting := workflow.Setting{
		Name: strings.TrimSpace(name), NameAt: source.Range(start, start+len(name)),
		At: source.Range(len(source.Text)-len(text), len(source.Text)), Typed: text,
	}
	if !utf8.ValidString(text) {
		return setting, diag.Errorf(diag.BadValue, setting.At, "this value is not UTF-8 text")
	}
	parameter := w.Parameter(setting.Name)
	var ok bool
	setting.Value, ok = typed(text, parameter)
	switch {
	case ok:
		return setting, nil
	case parameter.Expects() == workflow.TypeAny:
		return setting, diag.Errorf(diag.BadValue, setting.At, "this is not a value that JSON can hold").
			Notef("if it is text, put quotes round it that the shell passes on: '\"...\"'")
	}
	return setting, parameter.Refuse(value.String(text), setting.At)
}

// typed reads text as a parameter expects it. The parameter may be nil.
func typed(text string, parameter *workflow.Parameter) (value.Value, bool) {
	switch expected := parameter.Expects(); expected {
	case workflow.TypeAny:
		return untyped(text)
	case workflow.TypeList, workflow.TypeMap:
		v, ok := quietly(File{Data: []byte(text)})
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
		if v, ok := quietly(File{Data: []byte(text)}); ok {
			return v, true
		}
	}
	n, d := &node{text: text}, &document{diagnostics: new(diag.List)}
	n.resolve()
	v := d.data(n)
	return v, d.errors == 0
}
