package studio_test

import (
	"bytes"
	"cmp"
	"context"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"testing"

	"wfc/internal/analysis/sweep"
	"wfc/internal/compile"
	"wfc/internal/editor/studio"
	"wfc/internal/files"
	"wfc/internal/fixture"
	"wfc/internal/lang/js"
	"wfc/internal/value"
)

func TestMain(m *testing.M) {
	js.ServeIfChild()
	os.Exit(m.Run())
}

type object = map[string]any

// page is what a browser would be to a studio.
type page struct {
	testing.TB
	address, path string
}

// serve starts the studio of a file in a copy of the examples. If there is a text, the file has that.
func serve(tb testing.TB, name, text string) *page {
	folder, err := files.RealPath(tb.TempDir())
	fixture.Check(tb, err)
	folder = filepath.Join(folder, "root")
	fixture.Check(tb, os.CopyFS(folder, os.DirFS("../../../workflows")))
	p := &page{TB: tb, path: filepath.Join(folder, name)}
	if text != "" {
		p.write(text)
	}
	compiler := &compile.Compiler{Root: folder}
	server, err := studio.Listen(0, studio.Options{Compiler: compiler, Path: p.path, Command: func([]string, sweep.Changes) string { return "" }})
	fixture.Check(tb, err)
	ctx, stop := context.WithCancel(tb.Context())
	ended := make(chan error)
	go func() { ended <- server.Serve(ctx) }()
	tb.Cleanup(func() {
		stop()
		fixture.Check(tb, <-ended)
		compiler.Close()
	})
	p.address = server.Address()
	return p
}

func (p *page) write(text string) { fixture.Check(p, os.WriteFile(p.path, []byte(text), 0o666)) }

func (p *page) read() string {
	data, err := os.ReadFile(p.path)
	fixture.Check(p, err)
	return string(data)
}

func (p *page) send(method, address string, question object, change func(*http.Request)) (status int, body []byte) {
	encoded, err := json.Marshal(question)
	fixture.Check(p, err)
	request, err := http.NewRequestWithContext(p.Context(), method, address, bytes.NewReader(encoded))
	fixture.Check(p, err)
	change(request)
	response, err := http.DefaultClient.Do(request)
	fixture.Check(p, err)
	defer response.Body.Close()
	body, err = io.ReadAll(response.Body)
	fixture.Check(p, err)
	return response.StatusCode, body
}

func (p *page) post(route string, question object) (status int, body []byte) {
	return p.send(http.MethodPost, p.address+route, question, func(*http.Request) {})
}

func (p *page) view() value.Value {
	_, body := p.post("view", object{})
	return value.FromMessage(body[4 : 4+binary.LittleEndian.Uint32(body)])
}

func (p *page) edit(revision string, operation object) (status int, body []byte) {
	return p.post("edit", object{"revision": revision, "file": p.path, "operations": []object{operation}})
}

func (p *page) revision() string { return p.view().Field("revision").AsString() }

func describeFirstStep(text string) object {
	return object{"do": "set", "path": []string{"steps", "0", "description"}, "value": text}
}

func TestOnlyThePageIsAnswered(t *testing.T) {
	p := serve(t, "table.yaml", "")
	before := p.read()
	question := object{"revision": p.revision(), "file": p.path, "operations": []object{describeFirstStep("new")}}
	for name, change := range map[string]func(*http.Request){
		"no token":       func(r *http.Request) { r.URL.Path = "/edit" },
		"a wrong token":  func(r *http.Request) { r.URL.Path = "/A" + r.URL.Path[1:] },
		"another origin": func(r *http.Request) { r.Header.Set("Origin", "http://example.com") },
		"no real origin": func(r *http.Request) { r.Header.Set("Origin", "null") },
		"another Host":   func(r *http.Request) { r.Host = "example.com:" + r.URL.Port() },
	} {
		if status, _ := p.send(http.MethodPost, p.address+"edit", question, change); status != http.StatusForbidden || p.read() != before {
			t.Errorf("a request with %s gets %d", name, status)
		}
	}
	if status, body := p.post("edit", question); status != http.StatusOK || p.read() == before {
		t.Errorf("the page's own request gets %d: %s", status, body)
	}
}

