// Package blender holds what wfc knows about Blender and the tools of
// blender-ai-mcp: one table of tools, and the one scene that follows calls
// through it. Nothing else in wfc names a tool.
package blender

import (
	"wfc/internal/diag"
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

	objects *Objects // nil unless someone has asked for them
}

// NewScene starts from a scene with this many objects.
func NewScene(objectCount float64) *Scene { return &Scene{objectCount: objectCount} }

// TrackObjects makes the scene follow its objects by name from now on, which takes
// memory for each of them. active is the active object of the given scene, or "".
func (s *Scene) TrackObjects(active string) *Objects {
	s.objects = &Objects{Created: map[string]diag.Range{}, byName: map[string]*object{}, lastSuffix: map[string]int{}}
	if active != "" {
		s.objects.byName[active] = &object{exists: true}
	}
	return s.objects
}

// Apply follows the call that is written at a place. params is asked for only if it matters.
//
// A call that is not sent, because of an error, still changes the names that
// conditions see, so that they raise no false errors. It changes no object.
func (s *Scene) Apply(t *Tool, params func() value.Value, at diag.Range, isSent bool) {
	switch t.effect {
	case setsMode:
		if mode := params().Field("mode"); !mode.IsNull() {
			s.mode = mode
		}
	case selectsAllOrNone:
		if action := params().Field("action").AsString(); action == "all" || action == "none" {
			s.hasSelection = value.Bool(action == "all")
		}
	case selectsSome:
		s.hasSelection = value.Bool(true)
	case addsPrimitive:
		s.objectCount, s.countChanged = s.objectCount+1, true
	case deletesObject:
		s.objectCount, s.countChanged = max(s.objectCount-1, 0), true
	}
	if s.objects != nil && isSent {
		s.objects.apply(t, params(), at)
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
