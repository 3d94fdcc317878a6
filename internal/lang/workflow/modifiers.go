package workflow

import (
	"maps"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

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

// ModifiersFor lists, in the file's order, the modifiers whose phrase occurs in a prompt, as HasPhrase finds it.
func (w *Workflow) ModifiersFor(prompt string) []Modifier {
	if prompt == "" || w.Modifiers == nil {
		return nil
	}
	prompt = strings.ToLower(prompt)
	found := map[int]bool{}
	for _, length := range w.phrases.lengths {
		for end := length; end <= len(prompt); end++ {
			for _, position := range w.phrases.positions[prompt[end-length:end]] {
				if !w.IsEdition2 || isWholeWords(prompt, end-length, end) {
					found[position] = true
				}
			}
		}
	}
	var modifiers []Modifier
	for _, position := range slices.Sorted(maps.Keys(found)) {
		modifiers = append(modifiers, w.Modifiers[position])
	}
	return modifiers
}

// HasPhrase reports whether a prompt has a phrase, in any case. The router finds "L" in "small". With wholeWords, the phrase
// must be words of its own there, which may have the plural ending s or es: "bench" is in "two benches", but not in "benchmark".
func HasPhrase(prompt, phrase string, wholeWords bool) bool {
	prompt, phrase = strings.ToLower(prompt), strings.ToLower(phrase)
	for start := range len(prompt) - len(phrase) + 1 {
		if strings.HasPrefix(prompt[start:], phrase) && (!wholeWords || isWholeWords(prompt, start, start+len(phrase))) {
			return true
		}
	}
	return false
}

func isWholeWords(prompt string, start, end int) bool {
	endsWord := func(ending string) bool {
		return strings.HasPrefix(prompt[end:], ending) && !isInsideWord(prompt, end+len(ending))
	}
	return !isInsideWord(prompt, start) && (endsWord("") || endsWord("s") || endsWord("es"))
}

// isInsideWord reports whether an offset lies between two letters or digits. Scripts that put no space between words have no inside.
func isInsideWord(text string, offset int) bool {
	joins := func(r rune, _ int) bool {
		return unicode.In(r, unicode.Letter, unicode.Digit, unicode.Mark) &&
			!unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Thai)
	}
	return joins(utf8.DecodeLastRuneInString(text[:offset])) && joins(utf8.DecodeRuneInString(text[offset:]))
}
