package js

import (
	"cmp"
	"encoding/gob"
	"errors"
	"io"
	"os"
	"os/exec"
	"sync/atomic"
	"time"

	"wfc/internal/diag"
	"wfc/internal/limit"
	"wfc/internal/value"
)

const (
	// childVariable, in the environment, makes the binary a child that runs scripts.
	childVariable = "WFC_SCRIPT_HOST"
	// grace is how long after the time limit wfc kills a child that has failed to end itself.
	grace = 4 * time.Second
	// heldAtoms is how much of lists and maps the child keeps between requests.
	heldAtoms = 200_000
)

// scriptCall is a script with the values that it may read.
type scriptCall struct {
	source    string
	wanted    Conversion
	seed      uint64
	listReads bool
	variables []variable
	host      Host
	hostError *diag.Diagnostic
}

type variable struct {
	name   Name
	value  value.Value
	exists bool
}

// child is the parent's end of a child process, and what its realm has been sent.
type child struct {
	process  *exec.Cmd
	pipes    []io.Closer
	encoder  *gob.Encoder
	decoder  *gob.Decoder
	killer   *time.Timer
	timedOut atomic.Bool

	workflow *diag.Source // that the realm was built for
	scripts  map[string]int
	handles  map[value.Identity]int
	held     int
}

func startChild() (*child, error) {
	executable, err := os.Executable()
	if err != nil {
		return nil, err
	}
	process := exec.Command(executable)
	process.Env = append(os.Environ(), childVariable+"=1", "TZ=UTC")
	requests, requestsErr := process.StdinPipe()
	responses, childEnd, responsesErr := os.Pipe()
	if err := errors.Join(requestsErr, responsesErr); err != nil {
		return nil, err
	}
	defer childEnd.Close()
	process.Stdout = childEnd
	if err := process.Start(); err != nil {
		return nil, errors.Join(err, responses.Close())
	}
	c := &child{
		process: process, pipes: []io.Closer{requests, responses},
		encoder: gob.NewEncoder(requests), decoder: gob.NewDecoder(newEagerReader(responses)),
	}
	c.killer = time.AfterFunc(time.Hour, func() {
		c.timedOut.Store(true)
		c.kill()
	})
	c.killer.Stop()
	return c, nil
}

// kill may be called from any goroutine. A child that has exited keeps its own exit code.
func (c *child) kill() { _ = c.process.Process.Kill() }

func (c *child) end() {
	c.killer.Stop()
	c.kill()
	_ = c.process.Wait()
	for _, pipe := range c.pipes {
		_ = pipe.Close()
	}
}

// explainEnd ends a child that has stopped answering, and says why it did.
func (c *child) explainEnd() *diag.Diagnostic {
	c.end()
	var text string
	switch code := c.process.ProcessState.ExitCode(); {
	case code == exitOutOfTime || c.timedOut.Load():
		text = "this script ran for more than " + limit.ScriptTime.String()
	case code == exitFatal:
		text = "this script crashed the JavaScript engine, most likely by needing more than " + limit.ScriptMemory.String()
	case code == exitOutOfMemory:
		text = "this script needed more than " + limit.ScriptMemory.String()
	default:
		text = "the process that runs scripts was ended: " + c.process.ProcessState.String()
	}
	return diag.Errorf(diag.ScriptLimit, diag.Range{}, "%s", text)
}

// reset has the child forget its scripts and values, and gives it a fresh realm for another workflow.
//
// Building a realm and freezing it takes 4 ms, and a sweep expands one workflow a hundred
// times. Those expansions share the frozen built-ins, as the scripts of one expansion do.
func (c *child) reset(workflow *diag.Source, prefixes []string) error {
	r := request{Reset: true, NewRealm: workflow == nil || workflow != c.workflow, Prefixes: prefixes}
	c.workflow, c.scripts, c.handles, c.held = workflow, map[string]int{}, map[value.Identity]int{}, 0
	_, err := c.send(&r)
	return err
}

func (c *child) exchange(call *scriptCall) (*response, error) {
	r := request{
		Script: c.scripts[call.source], Wanted: call.wanted, Seed: call.seed, ListReads: call.listReads, Forget: c.held > heldAtoms,
	}
	if r.Script == 0 {
		r.Script, r.Source = len(c.scripts)+1, call.source
		c.scripts[call.source] = r.Script
	}
	if r.Forget {
		clear(c.handles)
	}
	sent := 0
	for _, v := range call.variables {
		b := binding{Name: v.name, Exists: v.exists, Handle: c.handles[v.value.Identity()]}
		if b.Handle == 0 {
			b.Atoms = encode(nil, "", v.value)
		}
		if b.Handle == 0 && v.value.IsCollection() {
			b.Handle = len(c.handles) + 1
			c.handles[v.value.Identity()] = b.Handle
			sent += len(b.Atoms)
		}
		r.Bindings = append(r.Bindings, b)
	}
	// A request that clears the child's cache does not count towards the limit. Otherwise one list larger than the limit would clear the
	// cache, and be sent again, on every request.
	c.held += sent
	if r.Forget {
		c.held = 0
	}
	answer, err := c.send(&r)
	for err == nil && answer.Outcome == callsHost {
		answer, err = c.send(call.askHost(answer))
	}
	return answer, err
}

func (call *scriptCall) askHost(question *response) *reply {
	arguments, _ := decode(question.Result)
	start := time.Now()
	result, diagnostic := call.host(question.Text, arguments.Items())
	call.hostError = cmp.Or(call.hostError, diagnostic)
	if call.hostError != nil {
		return &reply{}
	}
	return &reply{Result: encode(nil, "", result), Took: time.Since(start)}
}

// send takes a request or a reply.
func (c *child) send(message any) (*response, error) {
	c.killer.Reset(limit.ScriptTime.Duration() + grace)
	defer c.killer.Stop()
	var answer response
	if err := c.encoder.Encode(message); err != nil {
		return nil, err
	}
	return &answer, c.decoder.Decode(&answer)
}
