package diff

import (
	"crypto/sha256"
	"slices"
	"strings"
	"unicode"

	"wfc/internal/lang/workflow"
	"wfc/internal/value"
)

// This file compares steps as they are written, without expanding them.

// editedSteps lists the steps of a workflow and its parts that the other workflow lacks, or has in another block or another order.
func editedSteps(w, other *workflow.Workflow) (edited []*workflow.Step) {
	own, others := placedSteps(w), placedSteps(other)
	shared, sharedInOther := intersectSteps(own, others), intersectSteps(others, own)
	isKept := map[*workflow.Step]bool{}
	for i, s := range shared {
		isKept[s.step] = s.text == sharedInOther[i].text
	}
	for _, s := range own {
		if !isKept[s.step] {
			edited = append(edited, s.step)
		}
	}
	return edited
}

// placedStep is a step with a text that tells it, and the blocks around it, from others.
type placedStep struct {
	step *workflow.Step
	text string
}

func placedSteps(top *workflow.Workflow) (all []placedStep) {
	var add func(steps []*workflow.Step, place string)
	add = func(steps []*workflow.Step, place string) {
		for _, step := range steps {
			hash := sha256.Sum256([]byte(place + canonicalText(step))) // or deep blocks would repeat long texts
			all = append(all, placedStep{step, string(hash[:])})
			add(step.Steps, string(hash[:]))
			add(step.Else, string(hash[:])+"else")
		}
	}
	for _, file := range top.Files() {
		add(file.Steps, "")
	}
	return all
}

// intersectSteps returns, in order, the steps that have a match among others. Each of those matches at most one step.
// For example, A, A, B and A, B, B give A, B.
func intersectSteps(steps, others []placedStep) []placedStep {
	left := map[string]int{}
	for _, s := range others {
		left[s.text]++
	}
	return slices.DeleteFunc(slices.Clone(steps), func(s placedStep) bool {
		left[s.text]--
		return left[s.text] < 0
	})
}

// isSameAsWritten reports whether two workflows have the same declarations and steps, in all their files.
func isSameAsWritten(before, after *workflow.Workflow) bool {
	return editedSteps(before, after) == nil && editedSteps(after, before) == nil &&
		slices.EqualFunc(before.Files(), after.Files(), func(a, b *workflow.Workflow) bool {
			x, y := a.Describe(), b.Describe()
			differs := func(key string) bool { return x.Field(key).String() != y.Field(key).String() }
			return !a.Broken && !b.Broken && a.Scripted == b.Scripted &&
				!slices.ContainsFunc([]string{"parameters", "modifiers", "state"}, differs)
		})
}

// canonicalText returns a text by which steps can be compared. It ignores layout, the description and nested steps.
// For example, $CALCULATE(a + b) and $CALCULATE(a+b) give the same text.
func canonicalText(step *workflow.Step) string {
	show := func(n *workflow.Node) value.Value {
		return withSortedKeys(n.Map(func(leaf *workflow.Node) value.Value { return value.String(formulaText(leaf)) }), n == step.Fields)
	}
	var body value.MapBuilder
	step.DescribeBody(&body, show)
	for _, let := range step.Let {
		body.Add("let "+let.Name, show(let.Value))
	}
	if step.Loop != nil {
		body.Add("loop", value.String(step.Loop.Signature))
	}
	for _, output := range step.Outputs {
		body.Add("output "+output.State, value.String(output.From))
	}
	return withSortedKeys(body.Map(), true).String()
}

// withSortedKeys returns a value whose maps have their keys in order. If isStep is set, it drops a description, and what that leaves empty.
func withSortedKeys(v value.Value, isStep bool) value.Value {
	if v.Kind() != value.KindMap {
		return v
	}
	var sorted value.MapBuilder
	for _, key := range slices.Sorted(slices.Values(v.Keys())) {
		if inner := v.Field(key); !isStep || key != "description" && (key != "fields" || inner.Len() > 0) {
			sorted.Add(key, withSortedKeys(inner, false))
		}
	}
	return sorted.Map()
}

// formulaText returns a leaf as it is written. In an expression it keeps only the spaces that matter: between two words, and inside quotes.
func formulaText(leaf *workflow.Node) string {
	if leaf.Formula == nil { // an id in a part
		return leaf.Value.AsString()
	}
	text := leaf.Formula.Facts().Text.Value
	if !leaf.Formula.Facts().Computed || strings.Contains(text, `\`) {
		return text
	}
	isWord := func(r rune) bool {
		return r == '_' || r == '}' || r == '{' || unicode.IsLetter(r) || unicode.IsDigit(r)
	}
	var out strings.Builder
	var quote, last rune
	isAfterSpace := false
	for _, r := range text {
		switch {
		case quote == 0 && unicode.IsSpace(r):
			isAfterSpace = true
			continue
		case isAfterSpace && isWord(last) && isWord(r):
			out.WriteByte(' ')
		case r == quote:
			quote = 0
		case quote == 0 && strings.ContainsRune("'\"`", r):
			quote = r
		}
		out.WriteRune(r)
		last, isAfterSpace = r, false
	}
	return out.String()
}
