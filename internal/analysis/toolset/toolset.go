// Package toolset checks calls against the tools that an MCP server lists.
package toolset

import (
	"errors"
	"slices"
	"sync"

	"wfc/internal/diag"
	"wfc/internal/files"
	"wfc/internal/lang/workflow"
	"wfc/internal/parse"
	"wfc/internal/value"
)

// Set is the tools of one server. It is safe for concurrent use.
type Set struct {
	names []string
	tools map[string]*tool

	mutex     sync.Mutex
	passed    map[string]bool // the fingerprints of calls that were found valid
	unchecked []string
}

// New reads the result of tools/list, with or without its JSON-RPC envelope.
func New(reply value.Value) (*Set, error) {
	for _, key := range []string{"result", "tools"} {
		if inner, found := reply.Get(key); found {
			reply = inner
		}
	}
	if reply.Kind() != value.KindList {
		return nil, errors.New(`want the reply to tools/list: {"tools": [...]}`)
	}
	s := &Set{tools: map[string]*tool{}, passed: map[string]bool{}}
	for _, entry := range reply.Items() {
		name := entry.Field("name").AsString()
		if name == "" {
			return nil, errors.New("a tool has no name")
		}
		s.names, s.tools[name] = append(s.names, name), newTool(name, entry.Field("inputSchema"))
	}
	return s, nil
}

// Read reads a tools file. What is wrong with its syntax goes to diagnostics, and then there is no Set.
func Read(file files.File, diagnostics *diag.List) (*Set, error) {
	before := diagnostics.Errors()
	reply := parse.Data(file, diagnostics)
	if diagnostics.Errors() > before {
		return nil, errors.New("it is not valid JSON or YAML")
	}
	return New(reply)
}

// Unchecked says, for each tool that was called but whose schema cannot be used, why not.
func (s *Set) Unchecked() []string {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return slices.Sorted(slices.Values(s.unchecked))
}

// CheckCall returns the errors of a call that a step gave.
func (s *Set) CheckCall(step *workflow.Step, name string, params value.Value) []*diag.Diagnostic {
	const remembered = 4096
	t, unknown := s.find(step, name)
	if t == nil {
		return unknown
	}
	fingerprint := t.fingerprint(make([]byte, 0, 128), params)
	s.mutex.Lock()
	passed := s.passed[string(fingerprint)]
	s.mutex.Unlock()
	if passed {
		return nil
	}
	diagnostics := t.checkWhole(step, params)
	if diagnostics == nil && len(fingerprint) < remembered {
		s.mutex.Lock()
		defer s.mutex.Unlock()
		if len(s.passed) >= remembered {
			clear(s.passed)
		}
		s.passed[string(fingerprint)] = true
	}
	return diagnostics
}

// CheckStep returns the errors that a step has whatever its formulas come to.
func (s *Set) CheckStep(step *workflow.Step) []*diag.Diagnostic {
	if step.Kind != workflow.KindCall || step.Broken || !step.Tool.Constant {
		return nil
	}
	t, unknown := s.find(step, step.Tool.Value.AsString())
	if t == nil {
		return unknown
	}
	return t.checkArguments(step, step.Params.Written(), func(n *workflow.Node) bool { return n.Constant })
}

// find returns no tool if there is none by the name, or if its schema cannot be used.
func (s *Set) find(step *workflow.Step, name string) (*tool, []*diag.Diagnostic) {
	t := s.tools[name]
	if t == nil {
		diagnostic := diag.Errorf(diag.UnknownTool, step.Tool.At, "the server has no tool %q", name)
		return nil, []*diag.Diagnostic{diagnostic.Suggest(name, func() []string { return s.names })}
	}
	if _, err := t.validators(); err != nil {
		s.mutex.Lock()
		defer s.mutex.Unlock()
		if note := name + ": " + err.Error(); !slices.Contains(s.unchecked, note) {
			s.unchecked = append(s.unchecked, note)
		}
		return nil, nil
	}
	return t, nil
}
