package blender

import (
	"context"
	"crypto/sha256"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"wfc/internal/value"
)

// A run marks each object that it creates with a custom property, so that a later run can replace those and no others:
//
//	wfc = "1/table.yaml/9f86d081884c7d65/Leg_00"
//
// The parts are the version of this format, the name of the workflow's file, a hash of that file's whole path, and the
// object's name. A mark counts only while the object has that name. So a copy, which Blender gives the properties
// of its original, does not count as marked, and nor does an object that the user has renamed.
//
// Marks are saved in users' .blend files, so every later release must understand them.
const (
	markProperty = "wfc"
	markVersion  = "1"
)

// Owner identifies a workflow in the marks of its objects. The zero Owner marks nothing.
type Owner struct {
	prefix string
}

// OwnerAt returns the owner for the absolute path of a workflow's file. The path is hashed, since .blend files are shared.
func OwnerAt(path string) Owner {
	hash := sha256.Sum256([]byte(path))
	return Owner{fmt.Sprintf("%s/%s/%x/", markVersion, strings.ToValidUTF8(filepath.Base(path), "?"), hash[:8])}
}

// IsZero reports whether this is the zero Owner.
func (o Owner) IsZero() bool { return o.prefix == "" }

// LacksToolToReplace returns a tool that the server would need for Marked and Delete, or "" if it has them all.
func (s Server) LacksToolToReplace() string {
	for _, tool := range []string{snapshotTool, getPropertiesTool, setPropertyTool, deleteTool} {
		if !s.Lists(tool) {
			return tool
		}
	}
	return ""
}

// Marked lists the objects of a scene that have an owner's mark under their present name. It asks about each object once.
func (s Server) Marked(ctx context.Context, scene *Snapshot, owner Owner) (names []string, err error) {
	for _, o := range scene.objects {
		mark, err := s.markOf(ctx, o.name)
		if err != nil {
			return nil, err
		}
		if mark == owner.prefix+o.name && !owner.IsZero() {
			names = append(names, o.name)
		}
	}
	return names, nil
}

func (s Server) markOf(ctx context.Context, name string) (string, error) {
	if !s.Lists(getPropertiesTool) {
		return "", nil
	}
	properties, err := s.askForMap(ctx, "properties", getPropertiesTool, texts("object_name", name))
	return properties.Field(markProperty).AsString(), err
}

// setMark removes the mark if it is given "".
func (s Server) setMark(ctx context.Context, name, mark string) error {
	if !s.Lists(setPropertyTool) {
		return nil
	}
	arguments := texts("object_name", name, "property_name", markProperty, "property_value", mark)
	if mark == "" {
		arguments.Add("delete", value.Bool(true))
	}
	_, err := s.Call(ctx, setPropertyTool, arguments.Map())
	return err
}

// marks is what a run knows of the objects that are its own.
type marks struct {
	owner Owner
	own   map[*Object]bool
	due   []*Object // those whose marks are missing, or hold an earlier name
	// foreignNames holds each name that an object which is not the run's has had.
	foreignNames map[string]bool
	// areHeldBack puts the marks off until the run ends. Each mark is a step in Blender's history, which an undo would count.
	areHeldBack bool
}

// IsUndo reports whether a tool walks through Blender's history step by step.
func IsUndo(tool string) bool { return tool == "system_undo" || tool == "system_redo" }

func (m *marks) claim(o *Object) {
	m.own[o] = true
	m.due = append(m.due, o)
}

func (m *marks) noteRename(o *Object) {
	if m.own[o] {
		m.due = append(m.due, o)
	} else {
		m.foreignNames[o.Name] = true
	}
}

