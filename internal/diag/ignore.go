package diag

import (
	"cmp"
	"iter"
	"slices"
	"sort"
)

// Ignore is one rule named in a "# wfc:ignore" comment.
type Ignore struct {
	Rule       Rule
	At, Covers Range

	reach int // the furthest end of what this and the earlier ones of its rule cover
}

// SetIgnores gives a source its comments. Whoever parses it does that, before anyone else sees it.
func (s *Source) SetIgnores(ignores []Ignore) {
	slices.SortStableFunc(ignores, func(a, b Ignore) int { return a.compare(b.Rule, b.Covers.Start) })
	for i := range ignores {
		ignores[i].reach = ignores[i].Covers.End
		if i > 0 && ignores[i-1].Rule == ignores[i].Rule {
			ignores[i].reach = max(ignores[i].reach, ignores[i-1].reach)
		}
	}
	s.ignores = ignores
}

func (i Ignore) compare(rule Rule, offset int) int {
	return cmp.Or(cmp.Compare(i.Rule, rule), i.Covers.Start-offset)
}

// Ignores returns the source's comments. The caller must not change them.
func (s *Source) Ignores() []Ignore { return s.ignores }

// SilencedBy yields the comments that silence d. Only a warning can be silenced.
func (d *Diagnostic) SilencedBy() iter.Seq[Ignore] {
	return func(yield func(Ignore) bool) {
		if d.Severity != Warning || d.At.IsZero() {
			return
		}
		all := d.At.Source.ignores
		after := sort.Search(len(all), func(i int) bool { return all[i].compare(d.Rule, d.At.Start) > 0 })
		for _, ignore := range slices.Backward(all[:after]) {
			if ignore.Rule != d.Rule || ignore.reach < d.At.Start {
				return // neither this comment nor an earlier one covers it
			}
			if d.At.Start <= ignore.Covers.End && !yield(ignore) {
				return
			}
		}
	}
}

// IsSilenced reports whether a comment silences d.
func (d *Diagnostic) IsSilenced() bool {
	for range d.SilencedBy() {
		return true
	}
	return false
}
