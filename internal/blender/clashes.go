package blender

import (
	"fmt"
	"slices"
	"strings"

	"wfc/internal/diag"
)

// Clash is the reason for which a call must not be sent to the real scene.
type Clash struct {
	*diag.Diagnostic
	Kind ClashKind
	Name string // of the object
}

// ClashKind tells clashes apart.
type ClashKind uint8

// The kinds of clash.
const (
	// NameTaken is a call that asks for the name of an object that is there already.
	NameTaken ClashKind = iota
	// DefaultNameTaken is a call that says "Cube" for the cube which the workflow has made, although that is "Cube.001" here.
	DefaultNameTaken
	// UserIsEditing is a call that creates an object while the user's own edit mode is still on.
	UserIsEditing
)

func (l *Live) clash(t *Tool, call Call) *Clash {
	mentions, site := t.mentions(call.Params()), call.CallSite()
	for _, m := range mentions {
		if m.Action == Create {
			continue
		}
		if creation := l.creatorIfRenumbered(m.Object); creation != nil {
			return &Clash{Kind: DefaultNameTaken, Name: m.Object, Diagnostic: diag.Errorf(diag.NameTaken, site.ArgumentAt(m.Argument),
				"in this scene, %q is not the object that is created at %s", m.Object, Describe(creation)).
				Notef("the scene has objects of that name already, so Blender gives the new one a higher number")}
		}
	}
	if _, isUsers := l.real.modeSetAt.(givenSite); isUsers && l.real.mode == editMode && t.addsObjectInEditMode() {
		return &Clash{Kind: UserIsEditing, Name: l.real.Active(), Diagnostic: diag.Errorf(diag.EditModeCreate, site.At(),
			"Blender is in edit mode, so this could become a part of %q, and rename it", l.real.Active()).
			Notef("leave edit mode in Blender, or begin the workflow with scene_set_mode and mode OBJECT")}
	}
	if len(mentions) == 0 || mentions[len(mentions)-1].Action != Create || l.lacksObjectOf(t, call) {
		return nil
	}
	asked := mentions[len(mentions)-1]
	for _, name := range []string{asked.Object, cut(asked.Object, LongestName)} {
		if holder := l.real.objects.byName[name]; holder != nil && holder.isGiven && holder != l.renamedBy(t, call) {
			return &Clash{Kind: NameTaken, Name: name, Diagnostic: TakenNames(site.ArgumentAt(asked.Argument), name)}
		}
	}
	return nil
}

// TakenNames returns the error for a workflow that asks for names which the scene has.
func TakenNames(at diag.Range, names ...string) *diag.Diagnostic {
	if len(names) == 1 {
		return diag.Errorf(diag.NameTaken, at, "the scene already has an object named %s", QuoteNames(names))
	}
	return diag.Errorf(diag.NameTaken, at,
		"the scene already has %d objects whose names this workflow needs: %s", len(names), QuoteNames(names))
}

// QuoteNames lists the names of objects for a message. It shows more than diag.Some does, since the user must act on each.
func QuoteNames(names []string) string {
	const most = 60
	var quoted []string
	for _, name := range names[:min(len(names), most)] {
		quoted = append(quoted, fmt.Sprintf("%q", name))
	}
	if len(names) > most {
		return fmt.Sprintf("%s and %d more", strings.Join(quoted, ", "), len(names)-most)
	}
	return strings.Join(quoted, ", ")
}

// addsObjectInEditMode reports whether a tool adds an object even while Blender is in edit mode.
// The tools that copy or separate objects do not, since they leave edit mode first.
func (t *Tool) addsObjectInEditMode() bool {
	return slices.Equal(t.objects, createsName) || t.effect == addsOne || t.name == "import_"
}

// renamedBy returns the real object that a call will rename, or nil.
func (l *Live) renamedBy(t *Tool, call Call) *Object {
	if t.effect == addsPrimitive && l.real.mode == editMode && l.real.active.kind == meshObject {
		return l.real.active
	}
	for _, m := range t.mentions(call.Params()) {
		if m.Action == Rename {
			return l.real.objects.byName[m.Object]
		}
	}
	return nil
}

