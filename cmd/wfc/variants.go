package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"wfc/internal/compile"
	"wfc/internal/diag"
	"wfc/internal/files"
)

// variantMark stands in the path of -o for the name of each variant.
const variantMark = "{variant}"

// outputFlags say where a command writes what it makes of a workflow.
type outputFlags struct {
	output      string
	allVariants bool
}

func (f *outputFlags) registerOutput(command *cobra.Command) {
	command.Flags().StringVarP(&f.output, "output", "o", "", "replace `FILE` in one step; its ending chooses the format")
	command.Flags().BoolVar(&f.allVariants, "all-variants", false, "write one file for each variant, to an -o that has "+variantMark)
}

// writer writes what a command makes of a job, and reports the job's diagnostics.
type writer func(ctx context.Context, j job, to io.Writer) error

// writeOutput has write fill the one output, or one for each variant. If it fails for any, no file changes.
func (a *app) writeOutput(ctx context.Context, f outputFlags, j job, write writer) error {
	if !f.allVariants {
		path := f.output
		if name := j.Inputs.Variant.Name; name != "" && isFileName(name) {
			path = strings.ReplaceAll(path, variantMark, name)
		}
		if err := j.checkNotAnInput(path); err != nil {
			return err
		}
		return a.writeWhole(ctx, path, func(ctx context.Context, to io.Writer) error { return write(ctx, j, to) })
	}
	if err := a.report(j.diagnostics); err != nil {
		return err
	}
	paths, err := f.variantPaths(j)
	if err != nil {
		return err
	}
	contents := make([]bytes.Buffer, len(paths))
	for i, name := range j.Workflow.VariantNames() {
		j.Inputs.Variant, j.diagnostics = compile.Variant{Name: name}, new(diag.List)
		if err := write(ctx, j, &contents[i]); err != nil {
			a.note("this is with --variant " + shellQuote(name) + "; nothing is written")
			return err
		}
	}
	for i, path := range paths {
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			return files.Describe("write", path, err)
		}
		if err := a.writeWhole(ctx, path, func(_ context.Context, to io.Writer) error { _, err := contents[i].WriteTo(to); return err }); err != nil {
			return err
		}
	}
	return nil
}

// variantPaths returns the path of each variant's file.
func (f outputFlags) variantPaths(j job) (paths []string, _ error) {
	switch {
	case j.Inputs.Variant.Name != "":
		return nil, errors.New("give only one of --variant and --all-variants")
	case !strings.Contains(f.output, variantMark):
		return nil, fmt.Errorf("--all-variants needs an -o that has %s, as in -o 'out/%[1]s.json'", variantMark)
	case j.Workflow.Variants == nil:
		return nil, fmt.Errorf("--all-variants: %s has no variants", j.Workflow.Source.Name)
	}
	named := map[string]string{}
	for _, name := range j.Workflow.VariantNames() {
		if !isFileName(name) {
			return nil, fmt.Errorf("the variant %q cannot be in the name of a file; rename it", name)
		}
		if other, isTaken := named[strings.ToLower(name)]; isTaken {
			return nil, fmt.Errorf("the variants %q and %q would have one file on systems that ignore case; rename one", other, name)
		}
		path := strings.ReplaceAll(f.output, variantMark, name)
		if err := j.checkNotAnInput(path); err != nil {
			return nil, err
		}
		named[strings.ToLower(name)], paths = name, append(paths, path)
	}
	return paths, nil
}

// isFileName reports whether some text names one file in a folder, and cannot lead to another folder.
func isFileName(text string) bool {
	return filepath.IsLocal(text) && text != "." && !strings.ContainsAny(text, `/\`) && !strings.ContainsFunc(text, diag.IsUnprintable)
}
