package frame

import (
	"math"
	"slices"

	"wfc/internal/blender"
	"wfc/internal/diag"
	"wfc/internal/geometry"
	"wfc/internal/lang/flow"
	"wfc/internal/lang/workflow"
	"wfc/internal/value"
)

// plan is what is the same for all the calls that one step makes of one tool.
type plan struct {
	tool *blender.Tool
	// space is nil if it depends on the call's arguments.
	space   *blender.Space
	objects []objectArgument
}

// objectArgument is an argument that names objects, at its position among the step's.
type objectArgument struct {
	blender.ObjectArgument
	position int
}

func (p *Placer) planOf(tool *blender.Tool, call *flow.Call) *plan {
	number := call.Step.Number
	if number >= len(p.plans) {
		p.plans = append(p.plans, make([]*plan, number+1-len(p.plans))...)
	}
	if known := p.plans[number]; known != nil && known.tool == tool {
		return known
	}
	made := &plan{tool: tool}
	if tool.HasFixedSpace() {
		made.space = new(tool.Space(nil))
	}
	for i, name := range call.Step.Params.Keys.Names() {
		if argument, isObject := tool.ObjectArgument(name); isObject && tool.IsSurelyBlenders() {
			made.objects = append(made.objects, objectArgument{argument, i})
		}
	}
	p.plans[number] = made
	return made
}

// placing is one call on its way into a frame.
type placing struct {
	*Placer
	plan     *plan
	call     *flow.Call
	frame    *flow.Frame
	toolName string
	space    *blender.Space

	// These are the arguments so far. isChanged is set once they differ from the step's own.
	keys      *value.Keys
	arguments []value.Value
	isChanged bool

	// created is the world's name of the object that the call names as new, or "".
	created string
}

func (c *placing) start() {
	params := c.call.Step.Params
	c.scratch = slices.Grow(c.scratch[:0], len(params.Items)+2) // with room for a location and a rotation
	c.toolName, c.keys, c.arguments = c.call.Tool(), params.Keys, c.scratch[:len(params.Items)]
	for i, item := range params.Items {
		c.arguments[i] = item.Fill(c.call.Values)
	}
	if c.space = c.plan.space; c.space == nil {
		c.space = new(c.plan.tool.Space(c.argument))
	}
}

// argument returns null for one that the call lacks.
func (c *placing) argument(name string) value.Value {
	if i := c.keys.Index(name); i >= 0 {
		return c.arguments[i]
	}
	return value.Value{}
}

// extension is some keys and one more. The calls of a step share their keys, which lets emission write them from one template.
type extension struct {
	keys *value.Keys
	name string
}

func (c *placing) set(name string, v value.Value) {
	c.isChanged = true
	if i := c.keys.Index(name); i >= 0 {
		c.arguments[i] = v
		return
	}
	key := extension{c.keys, name}
	if c.longer[key] == nil {
		c.longer[key] = value.NewKeys(append(slices.Clone(c.keys.Names()), name)...)
	}
	c.keys, c.arguments = c.longer[key], append(c.arguments, v)
}

func (c *placing) errorf(rule diag.Rule, argument string, format string, args ...any) *diag.Diagnostic {
	at := c.call.At()
	if c.call.Step.Params.Keys.Index(argument) >= 0 {
		at = c.call.CallSite().ArgumentAt(diag.Argument{Name: argument})
	}
	return diag.Errorf(rule, at, format, args...)
}

func (c *placing) checkObstacle() *diag.Diagnostic {
	if c.frame == nil || c.space.Obstacle == "" || c.space.MeasuresWorld && !c.frame.Moves {
		return nil
	}
	return CannotPlace(c.toolName, c.call.At(), c.space.Obstacle, c.frame.Step)
}

// CannotPlace returns the error for a call that no frame can hold. framed is the step that has the frame.
func CannotPlace(tool string, at diag.Range, reason string, framed *workflow.Step) *diag.Diagnostic {
	return diag.Errorf(diag.CannotPlace, at, "%s cannot be placed in a frame: %s", tool, reason).
		Notef("make this call outside the step at %s, which has at, rotate or prefix", framed.At.FileLine())
}

// move rewrites the arguments that are points, directions and angles.
func (c *placing) move() (diagnostic *diag.Diagnostic) {
	pose, space := &c.frame.Pose, c.space
	rewrite := func(name string, isImplied bool, to func(geometry.Vec) geometry.Vec) {
		given := c.argument(name)
		v, isGiven, ok := blender.Vector(given)
		switch v = to(v); {
		case !ok:
			diagnostic = c.errorf(diag.BadValue, name, "%s must be a list of 3 numbers, not %s", name, given.Brief())
		case !isGiven && !isImplied:
		case !isFinite(v):
			diagnostic = c.errorf(diag.Arithmetic, name, "in this frame, %s is too large to be a number", name)
		default:
			c.set(name, flow.ListOf(v))
		}
	}
	for _, name := range space.Points {
		rewrite(name, space.Creates, pose.Point)
	}
	if !c.frame.Turns {
		return diagnostic
	}
	for _, name := range space.Directions {
		if space.HasNormal {
			rewrite(name, false, pose.Normal)
		} else {
			rewrite(name, false, pose.Direction)
		}
	}
	if space.Angles != "" {
		c.warnOfDegrees(space.Angles)
		rewrite(space.Angles, space.Creates, pose.Turned)
	}
	return diagnostic
}

// warnOfDegrees looks at the call's own angles, which the model will see only with those of the frame.
func (c *placing) warnOfDegrees(argument string) {
	angles, _, _ := blender.Vector(c.argument(argument))
	if axis := slices.IndexFunc(angles[:], blender.LooksLikeDegrees); axis >= 0 {
		c.state.Report(blender.DegreesWarning(c.call.CallSite().ArgumentAt(diag.Argument{Name: argument, Item: axis + 1}), angles[axis]))
	}
}

func isFinite(v geometry.Vec) bool {
	return math.Abs(v[0])+math.Abs(v[1])+math.Abs(v[2]) <= math.MaxFloat64
}

// finish follows a call that has been sent, and adds those that must come after it.
func (c *placing) finish() *diag.Diagnostic {
	if c.lifted.object != nil && c.space.UsesOrigin && !c.space.UsesAxes { // its origin is now the frame's
		c.lifted.location = c.frame.Pose.Origin
	}
	diagnostic := c.noteNames()
	if c.frame != nil && c.frame.Turns && c.space.Creates && c.space.Angles == "" && c.created != "" && diagnostic == nil {
		c.follow(blender.TransformTool, new(value.MapBuilder).Add("name", value.String(c.created)).Add("rotation", flow.ListOf(c.frame.Pose.Angles)))
	}
	return diagnostic
}

// follow adds a call that completes this one. It has the same keys, such as optional, so that the two stay or go together.
func (c *placing) follow(tool string, arguments *value.MapBuilder) {
	var fields value.MapBuilder
	for key, field := range c.call.Fields().Entries() {
		if key != "id" {
			fields.Add(key, field)
		}
	}
	c.addCall(c.call, fields.Map(), tool, arguments)
}
