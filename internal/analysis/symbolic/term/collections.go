package term

import (
	"slices"

	"wfc/internal/diag"
	"wfc/internal/value"
)

// Collection returns a List or a Map. An item that may be omit gets a guard.
func (b *Builder) Collection(kind Kind, entries []Entry) *Term {
	t, isKnown := &Term{Kind: kind}, true
	var keys []string
	var values []value.Value
	for _, entry := range entries {
		isThere, item := b.withoutOmit(entry.Item)
		if guard := b.And(entry.Guard, isThere); guard != b.False {
			t.Entries, isKnown = append(t.Entries, Entry{guard, entry.Key, item}), isKnown && areKnown(guard, item)
			keys, values = append(keys, entry.Key), append(values, item.Value)
		}
	}
	switch {
	case !isKnown:
		return b.compound(t)
	case kind == Map:
		return b.Known(value.Map(value.NewKeys(keys...), values))
	}
	return b.Known(value.List(values...))
}

// List returns the list of some items.
func (b *Builder) List(items ...*Term) *Term {
	entries := make([]Entry, len(items))
	for i, item := range items {
		entries[i] = Entry{Guard: b.True, Item: item}
	}
	return b.Collection(List, entries)
}

func (b *Builder) withoutOmit(t *Term) (isThere, item *Term) {
	if !t.mayOmit || t.Kind == Known || !b.Spend(1) {
		return b.test(!t.mayOmit), t
	}
	firstIsThere, first := b.withoutOmit(t.Operands[1])
	secondIsThere, second := b.withoutOmit(t.Operands[2])
	if firstIsThere == b.False {
		first = second
	} else if secondIsThere == b.False {
		second = first
	}
	return b.either(t.Operands[0], firstIsThere, secondIsThere), b.Choose(t.Operands[0], first, second)
}

// Entries lists those of a list or map, known or not.
func (b *Builder) Entries(t *Term) []Entry {
	if t.Kind != Known {
		return t.Entries
	}
	b.Spend(t.Value.Len())
	entries := make([]Entry, t.Value.Len())
	for i, item := range t.Value.Items() {
		entries[i] = Entry{Guard: b.True, Item: b.Known(item)}
		if t.IsMap() {
			entries[i].Key = t.Value.Keys()[i]
		}
	}
	return entries
}

// Members returns the list of what a comprehension goes through: items, keys or characters.
func (b *Builder) Members(t *Term) *Term {
	return b.Distribute([]*Term{t}, func(x []*Term) *Term {
		switch t := x[0]; {
		case t.IsList():
			return t
		case t.IsMap():
			return b.Apply("keys", t)
		case t.Kind != Known:
			return b.SplitByCases(x, "go through this value", func(x []*Term) *Term { return b.Members(x[0]) })
		case t.Type != String:
			return b.Fail(diag.Errorf(diag.WrongType, b.At, "expected a list, found %s", t.Value.Brief()))
		}
		var characters []*Term
		for _, r := range x[0].Value.AsString() {
			characters = append(characters, b.String(string(r)))
		}
		return b.List(characters...)
	})
}

// chooseList makes one list of two. They often start alike, as a list in state does before and after a step that adds to it.
func (b *Builder) chooseList(test, then, otherwise *Term) *Term {
	var entries []Entry
	first, second := b.Entries(then), b.Entries(otherwise)
	b.Suppose(test, func() {
		for ; len(second) > 0; second = second[1:] {
			switch guard := b.Simplify(second[0].Guard); {
			case guard == b.False:
			case len(first) > 0 && b.Simplify(first[0].Guard) == guard && b.Simplify(first[0].Item) == b.Simplify(second[0].Item):
				first = first[1:]
			default:
				return
			}
			entries = append(entries, second[0])
		}
	})
	if slices.EqualFunc(first, second, func(x, y Entry) bool { return x.Guard == y.Guard }) {
		for i, entry := range first {
			entries = append(entries, Entry{Guard: entry.Guard, Item: b.Choose(test, entry.Item, second[i].Item)})
		}
		return b.Collection(List, entries)
	}
	for _, entry := range first {
		entries = append(entries, Entry{Guard: b.And(test, entry.Guard), Item: entry.Item})
	}
	for _, entry := range second {
		entries = append(entries, Entry{Guard: b.And(b.Not(test), entry.Guard), Item: entry.Item})
	}
	return b.Collection(List, entries)
}

