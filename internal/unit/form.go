package unit

import (
	"strings"

	"wfc/internal/value"
)

// Form says which numbers in a value have which unit. That of [600mm, 400mm] says that each item is a length in millimetres.
// The nil Form has no unit anywhere, and all methods take it.
type Form struct {
	// Unit is that of the value itself, if it is a number.
	Unit Unit
	// Items has the form of each item of a list whose items differ, as in [600mm, 90deg]. Otherwise Each is that of them all.
	Items []*Form
	Each  *Form
	Keys  map[string]*Form
}

// Scalar returns the unit of the value itself, or "".
func (f *Form) Scalar() Unit {
	if f == nil {
		return ""
	}
	return f.Unit
}

// Item returns the form of a list's item.
func (f *Form) Item(i int) *Form {
	switch {
	case f == nil:
		return nil
	case 0 <= i && i < len(f.Items):
		return f.Items[i]
	}
	return f.Each
}

// Key returns the form of a map's entry.
func (f *Form) Key(name string) *Form {
	if f == nil {
		return nil
	}
	return f.Keys[name]
}

// Member returns the form of the i-th member of a list or map.
func (f *Form) Member(collection value.Value, i int) *Form {
	if collection.Kind() == value.KindMap {
		return f.Key(collection.Keys()[i])
	}
	return f.Item(i)
}

// Spell returns a value with text such as "18mm" in the place of each number that has a unit. Reading that gives the value again.
func (f *Form) Spell(v value.Value) value.Value {
	switch {
	case f == nil:
		return v
	case v.IsNumber() && f.Unit != "":
		return value.String(f.Unit.Spell(v.Float()))
	case !v.IsCollection():
		return v
	}
	items := make([]value.Value, v.Len())
	for i, item := range v.Items() {
		items[i] = f.Member(v, i).Spell(item)
	}
	if v.Kind() == value.KindMap {
		return value.Map(value.NewKeys(v.Keys()...), items)
	}
	return value.List(items...)
}

// Show writes a value for a message, as Brief does, with its units: [600mm, 400mm].
func (f *Form) Show(v value.Value) string {
	const mostItems = 12
	switch {
	case v.IsNumber() && f.Scalar() != "":
		return f.Unit.Show(v.Float())
	case f == nil || !v.IsCollection() || v.Len() > mostItems:
		return v.Brief()
	}
	shown := make([]string, v.Len())
	for i, item := range v.Items() {
		shown[i] = f.Member(v, i).Show(item)
		if v.Kind() == value.KindMap {
			shown[i] = value.String(v.Keys()[i]).Brief() + ": " + shown[i]
		}
	}
	if v.Kind() == value.KindMap {
		return "{" + strings.Join(shown, ", ") + "}"
	}
	return "[" + strings.Join(shown, ", ") + "]"
}
