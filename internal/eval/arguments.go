package eval

import (
	"wfc/internal/diag"
	"wfc/internal/lang/expr"
	"wfc/internal/lang/workflow"
	"wfc/internal/value"
)

// warnIfUnlikeDefault reports an argument that is allowed, but is hardly what was meant.
func (f *file) warnIfUnlikeDefault(argument *Argument, p *workflow.Parameter) {
	if p == nil || p.Initial() == nil || argument.Broken {
		return
	}
	given, initial := argument.Value, p.Initial().Value
	// A name that is only under defaults has no type to break, but the text "false" is true, and "[1, 2]" is no list.
	if given.Kind() == value.KindString && p.Type == workflow.TypeAny && (initial.IsNumeric() || initial.IsCollection()) {
		f.state.Report(diag.Warningf(diag.BadValue, argument.At, "%s is given the text %s, but its default is %s",
			argument.Name, given.Brief(), initial.Brief()))
	}
	if isFromOutside := argument.Source == expr.FromParams || argument.At.Source.Inline; !isFromOutside || !p.Enum.IsNull() || p.Fields != nil {
		return
	}
	if dropped := droppedKeys(initial, given, ""); dropped != nil {
		f.state.Report(diag.Warningf(diag.DroppedKey, argument.At, "this map lacks %s, which the default of %s has", diag.Some(dropped),
			argument.Name).
			Notef("a map replaces its default as a whole, so repeat the keys that are to stay"))
	}
}

// droppedKeys lists the paths, such as "hinge.side", that one map has and another lacks.
func droppedKeys(initial, given value.Value, prefix string) (paths []string) {
	if initial.Kind() != value.KindMap || given.Kind() != value.KindMap {
		return nil
	}
	for key, item := range initial.Entries() {
		if replacement, found := given.Get(key); found {
			paths = append(paths, droppedKeys(item, replacement, prefix+key+".")...)
		} else {
			paths = append(paths, prefix+key)
		}
	}
	return paths
}
