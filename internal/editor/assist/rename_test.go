package assist_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"wfc/internal/compile"
	"wfc/internal/diag"
	"wfc/internal/edit"
	"wfc/internal/files"
	"wfc/internal/fixture"
	"wfc/internal/value"
)

// rename makes the changes on disk.
func (d *desk) rename(t *testing.T, name string) error {
	renamed, err := d.Rename(t.Context(), d.path, d.offset, name)
	for path, inFile := range renamed.Changes {
		fixture.Check(t, os.WriteFile(path, []byte(edit.Apply(edit.Whole(inFile[0].At.Source), inFile...)), 0o666))
	}
	return err
}

// In each case, OLD stands where the name must change, and old where it must not.
func TestRename(t *testing.T) {
	for name, text := range map[string]string{
		"a parameter, in every style of scalar": `
defaults: {‸OLD: 1, older: 2} # old
modifiers: {old: {'OLD': 3}}
parameters:
  "OLD": {range: [0, 5]}
  twice: {computed: OLD * 2, depends_on: [OLD]}
steps:
  - tool: t
    condition: >
      OLD > 0 and
      this.OLD < inputs['OLD'] + 1
    params: {old: $OLD, a: 'old ''{OLD}''', b: "\u00e9 {OLD:02d} {{old}}", c: $.OLD, d: "$CALCULATE([old for old in [OLD]])"}
  - {tool: t, let: {old: $OLD}, params: {a: $old}}
  - workflow: part.yaml
    params: {old: $OLD}
-- part.yaml --
defaults: {old: 0}
steps: [{tool: t, params: {a: $old, b: $global.OLD}}]
-- wf.test.yaml --
tests: [{name: old, set: {OLD: 2}, assert: "OLD == 2"}]
-- more.test.yaml --
workflow: wf.yaml
tests: [{name: a, set: {OLD: 3}}]`,
		"a part's parameter, in all its callers": `
state: {old: 0}
steps: [{workflow: parts/a.yaml, params: {OLD: $old}, outputs: {old: OLD}}]
-- other.yaml --
steps: [{workflow: parts/a.yaml, params: {OLD: 2}}]
-- parts/a.yaml --
parameters: {OLD: {type: float}}
steps: [{tool: t, params: {a: $‸OLD}}]`,
		"a part that is written in place": `
wfc: 2
parts:
  OLD: {parameters: {old: 1}, steps: [{tool: t, params: {old: =old}}]}
  pair: {steps: [{OLD: {}}, {OLD: {old: 2}}]}
steps: [{‸OLD: {old: 3}}, {pair: {}}]`,
		"its parameter": `
wfc: 2
parameters: {old: 5}
parts:
  leg: {parameters: {OLD: 1m, half: =OLD / 2}, steps: [{box: {name: B, size: [=half, 1, 1]}, at: [=‸OLD, 0, 0]}]}
steps: [{leg: {OLD: =old}}]`,
		"a parameter in variants and a for": `
wfc: 2
parameters: {‸OLD: 2}
variants: {old: {OLD: 3}}
steps: [{tool: t, for: {i: 1..OLD}, params: {old: =OLD}}]`,
		"state": `
state: {OLD: 0}
steps: [{set: {OLD‸: "$CALCULATE(OLD + 1)"}}, {tool: t, params: {old: $this.OLD}}]`,
		"the variable of a group": `
steps:
  - {tool: t, loop: &a {group: g, variable: OLD, range: 1..2}, params: {a: $OLD}}
  - {tool: t, loop: *a, params: {a: "{OLD}"}}
  - {tool: t, loop: {group: g, variable: OLD, range: 1..2}, params: {a: $‸OLD}}
  - {tool: t, loop: {variable: old, range: 1..2}, params: {a: $old}}`,
		"an id": `
steps:
  - {workflow: part.yaml, id: p}
  - {tool: t, id: old, depends_on: [p/OLD]}
  - {tool: t, depends_on: old}
-- part.yaml --
steps: [{tool: t, id: ‸OLD}, {tool: t, depends_on: OLD, params: {a: $results.OLD}}]`,
		"a name in scripts": `
syntax: js
defaults: {‸OLD: 1}
steps: [{tool: t, params: {a: "{{ OLD + inputs.OLD + 'old'.length + ({old: 1}).old + [1].map(old => old)[0] }}"}}]`,
		"a file with CRLF": "defaults:\r\n  ‸OLD: 1\r\nsteps:\r\n  - {tool: 😀, params: {a: $OLD}}\r\n",
	} {
		t.Run(name, func(t *testing.T) {
			d := sit(t, strings.ReplaceAll(text, "OLD", "old"))
			fixture.Check(t, d.rename(t, "fresh"))
			for name, want := range fixture.Split(strings.NewReplacer(cursor, "", "OLD", "fresh").Replace(text)) {
				if got, _ := os.ReadFile(filepath.Join(d.folder, name)); string(got) != want {
					t.Errorf("got\n%s\nwant\n%s", got, want)
				}
			}
		})
	}
}

