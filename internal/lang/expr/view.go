package expr

import (
	"slices"
	"strings"

	"wfc/internal/diag"
	"wfc/internal/lang/pymath"
	"wfc/internal/value"
)

// Tree is a part of a formula, for an analysis that follows its structure and does not run it.
type Tree struct {
	Kind TreeKind
	Span
	Name      string
	Literal   value.Value
	Number    int
	Operators []string
	Children  []*Tree
}

// TreeKind says what a Tree is, and which of its fields are set.
type TreeKind uint8

// The kinds of tree.
const (
	TreeLiteral       TreeKind = iota // Literal
	TreeName                          // Name
	TreeAuto                          // Name, such as AUTO_BEVEL
	TreePlaceholder                   // the value of the formula's placeholder of this Number
	TreeText                          // the Children, printed and joined
	TreeCalculation                   // Children[0], with true as 1 and 2.0 as 2
	TreeList                          // Children
	TreeComprehension                 // Children are the item, and then TreeFor and TreeIf clauses
	TreeFor                           // for Name in Children[0]
	TreeIf                            // if Children[0]
	TreeSelection                     // Children[0][Children[1]]; Name is set if the key is written after a dot
	TreeOperation                     // the function, sign or arithmetic operator Name, applied to Children
	TreeMeasure                       // the function Name, which looks at the model of the scene
	TreeComparison                    // Children[0] Operators[0] Children[1] Operators[1] ...
	TreeNot                           // not Children[0]
	TreeAnd                           // Children[0] and Children[1]
	TreeOr                            // Children[0] or Children[1]
	TreeConditional                   // Children[1] if Children[0] else Children[2]
	TreeQuery                         // a JSONPath, which has no parts here
)

// Placeholder is one pair of braces in a formula.
type Placeholder struct {
	Span
	Tree   *Tree
	Format *pymath.Format
	// InText is set if its value is printed. In an expression, a number is an operand, and anything else becomes source.
	InText bool
	// IsJoined is set if even a number becomes source, as in w_{k}.
	IsJoined bool
	// IsAlone is set if it is a whole argument, which takes the value of a Variable that is Typed.
	IsAlone bool
}

// Placeholders lists those of a formula in the default syntax.
func Placeholders(formula Formula) (all []Placeholder) {
	view := func(p *placeholder) Placeholder {
		return Placeholder{Span: p.Span, Tree: treeOf(p.program.root, p.program.text, nil), Format: p.format}
	}
	switch f := formula.(type) {
	case *template:
		for _, s := range f.segments {
			if s.placeholder != nil {
				p := view(s.placeholder)
				p.InText, p.IsAlone = true, f.alone != nil
				all = append(all, p)
			}
		}
	case *calculation:
		for i, written := range f.placeholders {
			p := view(written)
			p.InText, p.IsJoined = f.contexts[i] == inQuotes, f.contexts[i] == joinedToWord
			all = append(all, p)
		}
	}
	return all
}

// TreeOf returns the tree of a formula in the default syntax. sources has the
// text of each placeholder that becomes source, by its position among all.
func TreeOf(formula Formula, sources map[int]string) (*Tree, *diag.Diagnostic) {
	text := formula.Facts().Text
	whole := Span{text, 0, len(text.Value)}
	if t, isTemplate := formula.(*template); isTemplate {
		joined, number := &Tree{Kind: TreeText, Span: whole}, 0
		for _, s := range t.segments {
			piece := &Tree{Kind: TreeLiteral, Span: s.Span, Literal: value.String(s.literal)}
			if s.placeholder != nil {
				piece.Kind, piece.Number = TreePlaceholder, number
				number++
			}
			joined.Children = append(joined.Children, piece)
		}
		return joined, nil
	}
	c := formula.(*calculation)
	if c.form == queryForm {
		return &Tree{Kind: TreeQuery, Span: whole}, nil
	}
	rest, left, diagnostic := c.withSources(sources)
	p, isProgram := rest.(*program)
	switch {
	case diagnostic != nil:
		return nil, diagnostic
	case !isProgram:
		return &Tree{Kind: TreeLiteral, Span: whole, Literal: value.String(rest.show(nil))}, nil
	case p.isCalculation:
		return &Tree{Kind: TreeCalculation, Span: whole, Children: []*Tree{treeOf(p.root, p.text, left)}}, nil
	}
	return treeOf(p.root, p.text, left), nil
}

// withSources compiles a calculation with some placeholders written in. left has the positions of the others.
func (c *calculation) withSources(sources map[int]string) (rest remainder, left []int, diagnostic *diag.Diagnostic) {
	for i := range c.placeholders {
		if _, isSource := sources[i]; !isSource {
			left = append(left, i)
		}
	}
	if len(sources) == 0 && c.ready != nil {
		return c.ready, left, nil
	}
	rest, diagnostic = c.compileSpliced(c.rewrite(func(i int) string {
		if slices.Contains(left, i) {
			return placeholderMark
		}
		return sources[i]
	}))
	return rest, left, diagnostic
}

var treeKinds = [...]TreeKind{
	nodeLiteral: TreeLiteral, nodeName: TreeName, nodeAuto: TreeAuto, nodePlaceholder: TreePlaceholder, nodeQuoted: TreeText,
	nodeList: TreeList, nodeComprehension: TreeComprehension, nodeFor: TreeFor, nodeIf: TreeIf, nodeMember: TreeSelection, nodeIndex: TreeSelection,
	nodeCall: TreeOperation, nodeSign: TreeOperation, nodeArithmetic: TreeOperation, nodeComparison: TreeComparison, nodeNot: TreeNot,
	nodeLogic: TreeAnd, nodeConditional: TreeConditional,
}

// treeOf takes the position, among those of the whole formula, of each placeholder in the source.
func treeOf(n *node, source *diag.Text, placeholders []int) *Tree {
	t := &Tree{Kind: treeKinds[n.kind], Span: Span{source, n.start, n.end}, Name: n.text, Literal: n.literal, Operators: n.operators}
	for _, child := range n.children {
		t.Children = append(t.Children, treeOf(child, source, placeholders))
	}
	switch {
	case n.kind == nodePlaceholder:
		t.Number = placeholders[n.number]
	case n.kind == nodeQuoted:
		for i, piece := range strings.Split(n.text, placeholderMark) {
			if i > 0 {
				t.Children = append(t.Children, &Tree{Kind: TreePlaceholder, Span: t.Span, Number: placeholders[n.number+i-1]})
			}
			t.Children = append(t.Children, &Tree{Kind: TreeLiteral, Span: t.Span, Literal: value.String(piece)})
		}
	case n.kind == nodeMember:
		t.Children = append(t.Children, &Tree{Kind: TreeLiteral, Span: Span{source, n.end - len(n.text), n.end}, Literal: value.String(n.text)})
	case n.kind == nodeLogic && n.text == "||":
		t.Kind = TreeOr
	case n.kind == nodeCall && n.function.measures:
		t.Kind = TreeMeasure
	}
	return t
}
