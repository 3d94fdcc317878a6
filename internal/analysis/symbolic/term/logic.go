package term

import (
	"slices"

	"wfc/internal/value"
)

// opposite returns the comparison that holds exactly when another does not, or "" for any other operator.
func opposite(operator string) string {
	return map[string]string{"==": "!=", "!=": "==", "<": ">=", ">=": "<", ">": "<=", "<=": ">"}[operator]
}

// Truth returns the test of whether a value holds as a condition.
func (b *Builder) Truth(t *Term) *Term {
	t = t.WithoutCast()
	switch {
	case t.IsTest || t.Kind == Failure:
		return t
	case t.Kind == Known:
		return b.test(t.Value.Truth())
	case t.Kind == Choice && (!t.IsNumeric() || t.Type == Bool):
		return b.either(t.Operands[0], b.Truth(t.Operands[1]), b.Truth(t.Operands[2]))
	case t.Type == Bool:
		return b.operation(asCalculated, t)
	case t.Type == Number:
		return b.compare("!=", t, b.Zero)
	case t.Type == String:
		return b.Apply("!=", t, b.String(""))
	case t.Kind == Name:
		return b.Refuse([]*Term{t}, "test a value that is no number, text, true or false")
	}
	holds := b.False
	for _, entry := range t.Entries {
		holds = b.Or(holds, entry.Guard)
	}
	return holds
}

func (b *Builder) test(holds bool) *Term {
	if holds {
		return b.True
	}
	return b.False
}

// Not takes a test, as And and Or do.
func (b *Builder) Not(test *Term) *Term {
	switch {
	case test.Kind == Failure:
		return test
	case test.Kind == Known:
		return b.test(test == b.False)
	case test.Kind == Choice:
		return b.either(test.Operands[0], b.Not(test.Operands[1]), b.Not(test.Operands[2]))
	case test.Operator == "not":
		return b.Truth(test.Operands[0])
	case opposite(test.Operator) != "":
		return b.operation(opposite(test.Operator), test.Operands...)
	}
	return b.operation("not", test)
}

// And looks at its second test only if the first holds.
func (b *Builder) And(first, second *Term) *Term { return b.either(first, second, b.False) }

// Or looks at its second test only if the first does not hold.
func (b *Builder) Or(first, second *Term) *Term { return b.either(first, b.True, second) }

// either is Choose between two tests. It uses and and or where it can.
func (b *Builder) either(test, then, otherwise *Term) *Term {
	if then == test {
		then = b.True
	}
	if otherwise == test {
		otherwise = b.False
	}
	switch {
	case test.Kind == Known || then == otherwise || !test.IsExpression || !then.IsExpression || !otherwise.IsExpression:
	case then == b.True && otherwise == b.False:
		return test
	case then == b.False && otherwise == b.True:
		return b.Not(test)
	case otherwise == b.False:
		return b.operation("and", test, then)
	case then == b.True:
		return b.operation("or", test, otherwise)
	case then == b.False || otherwise == b.True:
		return b.either(b.Not(test), otherwise, then)
	}
	return b.Choose(test, then, otherwise)
}

// Choose returns one of two values, by a test.
func (b *Builder) Choose(test, then, otherwise *Term) *Term {
	switch {
	case !b.Spend(1):
		return b.exhausted
	case test.Kind == Failure:
		return test
	case test == b.True || then == otherwise:
		return then
	case test == b.False:
		return otherwise
	case !test.IsExpression:
		return b.Choose(test.Operands[0], b.Choose(test.Operands[1], then, otherwise), b.Choose(test.Operands[2], then, otherwise))
	case then.Kind == Choice && then.Operands[0] == test:
		return b.Choose(test, then.Operands[1], otherwise)
	case otherwise.Kind == Choice && otherwise.Operands[0] == test:
		return b.Choose(test, then, otherwise.Operands[2])
	case then.IsList() && otherwise.IsList():
		return b.chooseList(test, then, otherwise)
	case (then.Operator == "+" || then.Operator == "-") && len(then.Operands) == 2 &&
		then.Operands[0] == otherwise && otherwise.Kind == Operation:
		// A running total would be written twice for each thing that may be added to it.
		return b.operation(then.Operator, otherwise, b.Choose(test, then.Operands[1], b.Zero))
	}
	t := &Term{
		Kind: Choice, Operands: []*Term{test, then, otherwise}, mayOmit: then.mayOmit || otherwise.mayOmit,
		IsWhole: then.IsWhole && otherwise.IsWhole, looksWhole: then.looksWhole && otherwise.looksWhole,
	}
	if then.Type == otherwise.Type {
		t.Type, t.IsExpression = then.Type, then.IsExpression && otherwise.IsExpression
	}
	t.IsTest = then.IsTest && otherwise.IsTest
	return b.compound(t)
}

