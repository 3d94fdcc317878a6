package expr

import (
	"slices"
	"strings"

	"wfc/internal/diag"
	"wfc/internal/value"
)

// analyser walks a parsed expression, in every branch, to note its facts and to
// check the functions and $AUTO_ values that it names.
type analyser struct {
	facts      *Facts
	text       *diag.Text
	autos      []string
	bound      []string // the variables of the comprehensions round the node
	diagnostic *diag.Diagnostic
}

func analyse(p *parser, root *node, facts *Facts) *diag.Diagnostic {
	a := &analyser{facts: facts, text: p.text, autos: p.Dialect.Autos}
	names := 0
	for i := range p.tokens {
		if p.tokens[i].kind == tokenName || p.tokens[i].kind == tokenDollar {
			names++
		}
	}
	facts.Reads = p.reads.Slice(names)[:0]
	a.visit(root)
	for _, t := range p.tokens {
		if t.kind == tokenSymbol && (t.text == "&&" || t.text == "||" || t.text == "!") {
			facts.extension(Span{p.text, t.start, t.end}, "the operator "+t.text)
		}
	}
	return a.diagnostic
}

func (a *analyser) span(n *node) Span { return Span{a.text, n.start, n.end} }

func (a *analyser) visit(n *node) {
	if read, ok := a.read(n); ok {
		a.facts.Reads = append(a.facts.Reads, read)
		if read.Member != "" {
			a.facts.extension(a.span(n), "a path")
		}
		return
	}
	a.inspect(n)
	if n.kind != nodeComprehension {
		for _, child := range n.children {
			a.visit(child)
		}
		return
	}
	outer := len(a.bound)
	for _, clause := range n.children[1:] {
		a.visit(clause.children[0])
		if clause.kind == nodeFor {
			a.bound = append(a.bound, clause.text)
		}
	}
	a.visit(n.children[0])
	a.bound = a.bound[:outer]
}

// read recognises name, name.member and name['member'].
func (a *analyser) read(n *node) (Read, bool) {
	root, member := n, ""
	switch {
	case n.kind == nodeMember:
		root, member = n.children[0], n.text
	case n.kind == nodeIndex && n.children[1].literal.AsString() != "":
		root, member = n.children[0], n.children[1].literal.AsString()
	}
	switch {
	case root.kind != nodeName || slices.Contains(a.bound, root.text):
		return Read{}, false
	case strings.Contains(member, placeholderMark) && IsParameterPrefix(root.text):
		return builtRead(a.span(n), member), true
	case strings.Contains(member, placeholderMark):
		member = ""
	}
	at := a.span(root)
	if IsPrefix(root.text) {
		at = a.span(n)
	}
	return Read{Span: at, Name: root.text, Member: member}, true
}

func (a *analyser) inspect(n *node) {
	switch n.kind {
	case nodeBuilt:
		// {k}0 and 0.{k} build numbers.
		if literal := strings.ReplaceAll(n.text, placeholderMark, ""); literal == "" || startsWord(n.text) && strings.Trim(literal, "0123456789.") != "" {
			a.facts.Reads = append(a.facts.Reads, builtRead(a.span(n), n.text))
		}
	case nodeAuto:
		a.checkAuto(n)
	case nodeCall:
		a.checkCall(n)
	case nodeComparison:
		a.noteComparisons(n)
	case nodeList, nodeComprehension:
		a.facts.extension(a.span(n), "a list in an expression")
	case nodeMember, nodeIndex:
		a.facts.extension(a.span(n), "a path")
		a.noteResultKey(n)
	case nodeLiteral:
		if n.literal.IsNull() {
			a.facts.extension(a.span(n), "null in an expression")
		}
	case nodeArithmetic:
		if n.text == "+" && (isText(n.children[0]) || isText(n.children[1])) {
			a.facts.extension(a.span(n), "+ on text")
		}
	}
}

