package decode

import (
	"strings"
	"testing"

	"wfc/internal/diag"
	"wfc/internal/files"
	"wfc/internal/limit"
)

func TestFilesThatAreRefused(t *testing.T) {
	bomb := "a: &a [x, x, x, x, x, x, x, x, x, x]\n"
	for level := 'b'; level < 'j'; level++ {
		bomb += string(level) + ": &" + string(level) + " [" + strings.Repeat("*"+string(level-1)+", ", 10) + "]\n"
	}
	for text, want := range map[string]string{
		strings.Repeat(" ", limit.FileSize.Max()+1): "larger than 16 MB",
		bomb:         "more than 1,000,000 nodes",
		"a: &a [*a]": "inside its own anchor",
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
		Settings(files.File{Name: "p.yaml", Data: []byte(text)}, &diagnostics)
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
		if got := Data(files.File{Name: name, Data: []byte(text)}, &diagnostics).String(); got != `{"a": "é"}` || diagnostics.Failed() {
			t.Errorf("%s: got %s, %v", name, got, diagnostics.Sorted())
		}
	}
}
