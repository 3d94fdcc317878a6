package jsonpath_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	library "github.com/theory/jsonpath"

	"wfc/internal/diag"
	"wfc/internal/fixture"
	"wfc/internal/lang/decode"
	"wfc/internal/lang/jsonpath"
	"wfc/internal/limit"
	"wfc/internal/value"
)

func compile(text string) (*jsonpath.Path, *diag.Diagnostic) {
	return jsonpath.Parse(diag.Verbatim(diag.NewSource("query", text).Range(0, len(text))))
}

func selectFrom(t *testing.T, document value.Value, query string) (value.Value, *diag.Diagnostic) {
	t.Helper()
	path, diagnostic := compile(query)
	if diagnostic != nil {
		t.Fatalf("%s: %s", query, diagnostic)
	}
	return path.Select(t.Context(), document, new(int))
}

func document() value.Value {
	v, _ := decode.JSON([]byte(`{
		"tree": {"kids": [{"kids": [{"name": "deep"}], "name": "leaf"}], "name": "root"},
		"xs": [0, 1, 2, 3, 4], "want": 1234567890123456790, "odd key": {"'\"é😀": 1},
		"users": [{"id": 1234567890123456789, "name": "ab"}, {"id": 1234567890123456790, "name": "b\n"}, {"id": 1.0, "on": true, "none": null}]}`))
	return v
}

func TestSelect(t *testing.T) {
	for query, want := range map[string]string{
		`$.tree..name`:                                `["root", "leaf", "deep"]`,
		`$.tree..['name', 0].name`:                    `["leaf", "deep"]`,
		`$.users[?@.id == $.want].name`:               `["b\n"]`,
		`$.users[?@.id < 1234567890123456790].id`:     `[1234567890123456789, 1.0]`,
		`$.users[?@.id == 1 && @.on == true].none`:    `[null]`,
		`$.users[?@.on == 1 || @.on > false]`:         `[]`,
		`$.users[?@.absent <= @.missing].name`:        `["ab", "b\n"]`,
		`$.users[?@.none == null].id`:                 `[1.0]`,
		`$.users[?!@.name && !(@.id != 1e0)].id`:      `[1.0]`,
		`$.users[?match(@.name, 'a|b.')].name`:        `[]`,
		`$.users[?match(@.name, 'b(.|\n|\r)')].name`:  `["b\n"]`,
		`$.users[?search(@.name, '[.]|\\.')].name`:    `[]`,
		`$.users[?search(@.name, '^a|z')].name`:       `["ab"]`,
		`$.users[?!match(@.name, @.absent)].on`:       `[true]`,
		`$.users[?length(@) == count($.users[*])].id`: `[1.0]`,
		`$.users[?length(value(@..name)) == 2].name`:  `["ab", "b\n"]`,
		`$.xs[4:0:-2, -1, :1, 3:, ::0, 9]`:            `[4, 2, 4, 0, 3, 4]`,
		`$["odd key"]['\'"\u00e9\ud83d\ude00']`:       `[1]`,
	} {
		if got, diagnostic := selectFrom(t, document(), query); diagnostic != nil || got.String() != want {
			t.Errorf("%s: got %s, %v, want %s", query, got, diagnostic, want)
		}
	}
}

func TestWorkIsLimited(t *testing.T) {
	deep := value.List(value.Int(1))
	for range 60 {
		deep = value.List(deep, value.Int(1))
	}
	nested := "$" + strings.Repeat("..[?count(@", 10) + strings.Repeat(") > 0]", 10)
	document := new(value.MapBuilder).Add("deep", deep).Add("texts", value.List(value.String(strings.Repeat("a", 100_000)))).Map()
	for query, isRefused := range map[string]bool{
		nested:                                 true,
		strings.ReplaceAll(nested, "@", "$"):   false, // a query from the root is worked out once for each filter
		`$.texts[?search(@, '[a-z]{1000}b')]`:  true,
		`$.texts[?match(@, 'b[a-z]{1000}')]`:   false,
		`$.texts[?search(@, 'oak|elm|birch')]`: false,
	} {
		path, _ := compile(query)
		spent := limit.QueryWork.Max() - 1_000_000 // by earlier queries
		if _, diagnostic := path.Select(t.Context(), document, &spent); isRefused != (diagnostic != nil && diagnostic.Rule == diag.Limit) {
			t.Errorf("%s: got %v", query, diagnostic)
		}
	}
}

func randomQuery(r fixture.Random, start string, depth int) string {
	query := start
	for range 1 + r.IntN(2) {
		selector := r.Pick("*", "'name'", `"kids"`, "'xs', 'users'", "0", "-1", "1:", ":-1", "::-1", "3:0:-2", "-9:9:2")
		if depth > 0 && r.IntN(2) == 0 {
			selector = "?" + randomFilter(r, depth-1)
		}
		query += r.Pick("["+selector+"]", "..[ "+selector+" ]", "["+selector+"]", ".*", "..name", ".users", ".xs")
	}
	return query
}

func randomFilter(r fixture.Random, depth int) string {
	switch r.IntN(4 + min(depth, 1)) {
	case 0:
		return r.Pick("", "!") + randomQuery(r, r.Pick("@", "@", "$"), depth)
	case 1:
		return "count(" + randomQuery(r, "@", depth) + ")" + r.Pick(" == ", ">", " <= ") + r.Pick("0", "1", "2.0")
	case 2:
		return r.Pick("@", "@.name", "length(@)", "@['kids'][0].name", "$.xs[1]") + r.Pick("==", " != ", "<", " > ") + r.Pick("2", "-1.5e0", "'leaf'", `"ab"`)
	case 3:
		return r.Pick("match", "search") + "(@, " + r.Pick("'.e.*'", "'b.'", "'['") + ")"
	}
	return r.Pick("(", "!(") + randomFilter(r, depth-1) + r.Pick(" && ", "||") + randomFilter(r, depth-1) + ")" + r.Pick("", " && @.name", " || @.on")
}

// Where the library's faults do not show, and apart from order, both select the same.
func TestAgainstTheLibrary(t *testing.T) {
	selected := 0
	fixture.Repeat(t, 1000, func(r fixture.Random) {
		query := randomQuery(r, "$", 2)
		var got, want []string
		ours, _ := selectFrom(t, document(), query)
		for _, item := range ours.Items() {
			got = append(got, fmt.Sprint(item.Plain()))
		}
		for _, item := range library.MustParse(query).Select(document().Plain()) {
			want = append(want, fmt.Sprint(item))
		}
		slices.Sort(got)
		slices.Sort(want)
		if !slices.Equal(got, want) {
			t.Fatalf("%s:\ngot  %q\nwant %q", query, got, want)
		}
		selected += min(len(got), 1)
	})
	if selected < 200 {
		t.Errorf("only %d queries selected anything", selected)
	}
}

// FuzzQuery checks that whatever the library accepts can be read and evaluated here.
func FuzzQuery(f *testing.F) {
	for _, seed := range []string{`$..a[?@.b == 'c\'' && !(count(@.*) < -1.5e3)]["d", 1:2:-1]`, `$[?match(value($..name), "a") || length('é') == null]`} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, query string) {
		if path, diagnostic := compile(query); diagnostic == nil {
			path.Inputs(document())
			if selected, diagnostic := path.Select(t.Context(), document(), new(int)); diagnostic == nil && selected.Kind() != value.KindList {
				t.Fatalf("got %s", selected)
			}
		}
	})
}
