package js

import (
	"errors"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/dop251/goja"
	"github.com/dop251/goja/parser"
)

// realm is the JavaScript runtime in the child.
type realm struct {
	vm      *goja.Runtime
	random  *rand.PCG
	freeze  goja.Callable
	guard   goja.Callable           // calls work from inside the runtime, where what a script throws is caught
	scopes  map[string]*goja.Object // an object for each prefix, and for bare names under ""
	scripts map[int]compiled
	held    map[int]goja.Value

	objectPrototype *goja.Object
	host            goja.Value // what a script knows as hostParameter
	omit            goja.Value // stands for value.Omit

	// These belong to the script that is running.
	bindings  map[Name]goja.Value // nil for a name that is known not to exist
	needed    Name                // the first name whose value must be fetched from the parent
	missed    Name                // the last name that was looked for and does not exist
	listReads bool
	read      []Name
	work      func() // what finish calls
}

type compiled struct {
	function goja.Callable
	err      error
}

func newRealm(freezer *goja.Program, prefixes []string, askParent func(*response) reply) *realm {
	r := &realm{
		vm: goja.New(), random: rand.NewPCG(0, 0),
		scopes: map[string]*goja.Object{}, scripts: map[int]compiled{}, held: map[int]goja.Value{}, bindings: map[Name]goja.Value{},
	}
	r.vm.SetParserOptions(parser.WithDisableSourceMaps)
	r.vm.SetMaxCallStackSize(2000)
	r.vm.SetRandSource(rand.New(r.random).Float64)
	r.vm.SetTimeSource(func() time.Time { return time.Unix(0, 0) })
	for _, prefix := range append(prefixes, "") {
		r.scopes[prefix] = r.vm.NewDynamicObject(scopeObject{r, prefix})
	}
	freeze, err := r.vm.RunProgram(freezer)
	if err != nil {
		panic(err) // the program is ours, and no script has run yet
	}
	r.freeze, _ = goja.AssertFunction(freeze)
	r.host, r.omit = r.hostFunctions(askParent), goja.NewSymbol("omit")
	r.objectPrototype = r.vm.NewObject().Prototype()
	return r
}

// hostFunctions returns a JavaScript function that maps a name, such as "gap", to a stub. Calling the stub sends the arguments to the
// parent process, and returns the parent's answer.
func (r *realm) hostFunctions(askParent func(*response) reply) goja.Value {
	call := func(name string, arguments []goja.Value) goja.Value {
		list := r.vm.NewArray()
		for i, argument := range arguments {
			_ = list.Set(strconv.Itoa(i), argument) // a new array takes any item
		}
		question := r.fromJS(list, AsData)
		if question.Outcome != Finished {
			panic(r.vm.NewTypeError("%s takes the name of an object, a pattern or a list of them", name))
		}
		if r.needed.Word == "" { // or else the script is about to start again
			question.Outcome, question.Text = callsHost, name
			if answer := askParent(&question); answer.Result != nil {
				result, _ := r.toJS(answer.Result)
				return result
			}
		}
		r.vm.Interrupt(nil)
		return goja.Undefined()
	}
	host := r.vm.ToValue(func(outer goja.FunctionCall) goja.Value {
		name := outer.Argument(0).String()
		return r.vm.ToValue(func(inner goja.FunctionCall) goja.Value { return call(name, inner.Arguments) })
	})
	_, _ = r.freeze(nil, host)
	return host
}

func (r *realm) function(source string) compiled {
	v, err := r.vm.RunString(source)
	function, _ := goja.AssertFunction(v)
	return compiled{function, err}
}

func (r *realm) compile(source string) compiled {
	outer := r.function("(function () { with (this) return function (" +
		hostParameter + ") { 'use strict'; return (" + source + "\n); }; })")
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
		if b.Exists && b.Atoms != nil {
			v, _ = r.toJS(b.Atoms)
		}
		r.bindings[b.Name] = v
		if b.Handle != 0 {
			r.held[b.Handle] = v
		}
	}
	r.needed, r.missed, r.listReads, r.read = Name{}, Name{}, req.ListReads, nil
	for _, scope := range r.scopes { // they cannot be frozen, and a prototype is the one thing that a script can give them
		if scope.Prototype() != r.objectPrototype {
			_ = scope.SetPrototype(r.objectPrototype)
		}
	}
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
		result, err = script.function(r.scopes["this"], r.host)
		if err == nil {
			err = r.guarded(func() { answer = r.fromJS(result, req.Wanted) })
		}
	}
	if err != nil && r.needed.Word == "" {
		answer = r.explain(err)
	}
	switch {
	case r.needed.Word != "":
		return response{Outcome: needsName, Name: r.needed}
	case answer.Outcome != UnknownName:
		answer.Name = r.missed
	}
	answer.Read = r.read
	return answer
}

// guarded runs Go code that may call back into a script, through a getter or
// toString, and catches what that throws.
func (r *realm) guarded(work func()) error {
	if r.guard == nil {
		r.guard, _ = goja.AssertFunction(r.vm.ToValue(func(goja.FunctionCall) goja.Value {
			r.work()
			return nil
		}))
	}
	r.work = work
	_, err := r.guard(nil)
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
		return response{Outcome: UnknownName, Name: Name{Word: strings.TrimSuffix(rest, " is not defined")}}
	}
	answer := response{Outcome: Failed, Text: text[:min(len(text), 1000)]}
	// goja's errors differ only in their text, and it gives none when sort meets a frozen array.
	says := func(words string) bool { return strings.Contains(text, words) }
	if text == "TypeError" || slices.ContainsFunc([]string{"read only", "dynamic object", "not extensible"}, says) {
		answer.Outcome = Frozen
	}
	return answer
}

// lookup returns the value of a name, or nil if it does not exist. If the request did not include the name, lookup also interrupts the
// script, so that the parent can send the value and run the script again.
func (r *realm) lookup(n Name) goja.Value {
	if r.listReads && n.Word != "" && !slices.Contains(r.read, n) {
		r.read = append(r.read, n)
	}
	if v, brought := r.bindings[n]; brought || n.Word == "" {
		return v
	}
	if all, brought := r.bindings[Name{n.Prefix, Everything}]; brought {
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
