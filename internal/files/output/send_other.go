//go:build !linux

package output

import (
	"io"
	"os"
)

func send(io.Writer, *os.File) {}
