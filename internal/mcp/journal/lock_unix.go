//go:build !windows

package journal

import (
	"errors"
	"os"
	"syscall"
)

// lock keeps other runs from a file until it is closed, or this process ends in any way.
func lock(file *os.File) error {
	err := syscall.Flock(int(file.Fd()), syscall.LOCK_EX|syscall.LOCK_NB)
	if errors.Is(err, syscall.EWOULDBLOCK) {
		return errInUse
	}
	return err
}
