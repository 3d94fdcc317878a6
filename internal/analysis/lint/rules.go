package lint

import (
	"fmt"
	"slices"

	"wfc/internal/analysis/toolset"
	"wfc/internal/diag"
)

// The rules that only lint applies.
const (
	UnusedParameter      diag.Rule = "unused-parameter"
	DefaultMismatch      diag.Rule = "default-mismatch"
	StrayDollar          diag.Rule = "stray-dollar"
	AmbiguousScalar      diag.Rule = "ambiguous-scalar"
	SplitGroup           diag.Rule = "split-group"
	ImpossibleComparison diag.Rule = "impossible-comparison"
	DuplicateID          diag.Rule = "duplicate-id"
	ForwardDependency    diag.Rule = "forward-dependency"
	DuplicateObject      diag.Rule = "duplicate-object"
	UnknownObject        diag.Rule = "unknown-object"
	NotPortable          diag.Rule = "not-portable"
	UnusedIgnore         diag.Rule = "unused-ignore"
	Unreadable           diag.Rule = "unreadable"
)

// Rule describes one kind of finding, for --rules, SARIF and the manual.
type Rule struct {
	Name     diag.Rule
	Severity diag.Severity
	Summary  string // what it finds
	Help     string // why that matters, and what to do
}

// Rules lists every rule: first lint's own, then the language's.
func Rules() []Rule {
	return append(lintRules(), languageRules()...)
}

func lintRules() []Rule {
	return []Rule{
		{UnusedParameter, diag.Warning, "A parameter is declared and never read.",
			"Setting it changes nothing. Read it or remove it. A file with a built name, a JSONPath or a script may read anything, and is not checked."},
		{DefaultMismatch, diag.Warning, "`defaults.X` differs from `parameters.X.default`.",
			"The value under `defaults` wins, so the other misleads. Keep one of them."},
		{StrayDollar, diag.Warning, "A `$name` stands inside other text, where it stays text.",
			"A `$` form must be the whole string. Write `{name}` in text, or `$CALCULATE(...)` for arithmetic."},
		{AmbiguousScalar, diag.Warning, "An unquoted entry of `loop.values` is not the text that it looks like.",
			"YAML reads `NO` as false, `010` as 8 and `2.10` as 2.1. Put quotes round text."},
		{diag.ShadowedName, diag.Warning, "A loop variable or `let` hides a parameter, or a parameter hides state that is set.",
			"The name does not mean what it seems to. Rename one of them."},
		{SplitGroup, diag.Warning, "The steps of one `loop.group` are not next to each other.",
			"Only neighbours take turns; the others run as a second loop. Move them together, or give them another group."},
		{ImpossibleComparison, diag.Warning, "An `enum` parameter is compared with a value outside its enum.",
			"The outcome is always the same. Correct the value, or add it to the enum."},
		{diag.DeprecatedScope, diag.Warning, "A name has the old prefix `state.` or `computed.`.",
			"Both still work. Write `this.` instead."},
		{DuplicateObject, diag.Warning, "An object is created under a name that is in use.",
			"Blender calls the new one NAME.001, so later calls hit the first. Put the loop variable in the name."},
		{UnknownObject, diag.Warning, "A call names an object of this workflow that is not there at that point.",
			"With these inputs it is not created, or not yet, or it has been deleted, joined or renamed. Objects that the workflow never creates are taken to be in the scene."},
		{UnusedIgnore, diag.Warning, "A `# wfc:ignore` comment silences nothing.",
			"Remove it, or move it onto or just above the node that has the warning."},
		{DuplicateID, diag.Error, "Two steps give calls with the same `id`.",
			"A dependency or a result could mean either. The iterations of one step may share an id, and so may steps that never both run."},
		{diag.UnknownDependency, diag.Error, "`depends_on` names an id that no step has.",
			"Correct the id. It is fine to depend on a step that a condition or adaptation leaves out."},
		{ForwardDependency, diag.Error, "`depends_on` names a call that comes later.",
			"Calls are made in the order of the file. Move the step below what it depends on."},
		{toolset.UnknownTool, diag.Error, "With `--tools`: the server has no such tool.",
			"Correct the name, or fetch the list again with `wfc tools`."},
		{toolset.BadArgument, diag.Error, "With `--tools`: a call does not fit its tool's input schema.",
			"An argument is unknown, missing or of the wrong kind."},
		{NotPortable, diag.Error, "With `--portable`: the router would refuse this, or expand it differently.",
			"Keep to the router's language, or hand it the output of `wfc expand --format workflow`."},
		{Unreadable, diag.Error, "A file could not be checked.",
			"The other files are still checked, and the exit code is 2."},
	}
}

