// Package emit is the last stage: it writes calls as JSON, JSON Lines, YAML or a
// flat workflow. It appends bytes itself, because encoding/json is five times
// slower, and yaml.v3's encoder writes scalars that PyYAML reads as another type.
package emit

import (
	"io"
	"iter"
	"path/filepath"
	"strings"

	"wfc/internal/diag"
	"wfc/internal/lang/flow"
	"wfc/internal/lang/workflow"
	"wfc/internal/limit"
	"wfc/internal/value"
)

// Format is a way to write calls.
type Format string

// The formats.
const (
	JSON      Format = "json"
	JSONLines Format = "jsonl"
	YAML      Format = "yaml"
	Workflow  Format = "workflow"
)

// Formats lists the formats' names.
func Formats() []string {
	return []string{string(JSON), string(JSONLines), string(YAML), string(Workflow)}
}

// FormatOf returns the format that a file's ending stands for.
func FormatOf(path string) (Format, bool) {
	switch strings.ToLower(filepath.Ext(path)) {
	case ".json":
		return JSON, true
	case ".jsonl", ".ndjson":
		return JSONLines, true
	case ".yaml", ".yml":
		return YAML, true
	}
	return JSON, false
}

// layout is how a format arranges its calls.
type layout struct {
	// These stand before the first call, between two, and after the last. empty stands for no calls.
	open, between, close, empty string
	// call writes one call, and passes each of its scalars, in order, to scalar.
	call   func(out []byte, call value.Value, depth int, scalar scalarWriter) []byte
	depth  int // of the indentation
	scalar scalarWriter
	// inheritsOptional makes the calls of an optional block optional themselves.
	inheritsOptional bool
}

// scalarWriter appends a value that is no list or map.
type scalarWriter func(out []byte, v value.Value) []byte

func layoutOf(format Format, w *workflow.Workflow) layout {
	switch format {
	case JSONLines:
		return layout{call: appendJSONLine, scalar: value.AppendJSON}
	case YAML:
		return layout{empty: "[]\n", call: appendYAMLCall, scalar: AppendYAMLScalar}
	case Workflow:
		return flatLayout(w)
	}
	return layout{open: "[\n  ", between: ",\n  ", close: "\n]\n", empty: "[]\n", call: appendIndented, depth: 1, scalar: value.AppendJSON}
}

// Write writes the calls of w. Calls that the format cannot hold are reported to
// diagnostics; the error is the writer's. It may have written a part by then, so
// the caller keeps the output back until all is known to be well.
func Write(to io.Writer, format Format, w *workflow.Workflow, calls iter.Seq[flow.Call], diagnostics *diag.List) error {
	p, flat, count := newPrinter(to, layoutOf(format, w)), flatChecker{diagnostics: diagnostics}, 0
	defer p.wait() // so that a panic in an earlier stage leaves no goroutine behind
	for call := range calls {
		count++
		if format == Workflow && !flat.check(&call, count) {
			break
		}
		// After an error nothing is printed, but the expansion goes on to find the others.
		if !diagnostics.Failed() && !p.add(&call) {
			break
		}
	}
	if format == Workflow && count == 0 && !diagnostics.Failed() {
		diagnostics.Add(diag.Errorf(diag.BadValue, w.Steps[0].At,
			"these inputs give no calls, and a flat workflow needs at least one step"))
	}
	tooLarge, err := p.finish()
	if tooLarge != nil {
		tooLarge.Stack.Report(diagnostics, diag.Errorf(diag.Limit, tooLarge.Step.At, "the output is larger than %s", limit.Output))
	}
	return err
}

// Document returns any list or map in a format. As JSON Lines, a list has an item on each line.
func Document(format Format, v value.Value) []byte {
	switch {
	case format == JSON:
		return append(appendIndented(nil, v, 0, value.AppendJSON), '\n')
	case format != JSONLines && (v.Len() == 0 || isListOfNumbers(v)):
		return append(PlainYAML().AppendFlow(nil, NodeOf(v, Flow)), '\n')
	case format != JSONLines:
		return PlainYAML().AppendBlock(nil, NodeOf(v, Block), 0)
	case v.Kind() != value.KindList:
		v = value.List(v)
	}
	var out []byte
	for _, item := range v.Items() {
		out = append(value.AppendJSON(out, item), '\n')
	}
	return out
}
