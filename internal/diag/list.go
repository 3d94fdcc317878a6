package diag

import (
	"cmp"
	"slices"
)

// hintedDiagnostics caps the messages that get hints. A suggestion compares a word
// with every name, which would make a file of thousands of errors quadratic.
const hintedDiagnostics = 100

// List collects messages, keeping one for each rule at each place.
// The zero List is ready to use.
type List struct {
	diagnostics []*Diagnostic
	seen        map[identity]*Diagnostic
	errors      int
}

type identity struct {
	rule Rule
	at   Range
}

// Add records m and reports whether it is the first of its kind at its place.
func (l *List) Add(m *Diagnostic) bool {
	if m.Severity == Error {
		l.errors++
	}
	if m.IsAlreadyReported() {
		return false
	}
	key := identity{m.Rule, m.At}
	if first := l.seen[key]; first != nil {
		if first != m && first.Iteration != "" {
			first.Repeats++
		}
		return false
	}
	if l.seen == nil {
		l.seen = map[identity]*Diagnostic{}
	}
	l.seen[key] = m
	l.diagnostics = append(l.diagnostics, m)
	if m.hints != nil {
		l.resolveHints(m)
	}
	return true
}

func (l *List) resolveHints(m *Diagnostic) {
	hints := m.hints
	m.hints = nil
	if len(l.diagnostics) > hintedDiagnostics {
		return
	}
	for _, hint := range hints {
		if note := hint(); note != "" {
			m.Notes = append(m.Notes, note)
		}
	}
}

// Has reports whether there is a message of this rule at this place.
func (l *List) Has(rule Rule, at Range) bool { return l.seen[identity{rule, at}] != nil }

// Errors counts the errors added, repeats and echoes included.
func (l *List) Errors() int { return l.errors }

// Failed reports whether any error was added.
func (l *List) Failed() bool { return l.errors > 0 }

// Sorted returns the messages by file, in order of first mention, then by place.
func (l *List) Sorted() []*Diagnostic {
	rank := map[*Source]int{}
	for _, m := range l.diagnostics {
		if _, known := rank[m.At.Source]; !known {
			rank[m.At.Source] = len(rank)
		}
	}
	return slices.SortedStableFunc(slices.Values(l.diagnostics), func(a, b *Diagnostic) int {
		return cmp.Or(rank[a.At.Source]-rank[b.At.Source], a.At.Start-b.At.Start)
	})
}
