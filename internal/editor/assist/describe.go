package assist

import (
	"cmp"
	"strings"
	"unicode"

	"wfc/internal/analysis/toolset"
	"wfc/internal/blender"
	"wfc/internal/diag"
	"wfc/internal/lang/workflow"
	"wfc/internal/value"
)

// summary says in one line what a parameter takes: "float in [0.4, 1.5], by default 0.8".
func summary(p *workflow.Parameter) string {
	text := cmp.Or(p.TypeName(), string(p.Expects()))
	switch {
	case !p.Enum.IsNull():
		text = "one of " + p.DescribeEnum()
	case p.Range != nil:
		text = strings.TrimSpace(text + " in " + p.ShowRange())
	}
	switch {
	case p.Computed != nil:
		text += ", computed"
	case p.IsRequired():
		text += ", required"
	case p.At.IsBuiltIn() && !p.Initial().Value.Truth(): // its description says what is done without it
		text += ", optional"
	default:
		text += ", by default " + p.Show(p.Take(p.Initial()))
	}
	return strings.TrimPrefix(text, ", ")
}

// describeParameter returns "" for nil.
func describeParameter(p *workflow.Parameter) string {
	if p == nil {
		return ""
	}
	return strings.TrimSpace(p.Name + ": " + summary(p) + "\n" + p.Description)
}

// describePart says what a sub-workflow or a shape is, and what it takes. It returns "" for nil.
func describePart(w *workflow.Workflow) string {
	if w == nil {
		return ""
	}
	paragraphs := []string{w.About.Field("description").AsString()}
	for _, p := range w.Offered() {
		paragraphs = append(paragraphs, strings.ReplaceAll(describeParameter(p), "\n", ". "))
	}
	return strings.TrimSpace(strings.Join(paragraphs, "\n\n"))
}

func describeArgument(argument toolset.Argument) string {
	text := argument.Type
	if choices := argument.Choices; choices != nil {
		text = "one of " + diag.SomeOf(len(choices), func(i int) string { return choices[i].PythonString() })
	}
	if argument.IsRequired {
		text += ", required"
	}
	return strings.TrimPrefix(text, ", ")
}

// arguments lists those of a tool: from the tools of the settings, or else from what wfc knows of Blender.
func (w Workspace) arguments(name string) (arguments []toolset.Argument) {
	tool := blender.FindTool(name)
	if w.Tools != nil {
		arguments = w.Tools.Arguments(name)
	} else {
		for _, argument := range tool.Arguments() {
			arguments = append(arguments, toolset.Argument{Name: argument})
		}
	}
	for i, argument := range arguments {
		if words := tool.Words(argument.Name); argument.Choices == nil && words != nil {
			arguments[i].Choices = value.Strings(words).Items()
		}
	}
	return arguments
}

func isWordCharacter(r rune) bool {
	return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r)
}

// trailingWord returns the letters, digits and _ that a text ends in.
func trailingWord(text string) string {
	return text[len(strings.TrimRightFunc(text, isWordCharacter)):]
}
