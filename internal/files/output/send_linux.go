package output

import (
	"io"
	"os"

	"golang.org/x/sys/unix"
)

// send moves as much of a file as it can to a stream without copying it through
// this process, which halves the time of a pipe. The caller copies what is left,
// and so meets any lasting error itself.
func send(to io.Writer, from *os.File) {
	const step = 1 << 20
	stream, isFile := to.(*os.File)
	if !isFile {
		return
	}
	_, _ = unix.FcntlInt(stream.Fd(), unix.F_SETPIPE_SZ, step) // fewer turns between writer and reader, if it is a pipe
	for {
		if sent, _ := unix.Sendfile(int(stream.Fd()), int(from.Fd()), nil, step); sent <= 0 {
			return
		}
	}
}
