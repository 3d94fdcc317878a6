package syntax

import (
	"slices"
	"strings"
	"testing"

	"wfc/internal/diag"
)

func TestWhatIsKeptOfASyntaxError(t *testing.T) {
	for text, want := range map[string]string{
		"a: 1\nb: [2, \"é\nc: 3\n":             "a c",
		"a: 1\n  wrong: x\nb: 2\n\tworse\n":    "a b",
		"a: 1\nb: {\n}}\n}}\n}}\n}}\nc: 3\n":   "",
		"{\n\"a\": 1,\n\"b\" \"\",\n\"c\": 3}": "a c",
	} {
		errors := 0
		document := Read("", []byte(text), func(*diag.Diagnostic) { errors++ })
		var keys []string
		for i := 0; document.Root != nil && i < len(document.Root.Keys); i++ {
			keys = append(keys, strings.Trim(document.Root.Keys[i].At.Text(), `"`))
		}
		if got := strings.Join(keys, " "); errors != 1 || !document.Partial || got != want {
			t.Errorf("%q: %d errors, partial %v, keys %q, want %q", text, errors, document.Partial, got, want)
		}
	}
}

func TestCommentsAndAliasesHavePlaces(t *testing.T) {
	document := Read("", []byte("# top\na: &x 'no # comment' # after # more\nb#c: | # header\n  # text\nd: [*x, e#f] # last"), func(d *diag.Diagnostic) { t.Error(d) })
	var got []string
	for _, comment := range document.Comments() {
		got = append(got, comment.Text())
	}
	if want := []string{"# top", "# after # more", "# header", "# last"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	if aliases := document.Aliases; len(aliases) != 1 || aliases[0].At.Text() != "*x" || aliases[0].Target != document.Root.Get("a") {
		t.Errorf("aliases: %v", aliases)
	}
}
