package eval

import (
	"slices"
	"strings"

	"wfc/internal/diag"
	"wfc/internal/lang/expr"
	"wfc/internal/lang/flow"
	"wfc/internal/lang/workflow"
	"wfc/internal/value"
)

// SetAsserting says whether the formulas that follow belong to an assertion.
func (e *Evaluator) SetAsserting(is bool) { e.isAsserting = is }

// check evaluates a requirement or an assertion.
func (e *Evaluator) check(filled *flow.Filled) {
	step := filled.Step
	e.isAsserting = step.Kind == workflow.KindAssert
	v, ok := e.node(step.Check, filled.Scope, filled.Leaves)
	switch e.isAsserting = false; {
	case !ok:
		e.state.MarkFailed(step, filled.Scope)
	case isMissingAllCall(step.Check, v):
		e.state.Report(lackOfAll(step.Check, v))
	case v.Truth() || e.state.FailedDependency != "":
	case filled.Scope.Workflow.IsShape(): // it is the caller's value that is wrong
		e.state.Report(e.describeFailure(diag.BadValue, filled))
		e.state.MarkFailed(step, filled.Scope)
	case step.Kind == workflow.KindAssert:
		e.state.Report(e.describeFailure(diag.Assertion, filled))
	default:
		e.state.UnmetRequirement, e.state.IsUnmetAtTop = e.describeFailure(diag.Requirement, filled), filled.Scope == e.state.Top
		for _, diagnostic := range e.computedErrors {
			e.state.Diagnostics.Withdraw(diagnostic)
		}
		e.state.Report(e.state.UnmetRequirement)
		e.state.Halt()
	}
}

func (e *Evaluator) describeFailure(rule diag.Rule, filled *flow.Filled) *diag.Diagnostic {
	step := filled.Step
	if step.Message != nil {
		if message, ok := e.node(step.Message, filled.Scope, filled.Leaves); ok && message.AsString() != "" {
			return diag.Errorf(rule, step.Check.At, "%s", message.AsString())
		}
	}
	return e.untrue(rule, step.Check, filled.Scope)
}

// untrue returns the error for an expression that is false, with the values of its parts.
func (e *Evaluator) untrue(rule diag.Rule, check *workflow.Node, env expr.Environment) *diag.Diagnostic {
	diagnostic := diag.Errorf(rule, check.At, "the %s does not hold: %s", rule, diag.Shorten(check.Source(), 200))
	if check.Formula != nil {
		if parts := e.state.Machine.DescribeOperands(check.Formula, env); len(parts) > 0 {
			diagnostic.Notef("where %s", diag.Some(parts))
		}
	}
	return diagnostic
}

// isMissingAllCall reports whether a check has built a list of truth values of which one is false.
// Such a list would pass, as any does that is not empty, but all of its items were meant to hold.
func isMissingAllCall(check *workflow.Node, v value.Value) bool {
	isOther := func(item value.Value) bool { return !item.IsNumeric() || item.Float() != 0 && item.Float() != 1 }
	return v.Kind() == value.KindList && !slices.ContainsFunc(v.Items(), isOther) && v.Contains(value.Int(0)) &&
		strings.ContainsAny(check.At.Text(), "=<>")
}

func lackOfAll(check *workflow.Node, v value.Value) *diag.Diagnostic {
	return diag.Errorf(diag.WrongType, check.At, "this gives a list, and not true or false: %s", v.Brief()).
		Notef("to check each item, write all(...) around it, or in JavaScript use every")
}

// Assert evaluates an assertion from outside the workflow, such as a test's, and reports it unless it holds.
func (e *Evaluator) Assert(check *workflow.Node, env expr.Environment) {
	e.isAsserting = true
	v, diagnostic := e.state.Machine.Eval(check.Formula, env)
	switch e.isAsserting = false; {
	case diagnostic != nil:
	case isMissingAllCall(check, v):
		diagnostic = lackOfAll(check, v)
	case !v.Truth():
		diagnostic = e.untrue(diag.Assertion, check, env)
	}
	if diagnostic != nil {
		e.state.Report(diagnostic)
	}
}