func TestNoOtherFileIsReadOrWritten(t *testing.T) {
	p := serve(t, "table.yaml", "")
	root := filepath.Dir(p.path)
	outside, text := filepath.Join(root, "..", "outside.yaml"), "steps: [{tool: private}]"
	fixture.Check(t, os.WriteFile(outside, []byte(text), 0o666))
	fixture.Check(t, os.Symlink("..", filepath.Join(root, "up")))
	for _, name := range []string{"../new.yaml", "up/new.yaml", outside, "table.yaml", "run.sh", ".hidden/ci.yaml"} {
		if status, _ := p.post("save", object{"name": name, "mayReplace": true}); status == http.StatusOK {
			t.Errorf("a params file was saved as %s", name)
		}
	}
	for _, file := range []string{outside, filepath.Join(root, "chest.yaml")} {
		if status, _ := p.post("edit", object{"revision": p.revision(), "file": file, "operations": []object{describeFirstStep("new")}}); status == http.StatusOK {
			t.Errorf("%s was edited", file)
		}
	}
	for _, path := range []string{"table.yaml", "..%2foutside.yaml", "..%2fstudio.go"} {
		if status, _ := p.send(http.MethodGet, p.address+path, nil, func(*http.Request) {}); status == http.StatusOK {
			t.Errorf("%s was served", path)
		}
	}
	p.write("steps: [{workflow: ../outside.yaml}]")
	if view := p.view(); strings.Contains(view.String(), "private") || !strings.Contains(view.Field("problems").String(), "outside") {
		t.Errorf("a part outside the root gives %s", view)
	}
}

func TestAPortInUse(t *testing.T) {
	p := serve(t, "table.yaml", "")
	address, err := url.Parse(p.address)
	fixture.Check(t, err)
	port, _ := strconv.Atoi(address.Port())
	if _, err := studio.Listen(port, studio.Options{Compiler: new(compile.Compiler), Path: p.path}); err == nil || !strings.Contains(err.Error(), "in use") {
		t.Errorf("got %v", err)
	}
}

func TestASaveFromAnEditorIsNeverOverwritten(t *testing.T) {
	p := serve(t, "wf.yaml", "steps:\n  - tool: a\n")
	seen := p.revision()
	p.write("steps:\n  - tool: b\n") // of the same size, and perhaps with the same time
	if status, _ := p.edit(seen, describeFirstStep("new")); status != http.StatusConflict || p.read() != "steps:\n  - tool: b\n" {
		t.Fatalf("an edit gets %d, and leaves %s", status, p.read())
	}
	p.edit(p.revision(), describeFirstStep("new"))
	p.write(p.read() + "  - tool: mine\n")
	p.post("undo", object{})
	if p.read() != "steps:\n  - tool: b\n  - tool: mine\n" {
		t.Errorf("undo leaves %s", p.read())
	}
	p.post("undo", object{"isRedo": true})
	saved := strings.Replace(p.read(), "new", "newer", 1)
	p.write(saved)
	if status, _ := p.post("undo", object{}); status == http.StatusOK || p.read() != saved {
		t.Errorf("undo gets %d, and leaves %s", status, p.read())
	}
}

// keys lists the identities of the steps, in the order of the file.
func (p *page) keys() string {
	var keys []string
	for _, n := range p.view().Field("structure").Field("nodes").Items() {
		keys = append(keys, n.Field("key").AsString())
	}
	return strings.Join(keys, " ")
}

func TestAStepKeepsItsIdentity(t *testing.T) {
	p := serve(t, "wf.yaml", "steps: [{tool: a}, {tool: t}, {tool: t}, {tool: b, id: x}]")
	for _, c := range []struct{ why, steps, want string }{
		{"at first", "{tool: a}, {tool: t}, {tool: t}, {tool: b, id: x}", "1 2 3 4"},
		{"one of two equal steps changes", "{tool: a}, {tool: u}, {tool: t}, {tool: b, id: x}", "1 2 3 4"},
		{"and changes back", "{tool: a}, {tool: t}, {tool: t}, {tool: b, id: x}", "1 2 3 4"},
		{"one is added as another changes", "{tool: new}, {tool: a}, {tool: t}, {tool: t}, {tool: b, id: y}", "5 1 2 3 4"},
		{"one moves into a new block", "{tool: new}, {tool: t}, {tool: t}, {tool: b, id: y}, {steps: [{tool: a}]}", "5 2 3 4 6 1"},
		{"the file is broken", "[", ""},
		{"half of it is saved", "{tool: new}", "5"},
		{"and then all", "{tool: new}, {tool: t}, {tool: t}, {tool: b, id: y}, {steps: [{tool: a}]}", "5 2 3 4 6 1"},
	} {
		p.write("steps: [" + c.steps + "]")
		if p.keys() != c.want {
			t.Errorf("%s: got %s, want %s", c.why, p.keys(), c.want)
		}
	}
}

