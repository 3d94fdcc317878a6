package js

import (
	"encoding/gob"
	"os"
	"runtime/debug"
	"runtime/metrics"
	"sync/atomic"
	"time"
)

// What one script may take.
const (
	timeLimit   = time.Second
	memoryLimit = 256 << 20
)

// ServeIfHost does not return if this process was started to run scripts.
// Any program that uses an Engine calls it first.
func ServeIfHost() {
	if os.Getenv(hostVariable) == "" || len(os.Args) > 1 {
		return
	}
	time.Local = time.UTC
	debug.SetGCPercent(400)
	debug.SetMemoryLimit(memoryLimit * 3 / 4) // so that garbage does not count against a script
	debug.SetMaxStack(memoryLimit / 2)

	var started atomic.Pointer[time.Time] // nil between scripts
	go watch(&started)
	r, heap := newRealm(), newHeapGauge()
	decoder, encoder := gob.NewDecoder(newEagerReader(os.Stdin)), gob.NewEncoder(os.Stdout)
	for {
		var next request
		if decoder.Decode(&next) != nil {
			os.Exit(0)
		}
		r.bind(&next)
		started.Store(new(time.Now()))
		answer := r.run(&next)
		started.Store(nil)
		heap.exitIfFull()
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
		if time.Since(*start) > timeLimit {
			os.Exit(exitOutOfTime)
		}
	}
}

type heapGauge []metrics.Sample

func newHeapGauge() heapGauge { return heapGauge{{Name: "/memory/classes/heap/objects:bytes"}} }

func (g heapGauge) exitIfFull() {
	metrics.Read(g)
	if g[0].Value.Uint64() > memoryLimit {
		os.Exit(exitOutOfMemory)
	}
}
