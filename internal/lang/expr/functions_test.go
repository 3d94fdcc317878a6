package expr_test

import (
	"math"
	"strings"
	"testing"

	"wfc/internal/diag"
	"wfc/internal/fixture"
	"wfc/internal/lang/expr"
	"wfc/internal/value"
)

// examples has a call and its result on each line. The numbers are those of Python's math module.
// After "!" stand some words of an error. A cube of size 2 is at the origin, and another at x = 1.5.
const examples = `
abs(-2.5) → 2.5
min(3, 1, 2) → 1
min(['b', 'a']) → "a"
min([]) → ! empty list
max(3, 7, 2) → 7
round(2.5) → 2
round(2.675, 2) → 2.67
round(1, 0.5) → ! whole number of decimals
floor(-1.5) → -2
floor(1.5) → 1
ceil(-1.5) → -1
ceil(1.2) → 2
trunc(-1.7) → -1
trunc(1.7) → 1
sqrt(2) → 1.4142135623730951
sqrt(-1) → ! not defined
pow(2, 10) → 1024
pow(9, -0.5) → 0.3333333333333333
pow(-8, 0.5) → ! not defined
exp(1) → 2.718281828459045
exp(1000) → ! too large
log(10) → 2.302585092994046
log(8, 2) → 3
log(0) → ! not defined
log10(1000) → 3
hypot(2, 3, 6) → 7
sin(1) → 0.8414709848078965
cos(1) → 0.5403023058681398
tan(1) → 1.5574077246549023
asin(0.5) → 0.5235987755982989
asin(2) → ! not defined
acos(0.5) → 1.0471975511965979
acos(-2) → ! not defined
atan(2) → 1.1071487177940904
atan2(1, -2) → 2.677945044588987
degrees(1) → 57.29577951308232
radians(90) → 1.5707963267948966
len('añb') → 3
sum([1, 2.5], 10) → 13.5
range(7, 0, -3) → [7, 4, 1]
str(1.5) → "1.5"
int(-2.7) → -2
int('2.7') → ! whole number
float(' 2.5') → 2.5
bool([]) → false
clamp(5, 1, 3) → 3
clamp(5, 3, 1) → ! lower bound
lerp([0, 10], [4, 20], 0.25) → [1, 12.5]
add([1, 2], 10) → [11, 12]
add([1, 2], [1]) → ! one length
sub([1, 2], [5, 3]) → [-4, -1]
mul([2, 3], [4, 5]) → [8, 15]
dot([2, 3], [4, 5]) → 23
cross([1, 2, 3], [4, 5, 6]) → [-3, 6, -3]
norm([3, 4]) → 5
rotate([0, 1, 0], [radians(90), radians(90), 0]) → [1, 0, 0]
split('a,,b', ',') → ["a", "", "b"]
split(' a  b ') → ["a", "b"]
join(['a', 'b'], '-') → "a-b"
replace('banana', 'an', 'o') → "booa"
lower('ÄB') → "äb"
upper('äb') → "ÄB"
strip('_-a-b_', '-_') → "a-b"
all([1, 0]) → 0
all([]) → 1
any([0, 2]) → 1
any([]) → 0
sorted([3, 1, 2]) → [1, 2, 3]
keys(record) → ["z", "a"]
get(record, 'a', 7) → 2
get(record, 'b', 7) → 7
from_json('[1, null]') → [1, null]
to_json(record) → "{\"z\":1,\"a\":2}"
objects('*') → ["A", "B"]
bounds('*').size[0] → 3.5
volume('*') → 16
dimensions(objects('*')[0])[2] → 2
gap('A', 'B') → 0
overlap('A', 'B') → 2
`

const exampleWorkflow = `
defaults: {record: {z: 1, a: 2}}
steps:
  - {tool: modeling_create_primitive, params: {primitive_type: CUBE, name: A, size: 2}}
  - {tool: modeling_create_primitive, params: {primitive_type: CUBE, name: B, size: 2, location: [1.5, 0, 0]}}
  - {tool: t, params: {result: "$CALCULATE(CALL)"}}`

func TestEveryFunctionGivesItsResult(t *testing.T) {
	for _, f := range expr.Functions {
		if !strings.Contains(examples, "\n"+f.Name+"(") {
			t.Errorf("%s has no example", f.Name)
		}
	}
	for line := range strings.Lines(strings.TrimSpace(examples)) {
		call, want, _ := strings.Cut(strings.TrimSpace(line), " → ")
		var diagnostics diag.List
		var got value.Value
		for c := range fixture.Expand(t, fixture.Workflow(t, strings.Replace(exampleWorkflow, "CALL", call, 1)), fixture.Inputs(), &diagnostics) {
			got = c.Params().Field("result")
		}
		words, mustFail := strings.CutPrefix(want, "! ")
		switch all := diagnostics.Sorted(); {
		case mustFail && (len(all) != 1 || !strings.Contains(all[0].Text, words)):
			t.Errorf("%s gives %v and %v, but should fail with %q", call, got, all, words)
		case !mustFail && (len(all) > 0 || !isClose(got, value.FromMessage([]byte(want)))):
			t.Errorf("%s gives %v and %v, want %s", call, got, all, want)
		}
	}
}

// isClose forgives the last bit of a number, in which processors differ.
func isClose(got, want value.Value) bool {
	if got.IsNumber() && want.IsNumber() {
		return math.Abs(got.Float()-want.Float()) <= 1e-15*max(1, math.Abs(want.Float()))
	}
	return got.String() == want.String()
}
