package emit

import (
	"io"
	"sync/atomic"

	"wfc/internal/lang/flow"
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
	batch  []flow.Call
	weight int
	full   chan []flow.Call // nil until the goroutine starts
	empty  chan []flow.Call
	// The sink is an allocation of its own, so that the two goroutines do not write to one cache line.
	*sink
}

// sink belongs to the printer's goroutine while that runs, but for stopped.
type sink struct {
	to             io.Writer
	encoder        encoder
	out            []byte
	count, written int
	overflow       *flow.Unrolled // the call that passed maxOutput
	err            error
	stopped        atomic.Bool
}

func newPrinter(to io.Writer, e encoder) *printer { return &printer{sink: &sink{to: to, encoder: e}} }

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
	go p.drain(p.full, p.empty)
}

func (s *sink) drain(full <-chan []flow.Call, empty chan<- []flow.Call) {
	defer close(empty)
	for batch := range full {
		s.print(batch)
		empty <- batch[:0]
	}
}

func (s *sink) print(batch []flow.Call) {
	for i := 0; i < len(batch) && !s.stopped.Load(); i++ {
		s.out = s.encoder.call(s.out, &batch[i], s.count)
		s.count++
		if s.written+len(s.out) > maxOutput {
			s.overflow = new(batch[i].Unrolled)
			s.stopped.Store(true)
		} else if len(s.out) >= chunkSize {
			s.flush()
		}
	}
}

func (s *sink) flush() {
	if _, s.err = s.to.Write(s.out); s.err != nil {
		s.stopped.Store(true)
	}
	s.written, s.out = s.written+len(s.out), s.out[:0]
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