// creatorIfRenumbered returns the call that created the object which the workflow knows by a name, if Blender named it otherwise. For
// example, the workflow says "Cube", but that name was taken, so its cube is "Cube.001". Otherwise it returns nil.
func (l *Live) creatorIfRenumbered(name string) diag.CallSite {
	if o := l.realOf[l.intended.objects.byName[name]]; o != nil && !o.isGone && o.Name != name {
		return o.CallSite
	}
	if holder := l.real.objects.byName[name]; holder != nil && holder.isGiven {
		return l.defaults.passedOverBy(name)
	}
	return nil
}

// noteNaming relates the names that the last call has given in the two models.
func (l *Live) noteNaming(t *Tool, call Call) {
	c := &l.real.call
	if intended := l.intended.call.named; intended != nil && c.named != nil {
		l.realOf[intended] = c.named
	}
	if c.named != nil && c.askedName == "" {
		lowest := 0
		if len(t.objects) > 0 && t.objects[0].action == Copy { // a copy never gets a name without a number
			lowest = 1
		}
		l.defaults.noteName(c.named.Name, c.site, lowest)
	}
	for _, stem := range unmodelledStems(call) {
		number := 1
		for l.real.objects.has(fmt.Sprintf("%s.%03d", stem, number)) {
			number++
		}
		l.defaults.takenSuffixes[stem] = takenSuffixes{below: number, site: c.site}
	}
}

// unmodelledStems returns what the names of a call's new objects start with, for the tools whose objects the model cannot name.
func unmodelledStems(call Call) []string {
	text := func(argument string) string { return call.Params().Field(argument).AsString() }
	switch call.Tool() {
	case "curve_create":
		switch strings.ToUpper(text("curve_type")) {
		case "NURBS":
			return []string{"NurbsCurve"}
		case "PATH":
			return []string{"NurbsPath"}
		case "CIRCLE":
			return []string{"BezierCircle", "BézierCircle"}
		}
		return []string{"BezierCurve", "BézierCurve"}
	case "modeling_separate_object", "extraction_component_separate":
		stem, _ := SplitNumber(text("name") + text("object_name"))
		return []string{stem}
	case "macro_cutout_recess":
		if name := text("cutter_name"); name != "" {
			return []string{name}
		}
		return []string{text("target_object") + "_macro_cutout_helper"}
	}
	return nil
}

// defaultNames detects a call that relies on an automatic name which belongs to another object. For example, a workflow written for
// Blender's startup scene adds a cube, and then refers to it as "Cube.001". In a second run the new cube is "Cube.002", so "Cube.001" is
// the cube of the first run.
type defaultNames struct {
	takenSuffixes map[string]takenSuffixes // by stem, such as "Cube"
	// known holds the names that the workflow has used. One that it used before it created anything of that stem means the old object.
	known map[string]bool
}

// takenSuffixes is the range of suffixes that were in use when Blender named a new object. A name without one counts as 0. If a new cube
// becomes "Cube.002", the range is from 0 to below 2, for "Cube" and "Cube.001".
type takenSuffixes struct {
	from, below int
	site        diag.CallSite
}

// noteName takes a name that Blender has chosen. lowest is the number with which it would have liked to begin.
func (d *defaultNames) noteName(name string, site diag.CallSite, lowest int) {
	if stem, number := SplitNumber(name); number > d.takenSuffixes[stem].below {
		d.takenSuffixes[stem] = takenSuffixes{lowest, number, site}
	}
}

func (d *defaultNames) noteMentions(mentions []Mention) {
	for _, m := range mentions {
		d.known[m.Object] = true
	}
}

// passedOverBy returns the call whose object would have got a name if the scene had lacked it, or nil.
func (d *defaultNames) passedOverBy(name string) diag.CallSite {
	stem, number := SplitNumber(name)
	if passed := d.takenSuffixes[stem]; !d.known[name] && passed.from <= number && number < passed.below {
		return passed.site
	}
	return nil
}
