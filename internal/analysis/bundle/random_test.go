package bundle_test

import (
	"fmt"
	"slices"
	"strings"

	"wfc/internal/fixture"
)

const randomHead = `name: random
parameters:
  n: {type: int, default: 2, range: [0, 3]}
  m: {type: int, default: 1, range: [-1, 2]}
  w: {type: float, default: 0.8, range: [0.5, 2]}
  lid: {type: bool, default: true}
  wood: {type: string, default: oak, enum: [oak, ash, elm]}
  label: {default: Box}
  count: {type: int, computed: "ceil(w / 0.7)"}
  area: {type: float, computed: "clamp(w * pi, 2, 5) + int(w)"}
  tall: {type: bool, computed: "w > 1"}
  grain: {computed: "'fine' if wood == 'ash' else 'coarse'"}
  sizes: {computed: "[w / k for k in range(1, n + 2)]"}
state: {z: 0, seen: []}
`

const randomPartHead = `parameters:
  k: {type: int, default: 1}
  h: {type: float, default: 0.5}
  tag: {type: string, default: part}
  open: {type: bool, default: false}
  top: {type: float, computed: "h + k / 4"}
state: {z: 1, seen: []}
`

// names are those that a random formula may read, by what they hold. Wholes stay small, since they end ranges.
type names struct {
	wholes, numbers, flags, texts, lists []string
	isLooped, isPart                     bool
}

type generator struct {
	fixture.Random
	made int
}

func randomWorkflow(r fixture.Random) string {
	g := &generator{Random: r}
	top := names{
		wholes: []string{"n", "m", "count"}, numbers: []string{"w", "area", "z", "sizes[0]", "sum(sizes)"}, flags: []string{"lid", "tall"},
		texts: []string{"wood", "grain", "label"}, lists: []string{"sizes", "seen"},
	}
	inner := names{
		wholes: []string{"k", "global.n"}, numbers: []string{"h", "this.top", "z"}, flags: []string{"open"}, texts: []string{"tag"}, lists: []string{"seen"}, isPart: true,
	}
	return randomHead + "steps: [{tool: start}, " + g.steps(top, 2) + ", {tool: end, params: {z: $z}}]\n" +
		"-- part.yaml --\n" + randomPartHead + "steps: [" + g.steps(inner, 1) + "]\n"
}

// fill replaces each capital letter after a % by a random formula of that sort.
func (g *generator) fill(n names, depth int, patterns ...string) string {
	pieces := strings.Split(g.Pick(patterns...), "%")
	for i, piece := range pieces[1:] {
		sort := map[byte]func(names, int) string{'W': g.whole, 'N': g.number, 'B': g.test, 'T': g.text, 'L': g.list}[piece[0]]
		if sort == nil {
			pieces[i+1] = "%" + piece
		} else {
			pieces[i+1] = sort(n, depth-1) + piece[1:]
		}
	}
	return strings.Join(pieces, "")
}

func (g *generator) whole(n names, depth int) string {
	switch {
	case depth > 0 && g.IntN(2) == 0:
		return g.fill(n, depth, "(%W + 1)", "(%W - %W)", "min(%W, 2)", "(%W // 2)", "(%W % 3)", "-%W", "abs(%W)", "(%W if %B else %W)", "min(len(%L), 3)")
	case n.isLooped && g.IntN(8) == 0:
		return "min(loop.index, 3)"
	}
	return g.Pick(append([]string{"0", "1", "2"}, slices.Repeat(n.wholes, 2)...)...)
}

func (g *generator) number(n names, depth int) string {
	if depth > 0 && g.IntN(3) > 0 {
		return g.fill(n, depth, "(%N + %N)", "(%N - %N)", "%N * %N", "%N / 3", "%N / (abs(%N) + 1)", "%W", "%W ** 2", "-%N", "max(%N, %N)", "clamp(%N, 0, 1)",
			"lerp(%N, %N, 0.25)", "int(%N)", "round(%N, 1)", "sin(%N)", "(%N if %B else %N)", "sum(%L)", "[%N, %N][%W % 2]", "((%B) + 0)", "dot([%N, 1], [2, %N])")
	}
	return g.Pick(append([]string{"0.1", "3"}, n.numbers...)...)
}

func (g *generator) test(n names, depth int) string {
	if depth >= 0 && g.IntN(4) > 0 {
		return g.fill(n, depth, "%W > %W", "%W == %W", "%W <= 1", "%N < %N", "0 < %W < 3", "(not %B)", "(%B and %B)", "(%B || %B)", "%T == 'ash'", "%T in ['oak', 'fine']", "%W not in [0, 2]", "%W")
	}
	return g.Pick(n.flags...)
}

func (g *generator) text(n names, depth int) string {
	if depth > 0 && g.IntN(2) == 0 {
		return g.fill(n, depth, "('ash' if %B else %T)", "(%T + '_' + str(%W))", "['a', 'b'][%W % 2]")
	}
	return g.Pick(append([]string{"'elm'"}, n.texts...)...)
}

