package studio

import (
	"math"
	"path/filepath"
	"slices"
	"strings"

	"wfc/internal/analysis/sweep"
	"wfc/internal/lang/decode"
	"wfc/internal/lang/expr"
	"wfc/internal/lang/scope"
	"wfc/internal/lang/workflow"
	"wfc/internal/unit"
	"wfc/internal/value"
)

// parameter is a declaration, from which the page makes a control.
type parameter struct {
	Name        string        `json:"name"`
	Type        workflow.Type `json:"type"`
	Group       string        `json:"group"`
	Description string        `json:"description"`
	Formula     string        `json:"formula,omitempty"`
	Choices     []string      `json:"choices,omitempty"`
	Unit        unit.Unit     `json:"unit,omitempty"`
	// Least and Most are the ends of its range, in its Unit. One that is infinite is absent.
	Least *float64 `json:"least,omitempty"`
	Most  *float64 `json:"most,omitempty"`
}

func describeParameter(p *workflow.Parameter) parameter {
	described := parameter{Name: p.Name, Type: p.Expects(), Group: p.Group, Description: p.Description, Unit: p.Unit()}
	if sweep.IsCount(p) {
		described.Type = workflow.TypeInt
	}
	if p.Computed != nil {
		described.Formula = strings.TrimPrefix(p.Computed.Source(), "=")
	}
	for _, choice := range p.Enum.Items() {
		described.Choices = append(described.Choices, decode.Spell(choice, p))
	}
	finite := func(end value.Value) *float64 {
		if math.IsInf(end.Float(), 0) {
			return nil
		}
		if p.Unit() != "" {
			return new(p.Unit().Count(end.Float()))
		}
		return new(end.Float())
	}
	if p.Range != nil {
		described.Least, described.Most = finite(p.Range.Min), finite(p.Range.Max)
	}
	return described
}

// parameterValue is what a parameter has come to in one expansion.
type parameterValue struct {
	// Text is the value as --set would take it.
	Text string `json:"text"`
	// File names the params file that gives the value, Variant the variant, and Phrase the modifier. At most one of them is set.
	Variant string `json:"variant,omitempty"`
	File    string `json:"file,omitempty"`
	Phrase  string `json:"phrase,omitempty"`
	Table   *table `json:"table,omitempty"`
}

// table is a list of records. Each cell is JSON, or "" if its record lacks that key.
type table struct {
	Columns []string   `json:"columns"`
	Rows    [][]string `json:"rows"`
	// HoldsText says of each column whether the default has only text in it. Then even 10 is text there.
	HoldsText []bool `json:"holdsText"`
}

func describeValue(p *scope.Parameter) parameterValue {
	described := parameterValue{Text: decode.Spell(p.Variable.Value, p.Declared), Table: tableOf(p)}
	switch origin := p.Variable.Origin; origin.Source {
	case expr.FromParams:
		described.File = filepath.Base(origin.At.Source.Name)
	case expr.FromVariant:
		described.Variant = origin.Detail
	case expr.FromModifier:
		described.Phrase = origin.Detail
	}
	return described
}

// tableOf returns nil unless a value is a list of records that fits a pane. Its columns include those of the default.
func tableOf(p *scope.Parameter) *table {
	const mostRows, mostColumns = 100, 12
	records := p.Declared.Form().Spell(p.Variable.Value).Items()
	isNoRecord := func(v value.Value) bool { return v.Kind() != value.KindMap }
	if p.Variable.Value.Kind() != value.KindList || len(records) > mostRows || slices.ContainsFunc(records, isNoRecord) {
		return nil
	}
	t := &table{Rows: [][]string{}}
	var declared []value.Value
	if p.Declared != nil && p.Declared.Initial() != nil {
		initial, _ := p.Declared.Fit(p.Declared.Initial().Value, p.Declared.At, nil) // which fills in its fields
		declared = p.Declared.Units.Spell(initial).Items()
	}
	for _, record := range slices.Concat(declared, records) {
		for _, key := range record.Keys() {
			if len(t.Columns) <= mostColumns && !slices.Contains(t.Columns, key) {
				t.Columns, t.HoldsText = append(t.Columns, key), append(t.HoldsText, holdsText(declared, key))
			}
		}
	}
	if len(t.Columns) == 0 || len(t.Columns) > mostColumns {
		return nil
	}
	for _, record := range records {
		row := make([]string, len(t.Columns))
		for key, cell := range record.Entries() {
			row[slices.Index(t.Columns, key)] = cell.String()
		}
		t.Rows = append(t.Rows, row)
	}
	return t
}

// holdsText reports whether some records have a key, and always with text.
func holdsText(records []value.Value, key string) (isText bool) {
	for _, record := range records {
		if slices.Contains(record.Keys(), key) {
			isText = record.Field(key).Kind() == value.KindString
			if !isText {
				break
			}
		}
	}
	return isText
}
