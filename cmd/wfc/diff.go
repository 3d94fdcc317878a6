package main

import (
	"errors"
	"fmt"
	"math"
	"os"

	"github.com/spf13/cobra"

	"wfc/internal/analysis/diff"
	"wfc/internal/analysis/sweep"
	"wfc/internal/compile"
	"wfc/internal/diag"
	"wfc/internal/files/revision"
	"wfc/internal/parse"
)

type diffOptions struct {
	inputFlags
	diff.Options
	format                                   choice
	oldSets, newSets                         []string
	samples                                  int
	sweep, summary, exitCode, failOnBreaking bool
}

func (a *app) diffCommand() *cobra.Command {
	o := new(diffOptions)
	command := &cobra.Command{
		Use:   "diff OLD [NEW]",
		Short: "Show what a change to a workflow does to its calls",
		Long: `Compare what two workflows expand to. Each side is a file, or REV:PATH in git.
With one file, --old-set and --new-set say what differs.

It also takes the 7 or 9 arguments of a git diff driver, and then always exits 0.`,
		Example: `  wfc diff HEAD:table.yaml table.yaml
  wfc diff table.yaml --old-set plank_count=6 --new-set plank_count=8
  wfc diff unrolled.yaml looped.yaml --sweep --exit-code
  wfc diff main:table.yaml HEAD:table.yaml --format markdown --fail-on-breaking`,
		RunE: func(command *cobra.Command, args []string) error {
			defer o.loader.Close()
			switch hasSides := o.oldSets != nil || o.newSets != nil; {
			case isFromGit(args):
				a.diffForGit(o, args)
				return nil
			case len(args) == 2 || len(args) == 1 && hasSides:
				return a.diffFiles(o, args[0], args[len(args)-1])
			}
			return usageError(command, "name two versions, or one file with --old-set or --new-set")
		},
	}
	o.register(command)
	flags := command.Flags()
	o.format.register(command, flags, "format", "how to write the difference", "text", "json", "markdown")
	flags.StringArrayVar(&o.oldSets, "old-set", nil, "like --set `NAME=VALUE`, for the old side only")
	flags.StringArrayVar(&o.newSets, "new-set", nil, "like --set `NAME=VALUE`, for the new side only")
	flags.Float64Var(&o.Tolerance, "tolerance", diff.DefaultTolerance, "numbers up to `DISTANCE` apart are equal")
	flags.BoolVar(&o.AllFields, "all-fields", false, "also compare description, tags, optional and your own keys")
	flags.BoolVar(&o.sweep, "sweep", false, "compare across the parameters, as lint tries them, up to the first difference")
	flags.IntVar(&o.samples, "samples", sweep.DefaultSamples, "with --sweep, try `N` random combinations")
	flags.BoolVar(&o.summary, "summary", false, "leave out the details")
	flags.BoolVar(&o.exitCode, "exit-code", false, "exit 1 if the calls differ")
	flags.BoolVar(&o.failOnBreaking, "fail-on-breaking", false, "exit 1 if a parameter change breaks an input that worked")
	complete(command, "old-set", completeParameters)
	complete(command, "new-set", completeParameters)
	return command
}

// fileVersion is a side's file, and where its sub-workflows come from.
type fileVersion struct {
	file parse.File
	root func() (parse.Root, error) // nil for a file that does not exist
}

func (a *app) diffFiles(o *diffOptions, oldSpec, newSpec string) error {
	before, err := a.readVersion(o, oldSpec)
	if err != nil {
		return fmt.Errorf("the old side: %w", err)
	}
	after := before
	if newSpec != oldSpec {
		if after, err = a.readVersion(o, newSpec); err != nil {
			return fmt.Errorf("the new side: %w", err)
		}
	}
	result, err := a.compare(o, before, after)
	if err == nil && (o.exitCode && result.Differs() || o.failOnBreaking && result.Breaks()) {
		return exitFailed
	}
	return err
}

// readVersion takes REV:PATH for a file's name only if there is such a file.
func (a *app) readVersion(o *diffOptions, spec string) (fileVersion, error) {
	name, path, isRevision := revision.Split(spec)
	if _, err := os.Stat(spec); err == nil || !isRevision {
		file, err := a.read(spec)
		return fileVersion{file, func() (parse.Root, error) { return o.loader.DiskRoot(spec) }}, err
	}
	tree, err := revision.Open(name)
	if err != nil {
		return fileVersion{}, err
	}
	file, err := tree.File(path)
	return fileVersion{file, func() (parse.Root, error) { return tree.Root(path, o.loader.RootDir) }}, err
}

// compare prints the difference, or why there is none to show.
func (a *app) compare(o *diffOptions, before, after fileVersion) (*diff.Result, error) {
	if !(o.Tolerance >= 0) || math.IsInf(o.Tolerance, 0) || o.samples < 0 {
		return nil, errors.New("--tolerance and --samples must be 0 or more")
	}
	var diagnostics diag.List
	shared, err := o.load(a, &diagnostics)
	if err != nil {
		return nil, err
	}
	if a.report(&diagnostics) != nil {
		return nil, exitCannotRun
	}
	pair := diff.Pair{Old: diff.Side{Label: "old"}, New: diff.Side{Label: "new"}, Options: o.Options}
	if err := errors.Join(
		a.loadSide(&o.loader, &pair.Old, before, o.oldSets), a.loadSide(&o.loader, &pair.New, after, o.newSets),
	); err != nil {
		return nil, err
	}
	if err := o.measure(&shared.Request, o.sweep, pair.Old.Workflow, pair.New.Workflow); err != nil {
		return nil, err
	}
	var result *diff.Result
	var failures []diff.Failure
	if o.sweep {
		result, failures = pair.Sweep(shared, o.samples)
	} else {
		result, failures = pair.Compare(shared)
	}
	if failures != nil {
		return nil, a.reportFailures(failures...)
	}
	a.show(result.Warnings)
	if o.sweep {
		for _, standIn := range result.Sweep.StandIns {
			a.remark(standIn)
		}
	}
	return result, a.printDiff(o, result)
}

func (a *app) loadSide(loader *compile.Loader, side *diff.Side, version fileVersion, sets []string) (err error) {
	if side.Sets, err = assignments("--"+side.Label+"-set", sets); err != nil {
		return err
	}
	side.Name = version.file.Name
	if version.root == nil {
		return nil
	}
	var diagnostics diag.List
	side.Workflow = loader.LoadUnder(version.root, version.file, &diagnostics)
	if diagnostics.Failed() {
		return a.reportFailures(diff.Failure{Side: side, Diagnostics: diagnostics.Sorted()})
	}
	return nil
}

func (a *app) reportFailures(failures ...diff.Failure) error {
	var all []error
	for _, failure := range failures {
		a.show(failure.Diagnostics)
		all = append(all, fmt.Errorf("the %s side, %s, does not expand", failure.Side.Label, failure.Side.Name))
	}
	return errors.Join(all...)
}

func (a *app) printDiff(o *diffOptions, result *diff.Result) error {
	switch o.format.value {
	case "json":
		return describeFileError("write", "standard output", result.WriteJSON(a.stdout, o.summary))
	case "markdown":
		return a.print(result.Markdown(o.summary))
	}
	return a.print(result.Text(a.palette(a.stdout), o.summary))
}
