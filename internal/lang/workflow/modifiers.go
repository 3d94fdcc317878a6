package workflow

import (
	"maps"
	"slices"
	"strings"

	"wfc/internal/value"
)

// Modifier is a set of values that a phrase in the prompt switches on.
type Modifier struct {
	Phrase   string
	Settings []Setting
	// NegativeSignals are the words that keep the router from matching the phrase by meaning, as they are written, or null.
	NegativeSignals value.Value
}

// phraseIndex finds the modifiers whose phrases occur in a prompt without trying
// each in turn, which would make a sweep over all of them quadratic.
type phraseIndex struct {
	positions map[string][]int // in Modifiers, for each phrase in lower case
	lengths   []int            // of those phrases, once each, in rising order
}

// AddModifier appends a modifier.
func (w *Workflow) AddModifier(modifier Modifier) {
	index, phrase := &w.phrases, strings.ToLower(modifier.Phrase)
	if index.positions == nil {
		index.positions = map[string][]int{}
	}
	index.positions[phrase] = append(index.positions[phrase], len(w.Modifiers))
	if i, found := slices.BinarySearch(index.lengths, len(phrase)); !found {
		index.lengths = slices.Insert(index.lengths, i, len(phrase))
	}
	w.Modifiers = append(w.Modifiers, modifier)
}

// ModifiersFor lists, in the file's order, the modifiers whose phrase occurs in a prompt, in any case.
func (w *Workflow) ModifiersFor(prompt string) []Modifier {
	if prompt == "" || w.Modifiers == nil {
		return nil
	}
	prompt = strings.ToLower(prompt)
	found := map[int]bool{}
	for _, length := range w.phrases.lengths {
		for end := length; end <= len(prompt); end++ {
			for _, position := range w.phrases.positions[prompt[end-length:end]] {
				found[position] = true
			}
		}
	}
	var modifiers []Modifier
	for _, position := range slices.Sorted(maps.Keys(found)) {
		modifiers = append(modifiers, w.Modifiers[position])
	}
	return modifiers
}
