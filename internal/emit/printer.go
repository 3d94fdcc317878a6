package emit

import (
	"io"
	"sync/atomic"

	"wfc/internal/diag"
	"wfc/internal/lang/flow"
	"wfc/internal/limit"
)

const (
	chunkSize = 64 << 10
	// batchWeight is large enough that handing a batch over costs little, and small enough to stay in cache.
	batchWeight  = 128 << 10
	spareBatches = 3
)

// printer encodes calls and writes them. Once there is more than one batch, it
// does so on a goroutine of its own, while the earlier stages make the next.
type printer struct {
	batch       []flow.Call
	weight      int
	full, empty chan []flow.Call // nil unless the goroutine runs
	// The sink is an allocation of its own, so that the two goroutines do not write to one cache line.
	sink *sink
}

// sink belongs to the printer's goroutine while that runs, except for stopped.
type sink struct {
	encoder
	to             io.Writer
	out            []byte
	count, written int
	tooLarge       *flow.Call // the call that passed the limit on output
	err            error
	stopped        atomic.Bool
}

func newPrinter(to io.Writer, l layout) *printer {
	return &printer{sink: &sink{to: to, out: make([]byte, 0, chunkSize/2), encoder: encoder{layout: l}}}
}

// add reports false once there is no point in more calls.
func (p *printer) add(call *flow.Call) bool {
	const overhead = 128
	p.batch = append(p.batch, *call)
	p.weight += overhead + call.Weight
	if p.weight < batchWeight {
		return true
	}
	if p.full == nil {
		p.full, p.empty = make(chan []flow.Call, spareBatches), make(chan []flow.Call, spareBatches+1)
		for range spareBatches {
			p.empty <- nil
		}
		go p.sink.drain(p.full, p.empty)
	}
	p.full <- p.batch
	p.batch, p.weight = <-p.empty, 0
	return !p.sink.stopped.Load()
}

// wait returns once the goroutine, if there is one, has printed its batches and ended.
func (p *printer) wait() {
	if p.full == nil {
		return
	}
	close(p.full)
	for open := true; open; {
		_, open = <-p.empty
	}
	p.full = nil
}

func (p *printer) finish() (tooLarge *flow.Call, err error) {
	p.wait()
	s := p.sink
	s.print(p.batch)
	if s.stopped.Load() {
		return s.tooLarge, s.err
	}
	end := s.close
	if s.count == 0 {
		end = s.empty
	}
	_, err = s.to.Write(append(s.out, end...))
	return nil, err
}

func (s *sink) drain(full <-chan []flow.Call, empty chan<- []flow.Call) {
	defer close(empty)
	for batch := range full {
		s.print(batch)
		empty <- batch[:0]
	}
}

func (s *sink) print(batch []flow.Call) {
	defer func() { s.stopped.Store(s.err != nil || s.tooLarge != nil) }()
	defer diag.Recover(&s.err)
	for i := 0; i < len(batch) && s.err == nil && s.tooLarge == nil; i++ {
		before := s.between
		if s.count == 0 {
			before = s.open
		}
		s.count++
		s.out = s.appendCall(append(s.out, before...), &batch[i])
		if s.written+len(s.out) > limit.Output.Max() {
			s.tooLarge = new(batch[i])
		} else if len(s.out) >= chunkSize {
			_, s.err = s.to.Write(s.out)
			s.written, s.out = s.written+len(s.out), s.out[:0]
		}
	}
}
