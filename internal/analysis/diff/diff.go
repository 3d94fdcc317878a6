// Package diff compares what two workflows expand to.
package diff

import (
	"slices"

	"wfc/internal/diag"
)

// DefaultTolerance is how far apart two numbers may be and still be equal.
const DefaultTolerance = 1e-9

// Options says what counts as a difference.
type Options struct {
	Tolerance float64
	// AllFields counts description, tags, optional and the author's own keys too.
	AllFields bool
	// Geometry compares the objects that the calls build, in the place of the calls.
	Geometry bool
	// IsReview is for a reader who sees only this comparison. Its sweep lists the steps that are Unshown.
	IsReview bool
}

// Kind is what happened to a call, an object or a parameter.
type Kind string

// The kinds of change.
const (
	Added   Kind = "added"
	Removed Kind = "removed"
	Moved   Kind = "moved"
	Changed Kind = "changed"
)

// Change is one call that differs.
type Change struct {
	Kind Kind
	// Old and New are positions in the two lists of calls, or -1.
	Old, New int
	Fields   []Field
	// Moved is also set on a changed call that is out of its old order.
	Moved bool
}

// Result is the difference between two expansions.
type Result struct {
	OldName, NewName string
	Old, New         []Call
	Parameters       []ParameterChange
	Changes          []Change // in the new order, with each removal where it was
	// Objects is set in the place of the calls and their changes, if Options.Geometry is.
	Objects *Objects
	Rewrite string // how the files' use of loops differs, if it does
	// Metadata is the changes to what the router matches on. They are no difference.
	Metadata []Field
	Sweep    *SweepOutcome
	// Failure is set if the difference is that one side refuses the inputs or, later in a sweep, does not expand.
	Failure *Failure
	// Breakage is set if the new side fails at inputs that the old side takes. It may be Failure too.
	Breakage *Failure
	// Unshown are the places of steps that have changed, but not in a way that Changes shows. Only a review looks for them.
	Unshown []diag.Range
	// Unreached are the places of steps that have changed, and that none of a sweep's inputs has reached.
	Unreached []diag.Range
	// AsWritten counts the steps whose formulas are compared, since their values need results or inputs that were not given.
	AsWritten int
	// IsSameAsWritten is set if neither side expands, but they differ only in comments, layout and descriptions of the whole.
	IsSameAsWritten bool
	// Caveat is a sentence that goes under the summary. The caller sets it.
	Caveat   string
	Warnings []*diag.Diagnostic
}

// Objects is the difference between what two expansions build.
type Objects struct {
	OldCount, NewCount int
	Changes            []ObjectChange
}

// Differs reports whether the calls, or the objects, differ.
func (r *Result) Differs() bool {
	return len(r.Changes) > 0 || r.Objects != nil && len(r.Objects.Changes) > 0 || r.Failure != nil
}

// MayDiffer is Differs, but also counts a change that a sweep could not check.
func (r *Result) MayDiffer() bool { return r.Differs() || r.Unreached != nil }

// Breaks reports whether an input that worked now fails, by a change to a parameter or by a Breakage.
func (r *Result) Breaks() bool {
	return r.Breakage != nil || slices.ContainsFunc(r.Parameters, func(p ParameterChange) bool { return p.Breaking })
}

// Calls returns the changes that turn one list of calls into another.
func Calls(before, after []Call, options Options) []Change {
	if options.sameCalls(before, after) {
		return nil
	}
	p := pair(before, after, options)
	fields := make([][]Field, len(before))
	for i, j := range p.old.partner {
		if j >= 0 {
			fields[i] = options.fields(&before[i], &after[j])
		}
	}
	stays := inOrder(p.old.partner, len(after), func(i int) bool { return fields[i] == nil })

	var changes []Change
	next := 0
	removeUpTo := func(end int) {
		for ; next < end; next++ {
			if p.old.partner[next] < 0 {
				changes = append(changes, Change{Kind: Removed, Old: next, New: -1})
			}
		}
	}
	for j, i := range p.new.partner {
		// What was removed from a stretch comes before what was added to it.
		end := next
		for end < len(before) && !stays[end] {
			end++
		}
		removeUpTo(end)
		switch {
		case i < 0:
			changes = append(changes, Change{Kind: Added, Old: -1, New: j})
		case fields[i] != nil:
			changes = append(changes, Change{Kind: Changed, Old: i, New: j, Fields: fields[i], Moved: !stays[i]})
		case !stays[i]:
			changes = append(changes, Change{Kind: Moved, Old: i, New: j, Moved: true})
		}
		if i >= 0 && stays[i] {
			next = i + 1
		}
	}
	removeUpTo(len(before))
	return changes
}

func (o Options) sameCalls(before, after []Call) bool {
	return slices.EqualFunc(before, after, func(a, b Call) bool { return o.fields(&a, &b) == nil })
}
