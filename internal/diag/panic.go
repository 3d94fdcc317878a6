package diag

import (
	"fmt"
	"runtime/debug"
)

// InternalError is a panic that Recover has caught. It is always a bug in wfc.
type InternalError struct {
	Cause string
	Stack []byte
}

func (e *InternalError) Error() string {
	return fmt.Sprintf("internal error, which is a bug in wfc: %s\n%s", e.Cause, e.Stack)
}

// Recover turns a panic into an error, so that one request cannot end a process
// that serves others. Defer it first in each request and in each goroutine:
//
//	defer diag.Recover(&err)
func Recover(err *error) {
	if cause := recover(); cause != nil {
		*err = &InternalError{Cause: fmt.Sprint(cause), Stack: debug.Stack()}
	}
}
