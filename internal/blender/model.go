package blender

import (
	"maps"
	"slices"

	"wfc/internal/diag"
	"wfc/internal/geometry"
	"wfc/internal/value"
)

// Model is the part of a scene that knows its objects, materials and mode, and on request their meshes.
//
// It starts empty. A call that Blender would refuse is noticed, and then followed as far as
// it can be, so that one mistake does not make the calls after it look wrong too.
type Model struct {
	// Notices holds what was amiss with the last call, and Sizes the sizes and scales that it gave.
	Notices []Notice
	Sizes   []Size
	// CreatedObjects and CreatedMaterials have the place of the first call to give each name.
	CreatedObjects, CreatedMaterials map[string]diag.Range
	// ChecksSpelling asks for notices about unknown tools and arguments, which otherwise only a model with meshes gives.
	ChecksSpelling bool
	// WasCleared is set once a call has emptied the scene, so that it has nothing from before but perhaps lights and cameras.
	WasCleared bool

	objects   names[*Object]
	order     []*Object // as they were created; some may be gone
	created   int
	endings   map[string]ending
	assumed   map[string]*Object // stand-ins for what calls name and the model lacks
	materials names[*Material]

	active *Object
	// alsoSelected are the objects that were active before a tool made another one so, and did not deselect them.
	alsoSelected []*Object
	// lostActive is the call that removed the active object. Until one does, the real scene may have one that the model lacks.
	lostActive diag.CallSite
	mode       string
	modeSetAt  diag.CallSite
	// lostTrack is the unknown tool that may have changed the mode or the active object, until a call sets them again.
	lostTrack *Doubt

	refusal *diag.Diagnostic
	// hasMissedCall is set if the model has not followed some call, because its step failed or its arguments are not known yet.
	// hasMissedNames is set if such a call may have created, deleted or renamed objects.
	hasMissedCall, hasMissedNames bool
	unknownObjectsCause           *Doubt            // the first call that may have added objects with unpredictable names, or nil
	perhapsCreated                map[string]*Doubt // calls that may have added an object of one name

	// patterns has what bounds has found for each. matchedUpTo is the number of the newest object that it has looked at.
	patterns    map[string]*matches
	matchedUpTo int

	builder
	call call // the one that is being followed, or was followed last
}

// The modes that calls behave differently in.
const (
	objectMode = "OBJECT"
	editMode   = "EDIT"
)

// Given is what a context file says of the scene.
type Given struct {
	ActiveObject, Mode string
	Dimensions         value.Value
	At                 diag.Range // the name of the active object
}

func newModel(given Given, budget *geometry.Budget) *Model {
	m := &Model{
		CreatedObjects: map[string]diag.Range{}, CreatedMaterials: map[string]diag.Range{}, endings: map[string]ending{},
		assumed: map[string]*Object{}, perhapsCreated: map[string]*Doubt{}, mode: objectMode, builder: builder{budget: budget},
		patterns: map[string]*matches{},
	}
	if given.ActiveObject == "" {
		return m
	}
	site := givenSite(given.At)
	if size, ok := ReadDimensions(given.Dimensions); ok {
		m.active = m.add(given.ActiveObject, meshObject, site)
		m.active.isGiven, m.active.lacksLocation, m.active.lacksRotation = true, true, true
		m.guessBox(m.active, geometry.Vec(size), &Doubt{CallSite: site, Reason: "the context gives only its dimensions", strength: premise})
	} else {
		m.active = m.standIn(given.ActiveObject)
		m.active.isGiven = true
	}
	if slices.Contains(modes, given.Mode) {
		m.mode, m.modeSetAt = given.Mode, site
	}
	return m
}

func (m *Model) follow(t *Tool, from Call) {
	m.Notices, m.Sizes = m.Notices[:0], m.Sizes[:0]
	m.call = call{Model: m, tool: t, name: from.Tool(), params: from.Params(), site: from.CallSite(), isTurned: from.IsTurned()}
	m.call.checkNames()
	t.follow(&m.call)
	m.checkWork(m.call.site)
}

// MissNames says that the objects may have changed in an unknown way. There are no notices about names after it.
func (m *Model) MissNames() { m.hasMissedNames = true }

// Active returns the name of the active object, or "".
func (m *Model) Active() string {
	if m.active == nil || m.active.isAssumed {
		return ""
	}
	return m.active.Name
}

// ActiveObject returns the active object, which may only stand in for one that the model lacks, or nil.
func (m *Model) ActiveObject() *Object { return m.active }

// Object returns the object that the calls so far have made under a name, or nil.
func (m *Model) Object(name string) *Object {
	if o := m.objects.byName[name]; o != nil && !o.isGiven {
		return o
	}
	return nil
}

// LastUnnamed returns the object that the last call has made without naming it, or nil.
func (m *Model) LastUnnamed() *Object {
	if m.call.askedName != "" {
		return nil
	}
	return m.call.named
}

// IsEditing reports whether Blender is in edit mode. isKnown is false until a call or the context has set the mode.
func (m *Model) IsEditing() (isEditing, isKnown bool) { return m.mode == editMode, m.modeSetAt != nil }

// Mode returns Blender's mode, such as OBJECT.
func (m *Model) Mode() string { return m.mode }

// Objects lists the objects in the order of their creation.
func (m *Model) Objects() []*Object {
	m.order = slices.DeleteFunc(m.order, func(o *Object) bool { return o.isGone })
	return m.order
}

// Unseen returns a call that may have added objects which the model lacks, or nil.
func (m *Model) Unseen() *Doubt {
	if m.unknownObjectsCause != nil || len(m.perhapsCreated) == 0 {
		return m.unknownObjectsCause
	}
	return m.perhapsCreated[slices.Min(slices.Collect(maps.Keys(m.perhapsCreated)))]
}

// Refusal returns an error at the first call that Blender would refuse, or nil. If an
// error has kept a call from the model before that, it is one that is already reported.
func (m *Model) Refusal() *diag.Diagnostic {
	if m.refusal == nil && m.hasMissedCall {
		return diag.AlreadyReported()
	}
	return m.refusal
}

// HasMissedCall reports whether an error has kept a call from the model.
func (m *Model) HasMissedCall() bool { return m.hasMissedCall }

// IsPartial reports whether the real scene has objects whose shape the model cannot even guess.
func (m *Model) IsPartial() bool {
	return m.Unseen() != nil || slices.ContainsFunc(m.Objects(), (*Object).hasUnknownShape) || len(m.assumed) > 0
}
