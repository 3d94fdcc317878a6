package frame

import (
	"cmp"
	"fmt"
	"strings"

	"wfc/internal/blender"
)

// names knows which frame has made which object. A name in a frame means the object that the frame has made under that name,
// and else the one outside. Each object has two names: its own in the frame, such as Leg, and the world's, such as Chair2_Leg.
type names struct {
	// model is nil unless NeededModel or the command has asked for one. It knows better than made which objects are still there.
	model *blender.Model
	// made has for each of the world's names how many objects were made before that one.
	made  map[string]int
	count int
	// levels has one for each frame that the expansion is in, outermost first.
	levels []level
}

// level is the names of one frame.
type level struct {
	prefix string
	// first is the count when the frame was entered. All objects from there on are the frame's own.
	first int
	// Blender numbers an object that a call does not name by what is in the whole scene, and the frame by what it has made itself.
	// So its Cube may be the world's Cube.001. These two map such names to each other.
	toWorld, fromWorld map[string]string
	// numbered has for a stem such as Cube the number below which all are in use.
	numbered map[string]int
}

func (n *names) enter(prefix string) {
	n.levels = append(n.levels, level{prefix: prefix, first: n.count})
}
func (n *names) leave() { n.levels = n.levels[:len(n.levels)-1] }

func (n *names) exists(world string) bool {
	if n.model != nil {
		return n.model.Object(world) != nil
	}
	_, isMade := n.made[world]
	return isMade
}

func (n *names) isOwn(l *level, world string) bool {
	before, isMade := n.made[world]
	return isMade && before >= l.first && (n.model == nil || n.model.Object(world) != nil || n.model.HasMissedCall())
}

// resolve returns the world's name for one that is written in the current frame.
func (n *names) resolve(name string) string {
	for i := len(n.levels) - 1; i >= 0; i-- {
		l := &n.levels[i]
		if world, isAliased := l.toWorld[name]; isAliased {
			return world
		}
		if l.prefix == "" { // it is the same whoever has made it
			continue
		}
		world := l.prefix + name
		// No call names the pieces that Blender separates from an object, but they are numbered after it.
		if stem, _ := blender.SplitNumber(world); n.isOwn(l, world) || n.isOwn(l, stem) && !n.exists(name) {
			return world
		}
	}
	return name
}

// nameIn returns what a frame calls an object, and false if that is not its own.
func (n *names) nameIn(l *level, world string) (string, bool) {
	return cmp.Or(l.fromWorld[world], strings.TrimPrefix(world, l.prefix)), n.isOwn(l, world)
}

func (n *names) add(world string) {
	n.made[world] = n.count
	n.count++
}

func (n *names) remove(world string) {
	delete(n.made, world)
	for i := range n.levels {
		l := &n.levels[i]
		if name, isAliased := l.fromWorld[world]; isAliased {
			delete(l.toWorld, name)
			delete(l.fromWorld, world)
		}
		if stem, _ := blender.SplitNumber(strings.TrimPrefix(world, l.prefix)); l.numbered[stem] > 0 {
			l.numbered[stem] = 0
		}
	}
}

// free returns the name that Blender would give to an object which asks for stem, if the frame were the whole scene.
// It passes over original, which is the name of the object that the new one is a copy of, or "".
func (n *names) free(l *level, stem, original string) string {
	if l.numbered == nil {
		l.numbered = map[string]int{}
	}
	for number := l.numbered[stem]; ; number++ {
		name := fmt.Sprintf("%s.%03d", stem, number)
		if number == 0 {
			name = stem
		}
		_, isAliased := l.toWorld[name]
		_, isOthers := l.fromWorld[l.prefix+name]
		if !isAliased && (isOthers || !n.isOwn(l, l.prefix+name)) && name != original {
			l.numbered[stem] = number
			return name
		}
	}
}

// addUnnamed adds an object that Blender has named. stem and original are those of free, for the innermost frame.
func (n *names) addUnnamed(world, stem, original string) {
	for i := range n.levels {
		l := &n.levels[i]
		between := n.levels[len(n.levels)-1].prefix[len(l.prefix):]
		if name := n.free(l, between+stem, between+original); l.prefix+name != world {
			if l.toWorld == nil {
				l.toWorld, l.fromWorld = map[string]string{}, map[string]string{}
			}
			l.toWorld[name], l.fromWorld[world] = world, name
		}
	}
	n.add(world)
}
