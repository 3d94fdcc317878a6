package diff

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"wfc/internal/blender"
	"wfc/internal/diag"
	"wfc/internal/lang/workflow"
	"wfc/internal/limit"
	"wfc/internal/value"
)

// Summary returns the one line that sums a result up.
func (r *Result) Summary() string {
	counts, breaking := map[Kind]int{}, 0
	for _, c := range r.Changes {
		counts[c.Kind]++
	}
	oldCount, newCount, noun := len(r.Old), len(r.New), "call"
	if r.Objects != nil {
		oldCount, newCount, noun = r.Objects.OldCount, r.Objects.NewCount, "object"
		for _, c := range r.Objects.Changes {
			counts[c.Kind]++
		}
	}
	var kinds []string
	for _, kind := range []Kind{Changed, Added, Removed, Moved, Resized, Reshaped, Recoloured} {
		if counts[kind] > 0 {
			kinds = append(kinds, limit.Thousands(counts[kind])+" "+string(kind))
		}
	}
	summary := "the same " + diag.Count(newCount, noun)
	switch {
	case r.IsSameAsWritten:
		summary = "the same steps as written; neither side expands on its own"
	case r.Failure != nil && r.Failure.IsRefusal:
		summary = "only the " + r.Failure.Side.Label + " side refuses the inputs"
	case r.Failure != nil:
		summary = "the " + r.Failure.Side.Label + " side does not expand"
	case kinds != nil:
		summary = fmt.Sprintf("%s (%s → %s)", strings.Join(kinds, ", "), limit.Thousands(oldCount), diag.Count(newCount, noun))
	}
	summary += r.sweepSummary()
	if r.Unreached != nil {
		summary += "; " + diag.Count(len(r.Unreached), "changed step") + " not reached"
	}
	if r.AsWritten > 0 {
		summary += "; " + diag.Count(r.AsWritten, "step") + " compared as written, for lack of results or inputs"
	}
	for _, p := range r.Parameters {
		if p.Breaking {
			breaking++
		}
	}
	if len(r.Parameters) > 0 {
		summary += "; " + diag.Count(len(r.Parameters), "parameter change")
	}
	if breaking > 0 {
		summary += ", " + limit.Thousands(breaking) + " breaking"
	}
	if r.Breakage != nil {
		summary += "; breaking, since an input that worked now fails"
	}
	if len(r.Metadata) > 0 {
		summary += "; " + diag.Count(len(r.Metadata), "metadata change")
	}
	return summary
}

func (r *Result) sweepSummary() string {
	switch s := r.Sweep; {
	case s == nil || r.Differs() && s.Inputs == "":
		return ""
	case r.Differs():
		return " with " + s.Inputs
	case s.BothFailed > 0:
		return fmt.Sprintf("; no difference in %s tried, though at %d neither side expands",
			diag.Count(s.Tried-s.Refused, "input"), s.BothFailed)
	default:
		return "; no difference in " + diag.Count(s.Tried-s.Refused, "input") + " tried"
	}
}

// Text returns the view for a terminal.
func (r *Result) Text(p diag.Palette, summaryOnly bool) string {
	var out strings.Builder
	out.WriteString(p.Bold(diag.Printable(r.OldName + " → " + r.NewName + ": " + r.Summary())))
	switch {
	case r.Caveat != "" && summaryOnly: // which is one line
		out.WriteString(p.Faint(" (" + r.Caveat + ")"))
	case r.Caveat != "":
		out.WriteString("\n" + p.Faint(r.Caveat))
	}
	out.WriteString("\n")
	if summaryOnly {
		return out.String()
	}
	if r.Rewrite != "" {
		out.WriteString(p.Faint(r.Rewrite) + "\n")
	}
	out.WriteString(r.describeUnshown(diag.Printable) + r.declarationsText(p))
	if r.Breakage != nil && r.Breakage != r.Failure {
		out.WriteString("\n" + p.Bold("Breaking") + "\n" + r.Breakage.text(p))
	}
	if r.Differs() {
		heading := "Calls"
		if r.Objects != nil {
			heading = "Objects"
		}
		out.WriteString("\n" + p.Bold(heading) + "\n")
		r.writeChanges(&out, p, math.MaxInt)
	}
	return out.String()
}

func (r *Result) declarationsText(p diag.Palette) string {
	var out strings.Builder
	if len(r.Parameters) > 0 {
		out.WriteString("\n" + p.Bold("Parameters") + "\n")
		r.writeParameters(&out, p)
	}
	if len(r.Metadata) > 0 {
		out.WriteString("\n" + p.Bold("Metadata") + "\n")
		r.writeMetadata(&out, p)
	}
	return out.String()
}

// describeRewrite tells of steps that became loops, which the calls alone do not show.
func describeRewrite(before, after *workflow.Workflow) string {
	if before == nil || after == nil || before.IsCallList || after.IsCallList {
		return ""
	}
	shape := func(w *workflow.Workflow) (steps, looped int) {
		for step := range workflow.All(w.Steps) {
			steps++
			if step.Loop != nil {
				looped++
			}
		}
		return steps, looped
	}
	oldSteps, oldLooped := shape(before)
	newSteps, newLooped := shape(after)
	if oldLooped == newLooped {
		return ""
	}
	return fmt.Sprintf("steps in the file: %d → %d; with a loop: %d → %d", oldSteps, newSteps, oldLooped, newLooped)
}

