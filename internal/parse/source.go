package parse

import (
	"io"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"wfc/internal/diag"
)

// MaxFileBytes is the size of the largest file that is read.
const MaxFileBytes = 16 << 20

// File is the bytes of a workflow, params, context or results file.
type File struct {
	Name string // as messages show it; one that ends in .json is read as JSON
	Data []byte
}

// ReadFile reads no more of a stream than it takes to see that it is too large.
func ReadFile(name string, from io.Reader) (File, error) {
	data, err := io.ReadAll(io.LimitReader(from, MaxFileBytes+1))
	return File{name, data}, err
}

// decode reads UTF-8, or UTF-16 after a byte order mark.
func (f File) decode() (*diag.Source, *diag.Diagnostic) {
	if len(f.Data) > MaxFileBytes {
		source := diag.NewSource(f.Name, "")
		return source, diag.Errorf(diag.Limit, source.Range(0, 0), "this file is larger than 16 MB")
	}
	decoded, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), f.Data)
	source := diag.NewSource(f.Name, strings.TrimLeft(string(decoded), "\ufeff")) // saving twice can leave two marks
	if err == nil && utf8.Valid(decoded) && !strings.Contains(source.Text, "\x00") {
		return source, nil
	}
	at := max(strings.IndexAny(source.Text, "\x00\ufffd"), 0)
	return source, diag.Errorf(diag.Syntax, source.Range(at, min(at+1, len(source.Text))), "this file is not UTF-8 text").
		Notef("save it as UTF-8, or as UTF-16 with a byte order mark")
}
