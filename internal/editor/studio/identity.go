package studio

import (
	"cmp"
	"fmt"
	"hash/crc32"
	"slices"
	"strconv"
	"strings"

	"wfc/internal/lang/workflow"
)

// identities gives each step a number that it keeps while it is changed and moved, on the page or in an editor.
// So the page can know a step by what it is, and not by its position. The zero identities is ready to use.
type identities struct {
	count int
	known map[string]*knownFile // by name
}

// knownFile holds the steps of a file as it was last read, and some that it has lost, since an undo may bring them back.
type knownFile struct {
	steps, lost []*identity
}

const mostLost = 1000

// identity is a step as one version of its file has it.
type identity struct {
	number int // 0 until the step is recognised
	step   *workflow.Step
	// head is its kind with its tool, file or test. rest is a digest of its other keys, without the steps inside it.
	head, rest string
	title      string
	path       string
	// parent is nil at the top of the file, and previous and next at the ends of a list.
	parent, previous, next *identity
	arm                    string
	isPaired               bool // with a step of the other version
}

// recognise returns the numbers of a file's steps. It pairs them with those of the last version, the surest first.
// A step that might be either of two stays new, since typed text must never go to the wrong one.
func (ids *identities) recognise(file *workflow.Workflow) map[*workflow.Step]int {
	if ids.known == nil {
		ids.known = map[string]*knownFile{}
	}
	name := strings.Join(append(file.Path(), file.Source.Name), "\n")
	old, now := cmp.Or(ids.known[name], new(knownFile)), listSteps(nil, file.Steps, nil, "steps")
	text := func(s *identity) string { return s.head + s.rest }
	for _, feature := range []func(*identity) string{
		text, // Equal steps that have become more or fewer are told apart by their neighbours, or else by their places.
		func(s *identity) string { return beside(text(s), s.previous, s.next) },
		func(s *identity) string { return beside(text(s), s.previous) },
		func(s *identity) string { return beside(text(s), s.next) },
		func(s *identity) string { return text(s) + s.path },
		func(s *identity) string { return s.title }, // A changed step may still have its tool and its object.
	} {
		for _, group := range groupBy(old.steps, now, feature) {
			for i := 0; len(group.old) == len(group.now) && i < len(group.old); i++ {
				pair(group.old[i], group.now[i])
			}
		}
	}
	for _, group := range groupBy(slices.Concat(old.steps, old.lost), now, text) {
		for i := range min(len(group.old), len(group.now)) {
			pair(group.old[i], group.now[i])
		}
	}
	pairByPlace(old.steps, now)
	numbers := map[*workflow.Step]int{}
	for _, s := range now {
		if !s.isPaired {
			ids.count++
			s.number = ids.count
		}
		numbers[s.step] = s.number
		s.step, s.isPaired = nil, false // the step would keep the whole workflow alive
	}
	lost := slices.DeleteFunc(slices.Concat(old.steps, old.lost), func(s *identity) bool { return s.isPaired })
	for _, s := range lost {
		s.parent, s.previous, s.next = nil, nil, nil
	}
	ids.known[name] = &knownFile{now, lost[:min(len(lost), mostLost)]}
	return numbers
}

func listSteps(all []*identity, steps []*workflow.Step, parent *identity, arm string) []*identity {
	var previous *identity
	for i, step := range steps {
		n := describe(step)
		s := &identity{step: step, title: n.Title + "\n" + n.About, path: fmt.Sprint(arm, i), parent: parent, previous: previous, arm: arm}
		s.head, s.rest = digestOf(step)
		if parent != nil {
			s.path = parent.path + s.path
		}
		if previous != nil {
			previous.next = s
		}
		all, previous = listSteps(listSteps(append(all, s), step.Steps, s, "steps"), step.Else, s, "else"), s
	}
	return all
}

func digestOf(step *workflow.Step) (head, rest string) {
	head, hash := string(step.Kind)+step.Part, crc32.NewIEEE()
	for i, key := range step.Syntax.Keys {
		switch item := step.Syntax.Items[i]; key.Text {
		case "steps", "else":
		case "tool", "workflow", "require", "assert":
			head += " " + item.Text
		default:
			fmt.Fprint(hash, key.Text, strings.Fields(item.At.Text())) // a move into a block changes the indentation
		}
	}
	return head, fmt.Sprintf("\n%08x", hash.Sum32())
}

// beside builds a key for matching steps: text, followed by the identity number of each neighbour, as in "after 7". It returns "" if any
// neighbour is nil or has not been matched yet.
func beside(text string, neighbours ...*identity) string {
	for _, neighbour := range neighbours {
		if neighbour == nil || !neighbour.isPaired {
			return ""
		}
		text += " " + strconv.Itoa(neighbour.number)
	}
	return text
}

// group holds steps of the two versions, each in the order of its file.
type group struct{ old, now []*identity }

// groupBy groups the steps that have no partner yet by a feature. It leaves out those whose feature is "".
func groupBy(old, now []*identity, feature func(*identity) string) map[string]group {
	groups := map[string]group{}
	for i, s := range slices.Concat(old, now) {
		if s.isPaired {
			continue
		}
		key := feature(s)
		g := groups[key]
		if i < len(old) {
			g.old = append(g.old, s)
		} else {
			g.now = append(g.now, s)
		}
		groups[key] = g
	}
	delete(groups, "")
	return groups
}

func pair(old, now *identity) { now.number, old.isPaired, now.isPaired = old.number, true, true }

// pairByPlace looks at the gaps between recognised steps. If a gap holds as many steps as before, it pairs those that are partly the same.
func pairByPlace(old, now []*identity) {
	gaps := map[*identity]string{}
	gapOf := func(s *identity) string {
		switch {
		case s.previous != nil && !s.previous.isPaired:
			gaps[s] = gaps[s.previous]
		case s.previous != nil:
			gaps[s] = beside("after", s.previous)
		case s.parent != nil:
			gaps[s] = beside(s.arm, s.parent)
		default:
			gaps[s] = "at the top"
		}
		return gaps[s]
	}
	for _, gap := range groupBy(old, now, gapOf) {
		for i := 0; len(gap.old) == len(gap.now) && i < len(gap.old); i++ {
			if before, after := gap.old[i], gap.now[i]; before.head == after.head || before.rest == after.rest {
				pair(before, after)
			}
		}
	}
}
