package studio

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"slices"

	"wfc/internal/edit"
	"wfc/internal/files"
	"wfc/internal/files/output"
	"wfc/internal/lang/workflow"
	"wfc/internal/value"
)

var (
	errConflict   = errors.New("the file has changed on disk meanwhile, so nothing was written")
	errUnreadable = errors.New("the file cannot be read as it is; mend that in the text first")
)

// editRequest adds, moves or deletes steps. It names them by their places, so it holds only for the revision that the page showed.
type editRequest struct {
	Revision string `json:"revision"`
	// File is that of a node. All the operations are made in it, or none.
	File       string      `json:"file"`
	Operations []operation `json:"operations"`
}

// operation is one of set, remove, delete, insert and move. A value is given either as JSON, or as a person has typed it.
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
}

func (s *Server) edit(ctx context.Context, _ *project, q editRequest) (result editAnswer, err error) {
	s.writing.Lock()
	defer s.writing.Unlock()
	p := s.load(ctx) // another tab may have had the lock
	if p.revision != q.Revision {
		return result, errConflict
	}
	err = s.changeFile(p, q.File, func(file *edit.File) (err error) {
		for i := 0; i < len(q.Operations) && err == nil; i++ {
			result.Path, err = q.Operations[i].apply(file)
		}
		return err
	})
	return result, err
}

// fieldRequest changes one field of a step. It still applies if the file has been edited since the page read it, provided that this
// field has not changed.
type fieldRequest struct {
	Step string `json:"step"` // its key
	// The operation's path starts at the step.
	operation
	// Was is the field's Typed as the page showed it, or nil if the step lacked the field.
	Was *string `json:"was"`
}

type fieldAnswer struct {
	// IsWritten is false if the field has changed in the file too. Now is what the file has, in the form of Was.
	IsWritten bool    `json:"isWritten"`
	Now       *string `json:"now"`
}

func (s *Server) changeField(ctx context.Context, _ *project, q fieldRequest) (result fieldAnswer, err error) {
	s.writing.Lock()
	defer s.writing.Unlock()
	p := s.load(ctx)
	n := p.node(q.Step)
	switch {
	case !p.isReadable() || n == nil && slices.ContainsFunc(p.job.Workflow.Files(), isUnreadable):
		return result, errUnreadable
	case n == nil || len(q.Path) == 0:
		return result, errors.New("the file no longer has this step")
	case q.Do == "remove" && q.Path[0] == "condition" && len(n.step.Else) > 0:
		return result, errors.New("without a condition, the steps under otherwise would never run; move or delete them first")
	}
	q.Path = slices.Concat(n.Path, q.Path)
	field := q.Path
	if q.Do == "insert" { // it changes the list
		field = field[:len(field)-1]
	}
	err = s.changeFile(p, n.File, func(file *edit.File) (err error) {
		result.Now = typedAt(file, field)
		isRemoved := q.Do == "remove" && result.Now == nil
		isSet := q.Do == "set" && result.Now != nil && *result.Now == edit.AsTyped(q.value())
		result.IsWritten = isRemoved || isSet
		if !result.IsWritten && reflect.DeepEqual(result.Now, q.Was) {
			_, err = q.apply(file)
			result = fieldAnswer{true, typedAt(file, field)}
		}
		return err
	})
	return result, err
}

func typedAt(file *edit.File, path edit.Path) *string {
	if v, isThere := file.At(path); isThere {
		return new(edit.AsTyped(v))
	}
	return nil
}

func (o operation) value() value.Value {
	if o.Value != nil {
		return value.FromMessage(o.Value)
	}
	return edit.Typed(o.Typed)
}

func (o operation) apply(file *edit.File) (edit.Path, error) {
	switch o.Do {
	case "set":
		return o.Path, file.Set(o.Path, o.value())
	case "remove":
		return o.Path, file.Remove(o.Path)
	case "delete":
		return o.Path, file.Delete(o.Path)
	case "insert":
		return o.Path, file.Insert(o.Path, o.value())
	case "move":
		return file.Move(o.Path, o.To)
	}
	return nil, fmt.Errorf("there is no operation %q", o.Do)
}

func (p *project) checkIsOwn(name string) error {
	if w := p.job.Workflow; w == nil || !slices.ContainsFunc(w.Files(), func(file *workflow.Workflow) bool { return file.Source.Name == name }) {
		return fmt.Errorf("%s is no file of this workflow", name)
	}
	return nil
}

// changeFile saves what some work makes of one of a project's files, and keeps that for undo. The caller holds s.writing.
func (s *Server) changeFile(p *project, name string, work func(*edit.File) error) error {
	if err := p.checkIsOwn(name); err != nil {
		return err
	}
	saved := savedEdit{path: name, before: p.read.Content(name)}
	file, err := edit.Open(files.File{Name: name, Data: saved.before})
	if err == nil {
		err = work(file)
	}
	if err != nil || bytes.Equal(saved.before, file.Bytes()) {
		return err
	}
	saved.after = file.Bytes()
	if err := s.write(saved); err != nil {
		return err
	}
	s.done, s.undone = append(s.done[max(len(s.done)+1-mostUndone, 0):], saved), nil
	return nil
}

func (s *Server) write(saved savedEdit) error {
	err := output.Replace(saved.path, saved.before, saved.after)
	if errors.Is(err, output.ErrChanged) {
		return errConflict
	}
	s.changes.send()
	return files.Describe("write", saved.path, err)
}
