package js

import (
	"encoding/gob"
	"errors"
	"io"
	"os"
	"os/exec"
	"sync"
	"sync/atomic"
	"time"

	"wfc/internal/diag"
	"wfc/internal/value"
)

const (
	// hostVariable, in the environment, makes the binary a host.
	hostVariable = "WFC_SCRIPT_HOST"
	// patience is when wfc kills a host that has failed to end itself.
	patience = timeLimit + 4*time.Second
	// heldAtoms is how much of lists and maps the host keeps between requests.
	heldAtoms = 200_000
)

// Engine runs scripts, one at a time, for any number of goroutines. The zero
// Engine is ready, and starts no process before its first script.
type Engine struct {
	mutex sync.Mutex
	host  *connection
}

type job struct {
	source    string
	wanted    conversion
	seed      uint64
	variables []variable
}

type variable struct {
	name  name
	value value.Value
	known bool
}

// connection is a running host, and what it has been sent.
type connection struct {
	process *exec.Cmd
	pipes   []io.Closer
	encoder *gob.Encoder
	decoder *gob.Decoder
	killer  *time.Timer
	killed  atomic.Bool

	scripts map[string]int
	handles map[value.Value]int
	held    int
}

// Close ends the host, if there is one.
func (e *Engine) Close() {
	e.mutex.Lock()
	defer e.mutex.Unlock()
	if e.host != nil {
		e.host.end()
		e.host = nil
	}
}

func (e *Engine) run(j *job) (*response, *diag.Diagnostic) {
	e.mutex.Lock()
	defer e.mutex.Unlock()
	if e.host == nil {
		host, err := connect()
		if err != nil {
			return nil, diag.Errorf(diag.ScriptLimit, diag.Range{}, "cannot start the process that runs scripts: %v", err)
		}
		e.host = host
	}
	answer, err := e.host.exchange(j)
	if err == nil {
		return answer, nil
	}
	host := e.host
	e.host = nil
	switch code := host.end(); {
	case code == exitOutOfTime || host.killed.Load():
		return nil, diag.Errorf(diag.ScriptLimit, diag.Range{}, "this script ran for more than 1 s")
	case code == exitFatal:
		return nil, diag.Errorf(diag.ScriptLimit, diag.Range{}, "this script crashed the JavaScript engine, most likely by needing more than 256 MB")
	case code == exitOutOfMemory:
		return nil, diag.Errorf(diag.ScriptLimit, diag.Range{}, "this script needed more than 256 MB")
	}
	return nil, diag.Errorf(diag.ScriptLimit, diag.Range{}, "the process that runs scripts was ended: %v", host.process.ProcessState)
}

func connect() (*connection, error) {
	executable, err := os.Executable()
	if err != nil {
		return nil, err
	}
	process := exec.Command(executable)
	process.Env = append(os.Environ(), hostVariable+"=1", "TZ=UTC")
	requests, requestsErr := process.StdinPipe()
	responses, hostEnd, responsesErr := os.Pipe()
	if err := errors.Join(requestsErr, responsesErr); err != nil {
		return nil, err
	}
	defer hostEnd.Close()
	process.Stdout = hostEnd
	if err := process.Start(); err != nil {
		return nil, errors.Join(err, responses.Close())
	}
	c := &connection{
		process: process, pipes: []io.Closer{requests, responses},
		encoder: gob.NewEncoder(requests), decoder: gob.NewDecoder(newEagerReader(responses)),
		scripts: map[string]int{}, handles: map[value.Value]int{},
	}
	c.killer = time.AfterFunc(patience, func() {
		c.killed.Store(true)
		_ = process.Process.Kill()
	})
	return c, nil
}

// end returns the host's exit code.
func (c *connection) end() int {
	c.killer.Stop()
	_ = c.process.Process.Kill() // one that has exited keeps its own code
	_ = c.process.Wait()
	for _, pipe := range c.pipes {
		_ = pipe.Close()
	}
	return c.process.ProcessState.ExitCode()
}

func (c *connection) exchange(j *job) (*response, error) {
	r := request{Script: c.scripts[j.source], Wanted: j.wanted, Seed: j.seed, Forget: c.held > heldAtoms}
	if r.Script == 0 {
		r.Script, r.Source = len(c.scripts)+1, j.source
		c.scripts[j.source] = r.Script
	}
	if r.Forget {
		clear(c.handles)
	}
	sent := 0
	for _, v := range j.variables {
		b := binding{Name: v.name, Known: v.known, Handle: c.handles[v.value]}
		if b.Handle == 0 {
			b.Atoms = encode(nil, "", v.value)
		}
		if b.Handle == 0 && v.value.IsCollection() {
			b.Handle = len(c.handles) + 1
			c.handles[v.value] = b.Handle
			sent += len(b.Atoms)
		}
		r.Bindings = append(r.Bindings, b)
	}
	// What is sent again after forgetting does not count, or one large list would be forgotten for ever.
	c.held += sent
	if r.Forget {
		c.held = 0
	}
	c.killer.Reset(patience)
	defer c.killer.Stop()
	var answer response
	if err := c.encoder.Encode(&r); err != nil {
		return nil, err
	}
	return &answer, c.decoder.Decode(&answer)
}
