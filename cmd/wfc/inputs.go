package main

import (
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"wfc/internal/adapt"
	"wfc/internal/compile"
	"wfc/internal/diag"
	"wfc/internal/lang/workflow"
	"wfc/internal/parse"
)

// inputFlags are the flags of every command that expands a workflow.
type inputFlags struct {
	sets, params       []string
	context, results   string
	prompt, confidence string
	maxSteps           int
	embeddingFlags
	loader compile.Loader
}

func (f *inputFlags) register(command *cobra.Command) {
	flags := command.Flags()
	flags.StringArrayVar(&f.sets, "set", nil, "give a parameter a value, as `NAME=VALUE` (repeatable)")
	flags.StringArrayVar(&f.params, "params", nil, "read parameters from a YAML or JSON `FILE` (repeatable)")
	flags.Var(once{&f.context}, "context", "read the scene from a YAML or JSON `FILE`")
	flags.StringVar(&f.prompt, "prompt", "", "the request, whose `TEXT` chooses modifiers and optional steps")
	flags.StringVar(&f.confidence, "confidence", "high", "which optional steps stay: a `LEVEL` (high, medium, low, none) or a score")
	flags.Var(once{&f.results}, "results", "read what calls returned from a `FILE`, such as run --record writes")
	flags.IntVar(&f.maxSteps, "max-steps", compile.DefaultMaxSteps, "allow `N` steps")
	flags.IntVar(&f.loader.MaxDepth, "max-depth", compile.DefaultMaxDepth, "allow `N` levels of sub-workflows")
	flags.StringVar(&f.loader.RootDir, "root", "", "the `DIR` that sub-workflows must lie under (default: the git repository, else the file's folder)")
	f.embeddingFlags.register(flags)
	command.ValidArgsFunction = completeWorkflows
	complete(command, "set", completeParameters)
	completeWords(command, "confidence", adapt.Levels())
}

// load reads the files that the flags name. Faults in them go to messages.
func (f *inputFlags) load(a *app, diagnostics *diag.List) (inputs compile.Inputs, err error) {
	inputs = compile.Inputs{MaxSteps: f.maxSteps, HasResults: f.results != ""}
	inputs.Prompt = f.prompt
	if inputs.Confidence, err = adapt.ParseConfidence(f.confidence); err != nil {
		return inputs, fmt.Errorf("--confidence %s: %w", f.confidence, err)
	}
	if inputs.Sets, err = assignments("--set", f.sets); err != nil {
		return inputs, err
	}
	if err := errors.Join(f.checkLimits(), f.resolveEndpoint()); err != nil {
		return inputs, err
	}
	settings := func(path string) []workflow.Setting {
		var file parse.File
		if path == "" || err != nil {
			return nil
		}
		if file, err = a.read(path); err != nil {
			return nil
		}
		return parse.Settings(file, diagnostics)
	}
	for _, path := range f.params {
		inputs.Params = append(inputs.Params, settings(path)...)
	}
	inputs.Context, inputs.Results = settings(f.context), settings(f.results)
	return inputs, err
}

func (f *inputFlags) checkLimits() error {
	switch {
	case f.maxSteps < 1:
		return errors.New("--max-steps must be 1 or more")
	case f.loader.MaxDepth < 0:
		return errors.New("--max-depth must be 0 or more")
	case f.loader.RootDir == "":
		return nil
	}
	root, err := os.OpenRoot(f.loader.RootDir)
	if err != nil {
		return describeFileError("open --root", f.loader.RootDir, err)
	}
	return root.Close()
}

func assignments(flag string, texts []string) ([]compile.Assignment, error) {
	var all []compile.Assignment
	for _, text := range texts {
		assignment := compile.Assignment{Flag: flag, Text: text}
		if !strings.Contains(text, "=") || assignment.Name() == "" {
			return nil, fmt.Errorf("%s %s: want NAME=VALUE", flag, text)
		}
		all = append(all, assignment)
	}
	return all, nil
}

// job is a workflow with its inputs, ready to expand.
type job struct {
	workflow    *workflow.Workflow
	inputs      compile.Inputs
	diagnostics *diag.List
}

// open reads a workflow and its inputs. The caller closes f.loader.
func (f *inputFlags) open(a *app, path string) (job, error) {
	j := job{diagnostics: new(diag.List)}
	var err error
	if j.inputs, err = f.load(a, j.diagnostics); err != nil {
		return j, err
	}
	file, err := a.read(path)
	if err != nil {
		return j, err
	}
	inputsFailed := j.diagnostics.Failed()
	j.workflow = f.loader.Load(file, j.diagnostics)
	if inputsFailed || j.workflow.Steps == nil {
		return j, a.report(j.diagnostics)
	}
	compile.WarnOfOldPrefixes(j.workflow, j.inputs, j.diagnostics)
	return j, f.measure(&j.inputs.Request, false, j.workflow)
}
