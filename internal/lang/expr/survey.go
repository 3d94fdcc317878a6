package expr

import (
	"slices"
	"strings"

	"wfc/internal/blender"
	"wfc/internal/diag"
	"wfc/internal/value"
)

// analyser walks a parsed expression, in every branch, to note its facts and to
// check the functions and $AUTO_ values that it names.
type analyser struct {
	facts      *Facts
	text       *diag.Text
	bound      []string // the variables of the comprehensions round the node
	diagnostic *diag.Diagnostic
}

func analyse(p *parser, root *node, facts *Facts) *diag.Diagnostic {
	s := &analyser{facts: facts, text: p.text}
	s.visit(root)
	for _, t := range p.tokens {
		if t.kind == tokenSymbol && (t.text == "&&" || t.text == "||" || t.text == "!") {
			facts.extension(Span{p.text, t.start, t.end}, "the operator "+t.text)
		}
	}
	return s.diagnostic
}

func (s *analyser) span(n *node) Span { return Span{s.text, n.start, n.end} }

func (s *analyser) visit(n *node) {
	if read, ok := s.read(n); ok {
		s.facts.Reads = append(s.facts.Reads, read)
		if read.Member != "" {
			s.facts.extension(s.span(n), "a path")
		}
		return
	}
	s.inspect(n)
	if n.kind != nodeComprehension {
		for _, child := range n.children {
			s.visit(child)
		}
		return
	}
	outer := len(s.bound)
	for _, clause := range n.children[1:] {
		s.visit(clause.children[0])
		if clause.kind == nodeFor {
			s.bound = append(s.bound, clause.text)
		}
	}
	s.visit(n.children[0])
	s.bound = s.bound[:outer]
}

// read recognises name, name.member and name['member'].
func (s *analyser) read(n *node) (Read, bool) {
	root, member := n, ""
	switch {
	case n.kind == nodeMember:
		root, member = n.children[0], n.text
	case n.kind == nodeIndex && n.children[1].literal.AsString() != "":
		root, member = n.children[0], n.children[1].literal.AsString()
	}
	switch {
	case root.kind != nodeName || slices.Contains(s.bound, root.text):
		return Read{}, false
	case strings.Contains(member, placeholderMark) && IsParameterPrefix(root.text):
		return builtRead(s.span(n), member), true
	case strings.Contains(member, placeholderMark):
		member = ""
	}
	at := s.span(root)
	if IsPrefix(root.text) {
		at = s.span(n)
	}
	return Read{Span: at, Name: root.text, Member: member}, true
}

func (s *analyser) inspect(n *node) {
	switch n.kind {
	case nodeBuilt:
		// {k}0 and 0.{k} build numbers.
		if literal := strings.ReplaceAll(n.text, placeholderMark, ""); literal == "" || startsWord(n.text) && strings.Trim(literal, "0123456789.") != "" {
			s.facts.Reads = append(s.facts.Reads, builtRead(s.span(n), n.text))
		}
	case nodeAuto:
		s.checkAuto(n)
	case nodeCall:
		s.checkCall(n)
	case nodeComparison:
		s.noteComparisons(n)
	case nodeList, nodeComprehension:
		s.facts.extension(s.span(n), "a list in an expression")
	case nodeMember, nodeIndex:
		s.facts.extension(s.span(n), "a path")
	case nodeLiteral:
		if n.literal.IsNull() {
			s.facts.extension(s.span(n), "null in an expression")
		}
	case nodeArithmetic:
		if n.text == "+" && (isText(n.children[0]) || isText(n.children[1])) {
			s.facts.extension(s.span(n), "+ on text")
		}
	}
}

func isText(n *node) bool { return n.kind == nodeQuoted || n.literal.Kind() == value.KindString }

func (s *analyser) reject(diagnostic *diag.Diagnostic) {
	if s.diagnostic == nil {
		s.diagnostic = diagnostic
	}
}

func (s *analyser) checkAuto(n *node) {
	s.facts.UsesAuto = true
	if n.start > 0 || n.end < len(s.text.Value) {
		s.facts.extension(s.span(n), "$AUTO_ in an expression")
	}
	if _, known := blender.FindAuto(n.text); !known && !strings.Contains(n.text, placeholderMark) {
		diagnostic := diag.Errorf(diag.UnknownName, s.span(n).Range(), "unknown value $%s", n.text)
		if closest := diag.Closest(n.text, blender.AutoNames()); closest != "" {
			diagnostic.Notef("did you mean $%s?", closest)
		}
		s.reject(diagnostic)
	}
}

func (s *analyser) checkCall(n *node) {
	name := Span{s.text, n.start, n.start + len(n.text)}
	f, known := findFunction(n.text)
	switch count := len(n.children); {
	case !known:
		s.reject(diag.Errorf(diag.BadExpression, name.Range(), "unknown function %q", n.text).Suggest(n.text, functionNames))
	case count < f.least || count > f.most:
		s.reject(diag.Errorf(diag.BadExpression, s.span(n).Range(), "%s takes %s, not %d", n.text, f.arity(), count))
	case f.added:
		s.facts.extension(name, "the function "+n.text)
	case count == 1 && (n.text == "min" || n.text == "max"):
		s.facts.extension(name, n.text+" of a list")
	}
}

func (s *analyser) noteComparisons(n *node) {
	note := func(name, literal *node) {
		if read, ok := s.read(name); ok && literal.kind == nodeLiteral && (read.Member == "" || IsPrefix(read.Name)) {
			s.facts.Comparisons = append(s.facts.Comparisons, Comparison{s.span(literal), read, literal.literal})
		} else if literal.kind == nodeLiteral && name.kind == nodeQuoted && name.text == placeholderMark {
			s.noteQuoted(name, literal)
		}
	}
	for i, operator := range n.operators {
		left, right := n.children[i], n.children[i+1]
		switch operator {
		case "==", "!=":
			note(left, right)
			note(right, left)
		case "in", "not in":
			s.facts.extension(s.span(n), "the operator "+operator)
			if right.kind == nodeList {
				for _, item := range right.children {
					note(left, item)
				}
			}
		}
	}
}

// noteQuoted handles '{wood}' == 'oak', where the name is in the placeholder's source.
func (s *analyser) noteQuoted(quoted, literal *node) {
	at := Span{s.text, quoted.start + 1, quoted.end - 1}
	if name := strings.Trim(at.Range().Text(), "{}"); IsName(name) {
		read := Read{Span: at, Name: name, Use: Printed}
		s.facts.Comparisons = append(s.facts.Comparisons, Comparison{s.span(literal), read, literal.literal})
	}
}
