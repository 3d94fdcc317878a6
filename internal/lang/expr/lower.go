package expr

import (
	"strconv"

	"github.com/Knetic/govaluate"

	"wfc/internal/diag"
	"wfc/internal/lang/pymath"
	"wfc/internal/value"
)

// govaluate evaluates every expression, but cannot parse this language, so the
// tree is lowered to its tokens.
//
// Its operators are strict about types, and silently loose where they are not
// ('a' + 1 is "a1"). So each node is lowered to the shape that its parent needs:
// a number, a truth or anything. With that, its own + - * /, comparisons, && ||
// and ?: do the work unchecked. What Python does differently (// % **, equality
// of mixed kinds) is a function token. Whatever reads data (a name, a path, a
// placeholder, a comprehension) is a variable token, whose name is the number of
// a slot in the program.

// level is one of govaluate's precedences. Parentheses cost time at every
// evaluation, so they are written only where the levels call for them.
type level uint8

const (
	levelTernary level = iota
	levelOr
	levelAnd
	levelComparison
	levelSum
	levelProduct
	levelPrefix
	levelAtom
)

type lowerer struct {
	program *program
	tokens  []govaluate.ExpressionToken
	bound   []boundName
}

// boundName is a comprehension's variable, which lives in one of the frame's temporaries.
type boundName struct {
	name      string
	temporary int
}

// routine evaluates one node of a program through govaluate.
type routine func(*frame) (any, *diag.Diagnostic)

func (l *lowerer) routine(n *node, want operandType) routine {
	outer := l.tokens
	l.tokens = nil
	l.lower(n, want, levelTernary)
	expression, err := govaluate.NewEvaluableExpressionFromTokens(l.tokens)
	l.tokens = outer
	if err != nil {
		return func(*frame) (any, *diag.Diagnostic) { return nil, unplaced(diag.BadExpression, "%v", err) }
	}
	expression.ChecksTypes = false
	return func(f *frame) (any, *diag.Diagnostic) {
		result, err := expression.Eval(f)
		if err != nil {
			return nil, asDiagnostic(err)
		}
		return result, nil
	}
}

func (l *lowerer) put(kind govaluate.TokenKind, content any) {
	l.tokens = append(l.tokens, govaluate.ExpressionToken{Kind: kind, Value: content})
}

// group writes an operation of one level where its parent needs another.
func (l *lowerer) group(own, needed level, write func()) {
	if own >= needed {
		write()
		return
	}
	l.put(govaluate.CLAUSE, '(')
	write()
	l.put(govaluate.CLAUSE_CLOSE, ')')
}

func (l *lowerer) infix(kind govaluate.TokenKind, symbol string, own, needed level, left, right *node, leftType, rightType operandType) {
	l.group(own, needed, func() {
		l.lower(left, leftType, own)
		l.put(kind, symbol)
		l.lower(right, rightType, own+1)
	})
}

func (l *lowerer) prefix(symbol string, operand *node, want operandType, needed level) {
	l.group(levelPrefix, needed, func() {
		l.put(govaluate.PREFIX, symbol)
		l.lower(operand, want, levelAtom)
	})
}

func (l *lowerer) ternary(test *node, needed level, then, otherwise func()) {
	l.group(levelTernary, needed, func() {
		l.lower(test, truthType, levelOr)
		l.put(govaluate.TERNARY, "?")
		then()
		l.put(govaluate.TERNARY, ":")
		otherwise()
	})
}

// call writes a function token whose faults point at the node.
func (l *lowerer) call(at *node, apply operation, count int, argument func(i int)) {
	p := l.program
	l.put(govaluate.FUNCTION, govaluate.ExpressionFunction(func(args ...any) (any, error) {
		result, diagnostic := apply(args)
		if diagnostic != nil {
			return nil, raised{p.place(diagnostic, at)}
		}
		return result, nil
	}))
	l.put(govaluate.CLAUSE, '(')
	for i := range count {
		if i > 0 {
			l.put(govaluate.SEPARATOR, ",")
		}
		argument(i)
	}
	l.put(govaluate.CLAUSE_CLOSE, ')')
}

// apply calls a function on nodes. The last shape serves all remaining ones.
func (l *lowerer) apply(at *node, op operation, args []*node, types ...operandType) {
	l.call(at, op, len(args), func(i int) { l.lower(args[i], types[min(i, len(types)-1)], levelTernary) })
}

func (l *lowerer) slot(at *node, want operandType, get routine) {
	l.put(govaluate.VARIABLE, strconv.Itoa(len(l.program.slots)))
	l.program.slots = append(l.program.slots, slot{at, want, get})
}

func (l *lowerer) lower(n *node, want operandType, needed level) {
	switch {
	case n.kind == nodeLiteral:
		l.literal(n, want)
	case n.isData():
		l.slot(n, want, l.operandReader(n))
	case n.kind == nodeConditional:
		l.ternary(n.children[0], needed,
			func() { l.lower(n.children[1], want, levelOr) },
			func() { l.lower(n.children[2], want, levelOr) })
	case n.kind == nodeArithmetic && want == numberType:
		l.arithmetic(n, true, needed)
	case n.yields == want || n.yields == numberType && want == anyType:
		l.operation(n, needed)
	case n.yields == truthType && want != divisorType:
		l.ternary(n, needed, func() { l.put(govaluate.NUMERIC, 1.0) }, func() { l.put(govaluate.NUMERIC, 0.0) })
	default:
		l.call(n, func(args []any) (any, *diag.Diagnostic) { return convert(args[0], want) },
			1, func(int) { l.lower(n, anyType, levelTernary) })
	}
}

