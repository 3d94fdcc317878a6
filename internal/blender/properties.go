package blender

import (
	"math"
	"slices"
	"strings"

	"wfc/internal/diag"
	"wfc/internal/value"
)

// property is a row of the table of modifiers' properties. Blender ignores a value of another type, without a word.
type property struct {
	modifier string // "" for all
	// names holds all the properties that the rest of the row is true of, with spaces between them.
	names   string
	kind    propertyKind
	initial [3]float64 // the default of a number, flag or list. That of a choice is the first
	choices string
	// isGuessed says that any value but the default makes the object inexact.
	isGuessed bool
}

type propertyKind uint8

const (
	numberProperty propertyKind = iota
	integerProperty
	flagProperty
	numbersProperty // three of them
	flagsProperty
	choiceProperty
	textProperty
	objectProperty // text cannot set it
)

// properties are those of Blender 3.4, for the modifiers that are modelled.
// Of the others it has a few that are often given in vain.
var properties = []property{
	{names: "name", kind: textProperty},
	{names: "show_viewport", kind: flagProperty, initial: [3]float64{1}},
	{names: "show_render show_in_editmode show_on_cage show_expanded is_active use_apply_on_spline use_pin_to_last", kind: flagProperty},

	{modifier: "ARRAY", names: "count", kind: integerProperty, initial: [3]float64{2}},
	{modifier: "ARRAY", names: "use_relative_offset", kind: flagProperty, initial: [3]float64{1}},
	{modifier: "ARRAY", names: "use_constant_offset use_merge_vertices_cap use_object_offset", kind: flagProperty},
	{modifier: "ARRAY", names: "relative_offset_displace constant_offset_displace", kind: numbersProperty, initial: [3]float64{1}},
	{modifier: "ARRAY", names: "fit_length merge_threshold offset_u offset_v"},
	{modifier: "ARRAY", names: "fit_type", kind: choiceProperty, choices: "FIXED_COUNT FIT_LENGTH FIT_CURVE", isGuessed: true},
	{modifier: "ARRAY", names: "use_merge_vertices", kind: flagProperty, isGuessed: true},
	{modifier: "ARRAY", names: "curve offset_object start_cap end_cap", kind: objectProperty},

	{modifier: "MIRROR", names: "use_axis", kind: flagsProperty, initial: [3]float64{1}},
	{modifier: "MIRROR", names: "use_mirror_merge", kind: flagProperty, initial: [3]float64{1}},
	{modifier: "MIRROR", names: "merge_threshold", initial: [3]float64{0.001}},
	{modifier: "MIRROR", names: "use_bisect_axis", kind: flagsProperty, isGuessed: true},
	{modifier: "MIRROR", names: "use_bisect_flip_axis", kind: flagsProperty},
	{modifier: "MIRROR", names: "use_clip", kind: flagProperty, isGuessed: true},
	{modifier: "MIRROR", names: "use_mirror_vertex_groups use_mirror_u use_mirror_v use_mirror_udim", kind: flagProperty},
	{modifier: "MIRROR", names: "bisect_threshold mirror_offset_u mirror_offset_v offset_u offset_v"},
	{modifier: "MIRROR", names: "mirror_object", kind: objectProperty},

	{modifier: "SOLIDIFY", names: "thickness", initial: [3]float64{0.01}},
	{modifier: "SOLIDIFY", names: "offset", initial: [3]float64{-1}},
	{modifier: "SOLIDIFY", names: "use_rim", kind: flagProperty, initial: [3]float64{1}},
	{modifier: "SOLIDIFY", names: "use_even_offset use_thickness_angle_clamp invert_vertex_group use_flat_faces", kind: flagProperty},
	{modifier: "SOLIDIFY", names: "use_quality_normals use_flip_normals use_rim_only", kind: flagProperty, isGuessed: true},
	{modifier: "SOLIDIFY", names: "solidify_mode", kind: choiceProperty, choices: "EXTRUDE NON_MANIFOLD", isGuessed: true},
	{modifier: "SOLIDIFY", names: "thickness_clamp", isGuessed: true},
	{modifier: "SOLIDIFY", names: "vertex_group", kind: textProperty, isGuessed: true},
	{
		modifier: "SOLIDIFY", names: "shell_vertex_group rim_vertex_group nonmanifold_thickness_mode nonmanifold_boundary_mode",
		kind: textProperty,
	},
	{modifier: "SOLIDIFY", names: "material_offset material_offset_rim", kind: integerProperty},
	{
		modifier: "SOLIDIFY", names: "thickness_vertex_group edge_crease_inner edge_crease_outer edge_crease_rim nonmanifold_merge_threshold bevel_convex",
	},

	{modifier: "BOOLEAN", names: "operation", kind: choiceProperty, choices: "DIFFERENCE UNION INTERSECT"},
	{modifier: "BOOLEAN", names: "solver", kind: choiceProperty, choices: "EXACT FAST FLOAT MANIFOLD"},
	{modifier: "BOOLEAN", names: "operand_type", kind: choiceProperty, choices: "OBJECT COLLECTION", isGuessed: true},
	{modifier: "BOOLEAN", names: "material_mode", kind: choiceProperty, choices: "INDEX TRANSFER"},
	{modifier: "BOOLEAN", names: "use_self", kind: flagProperty},
	{modifier: "BOOLEAN", names: "use_hole_tolerant", kind: flagProperty},
	{modifier: "BOOLEAN", names: "double_threshold"},
	{modifier: "BOOLEAN", names: "object object_name collection", kind: objectProperty},

	{modifier: "BEVEL", names: "width", initial: [3]float64{0.1}},
	{modifier: "BEVEL", names: "angle_limit", initial: [3]float64{math.Pi / 6}},
	{modifier: "BEVEL", names: "profile", initial: [3]float64{0.5}},
	{modifier: "BEVEL", names: "width_pct", initial: [3]float64{0.1}, isGuessed: true},
	{modifier: "BEVEL", names: "spread"},
	{modifier: "BEVEL", names: "segments", kind: integerProperty, initial: [3]float64{1}},
	{modifier: "BEVEL", names: "material", kind: integerProperty},
	{modifier: "BEVEL", names: "affect", kind: choiceProperty, choices: "EDGES VERTICES", isGuessed: true},
	{modifier: "BEVEL", names: "limit_method", kind: choiceProperty, choices: "ANGLE NONE WEIGHT VGROUP"},
	{modifier: "BEVEL", names: "offset_type", kind: choiceProperty, choices: "OFFSET WIDTH DEPTH PERCENT ABSOLUTE", isGuessed: true},
	{modifier: "BEVEL", names: "profile_type", kind: choiceProperty, choices: "SUPERELLIPSE CUSTOM", isGuessed: true},
	{modifier: "BEVEL", names: "vmesh_method", kind: choiceProperty, choices: "ADJ CUTOFF", isGuessed: true},
	{modifier: "BEVEL", names: "miter_outer", kind: choiceProperty, choices: "MITER_SHARP MITER_PATCH MITER_ARC"},
	{modifier: "BEVEL", names: "miter_inner", kind: choiceProperty, choices: "MITER_SHARP MITER_ARC", isGuessed: true},
	{modifier: "BEVEL", names: "use_clamp_overlap loop_slide", kind: flagProperty, initial: [3]float64{1}},
	{modifier: "BEVEL", names: "invert_vertex_group mark_seam mark_sharp harden_normals", kind: flagProperty},
	{modifier: "BEVEL", names: "vertex_group edge_weight vertex_weight face_strength_mode", kind: textProperty},

	{modifier: "SUBSURF", names: "levels", kind: integerProperty, initial: [3]float64{1}},
	{modifier: "SUBSURF", names: "render_levels", kind: integerProperty},
	{modifier: "SUBSURF", names: "quality", kind: integerProperty, initial: [3]float64{3}, isGuessed: true},
	{modifier: "SUBSURF", names: "use_limit_surface", kind: flagProperty, initial: [3]float64{1}, isGuessed: true},
	{modifier: "SUBSURF", names: "subdivision_type", kind: choiceProperty, choices: "CATMULL_CLARK SIMPLE", isGuessed: true},

	{modifier: "LATTICE", names: "object", kind: objectProperty},
	{modifier: "CURVE", names: "object", kind: objectProperty},
	{modifier: "ARMATURE", names: "object", kind: objectProperty},
	{modifier: "SHRINKWRAP", names: "target", kind: objectProperty},
}

