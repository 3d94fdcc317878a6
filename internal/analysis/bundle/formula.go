package bundle

import (
	"slices"
	"strings"

	"wfc/internal/analysis/bundle/term"
	"wfc/internal/lang/expr"
	"wfc/internal/lang/workflow"
	"wfc/internal/value"
)

// parsed is what the walk keeps of a formula that it has met.
type parsed struct {
	expr.Formula
	placeholders []expr.Placeholder
	tree         *expr.Tree // for when no placeholder becomes source
}

// node returns the value of a node.
func (f *flattener) node(n *workflow.Node, view view) *term.Term {
	defer func() { f.At = n.At }()
	f.At = n.At
	switch {
	case n.Constant:
		return f.Known(n.Value)
	case n.Formula != nil:
		return f.formula(n.Formula, view)
	}
	kind, entries := term.List, make([]term.Entry, len(n.Items))
	for i, item := range n.Items {
		if entries[i] = (term.Entry{Guard: f.True, Item: f.node(item, view)}); n.Keys != nil {
			kind, entries[i].Key = term.Map, n.Keys.Names()[i]
		}
	}
	return f.Collection(kind, entries)
}

func (f *flattener) formula(formula expr.Formula, view view) *term.Term {
	p := f.formulas[formula]
	if p == nil {
		p = &parsed{Formula: formula, placeholders: expr.Placeholders(formula)}
		f.formulas[formula] = p
	}
	braces := evaluation{flattener: f}
	if view == simulated {
		braces.view = inBraces
	}
	values := make([]*term.Term, len(p.placeholders))
	for i, placeholder := range p.placeholders {
		values[i] = braces.tree(placeholder.Tree)
		if l := f.file.local(placeholder.Tree.Name); placeholder.IsAlone && placeholder.Tree.Kind == expr.TreeName && placeholder.Format == nil && l != nil && l.isTyped {
			return values[i]
		}
		f.At = placeholder.Range()
		if placeholder.InText || placeholder.Format != nil {
			values[i] = f.Print(values[i], placeholder.Format)
		}
	}
	return f.splice(p, view, values)
}

// splice evaluates a formula whose placeholders have values. One that becomes
// source, as in w_{k}, has to be known, and so is tried with each value that it can have.
func (f *flattener) splice(p *parsed, view view, values []*term.Term) *term.Term {
	sources := map[int]string{}
	for i, placeholder := range p.placeholders {
		t := values[i]
		if placeholder.InText || !placeholder.IsJoined && t.IsNumeric() {
			continue
		}
		with := func(x []*term.Term) *term.Term {
			return f.splice(p, view, slices.Replace(slices.Clone(values), i, i+1, x[0]))
		}
		number, err := value.ParseNumber(strings.TrimSpace(t.Value.AsString()))
		f.At = placeholder.Range()
		switch {
		case t.Kind == term.Choice && !t.IsPlain:
			return f.Each([]*term.Term{t}, with)
		case t.Kind != term.Known:
			return f.ByCases([]*term.Term{t}, "build an expression from this placeholder", with)
		case placeholder.Format != nil && !placeholder.IsJoined && err == nil:
			return with([]*term.Term{f.Known(number)})
		}
		sources[i] = t.Value.PythonString()
	}
	tree := p.tree
	if tree == nil || len(sources) > 0 {
		built, problem := expr.TreeOf(p.Formula, sources)
		if tree = built; problem != nil {
			return f.Fail(problem)
		}
	}
	if len(sources) == 0 {
		p.tree = tree
	}
	if tree.Kind == expr.TreeQuery {
		return f.query(p.Formula)
	}
	return evaluation{f, view, values}.tree(tree)
}

// evaluation is one evaluation of a tree.
type evaluation struct {
	*flattener
	view         view
	placeholders []*term.Term
}

func (e evaluation) tree(t *expr.Tree) *term.Term {
	e.At = t.Range()
	switch t.Kind {
	case expr.TreeLiteral:
		return e.Known(t.Literal)
	case expr.TreeName:
		return e.read(e.lookUp(t.Name, e.view), "", t.Name)
	case expr.TreeAuto:
		return e.auto(t.Name)
	case expr.TreePlaceholder:
		return e.Simplify(e.placeholders[t.Number])
	case expr.TreeText:
		return e.Join(e.children(t)...)
	case expr.TreeCalculation:
		return e.calculation(t.Children[0])
	case expr.TreeList:
		items := e.children(t)
		for i, item := range items {
			items[i] = e.Operand(item)
		}
		return e.List(items...)
	case expr.TreeComprehension:
		return e.comprehension(t.Children[0], t.Children[1:])
	case expr.TreeSelection:
		return e.selection(t)
	case expr.TreeOperation:
		return e.operation(t.Name, e.children(t))
	case expr.TreeMeasure:
		failure := e.Refuse(nil, "measure the model, as %s does", t.Name)
		failure.Problem.Notef("work the value out from the parameters; an assertion can still compare the two")
		return failure
	case expr.TreeConditional:
		return e.conditional(t, func(branch *expr.Tree) *term.Term { return e.Operand(e.tree(branch)) })
	default:
		return e.logic(t)
	}
}

