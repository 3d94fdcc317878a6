package syntax

import (
	"errors"
	"io"
	"strings"

	"gopkg.in/yaml.v3"

	"wfc/internal/diag"
	"wfc/internal/limit"
	"wfc/internal/value"
)

// converter turns yaml.v3's nodes into ours. It does what that library leaves to
// its caller: merges, repeated keys, PyYAML's types, ends of ranges, and limits.
type converter struct {
	*reader
	text     string // what yaml.v3 read: the source, or a copy with some lines blanked
	cursor   cursor
	anchored map[*yaml.Node]*Node
	depth    int
	count    int // the nodes so far, counting an alias as all that it stands for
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

func (r *reader) readYAML(text string) (*Node, *diag.Diagnostic) {
	if at := nodeLimitOffset(text); at >= 0 {
		return nil, tooManyNodes(r.source.Range(at, at))
	}
	documents, err := decodeYAML(text)
	if err != nil {
		diagnostic := syntaxError(diag.NewSource(r.source.Name, text), err)
		diagnostic.At.Source = r.source
		return nil, diagnostic
	}
	if len(documents) == 0 {
		return &Node{At: r.source.Range(0, 0)}, nil
	}
	r.aliases = nil
	c := &converter{reader: r, text: text, cursor: newCursor(text), anchored: map[*yaml.Node]*Node{}}
	if len(documents) > 1 {
		start := c.start(documents[1])
		return nil, diag.Errorf(diag.Syntax, r.source.Range(start, start), "a second YAML document starts here; a file holds only one")
	}
	root := c.convert(documents[0], false)
	return root, c.fatal
}

func (c *converter) start(y *yaml.Node) int { return c.cursor.seek(y.Line, y.Column) }

// skipProperties steps over a node's &anchor and !tag, and the comments after them.
// yaml.v3 drops the tag "!" without a trace, so only the source can tell of it.
func (c *converter) skipProperties(y *yaml.Node) (start int, isTagged bool) {
	text := c.text
	rest := text[c.start(y):]
	if y.Kind == yaml.ScalarNode && y.Value == "" && y.Style == 0 { // it has nothing but properties
		return len(text) - len(rest), false
	}
	if y.Anchor == "" && !strings.HasPrefix(rest, "!") {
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

func (c *converter) convert(y *yaml.Node, inFlow bool) *Node {
	start, isTagged := c.skipProperties(y)
	n := c.nodes.New()
	n.At, n.InFlow = c.source.Range(start, start), inFlow
	c.count++
	switch {
	case c.fatal != nil:
		return n
	case y.Kind == yaml.AliasNode:
		n.At.End = min(start+1+len(y.Value), len(c.text))
		target := c.anchored[y.Alias]
		if target == nil {
			c.fatal = diag.Errorf(diag.Syntax, n.At, "the alias *%s is inside its own anchor", y.Value)
			return n
		}
		c.count += int(target.count)
		c.aliases = append(c.aliases, Alias{n.At, target})
		if c.count > limit.FileNodes.Max() {
			c.fatal = tooManyNodes(n.At)
		}
		return target
	case y.Kind == yaml.ScalarNode:
		c.scalar(y, n, isTagged)
	case c.depth == limit.Nesting.Max():
		c.fatal = tooDeep(n.At)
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

func (c *converter) scalar(y *yaml.Node, n *Node, isTagged bool) {
	switch {
	case y.Style&yaml.DoubleQuotedStyle != 0:
		n.Style = DoubleQuoted
	case y.Style&yaml.SingleQuotedStyle != 0:
		n.Style = SingleQuoted
	case y.Style&(yaml.LiteralStyle|yaml.FoldedStyle) != 0:
		n.Style = Block
	}
	n.Text, n.Value = y.Value, value.String(y.Value)
	if n.At.Start < len(c.text) {
		n.At.End = scalarEnd(c.text, n.At.Start, n.Style, n.Text)
	}
	switch {
	case y.Style&yaml.TaggedStyle != 0:
		c.applyTag(y.Tag, n)
	case isTagged: // "! lid" would lose its "not"
		c.badTag("!", n)
	case n.Style == Plain:
		n.resolve()
	}
}

func (c *converter) applyTag(tag string, n *Node) {
	if tag == "!!str" {
		n.IsTagged = true
		return
	}
	n.resolve()
	switch kind := n.Value.Kind(); {
	case tag == "!!float" && n.Value.IsNumber():
		n.Value = value.Float(n.Value.Float())
	case tag == "!!int" && kind == value.KindInt, tag == "!!bool" && kind == value.KindBool, tag == "!!null" && kind == value.KindNull:
	default:
		c.badTag(tag, n)
	}
}

func (c *converter) badTag(tag string, n *Node) {
	n.Broken = true
	c.errorf(diag.Syntax, n.At, "the YAML tag %s cannot be applied here", tag).Notef("text that starts with ! needs quotes")
}

func (c *converter) collection(y *yaml.Node, n *Node) {
	isFlow := y.Style&yaml.FlowStyle != 0
	if y.Kind == yaml.MappingNode {
		n.Kind, n.Keys, n.Items = Mapping, c.lists.Slice(len(y.Content) / 2)[:0], c.lists.Slice(len(y.Content) / 2)[:0]
	} else {
		n.Kind, n.Items = Sequence, c.lists.Slice(len(y.Content))[:0]
	}
	if y.Style&yaml.TaggedStyle != 0 && y.Tag != "!!map" && y.Tag != "!!seq" {
		c.badTag(y.Tag, n)
	}
	for i, child := range y.Content {
		converted := c.convert(child, isFlow)
		if n.Kind == Mapping && i%2 == 0 {
			n.Keys = append(n.Keys, converted)
		} else {
			n.Items = append(n.Items, converted)
		}
		if child.Kind == yaml.AliasNode {
			n.At.End = min(c.start(child)+1+len(child.Value), len(c.text))
		} else {
			n.At.End = max(n.At.End, converted.At.End)
		}
	}
	if isFlow {
		rest := c.text[n.At.End:]
		if closing := len(rest) - len(strings.TrimLeft(rest, " \t\r\n,[{")); closing < len(rest) &&
			strings.ContainsAny(rest[closing:closing+1], "]}") {
			n.At.End += closing + 1
		}
	}
	if c.fatal != nil {
		return
	}
	if n.Kind == Mapping && c.checkKeys(n, isFlow) {
		c.dropRepeatedKeys(n)
		c.merge(n)
	}
	c.fatal = n.finishCollection()
}