// withListItems calls f with the items of each list, once for each combination of present and absent items, and merges the results into
// a conditional term. For example, if b in [a, b] has the guard c, then f receives [a, b] for the case c and [a] for the case not c.
func (b *Builder) withListItems(lists []*Term, f func(items [][]*Term) *Term) *Term {
	return b.Distribute(lists, func(lists []*Term) *Term {
		items := make([][]*Term, len(lists))
		for i, list := range lists {
			for _, entry := range b.Entries(list) {
				if entry.Guard != b.True {
					return b.split(entry.Guard, lists, func(lists []*Term) *Term { return b.withListItems(lists, f) })
				}
				items[i] = append(items[i], entry.Item)
			}
		}
		return f(items)
	})
}

// split calls f with some terms as they are if a test holds, and as they are if it does not.
func (b *Builder) split(test *Term, terms []*Term, f func([]*Term) *Term) *Term {
	again := func() *Term { return b.Distribute(b.simplifyAll(terms), f) }
	if test.Kind == Choice && !test.IsExpression {
		test = test.Operands[0]
	}
	return b.Branch(test, again, again)
}

// item returns base[key], or nil.
func (b *Builder) item(base, key *Term) *Term {
	entries := b.Entries(base)
	switch index, isWhole := key.Value.Whole(); {
	case base.IsMap() && (key.Kind == Known || key.Type == String && b.Cases(key) == nil):
		return b.lookUp(entries, b.Print(key, nil))
	case !base.IsList() || key.Kind == Known && !isWhole || !key.IsNumeric():
		return nil
	case key.Kind == Known:
		return b.position(base, int(index.Float()))
	}
	var try func(i int) *Term
	try = func(i int) *Term { // the positions from the start, and then those from the end
		if i == 2*len(entries) {
			return b.Fail(diag.Errorf(diag.BadPath, b.At, "this index is not among %s", diag.Count(len(entries), "item")))
		}
		at := b.Number(float64(i - i/len(entries)*2*len(entries)))
		return b.Branch(b.Apply("==", key, at), func() *Term { return b.Apply("[]", b.Simplify(base), at) }, func() *Term { return try(i + 1) })
	}
	return try(0)
}

func (b *Builder) lookUp(entries []Entry, key *Term) *Term {
	if len(entries) == 0 {
		return b.Fail(diag.Errorf(diag.BadPath, b.At, "this map has no such key"))
	}
	isIt := b.And(b.Apply("==", key, b.String(entries[0].Key)), entries[0].Guard)
	return b.Branch(isIt, func() *Term { return entries[0].Item }, func() *Term { return b.lookUp(entries[1:], key) })
}

// position returns the item at an index, which counts from the end if it is negative.
func (b *Builder) position(list *Term, index int) *Term {
	entries, skipped := b.Entries(list), index
	if index < 0 {
		entries, skipped = slices.Clone(entries), -index-1
		slices.Reverse(entries)
	}
	for i, entry := range entries {
		if entry.Guard != b.True {
			return b.split(entry.Guard, []*Term{list}, func(x []*Term) *Term { return b.position(x[0], index) })
		}
		if i == skipped {
			return entry.Item
		}
	}
	return b.Fail(diag.Errorf(diag.BadPath, b.At, "no index %d among %s", index, diag.Count(len(entries), "item")))
}

// Entry returns an entry of a map that is always there.
func (b *Builder) Entry(key string, item *Term) Entry { return Entry{b.True, key, item} }

// Field returns the item of a key in a map, or nil.
func (b *Builder) Field(of *Term, key string) *Term {
	for _, entry := range b.Entries(of) {
		if entry.Key == key {
			return entry.Item
		}
	}
	return nil
}
