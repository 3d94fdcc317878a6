package symbolic

import (
	"cmp"
	"slices"

	"wfc/internal/analysis/symbolic/term"
	"wfc/internal/geometry"
	"wfc/internal/lang/workflow"
)

// This file and the next two do with terms what package frame does with values, by the same table of tools. They know less than
// it does of the scene, such as which names Blender gives to copies. A back end must therefore check its result against the source.

// vector is a point, a direction or three angles.
type vector [3]*term.Term

// termFrame is flow.Frame with terms. All but made is for the frame and those around it together.
type termFrame struct {
	outer          *termFrame
	step           *workflow.Step
	origin, angles vector
	prefix         *term.Term
	moves, turns   bool
	// made has the names of the objects that it has created so far, as they are written in it.
	made []*term.Term
	// ownPrefix is the step's own.
	ownPrefix *term.Term
}

func (ev *Evaluator) zero() vector { return vector{ev.Zero, ev.Zero, ev.Zero} }

// inFrame returns a function that does some work in a step's frame, if it has one.
func (ev *Evaluator) inFrame(step *workflow.Step, work func()) func() {
	if step.Frame == nil {
		return work
	}
	return func() {
		outer := ev.frame
		if ev.frame = ev.newFrame(step); ev.frame != nil {
			work()
			if step.Frame.Rotate != nil {
				ev.lower()
			}
		}
		ev.frame = outer
	}
}

// newFrame returns nil after an error.
func (ev *Evaluator) newFrame(step *workflow.Step) *termFrame {
	outer := cmp.Or(ev.frame, &termFrame{origin: ev.zero(), angles: ev.zero(), prefix: ev.String("")})
	inner, ok := *outer, true
	inner.outer, inner.step, inner.made, inner.ownPrefix = ev.frame, step, nil, ev.String("")
	if n := step.Frame.At; n != nil {
		var at vector
		if at, ok = ev.vectorOf(ev.node(n, AsGiven)); ok {
			inner.origin, inner.moves = ev.point(outer, at), true
		}
	}
	if n := step.Frame.Rotate; n != nil && ok {
		given := ev.Distribute([]*term.Term{ev.node(n, AsGiven)}, func(x []*term.Term) *term.Term {
			if x[0].IsNumeric() {
				return ev.List(ev.Zero, ev.Zero, x[0])
			}
			return x[0]
		})
		if inner.angles, ok = ev.vectorOf(given); ok {
			ev.At = n.At
			inner.angles, ok = ev.turned(outer, inner.angles)
		}
		inner.moves, inner.turns = true, true
	}
	if n := step.Frame.Prefix; n != nil && ok {
		inner.ownPrefix = ev.Print(ev.node(n, AsGiven), nil)
		inner.prefix = ev.Join(outer.prefix, inner.ownPrefix)
	}
	if !ok {
		return nil
	}
	return &inner
}

// vectorOf takes a list of three numbers apart, or reports why it cannot. As in a frame's keys, omit stands for zeros.
func (ev *Evaluator) vectorOf(list *term.Term) (v vector, ok bool) {
	for i := range v {
		item := ev.Distribute([]*term.Term{list}, func(x []*term.Term) *term.Term {
			if x[0].Kind == term.Known && x[0].Value.IsNull() {
				return ev.Zero
			}
			return ev.Apply("[]", x[0], ev.Number(float64(i)))
		})
		if v[i] = ev.need(item, (*term.Term).IsNumeric, "move or turn by this"); v[i] == nil {
			return v, false
		}
	}
	return v, true
}

// known returns the numbers of a vector, if all are known.
func (v vector) known() (numbers geometry.Vec, areKnown bool) {
	for i, t := range v {
		if numbers[i] = t.Value.Float(); t.Kind != term.Known {
			return numbers, false
		}
	}
	return numbers, true
}

func (ev *Evaluator) knownVector(numbers geometry.Vec) vector {
	return vector{ev.Number(numbers[0]), ev.Number(numbers[1]), ev.Number(numbers[2])}
}

func (ev *Evaluator) sum(a, b vector) vector {
	return vector{ev.Apply("+", a[0], b[0]), ev.Apply("+", a[1], b[1]), ev.Apply("+", a[2], b[2])}
}

func (ev *Evaluator) point(f *termFrame, v vector) vector {
	return ev.sum(f.origin, ev.direction(f, v))
}

func (ev *Evaluator) direction(f *termFrame, v vector) vector {
	for axis, angle := range f.angles {
		sin, cos := ev.Apply("sin", angle), ev.Apply("cos", angle)
		if angle.Kind == term.Known { // exactly, at a quarter turn
			s, c := geometry.SinCos(angle.Value.Float())
			sin, cos = ev.Number(s), ev.Number(c)
		}
		a, b := v[(axis+1)%3], v[(axis+2)%3]
		v[(axis+1)%3] = ev.Apply("-", ev.Apply("*", a, cos), ev.Apply("*", b, sin))
		v[(axis+2)%3] = ev.Apply("+", ev.Apply("*", a, sin), ev.Apply("*", b, cos))
	}
	return v
}

// turned returns what a frame makes of an object's angles. If they neither add to the frame's nor are all known, it reports that.
func (ev *Evaluator) turned(f *termFrame, angles vector) (_ vector, ok bool) {
	axesOf := func(v vector) (mayTurn [3]bool) {
		for i, t := range v {
			mayTurn[i] = t.Kind != term.Known || t.Value.Truth()
		}
		return mayTurn
	}
	if geometry.AnglesAdd(axesOf(f.angles), axesOf(angles)) {
		return ev.sum(f.angles, angles), true
	}
	outer, isOuterKnown := f.angles.known()
	if inner, isInnerKnown := angles.known(); isOuterKnown && isInnerKnown {
		return ev.knownVector(geometry.NewPose(geometry.Vec{}, outer).Turned(inner)), true
	}
	failure := ev.Refuse(slices.Concat(f.angles[:], angles[:]), "combine this rotation with that of the frame around it")
	ev.Report(failure.Problem.Notef("it can if both are constant, or if no axis of the inner one comes later in X, Y, Z than any of the outer one"))
	return angles, false
}
