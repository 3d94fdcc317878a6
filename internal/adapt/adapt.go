// Package adapt decides which optional steps stay at a given confidence.
// It only filters: what stays keeps its order and is expanded like any other step.
package adapt

import (
	"errors"
	"fmt"
	"iter"
	"slices"
	"strconv"
	"strings"

	"wfc/internal/lang/workflow"
)

// Confidence is how sure the caller is that the workflow fits the prompt.
type Confidence uint8

// The levels.
const (
	High Confidence = iota
	Medium
	Low
	None
)

// Levels lists the levels' names, in the order of their values.
func Levels() []string { return []string{"high", "medium", "low", "none"} }

func (c Confidence) String() string { return Levels()[c] }

// ParseConfidence reads a level's name, in any case, or a score from 0 to 1.
func ParseConfidence(text string) (Confidence, error) {
	if i := slices.Index(Levels(), strings.ToLower(text)); i >= 0 {
		return Confidence(i), nil
	}
	switch score, err := strconv.ParseFloat(text, 64); {
	case err == nil && score >= 0.90 && score <= 1:
		return High, nil
	case score >= 0.75 && score < 0.90:
		return Medium, nil
	case score >= 0.60 && score < 0.75:
		return Low, nil
	case err == nil && score >= 0 && score < 0.60:
		return None, nil
	}
	return High, errors.New("want high, medium, low, none, or a score from 0 to 1")
}

// MinSimilarity is the cosine from which a description counts as relevant.
const MinSimilarity = 0.6

// Request is what adaptation goes by.
type Request struct {
	Confidence Confidence
	Prompt     string
	// Similarity, if set, holds the cosine between the prompt and each of Undecided's descriptions.
	Similarity map[string]float64
}

// Keeps reports whether a step stays. For an optional step it also says why.
func (r Request) Keeps(step *workflow.Step) (keep bool, reason string) {
	switch {
	case step.IsCore():
		return true, ""
	case r.Confidence == High:
		return true, "confidence is high"
	case r.Confidence != Medium:
		return false, "confidence is " + r.Confidence.String()
	}
	if reason := r.match(step); reason != "" {
		return true, reason
	}
	unmatched := "confidence is medium, and no tag or key of it matches the prompt"
	switch cosine, compared := r.Similarity[step.Description]; {
	case !compared:
		return false, unmatched
	case cosine >= MinSimilarity:
		return true, fmt.Sprintf("its description is close to the prompt (similarity %.2f)", cosine)
	default:
		return false, fmt.Sprintf("%s; its description has similarity %.2f, below %.1f",
			unmatched, min(cosine, MinSimilarity-0.01), MinSimilarity)
	}
}

func (r Request) match(step *workflow.Step) string {
	for _, tag := range step.Tags {
		if tag != "" && workflow.HasPhrase(r.Prompt, tag, step.MatchesWholeWords) {
			return fmt.Sprintf("the prompt has its tag %q", tag)
		}
	}
	for _, s := range step.Switches {
		phrase := Phrase(s.Key)
		switch present := workflow.HasPhrase(r.Prompt, phrase, step.MatchesWholeWords); {
		case present && s.On:
			return fmt.Sprintf("the prompt has %q, and %s is true", phrase, s.Key)
		case !present && !s.On:
			return fmt.Sprintf("the prompt lacks %q, and %s is false", phrase, s.Key)
		}
	}
	return ""
}

// Phrase returns the words that a boolean key stands for: "umbrella hole" for add_umbrella_hole.
func Phrase(key string) string {
	return strings.ReplaceAll(strings.TrimPrefix(strings.TrimPrefix(strings.ToLower(key), "add_"), "include_"), "_", " ")
}

// Filter returns the steps of one list that stay.
func (r Request) Filter(steps []*workflow.Step) []*workflow.Step {
	if r.Confidence == High {
		return steps
	}
	return slices.DeleteFunc(slices.Clone(steps), func(step *workflow.Step) bool {
		keep, _ := r.Keeps(step)
		return !keep
	})
}

// Kept yields the steps that stay, with those in their blocks and, once each, in their sub-workflows.
func (r Request) Kept(steps []*workflow.Step) iter.Seq[*workflow.Step] {
	return func(yield func(*workflow.Step) bool) {
		seen := map[*workflow.Workflow]bool{}
		var visit func([]*workflow.Step) bool
		visit = func(steps []*workflow.Step) bool {
			for _, step := range r.Filter(steps) {
				inner := step.Steps
				if step.Child != nil && !seen[step.Child] {
					seen[step.Child], inner = true, step.Child.Steps
				}
				if !yield(step) || !visit(inner) || !visit(step.Else) {
					return false
				}
			}
			return true
		}
		visit(steps)
	}
}

// Undecided lists, once each, the descriptions of the steps in these files
// that only their similarity to the prompt could keep.
func (r Request) Undecided(files ...*workflow.Workflow) []string {
	if r.Confidence != Medium || strings.TrimSpace(r.Prompt) == "" {
		return nil
	}
	var descriptions []string
	seen := map[string]bool{"": true}
	for _, file := range files {
		for step := range workflow.All(file.Steps) {
			if !step.IsCore() && !seen[step.Description] && r.match(step) == "" {
				seen[step.Description], descriptions = true, append(descriptions, step.Description)
			}
		}
	}
	return descriptions
}
