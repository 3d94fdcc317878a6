package assist

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"wfc/internal/analysis/explain"
	"wfc/internal/blender"
	"wfc/internal/diag"
	"wfc/internal/edit"
	"wfc/internal/lang/expr"
	"wfc/internal/lang/syntax"
	"wfc/internal/lang/workflow"
	"wfc/internal/unit"
	"wfc/internal/value"
)

// Hover returns plain text about the thing at an offset, and that thing's place. The text is empty if there is nothing to say.
func (w Workspace) Hover(ctx context.Context, path string, offset int) (text string, at diag.Range) {
	f := w.openWorkflow(ctx, path)
	if f == nil {
		return "", at
	}
	f.narrowTo(offset)
	h := &hover{file: f, cursor: f.cursorAt(offset), context: ctx}
	if h.scalar == nil {
		return "", at
	}
	h.at = h.scalar.At
	if h.isKey {
		h.key()
	} else {
		h.value()
	}
	if h.seen != nil && h.paragraphs != nil {
		h.say(h.caveat())
	}
	return strings.Join(h.paragraphs, "\n\n"), h.at
}

type hover struct {
	*file
	cursor
	context    context.Context
	seen       *observation
	paragraphs []string
	at         diag.Range
}

func (h *hover) say(text string) {
	text = strings.TrimSpace(text)
	if text != "" {
		h.paragraphs = append(h.paragraphs, text)
	}
}

func (h *hover) observation() *observation {
	if h.seen == nil {
		h.seen = h.observe(h.context)
	}
	return h.seen
}

// caveat says where the values come from, unless that is the file's own defaults.
func (h *hover) caveat() string {
	sentences := slices.Clone(h.seen.standInNotes)
	if h.top.Source != h.Source {
		sentences = append(sentences, "these are the values in "+filepath.Base(h.top.Source.Name))
	}
	return strings.Join(sentences, "\n")
}

func (h *hover) key() {
	name, keys := h.scalar.Text, h.allowedKeys(len(h.cursor.path))
	switch step := h.step; {
	case keys.Find(name) != nil:
		h.say(name + ": " + keys.Find(name).Doc)
	case h.isAtPartName():
		h.say(describePart(step.Child))
	case step == nil && h.is("parts"):
		if part, _ := h.FindPart(name); part != nil {
			h.say(describePart(part.Workflow))
		}
	case step != nil && h.is("for"):
		h.say(h.iterations())
	case step == nil && (h.is("parameters") || h.is("defaults") || h.is("modifiers", "*") || h.is("variants", "*")):
		h.parameter(name)
	case step == nil && h.is("state"), step != nil && (h.is("set") || h.is("outputs")):
		if initial := h.Syntax.Root.Get("state").Get(name); initial != nil {
			h.say(name + ": state, at first " + edit.Data(initial).Brief())
		}
	case step == nil:
	case h.is("let"):
		for _, let := range step.Let {
			if let.Name == name && let.Value.Formula != nil {
				h.say(h.samples(let.Value))
			}
		}
	case h.is("params") && step.Child != nil:
		h.say(describeParameter(step.Child.Parameter(name)))
	case h.is("params"):
		for _, argument := range h.arguments(h.tool()) {
			if argument.Name == name {
				h.say(strings.TrimSuffix(name+": "+describeArgument(argument), ": "))
				h.say(argument.Description)
			}
		}
	}
}

func (h *hover) parameter(name string) {
	if variable := h.observation().parameter(name); variable != nil {
		h.variable(expr.Input{Name: name, Variable: *variable})
	}
	h.say(describeParameter(h.Parameter(name)))
}

func (h *hover) variable(input expr.Input) {
	if input.Origin != nil {
		h.say(explain.Variable(input, h.Source.Name))
	}
}

func (h *hover) value() {
	leaf, site := h.leafAt(h.offset)
	switch {
	case h.step != nil && h.is("tool") && h.Tools != nil:
		h.say(h.Tools.Description(h.scalar.Text))
	case h.step != nil && h.is("workflow") && h.step.Child != nil:
		h.say(describePart(h.step.Child))
	case h.step != nil && h.is("outputs", "*") && h.step.Child != nil:
		h.say(describeParameter(h.step.Child.Parameter(h.scalar.Text)))
	case h.step != nil && (h.is("loop", "variable") || h.is("loop", "variables")):
		h.say(h.iterations())
	case leaf == nil:
	case leaf.Formula == nil:
		h.objects(leaf)
	case h.function():
	default:
		isAllOfIt := h.name(leaf)
		if site.Parameter != nil {
			if variable := h.observation().parameter(site.Parameter.Name); variable != nil {
				h.say(site.Parameter.Name + " = " + variable.Show())
			}
		} else if !isAllOfIt || len(h.observation().values(leaf)) > 1 {
			h.say(h.samples(leaf))
		}
		h.objects(leaf)
	}
}

