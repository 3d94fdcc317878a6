// Package sweep lists the inputs at which lint and diff try a workflow: its
// defaults, then each value of each parameter in turn, then random combinations.
package sweep

import (
	"iter"
	"math/rand/v2"
	"slices"
	"strings"

	"wfc/internal/adapt"
	"wfc/internal/compile"
	"wfc/internal/lang/workflow"
)

// DefaultSamples is the number of random combinations.
const DefaultSamples = 100

// The flags that a sweep varies.
const (
	setFlag        = "--set"
	promptFlag     = "--prompt"
	confidenceFlag = "--confidence"
)

// Choice is one departure from the base inputs: a flag and its argument.
type Choice struct {
	Flag, Text string
}

// Point is a set of choices. The empty point is the base inputs.
type Point []Choice

// Space is the inputs that some workflows declare that they take.
type Space struct {
	base       compile.Inputs
	dimensions []dimension

	assumed   Point    // a declared value for each parameter that has none
	unbounded []string // numbers that have neither a value nor a range
	isOther   bool     // it uses the second set of made-up values
}

// New returns the space round the base inputs. With several files, it holds the values that all of them accept.
func New(base compile.Inputs, files ...*workflow.Workflow) *Space {
	s := &Space{base: base}
	s.addParameters(files)
	s.addAdaptation(files)
	return s
}

func (s *Space) addAdaptation(files []*workflow.Workflow) {
	phrases, hasOptional := map[string]bool{}, false
	for _, top := range files {
		for _, file := range top.Files() {
			for _, modifier := range file.Modifiers {
				if !phrases[modifier.Phrase] {
					phrases[modifier.Phrase] = true
					s.dimensions = append(s.dimensions, dimension{choices: []Choice{{promptFlag, modifier.Phrase}}})
				}
			}
			for step := range workflow.All(file.Steps) {
				hasOptional = hasOptional || !step.IsCore()
			}
		}
	}
	var levels dimension
	for _, level := range []adapt.Confidence{adapt.High, adapt.Medium, adapt.Low} { // none keeps what low keeps
		if hasOptional && level != s.base.Confidence {
			levels.choices = append(levels.choices, Choice{confidenceFlag, level.String()})
		}
	}
	if levels.choices != nil {
		s.dimensions = append(s.dimensions, levels)
	}
}

// Points yields the points to try, each once, and the same ones on every run.
func (s *Space) Points(samples int) iter.Seq[Point] {
	return func(yield func(Point) bool) {
		seen := map[string]bool{}
		offer := func(p Point) bool {
			key := p.Key()
			isNew := !seen[key]
			seen[key] = true
			return !isNew || yield(p)
		}
		if !offer(nil) {
			return
		}
		for _, d := range s.dimensions {
			for _, choice := range d.choices {
				if !offer(Point{choice}) {
					return
				}
			}
		}
		random := rand.New(rand.NewPCG(1, 2))
		for range samples {
			if !offer(s.sample(random)) {
				return
			}
		}
	}
}

func (s *Space) sample(random *rand.Rand) Point {
	var p Point
	for _, d := range s.dimensions {
		// A dimension stays at its base as often as it takes any one of its values.
		switch pick := random.IntN(len(d.choices) + 1); {
		case pick == len(d.choices):
		case d.interval != nil && random.IntN(2) == 0:
			p = append(p, d.between(random))
		default:
			p = append(p, d.choices[pick])
		}
	}
	return p
}

// Key is equal for equal points.
func (p Point) Key() string {
	var key strings.Builder
	for _, choice := range p {
		key.WriteString(choice.Flag + choice.Text + "\x00")
	}
	return key.String()
}

// Shrink drops every choice without which shows still holds.
func Shrink(p Point, shows func(Point) bool) Point {
	for before := -1; before != len(p); {
		before = len(p)
		for i := len(p) - 1; i >= 0 && len(p) > 1; i-- { // the empty point comes first in a sweep, and did not show it
			if smaller := slices.Delete(slices.Clone(p), i, i+1); shows(smaller) {
				p = smaller
			}
		}
	}
	return p
}

// Inputs returns the inputs at a point.
func (s *Space) Inputs(p Point) compile.Inputs {
	inputs := s.base
	inputs.Sets = slices.Clone(inputs.Sets)
	if inputs.Context == nil {
		inputs.Context = []workflow.Setting{{Name: "dimensions", Value: s.sceneDimensions()}}
	}
	for _, choice := range slices.Concat(s.assumptions(), p) {
		switch choice.Flag {
		case setFlag:
			inputs.Sets = append(inputs.Sets, compile.Assignment{Flag: setFlag, Text: choice.Text})
		case promptFlag:
			inputs.Prompt = strings.TrimPrefix(inputs.Prompt+", "+choice.Text, ", ")
			inputs.Similarity = nil // it was measured for another prompt
		default:
			inputs.Confidence, _ = adapt.ParseConfidence(choice.Text)
		}
	}
	return inputs
}

// Flags returns the flags, quoted for a shell, that lead from the base inputs to a point.
func (s *Space) Flags(p Point) string {
	var words []string
	inputs := s.Inputs(p)
	sets := inputs.Sets[len(s.base.Sets):]
	for i, set := range sets {
		if !slices.ContainsFunc(sets[i+1:], func(later compile.Assignment) bool { return later.Name() == set.Name() }) {
			words = append(words, setFlag, quote(set.Text))
		}
	}
	if inputs.Prompt != s.base.Prompt {
		words = append(words, promptFlag, quote(inputs.Prompt))
	}
	if inputs.Confidence != s.base.Confidence {
		words = append(words, confidenceFlag, inputs.Confidence.String())
	}
	return strings.Join(words, " ")
}

func quote(word string) string {
	const safe = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_=+-.,/:@%"
	if word != "" && strings.Trim(word, safe) == "" {
		return word
	}
	return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
}