// followOwnership decides whose objects the last call has made. sources are the objects that it named, as they were before it.
// An object is the run's if the run created it, and nothing else has gone into it.
func (l *Live) followOwnership(t *Tool, call Call, sources []*Object) {
	c, own := &l.real.call, l.marks.own
	isForeign := func(o *Object) bool { return !own[o] }
	isForeignAndGone := func(o *Object) bool { return o != nil && o.isGone && isForeign(o) }
	switch o := c.named; {
	case t.effect == addsSeveral: // the pieces of the user's object stay the user's
		l.ownsNextObjects = !slices.ContainsFunc(sources, isForeign)
	case RestoresScene(call): // a name may now be back with the user's object
		for o := range own {
			if l.marks.foreignNames[o.Name] {
				delete(own, o)
			}
		}
	case t.joins() && slices.ContainsFunc(sources, isForeign):
		delete(own, sources[len(sources)-1])
	case o == nil:
	case c.isRename:
		l.marks.noteRename(o)
	case !slices.ContainsFunc(sources, isForeignAndGone): // the mesh that takes the place of the user's metaball is the user's
		l.marks.claim(o)
	}
}

func (t *Tool) joins() bool { return len(t.objects) > 0 && t.objects[0].action == Join }

// unmarkBefore removes a mark that a call would make untrue. It comes before the call, since the run may not live to see its end.
func (l *Live) unmarkBefore(ctx context.Context, t *Tool, call Call) error {
	own := l.marks.own
	if o := l.renamedBy(t, call); o != nil && !o.isAssumed && !own[o] {
		// The user's copy of "Leg" still has the mark of "Leg", which would count again under that name.
		asked := call.Params().Field("new_name").AsString() + call.Params().Field("name").AsString()
		return l.unmarkForeign(ctx, o, func(mark string) bool { return asked != o.Name && strings.HasSuffix(mark, "/"+asked) })
	}
	parts := l.mentioned(t, call)
	if !t.joins() || len(parts) == 0 {
		return nil
	}
	switch into := parts[len(parts)-1]; {
	case into == nil || !slices.ContainsFunc(parts, func(o *Object) bool { return o != into && !own[o] }):
		return nil
	case !own[into]:
		return l.unmarkForeign(ctx, into, func(mark string) bool { return mark != "" })
	case l.marks.areHeldBack:
		delete(own, into)
		return nil
	default:
		delete(own, into)
		return describeMarking("remove the mark of", into, l.server.setMark(ctx, into.Name, ""))
	}
}

// unmarkForeign writes to an object that the run has not made only if it has a mark that must go.
func (l *Live) unmarkForeign(ctx context.Context, o *Object, mustGo func(mark string) bool) error {
	mark, err := l.server.markOf(ctx, o.Name)
	if err == nil && mustGo(mark) {
		err = l.server.setMark(ctx, o.Name, "")
	}
	return describeMarking("remove the mark of", o, err)
}

// WriteMarks marks the run's objects that lack their mark. A run calls it once more as it ends.
func (l *Live) WriteMarks(ctx context.Context) error {
	m := &l.marks
	if len(m.due) > 0 && m.areHeldBack && l.mayBeOutOfDate {
		if _, err := l.rereadScene(ctx); err != nil {
			return err
		}
	}
	due := m.due
	m.due = nil
	for _, o := range due {
		if m.own[o] && !o.isGone && !m.owner.IsZero() {
			if err := l.server.setMark(ctx, o.Name, m.owner.prefix+o.Name); err != nil {
				return describeMarking("mark", o, err)
			}
		}
	}
	return nil
}

// ClaimMarked makes the objects that have the workflow's mark the run's own. A resumed run needs that if it cannot
// tell from its journal which objects it has made, as after an import.
func (l *Live) ClaimMarked(names []string) {
	for _, name := range names {
		if o := l.real.objects.byName[name]; o != nil {
			l.marks.own[o], o.isGiven = true, false
		}
	}
}

// HasUnknownObjects reports whether the calls so far may have made objects whose names are not known.
func (l *Live) HasUnknownObjects() bool { return l.real.unknownObjectsCause != nil }

func describeMarking(verb string, o *Object, err error) error {
	if err != nil {
		return fmt.Errorf("cannot %s the object %q: %w", verb, o.Name, err)
	}
	return nil
}
