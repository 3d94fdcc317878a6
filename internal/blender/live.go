package blender

import (
	"context"
	"fmt"
	"slices"

	"wfc/internal/value"
)

// Live follows a run through the real scene, which has objects that the workflow knows nothing of.
//
// It keeps two models. One starts from a snapshot of Blender's scene, and takes each new name from Blender's reply.
// The other starts as wfc preview does, and so shows which object the workflow means by a name. Where the two disagree,
// a call would hit the wrong object: see Clash. For each call, a run does this:
//
//	clash, err := live.Before(ctx, call)    // do not send the call after a clash
//	result := send(call.Tool(), live.Params(call))
//	failure := live.Succeeded(call, result) // or live.Failed(call, ...)
//	err = live.After(ctx)                   // marks what the call has made
type Live struct {
	server          Server
	real, intended  *Model
	realOf          map[*Object]*Object // for each object of the intended model that a call has named
	hasSeenScene    bool
	mayBeOutOfDate  bool // a call may have changed which objects there are, in a way that the real model lacks
	ownsNextObjects bool // the last call has added objects, which the next look finds, and which are the run's

	materialList *materialList // nil until a call needs a material that the workflow has not made
	defaults     defaultNames
	marks        marks
}

// LiveOptions is what a Live must know of a workflow.
type LiveOptions struct {
	Owner Owner
	// ActiveObject is the one that the workflow's context names, or "".
	ActiveObject string
	// Undoes says that the workflow may call a tool for which IsUndo holds.
	Undoes bool
}

// Follow returns a Live that has not seen the scene yet.
func (s Server) Follow(options LiveOptions) *Live {
	l := &Live{server: s, real: newModel(Given{}, nil), intended: newModel(Given{}, nil), realOf: map[*Object]*Object{}}
	l.defaults = defaultNames{takenSuffixes: map[string]takenSuffixes{}, known: map[string]bool{options.ActiveObject: true}}
	l.marks = marks{owner: options.Owner, own: map[*Object]bool{}, foreignNames: map[string]bool{}, areHeldBack: options.Undoes}
	if options.ActiveObject != "" {
		l.intended.active = l.intended.add(options.ActiveObject, meshObject, givenSite{})
		l.intended.active.isGiven = true
	}
	return l
}

// Start takes in the scene as it is before the first call is sent. The snapshot is nil if the server cannot give one.
// It returns the objects that an earlier run has made, as far as Recall knows, and that the scene has lost since.
func (l *Live) Start(scene *Snapshot) (lost []string) {
	if scene == nil {
		return nil
	}
	isSure := l.real.unknownObjectsCause == nil && !l.mayBeOutOfDate
	_, removed := l.see(scene)
	for _, o := range removed {
		if isSure && l.marks.own[o] {
			lost = append(lost, o.Name)
		}
	}
	return lost
}

func (l *Live) see(scene *Snapshot) (added, removed []*Object) {
	added, removed = l.real.agreeWith(scene)
	l.hasSeenScene, l.mayBeOutOfDate = true, false
	for _, o := range l.real.Objects() {
		if !l.marks.own[o] {
			l.marks.foreignNames[o.Name] = true
		}
	}
	return added, removed
}

// rereadScene brings the real model up to date, and returns the objects that are new to it.
func (l *Live) rereadScene(ctx context.Context) (added []*Object, err error) {
	scene, err := l.server.ReadSnapshot(ctx)
	if err != nil {
		return nil, fmt.Errorf("cannot read the scene: %w", err)
	}
	if scene != nil {
		added, _ = l.see(scene)
	}
	return added, nil
}

// Before prepares the scene for a call, unless the call must not be sent.
func (l *Live) Before(ctx context.Context, call Call) (*Clash, error) {
	t := FindTool(call.Tool())
	// After a tool that is not modelled, Blender may be in edit mode. A new primitive would then rename the active object.
	mayRenameForeign := t.effect == addsPrimitive && l.real.lostTrack != nil && !l.marks.own[l.real.active]
	// Read the scene again before a call that adds several objects. Every new object counts as this run's afterwards, so the run would
	// otherwise claim those that the user has added since the last snapshot.
	if t.effect == addsSeveral || mayRenameForeign || l.mayBeOutOfDate && ChangesObjects(call.Tool()) {
		if _, err := l.rereadScene(ctx); err != nil {
			return nil, err
		}
	}
	if clash := l.clash(t, call); clash != nil || l.lacksObjectOf(t, call) {
		return clash, nil
	}
	return nil, l.unmarkBefore(ctx, t, call)
}

// lacksObjectOf reports whether a call names an object that the scene is known to lack, so that Blender will refuse it.
func (l *Live) lacksObjectOf(t *Tool, call Call) bool {
	isMissing := func(m Mention) bool { return m.Action != Create && !l.real.objects.has(m.Object) }
	return l.hasSeenScene && l.real.unknownObjectsCause == nil &&
		!l.real.hasMissedNames && slices.ContainsFunc(t.mentions(call.Params()), isMissing)
}

// Params returns the arguments to send for a call. If Blender has named the run's material "Oak.001", since the scene had an
// "Oak" already, a call that says "Oak" gets that name.
func (l *Live) Params(call Call) value.Value {
	params := call.Params()
	var sent value.MapBuilder
	for argument, v := range params.Entries() {
		if m := l.real.materials.byName[cut(v.AsString(), LongestName)]; m != nil && m.realName != "" && UsesMaterial(argument) {
			v = value.String(m.realName)
		}
		sent.Add(argument, v)
	}
	return sent.Map()
}