// Branch is Choose between two values that are each worked out with what the test then says.
func (b *Builder) Branch(test *Term, then, otherwise func() *Term) *Term {
	return b.branch(b.Choose, test, then, otherwise)
}

// BranchTests is Branch between two tests.
func (b *Builder) BranchTests(test *Term, then, otherwise func() *Term) *Term {
	return b.branch(b.either, test, then, otherwise)
}

func (b *Builder) branch(choose func(test, then, otherwise *Term) *Term, test *Term, then, otherwise func() *Term) *Term {
	test = b.Simplify(test)
	switch {
	case test.Kind == Failure:
		return test
	case test == b.True:
		return then()
	case test == b.False:
		return otherwise()
	}
	var results [2]*Term
	b.Suppose(test, func() { results[0] = then() })
	b.Suppose(b.Not(test), func() { results[1] = otherwise() })
	return choose(test, results[0], results[1])
}

// Distribute applies f to the terms, moving the call into the branches of any choice that the target cannot evaluate. For example, f(1
// if c else 'a') becomes f(1) if c else f('a'). A choice that the target can evaluate is passed to f unchanged. If one of the terms is a
// failure, that failure is the result and f is not called.
func (b *Builder) Distribute(terms []*Term, f func([]*Term) *Term) *Term {
	if !b.Spend(1) {
		return b.exhausted
	}
	for i, t := range terms {
		if t.Kind == Failure {
			return t
		}
		if t.Kind == Choice && !t.IsExpression {
			with := func(chosen *Term) func() *Term {
				return func() *Term {
					return b.Distribute(b.simplifyAll(slices.Replace(slices.Clone(terms), i, i+1, chosen)), f)
				}
			}
			return b.Branch(t.Operands[0], with(t.Operands[1]), with(t.Operands[2]))
		}
	}
	return f(terms)
}

// compare returns nil unless the target can compare the two, or the outcome is clear.
func (b *Builder) compare(operator string, x, y *Term) *Term {
	if areNumeric(x, y) || x.IsExpression && y.IsExpression && x.Type == y.Type && x.Kind != Choice && y.Kind != Choice {
		return b.Simplify(b.operation(operator, x, y))
	}
	if operator != "==" && operator != "!=" {
		return nil
	}
	equal := b.equal(x, y)
	if equal != nil && operator == "!=" {
		return b.Not(equal)
	}
	return equal
}

func (b *Builder) equal(x, y *Term) *Term {
	isOpaque := func(t *Term) bool { return t.Kind == Name && t.Type == Other }
	switch {
	case isOpaque(x) || isOpaque(y):
		return nil
	case x == y:
		return b.True
	case x.Type != y.Type || x.IsList() != y.IsList() || x.IsMap() != y.IsMap() || x.cannotBe(y) || y.cannotBe(x):
		return b.False
	case !x.IsList():
		return nil
	}
	return b.withListItems([]*Term{x, y}, func(lists [][]*Term) *Term {
		equal := b.test(len(lists[0]) == len(lists[1]))
		for i := 0; i < len(lists[0]) && equal != b.False; i++ {
			equal = b.And(equal, b.Apply("==", lists[0][i], lists[1][i]))
		}
		return equal
	})
}

// IsList reports whether the term is a list, known or not.
func (t *Term) IsList() bool { return t.Kind == List || t.Value.Kind() == value.KindList }

// IsMap reports whether the term is a map, known or not.
func (t *Term) IsMap() bool { return t.Kind == Map || t.Value.Kind() == value.KindMap }
