package expr

import (
	"wfc/internal/diag"
	"wfc/internal/lang/pymath"
)

// Placeholder is one pair of braces in a formula.
type Placeholder struct {
	Span
	Tree   Tree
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
		return Placeholder{Span: p.Span, Tree: Tree{Root: p.program.root, Source: p.program.text}, Format: p.format}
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

// TreeOf returns the tree of a formula in the default syntax. That of plain text is one NodeQuoted, and that of a JSONPath has no Root.
// sources has the text of each placeholder that becomes source, by its position among all. The tree numbers only the other placeholders.
func TreeOf(formula Formula, sources map[int]string) (Tree, *diag.Diagnostic) {
	text := formula.Facts().Text
	whole := Tree{Root: &Node{Kind: NodeQuoted, End: len(text.Value)}, Source: text}
	if t, isTemplate := formula.(*template); isTemplate {
		for _, s := range t.segments {
			whole.Root.Name += s.literal
			if s.placeholder != nil {
				whole.Root.Name += placeholderMark
			}
		}
		return whole, nil
	}
	c := formula.(*calculation)
	if c.form == queryForm {
		return Tree{}, nil
	}
	rest := c.ready
	if rest == nil || len(sources) > 0 {
		var diagnostic *diag.Diagnostic
		rest, diagnostic = c.compileSpliced(c.rewrite(func(i int) string {
			if source, isSource := sources[i]; isSource {
				return source
			}
			return placeholderMark
		}))
		if diagnostic != nil {
			return Tree{}, diagnostic
		}
	}
	if p, isProgram := rest.(*program); isProgram {
		return Tree{p.root, p.text, p.isCalculation}, nil
	}
	whole.Root.Name = rest.show(nil)
	return whole, nil
}
