package sweep

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"

	"wfc/internal/lang/workflow"
	"wfc/internal/unit"
	"wfc/internal/value"
)

// dimension is one thing that varies: a parameter, a modifier, or the confidence.
type dimension struct {
	choices  []Choice
	name     string
	interval *interval // set if values between the choices are allowed too
}

type interval struct {
	low, high float64
	whole     bool
	unit      unit.Unit // that in which its values are to be short
}

func (s *Space) addParameters(files []*workflow.Workflow) {
	seen := map[string]bool{}
	for _, file := range files {
		for _, name := range file.ParameterNames() {
			if seen[name] {
				continue
			}
			seen[name] = true
			var declared []*workflow.Parameter
			for _, other := range files {
				if p := other.Parameter(name); p != nil {
					declared = append(declared, p)
				}
			}
			if slices.ContainsFunc(declared, func(p *workflow.Parameter) bool { return p.Computed == nil && !p.Broken }) {
				s.addParameter(name, declared)
			}
		}
	}
}

func (s *Space) addParameter(name string, declared []*workflow.Parameter) {
	d := dimension{name: name, interval: sharedInterval(declared)}
	var values []value.Value
	for _, p := range declared {
		values = append(values, p.Choices()...)
	}
	if values != nil {
		d.interval = nil
	} else if i := d.interval; i != nil {
		values = []value.Value{i.round(i.low), i.round(i.high), i.round(i.low/2 + i.high/2)}
	}
	seen := map[string]bool{}
	for _, v := range values {
		if key := v.String(); isFinite(v) && !seen[key] && (len(declared) == 1 || allAccept(declared, v)) {
			seen[key], d.choices = true, append(d.choices, d.choice(v))
		}
	}
	if d.interval != nil && math.IsInf(d.interval.high-d.interval.low, 0) {
		d.interval = nil
	}
	if d.choices != nil {
		s.dimensions = append(s.dimensions, d)
	}
	if slices.ContainsFunc(declared, (*workflow.Parameter).IsRequired) && !s.base.Gives(name) {
		s.makeUpValue(d, declared[0])
	}
}

// makeUpValue picks a value for a required parameter that the user has not given. It makes up no text, list or map, since those would
// only cause false alarms.
func (s *Space) makeUpValue(d dimension, p *workflow.Parameter) {
	switch {
	case d.choices != nil:
		s.assumed = append(s.assumed, d.choices[len(d.choices)-1])
	case p.Type == workflow.TypeInt || p.Type == workflow.TypeFloat:
		s.unbounded = append(s.unbounded, d.name)
	}
}

func isFinite(v value.Value) bool { return math.Abs(v.Float()) <= math.MaxFloat64 }

func allAccept(declared []*workflow.Parameter, v value.Value) bool {
	return !slices.ContainsFunc(declared, func(p *workflow.Parameter) bool { return !p.Accepts(v) })
}

func sharedInterval(declared []*workflow.Parameter) *interval {
	var shared *interval
	whole := false
	for _, p := range declared {
		whole = whole || IsCount(p)
		if p.Range == nil {
			continue
		}
		if shared == nil {
			shared = &interval{low: math.Inf(-1), high: math.Inf(1)}
		}
		shared.unit = cmp.Or(shared.unit, p.Unit())
		shared.low, shared.high = max(shared.low, p.Range.Min.Float()), min(shared.high, p.Range.Max.Float())
	}
	if shared != nil && whole {
		shared.low, shared.high, shared.whole = math.Ceil(shared.low), math.Floor(shared.high), true
	}
	if shared != nil && shared.low > shared.high {
		return nil
	}
	return shared
}

// IsCount reports whether a parameter is meant to be whole. That also holds for {default: 3, range: [1, 6]}, whose author hardly means 3.5.
func IsCount(p *workflow.Parameter) bool {
	if p.TypeWritten || p.Range == nil || p.Unit() != "" {
		return p.Type == workflow.TypeInt
	}
	return p.Range.Min.Kind() == value.KindInt && p.Range.Max.Kind() == value.KindInt &&
		(p.Initial() == nil || p.Initial().Value.Kind() == value.KindInt)
}

// round gives a number that is short to type: 0.95, not 0.9500000000000001.
func (i *interval) round(x float64) value.Value {
	if i.whole {
		return value.Number(math.RoundToEven(x))
	}
	if x != i.low && x != i.high {
		x = i.unit.Round(x)
	}
	return value.Number(min(max(x, i.low), i.high))
}

func (d dimension) choice(v value.Value) Choice {
	return Choice{name: d.name, value: v}
}

// between picks one of a hundred equal steps, or any whole number.
func (d dimension) between(random *rand.Rand) Choice {
	share := random.Float64()
	if !d.interval.whole {
		share = math.Round(share*100) / 100
	}
	return d.choice(d.interval.round(d.interval.low + share*(d.interval.high-d.interval.low)))
}
