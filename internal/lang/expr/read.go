package expr

import (
	"wfc/internal/diag"
	"wfc/internal/value"
)

// A node gives its result in one of two forms. operand gives what govaluate
// calculates with, in which 2 and 2.0 are the same. value gives data, with its exact type.

func (e *evaluation) operand(n *node) (any, *diag.Diagnostic) {
	switch {
	case n.invariant != 0:
		result, diagnostic := e.invariant(n)
		if diagnostic != nil {
			return nil, diagnostic
		}
		return result.operand(), nil
	case n.routine != nil:
		return e.calculate(n)
	}
	if variable := e.variable(n); variable != nil {
		return variable.operand(), nil
	}
	v, diagnostic := e.read(n)
	if diagnostic != nil {
		return nil, diagnostic
	}
	return box(v), nil
}

func (e *evaluation) value(n *node) (value.Value, *diag.Diagnostic) {
	switch {
	case n.routine != nil:
		operand, diagnostic := e.operand(n)
		var v value.Value
		if diagnostic == nil {
			v, diagnostic = settle(operand)
		}
		if diagnostic != nil {
			e.program.place(diagnostic, n)
		}
		return v, diagnostic
	case n.invariant != 0:
		result, diagnostic := e.invariant(n)
		if diagnostic != nil {
			return value.Value{}, e.program.place(diagnostic, n)
		}
		return result.Value, nil
	}
	return e.read(n)
}

// variable is the short way to a placeholder, or to a name that has a value. It returns nil for any other node.
func (e *evaluation) variable(n *node) (variable *Variable) {
	switch {
	case n.kind == nodePlaceholder:
		variable = e.operands[n.number]
	case n.kind == nodeName && n.clause == nil:
		variable, _ = e.machine.variable(e.env, n.text, n.binding, e.program.view)
	}
	if variable != nil && e.recording != nil {
		e.noteInput(n, variable.Value)
	}
	return variable
}

// read evaluates a node that is data, without looking for a memo of it.
func (e *evaluation) read(n *node) (v value.Value, diagnostic *diag.Diagnostic) {
	isInput := false
	switch n.kind {
	case nodeLiteral:
		return n.literal, nil
	case nodeName:
		if isInput = true; n.clause != nil {
			v = e.temporaries[n.clause.number]
		} else {
			v, diagnostic = e.machine.word(e.env, n.text, n.binding, e.program.view)
		}
	case nodePlaceholder:
		v, isInput = e.operands[n.number].Value, true
	case nodeQuoted:
		v = value.String(writeOperands(n.text, e.operands[n.number:], func(_ int, v value.Value) string { return v.PythonString() }))
		diagnostic, isInput = CheckSize(v.Size()), true
	case nodeAuto:
		v, diagnostic = e.auto(n.text)
		isInput = true
	case nodeKeep:
		v, diagnostic = e.value(n.children[0])
		e.temporaries[n.number] = v
	case nodeRecall:
		v = e.temporaries[n.number]
	case nodeMember, nodeIndex:
		v, diagnostic = e.selection(n)
	case nodeComprehension:
		v, diagnostic = e.comprehension(n)
	default:
		if n.function.measures {
			v, diagnostic = e.measure(n)
		} else {
			v, diagnostic = e.rangeList(n)
		}
	}
	if diagnostic != nil {
		return v, e.program.place(diagnostic, n)
	}
	if isInput && e.recording != nil {
		e.noteInput(n, v)
	}
	return v, nil
}

func (e *evaluation) auto(name string) (value.Value, *diag.Diagnostic) {
	if dimensions, _ := e.machine.member(e.env, Scene, "dimensions", AsGiven); dimensions != nil {
		if v, ok := e.env.Auto(name, dimensions.Value); ok {
			return v, nil
		}
	}
	diagnostic := unplaced(diag.MissingValue, "$%s needs the scene's dimensions", name)
	diagnostic.LacksInput = true
	return value.Value{}, diagnostic.Advise(diag.GiveDimensions)
}

// selection reads base.key or base[key]. Under a prefix it reads only that one name.
func (e *evaluation) selection(n *node) (value.Value, *diag.Diagnostic) {
	root := n.children[0]
	if e.isPrefix(root) {
		return e.member(n, root.text)
	}
	base, diagnostic := e.value(root)
	if diagnostic != nil {
		return base, diagnostic
	}
	key, diagnostic := e.key(n)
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
		e.program.place(diagnostic, n.children[1])
	default:
		diagnostic.Place(e.program.text.Locate(n.end-len(n.text), n.end))
	}
	return item, diagnostic
}

// isPrefix reports whether a node is a prefix that no variable hides.
func (e *evaluation) isPrefix(n *node) bool {
	if n.kind != nodeName || n.clause != nil || n.binding.Kind != Undeclared && n.binding.Kind != Unbound || !IsPrefix(n.text) {
		return false
	}
	hiding, diagnostic := e.env.Read(n.text, n.binding, e.program.view)
	return hiding == nil && diagnostic == nil
}

func (e *evaluation) key(selection *node) (value.Value, *diag.Diagnostic) {
	if selection.kind == nodeMember {
		return value.String(selection.text), nil
	}
	return e.value(selection.children[1])
}

func (e *evaluation) member(n *node, prefix string) (value.Value, *diag.Diagnostic) {
	key, diagnostic := e.key(n)
	if diagnostic != nil {
		return key, diagnostic
	}
	variable, diagnostic := e.machine.member(e.env, prefix, key.PythonString(), e.program.view)
	switch {
	case diagnostic != nil:
		return value.Value{}, diagnostic
	case variable == nil:
		return value.Value{}, e.env.Unknown(prefix, key.PythonString())
	case n.kind == nodeMember || n.children[1].kind == nodeLiteral:
		e.noteInput(n, variable.Value)
	default: // the key may come from a comprehension that has ended by the time a memo is checked
		e.noteUnrepeatable()
	}
	return variable.Value, nil
}
