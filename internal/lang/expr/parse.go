package expr

import (
	"slices"
	"strings"

	"wfc/internal/diag"
	"wfc/internal/limit"
	"wfc/internal/unit"
	"wfc/internal/value"
)

// parser reads Python's expression grammar by recursive descent. After its first
// error it sees only the end of the text, so that no rule has to check for one.
type parser struct {
	*Parser
	lexer
	next    int
	nesting int

	syntaxError *diag.Diagnostic
	// nearPlaceholder is set if the syntax error is at a placeholder or just after one. The expression may become valid once the
	// placeholder is filled, as a {op} b does when op is "+".
	nearPlaceholder bool
}

// start lexes an expression. Its tokens are valid until the next one is started.
func (p *Parser) start(text *diag.Text) *parser {
	started := &parser{Parser: p, lexer: lexer{text: text}}
	p.tokens = started.lex(p.tokens[:0])
	return started
}

func (p *parser) peek() *token {
	if p.syntaxError != nil {
		return &token{kind: tokenEnd}
	}
	return &p.tokens[p.next]
}

func (p *parser) advance() *token {
	t := p.peek()
	if t.kind != tokenEnd && t.kind != tokenInvalid {
		p.next++
	}
	return t
}

// at reports whether the next token is one of these symbols or keywords.
func (p *parser) at(texts ...string) bool {
	t := p.peek()
	return (t.kind == tokenSymbol || t.kind == tokenName) && slices.Contains(texts, t.text)
}

func (p *parser) accept(text string) bool {
	if !p.at(text) {
		return false
	}
	p.next++
	return true
}

func (p *parser) expect(text string) {
	if !p.accept(text) {
		p.unexpected(`"` + text + `"`)
	}
}

func (p *parser) unexpected(wanted string) {
	if p.syntaxError != nil {
		return
	}
	t := p.peek()
	isPlaceholder := func(t *token) bool { return t.kind == tokenPlaceholder || t.kind == tokenBuilt }
	p.nearPlaceholder = t.kind != tokenInvalid &&
		(isPlaceholder(t) || t.kind != tokenEnd && p.next > 0 && isPlaceholder(&p.tokens[p.next-1]))
	at := p.text.Locate(t.start, t.end)
	switch t.kind {
	case tokenInvalid:
		p.syntaxError = p.invalid
	case tokenEnd:
		p.syntaxError = diag.Errorf(diag.BadExpression, at, "the expression ends where %s should follow", wanted)
	default:
		p.syntaxError = diag.Errorf(diag.BadExpression, at, "expected %s, found %q", wanted, diag.Shorten(at.Text(), 40))
	}
	switch {
	case t.kind == tokenSymbol && t.text == "=":
		p.syntaxError.Notef("write == to compare; functions take no keyword arguments")
	case t.kind == tokenSymbol && t.text == "," && wanted == `")"`:
		p.syntaxError.Notef("a list is written [a, b], and a decimal 0.5")
	case t.kind == tokenName && p.next > 0 && p.tokens[p.next-1].kind == tokenNumber && unit.Mend("1"+t.text) != "":
		p.syntaxError.Notef("a unit follows its number with no space: %s", unit.Mend(p.tokens[p.next-1].text+t.text))
	case t.kind == tokenName && isKeyword(strings.ToLower(t.text)) && !isKeyword(t.text):
		p.syntaxError.Notef("write %q in lower case", strings.ToLower(t.text))
	}
}

func (p *parser) finish(root *Node) (*Node, *diag.Diagnostic) {
	if p.peek().kind != tokenEnd {
		p.unexpected("an operator or the end")
	}
	return root, p.syntaxError
}

// build completes a node that began at start and ends with the last token read.
func (p *parser) build(n *Node, start int) *Node {
	n.Start, n.End = start, p.tokens[max(p.next-1, 0)].end
	n.yields = n.inferType()
	return n
}

