package term

import (
	"maps"
	"math"
	"slices"

	"wfc/internal/value"
)

// Facts are what is known at one place in a workflow: that the conditions around it hold.
// They never change, except that they remember what has been worked out from them.
type Facts struct {
	bounds   map[*Term]Interval
	texts    map[*Term]value.Value   // the value that some text has
	excluded map[*Term][]value.Value // values that a term does not have

	intervals  map[*Term]Interval
	simplified map[*Term]*Term
	safe       map[*Term]bool
}

func (f *Facts) extend() *Facts {
	next := &Facts{
		bounds: map[*Term]Interval{}, texts: map[*Term]value.Value{}, excluded: map[*Term][]value.Value{},
		intervals: map[*Term]Interval{}, simplified: map[*Term]*Term{}, safe: map[*Term]bool{},
	}
	maps.Copy(next.bounds, f.bounds)
	maps.Copy(next.texts, f.texts)
	maps.Copy(next.excluded, f.excluded)
	return next
}

// narrow returns the part of a term's interval that the facts allow. If they allow none, they
// contradict each other, and the place is never reached. Any answer is right there.
func (f *Facts) narrow(t *Term, whole Interval) Interval {
	i := whole
	if bounds, found := f.bounds[t]; found {
		i = i.within(bounds)
	}
	if t.IsWhole {
		i = Interval{math.Ceil(i.Low), math.Floor(i.High)}
		for range f.excluded[t] {
			if f.excludes(t, value.Float(i.Low)) {
				i.Low++
			} else if f.excludes(t, value.Float(i.High)) {
				i.High--
			}
		}
	}
	if i.Low > i.High {
		return whole
	}
	return i
}

func (f *Facts) excludes(t *Term, v value.Value) bool {
	return slices.ContainsFunc(f.excluded[t], func(other value.Value) bool { return value.Equal(v, other) })
}

// Suppose does some work with the fact that a test holds.
func (b *Builder) Suppose(test *Term, work func()) {
	outer := b.Facts
	b.Assume(test)
	work()
	b.Facts = outer
}

// Assume adds the fact that a test holds.
func (b *Builder) Assume(test *Term) {
	if test.IsExpression && test.Kind != Known {
		b.Spend(4 + len(b.Facts.bounds)/4)
		next := b.Facts.extend()
		b.note(next, test)
		b.Facts = next
	}
}

func (b *Builder) note(f *Facts, test *Term) {
	f.limit(test, Around(1))
	f.limit(b.Not(test), Around(0))
	switch x := test.Operands; {
	case test.Operator == "and" && b.Spend(1):
		b.note(f, b.Truth(x[0]))
		b.note(f, b.Truth(x[1]))
	case test.Operator == "not" && x[0].Operator == "or" && b.Spend(1):
		b.note(f, b.Not(b.Truth(x[0].Operands[0])))
		b.note(f, b.Not(b.Truth(x[0].Operands[1])))
	case opposite(test.Operator) != "":
		mirrored := map[string]string{"==": "==", "!=": "!=", "<": ">", "<=": ">=", ">": "<", ">=": "<="}
		b.noteComparison(f, x[0], test.Operator, x[1])
		b.noteComparison(f, x[1], mirrored[test.Operator], x[0])
	}
}

func (b *Builder) noteComparison(f *Facts, t *Term, operator string, other *Term) {
	switch bound, all := b.Interval(other), Everything(); {
	case t.Kind == Known:
	case operator == "!=" && other.Kind == Known:
		f.excluded[t] = append(slices.Clip(f.excluded[t]), other.Value)
	case t.Type == String && operator == "==" && other.Kind == Known:
		f.texts[t] = other.Value
	case t.Type == String:
	case operator == "==":
		f.limit(t, bound)
	case operator == "<=":
		f.limit(t, Interval{all.Low, bound.High})
	case operator == "<":
		f.limit(t, Interval{all.Low, math.Nextafter(bound.High, all.Low)})
	case operator == ">=":
		f.limit(t, Interval{bound.Low, all.High})
	case operator == ">":
		f.limit(t, Interval{math.Nextafter(bound.Low, all.High), all.High})
	}
}

