// Package sweep lists the inputs at which lint and diff try a workflow: its
// defaults, then each value of each parameter in turn, then random combinations.
package sweep

import (
	"context"
	"iter"
	"math/rand/v2"
	"slices"

	"wfc/internal/adapt"
	"wfc/internal/compile"
	"wfc/internal/diag"
	"wfc/internal/lang/workflow"
	"wfc/internal/value"
)

// DefaultSamples is the number of random combinations that the commands try.
const DefaultSamples = 100

// Options says how far to sweep, and in which words to tell of it.
type Options struct {
	Samples int // random combinations
	// OnlyBase leaves out all points but the first.
	OnlyBase bool
	Wording  diag.Wording
	// Describe says how a user would give some inputs. If it is nil, Changes.String does.
	Describe func(Changes) string
}

// Choice is one departure from the base inputs: a parameter's value, a variant, a phrase in the prompt,
// a confidence, or a value in the scene.
type Choice struct {
	kind       choiceKind
	name       string // of the parameter, the variant or the value in the scene, or else the phrase
	value      value.Value
	confidence adapt.Confidence
}

type choiceKind uint8

const (
	parameterChoice choiceKind = iota
	phraseChoice
	confidenceChoice
	sceneChoice
	variantChoice
)

// Point is a set of choices. The empty point is the base inputs.
type Point []Choice

// Key is equal for equal points.
func (p Point) Key() string {
	var key []byte
	for _, choice := range p {
		key = value.AppendJSON(value.AppendJSONString(append(key, byte(choice.kind), byte(choice.confidence)), choice.name), choice.value)
	}
	return string(key)
}

// Space is the inputs that some workflows declare that they take.
type Space struct {
	options    Options
	base       compile.Inputs
	files      []*workflow.Workflow
	dimensions []dimension

	assumed   Point    // a declared value for each parameter that has none
	unbounded []string // numbers that have neither a value nor a range
	isOther   bool     // it uses the second set of made-up values
}

// New returns the space around the base inputs. With several files, it holds the values that all of them accept.
func New(base compile.Inputs, options Options, files ...*workflow.Workflow) *Space {
	s := &Space{base: base, options: options, files: files}
	s.addVariants(files)
	s.addParameters(files)
	s.addAdaptation(files)
	return s
}

// addVariants adds those that all the files have.
func (s *Space) addVariants(files []*workflow.Workflow) {
	variants := dimension{name: Variants}
	for i := 0; len(files) > 0 && i < len(files[0].Variants); i++ {
		name := files[0].Variants[i].Name
		if name != s.base.Variant.Name && !slices.ContainsFunc(files, func(w *workflow.Workflow) bool { return w.Variant(name) == nil }) {
			variants.choices = append(variants.choices, Choice{kind: variantChoice, name: name})
		}
	}
	if variants.choices != nil {
		s.dimensions = append(s.dimensions, variants)
	}
}

func (s *Space) addAdaptation(files []*workflow.Workflow) {
	phrases, hasOptional := map[string]bool{}, false
	for _, top := range files {
		for _, file := range top.Files() {
			for _, modifier := range file.Modifiers {
				if !phrases[modifier.Phrase] {
					phrases[modifier.Phrase] = true
					s.dimensions = append(s.dimensions, dimension{choices: []Choice{{kind: phraseChoice, name: modifier.Phrase}}})
				}
			}
			for step := range workflow.All(file.Steps) {
				hasOptional = hasOptional || !step.IsCore()
			}
		}
	}
	var levels dimension
	// Adapt.None is not tried, since it keeps the same steps as adapt.Low.
	for _, level := range []adapt.Confidence{adapt.High, adapt.Medium, adapt.Low} {
		if hasOptional && level != s.base.Confidence {
			levels.choices = append(levels.choices, Choice{kind: confidenceChoice, confidence: level})
		}
	}
	if levels.choices != nil {
		s.dimensions = append(s.dimensions, levels)
	}
}

// These stand in Without for what is no parameter, and so has no name.
const (
	Request  = "" // the prompt and the confidence
	Variants = "the variant"
)

// Without returns the space in which some parameters stay as the base inputs have them.
func (s *Space) Without(isFixed func(name string) bool) *Space {
	smaller := *s
	smaller.dimensions = slices.DeleteFunc(slices.Clone(s.dimensions), func(d dimension) bool { return isFixed(d.name) })
	return &smaller
}

// Points yields the points to try, each once, and the same ones on every run. It stops early if the context ends.
func (s *Space) Points(ctx context.Context) iter.Seq[Point] {
	return func(yield func(Point) bool) {
		seen := map[string]bool{}
		offer := func(p Point) bool {
			key := p.Key()
			isNew := !seen[key]
			seen[key] = true
			return ctx.Err() == nil && (!isNew || yield(p))
		}
		if !offer(nil) || s.options.OnlyBase {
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
		for range s.options.Samples {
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

// MeasureSimilarity returns the inputs with the similarities that a sweep of some
// workflows needs. It tries medium confidence whatever the inputs say.
func MeasureSimilarity(ctx context.Context, compiler *compile.Compiler, inputs compile.Inputs, tops ...*workflow.Workflow) (compile.Inputs, error) {
	request := inputs.Request
	request.Confidence = adapt.Medium
	var err error
	inputs.Similarity, err = compiler.Similarity(ctx, request, tops...)
	return inputs, err
}
