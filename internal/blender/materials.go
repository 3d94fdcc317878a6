package blender

import (
	"slices"

	"wfc/internal/diag"
	"wfc/internal/geometry"
	"wfc/internal/value"
)

// Material is a material of the scene.
type Material struct {
	Name  string
	Color geometry.Color
	// These are from 0 to 1. Blender takes the opacity from Alpha, and not from the colour.
	Metallic, Roughness, Alpha float64
	// realName is the name that Blender's reply gave it in a run, or "".
	realName string
}

func newMaterial(name string) *Material {
	return &Material{Name: name, Color: geometry.Color{0.8, 0.8, 0.8, 1}, Roughness: 0.5, Alpha: 1}
}

// Look returns all that can be seen of the material: its colour, and then Metallic, Roughness and Alpha.
func (m *Material) Look() []float64 { return append(m.Color[:], m.Metallic, m.Roughness, m.Alpha) }

// ColorValue returns the colour as a list, or null for a nil Material.
func (m *Material) ColorValue() value.Value {
	if m == nil {
		return value.Value{}
	}
	return value.List(value.Float(m.Color[0]), value.Float(m.Color[1]), value.Float(m.Color[2]), value.Float(m.Color[3]))
}

func (c *call) addMaterial(name string) *Material {
	m := newMaterial(name)
	m.Name = c.materials.add(name, m)
	return m
}

func (c *call) createMaterial() {
	if _, ok := c.requiredText("name"); !ok {
		return
	}
	m := c.addMaterial(c.newName("name"))
	c.newMaterial = m
	if _, isSeen := c.CreatedMaterials[m.Name]; !isSeen {
		c.CreatedMaterials[m.Name] = c.site.At()
	}
	c.readLook(m)
}

func (c *call) readLook(m *Material) {
	if color := [4]float64{3: 1}; c.numbers("base_color", color[:], "a list of 3 or 4 numbers") {
		for i, channel := range color {
			m.Color[i] = max(channel, 0)
		}
	}
	share := func(name string, absent float64) float64 { return min(max(c.number(name, absent), 0), 1) }
	m.Metallic, m.Roughness, m.Alpha = share("metallic", m.Metallic), share("roughness", m.Roughness), share("alpha", m.Alpha)
}

// material returns the one that the argument material_name names, or a stand-in.
func (c *call) material() *Material {
	name, ok := c.requiredText("material_name")
	if m := c.materials.byName[name]; m != nil {
		return m
	}
	if ok && c.knowsState() {
		n := Notice{Kind: MissingMaterial, Name: name}
		if len(name) > LongestName {
			n.Kind = NeedsScene
		}
		n.Diagnostic = c.warning(diag.UnknownMaterial, diag.Argument{Name: "material_name"}, "there is no material named %q", name).
			Suggest(name, c.materials.sorted)
		c.notice(n)
	}
	return newMaterial(name)
}

func (c *call) setMaterialParams() { c.readLook(c.material()) }

func (c *call) useMaterial() { c.material() }

func (c *call) assignMaterial() {
	material := c.material()
	var o *Object
	if c.text("object_name") != "" {
		o = c.object("object_name", Use)
	} else {
		o = c.needActive()
	}
	if !o.HasShape() {
		c.refuse(c.failing(diag.Argument{Name: "object_name"}, "%q is %s, which takes no material", o.Name, o.kind))
		return
	}
	slots, hadIt := len(o.slots), o.findSlot(material) >= 0
	index := c.number("slot_index", float64(slots))
	if !hadIt && float64(-slots) <= index && index < float64(slots) {
		o.slots[(int(index)+slots)%slots] = material // as in Python, -1 is the last
	}
	slot, isForSelection := o.slotOf(material), c.flag("assign_to_selection", false)
	switch {
	case isForSelection && c.mode == editMode && o == c.active:
		c.paintSelection(o, slot)
	case slot == 0 || !c.knowsMode():
	case isForSelection:
		c.ignore(diag.Argument{Name: "assign_to_selection"}, "this material does not show, because %q is not in edit mode", o.Name).
			Notef("by_location goes back to the mode that it found, so call scene_set_mode with mode EDIT first")
	case hadIt && index == 0:
		c.ignore(diag.Argument{Name: "slot_index"},
			"Blender ignores slot_index, because %q already has this material in slot %d", o.Name, slot).
			Notef("give slot_index: 0 when it is first assigned")
	case !hadIt && !c.has("slot_index"):
		c.ignore(diag.Argument{Name: "material_name"}, "this material does not show, because %q already has %q", o.Name, o.slots[0].Name).
			Notef("a second material only adds a slot; give slot_index: 0 to replace the first")
	}
}

func (c *call) paintSelection(o *Object, slot int) {
	if !c.buildsMeshes() {
		return
	}
	c.reshape(o, c.meshOf(&o.base).Painted(func(old int32, isSelected bool) int32 {
		if isSelected {
			return int32(slot)
		}
		return old
	}))
}

func (o *Object) findSlot(material *Material) int {
	return slices.IndexFunc(o.slots, func(m *Material) bool { return m.Name == material.Name })
}

// slotOf returns the slot of a material, which it adds if need be.
func (o *Object) slotOf(material *Material) int {
	if slot := o.findSlot(material); slot >= 0 {
		return slot
	}
	o.slots = append(o.slots, material)
	return len(o.slots) - 1
}

// Materials returns the material in each of the object's slots.
func (o *Object) Materials() []*Material { return o.slots }

// Material returns the material of the faces that use a slot, or nil if the object has none.
func (o *Object) Material(slot int32) *Material {
	if o.slots == nil {
		return nil
	}
	return o.slots[slot]
}
