package lint

import (
	"fmt"
	"net/url"
	"path/filepath"
	"strings"

	"wfc/internal/diag"
	"wfc/internal/emit"
	"wfc/internal/files"
)

// linesOf returns a diagnostic's text, and then its notes.
func linesOf(d *diag.Diagnostic) []string { return append([]string{d.Text}, d.Details()...) }

// inFile returns a diagnostic's place for a code host, which knows only files, and the lines of its message.
func inFile(d *diag.Diagnostic) (at diag.Range, message []string) {
	message = linesOf(d)
	if d.At.Source.Inline && !d.Declared.IsZero() {
		return d.Declared, append(message, "from "+d.At.Source.Text)
	}
	return d.At, message
}

// jsonRange is a place in a file, as a finding and an edit give it.
type jsonRange struct {
	Line      int `json:"line"`
	Column    int `json:"column"`
	EndLine   int `json:"end_line"`
	EndColumn int `json:"end_column"`
}

func jsonRangeOf(at diag.Range) jsonRange {
	from, to := at.From(), at.To()
	return jsonRange{from.Line, from.Column, to.Line, to.Column}
}

// JSON returns the diagnostics in the form that scripts rely on.
func JSON(diagnostics []*diag.Diagnostic) string {
	type change struct {
		jsonRange
		Text string `json:"text"`
	}
	type finding struct {
		Rule     diag.Rule `json:"rule"`
		Severity string    `json:"severity"`
		File     string    `json:"file"`
		jsonRange
		Message string   `json:"message"`
		Edits   []change `json:"edits,omitempty"`
	}
	report := struct {
		Version  int       `json:"version"`
		Findings []finding `json:"findings"`
	}{1, []finding{}}
	for _, d := range diagnostics {
		var edits []change
		if fix := sureFixOf(d); fix != nil {
			for _, e := range fix.Edits {
				edits = append(edits, change{jsonRangeOf(e.At), e.Text})
			}
		}
		report.Findings = append(report.Findings,
			finding{d.Rule, d.Severity.String(), d.At.Source.Name, jsonRangeOf(d.At), strings.Join(linesOf(d), "; "), edits})
	}
	return emit.Report(report)
}

// GitHub returns the diagnostics as workflow commands, which GitHub Actions shows as annotations.
func GitHub(diagnostics []*diag.Diagnostic) string {
	data := strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A")
	property := strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A", ":", "%3A", ",", "%2C")
	var out strings.Builder
	paths := repositoryPaths{}
	for _, d := range diagnostics {
		at, message := inFile(d)
		from, to, path := at.From(), at.To(), paths.of(at.Source.Name)
		fmt.Fprintf(&out, "::%s file=%s,line=%d,endLine=%d", d.Severity, diag.Printable(property.Replace(path)), from.Line, to.Line)
		if from.Line == to.Line {
			fmt.Fprintf(&out, ",col=%d,endColumn=%d", from.Column, to.Column)
		}
		// GitHub shows only ten annotations in place. The log, which has the rest, shows only their text.
		text := data.Replace(fmt.Sprintf("%s:%d: %s", path, from.Line, strings.Join(message, "\n")))
		fmt.Fprintf(&out, ",title=%s::%s\n", property.Replace(string(d.Rule)), diag.Printable(text))
	}
	return out.String()
}

// repositoryPaths names files from the top of their git repository, as code hosts want them.
type repositoryPaths map[string]string

func (paths repositoryPaths) of(name string) string {
	if path, known := paths[name]; known {
		return path
	}
	path := filepath.Clean(name)
	resolved, err := files.RealPath(name) // a code host has no lines for a link
	if err != nil {
		resolved, err = files.RealPath(filepath.Dir(name))
		resolved = filepath.Join(resolved, filepath.Base(name))
	}
	if err == nil {
		top := files.Repository(filepath.Dir(resolved))
		if top == "" {
			top, _ = files.RealPath(".")
		}
		if relative, err := filepath.Rel(top, resolved); err == nil {
			path = relative
		}
	}
	paths[name] = filepath.ToSlash(path)
	return paths[name]
}

func (paths repositoryPaths) uri(name string) string {
	return (&url.URL{Path: paths.of(name)}).String()
}
