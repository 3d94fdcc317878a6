package term

import (
	"math"
	"slices"

	"wfc/internal/diag"
	"wfc/internal/limit"
)

// ofCollections returns a function of lists or maps, written out item by item, or nil.
func (b *Builder) ofCollections(name string, x []*Term) *Term {
	switch {
	case name == "[]":
		return b.item(x[0], x[1])
	case name == "in" && (x[1].IsList() || x[1].IsMap() && x[0].Type == String):
		return b.fold(b.Members(x[1]), b.False, func(found *Term, e Entry) *Term {
			return b.Or(found, b.And(e.Guard, b.Apply("==", x[0], e.Item)))
		})
	case name == "get" && x[0].IsMap() && x[1].Type == String:
		return b.Branch(b.Truth(b.Apply("in", x[1], x[0])), func() *Term { return b.item(x[0], x[1]) }, func() *Term { return x[2] })
	case name == "len" && (x[0].IsList() || x[0].IsMap()):
		return b.fold(x[0], b.Zero, func(count *Term, e Entry) *Term { return b.Apply("+", count, e.Guard) })
	case name == "keys" && x[0].IsMap():
		var keys []Entry
		for _, entry := range x[0].Entries {
			keys = append(keys, Entry{Guard: entry.Guard, Item: b.String(entry.Key)})
		}
		return b.Collection(List, keys)
	case name == "lerp" || vectorOperator(name) != "":
		return b.itemByItem(name, x)
	case !x[0].IsList():
		return nil
	case name == "+" && len(x) == 2 && x[1].IsList():
		return b.Collection(List, slices.Concat(b.Entries(x[0]), b.Entries(x[1])))
	}
	return b.ofList(name, x[0], x[1:])
}

func (b *Builder) ofList(name string, list *Term, others []*Term) *Term {
	switch {
	case name == "all":
		return b.fold(list, b.True, func(all *Term, e Entry) *Term { return b.And(all, b.Or(b.Not(e.Guard), b.Truth(e.Item))) })
	case name == "any":
		return b.fold(list, b.False, func(some *Term, e Entry) *Term { return b.Or(some, b.And(e.Guard, b.Truth(e.Item))) })
	case name == "sum":
		start := append(slices.Clip(others), b.Zero)[0]
		return b.fold(list, start, func(total *Term, e Entry) *Term { return b.Apply("+", total, b.Choose(e.Guard, e.Item, b.Zero)) })
	case (name == "min" || name == "max") && len(others) == 0:
		return b.withListItems([]*Term{list}, func(lists [][]*Term) *Term {
			if len(lists[0]) < 2 {
				return b.Operand(b.position(b.List(lists[0]...), 0))
			}
			return b.Apply(name, lists[0]...)
		})
	case name == "norm":
		return b.withListItems([]*Term{list}, func(lists [][]*Term) *Term { return b.Apply("hypot", lists[0]...) })
	case name == "join" && others[0].Type == String:
		return b.withListItems([]*Term{list}, func(lists [][]*Term) *Term { return b.joinWith(lists[0], others[0]) })
	case len(others) != 1 || !others[0].IsList():
	case name == "dot":
		return b.Apply("sum", b.Apply("mul", list, others[0]))
	case name == "cross" || name == "rotate":
		return b.withListItems([]*Term{list, others[0]}, func(lists [][]*Term) *Term { return b.ofVectors(name, lists[0], lists[1]) })
	}
	return nil
}

func (b *Builder) fold(collection, start *Term, next func(*Term, Entry) *Term) *Term {
	for _, entry := range b.Entries(collection) {
		start = next(start, entry)
	}
	return start
}

func (b *Builder) joinWith(texts []*Term, separator *Term) *Term {
	joined := b.String("")
	for i, text := range texts {
		if i > 0 {
			joined = b.Join(joined, separator)
		}
		joined = b.Apply("+", joined, text)
	}
	return joined
}

// itemByItem takes lists of one length, and numbers that stand for such lists.
func (b *Builder) itemByItem(name string, operands []*Term) *Term {
	if slices.ContainsFunc(operands, func(t *Term) bool { return !t.IsList() && !t.IsNumeric() }) {
		return nil
	}
	return b.withListItems(operands, func(lists [][]*Term) *Term {
		results := make([]*Term, len(lists[slices.IndexFunc(operands, (*Term).IsList)]))
		for position := range results {
			x := slices.Clone(operands)
			for i, list := range lists {
				if operands[i].IsList() && len(list) != len(results) {
					return b.Fail(diag.Errorf(diag.WrongType, b.At, "%s needs lists of one length", name))
				} else if operands[i].IsList() {
					x[i] = list[position]
				}
			}
			results[position] = b.Apply(name, x...)
		}
		return b.List(results...)
	})
}

