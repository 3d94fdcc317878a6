package term

// mostCases is the most values of one term that are each given a step or a branch of their own.
const mostCases = 256

// Cases returns tests of which exactly one holds, and under each of which more is known of a
// simplified term. It returns nil unless going on in that way would make all of the term known.
func (b *Builder) Cases(t *Term) (tests []*Term) {
	if t.Kind == Known || !b.Spend(1) {
		return nil
	}
	if t.IsTest || t.Type == Bool {
		test := b.Truth(t)
		return []*Term{test, b.Not(test)}
	}
	if values := b.values(t, mostCases); len(values) > 1 {
		for _, v := range values {
			tests = append(tests, b.operation("==", t, b.Known(v)))
		}
		return tests
	}
	return b.casesOfAll(t.Parts())
}

func (b *Builder) casesOfAll(terms []*Term) (first []*Term) {
	for _, t := range terms {
		if t.Kind == Known || t.Kind == Failure {
			continue
		}
		if t.Kind == Choice && !t.IsPlain && first == nil {
			first = b.Cases(t.Operands[0])
		}
		tests := b.Cases(t)
		if tests == nil {
			return nil
		}
		if first == nil {
			first = tests
		}
	}
	return first
}

// ByCases calls f with more and more known of some terms, for what the router cannot do with them as they are.
// If they have too many values, it refuses. what completes "the router cannot".
func (b *Builder) ByCases(terms []*Term, what string, f func([]*Term) *Term) *Term {
	terms = b.simplifyAll(terms)
	for _, t := range terms {
		if failure := t.FirstFailure(); failure != nil {
			return failure
		}
	}
	if areKnown(terms...) {
		return f(terms)
	}
	tests := b.casesOfAll(terms)
	if tests == nil {
		return b.RefuseUnknown(what, terms...)
	}
	again := func() *Term { return b.Each(b.simplifyAll(terms), f) }
	var from func(i int) *Term
	from = func(i int) (result *Term) {
		if i < len(tests)-1 {
			return b.Branch(tests[i], again, func() *Term { return from(i + 1) })
		}
		b.Suppose(tests[i], func() { result = again() })
		return result
	}
	return from(0)
}

// FirstFailure returns a failure that is the term, or an item in it that is always there, or nil.
func (t *Term) FirstFailure() *Term {
	if t.Kind == Failure {
		return t
	}
	for _, entry := range t.Entries {
		if entry.Guard.Kind == Failure {
			return entry.Guard
		}
		if failure := entry.Item.FirstFailure(); failure != nil && entry.Guard.Kind == Known {
			return failure
		}
	}
	return nil
}
