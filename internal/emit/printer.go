package emit

import (
	"io"
	"sync/atomic"

	"wfc/internal/flow"
)

const (
	maxOutput = 1 << 30
	chunkSize = 64 << 10
	// batchWeight is large enough that handing a batch over costs little, and small enough to stay in cache.
	batchWeight = 32 << 10
)

// printer encodes calls and writes them. Once there is more than one batch, it
// does so on a goroutine of its own, while the earlier stages make the next.
type printer struct {
	batch   []flow.Call
	weight  int
	full    chan []flow.Call // nil until the goroutine starts
	empty   chan []flow.Call
	stopped atomic.Bool

	// These belong to the goroutine while it runs.
	to             io.Writer
	encoder        encoder
	out            []byte
	count, written int
	overflow       *flow.Unrolled // the call that passed maxOutput
	err            error
}

func newPrinter(to io.Writer, e encoder) *printer { return &printer{to: to, encoder: e} }

// add reports false once there is no point in more calls.
func (p *printer) add(call flow.Call) bool {
	const overhead = 64
	p.batch = append(p.batch, call)
	p.weight += overhead + len(call.Tool) + call.Params.Size().Weight() + call.Fields.Size().Weight()
	if p.weight < batchWeight {
		return true
	}
	if p.full == nil {
		p.start()
	}
	p.full <- p.batch
	p.batch, p.weight = <-p.empty, 0
	return !p.stopped.Load()
}

func (p *printer) start() {
	const spareBatches = 3
	p.full, p.empty = make(chan []flow.Call, spareBatches), make(chan []flow.Call, spareBatches+1)
	for range spareBatches {
		p.empty <- nil
	}
	go func() {
		defer close(p.empty)
		for batch := range p.full {
			p.print(batch)
			p.empty <- batch[:0]
		}
	}()
}

func (p *printer) print(batch []flow.Call) {
	for i := 0; i < len(batch) && !p.stopped.Load(); i++ {
		p.out = p.encoder.call(p.out, &batch[i], p.count)
		p.count++
		if p.written+len(p.out) > maxOutput {
			p.overflow = new(batch[i].Unrolled)
			p.stopped.Store(true)
		} else if len(p.out) >= chunkSize {
			p.flush()
		}
	}
}

func (p *printer) flush() {
	if _, p.err = p.to.Write(p.out); p.err != nil {
		p.stopped.Store(true)
	}
	p.written, p.out = p.written+len(p.out), p.out[:0]
}

func (p *printer) finish() {
	if p.full != nil {
		close(p.full)
		for open := true; open; {
			_, open = <-p.empty
		}
	}
	p.print(p.batch)
	if !p.stopped.Load() {
		p.out = p.encoder.end(p.out, p.count)
		p.flush()
	}
}
