// Package flow holds what the stages pass to each other.
//
// A stage is a function from one iterator to the next, so a step is evaluated
// before the next is expanded. An Unrolled or Filled is valid only until the
// next one is pulled; a Call is the receiver's to keep.
package flow

import (
	"wfc/internal/lang/expr"
	"wfc/internal/lang/scope"
	"wfc/internal/lang/workflow"
	"wfc/internal/value"
)

// Unrolled is a call or a set in one iteration: what leaves loop expansion.
type Unrolled struct {
	Step  *workflow.Step
	Scope *scope.Scope
}

// Filled is a step whose placeholders are filled: what leaves interpolation.
type Filled struct {
	Unrolled
	Leaves []expr.Filled // one for each of Step.Leaves
}

// Call is one tool call: what leaves evaluation.
type Call struct {
	Unrolled
	Tool   string
	Params value.Value // a map
	Fields value.Value // a map of the step's other keys, or null if it has none
	// FailedDependency is the id of a dependency that has failed. Only a run sees such a call.
	FailedDependency string
}

// ID returns the call's id, or "".
func (c *Call) ID() string { return c.Fields.Field("id").AsString() }

// Finished describes the call to the results.
func (c *Call) Finished() scope.Finished {
	return scope.Finished{ID: c.ID(), Gathers: c.Scope.Repeats(c.Step), IDs: c.IDs(), Blocked: c.FailedDependency != ""}
}

// IDs lists the names by which a later call can depend on this one: its own id,
// and those of the blocks and sub-workflows round it.
func (c *Call) IDs() []string {
	var ids []string
	if id := c.ID(); id != "" {
		ids = append(ids, id)
	}
	for _, block := range c.Scope.Blocks() {
		if block.ID != "" {
			ids = append(ids, block.ID)
		}
	}
	return ids
}

// DependsOn lists the ids that the call, or a block round it, depends on.
func (c *Call) DependsOn() []string {
	var ids []string
	for _, id := range c.Fields.Field("depends_on").Items() {
		ids = append(ids, id.AsString())
	}
	for _, block := range c.Scope.Blocks() {
		ids = append(ids, block.DependsOn...)
	}
	return ids
}

// Value returns the call as the map that wfc writes.
func (c *Call) Value() value.Value {
	var call value.MapBuilder
	call.Add("tool", value.String(c.Tool)).Add("params", c.Params)
	for key, field := range c.Fields.Entries() {
		call.Add(key, field)
	}
	return call.Map()
}
