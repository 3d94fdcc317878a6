package decode

import (
	"maps"
	"slices"

	"wfc/internal/lang/syntax"
	"wfc/internal/unit"
)

// FormOf returns the units that a default is written in, or nil if it has none.
// The items of a list share one form if they can, so [0, 90deg, 0] stands for any number of angles.
func FormOf(n *syntax.Node) *unit.Form {
	if form := formOf(n); hasUnit(form) {
		return form
	}
	return nil
}

// formOf returns nil for 0 and null, which suit any form, and the empty form for any other scalar without a unit.
func formOf(n *syntax.Node) *unit.Form {
	form := new(unit.Form)
	switch n.Kind {
	case syntax.Scalar:
		if n.IsNull() || n.Value.IsNumber() && !n.Value.Truth() {
			return nil
		}
		if n.IsUnquoted() {
			_, form.Unit, _ = unit.Parse(n.Text)
		}
	case syntax.Mapping:
		form.Keys = map[string]*unit.Form{}
		for i, key := range n.Keys {
			form.Keys[key.Text] = formOf(n.Items[i])
		}
	default:
		areAlike := true
		for _, item := range n.Items {
			own := formOf(item)
			form.Items = append(form.Items, own)
			if areAlike {
				form.Each, areAlike = common(form.Each, own)
			}
		}
		if areAlike {
			return &unit.Form{Each: form.Each}
		}
		form.Each = nil
	}
	return form
}

// common returns the form that suits two values, and reports false if there is none. It may change a.
func common(a, b *unit.Form) (_ *unit.Form, ok bool) {
	switch {
	case b == nil:
		return a, true
	case a == nil:
		a = &unit.Form{Unit: b.Unit}
	case a.Unit.Kind() != b.Unit.Kind():
		return nil, false
	}
	items := make([]*unit.Form, max(len(a.Items), len(b.Items)))
	for i := range items {
		own, _ := common(nil, a.Item(i)) // a copy, since Each may stand for several
		if items[i], ok = common(own, b.Item(i)); !ok {
			return nil, false
		}
	}
	if a.Each, ok = common(a.Each, b.Each); !ok {
		return nil, false
	}
	if a.Items = items; a.Keys == nil && b.Keys != nil {
		a.Keys = map[string]*unit.Form{}
	}
	for key, form := range b.Keys {
		if a.Keys[key], ok = common(a.Keys[key], form); !ok {
			return nil, false
		}
	}
	return a, true
}

func hasUnit(f *unit.Form) bool {
	return f != nil && (f.Unit != "" || hasUnit(f.Each) || slices.ContainsFunc(f.Items, hasUnit) ||
		slices.ContainsFunc(slices.Collect(maps.Values(f.Keys)), hasUnit))
}
