// Package js runs the JavaScript of files with "syntax: js". It is the only user of goja.
//
// goja cannot stop a script that is inside one built-in call, nor survive one that
// asks for gigabytes. So scripts run in a child process: the same binary, started
// when the first script needs it. A Pool keeps children between expansions. Each
// expansion has its own Runner, which borrows one child. Scripts run there in a
// realm whose built-ins are frozen, and which no other workflow has used.
//
// The child holds no variables. A request brings those that the script is expected
// to read. If it reads another, the child stops and asks, and the script is run
// again, which is safe because scripts change nothing. What a script has read
// before is the expectation, so one round trip is the rule.
package js

import (
	"context"
	"slices"

	"wfc/internal/diag"
	"wfc/internal/value"
)

// Name is a bare word, or a word under a prefix such as "inputs".
type Name struct {
	Prefix, Word string
}

// Everything is the Word for a map of all the names under a prefix.
const Everything = "\x00"

// Lookup gives a script the value of a name, or says that there is no such name.
type Lookup func(Name) (v value.Value, exists bool, diagnostic *diag.Diagnostic)

// Host answers the calls that WithHostCalls has turned to it.
type Host func(function string, arguments []value.Value) (value.Value, *diag.Diagnostic)

// Conversion is what a script's result is turned into.
type Conversion uint8

// The conversions.
const (
	AsData Conversion = iota
	AsText
	AsTruth
)

// Outcome is how a script ended.
type Outcome uint8

// The outcomes.
const (
	Finished    Outcome = iota
	UnknownName         // it read Result.Name, a bare name that does not exist
	Undefined           // its result is undefined
	Failed              // it threw, or its result is not data
	Frozen              // it tried to change a value or a built-in
	TooLarge            // its result is past a limit
	needsName           // it read a name that the request did not bring
	callsHost           // it waits for the result of a function of the Host
)

// Result is what became of one script.
type Result struct {
	Outcome Outcome
	Value   value.Value
	Text    string // why it failed
	// Name is the name that is unknown, or else the last prefix.word that was undefined.
	Name Name
	// Read lists the names that it read, in order, if the Runner is asked to.
	Read []Name
}

// Runner runs the scripts of one expansion. It is not safe for concurrent use.
type Runner struct {
	// Pool lends the child process. If it is nil, the Runner has a child of its own.
	Pool *Pool
	// Workflow stands for the loaded workflow that is being expanded. No realm serves two.
	Workflow *diag.Source
	// Prefixes are the names that stand for a scope. The one called "this" is also JavaScript's this.
	Prefixes  []string
	ListReads bool

	child    *child
	unwatch  func() bool // ends the watch that kills the child if the context ends
	expected map[string][]Name
	runs     uint64 // the seed of Math.random
}

// maxExpected keeps a script that reads another name each time from dragging all of them along.
const maxExpected = 32

// Run runs one expression. The diagnostic is lookup's or host's, or says that the child could not
// finish. If that is because ctx has ended, the caller has nothing to report.
func (r *Runner) Run(ctx context.Context, source string, wanted Conversion, lookup Lookup, host Host) (Result, *diag.Diagnostic) {
	r.runs++
	call := scriptCall{source: source, wanted: wanted, seed: r.runs, listReads: r.ListReads, host: host}
	asked := slices.Clip(r.expected[source])
	for _, name := range asked {
		if v, exists, diagnostic := lookup(name); diagnostic == nil {
			call.variables = append(call.variables, variable{name, v, exists})
		}
	}
	for round := 0; ; round++ {
		answer, diagnostic := r.exchange(ctx, &call)
		if diagnostic != nil {
			return Result{}, diagnostic
		}
		if answer.Outcome != needsName {
			if round > 0 {
				r.expected[source] = asked[max(len(asked)-maxExpected, 0):]
			}
			return answer.result(), nil
		}
		name := answer.Name
		if round > maxExpected && name.Prefix != "" {
			name.Word = Everything
		}
		v, exists, diagnostic := lookup(name)
		if diagnostic != nil {
			return Result{}, diagnostic
		}
		call.variables, asked = append(call.variables, variable{name, v, exists}), append(asked, name)
	}
}

func (r *Runner) exchange(ctx context.Context, call *scriptCall) (*response, *diag.Diagnostic) {
	if r.child == nil {
		borrowed, err := r.Pool.take(r.Workflow, r.Prefixes)
		if err != nil {
			return nil, diag.Errorf(diag.ScriptLimit, diag.Range{}, "cannot start the process that runs scripts: %v", err)
		}
		r.child, r.unwatch, r.expected = borrowed, context.AfterFunc(ctx, borrowed.kill), map[string][]Name{}
	}
	answer, err := r.child.exchange(call)
	if err == nil {
		return answer, call.hostError
	}
	r.unwatch()
	lost := r.child
	r.child = nil
	if diagnostic := lost.explainEnd(); ctx.Err() == nil {
		return nil, diagnostic
	}
	return nil, diag.AlreadyReported()
}

// Close gives the child back, if a script has needed one.
func (r *Runner) Close() {
	switch {
	case r.child == nil:
	case r.unwatch():
		r.Pool.put(r.child)
	default:
		r.child.end()
	}
	r.child = nil
}
