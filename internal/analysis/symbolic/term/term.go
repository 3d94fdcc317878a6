// Package term calculates with values that are not known yet.
//
// A Term stands for a value as far as it can be worked out without the inputs: 2 * 3 is the known number 6, w / 2 stays an
// operation, and [a, b] if c else [a] is a list whose second item is there under a guard. What stays is called the residual. It is
// left for a Target to evaluate, which is a program whose expressions have only numbers, text, true and false.
//
// A Builder applies the operations of the language to terms. If the target lacks an operation, the builder tries each value that
// the operands can have. If those are too many, the result is a Failure, which counts only if it is used.
//
// It never reorders arithmetic, so the numbers stay the same to the last bit.
package term

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"

	"wfc/internal/diag"
	"wfc/internal/lang/expr"
	"wfc/internal/lang/pymath"
	"wfc/internal/limit"
	"wfc/internal/value"
)

// Kind says which fields of a Term are set.
type Kind uint8

// The kinds of term.
const (
	Known     Kind = iota // Value
	Name                  // Symbol
	Operation             // Operator, applied to Operands
	Choice                // Operands[1] if the test Operands[0] holds, else Operands[2]
	Text                  // the Operands, joined
	Printed               // Operands[0] as a placeholder prints it, with Format if that is set
	List                  // Entries
	Map                   // Entries
	Failure               // Problem
)

// Type is what is known of a term's value.
type Type uint8

// The types.
const (
	Other Type = iota // null, a list, a map, or one of several types
	Number
	Bool
	String
)

// Origin is a set of the kinds of name that a term reads.
type Origin uint8

// The origins.
const (
	Input     Origin = 1 << iota // a parameter that the user gives
	Computed                     // a computed parameter that stays in the residual
	Pinnable                     // one of those that offers itself as an input too
	Loop                         // the variable of a loop that stays a loop
	Scene                        // the scene as it was at the start
	Simulated                    // the scene as some calls have left it, which only a condition can read
)

// Term is a value. It never changes, and equal terms of one Builder are the same pointer.
type Term struct {
	Kind     Kind
	Value    value.Value
	Symbol   *Symbol
	Operator string
	Operands []*Term
	Format   *pymath.Format
	Entries  []Entry
	Problem  *diag.Diagnostic

	Type  Type
	Reads Origin
	// IsExpression is set if the term can be written as a single expression in the target's language, such as w / 2 or a if c else b. It
	// is false for lists, maps, failures, text built from placeholders, and choices whose branches have different types.
	IsExpression bool
	IsWhole      bool
	// IsTest is set if it is 1 or 0.
	IsTest bool
	// Size counts its names, numbers and operators as they would be written, up to a little past the limit on those.
	Size int
	// At is where it was first made.
	At diag.Range

	id         int
	items      int  // in its lists and maps, counted in depth as the limit on values counts them
	looksWhole bool // it is whole if each Symbol that LooksWhole is
	mayOmit    bool // it is omit, or a choice that can be
}

// Entry is a member of a list or map, which is there if its guard holds.
type Entry struct {
	Guard *Term
	Key   string
	Item  *Term
}

// Symbol is a name whose value only the target will know.
type Symbol struct {
	Name    string
	Origin  Origin
	Type    Type
	IsWhole bool
	// LooksWhole is set on a number that its author has given a whole default, and no type.
	LooksWhole bool
	// IsVerbatim is set if the target passes and prints its value just as wfc does, and so does not turn 8 into 8.0.
	IsVerbatim   bool
	MayBeMissing bool
	Range        Interval
	Choices      []value.Value
	// From holds the formula of a computed parameter, or the ends of a loop's range.
	From []*Term
}

// Target describes the program that will evaluate the residual.
type Target struct {
	// Name starts the message of a refusal, as in "the router cannot test this".
	Name string
	// Has reports whether the target can calculate a function of numbers.
	Has func(*expr.Function) bool
}

