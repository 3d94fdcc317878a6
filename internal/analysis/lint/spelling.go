package lint

import (
	"slices"
	"strings"

	"wfc/internal/diag"
	"wfc/internal/lang/expr"
	"wfc/internal/lang/workflow"
	"wfc/internal/value"
)

// strayDollars finds -$w and Leg_$w among a step's arguments.
func (f *file) strayDollars(site *workflow.Site) {
	if f.Scripted || f.IsCallList || site.Step == nil || site.Node == site.Step.Fields || site.Node == site.Step.Tool {
		return
	}
	var visit func(n *workflow.Node)
	visit = func(n *workflow.Node) {
		for _, item := range n.Items {
			visit(item)
		}
		if n.Formula != nil && !n.Formula.Facts().Computed || n.Value.AsString() != "" {
			f.strayDollarsIn(n.At, site)
		}
	}
	visit(site.Node)
}

func (f *file) strayDollarsIn(scalar diag.Range, site *workflow.Site) {
	text := scalar.Text()
	if strings.HasPrefix(text, "|") || strings.HasPrefix(text, ">") { // its first line can only hold a comment
		scalar.Start += strings.IndexByte(text, '\n') + 1
		text = scalar.Text()
	}
	for i := range len(text) {
		if text[i] != '$' || i > 0 && text[i-1] == '$' {
			continue
		}
		name := expr.LeadingName(text[i+1:])
		isForm := expr.IsCalculation(text[i:]) || strings.HasPrefix(name, "AUTO_")
		if !isForm && (name == "" || !f.names.KnowsAt(f.Workflow, site, name)) {
			continue
		}
		at := scalar.Source.Range(scalar.Start+i, scalar.Start+i+1+len(name))
		diagnostic := diag.Warningf(diag.StrayDollar, at, "$%s stays text here, since it does not start the string", name)
		switch before := strings.Trim(text[:i], `"' `); {
		case isForm:
			diagnostic.Notef("put all of the calculation inside one $CALCULATE(...), or, for text, inside { }")
		case before == "-":
			diagnostic.Notef("write $CALCULATE(-%s)", name)
		default:
			diagnostic.Notef("write {%s} to put its value into text", name)
		}
		f.add(diagnostic)
	}
}

func (f *file) ambiguousScalars(step *workflow.Step) {
	if step.Loop == nil {
		return
	}
	for _, entry := range step.Loop.Ambiguous {
		if entry.Value.Kind() == value.KindFloat && !mayBeText(step) {
			continue // 0.50 as a coordinate loses nothing
		}
		f.add(diag.Warningf(diag.AmbiguousScalar, entry.At, "YAML reads %s as %s", entry.Typed, entry.Value).
			Notef("write %q if it is text, or %s if it is not", entry.Typed, entry.Value))
	}
}

// mayBeText reports whether a loop's values stand beside text, or are put into some.
func mayBeText(step *workflow.Step) bool {
	isText := func(n *workflow.Node) bool { return n.Value.Kind() == value.KindString }
	if slices.ContainsFunc(step.Loop.Nodes(), func(list *workflow.Node) bool { return list != nil && slices.ContainsFunc(list.Items, isText) }) {
		return true
	}
	for site := range workflow.SitesOf([]*workflow.Step{step}) {
		for facts := range site.Facts() {
			if !facts.Computed && slices.ContainsFunc(facts.Reads, func(read expr.Read) bool {
				return slices.ContainsFunc(step.Loop.Variables, func(v workflow.Local) bool { return v.Name == read.Name })
			}) {
				return true
			}
		}
	}
	return false
}

func (f *file) splitGroups(steps []*workflow.Step) {
	last := map[string]*workflow.Step{}
	for _, group := range workflow.Groups(steps) {
		first := group[0]
		if earlier := last[first.Group()]; earlier != nil && first.Group() != "" && !f.Broken {
			f.add(diag.Warningf(diag.SplitGroup, first.At, "this step is apart from the rest of group %q, so it starts a second loop",
				first.Group()).
				Notef("the group's step before it is on line %d", earlier.At.From().Line))
		}
		last[first.Group()] = group[len(group)-1]
		for _, step := range group {
			f.splitGroups(step.Steps)
			f.splitGroups(step.Else)
		}
	}
}