func languageRules() []Rule {
	return []Rule{
		{diag.Syntax, diag.Error, "The file is not valid YAML or JSON.",
			"Check the indentation, and put quotes round strings with braces, colons or commas."},
		{diag.DuplicateKey, diag.Error, "A mapping has a key twice.",
			"One value would be lost. Keep the one that is meant."},
		{diag.UnknownKey, diag.Error, "A key is one slip from a known key, or is unknown inside `loop`.",
			"Correct it, or give a key of your own a more distant name."},
		{diag.BadStructure, diag.Error, "A key is missing, is out of place, or holds the wrong kind of node.",
			"`wfc schema` lets an editor show this as you type."},
		{diag.BadExpression, diag.Error, "An expression, `$` form or template cannot be read.",
			"Correct it at the place shown."},
		{diag.UnknownName, diag.Error, "A name is not declared, given or bound here.",
			"Correct it, declare it, or give it to lint with `--set` or `--context`."},
		{diag.UnknownParameter, diag.Error, "A value is given to a name that the workflow does not take.",
			"It would have no effect. Correct the name."},
		{diag.MissingValue, diag.Error, "A parameter or the scene's dimensions are read, but have no value.",
			"Give it one, or a default."},
		{diag.BadValue, diag.Error, "A value is outside its type, range or enum.",
			"Correct the value or the declaration."},
		{diag.WrongType, diag.Error, "An operator, function or placeholder gets a kind of value that it does not take.",
			"Convert it with `str`, `int` or `float`, or choose a part of it."},
		{diag.BadPath, diag.Error, "A key or an index is not there.",
			"Correct it, or test for it first with `in` or `len`."},
		{diag.Arithmetic, diag.Error, "A calculation has no finite result.",
			"Guard it with a condition, or narrow the parameter's range."},
		{diag.BadLoop, diag.Error, "A loop is malformed, has an end that is not whole, or does not end.",
			"Correct the loop, or raise its `max_iterations`."},
		{diag.Cycle, diag.Error, "Computed parameters or files depend on each other in a circle.",
			"Break the circle that the message shows."},
		{diag.BadInclude, diag.Error, "A sub-workflow cannot be read, lies outside the root, or is too deep.",
			"Correct the path, or pass `--root` or `--max-depth`."},
		{diag.Script, diag.Error, "A script throws, or gives something that is not data.",
			"Correct the script; `missing:` supplies text for undefined results."},
		{diag.ScriptLimit, diag.Error, "A script takes more than 1 s or 256 MB.",
			"Look for a loop without an end."},
		{diag.Limit, diag.Error, "A file, a value or an expansion is past a stated limit.",
			"Look for a range that is too large. `--max-steps` raises the step limit."},
	}
}

// FindRule looks a rule up by name.
func FindRule(name diag.Rule) (Rule, bool) {
	rules := Rules()
	if i := slices.IndexFunc(rules, func(r Rule) bool { return r.Name == name }); i >= 0 {
		return rules[i], true
	}
	return Rule{}, false
}

// RuleNames lists the names of all rules.
func RuleNames() []string {
	var names []string
	for _, rule := range Rules() {
		names = append(names, string(rule.Name))
	}
	return names
}

// UnknownRule is the error for a name that FindRule does not know.
func UnknownRule(name diag.Rule) error {
	if closest := diag.Closest(string(name), RuleNames()); closest != "" {
		return fmt.Errorf("there is no rule %q; did you mean %q?", name, closest)
	}
	return fmt.Errorf("there is no rule %q; wfc lint --rules lists them", name)
}
