package studio

import (
	"context"
	"errors"
	"fmt"

	"wfc/internal/edit"
	"wfc/internal/files"
)

// mostUndone is how many edits can be undone.
const mostUndone = 100

// savedEdit is a file before and after one edit, which is all that it takes to undo it.
type savedEdit struct {
	path          string
	before, after []byte
}

type undoRequest struct {
	IsRedo bool `json:"isRedo"`
}

// undo takes the last edit back, and keeps what an editor has saved since.
func (s *Server) undo(ctx context.Context, _ *project, q undoRequest) (nothing struct{}, err error) {
	s.writing.Lock()
	defer s.writing.Unlock()
	from, to, verb := &s.done, &s.undone, "undo"
	if q.IsRedo {
		from, to, verb = to, from, "redo"
	}
	if len(*from) == 0 {
		return nothing, errors.New("there is nothing to " + verb)
	}
	last, earlier := (*from)[len(*from)-1], (*from)[:len(*from)-1]
	now, err := new(files.Disk).Read(ctx, last.path)
	if err == nil {
		_, err = edit.Open(now)
	}
	if err != nil {
		return nothing, err
	}
	merged, isClean := edit.Merge(last.after, now.Data, last.before)
	if _, err := edit.Open(files.File{Name: last.path, Data: merged}); !isClean || err != nil {
		*from = earlier // or it would block all those before it
		return nothing, fmt.Errorf("that edit stays, since an editor has changed its lines; %s again to go on with the next edit", verb)
	}
	reverse := savedEdit{last.path, now.Data, merged}
	err = s.write(reverse)
	if err == nil {
		*from, *to = earlier, append(*to, reverse)
	}
	return nothing, err
}
