package jsonpath

import (
	"context"
	"math"

	"wfc/internal/diag"
	"wfc/internal/limit"
	"wfc/internal/value"
)

// Keys returns the names and indexes of a singular query, which selects at most one value.
func (p *Path) Keys() (keys []value.Value, isSingular bool) {
	keys = p.query.leadingKeys()
	return keys, len(keys) == len(p.query.segments)
}

func (q *query) leadingKeys() (keys []value.Value) {
	for _, s := range q.segments {
		if s.isDescendant || len(s.selectors) > 1 || s.selectors[0].kind != byKey {
			break
		}
		keys = append(keys, s.selectors[0].key)
	}
	return keys
}

// Inputs returns the parts of a document that the query can see. While they stay
// identical, so does what it selects.
func (p *Path) Inputs(document value.Value) []value.Value {
	inputs := make([]value.Value, 0, 2*len(p.absolute))
	for _, q := range p.absolute {
		at, found := document, true
		for _, key := range q.leadingKeys() {
			at, found = member(at, key)
			if !found {
				break
			}
		}
		inputs = append(inputs, value.Bool(found), at)
	}
	return inputs
}

// member returns a map's entry for a name, or a list's item for an index, which counts from the end if it is negative.
func member(from, key value.Value) (value.Value, bool) {
	if key.Kind() == value.KindString {
		return from.Get(key.AsString())
	}
	i := int(key.Float())
	if i < 0 {
		i += from.Len()
	}
	if from.Kind() != value.KindList || i < 0 || i >= from.Len() {
		return value.Value{}, false
	}
	return from.Items()[i], true
}

// Select returns the list of all that the query selects, in the RFC's order. The
// diagnostic, which has no place, is about a limit, or says that the context has ended.
//
// spent is the work that earlier queries have taken of limit.QueryWork, and Select adds to it. Each query
// has as much for free as its document has bytes, so that a long loop of plain queries takes none.
func (p *Path) Select(ctx context.Context, document value.Value, spent *int) (value.Value, *diag.Diagnostic) {
	e := evaluation{context: ctx, root: document, work: *spent - document.Size().Memory(), nextCheck: math.MinInt}
	defer func() { *spent = max(*spent, e.work) }()
	var items []value.Value
	e.each(p.query.segments, document, func(item value.Value) bool {
		if len(items) == limit.ValueItems.Max() {
			e.stop = diag.Errorf(diag.Limit, diag.Range{}, "this JSONPath matches more than %s items", limit.ValueItems)
		}
		items = append(items, item)
		return true
	})
	return value.List(items...), e.stop
}

// evaluation is one run of a query. It passes each node on as it finds it, so it needs no memory for what lies between segments.
type evaluation struct {
	context   context.Context
	root      value.Value
	work      int
	nextCheck int // the work at which the limit and the context are looked at again
	stop      *diag.Diagnostic
	absolute  map[*query]found // a query that starts at $ finds the same for every node that is filtered
	matchers  map[pattern]matcher
}

// spend counts work, in nodes visited, and reports whether the evaluation may go on.
func (e *evaluation) spend(work int) bool {
	const checkEvery = 4096
	e.work += work
	if e.work >= e.nextCheck && e.stop == nil {
		e.nextCheck = e.work + checkEvery
		if e.work > limit.QueryWork.Max() {
			e.stop = diag.Errorf(diag.Limit, diag.Range{}, "JSONPaths take more than %s steps in one expansion", limit.QueryWork).
				Notef("filters inside filters, .. after .., and long patterns multiply the steps")
		} else if e.context.Err() != nil {
			e.stop = diag.AlreadyReported()
		}
	}
	return e.stop == nil
}

// each yields what some segments select from a node. It returns false once yield has, or the evaluation must stop.
func (e *evaluation) each(segments []segment, from value.Value, yield func(value.Value) bool) bool {
	if !e.spend(1) {
		return false
	}
	if len(segments) == 0 {
		return yield(from)
	}
	for i := range segments[0].selectors {
		if !e.apply(&segments[0].selectors[i], segments[1:], from, yield) {
			return false
		}
	}
	if segments[0].isDescendant { // a node comes before its descendants
		for _, child := range from.Items() {
			if !e.each(segments, child, yield) {
				return false
			}
		}
	}
	return true
}

// apply passes what one selector picks from a node on to the later segments.
func (e *evaluation) apply(s *selector, later []segment, from value.Value, yield func(value.Value) bool) bool {
	items := from.Items()
	first, end, step := 0, len(items), 1
	switch {
	case s.kind == byKey:
		item, isThere := member(from, s.key)
		return e.spend(1) && (!isThere || e.each(later, item, yield))
	case s.kind == bySlice && from.Kind() == value.KindList:
		first, end, step = s.bounds(len(items))
	case s.kind == bySlice:
		end = 0
	}
	for i := first; step > 0 && i < end || step < 0 && i > end; i += step {
		isPicked := s.kind != byFilter || e.test(s.filter, items[i])
		if e.stop != nil || isPicked && !e.each(later, items[i], yield) {
			return false
		}
	}
	return e.spend(1)
}

// bounds returns the first index of a slice, the one before which it ends, and its step.
func (s *selector) bounds(length int) (first, end, step int) {
	step = 1
	if s.step != nil {
		step = *s.step
	}
	low, high := 0, length
	first, end = low, high
	if step < 0 {
		low, high = -1, length-1
		first, end = high, low
	}
	place := func(index *int, otherwise int) int {
		switch {
		case index == nil:
			return otherwise
		case *index < 0:
			return max(*index+length, low)
		}
		return min(*index, high)
	}
	return place(s.start, first), place(s.end, end), step
}
