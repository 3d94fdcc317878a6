package bundle

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"wfc/internal/analysis/symbolic"
	"wfc/internal/analysis/symbolic/term"
	"wfc/internal/blender"
	"wfc/internal/lang/expr"
)

// sharing chooses the terms that become computed parameters: those that are written more than once.
type sharing struct {
	*flattener
	uses  map[*term.Term]int
	stems map[*term.Term]string // what each was first used for
	order []*term.Term          // each term comes after its parts

	// object is the prefix for the names suggested for computed parameters in the current step. It comes from the name of the step's
	// object: for Leg_1 it is "leg_", which gives names such as leg_scale_x.
	object string

	shared []*term.Term
	names  map[*term.Term]string
	taken  map[string]bool
}

func (f *flattener) share() *sharing {
	s := &sharing{
		flattener: f, uses: map[*term.Term]int{}, stems: map[*term.Term]string{}, names: map[*term.Term]string{}, taken: map[string]bool{},
	}
	for _, name := range f.top.ParameterNames() {
		s.taken[name] = true
	}
	var last *loop
	for _, step := range f.steps {
		if step.loop != nil && step.loop != last {
			for _, span := range step.loop.spans {
				s.taken[span.variable.Symbol.Name] = true
				if span.from != nil {
					s.count(span.from, "first")
					s.count(span.to, "last")
				}
			}
		}
		last = step.loop
		s.object = s.objectOf(step)
		s.count(step.condition, "")
		s.count(step.call, "")
	}
	s.choose()
	return s
}

// choose names the repeated terms. It also cuts those that are nested deeply, which Python's parser would refuse.
func (s *sharing) choose() {
	const deepest = 30
	depths := map[*term.Term]int{}
	for _, t := range s.order {
		for _, operand := range t.Operands {
			depths[t] = max(depths[t], depths[operand]+1)
		}
		if t.IsFloat() || (s.uses[t] > 1 || depths[t] > deepest) && s.isWorthSharing(t) {
			stem := s.stems[t]
			if t.IsTest {
				stem = "applies"
			}
			s.names[t] = s.reserve(cmp.Or(s.Hints[t.WithoutCast()], stem), "value")
			s.shared, depths[t] = append(s.shared, t), 0
		}
	}
}

// canBeShared reports whether a number can be a computed parameter, which the router works out first and for all inputs.
// It does not work one out again when another that it reads is given a value.
func (f *flattener) canBeShared(t *term.Term) bool {
	return t.IsNumeric() && t.Reads&^(term.Input|term.Computed) == 0 &&
		symbolic.ForAllInputs(f.Evaluator, func() bool { return f.CannotFail(t) })
}

// isWorthSharing leaves out what is clearer as it is: a short formula that has no name in the source, such as h + 0.01, and most
// conditions.
func (s *sharing) isWorthSharing(t *term.Term) bool {
	const smallestNamed, smallest, smallestTest = 3, 8, 12
	isLong := t.Size >= smallest || t.Size >= smallestNamed && s.Hints[t.WithoutCast()] != ""
	return isLong && (!t.IsTest || t.Size >= smallestTest) && t.Type == term.Number && t.IsWritten() && s.canBeShared(t)
}

func (s *sharing) count(t *term.Term, stem string) {
	if t.Kind == term.Known || t.Kind == term.Name || s.scene.autos[t] != "" {
		return
	}
	s.uses[t.WithoutCast()]++
	if s.uses[t.WithoutCast()] > 2 || s.uses[t.WithoutCast()] == 2 && s.isWorthSharing(t.WithoutCast()) {
		return
	}
	t = t.WithoutCast()
	for _, operand := range t.Operands {
		s.count(operand, stem)
	}
	for i, entry := range t.Entries {
		if key := entry.Key; key != "" {
			s.count(entry.Item, key)
		} else if len(t.Entries) == 3 {
			s.count(entry.Item, stem+"_"+"xyz"[i:i+1])
		} else {
			s.count(entry.Item, stem)
		}
	}
	if t.Kind == term.Printed && t.Operands[0].IsFloat() {
		s.note(t.Operands[0], stem) // only a parameter can be printed
	}
	s.note(t, stem)
}

func (s *sharing) note(t *term.Term, stem string) {
	if _, isNoted := s.stems[t]; !isNoted {
		s.stems[t], s.order = s.object+stem, append(s.order, t)
	}
}

// objectOf returns the first word in the name of the object that a step is about, with an underscore, or "".
func (s *sharing) objectOf(step *step) string {
	params := s.Field(step.call, "params")
	name := cmp.Or(s.Field(params, "name"), s.Field(params, "object_name"), s.String(""))
	words := strings.FieldsFunc(strings.ToLower(pieces(name)[0].Value.AsString()), func(r rune) bool { return r < 'a' || r > 'z' })
	if len(words) == 0 {
		return ""
	}
	return words[0] + "_"
}

// reserve returns a name that nothing else in the bundle has.
func (s *sharing) reserve(wanted, otherwise string) string {
	name := uniqueName(wanted, otherwise, func(name string) bool { return s.taken[name] })
	s.taken[name] = true
	return name
}

// uniqueName returns the wanted name, or the other if the router could not read that, with a number after it if it is taken.
func uniqueName(wanted, otherwise string, isTaken func(string) bool) string {
	if !expr.IsName(wanted) || !isASCII(wanted) {
		wanted = otherwise
	}
	for n, name := 2, wanted; ; n, name = n+1, wanted+"_"+strconv.Itoa(n) {
		if !isTaken(name) && !isReserved(name) {
			return name
		}
	}
}

func isReserved(name string) bool {
	_, isConstant := expr.Constant(name)
	return isConstant || isPythonKeyword(name) || expr.IsPrefix(name) ||
		expr.FindFunction(name) != nil || slices.Contains(blender.StandardNames(), name)
}

// isPythonKeyword holds for the words that can be names here, but not in the router, which reads expressions with Python's parser.
func isPythonKeyword(name string) bool {
	const keywords = "as assert async await break class continue def del elif except finally from global import is lambda nonlocal pass raise return try while with yield"
	return slices.Contains(strings.Fields(keywords), name)
}

func isASCII(text string) bool {
	return !strings.ContainsFunc(text, func(r rune) bool { return r > 0x7f })
}
