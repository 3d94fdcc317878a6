package main

import (
	"cmp"
	"errors"
	"fmt"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"wfc/internal/adapt"
	"wfc/internal/analysis/lint"
	"wfc/internal/analysis/sweep"
	"wfc/internal/analysis/toolset"
	"wfc/internal/diag"
	"wfc/internal/lang/workflow"
	"wfc/internal/parse"
)

type lintOptions struct {
	inputFlags
	format                                     choice
	tools                                      string
	disabled                                   []string
	samples                                    int
	strict, portable, onlyWorkflows, listRules bool
}

func (a *app) lintCommand() *cobra.Command {
	o := new(lintOptions)
	command := &cobra.Command{
		Use:   "lint PATH...",
		Short: "Check workflows in every branch and across their parameters",
		Long: `Check workflow files, or the workflows in folders.

Lint reads every branch, then expands each workflow with the ends and the middle of each
range, each enum value, boolean, modifier and confidence level, and random combinations.
A finding gives the fewest flags that show it.`,
		Example: `  wfc lint workflows/ --strict
  wfc lint table.yaml --tools blender-tools.json --portable
  wfc lint . --format sarif > wfc.sarif
  wfc lint --rules`,
		RunE: func(command *cobra.Command, paths []string) error {
			switch {
			case o.listRules:
				return a.print(describeRules())
			case len(paths) == 0:
				return usageError(command, "name a workflow file or a folder")
			}
			return a.lint(o, paths)
		},
	}
	o.register(command)
	flags := command.Flags()
	o.format.register(command, flags, "format", "how to write the findings", "text", "json", "github", "sarif")
	flags.StringVar(&o.tools, "tools", "", "check each call against the tools in `FILE`, as wfc tools writes it")
	flags.StringSliceVar(&o.disabled, "disable", nil, "silence the warnings of a `RULE` (repeatable)")
	flags.IntVar(&o.samples, "samples", sweep.DefaultSamples, "try `N` random combinations of inputs")
	flags.BoolVar(&o.strict, "strict", false, "fail on warnings too")
	flags.BoolVar(&o.portable, "portable", false, "report what the router would refuse or expand differently")
	flags.BoolVar(&o.onlyWorkflows, "only-workflows", false, "pass over named files that are no workflows, as in folders")
	flags.BoolVar(&o.listRules, "rules", false, "list the rules")
	completeWords(command, "disable", lint.RuleNames())
	return command
}

func describeRules() string {
	var out strings.Builder
	table := tabwriter.NewWriter(&out, 0, 0, 2, ' ', 0)
	for _, rule := range lint.Rules() {
		fmt.Fprintf(table, "%s\t%s\t%s\n", rule.Name, rule.Severity, strings.ReplaceAll(rule.Summary, "`", ""))
	}
	table.Flush()
	return out.String()
}

func (a *app) lint(o *lintOptions, paths []string) error {
	defer o.loader.Close()
	var diagnostics diag.List
	options, err := o.options(a, &diagnostics)
	if err != nil {
		if o.format.value == "json" || o.format.value == "sarif" { // whoever reads them next needs a whole document
			unchecked := diag.Errorf(lint.Unreadable, diag.NewSource(paths[0], "").Range(0, 0), "not checked: %v", err)
			err = cmp.Or(a.print(a.formatFindings(o.format.value, []*diag.Diagnostic{unchecked})), err)
		}
		return err
	}
	report := &lint.Report{Diagnostics: diagnostics.Sorted()}
	if !diagnostics.Failed() {
		targets := lint.Targets(paths, a.read)
		for i := range targets {
			targets[i].Optional = targets[i].Optional || o.onlyWorkflows
		}
		report = lint.Run(targets, options)
	}
	if err := a.print(a.formatFindings(o.format.value, report.Diagnostics)); err != nil {
		return err
	}
	for _, remark := range report.Notes {
		a.remark(remark)
	}
	a.remarkOnUnchecked(options.Tools)
	errorCount, warningCount := report.Count(diag.Error), report.Count(diag.Warning)
	if o.format.value == "text" || report.Workflows == 0 {
		fmt.Fprintf(a.stderr, "%s checked: %s, %s\n", diag.Count(report.Workflows, "workflow"), diag.Count(errorCount, "error"), diag.Count(warningCount, "warning"))
	}
	switch {
	case report.Incomplete:
		return exitCannotRun
	case errorCount > 0 || o.strict && warningCount > 0:
		return exitFailed
	}
	return nil
}

func (o *lintOptions) options(a *app, diagnostics *diag.List) (options lint.Options, err error) {
	options = lint.Options{Loader: &o.loader, Samples: o.samples, Portable: o.portable}
	options.Measure = func(request *adapt.Request, w *workflow.Workflow) error { return o.measure(request, true, w) }
	if o.samples < 0 {
		return options, errors.New("--samples must be 0 or more")
	}
	for _, name := range o.disabled {
		switch rule, known := lint.FindRule(diag.Rule(name)); {
		case !known:
			return options, fmt.Errorf("--disable: %w", lint.UnknownRule(diag.Rule(name)))
		case rule.Severity == diag.Error:
			a.remark(name + " is an error, and --disable silences only warnings")
		}
		options.Disabled = append(options.Disabled, diag.Rule(name))
	}
	if o.tools != "" {
		if options.Tools, err = a.readTools(o.tools); err != nil {
			return options, err
		}
	}
	options.Base, err = o.load(a, diagnostics)
	return options, err
}

func (a *app) readTools(path string) (*toolset.Set, error) {
	file, err := a.read(path)
	if err != nil {
		return nil, err
	}
	var diagnostics diag.List
	reply := parse.Data(file, &diagnostics)
	if a.report(&diagnostics) != nil {
		return nil, fmt.Errorf("cannot use --tools %s", path)
	}
	tools, err := toolset.New(reply)
	return tools, describeFileError("use --tools", path, err)
}

func (a *app) remarkOnUnchecked(tools *toolset.Set) {
	if tools == nil {
		return
	}
	for _, reason := range tools.Unchecked() {
		a.remark("cannot check the arguments of " + reason)
	}
}

func (a *app) formatFindings(format string, diagnostics []*diag.Diagnostic) string {
	switch format {
	case "json":
		return lint.JSON(diagnostics)
	case "github":
		return lint.GitHub(diagnostics)
	case "sarif":
		number, _ := versionAndCommit()
		return lint.SARIF(diagnostics, number)
	}
	return diag.Render(diagnostics, a.palette(a.stdout))
}
