package eval

import (
	"slices"

	"wfc/internal/lang/expr"
	"wfc/internal/lang/flow"
	"wfc/internal/lang/scope"
	"wfc/internal/lang/workflow"
	"wfc/internal/value"
)

// A part in a loop is mostly given the same again: of box: {name: "Slat{i}", size: =slat}, only the name changes. So each step keeps
// the scope of its last run. The next run checks only the arguments that differ, and works out only what reads those.

// largestKept is roughly the bytes of one argument that are kept from one run to the next.
const largestKept = 8 << 10

// use is what the runs of one sub-workflow step share.
type use struct {
	step      *workflow.Step
	arguments []Argument // those that are written out, with the values of the current run
	last      *file      // nil before the first run
}

func (e *Evaluator) useOf(block *flow.Block) *use {
	step := block.Step
	known := e.uses[step]
	if known == nil {
		known = &use{step: step}
		if e.state.KeepInvariants && step.Params.Formula == nil && block.Where.IsLooped() {
			e.uses[step] = known
		}
	}
	return known
}

// start returns the file of a sub-workflow step, with its parameters bound.
func (e *Evaluator) start(use *use, block *flow.Block, arguments []Argument, idPrefix string) *file {
	f := use.last
	if f != nil && f.canRebind(arguments) {
		f.stack, f.callerStack = block.Inside(), block.Where
		f.rebind(arguments, idPrefix)
		return f
	}
	f = e.newFile(block.Step.Child, idPrefix)
	f.stack, f.callerStack = block.Inside(), block.Where
	f.bind(slices.Clone(arguments))
	if use.last = f; !f.isWorthKeeping() {
		delete(e.uses, use.step)
	}
	return f
}

func (f *file) isWorthKeeping() bool {
	return len(f.scope.Parameters) == len(f.scope.Workflow.Parameters) &&
		!slices.ContainsFunc(f.scope.Parameters, func(p scope.Parameter) bool { return p.Variable != nil && isLarge(p.Variable.Value) })
}

func isLarge(v value.Value) bool { return v.Size().Memory() > largestKept }

// canRebind reports whether each parameter would have its value from the same source as in the last run.
func (f *file) canRebind(arguments []Argument) bool {
	for i := range arguments {
		if arguments[i].isAbsent() != f.arguments[i].isAbsent() || isLarge(arguments[i].Value) {
			return false
		}
	}
	return !f.isSpoilt && !f.scope.IsGivenUp
}

// rebind leaves the scope as bind would.
func (f *file) rebind(arguments []Argument, idPrefix string) {
	var changed workflow.ParameterSet
	for i := range arguments {
		last := &f.arguments[i]
		if value.Identical(last.Value, arguments[i].Value) {
			continue
		}
		last.Value = arguments[i].Value
		slot := int(f.scope.Workflow.Bind(last.Name).Slot)
		p := &f.scope.Parameters[slot]
		f.warnIfUnlikeDefault(last, p.Declared)
		*p.Variable = expr.Variable{Value: p.Declared.Take(&last.Setting), Origin: p.Variable.Origin}
		f.validate(p)
		changed = changed.With(slot)
	}
	f.scope.Restart(idPrefix, f.outdateComputed(changed))
	f.computeAll()
}

// outdateComputed marks the computed parameters whose values may differ now, and returns the set with them.
func (f *file) outdateComputed(changed workflow.ParameterSet) workflow.ParameterSet {
	for {
		before := changed
		for slot, declared := range f.scope.Workflow.Parameters {
			formula, p := declared.Computed, &f.scope.Parameters[slot]
			if formula == nil || formula.Constant || p.Variable.Origin.Source != expr.FromComputed {
				continue
			}
			if formula.Invariant == 0 || formula.Parameters&changed != 0 {
				p.Status, p.Error, changed = scope.Pending, nil, changed.With(slot)
			}
		}
		if changed == before {
			return changed
		}
	}
}