func TestAStepIsNeverTakenForAnother(t *testing.T) {
	named := func(name string) string { return "{tool: modeling_create_primitive, params: {name: " + name + "}}" }
	for _, c := range []struct{ why, before, after, want string }{
		{"a third equal step is added", "{tool: t}, {tool: a}, {tool: t}", "{tool: t}, {tool: x}, {tool: t}, {tool: a}, {tool: t}", "4 5 1 2 3"},
		{"the first of three equal steps goes", "{tool: t}, {tool: a}, {tool: t}, {tool: b}, {tool: t}", "{tool: a}, {tool: t}, {tool: b}, {tool: t}", "2 3 4 5"},
		{"an object is renamed", "{tool: a}, " + named("B"), "{tool: a}, " + named("C"), "1 2"},
		{"and another is added before it", "{tool: a}, " + named("B"), "{tool: a}, " + named("N") + ", " + named("C"), "1 3 4"},
		{"a tool is corrected", "{tool: a, params: {x: 1}}", "{tool: b, params: {x: 1}}", "1"},
		{"a step is replaced", "{tool: a, params: {x: 1}}", "{tool: b, params: {y: 1}}", "2"},
	} {
		p := serve(t, "wf.yaml", "steps: ["+c.before+"]")
		p.keys()
		p.write("steps: [" + c.after + "]")
		if p.keys() != c.want {
			t.Errorf("%s: got %s, want %s", c.why, p.keys(), c.want)
		}
	}
}

func TestAFieldIsWrittenUnlessItHasChanged(t *testing.T) {
	p := serve(t, "wf.yaml", "steps: [{tool: a, params: {x: 1, z: 1}}]")
	step := p.keys()
	p.write("steps: [{tool: first}, {tool: a, params: {x: 2, z: 1}}]")
	for _, c := range []struct{ key, want string }{{"z", `{"isWritten":true,"now":"7"}`}, {"x", `{"isWritten":false,"now":"2"}`}, {"gone", `{"isWritten":false,"now":null}`}} {
		if _, body := p.post("field", object{"step": step, "do": "set", "path": []string{"params", c.key}, "typed": "7", "was": "1"}); string(body) != c.want {
			t.Errorf("%s gets %s", c.key, body)
		}
	}
	if want := "steps: [{tool: first}, {tool: a, params: {x: 2, z: 7}}]"; p.read() != want {
		t.Errorf("got %s", p.read())
	}
}

func TestACallIsKnownByItsObject(t *testing.T) {
	p := serve(t, "table.yaml", "")
	_, body := p.post("calls", object{"step": strings.Fields(p.keys())[2], "subject": "Leg_10", "number": 15, "inputs": object{"set": object{"plank_count": "7"}}})
	if got := value.FromMessage(body); got.Field("chosen").Field("number").String() != "19" || got.Field("count").String() != "4" {
		t.Errorf("got %s", got)
	}
}

func TestOfEditsAtOnceExactlyOneIsMade(t *testing.T) {
	p := serve(t, "wf.yaml", "steps:\n  - tool: a\n")
	seen, statuses := p.revision(), make([]int, 8)
	var tabs sync.WaitGroup
	for i := range statuses {
		tabs.Go(func() { statuses[i], _ = p.edit(seen, describeFirstStep(fmt.Sprint("tab ", i))) })
	}
	tabs.Wait()
	for i, status := range statuses {
		if isWritten := strings.Contains(p.read(), fmt.Sprint("tab ", i)); isWritten != (status == http.StatusOK) || !strings.Contains(p.read(), "tab") {
			t.Errorf("tab %d got %d, and the file is %s", i, status, p.read())
		}
	}
}

// BenchmarkView is the server's share of a slider's move. BENCH_WORKFLOW may name another file with a table_width.
func BenchmarkView(b *testing.B) {
	text, err := os.ReadFile(cmp.Or(os.Getenv("BENCH_WORKFLOW"), "../../../workflows/table.yaml"))
	fixture.Check(b, err)
	p := serve(b, "wf.yaml", string(text))
	if p.view().Field("model").IsNull() {
		b.Fatal("the workflow has no model")
	}
	for i, seen := 0, p.revision(); b.Loop(); i++ {
		if status, body := p.post("view", object{"revision": seen, "inputs": object{"set": object{"table_width": fmt.Sprint(0.7 + float64(i%30)/100)}}}); status != http.StatusOK {
			b.Fatalf("%s", body)
		}
	}
}

func TestAnObjectKnowsTheStepsThatMakeAndChangeIt(t *testing.T) {
	leg := serve(t, "table.yaml", "").view().Field("model").Field("objects").Items()[6]
	if got := fmt.Sprint(leg.Field("name"), leg.Field("step"), leg.Field("others")); got != `"Leg_00" "3" ["4"]` {
		t.Errorf("got %s", got)
	}
}

func TestEachPieceOfAJoinedObjectHasItsOwnStep(t *testing.T) {
	steps := map[string]bool{}
	for _, piece := range serve(t, "chest.yaml", "").view().Field("model").Field("objects").Items() {
		if steps[piece.Field("step").AsString()] = true; piece.Field("whole").AsString() != "Top" {
			t.Errorf("%s is not part of Top", piece)
		}
	}
	if len(steps) != 3 || steps[""] {
		t.Errorf("the drawers, the knob and the top have the steps %v", steps)
	}
}
