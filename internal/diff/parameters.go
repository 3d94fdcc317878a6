package diff

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"wfc/internal/value"
	"wfc/internal/workflow"
)

// ParameterChange is one parameter whose declaration differs.
type ParameterChange struct {
	Name   string
	Kind   Kind
	Fields []Field // of type, default, computed, range and enum
	// Breaking is set if an input that worked now fails, and Reason says why.
	Breaking bool
	Reason   string
}

func compareParameters(before, after *workflow.Workflow) []ParameterChange {
	before, after = cmp.Or(before, new(workflow.Workflow)), cmp.Or(after, new(workflow.Workflow))
	exactly := Options{AllFields: true}
	var changes []ParameterChange
	add := func(name string, kind Kind, a, b value.Value, reason string) {
		if fields := exactly.compareMaps(nil, nil, a, b); fields != nil || kind != Changed {
			changes = append(changes, ParameterChange{name, kind, fields, reason != "", reason})
		}
	}
	for _, p := range before.Parameters {
		if after.Parameter(p.Name) == nil {
			add(p.Name, Removed, describe(p), value.Value{}, "removed")
		}
	}
	for _, p := range after.Parameters {
		switch old := before.Parameter(p.Name); {
		case old != nil:
			add(p.Name, Changed, describe(old), describe(p), whyBreaking(old, p))
		case p.IsRequired() && before.Source != nil:
			add(p.Name, Added, value.Value{}, describe(p), "newly required")
		default:
			add(p.Name, Added, value.Value{}, describe(p), "")
		}
	}
	return changes
}

// describe gives an enum as one value, and a formula without its layout.
func describe(p *workflow.Parameter) value.Value {
	var described value.MapBuilder
	for key, v := range p.Describe().Entries() {
		switch key {
		case "enum":
			v = value.String(v.String())
		case "range":
			v = value.String(workflow.Interval{Min: value.Number(p.Range.Min.Float()), Max: value.Number(p.Range.Max.Float())}.String())
		case "computed":
			v = value.String(strings.Join(strings.Fields(v.Str()), " "))
		}
		described.Add(key, v)
	}
	return described.Map()
}

func whyBreaking(old, now *workflow.Parameter) string {
	was, is := old.Expects(), now.Expects()
	isWidened := was == workflow.TypeInt && is == workflow.TypeFloat || is == workflow.TypeAny
	switch {
	case was != is && !isWidened:
		return "retyped"
	case now.IsRequired() && !old.IsRequired():
		return "newly required"
	case old.Enum != nil:
		return lostChoice(old, now)
	case now.Enum != nil:
		return "enum narrowed"
	case now.Range == nil:
		return ""
	}
	low, high := math.Inf(-1), math.Inf(1)
	if old.Range != nil {
		low, high = old.Range.Min.Float(), old.Range.Max.Float()
	}
	if now.Range.Min.Float() > low || now.Range.Max.Float() < high {
		return "range narrowed"
	}
	return ""
}

func lostChoice(old, now *workflow.Parameter) string {
	switch {
	case !slices.ContainsFunc(old.Enum, func(v value.Value) bool { return old.Accepts(v) && !now.Accepts(v) }):
		return ""
	case now.Enum == nil:
		return "range narrowed"
	}
	return "enum narrowed"
}
