package explain

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strconv"

	"wfc/internal/analysis/outline"
	"wfc/internal/blender"
	"wfc/internal/compile"
	"wfc/internal/diag"
	"wfc/internal/lang/flow"
	"wfc/internal/lang/workflow"
	"wfc/internal/value"
)

// Trace explains the calls that a number or a name picks.
type Trace struct {
	Version int    `json:"version"`
	Calls   []Call `json:"calls"`
}

// Call is one call, with the origin of each argument.
type Call struct {
	Number int    `json:"number"`
	Tool   string `json:"tool"`
	ID     string `json:"id,omitempty"`
	Place
	Iteration    string  `json:"iteration,omitempty"`
	IncludedFrom []Place `json:"included_from,omitempty"`
	// Arguments are as the step gives them. In a frame they are the frame's own, and Frames then takes them to the world.
	Arguments []Argument `json:"arguments"`
	Frames    []Frame    `json:"frames,omitempty"` // innermost first
	// AddedFor is set for a call that a frame has added. It is the tool of the step's own call.
	AddedFor string `json:"added_for,omitempty"`
}

// Argument is an argument, a part of one that has a formula of its own, the condition, or a built tool name.
type Argument struct {
	Path    string      `json:"path"`
	Value   value.Value `json:"value"`
	Written string      `json:"written,omitempty"` // absent for a literal
	Place
	From []Origin `json:"from,omitempty"`
}

// Calls traces the call with this number, counted from 1, or else each call with this id or object.
// It returns no trace and no error if the expansion has errors.
func Calls(ctx context.Context, job compile.Job, wanted string, diagnostics *diag.List) (*Trace, error) {
	number, err := strconv.Atoi(wanted)
	isNumber, trace, names := err == nil, &Trace{Version: 1}, map[string]bool{}
	o, err := outline.Build(ctx, job, diagnostics, func(o *outline.Outline, call *flow.Call, _ *outline.Step) {
		known := append(call.IDs(), blender.Subject(call.Tool(), call.Params()))
		if isNumber && o.Calls == number || !isNumber && slices.Contains(known, wanted) {
			trace.Calls = append(trace.Calls, TraceCall(o, call))
		}
		for _, name := range known {
			names[name] = true
		}
	})
	switch {
	case err != nil || diagnostics.Failed():
		return nil, err
	case trace.Calls != nil:
		return trace, nil
	case isNumber:
		return nil, fmt.Errorf("there is no call %d: these inputs give %s, numbered from 1", number, diag.Count(o.Calls, "call"))
	}
	if closest := diag.DidYouMean(wanted, slices.Sorted(maps.Keys(names))); closest != "" {
		return nil, fmt.Errorf("no call has the id or object %q; %s", wanted, closest)
	}
	return nil, fmt.Errorf("no call has the id or object %q", wanted)
}

// TraceCall explains the call that an outline is being shown.
func TraceCall(o *outline.Outline, call *flow.Call) Call {
	c := Call{
		Number: o.Calls, Tool: call.Tool(), ID: call.ID(), Place: placeOf(call.At()),
		Iteration: call.Stack.Iteration(), Arguments: []Argument{},
	}
	for _, caller := range call.Stack.Callers() {
		c.IncludedFrom = append(c.IncludedFrom, placeOf(caller))
	}
	if call.IsAdded() {
		c.AddedFor = call.Step.Tool.Fill(call.Values).AsString()
		for name, v := range call.Params().Entries() {
			c.Arguments = append(c.Arguments, Argument{Path: "params." + name, Value: v})
		}
		return c
	}
	t := argumentTracer{o, tracer{}}
	if call.Step.Condition != nil && !call.Step.At.IsBuiltIn() {
		c.Arguments = t.add(c.Arguments, "condition", call.Step.Condition, value.Bool(true))
	}
	if !call.Step.Tool.Constant {
		c.Arguments = t.add(c.Arguments, "tool", call.Step.Tool, value.String(call.Tool()))
	}
	for i, argument := range call.Step.Params.Items {
		c.Arguments = t.addLeaves(c.Arguments, "params."+call.Step.Params.Keys.Names()[i], argument, call.Values)
	}
	if call.Placed != nil {
		c.Frames = t.frames(call)
	}
	return c
}

// argumentTracer explains the values of one call.
type argumentTracer struct {
	outline *outline.Outline
	seen    tracer
}

// add appends the value of a whole node.
func (t argumentTracer) add(to []Argument, path string, n *workflow.Node, v value.Value) []Argument {
	argument := Argument{Path: path, Value: v, Place: placeOf(n.At)}
	if !n.Constant {
		argument.Written, argument.From = n.Source(), t.seen.trace(t.outline.Reads(n), 0)
	}
	return append(to, argument)
}

// addLeaves appends each part of a node that is constant or has a formula of its own.
func (t argumentTracer) addLeaves(to []Argument, path string, n *workflow.Node, leaves []value.Value) []Argument {
	if n.Constant || n.Formula != nil {
		return t.add(to, path, n, n.Fill(leaves))
	}
	for i, item := range n.Items {
		if n.Keys != nil {
			to = t.addLeaves(to, path+"."+n.Keys.Names()[i], item, leaves)
		} else {
			to = t.addLeaves(to, fmt.Sprintf("%s[%d]", path, i), item, leaves)
		}
	}
	return to
}
