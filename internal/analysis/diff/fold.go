package diff

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"wfc/internal/blender"
	"wfc/internal/lang/workflow"
	"wfc/internal/limit"
	"wfc/internal/value"
)

// listed is the most calls of an entry that are shown one by one.
const listed = 5

// entry is changes that a reader takes in as one: the same change in each
// iteration of a loop, or in several steps that are written out.
type entry []*Change

type foldKey struct {
	kind    Kind
	moved   bool
	tool    string
	step    *workflow.Step // of a loop
	callers string         // the places that included the step, since a part makes another object for each
	family  string         // of objects that are written out: Leg for Leg_FL
	what    string         // the paths that changed; with neither step nor family, how they changed too
}

// call returns the call that a change is about: the new one, if there is one.
func (r *Result) call(c *Change) *Call {
	if c.New >= 0 {
		return &r.New[c.New]
	}
	return &r.Old[c.Old]
}

func (r *Result) fold() []entry {
	var entries []entry
	positions := map[foldKey]int{}
	for i := range r.Changes {
		c := &r.Changes[i]
		key := r.foldKey(c)
		at, known := positions[key]
		if !known {
			at, entries = len(entries), append(entries, nil)
			positions[key] = at
		}
		entries[at] = append(entries[at], c)
	}
	return entries
}

func (r *Result) foldKey(c *Change) foldKey {
	call := r.call(c)
	key := foldKey{kind: c.Kind, moved: c.Moved, tool: call.Tool}
	family := familyOf(blender.Subject(call.Tool, call.Params))
	switch {
	case call.Stack.IsLooped():
		key.step = call.Step
	case family != "":
		key.family = family
	case c.Kind != Changed:
		key.step = call.Step
	}
	if key.step != nil {
		key.callers = fmt.Sprint(call.Stack.Callers())
	}
	var what []byte
	for _, field := range c.Fields {
		what = append(field.Path.appendTo(what), 0)
		if key.step == nil && family == "" {
			what = append(what, field.transition()...)
		}
	}
	key.what = string(what)
	return key
}

func familyOf(object string) string {
	if cut := strings.LastIndexAny(object, "_.- "); cut > 0 {
		return object[:cut]
	}
	if stem := strings.TrimRight(object, "0123456789"); stem != object {
		return stem
	}
	return ""
}

func (f Field) isNumeric() bool { return f.Old.IsNumber() && f.New.IsNumber() }

func (f Field) transition() string {
	old, isOldCut := abridge(f.Old)
	now, isNewCut := abridge(f.New)
	switch {
	case !f.HasOld:
		return "added " + now
	case !f.HasNew:
		return "removed, was " + old
	case f.Old.Kind() == value.KindList && f.New.Kind() == value.KindList && (isOldCut || isNewCut):
		return f.splice()
	case old == now:
		return f.Old.String() + " → " + f.New.String()
	default:
		return old + " → " + now
	}
}

// splice shows the stretch in which two long lists differ.
func (f Field) splice() string {
	old, now, start := f.Old.Items(), f.New.Items(), 0
	for len(old) > 0 && len(now) > 0 && value.Equal(old[0], now[0]) {
		old, now, start = old[1:], now[1:], start+1
	}
	for len(old) > 0 && len(now) > 0 && value.Equal(old[len(old)-1], now[len(now)-1]) {
		old, now = old[:len(old)-1], now[:len(now)-1]
	}
	return "from item " + strconv.Itoa(start) + ", " + short(value.List(old...)) + " → " + short(value.List(now...))
}

// short writes a value without the noise in a float's last digits, and without the end of a long list or map.
func short(v value.Value) string {
	text, _ := abridge(v)
	return text
}

// abridge is short, and also reports whether it left out some items of a list.
func abridge(v value.Value) (text string, isCut bool) {
	const longest = 100
	switch {
	case v.Kind() == value.KindFloat:
		return strconv.FormatFloat(v.Float()+0, 'g', 7, 64), false
	case !v.IsCollection():
		return v.Brief(), false
	}
	var parts []string
	for i, length := 0, 0; i < v.Len(); i++ {
		if length > longest {
			parts, isCut = append(parts, "… "+strconv.Itoa(v.Len()-i)+" more"), isCut || v.Kind() == value.KindList
			break
		}
		part, isPartCut := abridge(v.Items()[i])
		if v.Kind() == value.KindMap {
			part = v.Keys()[i] + ": " + part
		}
		parts, length, isCut = append(parts, part), length+len(part)+len(", "), isCut || isPartCut
	}
	if v.Kind() == value.KindMap {
		return "{" + strings.Join(parts, ", ") + "}", isCut
	}
	return "[" + strings.Join(parts, ", ") + "]", isCut
}

