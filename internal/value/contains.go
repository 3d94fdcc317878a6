package value

import (
	"hash/maphash"
	"slices"
	"sync"
	"sync/atomic"
)

// backing is the array that a list's items lie in. Concat lets several lists share
// one, each of them a prefix of the next, and so they share its index too.
type backing struct {
	// taken is how much of the array some list uses, or -1 if Concat did not make it. The
	// list that ends there may grow in place, which makes "names + [name]" in a loop linear.
	taken atomic.Int64

	mutex    sync.Mutex
	searches int
	seed     maphash.Seed
	latest   map[uint64]int32 // for each hash, the last position that has it, plus 1
	earlier  []int32          // for each position, the one before it with the same hash, plus 1
}

// Contains reports whether a list has an item that is Equal to wanted.
// A long list that is searched again and again gets an index.
func (v Value) Contains(wanted Value) bool {
	const short, searchesWithoutIndex = 32, 4
	items := v.Items()
	isWanted := func(item Value) bool { return Equal(item, wanted) }
	if len(items) <= short {
		return slices.ContainsFunc(items, isWanted)
	}
	b := v.members().backing.Load()
	if b == nil {
		b = new(backing)
		b.taken.Store(-1)
		v.members().backing.CompareAndSwap(nil, b) // if another goroutine was first, this one's count is lost
	}
	b.mutex.Lock()
	defer b.mutex.Unlock()
	b.searches++
	if b.searches <= searchesWithoutIndex {
		return slices.ContainsFunc(items, isWanted)
	}
	b.index(items)
	for at := b.latest[hash(b.seed, wanted)]; at > 0; at = b.earlier[at-1] {
		if int(at) <= len(items) && isWanted(items[at-1]) {
			return true
		}
	}
	return false
}

// index adds the items that are not in the index yet.
func (b *backing) index(items []Value) {
	if b.latest == nil {
		b.seed, b.latest = maphash.MakeSeed(), make(map[uint64]int32, len(items))
	}
	for i := len(b.earlier); i < len(items); i++ {
		h := hash(b.seed, items[i])
		b.earlier, b.latest[h] = append(b.earlier, b.latest[h]), int32(i+1)
	}
}

// hash is the same for values that are Equal.
func hash(seed maphash.Seed, v Value) (sum uint64) {
	switch {
	case v.IsNumeric():
		return maphash.Comparable(seed, v.Float()+0)
	case v.kind == KindString:
		return maphash.String(seed, v.AsString())
	case v.kind == KindList:
		for _, item := range v.Items() {
			sum = maphash.Comparable(seed, [2]uint64{sum, hash(seed, item)})
		}
	case v.kind == KindMap: // the order of keys does not count
		for key, item := range v.Entries() {
			sum += maphash.Comparable(seed, [2]uint64{maphash.String(seed, key), hash(seed, item)})
		}
	}
	return sum
}
