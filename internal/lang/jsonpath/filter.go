package jsonpath

import (
	"math"
	"strings"
	"unicode/utf8"

	"wfc/internal/value"
)

// found is what a query in a filter selects.
type found struct {
	first value.Value
	count int
}

// find counts no more than limit nodes, since a test needs only one.
func (e *evaluation) find(q *query, current value.Value, limit int) found {
	if !q.isRelative {
		if known, isKnown := e.absolute[q]; isKnown {
			return known
		}
		current = e.root
	}
	var f found
	e.each(q.segments, current, func(item value.Value) bool {
		if f.count == 0 {
			f.first = item
		}
		f.count++
		return f.count < limit
	})
	if !q.isRelative {
		if e.absolute == nil {
			e.absolute = map[*query]found{}
		}
		e.absolute[q] = f
	}
	return f
}

// test reports whether a filter holds for a node.
func (e *evaluation) test(t *term, current value.Value) bool {
	if !e.spend(1) {
		return false
	}
	switch t.operator {
	case "":
		return t.query != nil && e.find(t.query, current, 1).count > 0
	case "!":
		return !e.test(t.operands[0], current)
	case "||", "&&":
		decisive := t.operator == "||"
		for _, operand := range t.operands {
			if e.test(operand, current) == decisive {
				return decisive
			}
		}
		return !decisive
	case "match", "search":
		return e.matches(t, current)
	case "length", "count", "value": // the RFC allows these only in a comparison
		return false
	}
	return e.compare(t, current)
}

// value returns false for what the RFC calls Nothing.
func (e *evaluation) value(t *term, current value.Value) (v value.Value, exists bool) {
	switch {
	case t.query != nil:
		f := e.find(t.query, current, 2)
		return f.first, f.count == 1
	case t.operator == "value":
		return e.value(t.operands[0], current)
	case t.operator == "count" && t.operands[0].query != nil:
		return value.Int(int64(e.find(t.operands[0].query, current, math.MaxInt).count)), true
	case t.operator == "length":
		v, exists = e.value(t.operands[0], current)
		if v.Kind() == value.KindString {
			e.spend(len(v.AsString()) / 16)
			return value.Int(int64(utf8.RuneCountInString(v.AsString()))), true
		}
		return value.Int(int64(v.Len())), exists && v.IsCollection()
	}
	return t.literal, t.operator == ""
}

func (e *evaluation) compare(t *term, current value.Value) bool {
	a, hasA := e.value(t.operands[0], current)
	b, hasB := e.value(t.operands[1], current)
	e.spend(min(a.Size().Weight(), b.Size().Weight()) / 8)
	order, isOrdered := 0, true
	switch {
	case !hasA || !hasB:
		isOrdered = hasA == hasB
	case a.IsNumber() && b.IsNumber():
		order = value.CompareNumbers(a, b)
	case a.Kind() == value.KindString && b.Kind() == value.KindString:
		order = strings.Compare(a.AsString(), b.AsString())
	default: // all others are equal, or have no order
		isOrdered = value.Near(a, b, 0)
	}
	switch {
	case !isOrdered:
		return t.operator == "!="
	case order == 0:
		return t.operator == "==" || t.operator == "<=" || t.operator == ">="
	}
	return t.operator == "!=" || t.operator[0] == '<' && order < 0 || t.operator[0] == '>' && order > 0
}
