package expr

import (
	"slices"
	"unicode/utf8"

	"wfc/internal/blender"
	"wfc/internal/diag"
	"wfc/internal/value"
)

// reader gives the value of a node as data, with its exact type.
type reader func(*frame) (value.Value, *diag.Diagnostic)

// operandReader is reader for govaluate. A variable is boxed once, not at each read.
func (l *lowerer) operandReader(n *node) routine {
	if n.kind == nodePlaceholder {
		return func(f *frame) (any, *diag.Diagnostic) { return f.operands[n.number].operand(), nil }
	}
	read := l.reader(n)
	isFree := n.kind == nodeName && l.temporaryOf(n.text) < 0
	return func(f *frame) (any, *diag.Diagnostic) {
		if isFree {
			if variable, _ := f.find("", n.text); variable != nil {
				return variable.operand(), nil
			}
		}
		v, diagnostic := read(f)
		if diagnostic != nil {
			return nil, diagnostic
		}
		return box(v), nil
	}
}

func (l *lowerer) temporaryOf(name string) int {
	for _, bound := range slices.Backward(l.bound) {
		if bound.name == name {
			return bound.temporary
		}
	}
	return -1
}

func (l *lowerer) reader(n *node) reader {
	read, p := l.unplacedReader(n), l.program
	return func(f *frame) (value.Value, *diag.Diagnostic) {
		v, diagnostic := read(f)
		if diagnostic != nil {
			p.place(diagnostic, n)
		}
		return v, diagnostic
	}
}

func (l *lowerer) unplacedReader(n *node) reader {
	switch n.kind {
	case nodeLiteral:
		return func(*frame) (value.Value, *diag.Diagnostic) { return n.literal, nil }
	case nodeName:
		if temporary := l.temporaryOf(n.text); temporary >= 0 {
			return recall(temporary)
		}
		return func(f *frame) (value.Value, *diag.Diagnostic) { return f.machine.Read(f.names, n.text, f.program.view) }
	case nodeRecall:
		return recall(n.number)
	case nodeKeep:
		read := l.reader(n.children[0])
		return func(f *frame) (value.Value, *diag.Diagnostic) {
			v, diagnostic := read(f)
			f.temporaries[n.number] = v
			return v, diagnostic
		}
	case nodeQuoted:
		return func(f *frame) (value.Value, *diag.Diagnostic) {
			v := value.String(writeOperands(n.text, f.operands[n.number:], func(_ int, v value.Value) string { return v.PythonString() }))
			return v, CheckSize(v.Size())
		}
	case nodeAuto:
		auto, _ := blender.FindAuto(n.text)
		return func(f *frame) (value.Value, *diag.Diagnostic) { return f.auto(auto) }
	case nodeMember, nodeIndex:
		return l.selection(n)
	case nodeComprehension:
		return l.comprehension(n)
	}
	if n.kind == nodeCall && n.text == "range" {
		return l.rangeList(n)
	}
	calculate := l.routine(n, anyType)
	return func(f *frame) (value.Value, *diag.Diagnostic) {
		operand, diagnostic := calculate(f)
		if diagnostic != nil {
			return value.Value{}, diagnostic
		}
		return settle(operand)
	}
}

func recall(temporary int) reader {
	return func(f *frame) (value.Value, *diag.Diagnostic) { return f.temporaries[temporary], nil }
}

func (f *frame) find(prefix, name string) (*Variable, *diag.Diagnostic) {
	return f.machine.Find(f.names, prefix, name, f.program.view)
}

// Read returns what a bare word means: a variable, or else all that is under a prefix.
func (m *Machine) Read(names Names, name string, view View) (value.Value, *diag.Diagnostic) {
	variable, diagnostic := m.Find(names, "", name, view)
	switch {
	case variable != nil:
		return variable.Value, nil
	case diagnostic != nil:
		return value.Value{}, diagnostic
	case IsPrefix(name):
		return m.Gather(names, name, view)
	}
	return value.Value{}, Unknown(names, "", name)
}