func (b *Builder) ofVectors(name string, v, w []*Term) *Term {
	if len(v) != 3 || len(w) != 3 {
		return b.Fail(diag.Errorf(diag.WrongType, b.At, "%s needs two lists of 3 numbers", name))
	}
	products := func(p, q *Term, operator string, r, s *Term) *Term {
		return b.Apply(operator, b.Apply("*", p, q), b.Apply("*", r, s))
	}
	result := slices.Clone(v)
	for axis := range 3 {
		i, j := (axis+1)%3, (axis+2)%3
		if name == "cross" {
			result[axis] = products(v[i], w[j], "-", v[j], w[i])
			continue
		}
		// One turn after another can differ from the rotation's matrix in the last bits.
		cos, sin := b.withoutNoise(b.Apply("cos", w[axis])), b.withoutNoise(b.Apply("sin", w[axis]))
		result[i], result[j] = products(cos, result[i], "-", sin, result[j]), products(sin, result[i], "+", cos, result[j])
	}
	return b.List(result...)
}

func (b *Builder) withoutNoise(sine *Term) *Term {
	if sine.Kind == Known && math.Abs(sine.Value.Float()) < 1e-15 {
		return b.Zero
	}
	return sine
}

// rangeFunction is range(end), range(start, end) or range(start, end, stride).
func (b *Builder) rangeFunction(x []*Term) *Term {
	if !areNumeric(x...) {
		return nil
	}
	if len(x) == 1 {
		x = []*Term{b.Zero, x[0]}
	}
	x = append(slices.Clip(x), b.One)
	return b.Distribute([]*Term{b.Whole(x[0]), b.Whole(x[1]), b.Whole(x[2])}, func(x []*Term) *Term {
		upTo := func(operator string) func() *Term {
			return func() *Term { return b.Range(x[0], b.Apply(operator, x[1], b.One), x[2], math.Inf(1)) }
		}
		return b.Branch(b.Apply(">", x[2], b.Zero), upTo("-"), upTo("+"))
	})
}

// Range returns the whole numbers from one to another, both included. Each number that
// can be among them is an entry, with a guard. The source fails if they are more than most.
func (b *Builder) Range(from, to, stride *Term, most float64) *Term {
	return b.Distribute([]*Term{from, to, stride}, func(x []*Term) *Term {
		if x[2] == b.Zero {
			return b.Fail(diag.Errorf(diag.BadLoop, b.At, "a range's step cannot be 0"))
		}
		towards := func(direction float64) func() *Term {
			return func() *Term {
				return b.countTowards(direction, b.Simplify(x[0]), b.Simplify(x[1]), b.Simplify(x[2]), most)
			}
		}
		return b.Branch(b.Apply(">", x[2], b.Zero), towards(1), towards(-1))
	})
}

func (b *Builder) countTowards(direction float64, from, to, stride *Term, most float64) *Term {
	first, last, reaches, hasBegun := b.Interval(from).Low, b.Interval(to).High, ">=", "<="
	if direction < 0 {
		first, last, reaches, hasBegun = b.Interval(from).High, b.Interval(to).Low, "<=", ">="
	}
	step := direction
	if areKnown(from, stride) {
		step = stride.Value.Float()
	}
	count := math.Floor((last-first)/step) + 1
	if areKnown(from, stride) {
		count = min(count, most)
	}
	if math.IsInf(count, 1) || math.IsNaN(count) {
		failure := b.Refuse([]*Term{from, to}, "repeat this, and it cannot be unrolled, since nothing bounds its count")
		failure.Problem.Notes = slices.Insert(failure.Problem.Notes, 0,
			"give the parameters that decide the count a range, or cap it with min(...)")
		return failure
	}
	if !b.Spend(int(max(min(count, float64(limit.BundleWork.Max())+1), 0))) {
		return b.exhausted
	}
	var entries []Entry
	for i := 0.0; i < count && b.exhausted == nil; i++ {
		n := b.Number(first + i*step)
		guard := b.And(b.Apply(hasBegun, from, n), b.Apply(reaches, to, n))
		if !areKnown(from, stride) && (stride.Kind != Known || stride.Value.Float() != direction) {
			guard = b.And(guard, b.Apply("==", b.Apply("%", b.Apply("-", n, from), stride), b.Zero))
		}
		entries = append(entries, Entry{Guard: guard, Item: n})
	}
	return b.Collection(List, entries)
}
