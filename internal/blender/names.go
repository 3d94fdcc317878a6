package blender

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"wfc/internal/diag"
)

// LongestName is in bytes. Blender cuts a name there, until version 5.
const LongestName = 63

// names is one of Blender's namespaces, such as that of objects. The zero value is empty.
type names[T any] struct {
	byName map[string]T
	// taken has for a stem such as "Leg" the number up to which all of Leg.001, Leg.002 and so on are in use.
	taken map[string]int
}

// add returns the name that Blender gives to a thing which asks for one.
func (n *names[T]) add(wanted string, thing T) string {
	name := cut(wanted, LongestName)
	for stem, _ := SplitNumber(name); n.has(name); {
		n.taken[stem]++
		suffix := fmt.Sprintf(".%03d", n.taken[stem])
		name = cut(stem, LongestName-len(suffix)) + suffix
	}
	n.put(name, thing)
	return name
}

// put gives a thing exactly this name, which must be free.
func (n *names[T]) put(name string, thing T) {
	if n.byName == nil {
		n.byName, n.taken = map[string]T{}, map[string]int{}
	}
	n.byName[name] = thing
}

func (n *names[T]) has(name string) bool {
	_, found := n.byName[name]
	return found
}

func (n *names[T]) remove(name string) {
	delete(n.byName, name)
	if stem, number := SplitNumber(name); number > 0 && number <= n.taken[stem] {
		n.taken[stem] = number - 1
	}
}

func (n *names[T]) sorted() []string { return slices.Sorted(maps.Keys(n.byName)) }

// SplitNumber returns "Leg" and 2 for "Leg.002", and the name and 0 for one without such an ending.
func SplitNumber(name string) (stem string, number int) {
	if dot := strings.LastIndexByte(name, '.'); dot >= 0 {
		if parsed, err := strconv.ParseUint(name[dot+1:], 10, 31); err == nil {
			return name[:dot], int(parsed)
		}
	}
	return name, 0
}

// cut keeps the whole characters in the first bytes of a name.
func cut(name string, bytes int) string {
	if len(name) <= bytes {
		return name
	}
	return strings.ToValidUTF8(name[:bytes], "")
}

// newName reads the name that a call gives to something, or returns "".
func (c *call) newName(argument string) string {
	name := c.text(argument)
	if len(name) > LongestName {
		c.surprise(c.warning(diag.LongName, diag.Argument{Name: argument}, "this name has %d bytes, and Blender keeps %d", len(name),
			LongestName).
			Notef("before version 5, later calls find it only as %q", cut(name, LongestName)))
	}
	return name
}
