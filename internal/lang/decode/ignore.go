package decode

import (
	"regexp"
	"strings"

	"wfc/internal/diag"
	"wfc/internal/lang/syntax"
)

// ignores finds the "# wfc:ignore RULE" comments.
func ignores(tree *syntax.Document) []diag.Ignore {
	if !strings.Contains(tree.Source.Text, "wfc:ignore") {
		return nil
	}
	var all []diag.Ignore
	ends := entryEnds(tree)
	directive := regexp.MustCompile(`#[ \t]*wfc:ignore\b[ \t]*((?:[\w-]+[ \t]*,[ \t]*)*[\w-]*)`)
	for _, comment := range tree.Comments() {
		for _, match := range directive.FindAllStringSubmatchIndex(comment.Text(), -1) {
			at := tree.Source.Range(comment.Start+match[0], comment.Start+match[1])
			for rule := range strings.SplitSeq(comment.Text()[match[2]:match[3]], ",") {
				all = append(all, diag.Ignore{Rule: diag.Rule(strings.TrimSpace(rule)), At: at, Covers: coveredBy(at, ends)})
			}
		}
	}
	return all
}

// entryEnds returns, for each line, the end of the longest entry or item that starts on it.
func entryEnds(tree *syntax.Document) map[int]int {
	ends := map[int]int{}
	for n := range tree.Nodes() {
		for i, item := range n.Items {
			start := item.At
			if n.Kind == syntax.Mapping {
				start = n.Keys[i].At
			}
			line := start.From().Line
			ends[line] = max(ends[line], item.At.End)
		}
	}
	return ends
}

// coveredBy returns the comment's line, or the next line with content if it
// stands alone, and all of any node that starts there.
func coveredBy(comment diag.Range, ends map[int]int) diag.Range {
	source, number := comment.Source, comment.From().Line
	for ; number < source.LineCount(); number++ {
		content := strings.TrimSpace(source.Line(number).Text())
		content = strings.TrimSpace(strings.TrimPrefix(content, "-"))
		if content != "" && content[0] != '#' {
			break
		}
	}
	line := source.Line(number)
	line.End = max(line.End, ends[number])
	return line
}
