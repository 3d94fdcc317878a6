package value_test

import (
	"errors"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"

	"wfc/internal/fixture"
	"wfc/internal/value"
)

func number(t *testing.T, text string) value.Value {
	t.Helper()
	v, err := value.ParseNumber(text)
	if err != nil {
		t.Fatalf("%s: %v", text, err)
	}
	return v
}

func TestNumbersReadAndPrintAsInPython(t *testing.T) {
	for text, want := range map[string]string{
		"8": "8", "010": "10", "1_000": "1000", "-0.0": "-0.0", "2.": "2.0", "1e-5": "1e-05", "0.0001": "0.0001", "1e15": "1000000000000000.0",
		"1e16": "1e+16", "-9223372036854775808": "-9223372036854775808", "18446744073709551615": "18446744073709551615",
	} {
		if got := number(t, text).String(); got != want {
			t.Errorf("%s prints as %s, want %s", text, got, want)
		}
	}
	for text, want := range map[string]error{
		"": value.ErrNotNumber, "1,5": value.ErrNotNumber, "inf": value.ErrNotNumber, "0x10": value.ErrNotNumber,
		"18446744073709551616": value.ErrTooLarge, "1e999": value.ErrTooLarge,
	} {
		if _, err := value.ParseNumber(text); !errors.Is(err, want) {
			t.Errorf("%q: got %v, want %v", text, err, want)
		}
	}
}

func TestWholeResultsAreIntegers(t *testing.T) {
	for x, want := range map[float64]string{2: "2", 2.5: "2.5", 1 << 53: "9007199254740992", 1 << 54: "1.8014398509481984e+16"} {
		if got := value.Number(x).String(); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
	if whole, ok := value.Float(2.9999999999).Whole(); !ok || whole.String() != "3" {
		t.Errorf("a nearly whole float gives %s, %v", whole, ok)
	}
	if _, ok := value.Float(2.99999).Whole(); ok {
		t.Error("2.99999 counts as whole")
	}
}

func TestComparisons(t *testing.T) {
	pair := func(first, second string) value.Value {
		return new(value.MapBuilder).Add(first, value.String(first)).Add(second, value.String(second)).Map()
	}
	for _, c := range []struct {
		a, b        value.Value
		equal, near bool
	}{
		{value.Int(1), value.Float(1), true, true},
		{value.Int(1), value.Bool(true), true, false},
		{value.Int(1), value.String("1"), false, false},
		{value.Float(1), value.Float(1 + 1e-12), false, true},
		{number(t, "9007199254740993"), number(t, "9007199254740992"), false, false},
		{number(t, "18446744073709551615"), value.Int(-1), false, false},
		{value.Value{}, value.Int(0), false, false},
		{value.List(value.Int(1)), value.List(value.Float(1)), true, true},
		{value.List(), new(value.MapBuilder).Map(), false, false},
		{pair("a", "b"), pair("b", "a"), true, true},
		{pair("a", "b"), pair("a", "c"), false, false},
	} {
		if equal, near := value.Equal(c.a, c.b), value.Near(c.a, c.b, 1e-9); equal != c.equal || near != c.near {
			t.Errorf("%s and %s: equal %v, near %v", c.a, c.b, equal, near)
		}
	}
	if value.CompareNumbers(value.Int(math.MaxInt64), number(t, "9223372036854775808")) != -1 {
		t.Error("large integers are not ordered by every digit")
	}
}

func TestConcatLeavesEarlierListsAlone(t *testing.T) {
	base := value.List()
	for i := range 5 {
		base = value.Concat(base, value.List(value.Int(int64(i))))
	}
	left, right := value.Concat(base, value.Strings([]string{"l"})), value.Concat(base, value.Strings([]string{"r"}))
	if got := value.List(base, left, right).String(); got != `[[0, 1, 2, 3, 4], [0, 1, 2, 3, 4, "l"], [0, 1, 2, 3, 4, "r"]]` {
		t.Error(got)
	}
}

func TestSizeCountsInDepth(t *testing.T) {
	wide, deep := value.List(value.Int(1)), value.List()
	for range 20 {
		wide = value.List(wide, wide)
	}
	for range 200 {
		deep = value.List(deep)
	}
	megabyte := value.String(strings.Repeat("x", 1<<20))
	long := value.List(megabyte, megabyte, megabyte)
	for want, v := range map[string]value.Value{
		"1,000,000 items": wide, "200 deep": deep, "16 MB": value.List(long, long, long, long, long, long),
	} {
		if err := v.Size().Check(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
	if err := long.Size().Check(); err != nil {
		t.Error(err)
	}
}

func TestIdenticalIsStricterThanEqual(t *testing.T) {
	list := value.List(value.Int(1))
	if !value.Identical(list, list) || !value.Identical(value.String("ab"), value.String(strings.ToLower("AB"))) {
		t.Error("a value is not identical to itself")
	}
	if value.Identical(list, value.List(value.Int(1))) || value.Identical(value.Int(1), value.Float(1)) ||
		value.Identical(value.Int(-1), number(t, "18446744073709551615")) || value.Identical(value.Float(0), number(t, "-0.0")) {
		t.Error("values that print differently, or are separate lists, are identical")
	}
	if reflect.TypeFor[value.Value]().Comparable() {
		t.Error("== on a Value compiles")
	}
}

func TestText(t *testing.T) {
	v := value.List(value.Value{}, value.Bool(true), value.String("it's"), value.String("é\x1b\u2028\"\\"))
	if got, want := string(value.AppendJSON(nil, v)), `[null,true,"it's","é\u001b\u2028\"\\"]`; got != want {
		t.Errorf("JSON: got %s, want %s", got, want)
	}
	if got, want := v.PythonString(), `[None, True, "it's", 'é\x1b\u2028"\\']`; got != want {
		t.Errorf("Python: got %s, want %s", got, want)
	}
	if got := value.String(strings.Repeat("é", 500)).Brief(); len(got) > 110 || !strings.HasSuffix(got, `é…"`) {
		t.Errorf("brief: %s", got)
	}
}

// The index of a long list, which lists that grew from it share, finds what a search finds.
func TestContains(t *testing.T) {
	fixture.Repeat(t, 50, func(r fixture.Random) {
		random := func() value.Value {
			n := r.IntN(150)
			scalar := []value.Value{
				value.Int(int64(n)), value.Float(float64(n)), value.Bool(n%2 == 0), value.String(strconv.Itoa(n)), {}, value.Int(1<<60 + int64(n)), number(t, "-0.0"),
			}[r.IntN(7)]
			return []value.Value{
				scalar, scalar, value.List(scalar),
				new(value.MapBuilder).Add("a", scalar).Add("b", value.Int(1)).Map(), new(value.MapBuilder).Add("b", value.Bool(true)).Add("a", scalar).Map(),
			}[r.IntN(5)]
		}
		lists := []value.Value{value.List()}
		for range 300 {
			lists = append(lists, value.Concat(lists[max(len(lists)-1-r.IntN(20)/19, 0)], value.List(random())))
			for range 5 {
				list, wanted := lists[len(lists)-1-r.IntN(min(len(lists), 9))], random()
				if list.Contains(wanted) != slices.ContainsFunc(list.Items(), func(item value.Value) bool { return value.Equal(item, wanted) }) {
					t.Fatalf("%s in %s: %v", wanted, list, list.Contains(wanted))
				}
			}
		}
	})
}
