package studio

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"wfc/internal/editor/edit"
	"wfc/internal/files"
	"wfc/internal/files/output"
	"wfc/internal/lang/workflow"
	"wfc/internal/value"
)

// mostUndone is how many edits can be undone.
const mostUndone = 100

var errConflict = errors.New("the file has changed on disk meanwhile, so nothing was written")

type editRequest struct {
	// Revision is that of the files as the page showed them.
	Revision string `json:"revision"`
	// File is that of a node. All the operations are made in it, or none.
	File       string      `json:"file"`
	Operations []operation `json:"operations"`
}

// operation is one of set, remove, insert and move. A value is given either as JSON, or as a person has typed it.
type operation struct {
	Do    string          `json:"do"`
	Path  edit.Path       `json:"path"`
	To    edit.Path       `json:"to"`
	Value json.RawMessage `json:"value"`
	Typed string          `json:"typed"`
}

type editAnswer struct {
	// Path is where the subject of the last operation now is.
	Path edit.Path `json:"path"`
	// Revision is that which the edit has made, or "" if the file has changed again already.
	Revision string `json:"revision"`
}

// savedEdit is what undoing needs.
type savedEdit struct {
	path          string
	before, after []byte
}

func (s *Server) edit(ctx context.Context, _ *project, q editRequest) (result editAnswer, err error) {
	s.writing.Lock()
	defer s.writing.Unlock()
	p := s.load(ctx) // another tab may have had the lock
	if p.revision != q.Revision {
		return result, errConflict
	}
	if w := p.job.Workflow; w == nil || !slices.ContainsFunc(w.Files(), func(file *workflow.Workflow) bool { return file.Source.Name == q.File }) {
		return result, fmt.Errorf("%s is no file of this workflow", q.File)
	}
	saved := savedEdit{path: q.File, before: p.read.content[files.Canonical(q.File)]}
	file, err := edit.Open(files.File{Name: q.File, Data: saved.before})
	for i := 0; i < len(q.Operations) && err == nil; i++ {
		result.Path, err = q.Operations[i].apply(file)
	}
	if err != nil {
		return result, err
	}
	saved.after = file.Bytes()
	if err := s.write(saved); err != nil {
		return result, err
	}
	s.done, s.undone = append(s.done[max(len(s.done)+1-mostUndone, 0):], saved), nil
	if now := s.load(ctx); bytes.Equal(now.read.content[files.Canonical(q.File)], saved.after) {
		result.Revision = now.revision
	}
	return result, nil
}

func (o operation) apply(file *edit.File) (edit.Path, error) {
	v := edit.Typed(o.Typed)
	if o.Value != nil {
		v = value.FromMessage(o.Value)
	}
	switch o.Do {
	case "set":
		return o.Path, file.Set(o.Path, v)
	case "remove":
		return o.Path, file.Remove(o.Path)
	case "insert":
		return o.Path, file.Insert(o.Path, v)
	case "move":
		return file.Move(o.Path, o.To)
	}
	return nil, fmt.Errorf("there is no operation %q", o.Do)
}

func (s *Server) write(saved savedEdit) error {
	err := output.Replace(saved.path, saved.before, saved.after)
	if errors.Is(err, output.ErrChanged) {
		return errConflict
	}
	s.changes.send()
	return files.Describe("write", saved.path, err)
}

type undoRequest struct {
	IsRedo bool `json:"isRedo"`
}

func (s *Server) undo(_ context.Context, _ *project, q undoRequest) (struct{}, error) {
	s.writing.Lock()
	defer s.writing.Unlock()
	from, to, verb := &s.done, &s.undone, "undo"
	if q.IsRedo {
		from, to, verb = to, from, "redo"
	}
	if len(*from) == 0 {
		return struct{}{}, errors.New("there is nothing to " + verb)
	}
	last := (*from)[len(*from)-1]
	last.before, last.after = last.after, last.before
	err := s.write(last)
	if err == nil {
		*from, *to = (*from)[:len(*from)-1], append(*to, last)
	}
	return struct{}{}, err
}
