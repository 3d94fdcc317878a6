package blender

import (
	"context"
	"fmt"
	"slices"

	"wfc/internal/diag"
	"wfc/internal/value"
)

// Snapshot is the real scene at one moment: its objects, the active one and the mode.
type Snapshot struct {
	objects      []realObject
	active, mode string
}

type realObject struct {
	name     string
	kind     objectKind
	isHidden bool
}

// ReadSnapshot reads the scene. The snapshot is nil if the server has no tool for that.
func (s Server) ReadSnapshot(ctx context.Context) (*Snapshot, error) {
	if !s.Lists(snapshotTool) {
		return nil, nil
	}
	state, err := s.askForMap(ctx, "snapshot", snapshotTool, texts())
	if err != nil {
		return nil, err
	}
	objects := state.Field("objects")
	isUnnamed := func(o value.Value) bool { return o.Field("name").AsString() == "" }
	if objects.Kind() != value.KindList || slices.ContainsFunc(objects.Items(), isUnnamed) {
		return nil, fmt.Errorf("%s has answered without a list of named objects: %s", snapshotTool, state.Brief())
	}
	snapshot := &Snapshot{active: state.Field("active_object").AsString(), mode: modeMeantBy(state.Field("mode").AsString())}
	for _, o := range objects.Items() {
		isHidden := value.Identical(o.Field("visible"), value.Bool(false))
		snapshot.objects = append(snapshot.objects, realObject{o.Field("name").AsString(), kindOf(o.Field("type").AsString()), isHidden})
	}
	return snapshot, nil
}

// kindOf reads Blender's type of an object.
func kindOf(objectType string) objectKind {
	switch objectType {
	case "MESH":
		return meshObject
	case "CURVE", "SURFACE", "FONT", "META":
		return curveObject
	case "ARMATURE", "LATTICE":
		return rigObject
	case "LIGHT":
		return lightObject
	case "CAMERA":
		return cameraObject
	}
	return emptyObject
}

// Without returns the scene as it will be once some objects are deleted.
func (s *Snapshot) Without(names []string) *Snapshot {
	if len(names) == 0 {
		return s
	}
	isDeleted := map[string]bool{}
	for _, name := range names {
		isDeleted[name] = true
	}
	rest := *s
	rest.objects = slices.DeleteFunc(slices.Clone(s.objects), func(o realObject) bool { return isDeleted[o.name] })
	if isDeleted[s.active] {
		rest.active, rest.mode = "", objectMode
	}
	return &rest
}

// agreeWith makes the model's objects and mode those of the real scene. It returns the objects that it had to add, and to remove.
func (m *Model) agreeWith(s *Snapshot) (added, removed []*Object) {
	site := givenSite((&diag.Source{Name: "<live scene>", Inline: true}).Range(0, 0))
	isThere := map[string]bool{}
	for _, seen := range s.objects {
		o := m.objects.byName[seen.name]
		if o == nil {
			o = m.addExactly(seen.name, seen.kind, site)
			o.isGiven, added = true, append(added, o)
		}
		o.kind, o.IsHidden, isThere[seen.name] = seen.kind, seen.isHidden, true
	}
	for _, o := range m.Objects() {
		if !isThere[o.Name] {
			m.objects.remove(o.Name)
			o.isGone, removed = true, append(removed, o)
		}
	}
	active, mode := m.objects.byName[s.active], s.mode
	if active == nil || !slices.Contains(modes, mode) {
		mode = objectMode
	}
	if mode != m.mode || active != m.active { // the calls so far do not explain it, so it counts as the user's doing
		m.active, m.mode, m.modeSetAt = active, mode, site
	}
	m.unknownObjectsCause, m.lostTrack = nil, nil
	clear(m.assumed)
	clear(m.perhapsCreated)
	return added, removed
}

// addExactly adds an object under the name that Blender has reported, which may be longer than add allows.
func (m *Model) addExactly(name string, kind objectKind, site diag.CallSite) *Object {
	o := m.add(name, kind, site)
	m.renameExactly(o, name)
	return o
}

func (m *Model) renameExactly(o *Object, name string) {
	m.objects.remove(o.Name)
	o.Name = name
	m.objects.put(name, o)
	delete(m.endings, name)
}
