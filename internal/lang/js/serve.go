package js

import (
	"encoding/gob"
	"os"
	"runtime/debug"
	"runtime/metrics"
	"sync/atomic"
	"time"

	"github.com/dop251/goja"

	"wfc/internal/limit"
)

// ServeIfChild does not return if this process was started to run scripts.
// Any program that uses a Runner calls it first.
func ServeIfChild() {
	if os.Getenv(childVariable) == "" || len(os.Args) > 1 {
		return
	}
	time.Local = time.UTC //nolint:reassign // goja reads it, and Windows ignores TZ.
	debug.SetGCPercent(400)
	debug.SetMemoryLimit(int64(limit.ScriptMemory.Max()) * 3 / 4) // so that garbage does not count against a script
	debug.SetMaxStack(limit.ScriptMemory.Max() / 2)

	var started atomic.Pointer[time.Time] // nil between scripts
	go watch(&started)
	var r *realm
	heap, freezer := newHeapGauge(), goja.MustCompile("", freezeBuiltIns, true)
	decoder, encoder := gob.NewDecoder(newEagerReader(os.Stdin)), gob.NewEncoder(os.Stdout)
	askParent := func(question *response) (answer reply) {
		start := started.Swap(nil)
		if encoder.Encode(question) != nil || decoder.Decode(&answer) != nil {
			os.Exit(0)
		}
		started.Store(new(start.Add(answer.Took)))
		if time.Since(*start)-answer.Took > limit.ScriptTime.Duration() {
			os.Exit(exitOutOfTime)
		}
		return answer
	}
	for {
		var next request
		if decoder.Decode(&next) != nil {
			os.Exit(0)
		}
		var answer response
		switch {
		case next.NewRealm:
			r = newRealm(freezer, next.Prefixes, askParent)
		case next.Reset:
			clear(r.scripts)
			clear(r.held)
		default:
			r.bind(&next)
			started.Store(new(time.Now()))
			answer = r.run(&next)
			started.Store(nil)
			heap.exitIfFull()
		}
		if encoder.Encode(&answer) != nil {
			os.Exit(0)
		}
	}
}

// watch ends the process when a script passes a limit, which stops a built-in call too.
func watch(started *atomic.Pointer[time.Time]) {
	heap := newHeapGauge()
	for range time.Tick(10 * time.Millisecond) {
		start := started.Load()
		if start == nil {
			continue
		}
		heap.exitIfFull()
		if time.Since(*start) > limit.ScriptTime.Duration() {
			os.Exit(exitOutOfTime)
		}
	}
}

type heapGauge []metrics.Sample

func newHeapGauge() heapGauge { return heapGauge{{Name: "/memory/classes/heap/objects:bytes"}} }

func (g heapGauge) exitIfFull() {
	metrics.Read(g)
	if g[0].Value.Uint64() > uint64(limit.ScriptMemory.Max()) {
		os.Exit(exitOutOfMemory)
	}
}
