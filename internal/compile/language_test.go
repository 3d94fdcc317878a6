package compile_test

import (
	"strconv"
	"strings"
	"testing"

	"wfc/internal/fixture"
	"wfc/internal/value"
)

const declarations = `
defaults:
  w: 0.5
  whole: 2.0
  n: 7
  minus: -2
  lit: true
  wood: oak
  op: "*"
  tricky: "a' or '{n}"
  serial: 9007199254740993
  leg-height: 3
  w_7: seven
  nothing: null
  xs: [4, 9, 2]
  lid: {z: 1, a: {size: 2.0}, on: true}
  parts: [{name: A, h: 1}, {name: "B'", h: 5}, {name: C, h: 9}]
`

// argument returns what one string in params comes to, as JSON.
func argument(t *testing.T, header, text string) string {
	t.Helper()
	w := fixture.Workflow(t, header+declarations+"steps: [{tool: t, params: {v: "+strconv.Quote(text)+"}}]")
	return string(value.AppendJSON(nil, fixture.Calls(t, w, fixture.Inputs())[0].Params().Field("v")))
}

// checkTable takes lines of "string => JSON".
func checkTable(t *testing.T, header, wrapper, table string) {
	t.Helper()
	for line := range strings.Lines(strings.TrimSpace(table)) {
		cut := strings.LastIndex(line, " => ")
		text, want := strings.Replace(wrapper, "_", strings.TrimSpace(line[:cut]), 1), strings.TrimSpace(line[cut+4:])
		t.Run(text, func(t *testing.T) {
			if got := argument(t, header, text); got != want {
				t.Errorf("got %s, want %s", got, want)
			}
		})
	}
}

func TestExpressions(t *testing.T) {
	checkTable(t, "", "$CALCULATE(_)", `
		1 + 2 * 3 - 4 / 8 => 6.5
		10 - (4 - 3) - 2 - (1 - (2 - 3)) => 5
		64 / (8 / 2) / 2 * 3 => 24
		-2 ** 2 => -4
		2 ** 3 ** 2 => 512
		2 ** -1 => 0.5
		- - + -n => -7
		[-7 // 2, -7 % 3, 7 % -3, 1 // 0.1, 1 % 0.1] => [-4,2,-2,9,0.09999999999999995]
		[0 < n < 10, 0 < n < 5, 1 < 2 == 2 != 3, 'a' < wood < 'z'] => [1,0,1,1]
		1 > 2 > 1 / 0 => 0
		[0 or 5, 2 and 3, not xs, not not wood, !lit || n && w] => [1,1,0,1,1]
		n > 0 or 1 / 0 => 1
		1 if n < 0 else 2 if n < 5 else 3 => 3
		(1 if lit else 2) if (0 if lit else 1) else 4 => 4
		null if lit else 5 => null
		lit => 1
		lit + TRUE => 2
		[bool(n), bool(''), lit] => [true,false,true]
		bool(nothing) => false
		[wood == 1, 1 == 1.0, lit == 1, xs == [4, 9, 2.0], nothing == None] => [0,1,1,1,1]
		whole => 2
		2 ** 53 * 4 => 3.602879701896397e+16
		[str(serial), serial == 9007199254740992, int('-12'), int(-2.7)] => ["9007199254740993",0,-12,-2]
		[serial > 9007199254740992, max(9007199254740992, serial)] => [1,9007199254740993]
		[round(0.5), round(1.5), round(2.675, 2), round(1250, -2), round(1350, -2)] => [0,2,2.67,1200,1400]
		[8 ** (1 / 3), log10(1000), log10(0.001), log(8, 2), hypot(20, 21), exp(0)] => [2,3,-3,3,29,1]
		[min(xs), max(3, n, 5), max(['a', 'b']), sum(xs), sum([], 2), len(wood), xs.length] => [2,7,"b",15,2,3,3]
		[clamp(n, 0, 5), lerp(10, 20, w), float('1e3'), 0x10, 1_000, .5, 5.] => [5,15,1000,16,1000,0.5,5]
		[xs[-1], lid.a.size, lid['z'], wood[0], [1, 2][1]] => [2,2,1,"o",2]
		[9 in xs, 'z' in lid, 'ak' in wood, 3 not in xs] => [1,1,1,1]
		[range(3), range(1, 3), range(3, 0, -2), range(0)] => [[0,1,2],[1,2],[3,1],[]]
		[p.name for p in parts if p.h > 1] => ["B'","C"]
		[[a * b for b in range(a)] for a in range(1, 3)] => [[0],[0,2]]
		[a + b for a in ['x', 'y'] for b in 'pq'] => ["xp","xq","yp","yq"]
		[n for n in [n + 1]] + [n] => [8,7]
		sum(x for x in xs) => 15
		[[x for x in xs]] => [[4,9,2]]
		'a\'b\n' + "\d" => "a'b\n\\d"
		{minus} ** 2 => 4
		{n}0 + 0.{n} + {n}.5 => 78.2
		w_{n} => "seven"
		n {op} 2 => 14
		'<{tricky}>' => "<a' or '{n}>"
		9 in {xs} => 1
		{minus:.1f} ** 2 => 4
		[inputs.n, this.n, global.n, scene.mode, tau / pi] => [7,7,7,"OBJECT",2]
	`)
}

