package main

import (
	"context"
	"fmt"
	"regexp"
	"strings"

	"github.com/spf13/cobra"

	"wfc/internal/analysis/lint"
	"wfc/internal/analysis/test"
	"wfc/internal/diag"
)

type testOptions struct {
	limitFlags
	format           choice
	pattern          string
	samples          samplesFlag
	update, coverage bool
}

func (a *app) testCommand() *cobra.Command {
	o := new(testOptions)
	command := &cobra.Command{
		Use:   "test [PATH...]",
		Short: "Run the tests of workflows",
		Long: `Run the tests in NAME.test.yaml files, or in those under some folders; by default, this one.

A test gives a workflow inputs, and checks assertions, a snapshot of the calls, or an error.`,
		Example: `  wfc test
  wfc test table.yaml --run planks
  wfc test --update
  wfc test workflows/ --coverage --format junit > report.xml`,
		ValidArgsFunction: completeWorkflows,
		RunE: func(command *cobra.Command, paths []string) error {
			if len(paths) == 0 {
				paths = []string{"."}
			}
			return a.test(command.Context(), o, paths)
		},
	}
	o.register(command)
	flags := command.Flags()
	o.format.register(command, flags, "format", "how to write the results", "text", "json", "junit", "github")
	flags.StringVar(&o.pattern, "run", "", "run only the tests whose names match the regular expression `PATTERN`")
	o.samples.register(flags, "in a test that sweeps, try `N` random combinations")
	flags.BoolVar(&o.update, "update", false, "write the snapshots that differ, and remove those that no test has")
	flags.BoolVar(&o.coverage, "coverage", false, "list the steps and branches that no test reaches")
	return command
}

func (o *testOptions) options(a *app) (options test.Options, err error) {
	options = test.Options{
		Compiler: &o.compiler, Files: a.disk, MaxSteps: o.maxSteps,
		Sweep: sweepOptions(int(o.samples)), Update: o.update, Coverage: o.coverage,
	}
	if options.Only, err = regexp.Compile(o.pattern); err != nil {
		return options, fmt.Errorf("--run takes a regular expression: %w", err)
	}
	return options, o.checkRoot()
}

func (a *app) test(ctx context.Context, o *testOptions, paths []string) error {
	defer o.compiler.Close()
	options, err := o.options(a)
	if err != nil {
		return err
	}
	if o.update { // so that an interruption leaves no temporary files
		var stop func()
		ctx, stop = untilSignal(ctx)
		defer stop()
	}
	report, err := test.Run(ctx, paths, options)
	if err != nil {
		return err
	}
	a.showTestRemarks(report)
	if err := a.printTests(o.format.value, report); err != nil {
		return err
	}
	switch {
	case report.Failures() > 0:
	case len(report.Results) > 0:
		return nil
	case o.pattern != "":
		a.complain(fmt.Errorf("no test's name matches --run %s", o.pattern))
	default:
		a.complain(fmt.Errorf("there is no NAME.test.yaml in %s", strings.Join(paths, ", ")))
	}
	return exitFailed
}

// showTestRemarks shows each warning once, although many tests may have met it.
func (a *app) showTestRemarks(report *test.Report) {
	var warnings diag.List
	wording := testWording()
	for i := range report.Results {
		result := &report.Results[i]
		wording.Apply(result.Errors)
		for _, warning := range result.Warnings {
			if !warnings.Has(warning.Rule, warning.At) {
				warnings.Add(warning)
			}
		}
		for _, note := range result.Notes {
			a.note(fmt.Sprintf("%s: %s: %s", result.File, result.Name, note))
		}
	}
	a.show(warnings.Sorted())
}

func (a *app) printTests(format string, report *test.Report) error {
	switch format {
	case "text":
		return a.print(report.Text(a.palette(a.stdout)))
	case "json":
		return a.print(report.JSON())
	}
	fmt.Fprint(a.stderr, report.Summary())
	if format == "junit" {
		return a.print(report.JUnit())
	}
	return a.print(lint.GitHub(report.Annotations()))
}
