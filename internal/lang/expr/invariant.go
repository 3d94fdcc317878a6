package expr

import (
	"math/bits"
	"slices"

	"wfc/internal/diag"
	"wfc/internal/value"
)

// An invariant is a part of an expression whose last result is kept. In
//
//	-width / 2 + pitch * (i - 0.5)
//
// inside a loop over i, that is -width / 2. In [x / sum(xs) for x in xs] it is sum(xs).
//
// The Linker picks the parts that are likely to come out the same again. Each loop
// and each for clause is a level, counted from the outside; parameters, state and
// the scene are at level 0. A part is picked if it depends only on levels outside
// the innermost one around it, or if it goes through a whole list.
//
// That is only a guess, since state and results can change at any time. So the
// Machine records what a part read, in order, and before it reuses the result it
// reads the same again and compares. It stops at the first difference, so it never
// reads a name that evaluating the part would not have read. And a part is first
// evaluated only where the expression comes to it, never ahead of a condition.

// levelBit returns the set that holds one level. Very deep levels share a bit, which only makes the guess worse.
func levelBit(level int) uint64 { return 1 << min(level, 63) }

func deepestLevel(levels uint64) int { return max(bits.Len64(levels)-1, 0) }

// pickInvariants finds the subexpressions of n whose results are worth caching, and gives each a number. level is the nesting depth of
// the innermost loop or for clause whose iterations cause n to be evaluated again.
func (p *program) pickInvariants(n *Node, level int) {
	if n.Kind == NodeLiteral || n.Kind == NodeName || n.Kind == NodePlaceholder || n.Kind == NodeQuoted || n.Kind == NodeAuto {
		return
	}
	if own := deepestLevel(n.levels); n.Kind != NodeMember && (own < level || n.scansList()) {
		p.invariants++
		n.invariant, level = p.invariants, own
	}
	if n.Kind != NodeComprehension {
		for _, child := range n.Children {
			p.pickInvariants(child, level)
		}
		return
	}
	for _, clause := range n.Children[1:] {
		p.pickInvariants(clause.Children[0], level)
		if clause.Kind == NodeFor {
			level = deepestLevel(clause.levels)
		}
	}
	p.pickInvariants(n.Children[0], level)
}

// scansList reports whether a node goes through a whole list, as max(xs) does and max(a, b) does not.
func (n *Node) scansList() bool {
	return n.Kind == NodeComprehension ||
		n.Kind == NodeCall && n.Function.scansList && (len(n.Children) == 1 || n.Function.most != unlimited)
}

// memo is what one expansion remembers of an invariant.
type memo struct {
	result  Variable // only its boxed form is set if govaluate gave it
	inputs  []memoInput
	isValid bool
	weight  int
	items   int // that it took from the budget of limit.Iterations
	lastUse int // the number of the last evaluation that used it

	// These are set while the invariant is being evaluated.
	piece *Node
	outer *memo // the invariant around this one that is being evaluated too
}

// memoInput is a name, a placeholder or prefix.name, and the value that it had.
type memoInput struct {
	node  *Node
	value value.Value
}

const (
	// maxMemoInputs keeps the search for repeated inputs short. A part that has more is not remembered.
	maxMemoInputs = 64
	// maxMemoWeight is roughly the bytes that memos may keep alive. Past it, all are forgotten.
	maxMemoWeight = 128 << 20
)

// memosOf returns the memos of a program's invariants.
func (m *Machine) memosOf(p *program) []memo {
	memos := &p.splicedMemos
	if p.number > 0 {
		if missing := p.number - len(m.memos); missing > 0 {
			m.memos = append(m.memos, make([][]memo, missing)...)
		}
		memos = &m.memos[p.number-1]
	}
	if *memos == nil {
		*memos = make([]memo, p.invariants)
	}
	return *memos
}

// invariant returns the result of an invariant part.
func (e *evaluation) invariant(n *Node) (*Variable, *diag.Diagnostic) {
	memo := &e.memos[n.invariant-1]
	if memo.isValid && !e.machine.DisableMemo && e.isUnchanged(memo.inputs) {
		// In [range(n) for x in xs], each x gets n items, though they are made once. They count
		// against the limit each time. Reuse by a later step or iteration costs nothing.
		if memo.items > 0 && memo.lastUse == e.number {
			return &memo.result, e.machine.countItems(memo.items)
		}
		memo.lastUse = e.number
		return &memo.result, nil
	}
	itemsBefore := e.machine.items
	memo.result, memo.inputs, memo.isValid = Variable{}, memo.inputs[:0], true
	memo.piece, memo.outer, e.recording = n, e.recording, memo
	var diagnostic *diag.Diagnostic
	if n.routine != nil {
		memo.result.boxed, diagnostic = e.calculate(n)
	} else {
		memo.result.Value, diagnostic = e.read(n)
	}
	e.recording, memo.items, memo.lastUse = memo.outer, e.machine.items-itemsBefore, e.number
	if diagnostic != nil {
		memo.isValid = false
		return nil, diagnostic
	}
	e.machine.weigh(memo)
	return &memo.result, nil
}

func (e *evaluation) isUnchanged(inputs []memoInput) bool {
	for i := range inputs {
		input := &inputs[i]
		if variable := e.variable(input.node); variable != nil {
			if !value.Identical(variable.Value, input.value) {
				return false
			}
		} else if now, diagnostic := e.read(input.node); diagnostic != nil || !value.Identical(now, input.value) {
			return false
		}
	}
	return true
}

// noteInput adds an input to each invariant that is being evaluated.
func (e *evaluation) noteInput(n *Node, v value.Value) {
	for memo := e.recording; memo != nil; memo = memo.outer {
		isBoundInside := n.clause != nil && memo.piece.Start <= n.clause.Start && n.clause.Start < memo.piece.End
		switch {
		case isBoundInside || slices.ContainsFunc(memo.inputs, func(input memoInput) bool { return input.node == n }):
		case len(memo.inputs) == maxMemoInputs:
			memo.isValid = false
		default:
			memo.inputs = append(memo.inputs, memoInput{n, v})
		}
	}
}

// markUncacheable prevents caching of every invariant that is being evaluated now. It is called when a result depends on something that
// the cache cannot check later, such as the scene that bounds('Leg') measures.
func (e *evaluation) markUncacheable() {
	for memo := e.recording; memo != nil; memo = memo.outer {
		memo.isValid = false
	}
}

func (m *Machine) weigh(memo *memo) {
	weight := memo.result.Value.Size().Weight()
	if memo.result.boxed != nil {
		weight = unbox(memo.result.boxed).Size().Weight()
	}
	for _, input := range memo.inputs {
		weight += input.value.Size().Weight()
	}
	m.memoWeight, memo.weight = m.memoWeight+weight-memo.weight, weight
	if m.memoWeight > maxMemoWeight {
		m.memos, m.spliced, m.queries, m.memoWeight = nil, nil, nil, 0
	}
}
