package syntax

import (
	"strings"

	"wfc/internal/limit"
)

// yaml.v3 builds a whole tree before anything can count it, at 200 bytes and a
// microsecond a node: 16 MB of "1," would take gigabytes. So a file that could
// hold too many nodes is skimmed first. The skim counts only what is sure to be a
// node, and leaves the exact count to the converter.

// nodeLimitOffset scans YAML text without parsing it, and returns the byte offset of the content of the line on which the node count
// exceeds limit.FileNodes. It returns -1 if its count, which may be too low, stays within the limit.
func nodeLimitOffset(text string) int {
	if len(text) <= limit.FileNodes.Max() {
		return -1
	}
	var c nodeCounter
	offset, scalarIndent := 0, -1
	for line := range strings.Lines(text) {
		content := strings.TrimLeft(line, " ")
		indent := len(line) - len(content)
		if isInBlockScalar := scalarIndent >= 0 && (indent > scalarIndent || strings.TrimSpace(content) == ""); !isInBlockScalar {
			scalarIndent = -1
			if end := c.skim(content); c.nodes > limit.FileNodes.Max() {
				return offset + indent
			} else if end < len(content) && content[end] != '#' {
				scalarIndent = indent
			}
		}
		offset += len(line)
	}
	return -1
}

type nodeCounter struct {
	nodes int
	depth int  // of [ ] and { }
	quote byte // that is open
}

// skim counts up to a line's end, its comment, or the | or > of a block scalar, and returns where it stopped.
func (c *nodeCounter) skim(line string) int {
	startsNode := true
	for i := 0; i < len(line) && c.nodes <= limit.FileNodes.Max(); i++ {
		b, isBeforeSpace := line[i], i+1 == len(line) || line[i+1] <= ' '
		switch {
		case c.quote == '"' && b == '\\':
			i++
		case c.quote != 0:
			if b == c.quote {
				c.quote, startsNode = 0, true // so that '' opens it again
			}
		case b <= ' ':
		case b == '#' && (i == 0 || line[i-1] <= ' '), startsNode && (b == '|' || b == '>'):
			return i
		case startsNode && (b == '"' || b == '\''):
			c.quote = b
		case (startsNode || c.depth > 0) && (b == '[' || b == '{'):
			c.depth, startsNode = c.depth+1, true
		case c.depth > 0 && (b == ']' || b == '}'):
			c.depth--
		case c.depth > 0 && b == ',', isBeforeSpace && (b == ':' || startsNode && (b == '-' || b == '?')):
			c.nodes, startsNode = c.nodes+1, true
		case startsNode && (b == '&' || b == '!'): // an anchor or a tag comes before the node
			i += max(strings.IndexAny(line[i:], " ,\n")-1, 0)
		default:
			startsNode = false
		}
	}
	return len(line)
}
