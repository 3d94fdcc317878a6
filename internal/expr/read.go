package expr

import (
	"slices"
	"unicode/utf8"

	"wfc/internal/blender"
	"wfc/internal/diag"
	"wfc/internal/value"
)

// reader gives the value of a node as data, with its exact type.
type reader func(*frame) (value.Value, *diag.Message)

// operandReader is reader for govaluate. A variable is boxed once, not at each read.
func (l *lowerer) operandReader(n *node) routine {
	if n.kind == nodeHole {
		return func(f *frame) (any, *diag.Message) { return f.operands[n.hole].operand(), nil }
	}
	read := l.reader(n)
	isFree := n.kind == nodeName && l.temporaryOf(n.text) < 0
	return func(f *frame) (any, *diag.Message) {
		if isFree {
			if variable, _ := f.find("", n.text); variable != nil {
				return variable.operand(), nil
			}
		}
		v, fault := read(f)
		if fault != nil {
			return nil, fault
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
	return func(f *frame) (value.Value, *diag.Message) {
		v, fault := read(f)
		if fault != nil {
			p.place(fault, n)
		}
		return v, fault
	}
}

func (l *lowerer) unplacedReader(n *node) reader {
	switch n.kind {
	case nodeLiteral:
		return func(*frame) (value.Value, *diag.Message) { return n.literal, nil }
	case nodeName:
		if temporary := l.temporaryOf(n.text); temporary >= 0 {
			return recall(temporary)
		}
		return func(f *frame) (value.Value, *diag.Message) { return f.machine.Read(f.names, n.text, f.program.view) }
	case nodeRecall:
		return recall(n.hole)
	case nodeKeep:
		read := l.reader(n.children[0])
		return func(f *frame) (value.Value, *diag.Message) {
			v, fault := read(f)
			f.temporaries[n.hole] = v
			return v, fault
		}
	case nodeQuoted:
		return func(f *frame) (value.Value, *diag.Message) {
			v := value.String(writeOperands(n.text, f.operands[n.hole:], func(_ int, v value.Value) string { return v.Str() }))
			return v, CheckSize(v.Size())
		}
	case nodeAuto:
		auto, _ := blender.FindAuto(n.text)
		return func(f *frame) (value.Value, *diag.Message) { return f.auto(auto) }
	case nodeMember, nodeIndex:
		return l.selection(n)
	case nodeComprehension:
		return l.comprehension(n)
	}
	if n.kind == nodeCall && n.text == "range" {
		return l.rangeList(n)
	}
	calculate := l.routine(n, anyShape)
	return func(f *frame) (value.Value, *diag.Message) {
		operand, fault := calculate(f)
		if fault != nil {
			return value.Value{}, fault
		}
		return settle(operand)
	}
}

func recall(temporary int) reader {
	return func(f *frame) (value.Value, *diag.Message) { return f.temporaries[temporary], nil }
}

func (f *frame) find(prefix, name string) (*Variable, *diag.Message) {
	return f.machine.Find(f.names, prefix, name, f.program.view)
}

// Read returns what a bare word means: a variable, or else all that is under a prefix.
func (m *Machine) Read(names Names, name string, view View) (value.Value, *diag.Message) {
	variable, fault := m.Find(names, "", name, view)
	switch {
	case variable != nil:
		return variable.Value, nil
	case fault != nil:
		return value.Value{}, fault
	case IsPrefix(name):
		return m.Gather(names, name, view)
	}
	return value.Value{}, Unknown(names, "", name)
}

func (f *frame) auto(auto blender.Auto) (value.Value, *diag.Message) {
	if variable, _ := f.machine.Find(f.names, Scene, "dimensions", AsGiven); variable != nil {
		if dimensions, ok := blender.ReadDimensions(variable.Value); ok {
			return auto.Of(dimensions), nil
		}
	}
	fault := failure(diag.MissingValue, "$%s needs the scene's dimensions", auto.Name)
	fault.Absent = true
	return value.Value{}, fault.Notef("pass --context FILE, with a line such as dimensions: [2, 1, 0.5]")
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
	return func(f *frame) (value.Value, *diag.Message) {
		if mayBePrefix {
			if hiding, fault := f.names.Lookup(root.text, p.view); hiding == nil && fault == nil {
				return f.member(root.text, readKey)
			}
		}
		base, fault := readBase(f)
		if fault != nil {
			return base, fault
		}
		key, fault := readKey(f)
		if fault != nil {
			return key, fault
		}
		if n.kind == nodeMember && n.text == "length" && base.Kind() != value.KindMap {
			return length(base)
		}
		item, fault := selectFrom(base, key)
		if fault != nil {
			p.place(fault, keyNode)
		}
		return item, fault
	}
}

func (f *frame) member(prefix string, readKey reader) (value.Value, *diag.Message) {
	key, fault := readKey(f)
	if fault != nil {
		return key, fault
	}
	variable, fault := f.find(prefix, key.Str())
	switch {
	case variable != nil:
		return variable.Value, nil
	case fault != nil:
		return value.Value{}, fault
	}
	return value.Value{}, Unknown(f.names, prefix, key.Str())
}

func selectFrom(base, key value.Value) (value.Value, *diag.Message) {
	if base.Kind() == value.KindMap {
		if item, found := base.Get(key.Str()); found {
			return item, nil
		}
		return value.Value{}, listChoices(failure(diag.BadPath, "this map has no key %s", key.Brief()), key.Str(), base.Keys)
	}
	index, whole := key.Whole()
	if !whole || base.Kind() != value.KindList && base.Kind() != value.KindString {
		return value.Value{}, failure(diag.BadPath, "cannot take %s from %s: %s", key.Brief(), base.Kind(), base.Brief())
	}
	items, _ := members(base)
	i := index.Float()
	if i < 0 {
		i += float64(len(items))
	}
	if i < 0 || i >= float64(len(items)) {
		return value.Value{}, failure(diag.BadPath, "no index %s among %s", index, diag.Count(len(items), "item")).
			Notef("indexes count from 0, in %s", base.Brief())
	}
	return items[int(i)], nil
}

func length(v value.Value) (value.Value, *diag.Message) {
	switch {
	case v.IsCollection():
		return value.Int(int64(v.Len())), nil
	case v.Kind() == value.KindString:
		return value.Int(int64(utf8.RuneCountInString(v.Text()))), nil
	}
	return v, wrongType("a list, a map or text", v)
}

// members returns what Python would iterate over: items, keys or characters.
func members(v value.Value) ([]value.Value, *diag.Message) {
	switch v.Kind() {
	case value.KindList:
		return v.Items(), nil
	case value.KindMap:
		return value.Strings(v.Keys()).Items(), nil
	case value.KindString:
		var characters []value.Value
		for text := v.Text(); text != ""; {
			_, size := utf8.DecodeRuneInString(text)
			characters, text = append(characters, value.String(text[:size])), text[size:]
		}
		return characters, nil
	}
	return nil, wrongType("a list", v)
}
