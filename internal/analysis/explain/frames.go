package explain

import (
	"maps"
	"slices"
	"strings"

	"wfc/internal/blender"
	"wfc/internal/geometry"
	"wfc/internal/lang/flow"
	"wfc/internal/value"
)

// Frame is one of the frames that a call is in.
type Frame struct {
	Place
	// Keys are its at, rotate and prefix.
	Keys []Argument `json:"keys"`
	// Gives has each argument that the frame changes, as it is just outside the frame.
	Gives []Argument `json:"gives"`
}

// frames follows a call's arguments outwards, through one frame after another.
func (t argumentTracer) frames(call *flow.Call) (frames []Frame) {
	own, placed := call.Step.Params.Fill(call.Values), call.Params()
	space, soFar := blender.FindTool(call.Tool()).Space(own.Field), maps.Collect(own.Entries())
	for f := call.Placed.Frame; f != nil; f = f.Outer {
		frame, pose := Frame{Place: placeOf(f.Step.Syntax.At), Gives: []Argument{}}, geometry.NewPose(f.At, f.Rotate)
		given := map[string]value.Value{"at": flow.ListOf(f.At), "rotate": flow.ListOf(f.Rotate), "prefix": value.String(f.OwnPrefix())}
		for key, n := range f.Step.Frame.Entries() {
			frame.Keys = t.add(frame.Keys, key, n, given[key])
		}
		for name, last := range placed.Entries() {
			next := soFar[name]
			switch v, _, _ := blender.Vector(next); {
			case value.Equal(last, own.Field(name)) && !slices.Contains(space.Points, name):
			case f.Outer == nil:
				next = last
			case slices.Contains(space.Points, name):
				next = flow.ListOf(pose.Point(v))
			case slices.Contains(space.Directions, name):
				next = flow.ListOf(pose.Direction(v))
			case name == space.Angles && f.Step.Frame.Rotate != nil:
				next = flow.ListOf(pose.Turned(v))
			case next.AsString() != "" && strings.HasSuffix(last.AsString(), f.OwnPrefix()+next.AsString()):
				next = value.String(f.OwnPrefix() + next.AsString())
			}
			if !value.Equal(next, soFar[name]) {
				frame.Gives, soFar[name] = append(frame.Gives, Argument{Path: "params." + name, Value: next}), next
			}
		}
		frames = append(frames, frame)
	}
	return frames
}
