package edit

import (
	"slices"
	"strconv"
	"strings"

	"github.com/rogpeppe/go-internal/diff"
)

// hunk puts some lines in the place of those from start up to end.
type hunk struct {
	start, end int
	lines      []string
}

// Merge takes two changed versions of a text, and returns one that has the changes of both.
// It reports false if they have changed the same line, or added lines at the same place.
func Merge(base, first, second []byte) (merged []byte, ok bool) {
	lines := slices.Collect(strings.Lines(string(base)))
	hunks := slices.Concat(hunksBetween(base, first), hunksBetween(base, second))
	slices.SortStableFunc(hunks, func(a, b hunk) int { return (a.start + a.end) - (b.start + b.end) })
	done := 0
	for i, h := range hunks {
		if h.start < done || i > 0 && h.end == hunks[i-1].start {
			return nil, false
		}
		merged, done = append(merged, strings.Join(slices.Concat(lines[done:h.start], h.lines), "")...), h.end
	}
	return append(merged, strings.Join(lines[done:], "")...), true
}

// hunksBetween reads them from a unified diff. Each line is quoted for that, so that its end, or the lack of one, is a part of it.
func hunksBetween(before, after []byte) (hunks []hunk) {
	quote := func(text []byte) (out []byte) {
		for line := range strings.Lines(string(text)) {
			out = append(strconv.AppendQuote(out, line), '\n')
		}
		return out
	}
	const headerLines = 3
	position := 0
	for i, line := range strings.Split(strings.TrimSpace(string(diff.Diff("", quote(before), "", quote(after)))), "\n") {
		switch {
		case i < headerLines:
			continue
		case line[0] == '@': // as in "@@ -12,7 +12,8 @@", which counts lines from 1
			number, _, _ := strings.Cut(line[len("@@ -"):], ",")
			position, _ = strconv.Atoi(number)
			position = max(position-1, 0)
			continue
		case line[0] == ' ':
			position++
			continue
		case hunks == nil || hunks[len(hunks)-1].end != position:
			hunks = append(hunks, hunk{start: position, end: position})
		}
		if last := &hunks[len(hunks)-1]; line[0] == '-' {
			position++
			last.end = position
		} else {
			added, _ := strconv.Unquote(line[1:])
			last.lines = append(last.lines, added)
		}
	}
	return hunks
}
