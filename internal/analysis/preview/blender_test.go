package preview_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"wfc/internal/analysis/preview"
	"wfc/internal/blender"
	"wfc/internal/compile"
	"wfc/internal/diag"
	"wfc/internal/files"
	"wfc/internal/fixture"
	"wfc/internal/geometry"
	"wfc/internal/unit"
)

// measured is a line of testdata/blender.jsonl: random calls, and what testdata/measure.py found that Blender 3.4.1 built from them.
type measured struct {
	Calls    []json.RawMessage `json:"calls,omitempty"`
	File     string            `json:"file,omitempty"`
	WithMesh bool              `json:"withMesh,omitempty"`
	Objects  []figures         `json:"objects,omitempty"`
}

type figures struct {
	Name                    string
	Min, Max, Origin, Color []float64
	Area                    float64
	Volume                  *float64
	Mesh                    *geometry.Mesh `json:",omitempty"`
}

func (f figures) numbers() []float64 {
	all := slices.Concat(f.Min, f.Max, f.Origin, f.Color, []float64{f.Area})
	if f.Volume != nil {
		all = append(all, *f.Volume)
	}
	return all
}

func near(a, b float64) bool { return math.Abs(a-b) <= 1e-4*max(1, math.Abs(a)) }

func readLines(tb testing.TB, path string) (all []measured) {
	tb.Helper()
	data, err := os.ReadFile(path)
	fixture.Check(tb, err)
	for line := range bytes.Lines(data) {
		all = append(all, measured{})
		fixture.Check(tb, json.Unmarshal(line, &all[len(all)-1]))
	}
	return all
}

func marshal(tb testing.TB, v any) string {
	tb.Helper()
	text, err := json.Marshal(v)
	fixture.Check(tb, err)
	return string(text)
}

func build(tb testing.TB, text string) *preview.Scene {
	tb.Helper()
	return buildJob(tb, compile.Job{Workflow: fixture.Workflow(tb, text), Inputs: fixture.Inputs()})
}

func buildJob(tb testing.TB, job compile.Job) *preview.Scene {
	tb.Helper()
	var diagnostics diag.List
	scene, err := preview.Build(tb.Context(), job, &diagnostics)
	fixture.Check(tb, err)
	fixture.Quiet(tb, &diagnostics)
	return scene
}

func checkFigures(t *testing.T, scene *preview.Scene, want []figures) {
	t.Helper()
	var got measured
	fixture.Check(t, json.Unmarshal(scene.JSON(), &got))
	slices.SortFunc(got.Objects, func(a, b figures) int { return strings.Compare(a.Name, b.Name) })
	isSame := func(a, b figures) bool { return a.Name == b.Name && slices.EqualFunc(a.numbers(), b.numbers(), near) }
	if !slices.EqualFunc(got.Objects, want, isSame) || scene.Guesses() != nil {
		t.Errorf("got  %s %q\nwant %s", marshal(t, got.Objects), scene.Guesses(), marshal(t, want))
	}
}

func TestModelMatchesMeasurements(t *testing.T) {
	for i, c := range readLines(t, "testdata/blender.jsonl") {
		t.Run(fmt.Sprint("line ", i+1), func(t *testing.T) { checkFigures(t, build(t, "steps: "+marshal(t, c.Calls)), c.Objects) })
	}
}

// TestRealBlender is a part of "make e2e", which names the validator. Blender builds the examples
// from their calls, and imports the files that wfc writes for them.
func TestRealBlender(t *testing.T) {
	validator := os.Getenv("GLTF_VALIDATOR")
	if validator == "" {
		t.Skip("make e2e runs this")
	}
	folder := t.TempDir()
	var scenes []*preview.Scene
	var jobs []measured
	for _, name := range []string{"shed", "table", "stool", "chest", "grid", "dining"} {
		job := example(t, name)
		scene, calls := buildJob(t, job), measured{}
		for _, call := range fixture.Calls(t, job.Workflow, job.Inputs) {
			calls.Calls = append(calls.Calls, json.RawMessage(marshal(t, call.Value())))
		}
		scenes, jobs = append(scenes, scene), append(jobs, calls, save(t, folder, name+".glb", scene.GLB), save(t, folder, name+".stl", func() ([]byte, error) { return scene.STL(unit.Metre) }))
		validate := exec.Command("node", "testdata/validate.cjs", filepath.Join(folder, name+".glb"))
		validate.Env = append(os.Environ(), "NODE_PATH="+validator)
		runCommand(t, validate)
	}
	stored := readLines(t, "testdata/blender.jsonl")
	results := measureInBlender(t, folder, slices.Concat(jobs, stored))
	for i, scene := range scenes {
		checkFigures(t, scene, results[3*i].Objects)
		imported := results[3*i+1].Objects
		for k, built := range results[3*i].Objects {
			if built.Color == nil && slices.EqualFunc(imported[k].Color, []float64{0.8, 0.8, 0.8, 1}, near) { // a GLB has grey for no material
				imported[k].Color = nil
			}
		}
		checkFigures(t, scene, imported)
		checkWhole(t, scene, results[3*i+2].Objects[0])
	}
	for i, c := range stored {
		checkFigures(t, build(t, "steps: "+marshal(t, c.Calls)), results[len(jobs)+i].Objects)
	}
}

func example(tb testing.TB, name string) compile.Job {
	tb.Helper()
	job, err := new(compile.Compiler).Prepare(tb.Context(), new(files.Disk), "../../../workflows/"+name+".yaml", fixture.Inputs(), new(diag.List))
	fixture.Check(tb, err)
	return job
}

func save(t *testing.T, folder, name string, write func() ([]byte, error)) measured {
	t.Helper()
	content, err := write()
	fixture.Check(t, err)
	fixture.Check(t, os.WriteFile(filepath.Join(folder, name), content, 0o666))
	return measured{File: filepath.Join(folder, name)}
}

func runCommand(t *testing.T, command *exec.Cmd) {
	t.Helper()
	if output, err := command.CombinedOutput(); err != nil {
		t.Fatalf("%s: %v\n%s", command, err, output)
	}
}

func measureInBlender(t *testing.T, folder string, jobs []measured) []measured {
	t.Helper()
	var lines strings.Builder
	for _, job := range jobs {
		lines.WriteString(marshal(t, job) + "\n")
	}
	jobsPath, resultsPath := filepath.Join(folder, "jobs.jsonl"), filepath.Join(folder, "results.jsonl")
	fixture.Check(t, os.WriteFile(jobsPath, []byte(lines.String()), 0o666))
	runCommand(t, exec.Command("blender", "-b", "--factory-startup", "--python-exit-code", "1", "-P", "testdata/measure.py", "--", jobsPath, resultsPath))
	return readLines(t, resultsPath)
}

// checkWhole holds an STL, which is one object, to the scene. Blender gives it a volume only if it is watertight.
func checkWhole(t *testing.T, scene *preview.Scene, got figures) {
	t.Helper()
	bounds, volume, isClosed := blender.Bounds(scene.Shapes), 0.0, true
	for _, shape := range scene.Shapes {
		own, ok := shape.Volume()
		volume, isClosed = volume+own, isClosed && ok
	}
	if !slices.EqualFunc(slices.Concat(got.Min, got.Max), slices.Concat(bounds.Min[:], bounds.Max[:]), near) ||
		isClosed != (got.Volume != nil) || isClosed && !near(*got.Volume, volume) {
		t.Errorf("got %s, want %v and the volume %v", marshal(t, got), bounds, volume)
	}
}
