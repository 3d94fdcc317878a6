package expand

import (
	"wfc/internal/lang/expr"
	"wfc/internal/lang/scope"
	"wfc/internal/lang/workflow"
)

// decision is a block or sub-workflow, and how its condition came out.
type decision struct {
	step  *workflow.Step
	holds bool
}

// checkPlaceholders reports the unknown placeholders in those strings of a block
// or sub-workflow that will not be filled, as Interpolate does for a skipped call.
func (u *unroller) checkPlaceholders(step *workflow.Step, holds bool, s *scope.Scope) {
	if step.Condition == nil && step.Fields == nil && step.Else == nil || u.checked[decision{step, holds}] {
		return
	}
	u.checked[decision{step, holds}] = true
	skipped := step.Else
	if !holds {
		skipped = step.Steps
		checkNames(workflow.Site{Node: step.Params}, s)
		checkNames(workflow.Site{Node: step.Fields}, s)
	} else if step.Fields != nil {
		for _, field := range step.Fields.Items {
			if field != step.ID && field != step.DependsOn {
				checkNames(workflow.Site{Node: field}, s)
			}
		}
	}
	kept := map[*workflow.Step]bool{}
	u.markKept(skipped, kept)
	for site := range workflow.SitesOf(skipped) {
		if kept[site.Step] {
			checkNames(site, s)
		}
	}
}

func (u *unroller) markKept(steps []*workflow.Step, kept map[*workflow.Step]bool) {
	for _, step := range u.keep(steps) {
		kept[step] = true
		u.markKept(step.Steps, kept)
		u.markKept(step.Else, kept)
	}
}

func checkNames(site workflow.Site, s *scope.Scope) {
	isKnown := func(prefix, name string) bool {
		variable, diagnostic := s.World().Machine.Find(s, prefix, name, expr.AsGiven)
		return variable != nil || diagnostic != nil
	}
	for read := range site.FreeReads() {
		switch {
		case !read.InPlaceholder() || isKnown("", read.Name):
		case !expr.IsPrefix(read.Name):
			s.Report(expr.Unknown(s, "", read.Name).Place(read.Range()))
		case (read.Name == expr.Inputs || read.Name == expr.This) && read.Member != "" && !isKnown(read.Name, read.Member):
			s.Report(expr.Unknown(s, read.Name, read.Member).Place(read.Range()))
		}
	}
}
