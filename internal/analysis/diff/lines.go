package diff

import (
	"fmt"
	"strings"

	unified "github.com/rogpeppe/go-internal/diff"

	"wfc/internal/diag"
	"wfc/internal/value"
)

// lineDiff returns the hunks of a unified diff for a text of several lines that has changed, and nil for any other field.
func (f Field) lineDiff() []string {
	const mostLines, longestLine = 200, 300
	old, now := f.Old.AsString(), f.New.AsString()
	hasLines := func(text string) bool { return strings.Contains(strings.TrimSuffix(text, "\n"), "\n") }
	if f.Old.Kind() != value.KindString || f.New.Kind() != value.KindString || !hasLines(old) && !hasLines(now) {
		return nil
	}
	if !strings.HasSuffix(old, "\n") && !strings.HasSuffix(now, "\n") { // or each side would be said to lack one
		old, now = old+"\n", now+"\n"
	}
	const headerLines = 3
	lines := strings.Split(strings.TrimSuffix(string(unified.Diff("", []byte(old), "", []byte(now))), "\n"), "\n")[headerLines:]
	if more := len(lines) - mostLines; more > 0 {
		lines = append(lines[:mostLines], "and "+diag.Count(more, "more line"))
	}
	for i, line := range lines {
		lines[i] = diag.Shorten(line, longestLine)
	}
	return lines
}

// fieldLines shows the i-th field of an entry's calls.
func (e entry) fieldLines(i int) (lines []string) {
	path := strings.TrimPrefix(e[0].Fields[i].Path.String(), "params.")
	if e[0].Fields[i].lineDiff() == nil {
		return []string{path + ": " + e.describeField(i)}
	}
	// The calls of a loop often change alike. A change that is the same as the last is not shown again.
	last, shown := "", 0
	for position, c := range e {
		hunks := c.Fields[i].lineDiff()
		if hunks == nil {
			hunks = []string{c.Fields[i].transition()}
		}
		text := strings.Join(hunks, "\n")
		if text == last {
			continue
		}
		last, shown = text, shown+1
		if shown > listed {
			return append(lines, path+" changes in "+diag.Count(len(e)-position, "more call"))
		}
		lines = append(lines, path+":")
		if len(e) > 1 {
			lines[len(lines)-1] = fmt.Sprintf("%s, from call %d on:", path, c.New+1)
		}
		for _, line := range hunks {
			lines = append(lines, "  "+line)
		}
	}
	return lines
}