// children evaluates those of a tree, and leaves the builder at the tree's own place.
func (e evaluation) children(t *expr.Tree) []*term.Term {
	terms := make([]*term.Term, len(t.Children))
	for i, child := range t.Children {
		terms[i] = e.tree(child)
	}
	e.At = t.Range()
	return terms
}

func (e evaluation) operation(name string, operands []*term.Term) *term.Term {
	if name == "str" {
		operands[0] = e.Operand(operands[0])
	}
	return e.Apply(name, operands...)
}

// calculation evaluates all of an expression, where true is 1 unless it comes straight from bool().
func (e evaluation) calculation(t *expr.Tree) *term.Term {
	switch {
	case t.Kind == expr.TreeConditional:
		return e.conditional(t, e.calculation)
	case t.Kind == expr.TreeOperation && t.Name == "bool":
		return e.tree(t)
	}
	return e.Calculated(e.tree(t))
}

func (e evaluation) conditional(t *expr.Tree, branch func(*expr.Tree) *term.Term) *term.Term {
	return e.Branch(e.truth(t.Children[0]), func() *term.Term { return branch(t.Children[1]) }, func() *term.Term { return branch(t.Children[2]) })
}

func (e evaluation) truth(t *expr.Tree) *term.Term { return e.Truth(e.tree(t)) }

func constant(t *term.Term) func() *term.Term { return func() *term.Term { return t } }

func (e evaluation) logic(t *expr.Tree) *term.Term {
	second := func() *term.Term { return e.truth(t.Children[1]) }
	switch t.Kind {
	case expr.TreeNot:
		return e.Not(e.truth(t.Children[0]))
	case expr.TreeAnd:
		return e.BranchTests(e.truth(t.Children[0]), second, constant(e.False))
	case expr.TreeOr:
		return e.BranchTests(e.truth(t.Children[0]), constant(e.True), second)
	}
	return e.comparison(t, 0, e.tree(t.Children[0]))
}

// comparison evaluates a chain from its i-th operator on.
func (e evaluation) comparison(t *expr.Tree, i int, left *term.Term) *term.Term {
	right := e.tree(t.Children[i+1])
	e.At = t.Range()
	holds := e.Truth(e.Apply(t.Operators[i], left, right))
	if i+1 == len(t.Operators) {
		return holds
	}
	return e.BranchTests(holds, func() *term.Term { return e.comparison(t, i+1, right) }, constant(e.False))
}

func (e evaluation) selection(t *expr.Tree) *term.Term {
	if root := t.Children[0]; root.Kind == expr.TreeName && expr.IsPrefix(root.Name) && e.lookUp(root.Name, e.view) == nil {
		key := e.tree(t.Children[1])
		e.At = t.Range()
		return e.underPrefix(root.Name, key)
	}
	return e.Each(e.children(t), func(x []*term.Term) *term.Term {
		if t.Name == "length" && !x[0].IsMap() {
			return e.Apply("len", x[0])
		}
		return e.Apply("[]", x...)
	})
}

func (e evaluation) underPrefix(prefix string, key *term.Term) *term.Term {
	if key.Kind != term.Known {
		return e.ByCases([]*term.Term{key}, "choose a name", func(x []*term.Term) *term.Term { return e.underPrefix(prefix, x[0]) })
	}
	return e.read(e.member(prefix, key.Value.PythonString(), e.view), prefix, key.Value.PythonString())
}

func (e evaluation) comprehension(item *expr.Tree, clauses []*expr.Tree) *term.Term {
	if len(clauses) == 0 {
		return e.List(e.tree(item))
	}
	clause, none := clauses[0], constant(e.List())
	rest := func() *term.Term { return e.comprehension(item, clauses[1:]) }
	if clause.Kind == expr.TreeIf {
		return e.Branch(e.truth(clause.Children[0]), rest, none)
	}
	return e.Each([]*term.Term{e.Members(e.tree(clause.Children[0]))}, func(x []*term.Term) *term.Term {
		var all []term.Entry
		for _, member := range e.Entries(x[0]) {
			var some *term.Term
			e.withLocal(local{name: clause.Name, value: member.Item}, func() { some = e.withoutErrors(e.Branch(member.Guard, rest, none)) })
			if !some.IsList() {
				return failureIn(some)
			}
			all = append(all, e.Entries(some)...)
		}
		return e.Collection(term.List, all)
	})
}