// listedModifiers are the first of modifierTypes, whose properties are all in the table.
const listedModifiers = 5

func findProperty(modifier, name string) *property {
	for i := range properties {
		if p := &properties[i]; (p.modifier == modifier || p.modifier == "") && hasWord(p.names, name) {
			return p
		}
	}
	return nil
}

func hasWord(words, wanted string) bool {
	for word := range strings.SplitSeq(words, " ") {
		if word == wanted {
			return true
		}
	}
	return false
}

func propertyNames(modifier string) (names []string) {
	for _, p := range properties {
		if p.modifier == modifier {
			names = append(names, strings.Fields(p.names)...)
		}
	}
	return names
}

func (p *property) defaultValue() value.Value {
	switch p.kind {
	case numbersProperty, flagsProperty:
		return value.List(value.Float(p.initial[0]), value.Float(p.initial[1]), value.Float(p.initial[2]))
	case choiceProperty, textProperty:
		first, _, _ := strings.Cut(p.choices, " ")
		return value.String(first)
	}
	return value.Float(p.initial[0])
}

// objection says what a value would have to be for Blender to take it, or returns "" if it does.
func (p *property) objection(v value.Value) string {
	isThree := func(isRight func(value.Value) bool) bool {
		return v.Kind() == value.KindList && v.Len() == 3 &&
			!slices.ContainsFunc(v.Items(), func(item value.Value) bool { return !isRight(item) })
	}
	isInteger := v.IsNumeric() && v.Kind() != value.KindFloat
	switch {
	case p.kind == numberProperty && !v.IsNumeric():
		return "a number"
	case p.kind == integerProperty && !isInteger:
		return "an integer, without a decimal point; int(...) makes one"
	case p.kind == integerProperty && (v.Float() >= 1<<31 || v.Float() < -1<<31):
		return "an integer of 32 bits"
	case p.kind == flagProperty && (!isInteger || v.Float() != 0 && v.Float() != 1):
		return "true or false"
	case p.kind == numbersProperty && !isThree(value.Value.IsNumeric):
		return "a list of 3 numbers"
	case p.kind == flagsProperty && !isThree(func(item value.Value) bool { return item.Kind() == value.KindBool }):
		return "a list of 3, each true or false"
	case p.kind == choiceProperty && !hasWord(p.choices, v.AsString()):
		return "one of " + strings.ReplaceAll(p.choices, " ", ", ") + ", in capitals"
	case p.kind == textProperty && v.Kind() != value.KindString:
		return "text"
	case p.kind == objectProperty && !v.IsNull():
		return "an object, and a call can name one only as the cutter of a boolean"
	}
	return ""
}

