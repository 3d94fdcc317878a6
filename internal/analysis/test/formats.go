package test

import (
	"cmp"
	"encoding/xml"
	"fmt"
	"strings"

	"wfc/internal/diag"
	"wfc/internal/emit"
)

// title names a result. That of a file which could not be used has no name of its own.
func (r *Result) title() string { return cmp.Or(r.Name, "(the file as a whole)") }

// message says why a test has failed, or is "".
func (r *Result) message(p diag.Palette) string { return diag.Render(r.Errors, p) + r.Difference }

// Text returns the failures in full, a line for each file, and the sum.
func (r *Report) Text(p diag.Palette) string {
	var out strings.Builder
	for _, file := range r.byFile() {
		failures := 0
		for i := range file {
			if result := &file[i]; !result.Passed() {
				failures++
				fmt.Fprintf(&out, "%s %s\n%s\n", p.Red("FAIL"), p.Bold(diag.Printable(result.File+": "+result.title())), result.message(p))
			}
		}
		if failures == 0 {
			fmt.Fprintf(&out, "%s   %s: %s\n", p.Green("ok"), diag.Printable(file[0].File), diag.Count(len(file), "test"))
		}
	}
	return out.String() + r.Summary()
}

// Summary returns what has happened to snapshots, the coverage, and the count of the tests.
func (r *Report) Summary() string {
	var out strings.Builder
	for _, path := range r.Written {
		fmt.Fprintf(&out, "wrote %s\n", diag.Printable(path))
	}
	for _, path := range r.Removed {
		fmt.Fprintf(&out, "removed %s\n", diag.Printable(path))
	}
	if r.Coverage != nil {
		t := r.Coverage.Tally()
		for _, gap := range t.Gaps {
			fmt.Fprintf(&out, "%s: %s\n", diag.Printable(gap.At.String()), gap.What)
		}
		fmt.Fprintf(&out, "coverage: %d of %d steps, %d of %d branches\n", t.StepsReached, t.Steps, t.BranchesReached, t.Branches)
	}
	return out.String() + fmt.Sprintf("%d passed, %d failed\n", len(r.Results)-r.Failures(), r.Failures())
}

func (r *Report) byFile() (groups [][]Result) {
	for start, end := 0, 0; start < len(r.Results); start = end {
		for end < len(r.Results) && r.Results[end].File == r.Results[start].File {
			end++
		}
		groups = append(groups, r.Results[start:end])
	}
	return groups
}

// JSON returns the form that scripts rely on.
func (r *Report) JSON() string {
	type test struct {
		File    string `json:"file"`
		Name    string `json:"name"`
		Passed  bool   `json:"passed"`
		Message string `json:"message"`
	}
	type gap struct {
		File    string `json:"file"`
		Line    int    `json:"line"`
		Message string `json:"message"`
	}
	type coverage struct {
		Steps           int   `json:"steps"`
		StepsReached    int   `json:"steps_reached"`
		Branches        int   `json:"branches"`
		BranchesReached int   `json:"branches_reached"`
		Gaps            []gap `json:"gaps"`
	}
	report := struct {
		Version  int       `json:"version"`
		Tests    []test    `json:"tests"`
		Coverage *coverage `json:"coverage,omitempty"`
	}{Version: 1, Tests: make([]test, len(r.Results))}
	for i := range r.Results {
		result := &r.Results[i]
		report.Tests[i] = test{result.File, result.title(), result.Passed(), strings.TrimSuffix(result.message(diag.NewPalette(false)), "\n")}
	}
	if r.Coverage != nil {
		t := r.Coverage.Tally()
		report.Coverage = &coverage{t.Steps, t.StepsReached, t.Branches, t.BranchesReached, []gap{}}
		for _, g := range t.Gaps {
			report.Coverage.Gaps = append(report.Coverage.Gaps, gap{g.At.Source.Name, g.At.From().Line, g.What})
		}
	}
	return emit.Report(report)
}

// JUnit returns the XML that CI services read, with a suite for each file.
func (r *Report) JUnit() string {
	type failure struct {
		Message string `xml:"message,attr"`
		Type    string `xml:"type,attr"`
		Text    string `xml:",chardata"`
	}
	type testCase struct {
		Name    string   `xml:"name,attr"`
		Class   string   `xml:"classname,attr"`
		Failure *failure `xml:"failure"`
	}
	type suite struct {
		Name     string     `xml:"name,attr"`
		Tests    int        `xml:"tests,attr"`
		Failures int        `xml:"failures,attr"`
		Cases    []testCase `xml:"testcase"`
	}
	all := struct {
		XMLName  xml.Name `xml:"testsuites"`
		Tests    int      `xml:"tests,attr"`
		Failures int      `xml:"failures,attr"`
		Suites   []suite  `xml:"testsuite"`
	}{Tests: len(r.Results), Failures: r.Failures()}
	for _, file := range r.byFile() {
		s := suite{Name: diag.Printable(file[0].File), Tests: len(file)}
		for i := range file {
			c := testCase{Name: diag.Printable(file[i].title()), Class: s.Name}
			if result := &file[i]; !result.Passed() {
				s.Failures++
				c.Failure = &failure{diag.Printable(result.Errors[0].Text), string(result.Errors[0].Rule), result.message(diag.NewPalette(false))}
			}
			s.Cases = append(s.Cases, c)
		}
		all.Suites = append(all.Suites, s)
	}
	text, _ := xml.MarshalIndent(all, "", "  ") // it is made of text and numbers, so this cannot fail
	return xml.Header + string(text) + "\n"
}

// Annotations returns the errors of all tests, each with the name of its test and any difference among its notes.
func (r *Report) Annotations() (all []*diag.Diagnostic) {
	for i := range r.Results {
		result := &r.Results[i]
		for _, d := range result.Errors {
			d = d.Clone().Notef("in the test %q of %s", result.title(), result.File)
			for line := range strings.Lines(result.Difference) {
				d.Notef("%s", strings.TrimSuffix(line, "\n"))
			}
			all = append(all, d)
		}
	}
	return all
}
