//go:build unix

package js

import (
	"io"
	"os"
	"time"

	"golang.org/x/sys/unix"
)

// eagerReader polls a pipe for a moment before it sleeps on it. Most scripts take
// a few microseconds, and waking a sleeping process takes several times that.
// When polling stops paying, as on a busy machine, it polls less and less often.
type eagerReader struct {
	file      *os.File
	pollFD    []unix.PollFd
	rest, gap int // reads to go without polling, and how many after the next miss
}

func newEagerReader(file *os.File) io.Reader {
	// Fd also makes the file's reads block in the kernel, which wakes sooner than Go's poller.
	return &eagerReader{file: file, pollFD: []unix.PollFd{{Fd: int32(file.Fd()), Events: unix.POLLIN}}}
}

func (r *eagerReader) Read(buffer []byte) (int, error) {
	const longestGap = 256
	switch {
	case r.rest > 0:
		r.rest--
	case r.poll():
		r.gap /= 2
	default:
		r.rest, r.gap = r.gap/4, min(2*r.gap+1, longestGap)
	}
	return r.file.Read(buffer)
}

func (r *eagerReader) poll() bool {
	const moment = 100 * time.Microsecond
	for start := time.Now(); time.Since(start) < moment; {
		if ready, _ := unix.Poll(r.pollFD, 0); ready > 0 {
			return true
		}
	}
	return false
}
