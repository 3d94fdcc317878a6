package diff

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"slices"
	"strconv"

	"wfc/internal/blender"
	"wfc/internal/diag"
	"wfc/internal/value"
)

// WriteJSON writes the form that scripts rely on, with one change on each line.
func (r *Result) WriteJSON(to io.Writer, summaryOnly bool) error {
	w := bufio.NewWriterSize(to, 64<<10) // it keeps the first error for Flush
	fmt.Fprint(w, "{\n  \"version\": 1")
	r.writeKeys(jsonObject{w, "  "}, summaryOnly)
	fmt.Fprint(w, "\n}\n")
	return w.Flush()
}

// jsonObject is an object that is being written, and has a key already.
type jsonObject struct {
	*bufio.Writer
	indent string // of its keys
}

func (o jsonObject) add(key string, v value.Value) { fmt.Fprintf(o, ",\n%s%q: %s", o.indent, key, v) }

// addPlaces adds nothing if there are none.
func (o jsonObject) addPlaces(key string, places []diag.Range) {
	lines := make([]string, len(places))
	for i, at := range places {
		lines[i] = at.FileLine()
	}
	if len(lines) > 0 {
		o.add(key, value.Strings(lines))
	}
}

func (r *Result) writeKeys(w jsonObject, summaryOnly bool) {
	w.add("summary", value.String(r.Summary()))
	if r.Sweep != nil {
		w.add("sweep", r.describeSweep())
	}
	if failure := cmp.Or(r.Breakage, r.Failure); failure != nil && (failure.IsRefusal || failure == r.Breakage) {
		w.add("refusal", new(value.MapBuilder).Add("side", value.String(failure.Side.Label)).Add("breaking", value.Bool(failure == r.Breakage)).
			Add("flags", value.String(failure.Inputs)).Add("messages", failure.messages()).Map())
	}
	w.addPlaces("unshown", slices.Concat(r.Unreached, r.Unshown))
	w.addPlaces("unreached", r.Unreached)
	r.writeDeclarations(w, summaryOnly)
	if r.Objects != nil {
		writeList(w, "objects", len(r.Objects.Changes), func(out []byte, i int) []byte {
			return r.Objects.Changes[i].appendJSON(out, summaryOnly)
		})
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
}

func (r *Result) writeDeclarations(w jsonObject, summaryOnly bool) {
	writeList(w, "metadata", len(r.Metadata), func(out []byte, i int) []byte {
		f := r.Metadata[i]
		return append(appendField(appendText(out, `{"change":`, string(f.kind())), `,"path":`, f), '}')
	})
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
}

func (f *Failure) messages() value.Value {
	var messages []string
	for _, d := range f.Diagnostics {
		messages = append(messages, d.String())
	}
	return value.Strings(messages)
}

func (r *Result) describeSweep() value.Value {
	s := new(value.MapBuilder).Add("tried", value.Int(int64(r.Sweep.Tried))).Add("differs", value.Bool(r.Differs()))
	if r.Differs() {
		s.Add("flags", value.String(r.Sweep.Inputs))
	}
	if r.Failure != nil {
		s.Add("failed_side", value.String(r.Failure.Side.Label)).Add("messages", r.Failure.messages())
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
		out = appendField(out, `{"path":`, field)
		if old != nil {
			out = appendNumber(out, `,"old_line":`, field.Path.writtenIn(old.Step).From().Line)
			out = appendNumber(out, `,"new_line":`, field.Path.writtenIn(now.Step).From().Line)
		}
		out = append(out, '}')
	}
	return append(out, ']')
}

func appendField(out []byte, pathKey string, f Field) []byte {
	out = appendText(out, pathKey, f.Path.String())
	if f.HasOld {
		out = value.AppendJSON(append(out, `,"old":`...), f.Old)
	}
	if f.HasNew {
		out = value.AppendJSON(append(out, `,"new":`...), f.New)
	}
	return out
}

func appendText(out []byte, key, text string) []byte {
	return value.AppendJSONString(append(out, key...), text)
}

func appendNumber(out []byte, key string, n int) []byte {
	return strconv.AppendInt(append(out, key...), int64(n), 10)
}

func writeList(w jsonObject, key string, count int, item func([]byte, int) []byte) {
	fmt.Fprintf(w, ",\n%s%q: [", w.indent, key)
	start := "\n  " + w.indent
	for i := range count {
		after := ","
		if i == count-1 {
			after = "\n" + w.indent
		}
		_, _ = w.Write(append(item(append(w.AvailableBuffer(), start...), i), after...))
	}
	fmt.Fprint(w, "]")
}
