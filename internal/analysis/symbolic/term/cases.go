package term

// mostCases is the most values of one term that are each given a step or a branch of their own.
const mostCases = 256

// Cases returns conditions that split t into cases, of which exactly one holds. For an enum parameter wood they could be wood == 'oak'
// and wood == 'pine'. The term must already be simplified, and may need further splitting within each case. The result is nil if t is
// already constant, or if repeated splitting cannot make it constant, as with a float that can have any value.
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
	return b.casesOfAll(t.Children())
}

func (b *Builder) casesOfAll(terms []*Term) (first []*Term) {
	for _, t := range terms {
		if t.Kind == Known || t.Kind == Failure {
			continue
		}
		if t.Kind == Choice && !t.IsExpression && first == nil {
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

// SplitByCases rewrites something that the target cannot compute, such as upper(wood), as a choice between the cases of its inputs:
// "OAK" if wood == "oak" else "PINE". It calls f for each case, with the terms as they are known there.
// If the cases are too many, it fails with "the target cannot " and what.
func (b *Builder) SplitByCases(terms []*Term, what string, f func([]*Term) *Term) *Term {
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
	again := func() *Term { return b.Distribute(b.simplifyAll(terms), f) }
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

// AnyFailure returns the first failure in any branch or item of a term, or nil.
func (t *Term) AnyFailure() *Term {
	seen := map[*Term]bool{}
	for stack := []*Term{t}; len(stack) > 0; {
		t, stack = stack[len(stack)-1], stack[:len(stack)-1]
		if t.Kind == Failure {
			return t
		}
		if !t.IsExpression && !seen[t] {
			seen[t], stack = true, append(stack, t.Children()...)
		}
	}
	return nil
}
