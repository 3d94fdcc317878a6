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
	return func(f *frame) (value.Value, *diag.Message) {
		c := collector{frame: f, item: item}
		fault := c.run(clauses)
		return value.List(c.items...), fault
	}
}

func (c *collector) run(clauses []clause) *diag.Message {
	if len(clauses) == 0 {
		item, fault := c.item(c.frame)
		if fault != nil {
			return fault
		}
		c.items = append(c.items, item)
		c.size.Add(item)
		return CheckSize(c.size)
	}
	first := clauses[0]
	source, fault := first.source(c.frame)
	switch {
	case fault != nil || first.temporary < 0 && !source.Truth():
		return fault
	case first.temporary < 0:
		return c.run(clauses[1:])
	}
	items, fault := members(source)
	if fault != nil {
		return c.frame.program.place(fault, first.at)
	}
	if fault := c.frame.machine.spend(len(items)); fault != nil {
		return fault
	}
	for _, item := range items {
		c.frame.temporaries[first.temporary] = item
		if fault := c.run(clauses[1:]); fault != nil {
			return fault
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
	return func(f *frame) (value.Value, *diag.Message) {
		bounds := [3]float64{0, 0, 1}
		for i, read := range arguments {
			v, fault := read(f)
			if fault != nil {
				return v, fault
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

func (m *Machine) count(start, end, step float64) (value.Value, *diag.Message) {
	if step == 0 {
		return value.Value{}, failure(diag.Arithmetic, "the step of range cannot be 0")
	}
	size := max(math.Ceil((end-start)/step), 0)
	if size > value.MaxItems {
		return value.Value{}, failure(diag.Limit, "this range holds more than 1,000,000 items")
	}
	if fault := m.spend(int(size)); fault != nil {
		return value.Value{}, fault
	}
	items := make([]value.Value, int(size))
	for i := range items {
		items[i] = value.Number(start + float64(i)*step)
	}
	return value.List(items...), nil
}