// function describes the function at the cursor, and reports whether there is one.
func (h *hover) function() bool {
	text := h.Source.Text[:h.scalar.At.End]
	start := h.offset - len(trailingWord(text[h.scalar.At.Start:h.offset]))
	name := expr.LeadingName(text[start:])
	function := expr.FindFunction(name)
	if function == nil || !strings.HasPrefix(text[start+len(name):], "(") ||
		strings.HasSuffix(text[:start], ".") && !strings.HasSuffix(text[:start], "..") {
		return false
	}
	h.at = h.Source.Range(start, start+len(name))
	h.say(function.Usage + ": " + function.Doc)
	return true
}

// name describes the name at the cursor, if there is one, and reports whether that is all of the formula.
func (h *hover) name(leaf *workflow.Node) (isAllOfIt bool) {
	for _, s := range leaf.Formula.Facts().Spellings() {
		name, own, at := s.Name, s.Name, s.NameAt
		if !s.MemberAt.IsZero() && s.Binding.Kind == expr.Undeclared {
			name, own, at.End = s.Name+"."+s.Member, s.Member, s.MemberAt.End
		}
		if !syntax.Touches(at, h.offset) {
			continue
		}
		h.at = at
		input := h.firstRead(leaf, name)
		isParameter := s.Binding.Kind == expr.Parameter || own != name && s.Name != expr.Global && expr.IsParameterPrefix(s.Name)
		switch {
		case isParameter && h.Parameter(own) != nil:
			h.parameter(own)
		case input != nil:
			h.variable(*input)
		}
		return s.Use == expr.Whole
	}
	return false
}

func (h *hover) firstRead(leaf *workflow.Node, name string) *expr.Input {
	if s := h.observation().formulas[leaf]; s != nil {
		for _, sample := range s.first {
			if i := slices.IndexFunc(sample.inputs, func(input expr.Input) bool { return input.Name == name }); i >= 0 {
				return &sample.inputs[i]
			}
		}
	}
	return nil
}

// samples says what a formula comes to in its first iterations.
func (h *hover) samples(leaf *workflow.Node) string {
	s := h.observation().formulas[leaf]
	if s == nil {
		return "With the defaults, this is not evaluated."
	}
	lines := []string{diag.Shorten(leaf.Source(), 100)}
	for _, sample := range s.first {
		line := "  fails"
		switch isTest := h.is("condition") || h.is("require") || h.is("assert") || h.is("loop", "while"); {
		case sample.value != nil && isTest:
			line = fmt.Sprint("  = ", sample.value.Truth())
		case sample.value != nil:
			line = "  = " + sample.value.Brief()
		}
		if sample.iteration != "" {
			line += "  when " + sample.iteration
		}
		lines = append(lines, line)
	}
	return s.join(lines)
}

// iterations says which values the variables of the step's loop have at first.
func (h *hover) iterations() string {
	s := h.observation().iterations[h.step]
	if s == nil {
		return "With the defaults, this loop has no iterations."
	}
	var lines []string
	for _, sample := range s.first {
		lines = append(lines, sample.iteration)
	}
	return s.join(lines)
}

// join ends the lines about the first samples with the number of the others.
func (s *samples) join(lines []string) string {
	if more := s.count - len(s.first); more > 0 {
		lines = append(lines, "  and "+diag.Count(more, "more time"))
	}
	return strings.Join(lines, "\n")
}

// objects gives the sizes of the objects that a value names.
func (h *hover) objects(leaf *workflow.Node) {
	if leaf.Constant && leaf.Value.Kind() != value.KindString {
		return
	}
	names := slices.DeleteFunc(h.observation().namesAt(leaf, h.offset), func(v value.Value) bool {
		return h.seen.model.CreatedObjects[v.AsString()].IsZero()
	})
	if len(names) == 0 {
		return
	}
	var lines []string
	for _, shape := range h.shapes(h.context, func(name string) bool { return value.List(names...).Contains(value.String(name)) }) {
		line := fmt.Sprintf("%s is %s m, with its centre at %s",
			shape.Name, blender.FormatSize(shape.Bounds.Size(), unit.Metre), blender.FormatPoint(shape.Bounds.Center(), unit.Metre))
		if shape.Doubt != nil {
			line += "; that is inexact, since " + shape.Doubt.Reason
		}
		lines = append(lines, line)
	}
	h.say(strings.Join(lines, "\n"))
}
