// Package blender holds what wfc knows about Blender and the tools of
// blender-ai-mcp: one table of tools, and the one scene that follows calls
// through it. Nothing else in wfc names a tool.
package blender

import (
	"context"

	"wfc/internal/geometry"
	"wfc/internal/limit"
	"wfc/internal/value"
)

// Scene is what the calls so far have done to the scene that was given.
// The zero Scene starts with no objects.
type Scene struct {
	mode, hasSelection value.Value // null until a call sets them

	// objectCount is the router's count, which released workflows test. It follows only
	// primitives and deletions, so it may differ from the number of objects.
	objectCount  float64
	countChanged bool

	model *Model // nil unless someone has asked for it
}

// NewScene starts from a scene with this many objects.
func NewScene(objectCount float64) *Scene { return &Scene{objectCount: objectCount} }

// Detail is how much of the model a scene keeps.
type Detail uint8

// The levels of detail.
const (
	Names  Detail = iota // objects, materials, modifiers and the mode, which takes memory for each
	Meshes               // their geometry too
)

// StartModel makes the scene keep a model, before the first call. If it already keeps one, it returns that.
// The context ends the work on meshes.
func (s *Scene) StartModel(ctx context.Context, given Given, detail Detail) *Model {
	switch {
	case s.model != nil:
	case detail == Meshes:
		s.model = newModel(given, geometry.NewBudget(ctx, limit.GeometryWork.Max()))
	default:
		s.model = newModel(given, nil)
	}
	return s.model
}

// Model returns nil unless the scene keeps one.
func (s *Scene) Model() *Model { return s.model }

// Apply follows a call of a tool.
//
// A call that is not sent, because of an error, still changes the names that
// conditions see, so that they raise no false errors. It does not change the model.
func (s *Scene) Apply(t *Tool, call Call, isSent bool) {
	switch t.effect {
	case setsMode:
		if mode := call.Params().Field("mode"); !mode.IsNull() {
			s.mode = mode
		}
	case selectsAllOrNone:
		if action := call.Params().Field("action").AsString(); action == "all" || action == "none" {
			s.hasSelection = value.Bool(action == "all")
		}
	case selectsSome:
		s.hasSelection = value.Bool(true)
	case addsPrimitive:
		s.objectCount, s.countChanged = s.objectCount+1, true
	case deletesObject:
		s.objectCount, s.countChanged = max(s.objectCount-1, 0), true
	}
	if s.model != nil && isSent {
		s.model.follow(t, call)
	}
}

// Changes lists the names that conditions see, and that a call of the tool may change.
func (t *Tool) Changes() []string {
	switch t.effect {
	case setsMode:
		return []string{"current_mode", "mode"}
	case selectsAllOrNone, selectsSome:
		return []string{"has_selection"}
	case addsPrimitive, deletesObject:
		return []string{"object_count"}
	}
	return nil
}

// MissCalls says that an error has kept some calls from the scene. Nothing is concluded from the model after it.
func (s *Scene) MissCalls() {
	if s.model != nil {
		s.model.hasMissedCall = true
	}
}

// Changed is the view that conditions have: the present value of a standard name that a call has changed.
func (s *Scene) Changed(name string) (value.Value, bool) {
	switch name {
	case "current_mode", "mode":
		return s.mode, !s.mode.IsNull()
	case "has_selection":
		return s.hasSelection, !s.hasSelection.IsNull()
	case "object_count":
		return value.Number(s.objectCount), s.countChanged
	}
	return value.Value{}, false
}