// limit notes that a term lies in an interval, and what follows for the term inside it.
func (f *Facts) limit(t *Term, i Interval) {
	if t.Kind == Known {
		return
	}
	if earlier, found := f.bounds[t]; found {
		i = i.within(earlier)
	}
	if t.IsWhole {
		i = Interval{math.Ceil(i.Low), math.Floor(i.High)}
	}
	f.bounds[t] = i
	if inner, by := t.Offset(); inner != t {
		f.limit(inner, Interval{i.Low - by, i.High - by})
	} else if t.Operator == asCalculated || t.Operator == asWhole {
		f.limit(t.Operands[0], i)
	}
}

// allows reports whether an expression of the target can have a value.
func (b *Builder) allows(t *Term, v value.Value) bool {
	isIt := func(other value.Value) bool { return value.Equal(v, other) }
	if text, found := b.Facts.texts[t]; found {
		return isIt(text)
	}
	switch {
	case t.Kind == Known:
		return isIt(t.Value)
	case b.Facts.excludes(t, v) || t.Kind == Name && t.Symbol.Choices != nil && !slices.ContainsFunc(t.Symbol.Choices, isIt):
		return false
	}
	return t.Type == String || b.Interval(t).has(v.Float()) && (!t.IsWhole || v.Float() == math.Trunc(v.Float()))
}

// values lists all that a term can be, unless those are more than most.
func (b *Builder) values(t *Term, most int) (values []value.Value) {
	switch text, isFixed := b.Facts.texts[t]; {
	case !t.IsExpression:
	case isFixed:
		values = []value.Value{text}
	case t.Kind == Name && t.Symbol.Choices != nil:
		values = t.Symbol.Choices
	case t.Type == Bool:
		values = []value.Value{value.Bool(true), value.Bool(false)}
	case t.IsWhole && (t.Kind != Choice || t.IsTest): // one branch of a choice may be 2.0, and the other 3
		i := b.Interval(t)
		for n := 0.0; n <= i.High-i.Low && i.High-i.Low < float64(most); n++ {
			values = append(values, value.Number(i.Low+n))
		}
	}
	values = slices.DeleteFunc(slices.Clone(values), func(v value.Value) bool { return !b.allows(t, v) })
	if len(values) > most {
		return nil
	}
	return values
}

// only returns the one value that a term can have, or nil.
func (b *Builder) only(t *Term) *Term {
	if t.Kind == Known {
		return t
	}
	if values := b.values(t, 1); len(values) == 1 {
		return b.Known(values[0])
	}
	return nil
}

// Simplify returns a term without what the present facts decide.
func (b *Builder) Simplify(t *Term) *Term {
	if t.Kind == Known || t.Kind == Failure {
		return t
	}
	facts := b.Facts
	if !b.Spend(1) {
		return b.exhausted
	}
	simple := facts.simplified[t]
	if simple == nil {
		simple = b.only(t)
		if simple == nil {
			at := b.At
			b.At = t.At
			simple, b.At = b.rebuild(t), at
		}
		facts.simplified[t] = simple
	}
	return simple
}

func (b *Builder) simplifyAll(terms []*Term) []*Term {
	simple := make([]*Term, len(terms))
	for i, t := range terms {
		simple[i] = b.Simplify(t)
	}
	return simple
}

func (b *Builder) rebuild(t *Term) *Term {
	if t.Kind == List || t.Kind == Map {
		var entries []Entry
		for _, entry := range t.Entries {
			if guard := b.Simplify(entry.Guard); guard != b.False {
				entries = append(entries, Entry{guard, entry.Key, b.Simplify(entry.Item)})
			}
		}
		return b.Collection(t.Kind, entries)
	}
	x := b.simplifyAll(t.Operands)
	switch {
	case t.Kind == Printed:
		return b.Print(x[0], t.Format)
	case slices.Equal(x, t.Operands):
		return t
	case t.Kind == Text:
		return b.Join(x...)
	case t.Kind == Choice:
		return b.Choose(x[0], x[1], x[2])
	}
	switch t.Operator {
	case asCalculated:
		return b.Calculated(x[0])
	case asFloat:
		return b.Float(x[0])
	case asWhole:
		return b.Whole(x[0])
	case "not":
		return b.Not(b.Truth(x[0]))
	case "and":
		return b.And(b.Truth(x[0]), b.Truth(x[1]))
	case "or":
		return b.Or(b.Truth(x[0]), b.Truth(x[1]))
	}
	return b.Apply(t.Operator, x...)
}