// Builder makes terms.
type Builder struct {
	// At is the place of what is being evaluated. New terms and failures get it.
	At diag.Range
	// Facts are what is taken to hold. Assume replaces them, so they can be saved and put back.
	Facts *Facts
	// True and False are the outcomes of a test. They are the same terms as One and Zero.
	True, False, One, Zero *Term

	target     Target
	context    context.Context
	calculator expr.Calculator
	made       map[string]*Term
	count      int
	work       int
	exhausted  *Term // the failure that every operation gives once the work is past its limit
}

// NewBuilder returns a builder that knows no facts. It stops working when the context ends.
func NewBuilder(ctx context.Context, target Target) *Builder {
	b := &Builder{target: target, context: ctx, made: map[string]*Term{}, Facts: new(Facts).extend()}
	b.One, b.Zero = b.Number(1), b.Number(0)
	b.True, b.False = b.One, b.Zero
	return b
}

// Spend counts some work, and reports whether there may be more.
func (b *Builder) Spend(work int) bool {
	b.work += work
	if b.exhausted == nil && (b.work > limit.BundleWork.Max() || b.context.Err() != nil) {
		b.exhausted = b.Fail(diag.Errorf(diag.Limit, b.At, "bundling takes more than %s steps of work", limit.BundleWork).
			Notef("narrow the ranges of the parameters that loops and conditions depend on, or fix some of them"))
	}
	return b.exhausted == nil
}

// Exhausted returns the failure that says that the work is past its limit, or nil.
func (b *Builder) Exhausted() *Term { return b.exhausted }

// Known returns the term for a value.
func (b *Builder) Known(v value.Value) *Term {
	if tooLarge := expr.CheckSize(v.Size()); tooLarge != nil {
		return b.Fail(tooLarge)
	}
	key := string(value.AppendJSON([]byte{byte(Known), byte(v.Kind())}, v))
	if v.IsOmit() {
		key = "omit"
	}
	b.Spend(len(key) / 64)
	if b.made[key] == nil {
		b.Spend(v.Size().Memory() / 32) // it is kept until the end
	}
	t := &Term{
		Kind: Known, Value: v, Type: TypeOf(v),
		IsWhole: v.IsNumeric() && value.Number(v.Float()).Kind() == value.KindInt, mayOmit: v.IsOmit(),
	}
	t.IsExpression, t.IsTest = t.Type != Other, v.Kind() == value.KindInt && (v.Float() == 0 || v.Float() == 1)
	return b.intern(key, t)
}

// Number returns the term for the result of a calculation.
func (b *Builder) Number(x float64) *Term { return b.Known(value.Number(x)) }

// String returns the term for some text.
func (b *Builder) String(text string) *Term { return b.Known(value.String(text)) }

// TypeOf returns the type of a value.
func TypeOf(v value.Value) Type {
	return [...]Type{
		value.KindBool: Bool, value.KindInt: Number, value.KindFloat: Number, value.KindString: String, value.KindList: Other, value.KindMap: Other,
	}[v.Kind()]
}

// Name returns a new term for a symbol.
func (b *Builder) Name(s *Symbol) *Term {
	return b.intern("", &Term{
		Kind: Name, Symbol: s, Type: s.Type, Reads: s.Origin, IsExpression: s.Type != Other,
		IsWhole: s.IsWhole || s.Type == Bool, looksWhole: s.LooksWhole,
	})
}

// Fail returns the term for what has no value. The diagnostic gets the builder's place if it has none.
func (b *Builder) Fail(problem *diag.Diagnostic) *Term {
	return b.intern("", &Term{Kind: Failure, Problem: problem.Place(b.At)})
}

// Refuse returns the failure for something that the target cannot do with some terms. It names the parameters that are to blame.
func (b *Builder) Refuse(culprits []*Term, format string, args ...any) *Term {
	problem := diag.Errorf(diag.CannotBundle, b.At, b.target.Name+" cannot "+format, args...)
	if names := b.blame(culprits); names != nil {
		problem.Notef("it depends on %s", diag.Some(names)).Advise(diag.FixParameter, names[0])
	}
	failure := b.Fail(problem)
	for _, t := range culprits {
		failure.Reads |= t.Reads
	}
	return failure
}

