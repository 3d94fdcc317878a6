package workflow

import (
	"fmt"

	"wfc/internal/diag"
	"wfc/internal/lang/syntax"
	"wfc/internal/value"
)

// Field returns the declaration of a key under fields, or nil. p may be nil.
func (p *Parameter) Field(name string) *Parameter {
	for i := 0; p != nil && i < len(p.Fields); i++ {
		if p.Fields[i].Name == name {
			return p.Fields[i]
		}
	}
	return nil
}

// fitFields checks a map, or each map of a list, against p's fields.
func (p *Parameter) fitFields(v value.Value, at diag.Range, written *syntax.Node) (value.Value, *diag.Diagnostic) {
	if v.Kind() != value.KindList {
		return p.fitMap(p.Name, v, at, written)
	}
	items := make([]value.Value, v.Len())
	for i, item := range v.Items() {
		itemAt, itemWritten := placeOfItem(v, i, at, written)
		var diagnostic *diag.Diagnostic
		if items[i], diagnostic = p.fitMap(fmt.Sprintf("%s[%d]", p.Name, i), item, itemAt, itemWritten); diagnostic != nil {
			return v, diagnostic
		}
	}
	return value.List(items...), nil
}

// placeOfItem returns where an item of a list is written, or else where the list is.
func placeOfItem(list value.Value, i int, at diag.Range, written *syntax.Node) (diag.Range, *syntax.Node) {
	if written != nil && written.Kind == syntax.Sequence && len(written.Items) == list.Len() {
		return written.Items[i].At, written.Items[i]
	}
	return at, nil
}

// checkNumbers returns the error for the first item that is no number. Each list that a shape takes is of numbers, or of lists of them.
func (p *Parameter) checkNumbers(list value.Value, at diag.Range, written *syntax.Node) (diagnostic *diag.Diagnostic) {
	for i := 0; i < list.Len() && diagnostic == nil; i++ {
		itemAt, itemWritten := placeOfItem(list, i, at, written)
		if item := list.Items()[i]; item.Kind() == value.KindList {
			diagnostic = p.checkNumbers(item, itemAt, itemWritten)
		} else if item.IsNull() && itemWritten != nil && itemWritten.IsString() { // a formula that could not be parsed
			diagnostic = diag.AlreadyReported()
		} else if !item.IsNumber() {
			diagnostic = adviseOnNumber(diag.Errorf(diag.BadValue, itemAt, "%s takes numbers, and %s is none", p.Name, item.Brief()), item)
		}
	}
	return diagnostic
}

// fitMap returns a map with every field, in the order of their declarations. path is what a message calls it, such as units[0].
func (p *Parameter) fitMap(path string, v value.Value, at diag.Range, written *syntax.Node) (value.Value, *diag.Diagnostic) {
	names := func() []string { return namesOf(p.Fields) }
	if v.Kind() != value.KindMap {
		return v, p.badValue(at, "%s must be a map with %s, not %s", path, diag.Some(names()), v.Brief())
	}
	entry := func(name string) (keyAt, itemAt diag.Range, item *syntax.Node) {
		if written != nil {
			if key, item := written.Entry(name); key != nil {
				return key.At, item.At, item
			}
		}
		return at, at, nil
	}
	for _, name := range v.Keys() {
		if p.Field(name) == nil {
			keyAt, _, _ := entry(name)
			return v, diag.Errorf(diag.UnknownKey, keyAt, "%s has no field %q", path, name).
				CorrectOr(name, names(), "its fields are "+diag.Some(names()))
		}
	}
	var fitted value.MapBuilder
	for _, declared := range p.Fields {
		field, item := *declared, v.Field(declared.Name)
		_, itemAt, itemWritten := entry(field.Name)
		switch {
		case !item.IsNull():
		case field.Fields != nil && field.Default == nil && field.Type != TypeList: // its own fields may all have defaults
			item = new(value.MapBuilder).Map()
		case field.IsRequired():
			return v, diag.Errorf(diag.MissingValue, at, "%s lacks %s, which has no default", path, field.Name)
		default:
			item, itemAt, itemWritten = field.Take(field.Default), field.Default.At, field.Default.Syntax
		}
		field.Name = path + "." + field.Name
		item, diagnostic := field.Fit(item, itemAt, itemWritten)
		if diagnostic != nil {
			return v, diagnostic
		}
		fitted.Add(declared.Name, item)
	}
	return fitted.Map(), nil
}