func (a *analyser) noteResultKey(last *node) {
	var keys []string
	n := last
	for ; n.kind == nodeMember || n.kind == nodeIndex; n = n.children[0] {
		key := n.text
		if n.kind == nodeIndex {
			key = n.children[1].literal.AsString()
		}
		if strings.Contains(key, placeholderMark) {
			key = AnyItem
		}
		keys = append(keys, key)
	}
	if n.kind != nodeName || n.text != Results || slices.Contains(a.bound, Results) || len(keys) < 2 || keys[0] == AnyItem {
		return
	}
	at := Span{a.text, last.end - len(last.text), last.end}
	if last.kind == nodeIndex {
		at = a.span(last.children[1])
	}
	slices.Reverse(keys)
	a.facts.ResultKeys = append(a.facts.ResultKeys, ResultKey{at, keys[0], keys[1 : len(keys)-1], keys[len(keys)-1]})
}

func isText(n *node) bool { return n.kind == nodeQuoted || n.literal.Kind() == value.KindString }

func (a *analyser) reject(diagnostic *diag.Diagnostic) {
	if a.diagnostic == nil {
		a.diagnostic = diagnostic
	}
}

func (a *analyser) checkAuto(n *node) {
	a.facts.UsesAuto = true
	if n.start > 0 || n.end < len(a.text.Value) {
		a.facts.extension(a.span(n), "$AUTO_ in an expression")
	}
	if !slices.Contains(a.autos, n.text) && !strings.Contains(n.text, placeholderMark) {
		diagnostic := diag.Errorf(diag.UnknownName, a.span(n).Range(), "unknown value $%s", n.text)
		if closest := diag.Closest(n.text, a.autos); closest != "" {
			diagnostic.Misspelt, diagnostic.Meant = n.text, closest
			diagnostic.Notef("did you mean $%s?", closest)
		}
		a.reject(diagnostic)
	}
}

func (a *analyser) checkCall(n *node) {
	name := Span{a.text, n.start, n.start + len(n.text)}
	if n.function == nil {
		a.reject(diag.Errorf(diag.BadExpression, name.Range(), "unknown function %q", n.text).Suggest(n.text, functionNames))
		return
	}
	switch wanted, ok := n.function.checkCount(len(n.children)); {
	case !ok:
		a.reject(diag.Errorf(diag.BadExpression, a.span(n).Range(), "%s takes %s, not %d", n.text, wanted, len(n.children)))
	case n.function.NotInRouter:
		a.facts.extension(name, "the function "+n.text)
	case n.scansList():
		a.facts.extension(name, n.text+" of a list")
	}
	if n.function.measures {
		a.facts.Measures, a.facts.Varies = true, true
	}
	if n.function.takesAngle && len(n.children) == 1 {
		at := a.span(n.children[0])
		if angle, err := value.ParseNumber(a.text.Value[at.Start:at.End]); err == nil {
			a.facts.Angles = append(a.facts.Angles, Angle{at, angle.Float()})
		}
	}
}

func (a *analyser) noteComparisons(n *node) {
	note := func(name, literal *node) {
		if read, ok := a.read(name); ok && literal.kind == nodeLiteral && (read.Member == "" || IsPrefix(read.Name)) {
			a.facts.Comparisons = append(a.facts.Comparisons, Comparison{a.span(literal), read, literal.literal})
		} else if literal.kind == nodeLiteral && name.kind == nodeQuoted && name.text == placeholderMark {
			a.noteQuoted(name, literal)
		}
	}
	for i, operator := range n.operators {
		left, right := n.children[i], n.children[i+1]
		switch operator {
		case "==", "!=":
			note(left, right)
			note(right, left)
		case "in", "not in":
			a.facts.extension(a.span(n), "the operator "+operator)
			if left.literal.Kind() == value.KindString {
				a.facts.TestedKeys = append(a.facts.TestedKeys, left.literal.AsString())
			}
			if right.kind == nodeList {
				for _, item := range right.children {
					note(left, item)
				}
			}
		}
	}
}

// noteQuoted handles '{wood}' == 'oak', where the name is in the placeholder's source.
func (a *analyser) noteQuoted(quoted, literal *node) {
	at := Span{a.text, quoted.start + 1, quoted.end - 1}
	if name := strings.Trim(at.Range().Text(), "{}"); IsName(name) {
		read := Read{Span: at, Name: name, Use: Printed}
		a.facts.Comparisons = append(a.facts.Comparisons, Comparison{a.span(literal), read, literal.literal})
	}
}
