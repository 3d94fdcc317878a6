package symbolic

import (
	"slices"
	"strings"

	"wfc/internal/analysis/symbolic/term"
	"wfc/internal/diag"
	"wfc/internal/lang/expr"
	"wfc/internal/lang/workflow"
	"wfc/internal/value"
)

// parsed is what the walk keeps of a formula that it has met.
type parsed struct {
	expr.Formula
	placeholders []expr.Placeholder
	tree         expr.Tree // for when no placeholder becomes source
}

// node returns the value of a node.
func (ev *Evaluator) node(n *workflow.Node, view View) *term.Term {
	defer func() { ev.At = n.At }()
	ev.At = n.At
	switch {
	case n.Constant:
		return ev.Known(n.Value)
	case n.Formula != nil:
		return ev.formula(n.Formula, view)
	}
	kind, entries := term.List, make([]term.Entry, len(n.Items))
	for i, item := range n.Items {
		entries[i] = term.Entry{Guard: ev.True, Item: ev.node(item, view)}
		if n.Keys != nil {
			kind, entries[i].Key = term.Map, n.Keys.Names()[i]
		}
	}
	ev.At = n.At
	return ev.Collection(kind, entries)
}

func (ev *Evaluator) formula(formula expr.Formula, view View) *term.Term {
	p := ev.formulas[formula]
	if p == nil {
		p = &parsed{Formula: formula, placeholders: expr.Placeholders(formula)}
		ev.formulas[formula] = p
	}
	braces := evaluation{Evaluator: ev}
	if view == Simulated {
		braces.view = InBraces
	}
	values := make([]*term.Term, len(p.placeholders))
	for i, placeholder := range p.placeholders {
		root := placeholder.Tree.Root
		braces.parsed = placeholder.Tree
		values[i] = braces.tree(root)
		if l := ev.file.local(root.Name); placeholder.IsAlone && root.Kind == expr.NodeName && placeholder.Format == nil && l != nil &&
			l.isTyped {
			return values[i]
		}
		ev.At = placeholder.Range()
		if placeholder.InText || placeholder.Format != nil {
			values[i] = ev.Print(values[i], placeholder.Format)
		}
	}
	return ev.splice(p, view, values)
}

// splice evaluates a formula, given the values of its placeholders. Some placeholders are pasted into the formula's text before it is
// parsed, such as {k} in w_{k}. Such a placeholder must be a constant, so splice evaluates the formula once for each value that it can
// have.
func (ev *Evaluator) splice(p *parsed, view View, values []*term.Term) *term.Term {
	sources := map[int]string{}
	var operands []*term.Term // the values of the other placeholders
	for i, placeholder := range p.placeholders {
		t := values[i]
		if placeholder.InText || !placeholder.IsJoined && t.IsNumeric() {
			operands = append(operands, t)
			continue
		}
		with := func(x []*term.Term) *term.Term {
			return ev.splice(p, view, slices.Replace(slices.Clone(values), i, i+1, x[0]))
		}
		number, err := value.ParseNumber(strings.TrimSpace(t.Value.AsString()))
		ev.At = placeholder.Range()
		switch {
		case t.Kind == term.Choice && !t.IsExpression:
			return ev.Distribute([]*term.Term{t}, with)
		case t.Kind != term.Known:
			return ev.SplitByCases([]*term.Term{t}, "build an expression from this placeholder", with)
		case placeholder.Format != nil && !placeholder.IsJoined && err == nil:
			return with([]*term.Term{ev.Known(number)})
		}
		sources[i] = t.Value.PythonString()
	}
	tree := p.tree
	if tree.Root == nil || len(sources) > 0 {
		var problem *diag.Diagnostic
		tree, problem = expr.TreeOf(p.Formula, sources)
		if problem != nil {
			return ev.Fail(problem)
		}
	}
	if len(sources) == 0 {
		p.tree = tree
	}
	e := evaluation{ev, view, tree, operands}
	switch {
	case tree.Root == nil:
		return ev.query(p.Formula)
	case tree.IsCalculation:
		ev.At = p.Facts().Text.Range()
		return e.calculation(tree.Root)
	}
	return e.tree(tree.Root)
}

// evaluation is one evaluation of a tree.
type evaluation struct {
	*Evaluator
	view         View
	parsed       expr.Tree
	placeholders []*term.Term
}

// goTo makes a node the place of the terms and failures that follow.
func (e evaluation) goTo(t *expr.Node) { e.At = e.parsed.Span(t).Range() }

func (e evaluation) tree(t *expr.Node) *term.Term {
	e.goTo(t)
	switch t.Kind {
	case expr.NodeLiteral:
		return e.Known(t.Literal)
	case expr.NodeName:
		return e.read(e.lookUp(t.Name, e.view), "", t.Name)
	case expr.NodeAuto:
		return e.backend.Auto(t.Name)
	case expr.NodePlaceholder:
		return e.Simplify(e.placeholders[t.Number])
	case expr.NodeQuoted:
		var pieces []*term.Term
		for i, text := range t.Pieces() {
			if i > 0 {
				pieces = append(pieces, e.Simplify(e.placeholders[t.Number+i-1]))
			}
			pieces = append(pieces, e.String(text))
		}
		return e.Join(pieces...)
	case expr.NodeList:
		items := e.children(t)
		for i, item := range items {
			items[i] = e.Operand(item)
		}
		return e.List(items...)
	case expr.NodeComprehension:
		return e.comprehension(t.Children[0], t.Children[1:])
	case expr.NodeMember, expr.NodeIndex:
		return e.selection(t)
	case expr.NodeCall, expr.NodeSign, expr.NodeArithmetic:
		return e.operation(t)
	case expr.NodeConditional:
		return e.conditional(t, func(branch *expr.Node) *term.Term { return e.Operand(e.tree(branch)) })
	case expr.NodeNot, expr.NodeLogic, expr.NodeComparison:
		return e.logic(t)
	}
	return e.Refuse(nil, "calculate this kind of expression")
}

