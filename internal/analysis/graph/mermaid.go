package graph

import (
	"fmt"
	"strings"
	"unicode"
)

// Mermaid returns the graph as a flowchart.
func (g *Graph) Mermaid() string {
	var out strings.Builder
	out.WriteString("flowchart TD\n")
	g.root.writeMermaid(&out, "  ")
	for _, e := range g.edges {
		arrow, label := "-->", e.label
		if e.kind != nextEdge {
			arrow = "-.->"
		}
		if e.kind == repeatEdge {
			label = "repeat"
		}
		if label != "" {
			arrow += "|" + label + "|"
		}
		fmt.Fprintf(&out, "  %s %s %s\n", e.from.id, arrow, e.to.id)
	}
	return out.String() + "  classDef idle stroke-dasharray: 4 3, opacity: 0.6\n"
}

func (f *cluster) writeMermaid(out *strings.Builder, indent string) {
	for _, n := range f.nodes {
		symbol := [...]string{
			callSymbol: `["%s"]`, setSymbol: `(["%s"])`, checkSymbol: `>"%s"]`,
			branchSymbol: `{{"%s"}}`, joinSymbol: `(("%s"))`, fileSymbol: `[["%s"]]`,
		}[n.symbol]
		if n.idle {
			symbol += ":::idle"
		}
		fmt.Fprintf(out, indent+n.id+symbol+"\n", joinLabel(n.label, escapeMermaid, "<br>"))
	}
	for _, inner := range f.clusters {
		fmt.Fprintf(out, "%ssubgraph %s[\"%s\"]\n", indent, inner.id, joinLabel(inner.label, escapeMermaid, ", "))
		inner.writeMermaid(out, indent+"  ")
		out.WriteString(indent + "end\n")
	}
}

// escapeMermaid writes as an entity each character that Mermaid, HTML or Markdown could act on in a quoted label.
func escapeMermaid(text string) string {
	var out strings.Builder
	for i, r := range text {
		rest := text[i+1:]
		switch {
		case strings.ContainsRune("\"#%&<>`*~\\|", r),
			r == '_' && (i == 0 || !isAlphanumeric(text[i-1])),             // emphasis
			r == ']' && strings.HasPrefix(rest, "("),                       // a link
			r == '$' && strings.HasPrefix(rest, "$"),                       // a formula
			r == ':' && !strings.HasPrefix(rest, " "),                      // an icon or a URL
			unicode.IsSpace(r) && strings.HasSuffix(text[:i], "direction"), // "direction LR" is a statement, even in quotes
			i == 0 && (r == '-' || r == '+'):                               // a list
			fmt.Fprintf(&out, "#%d;", r)
		default:
			out.WriteRune(r)
		}
	}
	return out.String()
}

func isAlphanumeric(c byte) bool { return c >= '0' && c <= '9' || c|0x20 >= 'a' && c|0x20 <= 'z' }
