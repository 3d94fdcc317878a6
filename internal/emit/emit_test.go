package emit_test

import (
	"bytes"
	"math"
	"slices"
	"strings"
	"testing"

	"wfc/internal/compile"
	"wfc/internal/diag"
	"wfc/internal/emit"
	"wfc/internal/files"
	"wfc/internal/fixture"
	"wfc/internal/lang/decode"
	"wfc/internal/lang/flow"
	"wfc/internal/lang/workflow"
	"wfc/internal/value"
)

func randomText(r fixture.Random) string {
	var text strings.Builder
	for range r.IntN(4) {
		text.WriteString(r.Pick("yes", "No", "y", "null", "~", "010", "1e3", "1:30", "2024-01-02", "0x1F", ".inf", "a", "Leg 1", "<<", "=",
			" ", "\n", "\t", "\r", ": ", " #", "- ", "? ", "'", `"`, `\`, "{", "}", "{w}", "[", ",", "&a", "*a", "!", "|", ">", "%", "@",
			"\x00", "\x1b", "\x7f", "\u0085", "\u00a0", "\u2028", "\ufeff", "stół", "😀", strings.Repeat("long", 300)))
	}
	return text.String()
}

func randomValue(r fixture.Random, depth int) value.Value {
	switch r.IntN(6 + min(depth, 1)*4) {
	case 0:
		return []value.Value{{}, value.Bool(true), value.Bool(false), value.List()}[r.IntN(4)]
	case 1:
		return value.Int(int64(r.Uint64()) >> r.IntN(64))
	case 2:
		return value.Float(float64(r.IntN(19)-9) * math.Pow(10, float64(r.IntN(60)-30)))
	case 3:
		return value.Float(r.NormFloat64() * math.Pow(10, float64(r.IntN(24)-6)))
	case 4, 5:
		return value.String(randomText(r))
	case 6, 7:
		items := make([]value.Value, r.IntN(4))
		for i := range items {
			items[i] = randomValue(r, depth-1)
		}
		return value.List(items...)
	}
	var entries value.MapBuilder
	for range r.IntN(4) {
		if key := randomText(r); entries.Map().KeyIndex(key) < 0 {
			entries.Add(key, randomValue(r, depth-1))
		}
	}
	return entries.Map()
}

func write(t *testing.T, format emit.Format, w *workflow.Workflow, inputs compile.Inputs) string {
	t.Helper()
	var out bytes.Buffer
	var diagnostics diag.List
	if err := emit.Write(&out, format, w, fixture.Expand(t, w, inputs, &diagnostics), &diagnostics); err != nil {
		t.Fatal(err)
	}
	fixture.Quiet(t, &diagnostics)
	return out.String()
}

func asList(calls []flow.Call) string {
	var items []value.Value
	for _, call := range calls {
		items = append(items, call.Value())
	}
	return value.List(items...).String()
}

// Each format reads back to the same values, of the same types, in the same order.
func TestFormatsReadBack(t *testing.T) {
	w := fixture.Workflow(t, `steps: [{tool: t, loop: {range: "1..2"}, params: {v: $v}, note: "{{{item}}}", tags: one, on_failure: abort}]`)
	fixture.Repeat(t, 1000, func(r fixture.Random) {
		inputs := fixture.Inputs()
		inputs.Arguments = []compile.Argument{compile.Value("v", value.List(randomValue(r, 3)))}
		want := asList(fixture.Calls(t, w, inputs))
		lines := slices.Collect(strings.Lines(write(t, emit.JSONLines, w, inputs)))
		for name, text := range map[string]string{
			"indented.json": `{"calls": ` + write(t, emit.JSON, w, inputs) + "}",
			"lines.json":    `{"calls": [` + strings.Join(lines, ",") + "]}",
			"calls.yaml":    "calls:\n" + write(t, emit.YAML, w, inputs),
		} {
			var diagnostics diag.List
			read := decode.Settings(files.File{Name: name, Data: []byte(text)}, &diagnostics)
			fixture.Quiet(t, &diagnostics)
			if read[0].Value.String() != want {
				t.Errorf("%s reads as\n%s\nwant\n%s", name, read[0].Value, want)
			}
		}
		flat := fixture.Workflow(t, write(t, emit.Workflow, w, inputs))
		if got := asList(fixture.Calls(t, flat, fixture.Inputs())); got != want {
			t.Errorf("the flat workflow expands to\n%s\nwant\n%s", got, want)
		}
	})
}

// PyYAML reads more than wfc does as something other than text, and less as a number.
func TestYAMLSuitsPyYAML(t *testing.T) {
	v := value.List(value.Float(1e-7), value.Float(1e22), value.String("1:30"), value.String("2024-01-02"), value.String("="), value.String("Leg 1"))
	want := "- 1.0e-07\n- 1.0e+22\n- \"1:30\"\n- \"2024-01-02\"\n- \"=\"\n- Leg 1\n"
	if got := string(emit.Document(emit.YAML, v)); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

// A call that is written from its step's template is the same text as one that is written alone.
func TestTemplatesChangeNothing(t *testing.T) {
	w := fixture.Workflow(t, `
steps: [{workflow: part.yaml, id: "p{k}", loop: {values: $vs, index: k}, params: {v: [$item]}}]
-- part.yaml --
steps: [{tool: t, id: a, params: {first: "$v[0]", pair: [1, "$v[0]"], fixed: {a: [1, 2]}, last: $v}, depends_on: [b, c]}]`)
	fixture.Repeat(t, 300, func(r fixture.Random) {
		values := make([]value.Value, 8)
		for i := range values {
			values[i] = randomValue(r, r.IntN(3))
			if i > 0 && r.IntN(2) == 0 {
				values[i] = withOtherScalars(r, values[i-1])
			}
		}
		inputs := fixture.Inputs().With(compile.Value("vs", value.List(values...)))
		var calls []value.Value
		for _, call := range fixture.Calls(t, w, inputs) {
			calls = append(calls, call.Value())
		}
		for _, format := range []emit.Format{emit.JSON, emit.JSONLines, emit.YAML} {
			if got, want := write(t, format, w, inputs), string(emit.Document(format, value.List(calls...))); got != want {
				t.Errorf("%s:\n%s\nwant\n%s", format, got, want)
			}
		}
	})
}

// withOtherScalars returns a value of the same structure.
func withOtherScalars(r fixture.Random, v value.Value) value.Value {
	if !v.IsCollection() {
		return []value.Value{v, randomValue(r, 0)}[r.IntN(2)]
	}
	items := make([]value.Value, v.Len())
	for i, item := range v.Items() {
		items[i] = withOtherScalars(r, item)
	}
	if v.Kind() == value.KindMap {
		return value.Map(value.NewKeys(v.Keys()...), items)
	}
	return value.List(items...)
}
