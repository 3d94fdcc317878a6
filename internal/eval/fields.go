package eval

import (
	"slices"
	"strconv"

	"wfc/internal/diag"
	"wfc/internal/lang/expr"
	"wfc/internal/lang/scope"
	"wfc/internal/lang/workflow"
	"wfc/internal/value"
)

// Field says that an argument changes only a field of a parameter's value, as lid.h does.
type Field struct {
	Keys []string
	// Read returns the new value of the field, in the type of the old one.
	Read func(old value.Value) (value.Value, *diag.Diagnostic)
}

// takeField changes the value that a parameter has from the sources so far.
func (f *file) takeField(p *scope.Parameter, argument *Argument) {
	var diagnostic *diag.Diagnostic
	switch {
	case p.Status == scope.Failed:
		return
	case p.Status == scope.Pending:
		diagnostic = diag.Errorf(diag.BadPath, argument.NameAt, "%s is computed, so it can be given only as a whole", p.Name)
	case p.Variable == nil:
		diagnostic = diag.Errorf(diag.BadPath, argument.NameAt, "%s has no value of which a part could change", p.Name)
	default:
		whole := workflow.Setting{At: argument.At, Value: p.Variable.Value}
		if p.Declared != nil && p.Declared.Fields != nil { // a field that has only its default can be set too
			whole.Value, _ = p.Declared.Fit(whole.Value, p.Variable.Origin.At, nil)
		}
		whole.Value, diagnostic = argument.Field.replaceIn(whole.Value, p.Name, argument.Field.Keys)
		if diagnostic == nil {
			override(p, &whole, expr.Origin{Source: argument.Source})
			return
		}
	}
	p.Status = scope.Failed
	f.state.Report(diagnostic.Place(argument.NameAt))
}

// replaceIn returns a copy of v, which has some path, with the field at the remaining keys changed.
func (p *Field) replaceIn(v value.Value, path string, keys []string) (value.Value, *diag.Diagnostic) {
	if len(keys) == 0 {
		return p.Read(v)
	}
	key := keys[0]
	position, err := strconv.Atoi(key)
	switch v.Kind() {
	case value.KindMap:
		position = v.KeyIndex(key)
		if position < 0 {
			return v, expr.ListChoices(diag.Errorf(diag.BadPath, diag.Range{}, "%s has no key %q", path, key), key, v.Keys)
		}
		path += "." + key
	case value.KindList:
		if position < 0 {
			position += v.Len()
		}
		if err != nil || position < 0 || position >= v.Len() {
			return v, diag.Errorf(diag.BadPath, diag.Range{}, "%s has no item %s: it is a list of %d, counted from 0", path, key, v.Len())
		}
		path += "[" + key + "]"
	default:
		return v, diag.Errorf(diag.BadPath, diag.Range{}, "%s is %s, which has no parts: %s", path, v.Kind(), v.Brief())
	}
	items := slices.Clone(v.Items())
	var diagnostic *diag.Diagnostic
	items[position], diagnostic = p.replaceIn(items[position], path, keys[1:])
	if v.Kind() == value.KindMap {
		return value.Map(value.NewKeys(v.Keys()...), items), diagnostic
	}
	return value.List(items...), diagnostic
}
