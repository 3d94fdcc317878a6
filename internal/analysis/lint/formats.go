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

// sentence returns a diagnostic's text and notes as one string.
func sentence(d *diag.Diagnostic) string {
	return strings.Join(append([]string{d.Text}, d.Details()...), "; ")
}

// JSON returns the diagnostics in the form that scripts rely on.
func JSON(diagnostics []*diag.Diagnostic) string {
	type finding struct {
		Rule      diag.Rule `json:"rule"`
		Severity  string    `json:"severity"`
		File      string    `json:"file"`
		Line      int       `json:"line"`
		Column    int       `json:"column"`
		EndLine   int       `json:"end_line"`
		EndColumn int       `json:"end_column"`
		Message   string    `json:"message"`
	}
	report := struct {
		Version  int       `json:"version"`
		Findings []finding `json:"findings"`
	}{1, []finding{}}
	for _, d := range diagnostics {
		from, to := d.At.From(), d.At.To()
		report.Findings = append(report.Findings,
			finding{d.Rule, d.Severity.String(), d.At.Source.Name, from.Line, from.Column, to.Line, to.Column, sentence(d)})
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
		from, to := d.At.From(), d.At.To()
		fmt.Fprintf(&out, "::%s file=%s,line=%d,endLine=%d", d.Severity, property.Replace(paths.of(d.At.Source.Name)), from.Line, to.Line)
		if from.Line == to.Line {
			fmt.Fprintf(&out, ",col=%d,endColumn=%d", from.Column, to.Column)
		}
		text := data.Replace(strings.Join(append([]string{d.Text}, d.Details()...), "\n"))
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
	if folder, err := files.RealPath(filepath.Dir(name)); err == nil {
		top := files.Repository(folder)
		if top == "" {
			top, _ = files.RealPath(".")
		}
		if relative, err := filepath.Rel(top, filepath.Join(folder, filepath.Base(name))); err == nil {
			path = relative
		}
	}
	paths[name] = filepath.ToSlash(path)
	return paths[name]
}

func (paths repositoryPaths) uri(name string) string {
	return (&url.URL{Path: paths.of(name)}).String()
}
