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

// encoder is one format. Each method appends to out.
type encoder interface {
	call(out []byte, call *flow.Call, index int) []byte
	end(out []byte, count int) []byte
}

// Write writes the calls of w. Calls that the format cannot hold are reported to
// messages; the error is the writer's. It may have written a part by then, so
// the caller keeps the output back until all is known to be well.
func Write(to io.Writer, format Format, w *workflow.Workflow, calls iter.Seq[flow.Call], diagnostics *diag.List) error {
	p, count := newPrinter(to, newEncoder(format, w)), 0
	blockIDs := map[string]bool{}
	for call := range calls {
		if format == Workflow {
			checkFlat(call, count)
			warnOfLostDependencies(call, blockIDs)
		}
		count++
		if !diagnostics.Failed() && !p.add(call) {
			break
		}
	}
	if format == Workflow && count == 0 && !diagnostics.Failed() {
		diagnostics.Add(diag.Errorf(diag.BadValue, w.Steps[0].At, "these inputs give no calls, and a flat workflow needs at least one step"))
	}
	p.finish()
	if p.overflow != nil {
		p.overflow.Scope.Report(diag.Errorf(diag.Limit, p.overflow.Step.At, "the output is larger than 1 GB"))
	}
	return p.err
}

func newEncoder(format Format, w *workflow.Workflow) encoder {
	switch format {
	case JSONLines:
		return linesEncoder{}
	case YAML:
		return yamlEncoder{}
	case Workflow:
		return flatEncoder{w}
	default:
		return new(jsonEncoder)
	}
}

// Document returns any list or map in a format. As JSON Lines, a list has an item on each line.
func Document(format Format, v value.Value) []byte {
	switch {
	case format == JSON:
		return append(new(jsonEncoder).indented(nil, v, 0), '\n')
	case format != JSONLines && fitsOnOneLine(v):
		return appendOneLine(nil, v)
	case format != JSONLines:
		return appendBlock(nil, v, 0)
	case v.Kind() != value.KindList:
		v = value.List(v)
	}
	var out []byte
	for _, item := range v.Items() {
		out = append(value.AppendJSON(out, item), '\n')
	}
	return out
}
