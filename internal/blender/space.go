package blender

import (
	"strings"

	"wfc/internal/geometry"
	"wfc/internal/value"
)

// Space is the column of the table of tools that says what a call has to do with places in the world.
// A frame needs it to move the call. The zero Space is that of a call which does the same wherever its objects stand.
type Space struct {
	// Points and Directions are the arguments that are such, in the world's coordinates.
	Points, Directions []string
	// HasNormal is set if its direction is that of a plane. Blender holds each of the three numbers between -1 and 1.
	HasNormal bool
	// Angles is the argument that gives an object its rotation, if there is one.
	Angles string
	// Creates is set if the call makes an object, which stands at the first of Points, or else unturned at the origin.
	Creates bool
	// UsesAxes is set if it edits a mesh along the world's axes, and UsesOrigin if about the world's origin or some point.
	// No argument can turn or move those, so the object itself has to be taken to the world's frame for the call.
	UsesAxes, UsesOrigin bool
	// Obstacle says why no frame can hold the call. If it only MeasuresWorld, one that neither moves nor turns can.
	Obstacle      string
	MeasuresWorld bool
}

const (
	locationArgument = "location"
	rotationArgument = "rotation"
)

// The entries that several rows share.
var (
	createsTurned   = Space{Points: []string{locationArgument}, Angles: rotationArgument, Creates: true}
	createsUnturned = Space{Points: []string{locationArgument}, Creates: true}
	cutsAlongPlane  = Space{Points: []string{"plane_co"}, Directions: []string{"plane_no"}, HasNormal: true}
	turnsAboutPoint = Space{UsesAxes: true, UsesOrigin: true}
	aroundCenter    = Space{Points: []string{"center"}, Directions: []string{"delta"}}
	measuresWorld   = Space{Obstacle: "it measures along the world's axes", MeasuresWorld: true}
	importsObjects  = Space{Obstacle: "the file decides where its objects stand, and what they are named"}
	isMacro         = Space{Obstacle: "a macro works along the world's axes"}
	dependsOnView   = Space{Obstacle: "what it does depends on the view"}
	changesAll      = Space{Obstacle: "it changes the whole scene"}
)

// Space returns the tool's entry. For a few tools that depends on the call's arguments. argument returns null for one that is absent.
func (t *Tool) Space(argument func(name string) value.Value) Space {
	var space Space
	if t.space != nil {
		space = *t.space
	}
	is := func(name, word string) bool {
		return strings.EqualFold(strings.TrimSpace(argument(name).AsString()), word)
	}
	switch t.name {
	case "mesh_transform_selected":
		space.UsesAxes = !argument("rotate").IsNull() || !argument("scale").IsNull()
		space.UsesOrigin = space.UsesAxes && is("pivot", "CURSOR")
	case "modeling_set_origin":
		space.UsesOrigin = is("type", "ORIGIN_CURSOR")
	case "scene_create":
		if is("action", "camera") { // a light and an empty ignore it
			space.Angles = rotationArgument
		}
	case "lattice_create":
		if !argument("target_object").IsNull() {
			space = Space{Obstacle: "with target_object it is fitted along the world's axes"}
		}
	}
	return space
}

// HasFixedSpace reports whether Space is the same for all calls of the tool.
func (t *Tool) HasFixedSpace() bool {
	isFixed := true
	t.Space(func(string) value.Value { isFixed = false; return value.Value{} })
	return isFixed
}

// IsEdit reports whether the tool works only on the active mesh, or only changes the mode.
func (t *Tool) IsEdit() bool { return strings.HasPrefix(t.name, "mesh_") || t.effect == setsMode }

// IsSurelyBlenders is like IsTool, but is false for a family whose name another server's tools may well have, such as export_.
func (t *Tool) IsSurelyBlenders() bool { return t != &unknownTool && !t.hasCommonName }

// ActivatesNamed reports whether the object that the argument "name" names is the active one after the call.
func (t *Tool) ActivatesNamed() bool {
	return t.space != nil && t.space.Creates && t.name != "scene_create" ||
		t.name == "scene_set_active_object" || t.name == "modeling_apply_modifier" || t.name == "modeling_set_origin"
}

// Deletes reports whether the tool only deletes an object.
func (t *Tool) Deletes() bool { return t.effect == deletesObject }

// DetailForFrames says how much of the model is needed to place the calls that come after one of this tool. isNamed is set if the
// call surely names any object that it creates. It reports false if the names in the calls are enough.
func (t *Tool) DetailForFrames(isNamed bool) (detail Detail, isNeeded bool) {
	switch t.name {
	case "modeling_set_origin": // where that leaves the object depends on its mesh
		return Meshes, true
	case "modeling_create_primitive":
		return Names, !isNamed
	case "modeling_transform_object", "modeling_add_modifier", "modeling_apply_modifier", "scene_delete_object":
		return Names, false
	}
	return Names, t.IsSurelyBlenders() && !strings.HasPrefix(t.name, "material_")
}

// The tools of the calls that frames add.
const (
	TransformTool = "modeling_transform_object"
	RenameTool    = "scene_rename_object"
)

// Vector reads a point, a direction or some angles as the server does, for which text may stand. isGiven is false for null and [].
func Vector(v value.Value) (vector geometry.Vec, isGiven, ok bool) {
	if v.Kind() == value.KindString {
		var err error
		if v, err = value.FromJSON(v.AsString()); err != nil {
			return vector, true, false
		}
	}
	if v.IsNull() || v.Kind() == value.KindList && v.Len() == 0 {
		return vector, false, true
	}
	ok = v.Kind() == value.KindList && v.Len() == len(vector)
	for i := 0; ok && i < len(vector); i++ {
		vector[i], ok = asNumber(v.Items()[i])
	}
	return vector, true, ok
}

// DefaultName returns the name that Blender gives to a primitive of some type. It returns "" for any other tool.
func (t *Tool) DefaultName(primitiveType value.Value) string {
	if t.effect != addsPrimitive {
		return ""
	}
	return findPrimitive(strings.ToUpper(strings.TrimSpace(primitiveType.AsString()))).defaultName
}

// KnownPlacement says which of the object's location and rotation the model is sure of.
func (o *Object) KnownPlacement() (location, rotation bool) {
	return !o.lacksLocation, !o.lacksRotation
}