// children evaluates the child nodes of t in order. It then sets the builder's source position back to t, so that a later error points
// at t and not at its last child.
func (e evaluation) children(t *expr.Node) []*term.Term {
	terms := make([]*term.Term, len(t.Children))
	for i, child := range t.Children {
		terms[i] = e.tree(child)
	}
	e.goTo(t)
	return terms
}

func (e evaluation) operation(t *expr.Node) *term.Term {
	if t.Function.Measures() {
		failure := e.Refuse(nil, "measure the model, as %s does", t.Name)
		failure.Problem.Notef("work the value out from the parameters; an assertion can still compare the two")
		return failure
	}
	operands := e.children(t)
	if t.Name == "str" {
		operands[0] = e.Operand(operands[0])
	}
	return e.Apply(t.Name, operands...)
}

// calculation evaluates all of an expression, where true is 1 unless it comes straight from bool().
func (e evaluation) calculation(t *expr.Node) *term.Term {
	switch {
	case t.Kind == expr.NodeConditional:
		return e.conditional(t, e.calculation)
	case t.Kind == expr.NodeCall && t.Name == "bool":
		return e.tree(t)
	}
	return e.Calculated(e.tree(t))
}

func (e evaluation) conditional(t *expr.Node, branch func(*expr.Node) *term.Term) *term.Term {
	return e.Branch(e.truth(t.Children[0]), func() *term.Term { return branch(t.Children[1]) }, func() *term.Term {
		return branch(t.Children[2])
	})
}

func (e evaluation) truth(t *expr.Node) *term.Term { return e.Truth(e.tree(t)) }

func constant(t *term.Term) func() *term.Term { return func() *term.Term { return t } }

func (e evaluation) logic(t *expr.Node) *term.Term {
	second := func() *term.Term { return e.truth(t.Children[1]) }
	switch {
	case t.Kind == expr.NodeNot:
		return e.Not(e.truth(t.Children[0]))
	case t.Name == "&&":
		return e.BranchTests(e.truth(t.Children[0]), second, constant(e.False))
	case t.Name == "||":
		return e.BranchTests(e.truth(t.Children[0]), constant(e.True), second)
	}
	return e.comparison(t, 0, e.tree(t.Children[0]))
}

// comparison evaluates a chain from its i-th operator on.
func (e evaluation) comparison(t *expr.Node, i int, left *term.Term) *term.Term {
	right := e.tree(t.Children[i+1])
	e.goTo(t)
	holds := e.Truth(e.Apply(t.Operators[i], left, right))
	if i+1 == len(t.Operators) {
		return holds
	}
	return e.BranchTests(holds, func() *term.Term { return e.comparison(t, i+1, right) }, constant(e.False))
}

func (e evaluation) selection(t *expr.Node) *term.Term {
	key := func() *term.Term {
		defer e.goTo(t)
		if t.Kind == expr.NodeMember {
			return e.String(t.Name)
		}
		return e.tree(t.Children[1])
	}
	root := t.Children[0]
	if root.Kind == expr.NodeName && expr.IsPrefix(root.Name) && e.lookUp(root.Name, e.view) == nil {
		return e.underPrefix(root.Name, key())
	}
	return e.Distribute([]*term.Term{e.tree(root), key()}, func(x []*term.Term) *term.Term {
		if t.Name == "length" && !x[0].IsMap() {
			return e.Apply("len", x[0])
		}
		if t.Axis() >= 0 && x[0].IsList() {
			return e.Apply("[]", x[0], e.Number(float64(t.Axis())))
		}
		return e.Apply("[]", x...)
	})
}

func (e evaluation) underPrefix(prefix string, key *term.Term) *term.Term {
	if key.Kind != term.Known {
		return e.SplitByCases([]*term.Term{key}, "choose a name", func(x []*term.Term) *term.Term { return e.underPrefix(prefix, x[0]) })
	}
	return e.read(e.member(prefix, key.Value.PythonString(), e.view), prefix, key.Value.PythonString())
}

func (e evaluation) comprehension(item *expr.Node, clauses []*expr.Node) *term.Term {
	if len(clauses) == 0 {
		return e.List(e.tree(item))
	}
	clause, none := clauses[0], constant(e.List())
	rest := func() *term.Term { return e.comprehension(item, clauses[1:]) }
	if clause.Kind == expr.NodeIf {
		return e.Branch(e.truth(clause.Children[0]), rest, none)
	}
	return e.Distribute([]*term.Term{e.Members(e.tree(clause.Children[0]))}, func(x []*term.Term) *term.Term {
		var all []term.Entry
		for _, member := range e.Entries(x[0]) {
			var some *term.Term
			e.withLocal(local{name: clause.Name, value: member.Item}, func() { some = e.WithoutErrors(e.Branch(member.Guard, rest, none)) })
			if !some.IsList() {
				return some.AnyFailure()
			}
			all = append(all, e.Entries(some)...)
		}
		return e.Collection(term.List, all)
	})
}
