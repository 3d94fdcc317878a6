package assist

import (
	"cmp"
	"slices"
	"strings"

	"wfc/internal/diag"
	"wfc/internal/files"
	"wfc/internal/lang/expr"
	"wfc/internal/lang/syntax"
	"wfc/internal/lang/workflow"
	"wfc/internal/resolve"
)

type symbolKind string

const (
	parameterSymbol symbolKind = "parameter"
	stateSymbol     symbolKind = "state"
	localSymbol     symbolKind = "variable"
	idSymbol        symbolKind = "id"
	partSymbol      symbolKind = "part"
)

// symbol is one thing that has a name. It is equal in all the workflows that include its file.
type symbol struct {
	kind       symbolKind
	path, name string
	declaredAt int // tells the locals of one name apart, and the names of a part that is written in place from those of its file
}

// occurrence is a place where the name of a symbol is written.
type occurrence struct {
	symbol
	at            diag.Range
	in            *syntax.Document
	isDeclaration bool
	isGlobal      bool // it is read through global.
	isKeyToo      bool // see expr.Spelling
}

// indexer lists the occurrences in a workflow and its parts. It asks the resolver what each read is bound to.
type indexer struct {
	top   *workflow.Workflow
	files []*workflow.Workflow
	paths map[*workflow.Workflow]string
	// groupDeclarations maps the declaration of a loop variable to the declaration of the same name in the first step of its loop group.
	// The steps of a group share the variable, so Rename and References treat it as one symbol.
	groupDeclarations map[diag.Range]diag.Range
	in                *syntax.Document
	found             []occurrence
}

func newIndexer(top *workflow.Workflow) *indexer {
	x := &indexer{top: top, paths: map[*workflow.Workflow]string{}, groupDeclarations: map[diag.Range]diag.Range{}}
	for i, next := 0, []*workflow.Workflow{top}; i < len(next); i++ {
		if w := next[i]; w != nil && x.paths[w] == "" {
			x.paths[w], x.files, next = files.Canonical(w.Source.Name), append(x.files, w), append(next, w.Children...)
			for _, part := range w.Parts { // also those that no step uses
				next = append(next, part.Workflow)
			}
		}
	}
	return x
}

// index returns the indexer of a workflow, when that has been through all its files.
func index(top *workflow.Workflow) *indexer {
	x := newIndexer(top)
	for _, file := range x.files {
		x.file(file)
	}
	return x
}

func (x *indexer) file(w *workflow.Workflow) {
	for whole := w; whole != nil; whole = whole.Outer {
		x.in = whole.Syntax
	}
	if w.Syntax.Root == nil {
		return
	}
	x.declarations(w)
	x.steps(w, w.Steps)
	for site := range w.Sites() {
		for facts := range site.Facts() {
			for _, spelling := range facts.Spellings() {
				x.read(w, spelling, site.Locals)
			}
		}
	}
}

func (x *indexer) add(s symbol, at diag.Range, isDeclaration bool) {
	if !at.IsZero() {
		x.found = append(x.found, occurrence{symbol: s, at: at, in: x.in, isDeclaration: isDeclaration})
	}
}

func (x *indexer) addRead(s symbol, read expr.Spelling) {
	if !read.NameAt.IsZero() {
		x.found = append(x.found, occurrence{symbol: s, at: read.NameAt, in: x.in, isKeyToo: read.IsKeyToo})
	}
}

func (x *indexer) symbol(kind symbolKind, w *workflow.Workflow, name string) symbol {
	s := symbol{kind: kind, path: x.paths[w], name: name}
	if w.IsInline() {
		s.declaredAt = w.Syntax.Root.At.Start
	}
	return s
}

// fileSymbol returns the symbol that name refers to at the top level of w, ignoring loop variables and let names. It is a state variable
// if w binds the name to state, and a parameter otherwise.
func (x *indexer) fileSymbol(w *workflow.Workflow, name string) symbol {
	if w.Bind(name).Kind == expr.State {
		return x.symbol(stateSymbol, w, name)
	}
	return x.symbol(parameterSymbol, w, name)
}

func (x *indexer) state(w *workflow.Workflow, name string) symbol {
	return x.symbol(stateSymbol, w, name)
}

// content returns the range of a scalar without its quotes.
func content(n *syntax.Node) diag.Range {
	if n.Kind != syntax.Scalar || n.Text == "" {
		return diag.Range{}
	}
	return n.LocatedText().Range()
}

func keysOf(mapping *syntax.Node) []*syntax.Node {
	if mapping == nil {
		return nil
	}
	return mapping.Keys
}

// itemsOf returns the items of a list, or the one scalar that stands for a list.
func itemsOf(n *syntax.Node) []*syntax.Node {
	switch {
	case n == nil:
		return nil
	case n.Kind == syntax.Scalar:
		return []*syntax.Node{n}
	}
	return n.Items
}

func (x *indexer) declarations(w *workflow.Workflow) {
	root := w.Syntax.Root
	for _, key := range slices.Concat(keysOf(root.Get("parameters")), keysOf(root.Get("defaults"))) {
		x.add(x.fileSymbol(w, key.Text), content(key), w.Parameter(key.Text) != nil && w.Parameter(key.Text).At == key.At)
	}
	for _, declaration := range itemsOf(root.Get("parameters")) {
		for _, name := range itemsOf(declaration.Get("depends_on")) {
			x.add(x.fileSymbol(w, name.Text), content(name), false)
		}
	}
	for _, modifier := range slices.Concat(itemsOf(root.Get("modifiers")), itemsOf(root.Get("variants"))) {
		for _, key := range modifier.Keys {
			if w.TakesWhole(key.Text) {
				x.add(x.fileSymbol(w, key.Text), content(key), false)
			}
		}
	}
	for _, part := range w.Parts {
		key, _ := root.Get("parts").Entry(part.Name)
		x.add(x.symbol(partSymbol, w, part.Name), content(key), true)
	}
	for _, key := range keysOf(root.Get("state")) {
		x.add(x.state(w, key.Text), content(key), true)
	}
}

