package explain

import (
	"context"
	"fmt"
	"strings"

	"wfc/internal/analysis/outline"
	"wfc/internal/compile"
	"wfc/internal/diag"
	"wfc/internal/lang/scope"
	"wfc/internal/lang/workflow"
)

// Overview explains the parameters and the steps of one expansion.
type Overview struct {
	Version    int      `json:"version"`
	Calls      int      `json:"calls"`
	Parameters []Origin `json:"parameters"`
	Steps      []Step   `json:"steps"`
}

// Step is what one step gave, and why.
type Step struct {
	Kind  workflow.Kind `json:"kind"`
	Title string        `json:"title"`
	Place
	Calls     int      `json:"calls"`
	FirstCall int      `json:"first_call,omitempty"`
	LastCall  int      `json:"last_call,omitempty"`
	Reasons   []string `json:"reasons"`
	Steps     []Step   `json:"steps,omitempty"`
	Else      []Step   `json:"else,omitempty"`

	runs int // how often a set stored its values
}

// Workflow expands a workflow and explains all of it.
// It returns no overview and no error if the expansion has errors.
func Workflow(ctx context.Context, job compile.Job, diagnostics *diag.List) (*Overview, error) {
	o, err := outline.Build(ctx, job, diagnostics, nil)
	if err != nil || diagnostics.Failed() {
		return nil, err
	}
	overview := &Overview{Version: 1, Calls: o.Calls, Parameters: []Origin{}, Steps: describeSteps(o.Steps)}
	for _, parameter := range o.Parameters {
		if parameter.Status != scope.Settled {
			parameter.Variable = nil
		}
		overview.Parameters = append(overview.Parameters, describe(parameter.Name, parameter.Variable))
	}
	return overview, nil
}

func describeSteps(steps []*outline.Step) []Step {
	var described []Step
	for _, s := range steps {
		what, about := outline.Title(s.Step)
		described = append(described, Step{
			Kind: s.Kind, Title: strings.TrimSpace(what + " " + about), Place: placeOf(s.At),
			Calls: s.Calls, FirstCall: s.FirstCall, LastCall: s.LastCall, Reasons: Reasons(s),
			Steps: describeSteps(s.Inner), Else: describeSteps(s.Otherwise), runs: s.Taken,
		})
	}
	return described
}

// Reasons says in a few lines why a step gave the calls that it did.
func Reasons(s *outline.Step) []string {
	times := s.Taken + s.Skipped
	switch {
	case !s.Kept:
		return []string{"optional, and dropped: " + s.Reason}
	case times+s.Empty == 0:
		return []string{"not reached"}
	}
	all := []string{}
	if s.Reason != "" {
		all = append(all, "optional, and kept: "+s.Reason)
	}
	if s.Loop != nil && times > 0 {
		all = append(all, s.Loop.String()+": "+diag.Count(times, "iteration"))
	}
	if s.Empty > 0 {
		all = append(all, fmt.Sprintf("%s: no iterations%s", s.Loop, describeMoment(s.FirstEmpty, s.Empty)))
	}
	switch {
	case s.Condition == nil || times == 0:
	case s.Skipped == 0:
		all = append(all, "if "+s.Condition.Source()+": true"+describeMoment(s.FirstTake, s.Taken))
	case s.Taken == 0:
		all = append(all, "if "+s.Condition.Source()+": false"+describeMoment(s.FirstSkip, s.Skipped))
	default:
		all = append(all, fmt.Sprintf("if %s: false in %d of %d%s",
			s.Condition.Source(), s.Skipped, times, describeMoment(s.FirstSkip, s.Skipped)))
	}
	return all
}

// describeMoment tells of the first of several times.
func describeMoment(m outline.Moment, times int) string {
	var text string
	switch {
	case m.Iteration != "" && times > 1:
		text = ", first when " + m.Iteration
	case m.Iteration != "":
		text = ", when " + m.Iteration
	}
	var values []string
	for _, input := range m.Inputs {
		if said := input.Name + " = " + input.Show(); !strings.Contains(", "+m.Iteration+",", ", "+said+",") {
			values = append(values, said)
		}
	}
	if values != nil {
		text += ", where " + diag.Some(values)
	}
	return text
}
