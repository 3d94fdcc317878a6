package assist

import (
	"slices"

	"wfc/internal/lang/syntax"
	"wfc/internal/lang/workflow"
)

// cursor says what an offset in a file is in.
type cursor struct {
	offset int
	// scalar is the key or value there, and parent the mapping or list that has it. Both are nil between scalars.
	scalar, parent *syntax.Node
	isKey          bool
	// step is the innermost step, or nil. It is the last of steps.
	step  *workflow.Step
	steps []*workflow.Step
	// path holds the keys that lead to the scalar from that step, or else from the root. A key is not in its own path.
	// The name of a part stands there as params, since that is what it has.
	path []string
	// in is the file, or the part that is written in place, that the path starts from.
	in *workflow.Workflow
}

func (f *file) cursorAt(offset int) cursor {
	p, steps := cursor{offset: offset, in: f.Workflow}, f.Steps
	for _, link := range f.Syntax.Trail(offset) {
		n := link.Node()
		if n.Kind == syntax.Scalar {
			p.scalar, p.parent, p.isKey = n, link.Parent, link.IsKey
		}
		if i := slices.IndexFunc(steps, func(step *workflow.Step) bool { return step.Syntax == n }); i >= 0 {
			p.step, p.steps, p.path = steps[i], append(p.steps, steps[i]), nil
			steps = slices.Concat(p.step.Steps, p.step.Else)
		} else if !link.IsKey && link.Parent.Kind == syntax.Mapping {
			p.path = append(p.path, link.Key())
		}
	}
	if p.step != nil && p.step.Part != "" && p.isUnder(p.step.Part) {
		p.path[0] = "params"
	}
	return p
}

// isAtPartName reports whether the cursor is on the key by which a step uses a part or a shape.
func (p cursor) isAtPartName() bool {
	return p.step != nil && p.step.Child != nil && p.isKey && p.is() && p.scalar.Text == p.step.Part
}

// isInDeclaration reports whether the path leads to the declaration of a parameter, or of one of its fields.
func (p cursor) isInDeclaration() bool {
	return p.step == nil && p.isUnder("parameters") && len(p.path)%2 == 0 && (len(p.path) == 2 || p.path[len(p.path)-2] == "fields")
}

// is reports whether the path has these keys, where * stands for any.
func (p cursor) is(keys ...string) bool {
	return slices.EqualFunc(p.path, keys, func(key, wanted string) bool { return wanted == "*" || key == wanted })
}

// isUnder reports whether the path starts with one of some keys.
func (p cursor) isUnder(keys ...string) bool {
	return len(p.path) > 0 && slices.Contains(keys, p.path[0])
}

// allowedKeys returns the keys that the language allows in the mapping at p.path[:length]. For example, it returns workflow.LoopKeys for
// the path "loop" in a step. It returns nil if that mapping has no fixed set of keys.
func (p cursor) allowedKeys(length int) workflow.Keys {
	p.path = p.path[:length]
	switch {
	case p.step != nil && p.is():
		return slices.Concat(workflow.StepKeys.In(p.in), workflow.CheckKeys)
	case p.step != nil && p.is("loop"):
		return workflow.LoopKeys
	case p.step == nil && p.is():
		return append(workflow.TopKeys.In(p.in), *workflow.TopKeys.Find("wfc")) // which would change the edition
	case p.isInDeclaration():
		return workflow.ParameterKeys.In(p.in)
	}
	return nil
}

// tool returns the name of the step's tool as it is written, or "".
func (p cursor) tool() string {
	if p.step == nil || p.step.Syntax.Get("tool") == nil {
		return ""
	}
	return p.step.Syntax.Get("tool").Text
}

// leafAt returns the innermost node at an offset that is evaluated, and its site. It returns nil twice if there is none.
func (f *file) leafAt(offset int) (*workflow.Node, *workflow.Site) {
	holds := func(n *workflow.Node) bool { return !n.At.IsZero() && syntax.Touches(n.At, offset) }
	for site := range f.Sites() {
		n := site.Node
		for holds(n) && slices.ContainsFunc(n.Items, holds) {
			n = n.Items[slices.IndexFunc(n.Items, holds)]
		}
		if holds(n) && n.Items == nil && n.Keys == nil {
			return n, site
		}
	}
	return nil, nil
}
