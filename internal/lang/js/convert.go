package js

import (
	"fmt"
	"math"
	"strconv"

	"github.com/dop251/goja"

	"wfc/internal/limit"
	"wfc/internal/value"
)

// toJS builds a value that is frozen at every depth.
func (r *realm) toJS(atoms []atom) (v goja.Value, rest []atom) {
	first, rest := atoms[0], atoms[1:]
	var object *goja.Object
	switch first.Kind {
	case value.KindNull:
		if first.IsOmit {
			return r.omit, rest
		}
		return goja.Null(), rest
	case value.KindBool:
		return r.vm.ToValue(first.Number != 0), rest
	case value.KindString:
		return r.vm.ToValue(first.Text), rest
	case value.KindInt, value.KindFloat:
		return r.vm.ToValue(first.Number), rest
	case value.KindList:
		items := make([]any, first.Members)
		for i := range items {
			items[i], rest = r.toJS(rest)
		}
		object = r.vm.NewArray(items...)
	default:
		object = r.vm.NewObject()
		for range first.Members {
			key := rest[0].Key
			v, rest = r.toJS(rest)
			_ = object.DefineDataProperty(key, v, goja.FLAG_FALSE, goja.FLAG_FALSE, goja.FLAG_TRUE) // a new object takes any key
		}
	}
	_, _ = r.freeze(nil, object)
	return object, rest
}

func (r *realm) fromJS(v goja.Value, wanted Conversion) response {
	e := exporter{omit: r.omit}
	switch {
	case goja.IsUndefined(v):
		return response{Outcome: Undefined}
	case goja.IsNaN(v) || goja.IsInfinity(v):
		return e.refuse(Failed, "the result is %s, not a finite number", v)
	case wanted == AsTruth:
		return response{Result: encode(nil, "", value.Bool(v.ToBoolean() && !v.SameAs(r.omit)))}
	case wanted == AsText && v.SameAs(r.omit):
		return e.refuse(Failed, "omit() cannot be a part of text")
	case wanted == AsText && !isFunction(v):
		v = r.vm.ToValue(v.String())
	}
	e.export(v, "", 0)
	return e.answer
}

func isFunction(v goja.Value) bool {
	_, is := goja.AssertFunction(v)
	return is
}

// exporter turns a result into atoms. It refuses what JSON would drop or change in silence.
type exporter struct {
	omit   goja.Value
	answer response
	bytes  int
}

func (e *exporter) refuse(how Outcome, format string, args ...any) response {
	e.answer = response{Outcome: how, Text: fmt.Sprintf(format, args...)}
	return e.answer
}

func (e *exporter) put(a atom) {
	e.answer.Result = append(e.answer.Result, a)
	e.bytes += len(a.Text) + len(a.Key)
	if e.bytes > limit.ValueText.Max() {
		e.refuse(TooLarge, "this value holds more than %s of text", limit.ValueText)
	}
}

func (e *exporter) export(v goja.Value, key string, depth int) {
	object, isObject := v.(*goja.Object)
	switch {
	case e.answer.Outcome != Finished:
	case isObject:
		e.exportObject(object, key, depth)
	case v == nil || goja.IsUndefined(v):
		e.refuse(Failed, "the result has undefined in it")
	case goja.IsNull(v) || v.SameAs(e.omit):
		e.put(atom{Key: key, IsOmit: !goja.IsNull(v)})
	case goja.IsString(v):
		e.put(atom{Kind: value.KindString, Text: v.String(), Key: key})
	case goja.IsNumber(v) && math.Abs(v.ToFloat()) <= math.MaxFloat64:
		e.put(atom{Kind: value.KindFloat, Number: v.ToFloat(), Key: key})
	case v.Export() == true || v.Export() == false:
		e.put(atom{Kind: value.KindBool, Number: v.ToFloat(), Key: key})
	default:
		e.refuse(Failed, "the result has %s in it, which JSON cannot hold", v)
	}
}

func (e *exporter) exportObject(object *goja.Object, key string, depth int) {
	collection, keys := atom{Kind: value.KindMap, Key: key}, []string(nil)
	switch class := object.ClassName(); {
	case depth == limit.Nesting.Max():
		e.refuse(TooLarge, "this value is nested more than %s deep, or holds itself", limit.Nesting)
		return
	case class == "Array":
		collection.Kind, collection.Members = value.KindList, int(object.Get("length").ToInteger())
	case class == "Object" && object.GetSymbol(goja.SymToStringTag) == nil:
		keys = object.Keys()
		collection.Members = len(keys)
	default:
		if tag := object.GetSymbol(goja.SymToStringTag); tag != nil {
			class = tag.String()
		}
		e.refuse(Failed, "the result has a %s in it, which is not data; use arrays, objects, text, numbers and booleans", class)
		return
	}
	if len(e.answer.Result)+collection.Members > limit.ValueItems.Max() {
		e.refuse(TooLarge, "this value holds more than %s items", limit.ValueItems)
		return
	}
	e.put(collection)
	for i := 0; i < collection.Members && e.answer.Outcome == Finished; i++ {
		if keys != nil {
			e.export(object.Get(keys[i]), keys[i], depth+1)
		} else {
			e.export(object.Get(strconv.Itoa(i)), "", depth+1)
		}
	}
}
