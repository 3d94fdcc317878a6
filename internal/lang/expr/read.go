package expr

import (
	"wfc/internal/diag"
	"wfc/internal/value"
)

// A node gives its result in one of two forms. operand gives what govaluate
// calculates with, in which 2 and 2.0 are the same. value gives data, with its exact type.

func (f *evaluation) operand(n *node) (any, *diag.Diagnostic) {
	switch {
	case n.invariant != 0:
		result, diagnostic := f.invariant(n)
		if diagnostic != nil {
			return nil, diagnostic
		}
		return result.operand(), nil
	case n.routine != nil:
		return f.calculate(n)
	}
	if variable := f.variable(n); variable != nil {
		return variable.operand(), nil
	}
	v, diagnostic := f.read(n)
	if diagnostic != nil {
		return nil, diagnostic
	}
	return box(v), nil
}

func (f *evaluation) value(n *node) (value.Value, *diag.Diagnostic) {
	switch {
	case n.routine != nil:
		operand, diagnostic := f.operand(n)
		var v value.Value
		if diagnostic == nil {
			v, diagnostic = settle(operand)
		}
		if diagnostic != nil {
			f.program.place(diagnostic, n)
		}
		return v, diagnostic
	case n.invariant != 0:
		result, diagnostic := f.invariant(n)
		if diagnostic != nil {
			return value.Value{}, f.program.place(diagnostic, n)
		}
		return result.Value, nil
	}
	return f.read(n)
}

// variable is the short way to a placeholder, or to a name that has a value. It returns nil for any other node.
func (f *evaluation) variable(n *node) (variable *Variable) {
	switch {
	case n.kind == nodePlaceholder:
		variable = f.operands[n.number]
	case n.kind == nodeName && n.clause == nil:
		variable, _ = f.machine.variable(f.env, n.text, n.binding, f.program.view)
	}
	if variable != nil && f.recording != nil {
		f.noteInput(n, variable.Value)
	}
	return variable
}

// read evaluates a node that is data, without looking for a memo of it.
func (f *evaluation) read(n *node) (v value.Value, diagnostic *diag.Diagnostic) {
	isInput := false
	switch n.kind {
	case nodeLiteral:
		return n.literal, nil
	case nodeName:
		if isInput = true; n.clause != nil {
			v = f.temporaries[n.clause.number]
		} else {
			v, diagnostic = f.machine.word(f.env, n.text, n.binding, f.program.view)
		}
	case nodePlaceholder:
		v, isInput = f.operands[n.number].Value, true
	case nodeQuoted:
		v = value.String(writeOperands(n.text, f.operands[n.number:], func(_ int, v value.Value) string { return v.PythonString() }))
		diagnostic, isInput = CheckSize(v.Size()), true
	case nodeAuto:
		v, diagnostic = f.auto(n.text)
		isInput = true
	case nodeKeep:
		v, diagnostic = f.value(n.children[0])
		f.temporaries[n.number] = v
	case nodeRecall:
		v = f.temporaries[n.number]
	case nodeMember, nodeIndex:
		v, diagnostic = f.selection(n)
	case nodeComprehension:
		v, diagnostic = f.comprehension(n)
	default:
		v, diagnostic = f.rangeList(n)
	}
	if diagnostic != nil {
		return v, f.program.place(diagnostic, n)
	}
	if isInput && f.recording != nil {
		f.noteInput(n, v)
	}
	return v, nil
}

func (f *evaluation) auto(name string) (value.Value, *diag.Diagnostic) {
	if dimensions, _ := f.machine.member(f.env, Scene, "dimensions", AsGiven); dimensions != nil {
		if v, ok := f.env.Auto(name, dimensions.Value); ok {
			return v, nil
		}
	}
	diagnostic := unplaced(diag.MissingValue, "$%s needs the scene's dimensions", name)
	diagnostic.LacksInput = true
	return value.Value{}, diagnostic.Advise(diag.GiveDimensions)
}

// selection reads base.key or base[key]. Under a prefix it reads only that one name.
func (f *evaluation) selection(n *node) (value.Value, *diag.Diagnostic) {
	root := n.children[0]
	if f.isPrefix(root) {
		return f.member(n, root.text)
	}
	base, diagnostic := f.value(root)
	if diagnostic != nil {
		return base, diagnostic
	}
	key, diagnostic := f.key(n)
	if diagnostic != nil {
		return key, diagnostic
	}
	if n.kind == nodeMember && n.text == "length" && base.Kind() != value.KindMap {
		return length(base)
	}
	item, diagnostic := selectFrom(base, key)
	switch {
	case diagnostic == nil:
	case n.kind == nodeIndex:
		f.program.place(diagnostic, n.children[1])
	default:
		diagnostic.Place(f.program.text.Locate(n.end-len(n.text), n.end))
	}
	return item, diagnostic
}

// isPrefix reports whether a node is a prefix that no variable hides.
func (f *evaluation) isPrefix(n *node) bool {
	if n.kind != nodeName || n.clause != nil || n.binding.Kind != Undeclared && n.binding.Kind != Unbound || !IsPrefix(n.text) {
		return false
	}
	hiding, diagnostic := f.env.Read(n.text, n.binding, f.program.view)
	return hiding == nil && diagnostic == nil
}

func (f *evaluation) key(selection *node) (value.Value, *diag.Diagnostic) {
	if selection.kind == nodeMember {
		return value.String(selection.text), nil
	}
	return f.value(selection.children[1])
}

func (f *evaluation) member(n *node, prefix string) (value.Value, *diag.Diagnostic) {
	key, diagnostic := f.key(n)
	if diagnostic != nil {
		return key, diagnostic
	}
	variable, diagnostic := f.machine.member(f.env, prefix, key.PythonString(), f.program.view)
	switch {
	case diagnostic != nil:
		return value.Value{}, diagnostic
	case variable == nil:
		return value.Value{}, f.env.Unknown(prefix, key.PythonString())
	case n.kind == nodeMember || n.children[1].kind == nodeLiteral:
		f.noteInput(n, variable.Value)
	default: // the key may come from a comprehension that has ended by the time a memo is checked
		f.noteUnrepeatable()
	}
	return variable.Value, nil
}
