package output

import (
	"bytes"
	"fmt"
	"io"
	"os"

	"wfc/internal/files"
)

// inMemory is how much of a stream's draft is held in memory. The rest waits in
// a temporary file, where one can be made.
const inMemory = 1 << 20

// ForStream returns a draft that is copied to a stream, such as standard output.
func ForStream(to io.Writer) Draft { return &spool{to: to} }

type spool struct {
	to       io.Writer
	chunks   [][]byte
	held     int
	overflow *os.File
}

func (s *spool) Write(data []byte) (int, error) {
	if s.held <= inMemory && s.held+len(data) > inMemory {
		if file, err := os.CreateTemp("", "wfc-"); err == nil {
			// Where the system allows it, the name goes now, so that no signal can leave the file behind.
			_ = os.Remove(file.Name())
			s.overflow = file
		}
	}
	s.held += len(data)
	if s.overflow != nil {
		written, err := s.overflow.Write(data)
		if err != nil {
			err = fmt.Errorf("long output waits in the temporary folder %s: %s; set TMPDIR to a folder with more room, or write to a file",
				os.TempDir(), files.Cause(err).Error())
		}
		return written, err
	}
	s.chunks = append(s.chunks, bytes.Clone(data))
	return len(data), nil
}

func (s *spool) Commit() error {
	for _, chunk := range s.chunks {
		if _, err := s.to.Write(chunk); err != nil {
			return err
		}
	}
	file := s.overflow
	if file == nil {
		return nil
	}
	if _, err := file.Seek(0, io.SeekStart); err != nil {
		return err
	}
	// The wrappers keep the copy to plain writes, at which a closed pipe ends the process quietly.
	_, err := io.CopyBuffer(struct{ io.Writer }{s.to}, struct{ io.Reader }{file}, make([]byte, 256<<10))
	return err
}

func (s *spool) Discard() {
	if s.overflow != nil {
		_ = s.overflow.Close()
		_ = os.Remove(s.overflow.Name())
	}
}