func TestRenameQuotesWhatYAMLWouldMisread(t *testing.T) {
	d := sit(t, "defaults: {l‸id: true}\nsteps: [{tool: t, condition: lid}]")
	fixture.Check(t, d.rename(t, "on"))
	if got, _ := os.ReadFile(d.path); string(got) != "defaults: {\"on\": true}\nsteps: [{tool: t, condition: \"on\"}]" {
		t.Errorf("got %s", got)
	}
}

func TestRenameKeepsAScriptsKey(t *testing.T) {
	d := sit(t, "syntax: js\ndefaults: {‸w: 1}\nsteps: [{tool: t, condition: \"false\", params: {a: \"{{ ({w}) }}\"}}]")
	fixture.Check(t, d.rename(t, "width"))
	if got, _ := os.ReadFile(d.path); !strings.Contains(string(got), "({w: width})") {
		t.Errorf("got %s", got)
	}
}

func TestRenameNamesTheInputFilesThatItLeaves(t *testing.T) {
	d := sit(t, "defaults: {‸w: 1}\nsteps: [{tool: t}]\n-- wf.test.yaml --\ntests: [{name: a, params: [wide.yaml, none.yaml]}]\n-- wide.yaml --\nw: 2\n-- none.yaml --\n{}")
	if renamed, err := d.Rename(t.Context(), d.path, d.offset, "width"); err != nil || !slices.Equal(renamed.Left, []string{filepath.Join(d.folder, "wide.yaml")}) {
		t.Errorf("got %v, %v", renamed.Left, err)
	}
}

func TestRenameRefuses(t *testing.T) {
	for _, c := range []struct{ text, name, want string }{
		{"defaults: {‸a: 1}\nsteps: [{tool: t}]", "2x", "cannot be a name"},
		{"defaults: {‸a: 1, b: 2}\nsteps: [{tool: t}]", "b", "written twice"},
		{"defaults: {‸a: 1}\nsteps: [{tool: t, condition: false, let: {b: 1}, params: {x: $a}}]", "b", "mean something else"},
		{"defaults: {‸a: 1}\nsteps: [{tool: t, condition: false, params: {x: $a, y: $width}}]", "width", "mean something else"},
		{"defaults: {‸a: 1}\nsteps: [{tool: t, condition: false, params: {x: \"$CALCULATE([a for b in [1]])\"}}]", "b", "mean something else"},
		{"defaults: {w‸_1: 1, k: 1}\nsteps: [{tool: t, params: {x: \"$w_{k}\"}}]", "b", "build a name"},
		{"defaults: {‸a: 1, which: a}\nsteps: [{tool: t, params: {x: \"$CALCULATE({which} + 1)\"}}]", "b", "make other calls"},
		{"defaults: {‸a: 1}\nsteps: [{tool: t, params: {x: \"$CALCULATE(a +)\"}}]", "b", "mend that first"},
		{"defaults: {‸a: 1}\nsteps: [{workflow: p.yaml}]\n-- n.yaml --\ndefaults: {a: 1}\nsteps: [{workflow: p.yaml}]\n-- p.yaml --\nsteps: [{tool: t, params: {x: $global.a}}]", "b", "a parameter of n.yaml"},
		{"steps: [{workflow: p.yaml, params: &a {a: 2}}, {tool: t, condition: false, params: *a}]\n-- p.yaml --\ndefaults: {‸a: 1}\nsteps: [{tool: t}]", "b", "through an alias"},
		{"name: \"oops\nsteps: [{workflow: p.yaml, params: {a: 2}}]\n-- p.yaml --\ndefaults: {‸a: 1}\nsteps: [{tool: t}]", "b", "mend that first"},
		{"steps: [{tool: ‸t}]", "b", "only a parameter"},
	} {
		if err := sit(t, c.text).rename(t, c.name); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got %v, want %s", c.text, err, c.want)
		}
	}
}

