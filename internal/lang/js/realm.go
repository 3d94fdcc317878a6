package js

import (
	"errors"
	"math/rand/v2"
	"strings"
	"time"

	"github.com/dop251/goja"
	"github.com/dop251/goja/parser"

	"wfc/internal/lang/expr"
)

// lockBuiltIns leaves a script nowhere to keep anything for the next. Prototypes
// are only closed to additions: freezing one would forbid error.name = "x" too.
const lockBuiltIns = `
for (const name of Object.getOwnPropertyNames(globalThis)) {
	Object.freeze(globalThis[name]);
	Object.preventExtensions(globalThis[name]?.prototype);
}
`

// realm is the host's JavaScript runtime.
type realm struct {
	vm      *goja.Runtime
	random  *rand.PCG
	freeze  goja.Callable
	finish  goja.Callable
	scopes  map[string]goja.Value // an object for each prefix, and for bare names under ""
	scripts map[int]compiled
	held    map[int]goja.Value

	// These belong to the script that is running.
	bindings       map[name]goja.Value // nil for a name that is known not to exist
	needed, missed name
	work           func() // what finish calls
}

type compiled struct {
	function goja.Callable
	err      error
}

func newRealm() *realm {
	r := &realm{
		vm: goja.New(), random: rand.NewPCG(0, 0),
		scopes: map[string]goja.Value{}, scripts: map[int]compiled{}, held: map[int]goja.Value{}, bindings: map[name]goja.Value{},
	}
	r.vm.SetParserOptions(parser.WithDisableSourceMaps)
	r.vm.SetMaxCallStackSize(2000)
	r.vm.SetRandSource(rand.New(r.random).Float64)
	r.vm.SetTimeSource(func() time.Time { return time.Unix(0, 0) })
	for _, prefix := range append(expr.Prefixes(), "") {
		r.scopes[prefix] = r.vm.NewDynamicObject(scopeObject{r, prefix})
	}
	r.freeze = r.function(lockBuiltIns + "Object.freeze").function
	return r
}

func (r *realm) function(source string) compiled {
	v, err := r.vm.RunString(source)
	function, _ := goja.AssertFunction(v)
	return compiled{function, err}
}

func (r *realm) compile(source string) compiled {
	outer := r.function("(function () { with (this) return function () { 'use strict'; return (" + source + "\n); }; })")
	if outer.err != nil {
		return outer
	}
	inner, err := outer.function(r.scopes[""])
	function, _ := goja.AssertFunction(inner)
	return compiled{function, err}
}

func (r *realm) bind(req *request) {
	clear(r.bindings)
	if req.Forget {
		clear(r.held)
	}
	for _, b := range req.Bindings {
		v := r.held[b.Handle]
		if b.Known && b.Atoms != nil {
			v, _ = r.toJS(b.Atoms)
		}
		r.bindings[b.Name] = v
		if b.Handle != 0 {
			r.held[b.Handle] = v
		}
	}
	r.needed, r.missed = name{}, name{}
	r.random.Seed(req.Seed*0x9e3779b97f4a7c15, req.Seed)
	r.vm.ClearInterrupt()
}

func (r *realm) run(req *request) (answer response) {
	if req.Source != "" {
		r.scripts[req.Script] = r.compile(req.Source)
	}
	script := r.scripts[req.Script]
	err := script.err
	if err == nil {
		var result goja.Value
		if result, err = script.function(r.scopes[expr.This]); err == nil {
			err = r.guarded(func() { answer = r.fromJS(result, req.Wanted) })
		}
	}
	if err != nil && r.needed.Word == "" {
		answer = r.explain(err)
	}
	switch {
	case r.needed.Word != "":
		return response{Outcome: needsName, Name: r.needed}
	case answer.Outcome != unknownName:
		answer.Name = r.missed
	}
	return answer
}

// guarded runs Go code that may call back into a script, through a getter or
// toString, and catches what that throws.
func (r *realm) guarded(work func()) error {
	if r.finish == nil {
		r.finish, _ = goja.AssertFunction(r.vm.ToValue(func(goja.FunctionCall) goja.Value {
			r.work()
			return nil
		}))
	}
	r.work = work
	_, err := r.finish(nil)
	return err
}

func (r *realm) explain(err error) response {
	text := "the script failed"
	if thrown, ok := errors.AsType[*goja.Exception](err); ok {
		_ = r.guarded(func() { text = thrown.Value().String() })
	} else if _, ok := errors.AsType[*goja.StackOverflowError](err); ok {
		text = "the script calls itself without end"
	} else {
		text = err.Error()
	}
	if rest, ok := strings.CutPrefix(text, "ReferenceError: "); ok && strings.HasSuffix(rest, " is not defined") {
		return response{Outcome: unknownName, Name: name{Word: strings.TrimSuffix(rest, " is not defined")}}
	}
	return response{Outcome: failed, Text: text[:min(len(text), 1000)]}
}

// lookup returns nil for a name that does not exist. For one that the request
// did not bring, it also stops the script.
func (r *realm) lookup(n name) goja.Value {
	if v, brought := r.bindings[n]; brought || n.Word == "" {
		return v
	}
	if all, brought := r.bindings[name{n.Prefix, everything}]; brought {
		if members := all.(*goja.Object); members.Get(n.Word) != members.Prototype().Get(n.Word) {
			return members.Get(n.Word)
		}
		return nil
	}
	if r.needed.Word == "" {
		r.needed = n
	}
	r.vm.Interrupt(nil)
	return nil
}

// scopeObject shows a script the names under one prefix. It cannot be written to.
type scopeObject struct {
	realm  *realm
	prefix string
}

func (s scopeObject) find(key string) goja.Value {
	v := s.realm.lookup(name{s.prefix, key})
	if v == nil && s.prefix == "" && key != "" {
		return s.realm.scopes[key]
	}
	return v
}

func (s scopeObject) Has(key string) bool { return s.find(key) != nil }

func (s scopeObject) Get(key string) goja.Value {
	v := s.find(key)
	if v == nil && s.prefix != "" {
		s.realm.missed = name{s.prefix, key}
	}
	return v
}

func (s scopeObject) Keys() []string {
	if all, ok := s.realm.lookup(name{s.prefix, everything}).(*goja.Object); ok {
		return all.Keys()
	}
	return nil
}

func (scopeObject) Set(string, goja.Value) bool { return false }
func (scopeObject) Delete(string) bool          { return false }