// Succeeded follows a call that the server reports as a success. If the result shows that it is none after all, it says why.
func (l *Live) Succeeded(call Call, result value.Value) (failure string) {
	t := FindTool(call.Tool())
	reported := t.nameIn(call.Params(), result)
	sources, wasSure := l.mentioned(t, call), l.real.unknownObjectsCause == nil
	l.followBoth(t, call)
	c := &l.real.call
	switch {
	case reported == "":
	case c.named == nil && t.reply == copyReply:
		failure, l.mayBeOutOfDate = noNewObject(reported), true
	case c.newMaterial != nil:
		c.newMaterial.realName = reported
	case c.named != nil:
		failure = l.applyReportedName(reported)
	case t.effect == addsOne && !l.real.objects.has(reported):
		l.addReported(reported, wasSure)
	}
	l.noteNaming(t, call)
	l.followOwnership(t, call, sources)
	l.mayBeOutOfDate = l.mayBeOutOfDate || t.effect >= addsSeveral || l.real.unknownObjectsCause != nil
	return failure
}

// Failed follows a call that has failed. isUnanswered says that Blender may have made it all the same.
func (l *Live) Failed(call Call, isUnanswered bool) {
	l.mayBeOutOfDate = l.mayBeOutOfDate || isUnanswered
	for _, m := range Mentions(call.Tool(), call.Params()) {
		if isUnanswered && m.Action == Create { // the name may have gone from the run's object to another
			delete(l.marks.own, l.real.objects.byName[cut(m.Object, LongestName)])
		}
	}
	if !ChangesObjects(call.Tool()) { // a mesh tool, for one, enters edit mode before it fails
		l.real.lostTrack = &Doubt{CallSite: call.CallSite(), Reason: "it has failed"}
	}
}

// After marks what the last call has made.
func (l *Live) After(ctx context.Context) error {
	if l.ownsNextObjects {
		l.ownsNextObjects = false
		added, err := l.rereadScene(ctx)
		if err != nil {
			return err
		}
		for _, o := range added {
			o.isGiven, o.CallSite = false, l.real.call.site
			l.marks.claim(o)
			l.defaults.noteName(o.Name, o.CallSite, 0)
		}
	}
	if l.marks.areHeldBack {
		return nil
	}
	return l.WriteMarks(ctx)
}

func (l *Live) followBoth(t *Tool, call Call) {
	l.defaults.noteMentions(t.mentions(call.Params()))
	l.real.follow(t, call)
	l.intended.follow(t, call)
}

// mentioned returns the real objects that a call works on, with nil for each that the model lacks.
func (l *Live) mentioned(t *Tool, call Call) (objects []*Object) {
	for _, mention := range t.mentions(call.Params()) {
		if mention.Action != Create {
			objects = append(objects, l.real.objects.byName[mention.Object])
		}
	}
	return objects
}

// applyReportedName updates the model with the object name in Blender's reply to the last call. It returns an error message if Blender
// created nothing, or if later calls would address the wrong object, as when "Leg" came back as "Leg.001". Otherwise it returns "".
func (l *Live) applyReportedName(reported string) (failure string) {
	c := &l.real.call
	o, holder := c.named, l.real.objects.byName[reported]
	expected := o.Name
	switch {
	case holder == o:
		return ""
	case holder == nil:
		l.real.renameExactly(o, reported)
		if c.askedName == "" || c.askedName == reported { // from version 5 on, Blender keeps a long name whole
			return ""
		}
		return fmt.Sprintf("Blender has named the object %q and not %q, so later calls would hit another object", reported, expected)
	case cut(c.askedName, LongestName) == reported: // before version 4.3, the older of two objects may get the number
		holder.Name, o.Name = expected, reported
		l.real.objects.put(expected, holder)
		l.real.objects.put(reported, o)
		l.marks.noteRename(holder)
		return fmt.Sprintf("Blender has named the object %q and renamed the earlier one of that name, so later calls would hit the wrong one", reported)
	}
	c.remove(o, "never made")
	c.named, c.active, l.mayBeOutOfDate = nil, holder, true
	return noNewObject(reported)
}

func noNewObject(reported string) string {
	return fmt.Sprintf("Blender has made no new object: its reply names %q, which was there already and may be hidden", reported)
}

// addReported adds the object of a tool that the model cannot name, such as a curve. wasSure says that no earlier one is missing.
func (l *Live) addReported(name string, wasSure bool) {
	c := &l.real.call
	if c.active != nil && c.active.isAssumed { // the tool makes its object the active one, which only curve_create does
		c.named = l.real.addExactly(name, curveObject, c.site)
		c.active = c.named
	} else {
		c.named = l.real.addExactly(name, meshObject, c.site)
	}
	c.named.hasUnknownPast = true
	if wasSure {
		l.real.unknownObjectsCause = nil
	}
}

// RealNames maps the names that new objects have in wfc preview to those that they have in the real scene, where the two differ.
func (l *Live) RealNames() map[string]string {
	names := map[string]string{}
	for intended, actual := range l.realOf {
		if !intended.isGone && intended.Name != actual.Name {
			names[intended.Name] = actual.Name
		}
	}
	return names
}