func mark(kind Kind, p diag.Palette) (string, func(string) string) {
	switch kind {
	case Added:
		return "+", p.Green
	case Removed:
		return "-", p.Red
	case Moved:
		return ">", p.Blue
	default:
		return "~", p.Yellow
	}
}

func (r *Result) writeParameters(out *strings.Builder, p diag.Palette) {
	for _, change := range r.Parameters {
		sign, paint := mark(change.Kind, p)
		out.WriteString(paint(sign + " " + diag.Printable(change.Name)))
		if details := change.details(); details != "" {
			out.WriteString("  " + diag.Printable(details))
		}
		if change.Breaking {
			out.WriteString("  " + p.Bold(p.Red("breaking: "+change.Reason)))
		}
		out.WriteString("\n")
	}
}

func (c ParameterChange) details() string {
	var parts []string
	for _, field := range c.Fields {
		show := func(v value.Value, has bool) string {
			switch {
			case !has:
				return "none"
			case field.Path.Key == "default" || field.Path.Parent != nil:
				return v.Brief()
			}
			return v.PythonString()
		}
		var sides []string
		if c.Kind != Added {
			sides = append(sides, show(field.Old, field.HasOld))
		}
		if c.Kind != Removed {
			sides = append(sides, show(field.New, field.HasNew))
		}
		parts = append(parts, field.Path.String()+" "+strings.Join(sides, " → "))
	}
	return strings.Join(parts, ", ")
}

// text shows a refusal that is not the difference which the summary tells of, and so names its inputs.
func (f *Failure) text(p diag.Palette) string {
	return diag.Printable("only the new side fails with "+f.Inputs) + "\n" + diag.Render(f.Diagnostics, p)
}

// writeChanges writes up to some entries, and returns how many more there are.
func (r *Result) writeChanges(out *strings.Builder, p diag.Palette, most int) (more int) {
	if r.Failure != nil {
		out.WriteString(diag.Render(r.Failure.Diagnostics, p))
	}
	if r.Objects != nil {
		changes := r.Objects.Changes
		r.writeObjects(out, p, changes[:min(len(changes), most)])
		return len(changes) - most
	}
	entries := r.fold()
	r.writeCalls(out, p, entries[:min(len(entries), most)])
	return len(entries) - most
}

func (r *Result) writeCalls(out *strings.Builder, p diag.Palette, entries []entry) {
	for _, e := range entries {
		first := e[0]
		sign, paint := mark(first.Kind, p)
		heading := strings.TrimSpace(sign + " " + r.call(first).Tool + " " + r.objects(e))
		if len(e) > 1 {
			heading += " (×" + limit.Thousands(len(e)) + ")"
		}
		fmt.Fprintf(out, "%s  %s\n", paint(diag.Printable(heading)), p.Faint(diag.Printable(r.where(e))))
		for _, line := range r.body(e) {
			out.WriteString("    " + diag.Printable(line) + "\n")
		}
	}
}

// lineIn names a line of the top file by its number alone.
func lineIn(at diag.Range, top string) string {
	if at.Source.Name == top {
		return fmt.Sprint("line ", at.From().Line)
	}
	return at.FileLine()
}

// where gives the source line of an entry's first call on each side.
func (r *Result) where(e entry) string {
	var places []string
	if e[0].Old >= 0 {
		places = append(places, lineIn(r.Old[e[0].Old].Step.At, r.OldName))
	}
	if e[0].New >= 0 {
		places = append(places, lineIn(r.New[e[0].New].Step.At, r.NewName))
	}
	return strings.Replace(strings.Join(places, " → "), " → line ", " → ", 1)
}

func (r *Result) body(e entry) []string {
	var lines []string
	first := e[0]
	if first.Moved {
		moves := e.tell(func(c *Change) string { return fmt.Sprintf("call %d → %d", c.Old+1, c.New+1) })
		lines = append(lines, "moved: "+strings.Join(moves, ", "))
	}
	for i := range first.Fields {
		lines = append(lines, e.fieldLines(i)...)
	}
	if first.Kind == Added {
		return r.addedArguments(e)
	}
	return lines
}

// addedArguments shows the arguments once if all calls have the same.
func (r *Result) addedArguments(e entry) []string {
	describe := func(c *Change) (object, line string) {
		call := r.call(c)
		object = blender.Subject(call.Tool, call.Params)
		var parts []string
		for key, argument := range call.Params.Entries() {
			if object == "" || argument.AsString() != object {
				parts = append(parts, key+": "+short(argument))
			}
		}
		for key, field := range call.Fields.Entries() {
			if key != "id" && (Options{}).counts(key) {
				parts = append(parts, key+": "+short(field))
			}
		}
		return object, strings.Join(parts, ", ")
	}
	_, first := describe(e[0])
	if !slices.ContainsFunc(e, func(c *Change) bool { _, line := describe(c); return line != first }) {
		return slices.DeleteFunc([]string{first}, func(line string) bool { return line == "" })
	}
	return e.tell(func(c *Change) string {
		object, line := describe(c)
		if len(e) > listed { // so that equal arguments are counted together
			return line
		}
		return strings.TrimSpace(object + "  " + line)
	})
}
