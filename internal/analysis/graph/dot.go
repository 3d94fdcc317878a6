package graph

import (
	"fmt"
	"strings"
)

// DOT returns the graph for Graphviz.
func (g *Graph) DOT() string {
	var out strings.Builder
	fmt.Fprintf(&out, "digraph workflow {\n  label=%s\n", dotLabel(g.root.label...))
	out.WriteString(`  labelloc=t
  fontname=Helvetica
  ranksep=0.3
  node [fontname=Helvetica, fontsize=11, style=filled, fillcolor=white]
  edge [fontname=Helvetica, fontsize=10]
`)
	g.root.writeDOT(&out, "  ")
	for _, e := range g.edges {
		style := [...]string{
			nextEdge:       "",
			repeatEdge:     `, style=dotted, color="#3b6fb6", constraint=false`,
			dependencyEdge: `, style=dashed, color="#b3541e", fontcolor="#b3541e", constraint=false`,
		}[e.kind]
		fmt.Fprintf(&out, "  %s -> %s [label=%s%s]\n", e.from.id, e.to.id, dotLabel(e.label), style)
	}
	return out.String() + "}\n"
}

func (f *cluster) writeDOT(out *strings.Builder, indent string) {
	for _, n := range f.nodes {
		symbol := [...]string{
			callSymbol: "box", setSymbol: "ellipse", checkSymbol: "cds, margin=0.2",
			branchSymbol: "hexagon", joinSymbol: "point", fileSymbol: "component",
		}[n.symbol]
		if n.idle {
			symbol += `, style="filled,dashed", color=gray55, fontcolor=gray45`
		}
		fmt.Fprintf(out, "%s%s [label=%s, shape=%s]\n", indent, n.id, dotLabel(n.label...), symbol)
	}
	for _, inner := range f.clusters {
		style := [...]string{
			blockCluster: `style=filled, fillcolor="#f6f6f6"`,
			loopCluster:  `style="filled,rounded", fillcolor="#e8f0fb"`,
			fileCluster:  `style="filled,bold", fillcolor="#eaf6ea"`,
		}[inner.kind]
		fmt.Fprintf(out, "%ssubgraph cluster_%s {\n%[1]s  graph [label=%[3]s, labeljust=l, fontsize=11, color=gray50, %s]\n",
			indent, inner.id, dotLabel(inner.label...), style)
		inner.writeDOT(out, indent+"  ")
		out.WriteString(indent + "}\n")
	}
}

// dotLabel also escapes &, since Graphviz reads entities in plain labels.
func dotLabel(lines ...string) string {
	return `"` + joinLabel(lines, strings.NewReplacer(`\`, `\\`, `"`, `\"`, "&", "&amp;").Replace, `\n`) + `"`
}
