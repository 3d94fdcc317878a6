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
	Fixes     []sarifFix      `json:"fixes,omitempty"`
}

type sarifFix struct {
	Description     sarifText     `json:"description"`
	ArtifactChanges []sarifChange `json:"artifactChanges"`
}

type sarifChange struct {
	ArtifactLocation sarifArtifact      `json:"artifactLocation"`
	Replacements     []sarifReplacement `json:"replacements"`
}

type sarifReplacement struct {
	DeletedRegion sarifRegion `json:"deletedRegion"`
	// InsertedContent is no message, so its braces stay single.
	InsertedContent sarifText `json:"insertedContent"`
}

type sarifArtifact struct {
	URI string `json:"uri"`
}

type sarifLocation struct {
	PhysicalLocation struct {
		ArtifactLocation sarifArtifact `json:"artifactLocation"`
		Region           sarifRegion   `json:"region"`
	} `json:"physicalLocation"`
}

type sarifRegion struct {
	StartLine   int `json:"startLine"`
	StartColumn int `json:"startColumn"`
	EndLine     int `json:"endLine"`
	EndColumn   int `json:"endColumn"`
}

func sarifRegionOf(at diag.Range) sarifRegion {
	from, to := at.From(), at.To()
	return sarifRegion{from.Line, from.Column, to.Line, to.Column}
}

func sarifFixes(d *diag.Diagnostic, file sarifArtifact) []sarifFix {
	fix := sureFixOf(d)
	if fix == nil {
		return nil
	}
	change := sarifChange{ArtifactLocation: file}
	for _, e := range fix.Edits {
		change.Replacements = append(change.Replacements, sarifReplacement{sarifRegionOf(e.At), sarifText{e.Text}})
	}
	return []sarifFix{{newSARIFText(fix.Title), []sarifChange{change}}}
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
		var location sarifLocation
		location.PhysicalLocation.ArtifactLocation.URI = paths.uri(at.Source.Name)
		location.PhysicalLocation.Region = sarifRegionOf(at)
		index := slices.IndexFunc(rules, func(rule diag.RuleInfo) bool { return rule.Name == d.Rule })
		run.Results = append(run.Results, sarifResult{
			d.Rule, index, d.Severity.String(), newSARIFText(strings.Join(message, "; ")), []sarifLocation{location},
			sarifFixes(d, location.PhysicalLocation.ArtifactLocation),
		})
	}
	return emit.Report(sarifLog{"https://json.schemastore.org/sarif-2.1.0.json", "2.1.0", []sarifRun{run}})
}