func (f *frame) auto(auto blender.Auto) (value.Value, *diag.Diagnostic) {
	if variable, _ := f.machine.Find(f.names, Scene, "dimensions", AsGiven); variable != nil {
		if dimensions, ok := blender.ReadDimensions(variable.Value); ok {
			return auto.Of(dimensions), nil
		}
	}
	diagnostic := unplaced(diag.MissingValue, "$%s needs the scene's dimensions", auto.Name)
	diagnostic.Absent = true
	return value.Value{}, diagnostic.Notef("pass --context FILE, with a line such as dimensions: [2, 1, 0.5]")
}

// selection reads base.key or base[key]. Under a prefix it reads only that one name.
func (l *lowerer) selection(n *node) reader {
	root, p := n.children[0], l.program
	keyNode := &node{literal: value.String(n.text), start: n.end - len(n.text), end: n.end}
	if n.kind == nodeIndex {
		keyNode = n.children[1]
	}
	readBase, readKey := l.reader(root), l.reader(keyNode)
	mayBePrefix := root.kind == nodeName && IsPrefix(root.text) && l.temporaryOf(root.text) < 0
	return func(f *frame) (value.Value, *diag.Diagnostic) {
		if mayBePrefix {
			if hiding, diagnostic := f.names.Lookup(root.text, p.view); hiding == nil && diagnostic == nil {
				return f.member(root.text, readKey)
			}
		}
		base, diagnostic := readBase(f)
		if diagnostic != nil {
			return base, diagnostic
		}
		key, diagnostic := readKey(f)
		if diagnostic != nil {
			return key, diagnostic
		}
		if n.kind == nodeMember && n.text == "length" && base.Kind() != value.KindMap {
			return length(base)
		}
		item, diagnostic := selectFrom(base, key)
		if diagnostic != nil {
			p.place(diagnostic, keyNode)
		}
		return item, diagnostic
	}
}

func (f *frame) member(prefix string, readKey reader) (value.Value, *diag.Diagnostic) {
	key, diagnostic := readKey(f)
	if diagnostic != nil {
		return key, diagnostic
	}
	variable, diagnostic := f.find(prefix, key.PythonString())
	switch {
	case variable != nil:
		return variable.Value, nil
	case diagnostic != nil:
		return value.Value{}, diagnostic
	}
	return value.Value{}, Unknown(f.names, prefix, key.PythonString())
}

func selectFrom(base, key value.Value) (value.Value, *diag.Diagnostic) {
	if base.Kind() == value.KindMap {
		if item, found := base.Get(key.PythonString()); found {
			return item, nil
		}
		return value.Value{}, listChoices(unplaced(diag.BadPath, "this map has no key %s", key.Brief()), key.PythonString(), base.Keys)
	}
	index, whole := key.Whole()
	if !whole || base.Kind() != value.KindList && base.Kind() != value.KindString {
		return value.Value{}, unplaced(diag.BadPath, "cannot take %s from %s: %s", key.Brief(), base.Kind(), base.Brief())
	}
	items, _ := members(base)
	i := index.Float()
	if i < 0 {
		i += float64(len(items))
	}
	if i < 0 || i >= float64(len(items)) {
		return value.Value{}, unplaced(diag.BadPath, "no index %s among %s", index, diag.Count(len(items), "item")).
			Notef("indexes count from 0, in %s", base.Brief())
	}
	return items[int(i)], nil
}

func length(v value.Value) (value.Value, *diag.Diagnostic) {
	switch {
	case v.IsCollection():
		return value.Int(int64(v.Len())), nil
	case v.Kind() == value.KindString:
		return value.Int(int64(utf8.RuneCountInString(v.AsString()))), nil
	}
	return v, wrongType("a list, a map or text", v)
}

// members returns what Python would iterate over: items, keys or characters.
func members(v value.Value) ([]value.Value, *diag.Diagnostic) {
	switch v.Kind() {
	case value.KindList:
		return v.Items(), nil
	case value.KindMap:
		return value.Strings(v.Keys()).Items(), nil
	case value.KindString:
		var characters []value.Value
		for text := v.AsString(); text != ""; {
			_, size := utf8.DecodeRuneInString(text)
			characters, text = append(characters, value.String(text[:size])), text[size:]
		}
		return characters, nil
	}
	return nil, wrongType("a list", v)
}