// The names come from a small set, so that they often hide each other, and the new one is often taken.
func TestRenameNeverChangesTheCalls(t *testing.T) {
	made, refused := 0, 0
	fixture.Repeat(t, 150, func(r fixture.Random) {
		d := sit(t, randomFile(r, true)+"\n-- part.yaml --\n"+randomFile(r, false))
		calls := func() (all []value.Value) {
			w, err := d.Compiler.Load(t.Context(), new(files.Disk), filepath.Join(d.folder, fixture.TopFile), new(diag.List))
			fixture.Check(t, err)
			for _, prompt := range []string{"", "flip"} {
				var inputs compile.Inputs
				inputs.Prompt = prompt
				for _, call := range fixture.Calls(t, w, inputs) {
					all = append(all, call.Value())
				}
			}
			return all
		}
		want := calls()
		d.path = filepath.Join(d.folder, r.Pick(fixture.TopFile, "part.yaml"))
		text, _ := os.ReadFile(d.path)
		for d.offset = r.IntN(len(text)); text[d.offset] != 'Q'; {
			d.offset = (d.offset + 1) % len(text)
		}
		if d.rename(t, r.Pick("Qa", "Qb", "Qc", "Qd", "fresh", "on", "pi", "é", "this")) != nil {
			refused++
		} else if made++; !slices.EqualFunc(calls(), want, value.Equal) {
			after, _ := os.ReadFile(d.path)
			t.Errorf("the calls have changed:\n%s\n%s", text, after)
		}
	})
	if made < 50 || refused < 20 {
		t.Errorf("%d renames were made, and %d refused", made, refused)
	}
}

func randomFile(r fixture.Random, isTop bool) string {
	name := func() string { return r.Pick("Qa", "Qb", "Qc") }
	formula := func() string {
		return fmt.Sprintf(r.Pick(`$%[1]s`, `"{%s}_{%s}"`, `'$CALCULATE(%s * pi + {%s})'`, `$CALCULATE(this.Qa + %[1]s)`, `"$CALCULATE([%s for %s in [7]])"`, `$.%[1]s`, `"{global.Qb}{%[1]s}"`), name(), name())
	}
	var step func(depth int) string
	step = func(depth int) string {
		keys := r.Pick("", "loop: {variable: "+name()+", range: 1..2}, ", "let: {"+name()+": $CALCULATE("+name()+" + 10)}, ", "condition: "+name()+" > 1, ")
		switch pick := r.IntN(5); {
		case pick < 2 && depth > 0:
			return "{" + keys + "steps: [" + step(depth-1) + ", " + step(depth-1) + "]}"
		case pick == 2 && isTop:
			return "{" + keys + "workflow: part.yaml, params: {Qa: $" + name() + "}, outputs: {Qc: " + name() + "}}"
		case pick == 3:
			return "{" + keys + "set: {Qc: $CALCULATE(" + name() + " + 100)}}"
		}
		return "{" + keys + "tool: t, params: {x: " + formula() + "}}"
	}
	return "defaults: {Qa: 1, Qb: 2}\nmodifiers: {flip: {Qb: 0}}\nstate: {Qc: 3}\nsteps:\n- " + step(2) + "\n- " + step(2) + "\n- " + step(0)
}
