package js

import (
	"runtime"
	"slices"
	"sync"
)

// Pool keeps child processes between expansions, since starting one takes longer
// than most workflows do. The zero Pool is ready, and is safe for concurrent use.
type Pool struct {
	mutex  sync.Mutex
	idle   []*child
	closed bool
}

// take returns a child with a fresh realm. p may be nil.
func (p *Pool) take(prefixes []string) (*child, error) {
	for c := p.pop(); c != nil; c = p.pop() {
		if c.isReady() {
			return c, nil
		}
		c.end() // something killed it while it was idle
	}
	c, err := startChild()
	if err == nil {
		c.reset(prefixes)
	}
	return c, err
}

func (p *Pool) pop() *child {
	if p == nil {
		return nil
	}
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if len(p.idle) == 0 {
		return nil
	}
	c := p.idle[0]
	p.idle = slices.Delete(p.idle, 0, 1)
	return c
}

// put takes a child back, or ends it if enough are idle. The child builds its next realm while it waits.
func (p *Pool) put(c *child, prefixes []string) {
	if p != nil {
		p.mutex.Lock()
		defer p.mutex.Unlock()
		if !p.closed && len(p.idle) < runtime.GOMAXPROCS(0) {
			c.reset(prefixes)
			p.idle = append(p.idle, c)
			return
		}
	}
	c.end()
}

// Close ends the idle children. Those that are in use end when their Runner is closed.
func (p *Pool) Close() {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	for _, c := range p.idle {
		c.end()
	}
	p.idle, p.closed = nil, true
}