func (x *indexer) steps(w *workflow.Workflow, steps []*workflow.Step) {
	for _, group := range workflow.Groups(steps) {
		for _, step := range group {
			if step.Loop != nil {
				x.loop(w, step.Loop, group[0].Loop)
			}
			x.step(w, step)
			x.steps(w, step.Steps)
			x.steps(w, step.Else)
		}
	}
}

func (x *indexer) loop(w *workflow.Workflow, loop, first *workflow.Loop) {
	firsts := append(slices.Clip(first.Variables), first.Index)
	for _, variable := range append(slices.Clip(loop.Variables), loop.Index) {
		if i := slices.IndexFunc(firsts, func(l workflow.Local) bool { return l.Name == variable.Name }); i >= 0 &&
			x.groupDeclarations[variable.At].IsZero() {
			x.groupDeclarations[variable.At] = cmp.Or(x.groupDeclarations[firsts[i].At], firsts[i].At)
		}
		x.declare(w, variable)
	}
}

func (x *indexer) local(w *workflow.Workflow, l workflow.Local) symbol {
	return symbol{localSymbol, x.paths[w], l.Name, cmp.Or(x.groupDeclarations[l.At], l.At).Start}
}

func (x *indexer) declare(w *workflow.Workflow, l workflow.Local) {
	if !l.At.IsZero() {
		if written := w.Syntax.ScalarAt(l.At.End); written != nil {
			x.add(x.local(w, l), content(written), true)
		}
	}
}

func (x *indexer) step(w *workflow.Workflow, step *workflow.Step) {
	n := step.Syntax
	for _, let := range step.Let {
		x.declare(w, let.Local)
	}
	for _, key := range slices.Concat(keysOf(n.Get("set")), keysOf(n.Get("outputs"))) {
		x.add(x.state(w, key.Text), content(key), false)
	}
	if step.ID != nil && step.ID.Constant {
		x.add(x.symbol(idSymbol, w, step.ID.Value.AsString()), content(n.Get("id")), true)
	}
	for _, id := range itemsOf(n.Get("depends_on")) {
		if id.Kind == syntax.Scalar {
			x.id(w, id.LocatedText())
		}
	}
	if _, owner := w.FindPart(step.Part); owner != nil && !step.IsShape() {
		key, _ := n.Entry(step.Part)
		x.add(x.symbol(partSymbol, owner, step.Part), content(key), false)
	}
	if step.Child != nil && !step.IsShape() {
		for _, key := range keysOf(n.Get(step.ParamsKey())) {
			x.add(x.fileSymbol(step.Child, key.Text), content(key), false)
		}
		for _, from := range itemsOf(n.Get("outputs")) {
			x.add(x.fileSymbol(step.Child, from.Text), content(from), false)
		}
	}
}

// id follows an id such as leg/body through the parts, and reports whether some step has it.
func (x *indexer) id(w *workflow.Workflow, id diag.Text) bool {
	prefix, _, hasPrefix := strings.Cut(id.Value, "/")
	for step := range workflow.All(w.Steps) {
		switch {
		case step.ID == nil:
			if step.Child != nil && x.id(step.Child, id) {
				return true
			}
		case !step.ID.Constant:
		case step.ID.Value.AsString() == id.Value:
			x.add(x.symbol(idSymbol, w, id.Value), id.Range(), false)
			return true
		case hasPrefix && step.Child != nil && step.ID.Value.AsString() == prefix:
			x.add(x.symbol(idSymbol, w, prefix), id.Locate(0, len(prefix)), false)
			return x.id(step.Child, id.Slice(len(prefix)+1, len(id.Value)))
		}
	}
	return false
}

func (x *indexer) read(w *workflow.Workflow, s expr.Spelling, locals *workflow.Locals) {
	switch isPrefix := expr.IsPrefix(s.Name) && !w.Declares(s.Name); {
	case s.Binding.Kind == expr.Local:
		for locals.Name != s.Name {
			locals = locals.Outer
		}
		if !locals.At.IsZero() { // the item and the index of a loop without a variable are declared nowhere
			x.addRead(x.local(w, locals.Local), s)
		}
	case w.Declares(s.Name) || resolve.NeedsInput(workflow.Reference{Read: s.Read}):
		x.addRead(x.fileSymbol(w, s.Name), s)
	case !isPrefix || s.MemberAt.IsZero():
	case s.Name == expr.Results:
		x.id(w, diag.Verbatim(s.MemberAt))
	case s.Name == expr.Global:
		x.found = append(x.found, occurrence{symbol: x.fileSymbol(x.top, s.Member), at: s.MemberAt, in: x.in, isGlobal: true})
	case s.Name == expr.OldState:
		x.add(x.state(w, s.Member), s.MemberAt, false)
	case expr.IsParameterPrefix(s.Name):
		x.add(x.fileSymbol(w, s.Member), s.MemberAt, false)
	}
}