func TestPlaceholdersAndDollarForms(t *testing.T) {
	checkTable(t, "", "_", `
		{n} {whole} {whole + 0} {lit} {xs} {serial} => "7 2.0 2 True [4, 9, 2] 9007199254740993"
		{parts[1]['name']} {lid.a.size} {n > 1} => "B' 2.0 1"
		{n:03d} {w:.2f} {minus:+05d} {n * 1e6:,d} {w:.0%} {wood:*^7} {n:b} {w:.1e} => "007 0.50 -0002 7,000,000 50% **oak** 111 5.0e-01"
		{{n}} {{{n}}} {"a": 1} {a: 1} {2,3} { n } {} } => "{n} {7} {\"a\": 1} {a: 1} {2,3} { n } {} }"
		{tricky} => "a' or '{n}"
		$whole => 2.0
		$lit => true
		$nothing => null
		$serial => 9007199254740993
		$leg-height => 3
		$lid.a => {"size":2.0}
		$parts[{n} - 6].h => 5
		$w_{n} => "seven"
		${op} => "$*"
		${n} => "$7"
		$$w_{n} => "$w_7"
		$.50 => "$.50"
		Leg_$w => "Leg_$w"
		$.lid.* => [1,{"size":2.0},true]
		$.parts[?@.h > $.n].name => ["C"]
		$.parts[?@.name == '{parts[1].name}'].h => [5]
		$.xs[::-1] => [2,9,4]
		$..size => [2.0]
		$.inputs.xs[-1] => 2
	`)
}

func TestScripts(t *testing.T) {
	checkTable(t, "syntax: js", "_", `
		{{ xs.map(x => x * n) }} => [28,63,14]
		{{ serial }} => 9007199254740993
		{{ whole }} {{ xs }} {{ lit }} {{ nothing }} {{ 1e21 }} => "2 4,9,2 true null 1e+21"
		{{ {b: 1, a: {c: [null]}}}} => {"b":1,"a":{"c":[null]}}
		{{ inputs['leg-height'] + this.n + global['w'] }} => 10.5
		{{ Object.keys(inputs).slice(0, 2) }} => ["w","whole"]
		{{ [...Array(99).keys()].filter(k => inputs['w_' + k]) }} => [7]
		{{ inputs.absent ?? typeof absent }} => "undefined"
		{{ '{{' }}{n} $n{{ '}}' }} => "{{{n} $n}}"
		{{ [Date.now(), new Date(0).getHours()] }} => [0,0]
		{{ n // a comment }} => 7
	`)
	checkTable(t, "syntax: js\nmissing: '?'", "_", `{{ lid.h }} {{ absent }} {{ n }} => "? ? 7"`)
}

