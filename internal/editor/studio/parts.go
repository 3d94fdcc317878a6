package studio

import (
	"context"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"wfc/internal/diag"
	"wfc/internal/files"
	"wfc/internal/lang/syntax"
	"wfc/internal/lang/workflow"
	"wfc/internal/value"
)

type partsRequest struct {
	// File is the one that is to include a part.
	File string `json:"file"`
	// Chosen, if set, is a path from that file. The answer is an error unless it can be included there.
	Chosen string `json:"chosen"`
}

func (s *Server) parts(ctx context.Context, p *project, q partsRequest) ([]string, error) {
	if err := p.checkIsOwn(q.File); err != nil {
		return nil, err
	}
	if q.Chosen != "" {
		return nil, s.checkPart(ctx, q.File, q.Chosen)
	}
	return partsFor(ctx, q.File), nil
}

// checkPart loads a stand-in for a file, whose only step includes the part. So the real loader judges the path, the root and any cycle.
func (s *Server) checkPart(ctx context.Context, file, part string) error {
	text := value.AppendJSONString([]byte(`{"steps": [{"workflow": `), part)
	from := &files.Buffers{Below: new(files.Disk), Content: map[string][]byte{file: append(text, "}]}"...)}}
	var diagnostics diag.List
	if _, err := s.Compiler.Load(ctx, from, file, &diagnostics); err != nil {
		return err
	}
	for _, d := range diagnostics.Sorted() {
		if d.Severity == diag.Error {
			return fmt.Errorf("%s cannot be a part here: %s", part, d.Text)
		}
	}
	return nil
}

// partsFor lists the workflows in a file's folder and one level below, but for the file itself. Those below come first.
func partsFor(ctx context.Context, file string) []string {
	const mostRead = 200
	folder, parts, read := filepath.Dir(file), []string{}, 0
	for _, pattern := range []string{"*/*", "*"} {
		found, _ := fs.Glob(os.DirFS(folder), pattern) // the pattern is valid
		for _, name := range found {
			if !files.MayBeWorkflow(name) || name[0] == '.' || name == filepath.Base(file) || read == mostRead {
				continue
			}
			read++
			data, err := new(files.Disk).ReadUnder(ctx, files.Root{Folder: folder}, name)
			if err == nil && workflow.IsWorkflow(syntax.Read(name, data, func(*diag.Diagnostic) {})) {
				parts = append(parts, name)
			}
		}
	}
	return parts
}
