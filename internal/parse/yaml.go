package parse

import (
	"errors"
	"io"
	"strings"
	"unicode/utf8"

	"gopkg.in/yaml.v3"

	"wfc/internal/diag"
	"wfc/internal/value"
)

// converter turns yaml.v3's nodes into ours. It does what that library leaves to
// its caller: merges, repeated keys, PyYAML's types, ends of ranges, and limits.
type converter struct {
	*document
	lines    []int // the offset of each line, as YAML counts them
	anchored map[*yaml.Node]*node
	depth    int
	nodes    int // so far, counting an alias as all that it stands for
	fatal    *diag.Diagnostic
}

func decodeYAML(text string) (documents []*yaml.Node, err error) {
	decoder := yaml.NewDecoder(strings.NewReader(text))
	for len(documents) < 2 {
		document := new(yaml.Node)
		if err := decoder.Decode(document); errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return nil, err
		}
		if root := document.Content[0]; root.Kind != yaml.ScalarNode || root.Value != "" {
			documents = append(documents, root)
		}
	}
	return documents, nil
}

func (d *document) readYAML() (*node, *diag.Diagnostic) {
	if at := firstNodeTooMany(d.source.Text); at >= 0 {
		return nil, tooManyNodes(d.source.Range(at, at))
	}
	documents, err := decodeYAML(d.source.Text)
	if err != nil {
		return nil, syntaxError(d.source, err)
	}
	if len(documents) == 0 {
		return &node{at: d.source.Range(0, 0)}, nil
	}
	c := &converter{document: d, lines: yamlLines(d.source.Text), anchored: map[*yaml.Node]*node{}}
	if len(documents) > 1 {
		start := c.start(documents[1])
		return nil, diag.Errorf(diag.Syntax, d.source.Range(start, start), "a second YAML document starts here; a file holds only one")
	}
	root := c.convert(documents[0], false)
	return root, c.fatal
}

// yamlLines differs from the source's own lines only in that YAML also ends a
// line at U+0085, U+2028 and U+2029.
func yamlLines(text string) []int {
	lines := []int{0}
	for i, r := range text {
		if isLineBreak(r) && !strings.HasPrefix(text[i:], "\r\n") {
			lines = append(lines, i+utf8.RuneLen(r))
		}
	}
	return lines
}

func (c *converter) start(y *yaml.Node) int {
	if y.Line > len(c.lines) {
		return len(c.source.Text)
	}
	return c.source.Advance(c.lines[max(y.Line, 1)-1], max(y.Column, 1)-1)
}

// skipProperties steps over a node's &anchor and !tag, and the comments after them.
// yaml.v3 drops the tag "!" without a trace, so only the source can tell of it.
func (c *converter) skipProperties(y *yaml.Node) (start int, isTagged bool) {
	text := c.source.Text
	rest := text[c.start(y):]
	if y.Kind == yaml.ScalarNode && y.Value == "" && y.Style == 0 { // it has nothing but properties
		return len(text) - len(rest), false
	}
	for hasProperty := false; rest != ""; hasProperty = true {
		var end int
		switch {
		case y.Anchor != "" && strings.HasPrefix(rest, "&"+y.Anchor):
			end = 1 + len(y.Anchor)
		case rest[0] == '!':
			isTagged, end = true, strings.IndexFunc(rest, isBlank)
		case rest[0] == '#' && hasProperty:
			end = strings.IndexFunc(rest, isLineBreak)
		default:
			return len(text) - len(rest), isTagged
		}
		if end < 0 {
			break
		}
		rest = strings.TrimLeftFunc(rest[end:], isBlank)
	}
	return len(text), isTagged
}

func (c *converter) convert(y *yaml.Node, inFlow bool) *node {
	start, isTagged := c.skipProperties(y)
	n := &node{at: c.source.Range(start, start), inFlow: inFlow}
	c.nodes++
	switch {
	case c.fatal != nil:
		return n
	case y.Kind == yaml.AliasNode:
		n.at.End = min(start+1+len(y.Value), len(c.source.Text))
		target := c.anchored[y.Alias]
		if target == nil {
			c.fatal = diag.Errorf(diag.Syntax, n.at, "the alias *%s is inside its own anchor", y.Value)
			return n
		}
		c.nodes += target.count
		if c.nodes > maxNodes {
			c.fatal = tooManyNodes(n.at)
		}
		return target
	case y.Kind == yaml.ScalarNode:
		c.scalar(y, n, isTagged)
	case c.depth == maxDepth:
		c.fatal = tooDeep(n.at)
	default:
		c.depth++
		c.collection(y, n)
		c.depth--
	}
	if y.Anchor != "" {
		c.anchored[y] = n
	}
	return n
}

func (c *converter) scalar(y *yaml.Node, n *node, isTagged bool) {
	switch {
	case y.Style&yaml.DoubleQuotedStyle != 0:
		n.quoting = doubleQuoted
	case y.Style&yaml.SingleQuotedStyle != 0:
		n.quoting = singleQuoted
	case y.Style&(yaml.LiteralStyle|yaml.FoldedStyle) != 0:
		n.quoting = block
	}
	n.text, n.value = y.Value, value.String(y.Value)
	if n.at.Start < len(c.source.Text) {
		n.at.End = scalarEnd(c.source.Text, n.at.Start, n.quoting, n.text)
	}
	switch {
	case y.Style&yaml.TaggedStyle != 0:
		c.applyTag(y.Tag, n)
	case isTagged: // "! lid" would lose its "not"
		c.badTag("!", n)
	case n.quoting == plain:
		n.resolve()
	}
}

func (c *converter) applyTag(tag string, n *node) {
	if tag == "!!str" {
		return
	}
	n.resolve()
	switch kind := n.value.Kind(); {
	case tag == "!!float" && n.value.IsNumber():
		n.value = value.Float(n.value.Float())
	case tag == "!!int" && kind == value.KindInt, tag == "!!bool" && kind == value.KindBool, tag == "!!null" && kind == value.KindNull:
	default:
		c.badTag(tag, n)
	}
}

func (c *converter) badTag(tag string, n *node) {
	n.broken = true
	c.errorf(diag.Syntax, n.at, "the YAML tag %s cannot be applied here", tag).Notef("text that starts with ! needs quotes")
}

func (c *converter) collection(y *yaml.Node, n *node) {
	isFlow := y.Style&yaml.FlowStyle != 0
	n.kind = sequence
	if y.Kind == yaml.MappingNode {
		n.kind = mapping
	}
	if y.Style&yaml.TaggedStyle != 0 && y.Tag != "!!map" && y.Tag != "!!seq" {
		c.badTag(y.Tag, n)
	}
	for i, child := range y.Content {
		converted := c.convert(child, isFlow)
		if n.kind == mapping && i%2 == 0 {
			n.keys = append(n.keys, converted)
		} else {
			n.items = append(n.items, converted)
		}
		if child.Kind == yaml.AliasNode {
			n.at.End = min(c.start(child)+1+len(child.Value), len(c.source.Text))
		} else {
			n.at.End = max(n.at.End, converted.at.End)
		}
	}
	if isFlow {
		rest := c.source.Text[n.at.End:]
		if closing := len(rest) - len(strings.TrimLeft(rest, " \t\r\n,[{")); closing < len(rest) && strings.ContainsAny(rest[closing:closing+1], "]}") {
			n.at.End += closing + 1
		}
	}
	if c.fatal != nil {
		return
	}
	if n.kind == mapping && c.checkKeys(n, isFlow) {
		c.dropRepeatedKeys(n)
		c.merge(n)
	}
	c.fatal = n.measure()
}
