package lint

import (
	"slices"
	"strings"

	"wfc/internal/diag"
	"wfc/internal/emit"
)

type sarifLog struct {
	Schema  string     `json:"$schema"`
	Version string     `json:"version"`
	Runs    []sarifRun `json:"runs"`
}

type sarifRun struct {
	Tool struct {
		Driver struct {
			Name    string      `json:"name"`
			Version string      `json:"version"`
			Rules   []sarifRule `json:"rules"`
		} `json:"driver"`
	} `json:"tool"`
	ColumnKind string        `json:"columnKind"`
	Results    []sarifResult `json:"results"`
}

type sarifText struct {
	Text string `json:"text"`
}

// newSARIFText doubles the braces, since {0} is a placeholder in any message (SARIF 2.1.0, 3.11.5).
func newSARIFText(text string) sarifText {
	return sarifText{strings.ReplaceAll(strings.ReplaceAll(text, "{", "{{"), "}", "}}")}
}

type sarifRule struct {
	ID                   diag.Rule `json:"id"`
	ShortDescription     sarifText `json:"shortDescription"`
	FullDescription      sarifText `json:"fullDescription"`
	Help                 sarifText `json:"help"`
	DefaultConfiguration struct {
		Level string `json:"level"`
	} `json:"defaultConfiguration"`
}

type sarifResult struct {
	RuleID    diag.Rule       `json:"ruleId"`
	RuleIndex int             `json:"ruleIndex"`
	Level     string          `json:"level"`
	Message   sarifText       `json:"message"`
	Locations []sarifLocation `json:"locations"`
}

type sarifLocation struct {
	PhysicalLocation struct {
		ArtifactLocation struct {
			URI string `json:"uri"`
		} `json:"artifactLocation"`
		Region sarifRegion `json:"region"`
	} `json:"physicalLocation"`
}

type sarifRegion struct {
	StartLine   int `json:"startLine"`
	StartColumn int `json:"startColumn"`
	EndLine     int `json:"endLine"`
	EndColumn   int `json:"endColumn"`
}

// SARIF returns the diagnostics as a SARIF 2.1.0 log, for code scanning.
func SARIF(diagnostics []*diag.Diagnostic, version string) string {
	run := sarifRun{ColumnKind: "unicodeCodePoints", Results: []sarifResult{}}
	driver := &run.Tool.Driver
	driver.Name, driver.Version = "wfc", version
	rules := slices.DeleteFunc(diag.Rules(), func(rule diag.RuleInfo) bool { return !rule.Name.IsFromLint() })
	for _, rule := range rules {
		entry := sarifRule{
			ID: rule.Name, ShortDescription: newSARIFText(rule.Summary),
			FullDescription: newSARIFText(rule.Summary + " " + rule.Help), Help: newSARIFText(rule.Help),
		}
		entry.DefaultConfiguration.Level = rule.Severity.String()
		driver.Rules = append(driver.Rules, entry)
	}
	paths := repositoryPaths{}
	for _, d := range diagnostics {
		at, message := inFile(d)
		from, to := at.From(), at.To()
		var location sarifLocation
		location.PhysicalLocation.ArtifactLocation.URI = paths.uri(at.Source.Name)
		location.PhysicalLocation.Region = sarifRegion{from.Line, from.Column, to.Line, to.Column}
		index := slices.IndexFunc(rules, func(rule diag.RuleInfo) bool { return rule.Name == d.Rule })
		run.Results = append(run.Results, sarifResult{
			d.Rule, index, d.Severity.String(), newSARIFText(strings.Join(message, "; ")), []sarifLocation{location},
		})
	}
	return emit.Report(sarifLog{"https://json.schemastore.org/sarif-2.1.0.json", "2.1.0", []sarifRun{run}})
}
