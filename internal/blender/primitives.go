package blender

import (
	"wfc/internal/blender/editmesh"
	"wfc/internal/diag"
	"wfc/internal/geometry"
)

// primitive is a row of the table of primitives.
type primitive struct {
	kind, defaultName      string
	obeysSize, obeysRadius bool
}

var primitives = []primitive{
	{"CUBE", "Cube", true, false},
	{"PLANE", "Plane", true, false},
	{"CYLINDER", "Cylinder", true, true},
	{"CONE", "Cone", true, true},
	{"SPHERE", "Sphere", false, true},
	{"TORUS", "Torus", false, false},
	{"MONKEY", "Suzanne", true, false},
}

// primitiveTypes are the words for them. The last three are other words for the sphere and the monkey.
var primitiveTypes = []string{"CUBE", "PLANE", "CYLINDER", "CONE", "SPHERE", "TORUS", "MONKEY", "UV_SPHERE", "ICOSPHERE", "SUZANNE"}

// refusedArguments are in the tool's schema, but it fails if one is given.
var refusedArguments = []string{"scale", "segments", "rings", "subdivisions", "collection_name"}

// primitiveType returns a cube for a type that is wrong.
func (c *call) primitiveType() *primitive {
	return findPrimitive(c.choice("primitive_type", primitiveTypes))
}

func findPrimitive(kind string) *primitive {
	switch kind {
	case "UV_SPHERE", "ICOSPHERE":
		kind = "SPHERE"
	case "SUZANNE":
		kind = "MONKEY"
	}
	for i := range primitives {
		if primitives[i].kind == kind {
			return &primitives[i]
		}
	}
	return &primitives[0]
}

func (c *call) createPrimitive() {
	p := c.primitiveType()
	for _, name := range refusedArguments {
		if c.has(name) {
			d := c.failing(diag.Argument{Name: name, IsKey: true}, "%s fails if it is given %s", c.name, name)
			if name == "scale" {
				d.Notef("create the object, and then give the scale to modeling_transform_object")
			}
			c.refuse(d)
		}
	}
	size, radius := c.dimension(p, "size", 2, p.obeysSize), c.dimension(p, "radius", 1, p.obeysRadius)
	place := geometry.At(geometry.Vec{})
	place.Location, _ = c.vector("location", place.Location)
	place.Rotation = c.angles("rotation", place.Rotation)
	if c.mode == editMode && c.active.kind == meshObject {
		c.edit()
		c.addToEdited(p, size, radius, place)
		return
	}
	o := c.create("name", p.defaultName, meshObject)
	o.Placement, o.isFlat = place, p.kind == "PLANE"
	c.activate(o)
	if c.buildsMeshes() {
		c.doubtMonkey(o, p)
		c.extend(o, c.primitiveMesh(p.kind, size, radius))
	}
}

// dimension reads the size or the radius. One that the primitive does not obey is harmless beside one that it does.
func (c *call) dimension(p *primitive, name string, absent float64, isObeyed bool) float64 {
	length := c.number(name, absent)
	switch {
	case !c.has(name):
	case isObeyed:
		size := Size{diag.Argument{Name: name}, length, "the object collapses"}
		if p.kind == "CUBE" {
			size.Consequence = "Blender builds a cube of 1 m in its place"
		}
		c.Sizes = append(c.Sizes, size)
	case !p.obeysSize && !p.obeysRadius:
		c.ignore(diag.Argument{Name: name, IsKey: true}, "a torus ignores %s", name).
			Notef("its radii are always 1 and 0.25; scale it with modeling_transform_object")
	case p.obeysSize && !c.has("size"):
		c.ignore(diag.Argument{Name: name, IsKey: true}, "a %s ignores radius", p.kind).Notef("give it a size")
	case p.obeysRadius && !c.has("radius"):
		c.ignore(diag.Argument{Name: name, IsKey: true}, "a %s ignores size", p.kind).Notef("give it a radius")
	}
	return length
}

// addToEdited follows a primitive that is created in edit mode. It becomes a part of the edited mesh, and its only selection.
func (c *call) addToEdited(p *primitive, size, radius float64, place geometry.Placement) {
	o := c.active
	if c.knowsMode() {
		d := c.warning(diag.EditModeCreate, diag.Argument{}, "this is created in edit mode, so it becomes a part of the edited object")
		if c.text("name") != "" && o.Name != "" {
			d.Notef("the name goes to that object, which was %q", o.Name)
		}
		c.surprise(c.explainMode(d))
	}
	if old := o.Name; c.text("name") != "" {
		c.rename(o, "name")
		if !c.knowsMode() { // the mode may have been left by a call that the model lacks
			delete(c.endings, old)
			c.MissNames()
		}
	}
	o.isFlat = false
	if c.buildsMeshes() {
		c.selectAll(o, false)
		c.doubtMonkey(o, p)
		c.extend(o, c.primitiveMesh(p.kind, size, radius).Transformed(c.toLocal(o).Mul4(place.Matrix())))
	}
}

func (c *call) doubtMonkey(o *Object, p *primitive) {
	if p.kind == "MONKEY" {
		o.base.doubt = o.base.doubt.and(&Doubt{CallSite: c.site, Reason: "the monkey is not modelled"})
	}
}

const ringSegments, sphereBands = 32, 16

func (b *builder) primitiveMesh(kind string, size, radius float64) editmesh.Mesh {
	if kind == "CUBE" && size <= 0 {
		size = 1
	}
	size, radius = max(size, 0), max(radius, 0)
	scale := geometry.Vec{size, size, size}
	switch kind {
	case "CYLINDER", "CONE":
		if radius == 0 { // the rings collapse
			return editmesh.New(geometry.Mesh{Vertices: []geometry.Vec{{0, 0, -size / 2}, {0, 0, size / 2}}})
		}
		scale = geometry.Vec{radius, radius, size}
	case "SPHERE":
		if radius == 0 { // Blender then fails to weld the seam and the poles
			return editmesh.New(geometry.Grid(0, ringSegments, sphereBands))
		}
		scale = geometry.Vec{radius, radius, radius}
	case "TORUS":
		scale = geometry.Vec{1, 1, 1}
	case "MONKEY": // an ellipsoid with its bounds
		scale = geometry.Vec{0.6836, 0.4258, 0.4922}.Mul(size)
	}
	return editmesh.New(b.unitMesh(kind).Transformed(geometry.Scaling(scale)))
}

// unitMesh returns a primitive of size and radius 1. All objects of a kind share its faces.
func (b *builder) unitMesh(kind string) geometry.Mesh {
	mesh, isBuilt := b.unitMeshes[kind]
	if isBuilt {
		return mesh
	}
	switch kind {
	case "CUBE":
		mesh = geometry.Cuboid(geometry.Box{Min: geometry.Vec{-0.5, -0.5, -0.5}, Max: geometry.Vec{0.5, 0.5, 0.5}})
	case "PLANE":
		mesh = geometry.Grid(1, 1, 1)
	case "CYLINDER":
		mesh = geometry.Cylinder(1, 1, ringSegments)
	case "CONE":
		mesh = geometry.Cone(1, 1, ringSegments)
	case "TORUS":
		mesh = geometry.Torus(1, 0.25, 48, 12)
	default:
		mesh = geometry.Sphere(1, ringSegments, sphereBands)
	}
	if b.unitMeshes == nil {
		b.unitMeshes = map[string]geometry.Mesh{}
	}
	b.unitMeshes[kind] = mesh
	return mesh
}
