package expr

import (
	"math"

	"wfc/internal/diag"
	"wfc/internal/value"
)

// clause is one "for" or "if" of a comprehension.
type clause struct {
	source    reader
	at        *node
	temporary int // where "for" keeps its variable; -1 for "if"
}

// collector is one run of a comprehension. It measures the list as it grows.
type collector struct {
	frame *frame
	item  reader
	items []value.Value
	size  value.Size
}

func (l *lowerer) comprehension(n *node) reader {
	outer := len(l.bound)
	var clauses []clause
	for _, child := range n.children[1:] {
		c := clause{source: l.reader(child.children[0]), at: child.children[0], temporary: -1}
		if child.kind == nodeFor {
			c.temporary = l.program.newTemporary()
			l.bound = append(l.bound, boundName{child.text, c.temporary})
		}
		clauses = append(clauses, c)
	}
	item := l.reader(n.children[0])
	l.bound = l.bound[:outer]
	return func(f *frame) (value.Value, *diag.Diagnostic) {
		c := collector{frame: f, item: item}
		diagnostic := c.run(clauses)
		return value.List(c.items...), diagnostic
	}
}

func (c *collector) run(clauses []clause) *diag.Diagnostic {
	if len(clauses) == 0 {
		item, diagnostic := c.item(c.frame)
		if diagnostic != nil {
			return diagnostic
		}
		c.items = append(c.items, item)
		c.size.Add(item)
		return CheckSize(c.size)
	}
	first := clauses[0]
	source, diagnostic := first.source(c.frame)
	switch {
	case diagnostic != nil || first.temporary < 0 && !source.Truth():
		return diagnostic
	case first.temporary < 0:
		return c.run(clauses[1:])
	}
	items, diagnostic := members(source)
	if diagnostic != nil {
		return c.frame.program.place(diagnostic, first.at)
	}
	if diagnostic := c.frame.machine.spend(len(items)); diagnostic != nil {
		return diagnostic
	}
	for _, item := range items {
		c.frame.temporaries[first.temporary] = item
		if diagnostic := c.run(clauses[1:]); diagnostic != nil {
			return diagnostic
		}
	}
	return nil
}

// rangeList is range(end), range(start, end) or range(start, end, step).
func (l *lowerer) rangeList(n *node) reader {
	p := l.program
	var arguments []reader
	for _, child := range n.children {
		arguments = append(arguments, l.reader(child))
	}
	return func(f *frame) (value.Value, *diag.Diagnostic) {
		bounds := [3]float64{0, 0, 1}
		for i, read := range arguments {
			v, diagnostic := read(f)
			if diagnostic != nil {
				return v, diagnostic
			}
			whole, ok := v.Whole()
			if !ok {
				return v, p.place(wrongType("a whole number", v), n.children[i])
			}
			bounds[i] = whole.Float()
		}
		if len(arguments) == 1 {
			bounds[0], bounds[1] = 0, bounds[0]
		}
		return f.machine.count(bounds[0], bounds[1], bounds[2])
	}
}

func (m *Machine) count(start, end, step float64) (value.Value, *diag.Diagnostic) {
	if step == 0 {
		return value.Value{}, unplaced(diag.Arithmetic, "the step of range cannot be 0")
	}
	size := max(math.Ceil((end-start)/step), 0)
	if size > value.MaxItems {
		return value.Value{}, unplaced(diag.Limit, "this range holds more than 1,000,000 items")
	}
	if diagnostic := m.spend(int(size)); diagnostic != nil {
		return value.Value{}, diagnostic
	}
	items := make([]value.Value, int(size))
	for i := range items {
		items[i] = value.Number(start + float64(i)*step)
	}
	return value.List(items...), nil
}