func (p *Parser) node(kind NodeKind, text string, children ...*Node) *Node {
	n := p.nodes.New()
	n.Kind, n.Name = kind, text
	if len(children) > 0 {
		n.Children = p.children.Slice(len(children))
		copy(n.Children, children)
	}
	return n
}

func (p *parser) nested(rule func() *Node) *Node {
	p.nesting++
	if p.nesting > limit.Nesting.Max() && p.syntaxError == nil {
		t := p.tokens[p.next-1]
		p.syntaxError = diag.Errorf(diag.Limit, p.text.Locate(t.start, t.end), "this expression is nested more than %s deep", limit.Nesting)
	}
	n := rule()
	p.nesting--
	return n
}

func (p *parser) expression() *Node {
	start := p.peek().start
	chosen := p.disjunction()
	if !p.accept("if") {
		return chosen
	}
	test := p.disjunction()
	p.expect("else")
	return p.build(p.node(NodeConditional, "", test, chosen, p.nested(p.expression)), start)
}

func (p *parser) disjunction() *Node { return p.chain(NodeLogic, p.conjunction, "||", "or") }
func (p *parser) conjunction() *Node { return p.chain(NodeLogic, p.negation, "&&", "and") }
func (p *parser) sum() *Node         { return p.chain(NodeArithmetic, p.product, "+", "-") }
func (p *parser) product() *Node     { return p.chain(NodeArithmetic, p.signed, "*", "/", "//", "%") }

// chain reads operands joined by operators that group to the left.
func (p *parser) chain(kind NodeKind, operand func() *Node, operators ...string) *Node {
	start := p.peek().start
	left := operand()
	for p.at(operators...) {
		operator := p.advance().text
		if kind == NodeLogic {
			operator = operators[0]
		}
		left = p.build(p.node(kind, operator, left, operand()), start)
	}
	return left
}

func (p *parser) negation() *Node {
	if !p.at("not", "!") {
		return p.comparison()
	}
	start := p.advance().start
	return p.build(p.node(NodeNot, "", p.nested(p.negation)), start)
}

func (p *parser) comparison() *Node {
	start := p.peek().start
	first := p.sum()
	var n *Node
	for p.at("==", "!=", "<", "<=", ">", ">=", "in", "not") {
		operator := p.advance().text
		if operator == "not" {
			p.expect("in")
			operator = "not in"
		}
		if n == nil {
			n = p.node(NodeComparison, "", first, p.sum())
		} else {
			n.Children = append(n.Children, p.sum())
		}
		n.Operators = append(n.Operators, operator)
	}
	if n == nil {
		return first
	}
	return p.build(n, start)
}

func (p *parser) signed() *Node {
	start := p.peek().start
	if p.at("-", "+") {
		sign := p.advance().text
		return p.build(p.node(NodeSign, sign, p.nested(p.signed)), start)
	}
	isPlaceholder := p.peek().kind == tokenPlaceholder
	base := p.selectors(p.atom(), start)
	if !p.accept("**") {
		return base
	}
	if isPlaceholder && base.Kind == NodePlaceholder {
		p.contexts[base.Number] = asPowerBase
	}
	return p.build(p.node(NodeArithmetic, "**", base, p.nested(p.signed)), start)
}

// selectors reads the .keys and [indexes] after a value.
func (p *parser) selectors(base *Node, start int) *Node {
	for {
		switch {
		case p.accept("."):
			if kind := p.peek().kind; kind != tokenName && kind != tokenBuilt {
				p.unexpected("a key")
			}
			base = p.build(p.node(NodeMember, p.advance().text, base), start)
			if p.at("(") && p.syntaxError == nil {
				p.refuseMethod(base)
			}
		case p.accept("["):
			index := p.nested(p.expression)
			p.expect("]")
			base = p.build(p.node(NodeIndex, "", base, index), start)
		default:
			return base
		}
	}
}

