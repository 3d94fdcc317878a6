package parse

import (
	"regexp"
	"slices"
	"sort"
	"strings"

	"wfc/internal/diag"
	"wfc/internal/lang/workflow"
)

// ignores finds the "# wfc:ignore RULE" comments. yaml.v3 gives comments no
// place, and may attach one to a distant node, so they are read from the source.
func (d *document) ignores(root *node) []workflow.Ignore {
	text := d.source.Text
	if !strings.Contains(text, "wfc:ignore") {
		return nil
	}
	layout := outline{ends: map[int]int{}, seen: map[*node]bool{}}
	layout.add(root)
	slices.SortFunc(layout.scalars, func(a, b diag.Range) int { return a.Start - b.Start })

	var ignores []workflow.Ignore
	comment := regexp.MustCompile(`#[ \t]*wfc:ignore\b[ \t]*((?:[\w-]+[ \t]*,[ \t]*)*[\w-]*)`)
	for _, match := range comment.FindAllStringSubmatchIndex(text, -1) {
		at := d.source.Range(match[0], match[1])
		if layout.isInScalar(at) {
			continue
		}
		for rule := range strings.SplitSeq(text[match[2]:match[3]], ",") {
			ignores = append(ignores, workflow.Ignore{Rule: diag.Rule(strings.TrimSpace(rule)), At: at, Covers: layout.coveredBy(at)})
		}
	}
	return ignores
}

// outline is where the nodes of a document lie.
type outline struct {
	ends    map[int]int // for each line, the end of the longest entry or item that starts on it
	scalars []diag.Range
	seen    map[*node]bool
}

func (o *outline) add(n *node) {
	if o.seen[n] {
		return
	}
	o.seen[n] = true
	if n.kind == scalar {
		o.scalars = append(o.scalars, n.at)
	}
	for i, item := range n.items {
		start := item.at
		if n.kind == mapping {
			start = n.keys[i].at
		}
		line := start.From().Line
		o.ends[line] = max(o.ends[line], item.at.End)
		o.add(item)
	}
}

func (o *outline) isInScalar(at diag.Range) bool {
	i := sort.Search(len(o.scalars), func(i int) bool { return o.scalars[i].Start > at.Start }) - 1
	if i < 0 || !o.scalars[i].Contains(at) {
		return false
	}
	isBlockHeader := strings.ContainsAny(o.scalars[i].Text()[:1], "|>") && o.scalars[i].From().Line == at.From().Line
	return !isBlockHeader
}

// coveredBy returns the comment's line, or the next line with content if it
// stands alone, and all of any node that starts there.
func (o *outline) coveredBy(comment diag.Range) diag.Range {
	source, number := comment.Source, comment.From().Line
	for ; number < source.LineCount(); number++ {
		content := strings.TrimSpace(source.Line(number).Text())
		if content = strings.TrimSpace(strings.TrimPrefix(content, "-")); content != "" && content[0] != '#' {
			break
		}
	}
	line := source.Line(number)
	line.End = max(line.End, o.ends[number])
	return line
}
