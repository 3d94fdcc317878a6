package studio

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"wfc/internal/analysis/outline"
	"wfc/internal/analysis/preview"
	"wfc/internal/compile"
	"wfc/internal/diag"
	"wfc/internal/emit"
	"wfc/internal/files"
	"wfc/internal/files/output"
	"wfc/internal/lang/decode"
	"wfc/internal/lang/expr"
	"wfc/internal/lang/syntax"
	"wfc/internal/limit"
	"wfc/internal/value"
)

var errBroken = errors.New("these inputs give an error, which is among the problems")

type downloadRequest struct {
	Inputs Inputs `json:"inputs"`
	Format string `json:"format"` // json for the calls, glb, stl or png
	// The rest is for a picture, and may be left out.
	View   string `json:"view"`
	Width  int    `json:"width"`
	Height int    `json:"height"`
	UpTo   *int   `json:"upTo"`
}

func (s *Server) download(ctx context.Context, p *project, q downloadRequest) (blob, error) {
	if !p.canExpand() || p.job.Workflow.Broken {
		return blob{}, errBroken
	}
	job, err := p.jobFor(ctx, q.Inputs)
	if err != nil {
		return blob{}, err
	}
	var diagnostics diag.List
	if q.Format == string(emit.JSON) {
		var calls bytes.Buffer
		err = emit.Write(&calls, emit.JSON, job.Workflow, job.Expand(ctx, compile.Taps{}, &diagnostics).Calls(), &diagnostics)
		if diagnostics.Failed() {
			err = errBroken
		}
		return blob{"application/json", [][]byte{calls.Bytes()}}, err
	}
	shown, err := play(ctx, job, q.UpTo, &diagnostics)
	if shown.scene == nil {
		return blob{}, cmp.Or(err, errBroken)
	}
	var contentType string
	var content []byte
	switch q.Format {
	case "glb":
		contentType = "model/gltf-binary"
		content, err = shown.scene.GLB()
	case "stl":
		contentType = "model/stl"
		content, err = shown.scene.STL(preview.STLUnit)
	default:
		contentType = "image/png"
		content, err = shown.scene.PNG(preview.Views(q.View), pictureSide(q.Width, 1600), pictureSide(q.Height, 1200))
	}
	return blob{contentType, [][]byte{content}}, err
}

// pictureSide returns the number of pixels that the page asked for, or else the usual number, within what can be drawn.
func pictureSide(asked, usual int) int {
	return min(max(cmp.Or(asked, usual), 32), limit.PictureSide.Max())
}

type commandRequest struct {
	Inputs Inputs `json:"inputs"`
}

// command returns the wfc expand command line for the page's inputs. No flag can unset one value of a params file. So if the user has
// unset one on the page, the command omits --params and passes the files' other values with --set.
func (s *Server) command(_ context.Context, _ *project, q commandRequest) (string, error) {
	p := s.shown()
	if p == nil {
		return s.Command(s.Files.Params, q.Inputs.changes(nil)), nil
	}
	w, changes := p.job.Workflow, q.Inputs.changes(p.job.Workflow)
	if !slices.ContainsFunc(q.Inputs.Freed, p.job.Inputs.Gives) {
		return s.Command(s.Files.Params, changes), nil
	}
	var fromFiles []compile.Argument
	for _, given := range p.job.Inputs.Without(q.Inputs.isFreed).Arguments {
		if declared := w.Parameter(given.Name); w.TakesWhole(given.Name) && !given.Value.IsNull() {
			fromFiles = append(fromFiles, compile.Text(given.Name, decode.Spell(declared.Take(&given.Setting), declared)))
		}
	}
	changes.Arguments = append(fromFiles, changes.Arguments...)
	return s.Command(nil, changes), nil
}

type saveRequest struct {
	Inputs Inputs `json:"inputs"`
	// Name is a path from the workflow's folder.
	Name       string `json:"name"`
	MayReplace bool   `json:"mayReplace"`
}

type saveAnswer struct {
	// Exists is set if nothing was written, because the file is there and may not be replaced.
	Exists bool `json:"exists"`
}

// save writes the values that the page, the prompt and the params files give as a params file.
func (s *Server) save(ctx context.Context, p *project, q saveRequest) (saveAnswer, error) {
	s.writing.Lock()
	defer s.writing.Unlock()
	path, old, err := s.paramsFile(ctx, p, q.Name)
	if err != nil || old != nil && !q.MayReplace {
		return saveAnswer{Exists: old != nil}, err
	}
	values, err := p.givenValues(ctx, q.Inputs)
	if err != nil {
		return saveAnswer{}, err
	}
	format := emit.YAML
	if strings.EqualFold(filepath.Ext(path), ".json") {
		format = emit.JSON
	}
	return saveAnswer{}, files.Describe("write", q.Name, output.Replace(path, old, emit.Document(format, values)))
}

// paramsFile returns where a params file of some name goes, and what is there now, or nil. It refuses any place that is not for one.
func (s *Server) paramsFile(ctx context.Context, p *project, name string) (path string, old []byte, err error) {
	path = files.Canonical(filepath.Join(s.root.Folder, filepath.Dir(s.root.Top), name))
	relative, err := filepath.Rel(s.root.Folder, path)
	switch isHidden := func(part string) bool { return strings.HasPrefix(part, ".") }; {
	case err != nil || !filepath.IsLocal(relative) || filepath.IsAbs(name):
		return "", nil, fmt.Errorf("%s lies outside the root, %s", name, s.root.Folder)
	case !files.MayBeWorkflow(name) ||
		slices.ContainsFunc(strings.Split(filepath.ToSlash(filepath.Clean(name)), "/"), func(part string) bool {
			return part != ".." && isHidden(part)
		}):
		return "", nil, errors.New("the name of a params file ends in .yaml, .yml or .json, and is not hidden")
	}
	info, err := os.Lstat(path)
	if errors.Is(err, fs.ErrNotExist) {
		return path, nil, nil
	}
	if err == nil && info.Mode().IsRegular() && p.job.Workflow != nil {
		file, err := new(files.Disk).Read(ctx, path)
		document := syntax.Read(name, file.Data, func(*diag.Diagnostic) {})
		isOther := func(key *syntax.Node) bool { return p.job.Workflow.Parameter(key.Text) == nil }
		if root := document.Root; err == nil && root != nil && !document.Partial && (root.IsNull() || root.Kind == syntax.Mapping) &&
			!slices.ContainsFunc(root.Keys, isOther) {
			return path, append([]byte{}, file.Data...), nil
		}
	}
	return "", nil, fmt.Errorf("%s is there already, and holds more than parameters of this workflow", name)
}

func (p *project) givenValues(ctx context.Context, inputs Inputs) (value.Value, error) {
	if !p.canExpand() {
		return value.Value{}, errBroken
	}
	job, err := p.jobFor(ctx, inputs)
	if err != nil {
		return value.Value{}, err
	}
	var diagnostics diag.List
	var values value.MapBuilder
	o, err := outline.Build(ctx, job, &diagnostics, nil)
	for _, given := range o.Parameters {
		if v := given.Variable; v != nil && slices.Contains([]expr.Source{expr.FromArgument, expr.FromParams, expr.FromModifier},
			v.Origin.Source) {
			values.Add(given.Name, v.Value)
		}
	}
	if diagnostics.Failed() {
		err = cmp.Or(err, errBroken)
	}
	return values.Map(), err
}
