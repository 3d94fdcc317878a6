package studio

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"

	"wfc/internal/adapt"
	"wfc/internal/analysis/sweep"
	"wfc/internal/compile"
	"wfc/internal/lang/workflow"
)

// Inputs are those that the page holds.
type Inputs struct {
	// Set has the text of each value, as --set would take it.
	Set map[string]string `json:"set"`
	// Freed names the parameters whose values in params files do not count.
	Freed      []string `json:"freed"`
	Variant    string   `json:"variant"`
	Prompt     string   `json:"prompt"`
	Confidence string   `json:"confidence"`
}

// with returns some inputs after some changes.
func (in Inputs) with(changes sweep.Changes) Inputs {
	set := map[string]string{}
	maps.Copy(set, in.Set)
	for _, argument := range changes.Arguments {
		// A whole value replaces the fields that were given before it, such as drawers[0].height.
		maps.DeleteFunc(set, func(name, _ string) bool {
			return strings.HasPrefix(name, argument.Name+".") || strings.HasPrefix(name, argument.Name+"[")
		})
		set[argument.Name] = argument.Typed
	}
	in.Set, in.Freed, in.Variant = set, append([]string{}, in.Freed...), cmp.Or(changes.Variant, in.Variant)
	if changes.Prompt != nil {
		in.Prompt = *changes.Prompt
	}
	if changes.Confidence != nil {
		in.Confidence = changes.Confidence.String()
	}
	return in
}

func (s *Server) startingInputs() Inputs {
	return Inputs{Variant: s.Inputs.Variant.Name}.with(sweep.Changes{Arguments: s.Inputs.Arguments, Prompt: &s.Inputs.Prompt, Confidence: &s.Inputs.Confidence})
}

// changes leaves out the values of names that the workflow does not take, or no longer does. The workflow may be nil.
func (in Inputs) changes(w *workflow.Workflow) (changes sweep.Changes) {
	for _, name := range slices.Sorted(maps.Keys(in.Set)) {
		if w == nil || w.Takes(name) {
			changes.Arguments = append(changes.Arguments, compile.Text(name, in.Set[name]))
		}
	}
	if w == nil || w.Variant(in.Variant) != nil {
		changes.Variant = in.Variant
	}
	if in.Prompt != "" {
		changes.Prompt = &in.Prompt
	}
	if confidence, _ := adapt.ParseConfidence(in.Confidence); confidence != adapt.High {
		changes.Confidence = &confidence
	}
	return changes
}

func (in Inputs) isFreed(name string) bool { return slices.Contains(in.Freed, name) }

// jobFor takes a project that can be expanded.
func (p *project) jobFor(ctx context.Context, in Inputs) (job compile.Job, err error) {
	job = p.job
	changes := in.changes(job.Workflow)
	job.Inputs = job.Inputs.Without(in.isFreed).With(changes.Arguments...)
	job.Inputs.Variant.Name, job.Inputs.Prompt = changes.Variant, in.Prompt
	job.Inputs.Confidence, _ = adapt.ParseConfidence(in.Confidence) // an address with another word means high
	job.Inputs.Similarity, err = job.Compiler.Similarity(ctx, job.Inputs.Request, job.Workflow)
	return job, err
}