func (g *generator) list(n names, depth int) string {
	if depth > 0 && g.IntN(3) > 0 {
		inner := n
		inner.wholes = append(slices.Clip(n.wholes), "e")
		return g.fill(n, depth, "[%N, %N]", "(%L + [%N])", "(%L if %B else [1])", "range(%W)", "mul([%N, %N], 2)",
			"["+g.fill(inner, 1, "%N")+" for e in range(%W) if "+g.fill(inner, 1, "%B")+"]")
	}
	return g.Pick(n.lists...)
}

func (g *generator) steps(n names, depth int) string {
	steps := make([]string, 1+g.IntN(2))
	for i := range steps {
		steps[i] = g.step(n, depth)
	}
	return strings.Join(steps, ",\n  ")
}

func (g *generator) name() string {
	g.made++
	return g.Pick("i", fmt.Sprint("v", g.made), fmt.Sprint("v", g.made))
}

// bind returns the names with one more, which hides any other of that name.
func (n names) bind(name string, isWhole bool) names {
	isHidden := func(other string) bool { return other == name }
	n.wholes, n.numbers = slices.DeleteFunc(slices.Clone(n.wholes), isHidden), slices.DeleteFunc(slices.Clone(n.numbers), isHidden)
	if isWhole {
		n.wholes = append(n.wholes, name, name)
	} else {
		n.numbers = append(n.numbers, name, name)
	}
	return n
}

func (g *generator) loop(n names) (string, names) {
	name, isWhole := g.name(), g.IntN(4) > 0
	loop := g.fill(n, 2, `variable: @, values: "$CALCULATE(%L)"`, `variable: @, values: [0.5, "$CALCULATE(%N)"]`)
	if isWhole {
		loop = g.fill(n, 2, `variable: @, range: "1..%W"`, `variable: @, range: "%W..%W"`, `variable: @, range: "-1..1"`, `variable: @, range: "%W..0", step: -2`,
			`variables: [@, other], ranges: ["0..%W", "1..%W"]`, `variables: [@, other], ranges: ["1..%W", "@..2"]`, `index: @, while: "@ < %W and @ < 3"`)
	}
	n.isLooped = true
	return "loop: {" + strings.ReplaceAll(loop, "@", name) + "}", n.bind(name, isWhole)
}

func (g *generator) step(n names, depth int) string {
	var keys []string
	if g.IntN(5) < 2 {
		keys = []string{""}
		keys[0], n = g.loop(n)
	}
	if name := g.name(); g.IntN(4) == 0 {
		keys, n = append(keys, g.fill(n, 3, `let: {`+name+`: "$CALCULATE(%N)"}`)), n.bind(name, false)
	}
	if g.IntN(3) == 0 {
		keys = append(keys, g.fill(n, 2, `condition: "%B"`))
	}
	switch pick := g.IntN(10); {
	case pick < 3 && depth > 0:
		keys = append(keys, "steps: ["+g.steps(n, depth-1)+"]")
		if g.IntN(2) == 0 {
			keys = append(keys, "else: ["+g.steps(n, depth-1)+"]")
		}
	case pick < 5 && !n.isPart:
		keys = append(keys, "workflow: part.yaml", g.fill(n, 2, `params: {k: "$CALCULATE(%W)", h: "$CALCULATE(%N)"}, outputs: {z: top}`,
			`id: p, params: {open: "$CALCULATE(bool(%B))", tag: "$CALCULATE(%T)"}`, `params: {h: "$CALCULATE(%N if %B else omit)"}, outputs: {z: z}`))
	case pick == 5:
		keys = append(keys, g.fill(n, 2, `set: {z: "$CALCULATE(z + %N)"}`, `set: {seen: "$CALCULATE(seen + [%W])", z: "$CALCULATE(%N)"}`))
	default:
		keys = append(keys, fmt.Sprint("tool: t", g.made), "params: {a: "+g.argument(n)+", b: ["+g.argument(n)+"]}")
	}
	return "{" + strings.Join(keys, ", ") + "}"
}

func (g *generator) argument(n names) string {
	whole := g.Pick(n.wholes...)
	return g.fill(n, 3, `"$CALCULATE(%N)"`, `"$CALCULATE(%N)"`, `"$CALCULATE(%T)"`, `"$CALCULATE(%W if %B else omit)"`, `"$CALCULATE(bool(%B))"`, `"$CALCULATE([%N, 1])"`,
		`"$`+whole+`"`, `"P_{`+whole+`}"`, `"P_{`+whole+` + 1}"`, `"P_{`+whole+` + 1:02d}"`, `"{{x}} {`+g.Pick(n.texts...)+`} {`+g.Pick(n.flags...)+`}"`, `"$CALCULATE({`+whole+`} ** 2)"`, `"$`+g.Pick(n.flags...)+`"`)
}