// refuseMethod reports s.split(","), and shows the function that does the same.
func (p *parser) refuseMethod(method *Node) {
	name, receiver := method.Name, diag.Shorten(p.text.Value[method.Start:method.Children[0].End], 40)
	p.unexpected("an operator or the end")
	p.syntaxError = diag.Errorf(diag.BadExpression, p.text.Locate(method.End-len(name), method.End),
		"there are no methods such as .%s(...)", name)
	switch f := FindFunction(name); {
	case f == nil:
		p.syntaxError.Suggest(name, functionNames)
	case name == "join":
		p.syntaxError.Notef("write join(..., %s)", receiver)
	case receiver == "math" || receiver == "Math":
		p.syntaxError.Notef("write %s", f.Usage)
	case f.most > 1:
		p.syntaxError.Notef("write %s(%s, ...)", name, receiver)
	default:
		p.syntaxError.Notef("write %s(%s)", name, receiver)
	}
}

func (p *parser) atom() *Node {
	t := p.peek()
	switch {
	case p.accept("("):
		n := p.nested(p.expression)
		p.expect(")")
		return n
	case p.accept("["):
		return p.list(t.start)
	case t.kind == tokenName && !isKeyword(t.text):
		return p.word()
	}
	n := p.node(NodeLiteral, t.text)
	n.Number = t.placeholder
	switch {
	case t.kind == tokenNumber:
		n.Literal = t.number
	case t.kind == tokenString && strings.Contains(t.text, placeholderMark):
		n.Kind = NodeQuoted
	case t.kind == tokenString:
		n.Literal = value.String(t.text)
	case t.kind == tokenPlaceholder:
		n.Kind = NodePlaceholder
	case t.kind == tokenBuilt:
		n.Kind = NodeBuilt
	case t.kind == tokenDollar && strings.HasPrefix(t.text, autoPrefix):
		n.Kind = NodeAuto
	case t.kind == tokenDollar:
		p.unexpected("a value")
		p.syntaxError.Notef("this is an expression already: leave out $ before a name, and $CALCULATE")
	default:
		p.unexpected("a value")
	}
	p.advance()
	return p.build(n, t.start)
}

func (p *parser) word() *Node {
	t := p.advance()
	n := p.node(NodeName, t.text)
	if literal, ok := literalWord(t.text); ok {
		n.Kind, n.Literal = NodeLiteral, literal
	} else if p.accept("(") {
		n.Kind, n.Function = NodeCall, FindFunction(t.text)
		n.Children, _ = p.items(")")
	}
	return p.build(n, t.start)
}

// items parses comma-separated expressions and the closing bracket after them. The brackets may instead hold a single comprehension, as
// in sum(x for x in xs), and isComprehension is then true.
func (p *parser) items(closing string) (items []*Node, isComprehension bool) {
	for !p.at(closing) && p.syntaxError == nil {
		items = append(items, p.nested(p.expression))
		if len(items) == 1 && p.at("for") {
			items[0], isComprehension = p.comprehension(items[0]), true
			break
		}
		if !p.accept(",") {
			break
		}
	}
	p.expect(closing)
	return items, isComprehension
}

func (p *parser) list(start int) *Node {
	items, isComprehension := p.items("]")
	if isComprehension {
		return p.build(items[0], start)
	}
	return p.build(p.node(NodeList, "", items...), start)
}

func (p *parser) comprehension(item *Node) *Node {
	n := p.node(NodeComprehension, "", item)
	for p.at("for", "if") {
		keyword := p.advance()
		clause := p.node(NodeIf, "")
		if keyword.text == "for" {
			if t := p.peek(); t.kind != tokenName || !IsName(t.text) {
				p.unexpected("a name")
			}
			clause.Kind, clause.Name = NodeFor, p.advance().text
			p.expect("in")
		}
		clause.Children = []*Node{p.nested(p.disjunction)}
		n.Children = append(n.Children, p.build(clause, keyword.start))
	}
	return p.build(n, item.Start)
}
