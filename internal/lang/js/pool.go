package js

import (
	"runtime"
	"slices"
	"sync"

	"wfc/internal/diag"
)

// Pool keeps child processes between expansions, since starting one takes longer
// than most workflows do. The zero Pool is ready, and is safe for concurrent use.
type Pool struct {
	mutex  sync.Mutex
	idle   []*child
	closed bool
}

// take returns a child that is ready for an expansion of a workflow. p may be nil.
func (p *Pool) take(workflow *diag.Source, prefixes []string) (*child, error) {
	for c := p.pop(workflow); c != nil; c = p.pop(workflow) {
		if c.reset(workflow, prefixes) == nil {
			return c, nil
		}
		c.end() // something killed it while it was idle
	}
	c, err := startChild()
	if err == nil {
		_ = c.reset(workflow, prefixes) // if it has died, the first script finds that out, and says why
	}
	return c, err
}

// pop prefers a child that has last served the same workflow.
func (p *Pool) pop(workflow *diag.Source) *child {
	if p == nil {
		return nil
	}
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if len(p.idle) == 0 {
		return nil
	}
	i := max(slices.IndexFunc(p.idle, func(c *child) bool { return c.workflow == workflow }), 0)
	c := p.idle[i]
	p.idle = slices.Delete(p.idle, i, i+1)
	return c
}

// put takes a child back, or ends it if enough are idle.
func (p *Pool) put(c *child) {
	c.scripts, c.handles = nil, nil // they would keep the expansion's values alive
	if p != nil {
		p.mutex.Lock()
		defer p.mutex.Unlock()
		if !p.closed && len(p.idle) < max(runtime.GOMAXPROCS(0), 2) { // a diff expands two sides at once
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
