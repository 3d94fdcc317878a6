package blender

import (
	"fmt"
	"strings"

	"wfc/internal/diag"
	"wfc/internal/value"
)

// Objects is the part of a scene that knows its objects by name.
type Objects struct {
	// Notices holds what was amiss with the objects that the last call named.
	Notices []Notice
	// Created has the place of the first call to create each name.
	Created map[string]diag.Range

	byName      map[string]*object
	lastSuffix  map[string]int // the last number that a copy of each name took
	invalidated bool
}

// object is the history of one name.
type object struct {
	exists          bool
	isLightOrCamera bool
	since           diag.Range // the call that created it or ended it; zero if it was in the given scene
	fate            string     // how it ended: "deleted"
}

// Notice is an object that a call names, and that is not as the call expects.
type Notice struct {
	Mention
	Kind  NoticeKind
	Since diag.Range // for NameInUse and Gone: the call that created the object, or ended it
	// Detail is the name that the new object got for NameInUse, and how the object ended for Gone.
	Detail string
}

// NoticeKind tells notices apart.
type NoticeKind uint8

// The kinds of notice.
const (
	NameInUse  NoticeKind = iota // the call creates an object under the name of another
	Gone                         // an earlier call has deleted, renamed or joined the object
	NotCreated                   // no call has created the object so far
)

// Invalidate says that the objects may have changed in an unknown way. There are no notices after it.
func (o *Objects) Invalidate() { o.invalidated = true }

func (o *Objects) apply(t *Tool, params value.Value, at diag.Range) {
	o.Notices = o.Notices[:0]
	action := params.Field("action").AsString()
	switch t.effect {
	case addsUnnamed, restoresSnapshot:
		o.invalidated = o.invalidated || t.effect == addsUnnamed || action == "restore"
	case addsPrimitive:
		if known := o.byName[defaultName(params)]; known != nil {
			known.exists = true
		}
	case cleansScene, startsNewFile:
		o.clear(t.effect == cleansScene && sparesLightsAndCameras(params), at)
	}
	made := object{exists: true, since: at, isLightOrCamera: t.effect == addsLightOrCamera && (action == "light" || action == "camera")}
	for _, mention := range t.mentions(params) {
		if mention.Action == Create {
			o.create(mention, made)
		} else {
			o.use(mention, made)
		}
	}
}

// defaultName returns what Blender calls a primitive that is created without a name, and else "".
func defaultName(params value.Value) string {
	shape := params.Field("primitive_type").AsString()
	if shape == "" || params.Field("name").AsString() != "" {
		return ""
	}
	return strings.ToUpper(shape[:1]) + strings.ToLower(shape[1:])
}

func sparesLightsAndCameras(params value.Value) bool {
	for key, keep := range params.Entries() {
		if strings.HasPrefix(key, "keep_") && keep.Truth() {
			return true
		}
	}
	return params.Len() == 0
}

func (o *Objects) clear(sparesLightsAndCameras bool, at diag.Range) {
	for _, known := range o.byName {
		if known.exists && (!known.isLightOrCamera || !sparesLightsAndCameras) {
			*known = object{since: at, fate: "cleared away"}
		}
	}
	clear(o.lastSuffix)
}

func (o *Objects) notice(n Notice) {
	if !o.invalidated {
		o.Notices = append(o.Notices, n)
	}
}

func (o *Objects) create(mention Mention, made object) {
	name := mention.Object
	if known := o.byName[name]; known != nil && known.exists {
		name = o.nextCopy(name)
		if !known.since.IsZero() {
			o.notice(Notice{mention, NameInUse, known.since, name})
		}
	}
	o.add(name, made)
}

func (o *Objects) add(name string, made object) {
	if _, seen := o.Created[name]; !seen {
		o.Created[name] = made.since
	}
	o.byName[name] = &made
}

// nextCopy returns the name that Blender gives to a second object: Leg.001.
func (o *Objects) nextCopy(name string) string {
	if dot := len(name) - len(".001"); dot > 0 && name[dot] == '.' && strings.Trim(name[dot+1:], "0123456789") == "" {
		name = name[:dot]
	}
	for {
		o.lastSuffix[name]++
		next := fmt.Sprintf("%s.%03d", name, o.lastSuffix[name])
		if known := o.byName[next]; known == nil || !known.exists {
			return next
		}
	}
}

func (o *Objects) use(mention Mention, made object) {
	known := o.byName[mention.Object]
	switch {
	case known == nil:
		o.notice(Notice{Mention: mention, Kind: NotCreated})
	case !known.exists:
		o.notice(Notice{mention, Gone, known.since, known.fate})
	}
	fate := ""
	switch mention.Action {
	case Copy:
		o.add(o.nextCopy(mention.Object), made)
	case Delete:
		fate = "deleted"
	case Rename:
		fate = "renamed"
	case Join:
		fate = "joined into the last object of the list"
	}
	if fate != "" && (known == nil || known.exists) {
		o.byName[mention.Object] = &object{since: made.since, fate: fate}
		if base, _, isCopy := strings.Cut(mention.Object, "."); isCopy {
			delete(o.lastSuffix, base) // Blender takes the lowest free number
		}
	}
}
