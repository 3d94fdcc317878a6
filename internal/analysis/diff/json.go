package diff

import (
	"bufio"
	"fmt"
	"io"
	"strconv"

	"wfc/internal/blender"
	"wfc/internal/diag"
	"wfc/internal/value"
)

// WriteJSON writes the form that scripts rely on, with one change on each line.
func (r *Result) WriteJSON(to io.Writer, summaryOnly bool) error {
	w := bufio.NewWriterSize(to, 64<<10) // it keeps the first error for Flush
	fmt.Fprintf(w, "{\n  \"version\": 1,\n  \"summary\": %s", value.String(r.Summary()))
	if r.Sweep != nil {
		fmt.Fprintf(w, ",\n  \"sweep\": %s", r.describeSweep())
	}
	writeList(w, "parameters", len(r.Parameters), func(out []byte, i int) []byte {
		p := r.Parameters[i]
		out = appendText(appendText(out, `{"name":`, p.Name), `,"change":`, string(p.Kind))
		out = strconv.AppendBool(append(out, `,"breaking":`...), p.Breaking)
		if p.Breaking {
			out = appendText(out, `,"reason":`, p.Reason)
		}
		if !summaryOnly {
			out = appendFields(out, p.Fields, nil, nil)
		}
		return append(out, '}')
	})
	if r.Objects != nil {
		writeList(w, "objects", len(r.Objects.Changes), func(out []byte, i int) []byte { return r.Objects.Changes[i].appendJSON(out, summaryOnly) })
	} else {
		writeList(w, "calls", len(r.Changes), func(out []byte, i int) []byte {
			c := &r.Changes[i]
			out = appendText(appendText(out, `{"change":`, string(c.Kind)), `,"tool":`, r.call(c).Tool)
			if !summaryOnly {
				out = r.appendDetails(out, c)
			}
			return append(out, '}')
		})
	}
	fmt.Fprint(w, "\n}\n")
	return w.Flush()
}

func (r *Result) describeSweep() value.Value {
	s := new(value.MapBuilder).Add("tried", value.Int(int64(r.Sweep.Tried))).Add("differs", value.Bool(r.Differs()))
	if r.Differs() {
		s.Add("flags", value.String(r.Sweep.Inputs))
	}
	if failure := r.Sweep.Failure; failure != nil {
		var diagnostics []string
		for _, m := range failure.Diagnostics {
			diagnostics = append(diagnostics, m.String())
		}
		s.Add("failed_side", value.String(failure.Side.Label)).Add("messages", value.Strings(diagnostics))
	}
	return s.Map()
}

func (r *Result) appendDetails(out []byte, c *Change) []byte {
	call := r.call(c)
	if object := blender.Subject(call.Tool, call.Params); object != "" {
		out = appendText(out, `,"object":`, object)
	}
	if c.Old >= 0 {
		out = appendPlace(append(out, `,"old":`...), c.Old, r.Old[c.Old].Step.At)
	}
	if c.New >= 0 {
		out = appendPlace(append(out, `,"new":`...), c.New, call.Step.At)
	}
	switch c.Kind {
	case Changed:
		return appendFields(strconv.AppendBool(append(out, `,"moved":`...), c.Moved), c.Fields, &r.Old[c.Old], call)
	case Moved:
		return out
	default:
		return value.AppendJSON(append(out, `,"call":`...), call.Value())
	}
}

func appendPlace(out []byte, index int, at diag.Range) []byte {
	out = appendText(appendNumber(out, `{"number":`, index+1), `,"file":`, at.Source.Name)
	return append(appendNumber(out, `,"line":`, at.From().Line), '}')
}

// appendFields leaves out the side that lacks a field. The calls are nil for a parameter.
func appendFields(out []byte, fields []Field, old, now *Call) []byte {
	out = append(out, `,"fields":[`...)
	for i, field := range fields {
		if i > 0 {
			out = append(out, ',')
		}
		out = appendText(out, `{"path":`, field.Path.String())
		if field.HasOld {
			out = value.AppendJSON(append(out, `,"old":`...), field.Old)
		}
		if field.HasNew {
			out = value.AppendJSON(append(out, `,"new":`...), field.New)
		}
		if old != nil {
			out = appendNumber(out, `,"old_line":`, field.Path.writtenIn(old.Step).From().Line)
			out = appendNumber(out, `,"new_line":`, field.Path.writtenIn(now.Step).From().Line)
		}
		out = append(out, '}')
	}
	return append(out, ']')
}

func appendText(out []byte, key, text string) []byte {
	return value.AppendJSONString(append(out, key...), text)
}

func appendNumber(out []byte, key string, n int) []byte {
	return strconv.AppendInt(append(out, key...), int64(n), 10)
}

func writeList(w *bufio.Writer, key string, count int, item func([]byte, int) []byte) {
	fmt.Fprintf(w, ",\n  %q: [", key)
	for i := range count {
		after := ","
		if i == count-1 {
			after = "\n  "
		}
		_, _ = w.Write(append(item(append(w.AvailableBuffer(), "\n    "...), i), after...))
	}
	fmt.Fprint(w, "]")
}
