package assist

import (
	"context"
	"slices"
	"strconv"
	"strings"

	"wfc/internal/diag"
	"wfc/internal/lang/expr"
	"wfc/internal/lang/workflow"
	"wfc/internal/value"
)

// Hint is some text that an editor shows in a line, at the end of a range.
type Hint struct {
	After diag.Range
	Label string
}

// Hints gives the value of each computed parameter and calculation, and each step's number of calls, with the defaults.
func (w Workspace) Hints(ctx context.Context, path string) (hints []Hint) {
	f := w.openWorkflow(ctx, path)
	if f == nil {
		return nil
	}
	o, isShown := f.observe(ctx), map[diag.Range]bool{}
	add := func(after diag.Range, label string) {
		if !isShown[after] { // an alias repeats a node
			isShown[after], hints = true, append(hints, Hint{after, label})
		}
	}
	for _, p := range f.Parameters {
		if variable := o.parameter(p.Name); p.Computed != nil && variable != nil && p.Units != nil {
			add(p.Computed.At, "= "+variable.Show())
		} else if p.Computed != nil && variable != nil {
			add(p.Computed.At, "= "+brief(variable.Value))
		}
	}
	for _, w := range f.withInlineParts() {
		for site := range workflow.SitesOf(w.Steps) {
			for leaf := range site.Node.Formulas() {
				if values := o.values(leaf); values != nil && isCalculated(leaf.Formula.Facts(), w) {
					add(leaf.At, "= "+series(values, o.formulas[leaf].count))
				}
			}
		}
		for step := range workflow.All(w.Steps) {
			if o.isWhole && step.Kind != workflow.KindSet && !step.Kind.IsCheck() {
				add(callCountAnchor(step), diag.Count(o.calls[step], "call"))
			}
		}
	}
	slices.SortStableFunc(hints, func(a, b Hint) int { return a.After.End - b.After.End })
	return hints
}

// isCalculated reports whether a formula is a $CALCULATE, or an expression after = that is more than a name.
func isCalculated(facts *expr.Facts, in *workflow.Workflow) bool {
	text := facts.Text.Value
	return expr.IsCalculation(text) || in.IsEdition2 && expr.IsEquals(text) && !expr.IsName(text[1:])
}

// callCountAnchor returns the source range after which the editor shows a hint such as "3 calls". That is the tool name of a call, the
// path of a sub-workflow, or "steps:" for a block.
func callCountAnchor(step *workflow.Step) diag.Range {
	at := step.At
	if (step.Kind == workflow.KindBlock || step.Part != "") && strings.HasPrefix(at.Source.Text[at.End:], ":") {
		at.End++
	}
	return at
}

// series lists the first values of a formula that was evaluated some number of times.
func series(values []value.Value, count int) string {
	const shown = 3
	texts := make([]string, len(values))
	for i, v := range values {
		texts[i] = brief(v)
	}
	if !slices.ContainsFunc(texts, func(text string) bool { return text != texts[0] }) && count == len(texts) {
		return texts[0]
	}
	if count > shown {
		texts = append(slices.Compact(texts[:min(len(texts), shown)]), "…")
	}
	return strings.Join(texts, ", ")
}

// brief leaves out the digits that a glance does not need.
func brief(v value.Value) string {
	if v.Kind() == value.KindFloat {
		return strconv.FormatFloat(v.Float(), 'g', 4, 64)
	}
	if v.Kind() != value.KindList || v.Len() > 4 {
		return diag.Shorten(v.Brief(), 40)
	}
	return "[" + diag.SomeOf(v.Len(), func(i int) string { return brief(v.Items()[i]) }) + "]"
}