func (l *lowerer) literal(n *node, want operandType) {
	operand, _ := convert(box(n.literal), want)
	switch operand.(type) {
	case float64:
		l.put(govaluate.NUMERIC, operand)
	case bool:
		l.put(govaluate.BOOLEAN, operand)
	case string:
		l.put(govaluate.STRING, operand)
	default: // null, or a fault that counts only if this branch is taken
		l.slot(n, want, func(*frame) (any, *diag.Diagnostic) { return box(n.literal), nil })
	}
}

// operation writes a node in its own shape.
func (l *lowerer) operation(n *node, needed level) {
	switch n.kind {
	case nodeArithmetic:
		l.arithmetic(n, n.isNumeric(), needed)
	case nodeComparison:
		l.comparisons(n, needed)
	case nodeNot:
		l.prefix("!", n.children[0], truthType, needed)
	case nodeLogic:
		own := levelOr
		if n.text == "&&" {
			own = levelAnd
		}
		l.infix(govaluate.LOGICALOP, n.text, own, needed, n.children[0], n.children[1], truthType, truthType)
	case nodeSign:
		if n.text == "+" {
			l.lower(n.children[0], numberType, needed)
		} else {
			l.prefix("-", n.children[0], numberType, needed)
		}
	case nodeList:
		l.apply(n, makeList, n.children, anyType)
	default:
		f, _ := findFunction(n.text)
		l.apply(n, f.apply, n.children, f.takes)
	}
}

func (l *lowerer) arithmetic(n *node, numeric bool, needed level) {
	left, right := n.children[0], n.children[1]
	switch n.text {
	case "+", "-":
		if !numeric {
			l.apply(n, add, n.children, anyType)
			return
		}
		l.infix(govaluate.MODIFIER, n.text, levelSum, needed, left, right, numberType, numberType)
	case "*":
		l.infix(govaluate.MODIFIER, n.text, levelProduct, needed, left, right, numberType, numberType)
	case "/":
		l.infix(govaluate.MODIFIER, n.text, levelProduct, needed, left, right, numberType, divisorType)
	case "//":
		l.pythonOperator(n, pymath.FloorDiv, divisorType)
	case "%":
		l.pythonOperator(n, pymath.Mod, divisorType)
	default:
		l.pythonOperator(n, pymath.Pow, numberType)
	}
}

// pythonOperator binds a literal right side into the function. govaluate allocates
// twice more for a second argument, and i % 2 is common.
func (l *lowerer) pythonOperator(n *node, f func(x, y float64) float64, rightType operandType) {
	general, right := binary(n.text, f), n.children[1]
	if right.kind != nodeLiteral || !right.isNumeric() || !right.literal.Truth() {
		l.apply(n, general, n.children, numberType, rightType)
		return
	}
	y := right.literal.Float()
	l.apply(n, func(args []any) (any, *diag.Diagnostic) {
		if result := f(args[0].(float64), y); isFinite(result) {
			return result, nil
		}
		return general([]any{args[0], y})
	}, n.children[:1], numberType)
}

// comparisons writes a < b < c as a < b && b < c, with b worked out once.
func (l *lowerer) comparisons(n *node, needed level) {
	if len(n.operators) == 1 {
		l.comparison(n, n.operators[0], n.children[0], n.children[1], needed)
		return
	}
	l.group(levelAnd, needed, func() {
		left := n.children[0]
		for i, operator := range n.operators {
			right := n.children[i+1]
			next := right
			if i+1 < len(n.operators) {
				right, next = l.share(right)
			}
			if i > 0 {
				l.put(govaluate.LOGICALOP, "&&")
			}
			l.comparison(n, operator, left, right, levelComparison)
			left = next
		}
	})
}

// share returns a node that evaluates n and keeps the value, and one that recalls it.
func (l *lowerer) share(n *node) (keep, recall *node) {
	temporary := l.program.newTemporary()
	keep = &node{kind: nodeKeep, yields: n.yields, start: n.start, end: n.end, number: temporary, children: []*node{n}}
	recall = &node{kind: nodeRecall, yields: n.yields, start: n.start, end: n.end, number: temporary}
	return keep, recall
}

func (l *lowerer) comparison(at *node, operator string, left, right *node, needed level) {
	numeric := left.isNumeric() || right.isNumeric()
	switch operator {
	case "in", "not in":
		numeric = false
	case "==", "!=":
		numeric = left.isNumeric() && right.isNumeric()
	}
	if numeric {
		l.infix(govaluate.COMPARATOR, operator, levelComparison, needed, left, right, numberType, numberType)
		return
	}
	l.apply(at, func(args []any) (any, *diag.Diagnostic) {
		return compare(operator, unbox(args[0]), unbox(args[1]))
	}, []*node{left, right}, anyType)
}

func makeList(args []any) (any, *diag.Diagnostic) {
	items := make([]value.Value, len(args))
	for i, arg := range args {
		var diagnostic *diag.Diagnostic
		if items[i], diagnostic = settle(arg); diagnostic != nil {
			return nil, diagnostic
		}
	}
	list := value.List(items...)
	return list, CheckSize(list.Size())
}