// RefuseUnknown is Refuse for what could be done in advance, if some terms had fewer values.
func (b *Builder) RefuseUnknown(what string, culprits ...*Term) *Term {
	failure := b.Refuse(culprits, "%s", what)
	why := fmt.Sprintf("a bundle can list up to %d cases in its place, but the ranges allow more", mostCases)
	if i := slices.IndexFunc(culprits, func(t *Term) bool { return t.Kind == Name && t.Type == Other }); i >= 0 {
		why = "it can pass " + culprits[i].Symbol.Name + " on as a whole, but calculates only with numbers, text, true and false"
	}
	failure.Problem.Notes = slices.Insert(failure.Problem.Notes, 0, why)
	return failure
}

// blame lists the inputs that some terms depend on. If some have no bounds, it lists only those.
func (b *Builder) blame(terms []*Term) []string {
	var all, unbounded []string
	seen := map[*Term]bool{}
	var visit func(t *Term)
	visit = func(t *Term) {
		if seen[t] {
			return
		}
		seen[t] = true
		children := t.Children()
		if s := t.Symbol; s != nil && s.Origin == Input {
			all = append(all, s.Name)
			if s.Choices == nil && !s.Range.IsBounded() {
				unbounded = append(unbounded, s.Name)
			}
		} else if s != nil {
			children = s.From
		}
		for _, child := range children {
			visit(child)
		}
	}
	for _, t := range terms {
		visit(t)
	}
	if unbounded != nil {
		return unbounded
	}
	return all
}

// Children lists the operands, guards and items of a term.
func (t *Term) Children() []*Term {
	children := slices.Clip(t.Operands)
	for _, entry := range t.Entries {
		children = append(children, entry.Guard, entry.Item)
	}
	return children
}

// Find returns the first term in t, in any depth, that matches, or nil. It looks only into those that read one of some origins.
func (t *Term) Find(origins Origin, matches func(*Term) bool) *Term {
	seen := map[*Term]bool{}
	var find func(t *Term) *Term
	find = func(t *Term) (found *Term) {
		if seen[t] || t.Reads&origins == 0 {
			return nil
		}
		seen[t] = true
		if matches(t) {
			return t
		}
		for _, child := range t.Children() {
			found = cmp.Or(found, find(child))
		}
		return found
	}
	return find(t)
}

// compound completes a term that has parts.
func (b *Builder) compound(t *Term) *Term {
	key := append([]byte{byte(t.Kind)}, t.Operator...)
	for _, child := range t.Children() {
		key = strconv.AppendInt(append(key, ' '), int64(child.id), 36)
		t.Reads, t.Size = t.Reads|child.Reads, min(t.Size+child.Size, limit.BundleText.Max())
	}
	for _, entry := range t.Entries {
		key, t.items = strconv.AppendQuote(key, entry.Key), t.items+1+entry.Item.items
	}
	if t.Kind == Choice {
		t.items = max(t.Operands[1].items, t.Operands[2].items)
	}
	if t.items > limit.ValueItems.Max() {
		return b.Fail(diag.Errorf(diag.Limit, b.At, "this value holds more than %s items", limit.ValueItems))
	}
	if t.Format != nil {
		key = fmt.Append(key, *t.Format)
	}
	b.Spend(1 + len(t.Entries))
	return b.intern(string(key), t)
}

// intern returns the term that has the key already, or else t. The empty key is always new.
func (b *Builder) intern(key string, t *Term) *Term {
	if earlier := b.made[key]; earlier != nil {
		return earlier
	}
	b.count++
	t.id, t.At, t.Size, t.looksWhole = b.count, b.At, t.Size+1, t.looksWhole || t.IsWhole
	if key != "" {
		b.made[key] = t
	}
	return t
}

func areKnown(terms ...*Term) bool {
	return !slices.ContainsFunc(terms, func(t *Term) bool { return t.Kind != Known })
}

// IsNumeric reports whether the target can calculate with the term.
func (t *Term) IsNumeric() bool { return t.IsExpression && (t.Type == Number || t.Type == Bool) }

// LooksWhole reports whether the term is whole, as long as the inputs that have whole defaults are whole.
func (t *Term) LooksWhole() bool { return t.looksWhole }

func areNumeric(terms ...*Term) bool {
	return !slices.ContainsFunc(terms, func(t *Term) bool { return !t.IsNumeric() })
}
