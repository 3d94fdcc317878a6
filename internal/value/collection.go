package value

import (
	"iter"
	"slices"
	"sync/atomic"
)

type collection struct {
	keys  *Keys // nil in a list
	items []Value
	size  Size
	// backing is nil until Concat or Contains needs it. Nothing that can be seen of the value changes with it.
	backing atomic.Pointer[backing]
}

// Keys is the ordered key set of a map. Maps with the same keys share it.
type Keys struct {
	names []string
	index map[string]int // only where a scan would be slow
	bytes int
}

// NewKeys takes ownership of names, which must be distinct.
func NewKeys(names ...string) *Keys {
	const scanned = 8
	keys := &Keys{names: names}
	if len(names) > scanned {
		keys.index = make(map[string]int, len(names))
	}
	for i, name := range names {
		keys.bytes += len(name)
		if keys.index != nil {
			keys.index[name] = i
		}
	}
	return keys
}

// Names returns the keys in order. The caller must not change them. The nil Keys has none.
func (k *Keys) Names() []string {
	if k == nil {
		return nil
	}
	return k.names
}

// Index returns the position of name, or -1.
func (k *Keys) Index(name string) int {
	if k == nil || k.index == nil {
		return slices.Index(k.Names(), name)
	}
	if i, found := k.index[name]; found {
		return i
	}
	return -1
}

// List takes ownership of items.
func List(items ...Value) Value { return Draft{&collection{items: items}}.Finish() }

// Map takes ownership of items, one for each key.
func Map(keys *Keys, items []Value) Value {
	return Draft{&collection{keys: keys, items: items}}.Finish()
}

// Draft is a list or map whose items are still being set.
type Draft struct{ members *collection }

// NewDraft starts a map with these keys, or else a list of this length.
// The short ones that calls are made of take a single allocation.
func NewDraft(keys *Keys, length int) Draft {
	var members *collection
	switch {
	case length <= 3:
		both := new(struct {
			collection
			room [3]Value
		})
		members, both.items = &both.collection, both.room[:length]
	case length <= 6:
		both := new(struct {
			collection
			room [6]Value
		})
		members, both.items = &both.collection, both.room[:length]
	default:
		members = &collection{items: make([]Value, length)}
	}
	members.keys = keys
	return Draft{members}
}

// Set gives an item its value.
func (d Draft) Set(i int, v Value) { d.members.items[i] = v }

// Finish returns the value, without the items that are Omit. The draft must not be used again.
func (d Draft) Finish() Value {
	members := d.members
	for _, item := range members.items {
		if item.IsOmit() {
			return members.withoutOmitted()
		}
		members.size.Add(item)
	}
	if members.keys == nil {
		return collect(KindList, members)
	}
	members.size.bytes += members.keys.bytes
	return collect(KindMap, members)
}

func (c *collection) withoutOmitted() Value {
	if c.keys == nil {
		return List(slices.DeleteFunc(slices.Clone(c.items), Value.IsOmit)...)
	}
	var kept MapBuilder
	for i, item := range c.items {
		if !item.IsOmit() {
			kept.Add(c.keys.names[i], item)
		}
	}
	return kept.Map()
}

// Strings returns a list of text.
func Strings(texts []string) Value {
	items := make([]Value, len(texts))
	for i, text := range texts {
		items[i] = String(text)
	}
	return List(items...)
}

// Concat joins two lists.
func Concat(a, b Value) Value {
	head, tail := a.members(), b.members()
	joined, shared := &collection{items: head.items, size: head.size.Beside(tail.size)}, head.backing.Load()
	length := len(head.items) + len(tail.items)
	if shared == nil || length > cap(head.items) || !shared.taken.CompareAndSwap(int64(len(head.items)), int64(length)) {
		joined.items, shared = slices.Clip(head.items), new(backing)
		shared.taken.Store(int64(length))
	}
	joined.items = append(joined.items, tail.items...)
	joined.backing.Store(shared)
	return collect(KindList, joined)
}

// Len returns the number of members of a list or map, and 0 for any other kind.
func (v Value) Len() int { return len(v.Items()) }

// Items returns a list's items or a map's values. The caller must not change them.
func (v Value) Items() []Value {
	if !v.IsCollection() {
		return nil
	}
	return v.members().items
}

// Keys returns a map's keys in order. The caller must not change them.
func (v Value) Keys() []string {
	if v.kind != KindMap {
		return nil
	}
	return v.members().keys.names
}

// KeyIndex returns the position of a map's key, or -1.
func (v Value) KeyIndex(key string) int {
	if v.kind != KindMap {
		return -1
	}
	return v.members().keys.Index(key)
}

// Get returns a map's entry.
func (v Value) Get(key string) (Value, bool) {
	if i := v.KeyIndex(key); i >= 0 {
		return v.members().items[i], true
	}
	return Value{}, false
}

// Field returns a map's entry, or null.
func (v Value) Field(key string) Value {
	field, _ := v.Get(key)
	return field
}

// Entries yields a map's keys and values in order.
func (v Value) Entries() iter.Seq2[string, Value] {
	return func(yield func(string, Value) bool) {
		for i, key := range v.Keys() {
			if !yield(key, v.members().items[i]) {
				return
			}
		}
	}
}

// MapBuilder collects the entries of a map. The zero MapBuilder is empty.
type MapBuilder struct {
	keys  []string
	items []Value
}

// Add appends an entry whose key is new.
func (b *MapBuilder) Add(key string, v Value) *MapBuilder {
	b.keys, b.items = append(b.keys, key), append(b.items, v)
	return b
}

// Map returns the entries added.
func (b *MapBuilder) Map() Value { return Map(NewKeys(b.keys...), b.items) }
