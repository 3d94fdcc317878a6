package blender

import (
	"cmp"

	"wfc/internal/diag"
	"wfc/internal/geometry"
)

// Object is an object of the scene.
type Object struct {
	Name string
	// CallSite is the call that created it.
	CallSite diag.CallSite
	geometry.Placement
	IsHidden bool
	// IsCutter says that a boolean has had it as its operand, and that nothing but other cutters has been joined into it.
	IsCutter bool

	kind      objectKind
	number    int // in the order of creation
	slots     []*Material
	modifiers []*modifier
	// modifierNames is nil until it has had a modifier.
	modifierNames *names[*modifier]

	isGone bool
	// isGiven says that it was in the scene at the start, and isAssumed that it only stands in for an object that the model lacks.
	isGiven, isAssumed bool
	// hasUnknownPast says that it may have modifiers and materials which the model lacks.
	hasUnknownPast bool
	// lacksLocation and lacksRotation say that those of its Placement are guesses.
	lacksLocation, lacksRotation bool

	built
}

type objectKind uint8

const (
	meshObject  objectKind = iota
	curveObject            // also text and metaballs: it has a shape, but no mesh to edit
	rigObject              // an armature or a lattice: it has an edit mode, but no shape
	lightObject
	cameraObject
	emptyObject
)

func (k objectKind) String() string {
	return [...]string{"a mesh", "a curve, text or metaball", "an armature or a lattice", "a light", "a camera", "an empty"}[k]
}

// HasShape reports whether the object is of a kind that can be seen. Lights and cameras are not.
func (o *Object) HasShape() bool { return o.kind <= curveObject }

func (o *Object) hasUnknownShape() bool {
	return o.base.doubt != nil && o.base.cut.isZero() && o.base.size() == 0
}

// isKnown reports whether the model has all its modifiers and materials.
func (o *Object) isKnown() bool { return !o.isAssumed && !o.isGiven && !o.hasUnknownPast }

// ending is how a name ceased to be an object's.
type ending struct {
	how string // "deleted"
	at  diag.Range
}

func (m *Model) add(name string, kind objectKind, site diag.CallSite) *Object {
	m.created++
	o := &Object{CallSite: site, Placement: geometry.At(geometry.Vec{}), kind: kind, number: m.created}
	o.changedAt = site
	m.order = append(m.order, o)
	m.name(o, name)
	return o
}

func (m *Model) name(o *Object, wanted string) {
	o.Name = m.objects.add(wanted, o)
	delete(m.endings, o.Name)
	delete(m.assumed, o.Name)
}

// standIn returns an object for a name that the model lacks. It is in no list.
func (m *Model) standIn(name string) *Object {
	if m.assumed[name] == nil {
		m.assumed[name] = &Object{Name: name, Placement: geometry.At(geometry.Vec{}), isAssumed: true, lacksLocation: true, lacksRotation: true}
	}
	return m.assumed[name]
}

// create adds the object that a call makes, under the name in an argument or else Blender's own.
func (c *call) create(argument, defaultName string, kind objectKind) *Object {
	wanted := c.newName(argument)
	holder := c.objects.byName[wanted]
	o := c.add(cmp.Or(wanted, defaultName), kind, c.site)
	c.named, c.askedName = o, wanted
	if wanted != "" {
		c.noteName(o, holder, argument)
	}
	return o
}

// noteName follows the naming of an object. holder is the one that had the wanted name, or nil.
func (c *call) noteName(o, holder *Object, argument string) {
	if _, isSeen := c.CreatedObjects[o.Name]; !isSeen {
		c.CreatedObjects[o.Name] = c.site.At()
	}
	if holder != nil && !holder.isGiven && c.knowsNames() {
		c.surprise(c.warning(diag.DuplicateObject, diag.Argument{Name: argument}, "there is already an object named %q", holder.Name).
			Notef("it is created at %s; Blender calls this one %q, and later calls hit the first", Describe(holder.CallSite), o.Name))
	}
}

func (c *call) rename(o *Object, argument string) {
	wanted := c.newName(argument)
	if wanted == "" || wanted == o.Name && !o.isAssumed {
		return
	}
	c.release(o, "renamed")
	c.forgetMatches(o)
	if o.isAssumed { // from now on it is known by its name, if by nothing else
		o.isAssumed, o.hasUnknownPast, o.CallSite, o.changedAt = false, true, c.site, c.site
		o.base.doubt, c.order = c.doubt("it was in the scene at the start"), append(c.order, o)
	}
	holder := c.objects.byName[wanted]
	c.Model.name(o, wanted)
	c.named, c.askedName, c.isRename = o, wanted, true
	c.noteName(o, holder, argument)
}

// release frees an object's name.
func (c *call) release(o *Object, how string) {
	if o.isAssumed {
		delete(c.assumed, o.Name)
	} else {
		c.objects.remove(o.Name)
	}
	if _, hasEnded := c.endings[o.Name]; !hasEnded {
		c.endings[o.Name] = ending{how, c.site.At()}
	}
}

func (c *call) remove(o *Object, how string) {
	c.release(o, how)
	if c.active == o {
		c.setMode(objectMode)
		c.active, c.lostActive = nil, c.site
	}
	o.isGone = true
	c.discard(o)
}

// object returns the object that a required argument names, or a stand-in.
func (c *call) object(argument string, action Action) *Object {
	name, ok := c.requiredText(argument)
	if !ok {
		return c.standIn("")
	}
	return c.find(Mention{Action: action, Object: name, Argument: diag.Argument{Name: argument}})
}

// find returns the object that a call mentions, or a stand-in.
func (c *call) find(mention Mention) *Object {
	name := mention.Object
	if o := c.objects.byName[name]; o != nil {
		return o
	}
	if cause := cmp.Or(c.unknownObjectsCause, c.perhapsCreated[name]); cause != nil {
		delete(c.perhapsCreated, name)
		return c.discover(name, cause)
	}
	if !c.hasMissedNames {
		c.notice(c.absence(mention))
	}
	return c.standIn(name)
}

// discover adds an object that a call which is not modelled has made.
func (c *call) discover(name string, cause *Doubt) *Object {
	o := c.add(name, meshObject, cause.CallSite)
	o.hasUnknownPast, o.base.doubt, o.lacksLocation, o.lacksRotation = true, cause, true, true
	return o
}

func (c *call) absence(mention Mention) Notice {
	name := mention.Object
	n := Notice{Kind: MissingObject, Name: name, IsDeleteOrRename: mention.Action == Delete || mention.Action == Rename}
	if end, hasEnded := c.endings[name]; hasEnded {
		n.Kind, n.Diagnostic = GoneObject, c.warning(diag.UnknownObject, mention.Argument, "the object %q is gone by now", name).
			Notef("it is %s at %s", end.how, end.at.FileLine())
		return n
	}
	n.Diagnostic = c.warning(diag.UnknownObject, mention.Argument, "there is no object named %q", name)
	switch standIn := c.assumed[name]; {
	case standIn != nil && standIn.isGiven:
		n.Kind = NeedsScene
		n.Notef("the context names it, but the model also needs its dimensions")
	case len(name) > LongestName:
		n.Kind = NeedsScene
		n.Notef("Blender cuts names to %d bytes, until version 5", LongestName)
	default:
		n.Suggest(name, c.objects.sorted)
	}
	return n
}