func (c *call) setProperty(m *modifier, key string, v value.Value) {
	at, p := diag.Argument{Name: "properties", Key: key}, findProperty(m.kind, key)
	if (key == "angle" || key == "angle_limit") && LooksLikeDegrees(v.Float()) {
		c.surprise(DegreesWarning(c.site.ArgumentAt(at), v.Float()))
	}
	if p == nil {
		at.IsKey = true
		if slices.Contains(modifierTypes[:listedModifiers], m.kind) {
			c.ignore(at, "Blender ignores %q, which is no property of %s", key, m.kind).Suggest(key, func() []string {
				return propertyNames(m.kind)
			})
		}
		return
	}
	if objection := p.objection(v); objection != "" {
		c.ignore(at, "Blender ignores %s: %s", key, v.Brief()).Notef("it must be %s", objection)
		return
	}
	if m.properties == nil {
		m.properties = map[string]value.Value{}
	}
	m.properties[key] = v
	if p.isGuessed && !value.Equal(v, p.defaultValue()) {
		m.doubt = m.doubt.and(c.doubt("the property " + key + " of " + m.kind + " is not modelled"))
	}
}

// value returns a property of the table: what the call gave, or the default.
func (m *modifier) value(name string) value.Value {
	if given, found := m.properties[name]; found {
		return given
	}
	return findProperty(m.kind, name).defaultValue()
}

func (m *modifier) flag(name string) bool { return m.value(name).Truth() }