func TestScriptGivesAListOfDependencies(t *testing.T) {
	w := fixture.Workflow(t, `{syntax: js, steps: [{tool: t, depends_on: "{{ ['a', 'b'] }}", tags: "x{{ 1 }}"}]}`)
	if got, want := fixture.Calls(t, w, fixture.Inputs())[0].Fields().String(), `{"depends_on": ["a", "b"], "tags": ["x1"]}`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestRandomRepeatsFromRunToRunOnly(t *testing.T) {
	const text = "{{ Math.random() }} {{ Math.random() }}"
	first, again := argument(t, "syntax: js", text), argument(t, "syntax: js", text)
	if numbers := strings.Fields(strings.Trim(first, `"`)); first != again || numbers[0] == numbers[1] {
		t.Errorf("two runs gave %s and %s", first, again)
	}
}

func TestSteps(t *testing.T) {
	for name, c := range map[string]struct{ workflow, want string }{
		"a group interleaves": {`
steps:
  - {tool: "a{i}", loop: &g {group: g, variable: i, range: [1, 2]}}
  - {tool: "b{i}", loop: *g}`, "a1 b1 a2 b2"},
		"a later range sees an earlier variable": {`
steps: [{tool: "{r}{c}:{k}{loop.item}", loop: {variables: [r, c], ranges: ["1..3", "r..2"], index: k}}]`,
			"11:0[1, 1] 12:1[1, 2] 22:2[2, 2]"},
		"a negative step": {`steps: [{tool: "{item}", loop: {range: "5..0", step: -2}}]`, "5 3 1"},
		"set swaps": {`
state: {a: 1, b: 2}
steps: [{loop: {range: "1..3"}, steps: [{tool: "{a}{b}"}, {set: {a: $b, b: $a}}]}]`, "12 21 12"},
		"two lists that grow from one stay apart": {`
state: {base: [], left: [], right: []}
steps:
  - {loop: {range: "1..3"}, set: {base: "$CALCULATE(base + [item])"}}
  - set: {left: "$CALCULATE(base + ['l'])", right: "$CALCULATE(base + ['r'])"}
  - tool: "{left[3]}{right[3]}{len(base)}"`, "lr3"},
		"only conditions see the simulated scene": {`
steps:
  - {tool: modeling_create_primitive, loop: {while: "object_count < 2"}}
  - {tool: "given{object_count}", condition: "scene.object_count == 2"}`,
			"modeling_create_primitive modeling_create_primitive given0"},
		"else": {`
steps: [{loop: {values: [0, 1]}, let: {x: "$CALCULATE(item * 2)"}, condition: x, steps: [{tool: "yes{x}"}], else: [{tool: "no{x}"}]}]`,
			"no0 yes2"},
		"a pinned parameter breaks a cycle": {`
parameters: {radius: {computed: "diameter / 2"}, diameter: {computed: "radius * 2"}}
steps: [{workflow: part.yaml}]
-- part.yaml --
steps: [{tool: "{global.radius}"}]`, "2"},
		"a sub-workflow has fresh state, and takes text as --set would": {`
state: {total: 0}
steps:
  - {workflow: part.yaml, loop: {values: [2, 3]}, params: {n: "{item}", wide: "$CALCULATE(item > 2)"}, outputs: {total: sum}}
  - tool: "{total}"
-- part.yaml --
defaults: {n: 0, wide: false}
state: {sum: 10}
steps: [{set: {sum: "$CALCULATE(sum + n)"}}, {tool: "{wide}"}]`, "False True 13"},
		"a sub-workflow takes a literal as it was typed": {`
steps: [{workflow: part.yaml, params: {a: 1.10, b: no, n: 010, xs: "[1, 2]"}}]
-- part.yaml --
parameters: {a: {type: string}, b: {type: string}, n: {type: int}, xs: {type: list}}
steps: [{tool: "{a},{b},{n},{xs[1]}"}]`, "1.10,no,10,2"},
		"a spread in a range": {`
syntax: js
defaults: {xs: [3, 2]}
steps: [{tool: "{{ item }}", loop: {range: "Math.min(...xs)..3"}}]`, "2 3"},
		"a remembered argument belongs to one use of its file": {`
steps: [{workflow: part.yaml, loop: {values: [a, b]}, params: {name: $item}}]
-- part.yaml --
steps: [{tool: "{name}", loop: {range: "1..2"}}]`, "a a b b"},
	} {
		t.Run(name, func(t *testing.T) {
			inputs := fixture.Inputs()
			if strings.Contains(c.workflow, "diameter") {
				inputs = fixture.Inputs("diameter=4")
			}
			var tools []string
			for _, call := range fixture.Calls(t, fixture.Workflow(t, c.workflow), inputs) {
				tools = append(tools, call.Tool())
			}
			if got := strings.Join(tools, " "); got != c.want {
				t.Errorf("got %s, want %s", got, c.want)
			}
		})
	}
}

func TestVectorsTextAndData(t *testing.T) {
	checkTable(t, "", "$CALCULATE(_)", `
		add(xs, [1, 1, 0.5]) => [5,10,2.5]
		sub(10, xs) => [6,1,8]
		mul(xs, true) + mul([], 2) => [4,9,2]
		lerp([0, 2], 4, [0.5, 1]) => [2,4]
		lerp(1, 2, 0.25) + 1 => 2.25
		dot(xs, xs) => 101
		cross([0, 1, 0], [0, 0, 2]) => [2,0,0]
		norm([2, 3, 6]) => 7
		rotate([1, 2, 3], [pi / 2, 0, pi / 2]) => [3,1,2]
		split('a,,b', ',') + split(' a  b ') + split('', ',') => ["a","","b","a","b",""]
		join(['a', wood], ', ') + join([], '-') => "a, oak"
		replace('ab', '', '.') => ".a.b."
		upper('straße') + lower('ΟΔΟΣ') => "STRASSEοδος"
		[strip(' a '), strip('xxaxy', 'xy')] => ["a","a"]
		[all([]), any([]), all(xs), any([0, ''])] => [1,0,1,0]
		sorted([[2, 'b'], [2, 'a'], [1]]) + sorted(lid) => [[1],[2,"a"],[2,"b"],"a","on","z"]
		keys(lid) => ["z","a","on"]
		from_json(to_json([lid, serial])) => [{"z":1,"a":{"size":2.0},"on":true},9007199254740993]
		to_json(from_json('[1.0, "é", null]')) => "[1.0,\"é\",null]"
		from_json('true') => true
		[x if x > 2 else omit for x in xs] + [omit] => [4,9]
		[omit == omit, bool(omit)] => [1,false]
	`)
}

func TestOmit(t *testing.T) {
	fixture.CheckCases(t, []fixture.Case{{
		Name:     "it comes and goes within a loop",
		Workflow: `steps: [{tool: t, loop: {range: "1..4"}, let: {odd: "$CALCULATE(item if item % 2 else omit)"}, params: {a: $odd, v: [0, $odd], z: 1}}]`,
		Want: `
t {"a": 1, "v": [0, 1], "z": 1}
t {"v": [0], "z": 1}
t {"a": 3, "v": [0, 3], "z": 1}
t {"v": [0], "z": 1}`,
	}, {
		Name:     "a part takes its default",
		Workflow: "steps: [{workflow: p.yaml, params: {h: $omit}}]\n-- p.yaml --\nparameters: {h: {type: int, default: 2}}\nsteps: [{tool: t, params: {h: $h}}]",
		Want:     `t {"h": 2}`,
	}, {
		Name:     "in a script",
		Workflow: "syntax: js\nsteps: [{tool: t, let: {no: '{{ omit() }}'}, params: {a: '{{ no }}', b: '{{ [1, no, {c: omit()}] }}'}}]",
		Want:     `t {"b": [1, {}]}`,
	}})
}

func TestRequirementOfAScriptShowsItsParts(t *testing.T) {
	fixture.CheckCases(t, []fixture.Case{{
		Name:     "brackets",
		Workflow: "syntax: js\ndefaults: {a: 1, b: 2}\nsteps: [{require: '(a + b) * 2 < Math.max(a, b)'}, {tool: t}]",
		Want:     "requirement: the requirement does not hold: (a + b) * 2 < Math.max(a, b); where (a + b) * 2 = 6, Math.max(a, b) = 2, a = 1, b = 2",
	}})
}
