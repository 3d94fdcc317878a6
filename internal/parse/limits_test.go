package parse

import (
	"strings"
	"testing"

	"wfc/internal/diag"
)

func TestCensusCountsOnlyWhatIsSureToBeANode(t *testing.T) {
	const many = maxNodes + 10
	for name, c := range map[string]struct {
		text    string
		tooMany bool
	}{
		"a flow list":    {"a: [" + strings.Repeat("1,", many) + "]", true},
		"a block list":   {"a: &x\n" + strings.Repeat("- 1\n", many), true},
		"after quotes":   {"a: 'it''s' # '\nb: don't\nc: |\n  \"\nd: [" + strings.Repeat("1,", many) + "]", true},
		"a plain scalar": {"a: x[" + strings.Repeat("1,", many), false},
		"a quoted one":   {"a: !!str '[" + strings.Repeat("1, ", many) + "'", false},
		"a block scalar": {"a: |\n" + strings.Repeat(" - 1\n", many), false},
		"a comment":      {"a: [1] # [" + strings.Repeat("1,", many), false},
	} {
		if got := firstNodeTooMany(c.text) >= 0; got != c.tooMany {
			t.Errorf("%s: too many: %v", name, got)
		}
	}
}

func TestFilesThatAreRefused(t *testing.T) {
	bomb := "a: &a [x, x, x, x, x, x, x, x, x, x]\n"
	for level := 'b'; level < 'j'; level++ {
		bomb += string(level) + ": &" + string(level) + " [" + strings.Repeat("*"+string(level-1)+", ", 10) + "]\n"
	}
	for text, want := range map[string]string{
		strings.Repeat(" ", MaxFileBytes+1): "larger than 16 MB",
		bomb:                                "more than 1,000,000 nodes",
		"a: &a [*a]":                        "inside its own anchor",
		"a: " + strings.Repeat("[", 200) + strings.Repeat("]", 200):                        "more than 200 deep",
		`{"a":` + strings.Repeat("[", 200) + strings.Repeat("]", 200) + "}":                "more than 200 deep",
		"a: &a " + strings.Repeat("x", 1<<20) + "\nb: [" + strings.Repeat("*a,", 17) + "]": "more than 16 MB of text",
		"a: 1\n---\nb: 2":    "a second YAML document",
		"a: st\xf3l":         "not UTF-8",
		"a\x00:\x00":         "UTF-16 with a byte order mark",
		"```yaml\na: 1\n```": "Markdown code fence",
		"a:\u00a01\nb: 2":    "line 1 has a no-break space",
		"a:\n\tb: 1":         "spaces, not tabs",
		" \n":                "this file is empty",
	} {
		var diagnostics diag.List
		Settings(File{"p.yaml", []byte(text)}, &diagnostics)
		if got := diag.Render(diagnostics.Sorted(), diag.NewPalette(false)); !strings.Contains(got, want) {
			t.Errorf("%.30q: want %q, got:\n%s", text, want, got)
		}
	}
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	for name, text := range map[string]string{
		"notepad.yaml":    "\ufeffa: é\r\n",
		"old-mac.yaml":    "# note\ra: é\r",
		"powershell.yaml": "\xff\xfea\x00:\x00 \x00\xe9\x00",
		"framed.yaml":     "%YAML 1.1\n---\na: é\n...\n",
		"trailing.yaml":   "a: é\n---\n",
		"python.JSON":     "\ufeff{\n\t\"a\": \"\\u00e9\"\n}",
	} {
		var diagnostics diag.List
		if got := Data(File{name, []byte(text)}, &diagnostics).String(); got != `{"a": "é"}` || diagnostics.Failed() {
			t.Errorf("%s: got %s, %v", name, got, diagnostics.Sorted())
		}
	}
}
