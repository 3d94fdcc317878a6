package bundle

import (
	"fmt"
	"slices"
	"strings"

	"wfc/internal/diag"
	"wfc/internal/emit"
	"wfc/internal/lang/syntax"
)

// listing is the text of a bundle, in which each line knows where it came from.
type listing struct {
	text string
	// origins has the nodes that come from the source, in the order of the text.
	origins []origin
}

// origin is a node of a bundle, with its place in the source.
type origin struct {
	node *emit.Node
	at   diag.Range
	step *step // nil outside the steps
}

// originAt returns the origin of the line that a range of the bundle starts in.
func (l *listing) originAt(at diag.Range) origin {
	after := slices.IndexFunc(l.origins, func(o origin) bool { return o.node.Start > at.Start })
	if after < 0 {
		after = len(l.origins)
	}
	return l.origins[after-1]
}

// commenter copies the comments of the top file to the nodes of its bundle.
type commenter struct {
	listing
	source *diag.Source
	steps  map[*emit.Node]*step
	// comments holds those that are not copied yet, by line.
	comments map[int]diag.Range
	visited  map[int]bool // the lines whose comments have been looked for
}

// list writes a bundle with a header, and with the comments of its source. The map gives the step of each node that is one.
func list(header []string, root *emit.Node, steps map[*emit.Node]*step, source *syntax.Document) *listing {
	c := &commenter{source: source.Source, steps: steps, comments: map[int]diag.Range{}, visited: map[int]bool{}}
	c.origins = []origin{{node: root, at: source.Source.Range(0, 0)}}
	for _, comment := range source.Comments() {
		c.comments[comment.From().Line] = comment
	}
	var out []byte
	for _, sentence := range header {
		out = fmt.Appendln(out, "#", diag.Printable(sentence))
	}
	for _, n := range root.Items {
		if n.Key == "steps" || n.Kind == emit.Mapping && n.Style == emit.Block {
			n.Above = []string{""}
		}
		c.comment(n)
	}
	c.text = string(emit.PlainYAML().AppendBlock(append(out, '\n'), root, 0))
	return &c.listing
}

func (c *commenter) comment(n *emit.Node) {
	if s := c.steps[n]; s != nil {
		c.commentStep(n, s)
	}
	if !n.From.IsZero() {
		line := n.From.From().Line
		c.origins = append(c.origins, origin{node: n, at: n.From})
		c.copyAbove(n, line)
		if comment, found := c.comments[line]; found {
			delete(c.comments, line)
			n.Beside = strings.TrimSpace(comment.Text())
		}
	}
	for i := 0; i < len(n.Items) && n.Style == emit.Block; i++ {
		c.comment(n.Items[i])
	}
}

// commentStep copies the comments above a step's source and above each block around it, outermost first.
// Each goes to the first step that the source or the block has given.
func (c *commenter) commentStep(n *emit.Node, s *step) {
	c.origins = append(c.origins, origin{n, s.stack.Locate(s.source.At), s})
	sources := []diag.Range{s.source.Syntax.At}
	for block := range s.stack.Blocks() {
		sources = append(sources, block.Step.Syntax.At)
	}
	for _, at := range slices.Backward(sources) {
		if at.Source == c.source {
			c.copyAbove(n, at.From().Line)
		}
	}
}

// copyAbove copies the comments and empty lines that stand right above a line of the top file.
func (c *commenter) copyAbove(n *emit.Node, line int) {
	if c.visited[line] {
		return
	}
	c.visited[line] = true
	var above []string
	for line--; line > 0; line-- {
		written := strings.TrimSpace(c.source.Line(line).Text())
		if comment, found := c.comments[line]; written != "" && (!found || strings.TrimSpace(comment.Text()) != written) {
			break
		}
		above = append(above, written)
	}
	slices.Reverse(above)
	n.Above = append(n.Above, above...)
}
