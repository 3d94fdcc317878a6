package workflow

import "wfc/internal/diag"

// TestFile is a file of tests for one workflow.
type TestFile struct {
	// Workflow is the path that the file gives, relative to itself. Its Value is null if it gives none.
	Workflow Setting
	Tests    []*Test
}

// Test is some inputs, and what must come of them.
type Test struct {
	Name string
	At   diag.Range // of the name

	Set        []Setting
	Prompt     string
	Variant    Setting // its Typed is "" if it is not given
	Confidence Setting // its Typed is "" if it is not given
	// These hold paths in Typed, which is "" for one that is not given.
	Params           []Setting
	Context, Results Setting

	// Assertions are parsed once the workflow, whose syntax they have, is known.
	Assertions      []diag.Text
	Snapshot, Sweep bool
	// Error is a rule, or a part of a message. It is "" if none is expected.
	Error string
}

// TestFileKeys are the keys at the top of a test file.
var TestFileKeys = Keys{
	{Name: "workflow", Doc: "The file to test, relative to this one. By default, NAME.yaml for NAME.test.yaml."},
	{Name: "tests", Doc: "The list of tests."},
}

// TestKeys are the keys of a test.
var TestKeys = Keys{
	{Name: "name", Doc: "What the test shows. No two in a file have the same."},
	{Name: "set", Doc: "Values of parameters, or of their parts, as `--set` gives them."},
	{Name: "variant", Doc: "As `--variant`."},
	{Name: "prompt", Doc: "As `--prompt`."},
	{Name: "confidence", Doc: "As `--confidence`."},
	{Name: "params", Doc: "A params file, or a list of them, relative to the test file."},
	{Name: "context", Doc: "A context file, likewise."},
	{Name: "results", Doc: "A results file, likewise."},
	{Name: "assert", Doc: "An expression that must hold at the end, or a list of them."},
	{Name: "snapshot", Doc: "If true, the calls must be those that were saved."},
	{Name: "error", Doc: "A rule, or a part of the message, of an error that must come."},
	{Name: "sweep", Doc: "If true, `assert` or `error` must hold across the parameters that the test does not set."},
}