// describeField says what happened to the i-th field over all of an entry's changes.
func (e entry) describeField(i int) string {
	first, last := e[0].Fields[i], e[len(e)-1].Fields[i]
	all := func(holds func(Field) bool) bool {
		return !slices.ContainsFunc(e, func(c *Change) bool { return !holds(c.Fields[i]) })
	}
	near := func(a, b float64) bool { return math.Abs(a-b) <= 1e-9*max(math.Abs(a), math.Abs(b)) }
	span := first.transition() + " … " + last.transition()
	old, now := first.Old.Float(), first.New.Float()
	switch {
	case all(func(f Field) bool { return value.Near(f.Old, first.Old, 1e-12) && value.Near(f.New, first.New, 1e-12) }):
		return first.transition()
	case !all(Field.isNumeric):
	case all(func(f Field) bool { return near(f.New.Float()-f.Old.Float(), now-old) }):
		sign := ""
		if now > old {
			sign = "+"
		}
		return sign + short(value.Float(now-old)) + " each (" + span + ")"
	case old != 0 && all(func(f Field) bool {
		return near(math.Abs(f.Old.Float()), math.Abs(old)) && near(f.New.Float()*old, f.Old.Float()*now)
	}):
		return "±" + short(value.Float(math.Abs(old))) + " → " + mirrored(now*math.Copysign(1, old))
	case old != 0 && all(func(f Field) bool { return near(f.New.Float()*old, f.Old.Float()*now) }):
		return "×" + short(value.Float(now/old)) + " each (" + span + ")"
	}
	if len(e) > listed && e.isSteady(i) {
		return span
	}
	return strings.Join(e.tell(func(c *Change) string { return c.Fields[i].transition() }), ", ")
}

// isSteady reports whether a field's old and new numbers each keep one direction, so that their ends bound them all.
func (e entry) isSteady(i int) bool {
	keepsDirection := func(number func(Field) value.Value) bool {
		order := func(a, b *Change) int { return cmp.Compare(number(a.Fields[i]).Float(), number(b.Fields[i]).Float()) }
		return slices.IsSortedFunc(e, order) || slices.IsSortedFunc(e, func(a, b *Change) int { return order(b, a) })
	}
	return !slices.ContainsFunc(e, func(c *Change) bool { return !c.Fields[i].isNumeric() }) &&
		keepsDirection(func(f Field) value.Value { return f.Old }) && keepsDirection(func(f Field) value.Value { return f.New })
}

// tell says something of each change if they are few. Of many, it says each
// different thing once, with a count, and admits what it leaves out.
func (e entry) tell(say func(*Change) string) []string {
	var said []string
	counts := map[string]int{}
	for _, c := range e {
		text := say(c)
		counts[text]++
		if counts[text] == 1 || len(e) <= listed {
			said = append(said, text)
		}
	}
	if len(e) <= listed {
		return said
	}
	hidden := len(e)
	said = said[:min(len(said), listed)]
	for i, text := range said {
		hidden -= counts[text]
		if counts[text] > 1 {
			said[i] += " (×" + limit.Thousands(counts[text]) + ")"
		}
	}
	if hidden > 0 {
		said = append(said, "and "+limit.Thousands(hidden)+" more that differ from these")
	}
	return said
}

func mirrored(x float64) string {
	if x < 0 {
		return "∓" + short(value.Float(-x))
	}
	return "±" + short(value.Float(x))
}

// objects names what an entry's calls are about: all of a few, or else the first and the last.
func (r *Result) objects(e entry) string {
	subject := func(c *Change) string { return blender.Subject(r.call(c).Tool, r.call(c).Params) }
	if first, last := subject(e[0]), subject(e[len(e)-1]); len(e) > listed && first != last {
		return first + " … " + last
	}
	var names []string
	for _, c := range e[:min(len(e), listed)] {
		if name := subject(c); name != "" && !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return strings.Join(names, ", ")
}
