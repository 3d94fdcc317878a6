//go:build !unix

package js

import (
	"io"
	"os"
)

func newEagerReader(file *os.File) io.Reader { return file }
