package resolve_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"wfc/internal/fixture"
	"wfc/internal/lang/expr"
	"wfc/internal/resolve"
)

func TestEachReadIsBoundToItsDeclaration(t *testing.T) {
	w := fixture.Workflow(t, `
defaults: {a: 1, b: 2}
state: {b: 0, z: 0}
steps:
  - loop: {variables: [a, j], ranges: ["1..a", "1..a"], index: k}
    let: {x: $k, k: $x}
    tool: t
    params: {v: "$CALCULATE([j for j in [j]] + [a, b, z, k, width])"}
  - {tool: "{a}"}`)
	var got []string
	for site := range w.Sites() {
		for facts := range site.Facts() {
			for _, read := range facts.Reads {
				kind := [...]string{expr.Local: "local", expr.Parameter: "parameter", expr.State: "state", expr.Undeclared: "undeclared"}[read.Binding.Kind]
				got = append(got, fmt.Sprintf("%s:%s%d", read.Name, kind, read.Binding.Slot))
			}
		}
	}
	want := "a:parameter0 a:local0 k:local2 x:local3 j:local1 a:local0 b:parameter1 z:state1 k:local4 width:undeclared0 a:parameter0"
	if strings.Join(got, " ") != want {
		t.Errorf("got  %s\nwant %s", strings.Join(got, " "), want)
	}
}

func TestLeaves(t *testing.T) {
	w := fixture.Workflow(t, `
defaults: {w: 1}
steps: [{tool: t, loop: {range: 1..2}, condition: item, id: a, params: {a: [0, $w], b: "{item}", c: "$CALCULATE({w})", d: [1]}}]`)
	var got []string
	for _, leaf := range w.Steps[0].Leaves {
		got = append(got, fmt.Sprint(leaf.Source(), " ", leaf.Invariant > 0))
	}
	// A placeholder in an expression may splice in the name of a loop's variable.
	if want := []string{"$w true", "{item} false", "$CALCULATE({w}) false", "item false"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestWhichNamesAreKnown(t *testing.T) {
	top := fixture.Workflow(t, `
modifiers: {wide: {wide: 1}}
steps:
  - {tool: "{given}{scenic}{wide}{pi}{width}{passed}{inputs.given}{inputs.nope}"}
  - {workflow: part.yaml, params: {passed: 1}}
-- part.yaml --
modifiers: {tall: {tall: 1}}
steps: [{tool: "{given}{scenic}{passed}{tall}"}]`)
	names := resolve.NewNames(top, resolve.Inputs{
		Parameters: []string{"given"}, Context: []string{"scenic"},
		Prompt: new("a Tall one"),
	})
	var unknown []string
	for _, file := range top.Files() {
		for _, reference := range file.References {
			if diagnostic := names.Check(file, reference); diagnostic != nil {
				unknown = append(unknown, file.Name+":"+diagnostic.At.Text())
			}
		}
	}
	if want := []string{"wf:wide", "wf:passed", "wf:inputs.nope", "part:given"}; !slices.Equal(unknown, want) {
		t.Errorf("got %q, want %q", unknown, want)
	}
}
