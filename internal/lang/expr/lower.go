package expr

import (
	"encoding/binary"
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/Knetic/govaluate"

	"wfc/internal/diag"
	"wfc/internal/lang/pymath"
	"wfc/internal/limit"
)

// govaluate evaluates every expression, but cannot parse this language, so the
// tree is lowered to its tokens.
//
// Its operators are strict about types, and silently loose where they are not
// ('a' + 1 is "a1"). So each node is lowered to the type that its parent needs:
// a number, a truth or anything. With that, its own + - * /, comparisons, && ||
// and ?: do the work unchecked. What Python does differently (// % **, equality
// of mixed kinds) is a function token. Whatever reads data (a name, a path, a
// placeholder, a comprehension) is a variable token, whose name is the number of
// an entry of the program's variables.

// precedence is one of govaluate's. Parentheses cost time at every
// evaluation, so they are written only where the precedences call for them.
type precedence uint8

const (
	precedenceTernary precedence = iota
	precedenceOr
	precedenceAnd
	precedenceComparison
	precedenceSum
	precedenceProduct
	precedencePrefix
	precedenceAtom
)

type lowerer struct {
	program *program
	tokens  []govaluate.ExpressionToken
	// key spells the tokens. Most expressions of a file share theirs with another, as
	// w / 2 and h / 2 do, and compiling is govaluate's slowest part, so it is done once for each key.
	key       []byte
	compiled  map[string]*govaluate.EvaluableExpression
	arguments int   // those of the functions round the token that is being written
	root      *node // the node whose routine is being written
}

// prepare makes a node ready to be read as data.
func (l *lowerer) prepare(n *node) {
	if n.kind == nodeLiteral || n.kind == nodeFor || n.kind == nodeIf || n.isData() {
		for _, child := range n.children {
			l.prepare(child)
		}
	} else {
		l.routine(n, anyType)
	}
}

// routine compiles a node as a whole. Its tokens follow those of any routine that is being written, and are then dropped.
func (l *lowerer) routine(n *node, want operandType) {
	outerRoot, firstToken, keyStart := l.root, len(l.tokens), len(l.key)
	l.root = n
	l.lower(n, want, precedenceTernary)
	if n.routine = l.compiled[string(l.key[keyStart:])]; n.routine == nil {
		var err error
		if n.routine, err = govaluate.NewEvaluableExpressionFromTokens(slices.Clone(l.tokens[firstToken:])); err != nil {
			panic(fmt.Sprintf("govaluate refuses the tokens of %q: %v", l.program.text.Value, err))
		}
		n.routine.ChecksTypes = false
		if l.compiled == nil {
			l.compiled = map[string]*govaluate.EvaluableExpression{}
		}
		l.compiled[string(l.key[keyStart:])] = n.routine
	}
	l.root, l.tokens, l.key = outerRoot, l.tokens[:firstToken], l.key[:keyStart]
}

func (l *lowerer) put(kind govaluate.TokenKind, content any) {
	l.tokens = append(l.tokens, govaluate.ExpressionToken{Kind: kind, Value: content})
	l.key = append(l.key, byte(kind))
	switch content := content.(type) {
	case string:
		l.spell(content)
	case float64:
		l.key = binary.LittleEndian.AppendUint64(l.key, math.Float64bits(content))
	case bool:
		l.key = strconv.AppendBool(l.key, content)
	}
}

func (l *lowerer) spell(text string) {
	l.key = append(binary.AppendUvarint(l.key, uint64(len(text))), text...)
}

// variable writes a variable token for a node that govaluate does not calculate in this routine.
func (l *lowerer) variable(n *node, want operandType) {
	l.put(govaluate.VARIABLE, strconv.Itoa(len(l.program.variables)))
	l.program.variables = append(l.program.variables, variableToken{n, want})
}

// group writes an operation of one precedence where its parent needs another.
func (l *lowerer) group(own, needed precedence, write func()) {
	if own >= needed {
		write()
		return
	}
	l.put(govaluate.CLAUSE, '(')
	write()
	l.put(govaluate.CLAUSE_CLOSE, ')')
}

func (l *lowerer) infix(kind govaluate.TokenKind, symbol string, own, needed precedence, left, right *node, leftType, rightType operandType) {
	l.group(own, needed, func() {
		l.lower(left, leftType, own)
		l.put(kind, symbol)
		l.lower(right, rightType, own+1)
	})
}

func (l *lowerer) prefix(symbol string, operand *node, want operandType, needed precedence) {
	l.group(precedencePrefix, needed, func() {
		l.put(govaluate.PREFIX, symbol)
		l.lower(operand, want, precedenceAtom)
	})
}

func (l *lowerer) ternary(test *node, needed precedence, then, otherwise func()) {
	l.group(precedenceTernary, needed, func() {
		l.lower(test, truthType, precedenceOr)
		l.put(govaluate.TERNARY, "?")
		then()
		l.put(govaluate.TERNARY, ":")
		otherwise()
	})
}

// call writes a function token whose errors point at the node. name must tell the operation
// from all others, since routines with the same key share their functions.
func (l *lowerer) call(at *node, name string, apply operation, count int, argument func(i int)) {
	number := len(l.program.calls)
	l.program.isWide = l.program.isWide || l.arguments+count > limit.LiveValues.Max()/limit.ValueText.Max()
	l.arguments += count
	defer func() { l.arguments -= count }()
	l.program.calls = append(l.program.calls, at)
	l.put(govaluate.FUNCTION, govaluate.ExpressionFunction(func(args ...any) (any, error) {
		result, diagnostic := apply(args)
		if diagnostic != nil {
			return nil, raised{diagnostic, number}
		}
		return result, nil
	}))
	l.spell(name)
	l.key = binary.AppendUvarint(l.key, uint64(number))
	l.put(govaluate.CLAUSE, '(')
	for i := range count {
		if i > 0 {
			l.put(govaluate.SEPARATOR, ",")
		}
		argument(i)
	}
	l.put(govaluate.CLAUSE_CLOSE, ')')
}

// apply calls a function on nodes. The last type serves all remaining ones.
func (l *lowerer) apply(at *node, name string, op operation, args []*node, types ...operandType) {
	l.call(at, name, op, len(args), func(i int) { l.lower(args[i], types[min(i, len(types)-1)], precedenceTernary) })
}

func (l *lowerer) lower(n *node, want operandType, needed precedence) {
	switch {
	case n.kind == nodeLiteral:
		l.literal(n, want)
	case n.isData():
		l.prepare(n)
		l.variable(n, want)
	case n.invariant != 0 && n != l.root:
		l.routine(n, want)
		l.variable(n, want)
	case n.kind == nodeConditional:
		l.ternary(n.children[0], needed,
			func() { l.lower(n.children[1], want, precedenceOr) },
			func() { l.lower(n.children[2], want, precedenceOr) })
	case n.kind == nodeArithmetic && want == numberType:
		l.arithmetic(n, true, needed)
	case n.yields == want || n.yields == numberType && want == anyType:
		l.operation(n, needed)
	case n.yields == truthType && want != divisorType:
		l.ternary(n, needed, func() { l.put(govaluate.NUMERIC, 1.0) }, func() { l.put(govaluate.NUMERIC, 0.0) })
	default:
		l.call(n, "as "+strconv.Itoa(int(want)), func(args []any) (any, *diag.Diagnostic) { return convert(args[0], want) },
			1, func(int) { l.lower(n, anyType, precedenceTernary) })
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
	default: // null, or an error that counts only if this branch is taken
		l.variable(n, want)
	}
}

// operation writes a node in its own type.
func (l *lowerer) operation(n *node, needed precedence) {
	switch n.kind {
	case nodeArithmetic:
		l.arithmetic(n, n.isNumeric(), needed)
	case nodeComparison:
		l.comparisons(n, needed)
	case nodeNot:
		l.prefix("!", n.children[0], truthType, needed)
	case nodeLogic:
		own := precedenceOr
		if n.text == "&&" {
			own = precedenceAnd
		}
		l.infix(govaluate.LOGICALOP, n.text, own, needed, n.children[0], n.children[1], truthType, truthType)
	case nodeSign:
		if n.text == "+" {
			l.lower(n.children[0], numberType, needed)
		} else {
			l.prefix("-", n.children[0], numberType, needed)
		}
	case nodeList:
		l.apply(n, "[]", makeList, n.children, anyType)
	default:
		takes, _ := n.function.types()
		l.apply(n, n.text, n.function.call, n.children, takes)
	}
}

func (l *lowerer) arithmetic(n *node, numeric bool, needed precedence) {
	left, right := n.children[0], n.children[1]
	switch n.text {
	case "+", "-":
		if !numeric {
			l.apply(n, "+", add, n.children, anyType)
			return
		}
		l.infix(govaluate.MODIFIER, n.text, precedenceSum, needed, left, right, numberType, numberType)
	case "*":
		l.infix(govaluate.MODIFIER, n.text, precedenceProduct, needed, left, right, numberType, numberType)
	case "/":
		l.infix(govaluate.MODIFIER, n.text, precedenceProduct, needed, left, right, numberType, divisorType)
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
	operator, right := n.text, n.children[1]
	general := func(args []any) (any, *diag.Diagnostic) {
		return checked(operator, args, f(args[0].(float64), args[1].(float64)))
	}
	if right.kind != nodeLiteral || !right.isNumeric() || !right.literal.Truth() {
		l.apply(n, operator, general, n.children, numberType, rightType)
		return
	}
	y := right.literal.Float()
	l.apply(n, operator+right.literal.String(), func(args []any) (any, *diag.Diagnostic) {
		if result := f(args[0].(float64), y); isFinite(result) {
			return result, nil
		}
		return general([]any{args[0], y})
	}, n.children[:1], numberType)
}

// comparisons writes a < b < c as a < b && b < c, with b worked out once.
func (l *lowerer) comparisons(n *node, needed precedence) {
	if len(n.operators) == 1 {
		l.comparison(n, n.operators[0], n.children[0], n.children[1], needed)
		return
	}
	l.group(precedenceAnd, needed, func() {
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
			l.comparison(n, operator, left, right, precedenceComparison)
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

func (l *lowerer) comparison(at *node, operator string, left, right *node, needed precedence) {
	numeric := left.isNumeric() || right.isNumeric()
	switch operator {
	case "in", "not in":
		numeric = false
	case "==", "!=":
		numeric = left.isNumeric() && right.isNumeric()
	}
	if numeric {
		l.infix(govaluate.COMPARATOR, operator, precedenceComparison, needed, left, right, numberType, numberType)
		return
	}
	l.apply(at, operator, func(args []any) (any, *diag.Diagnostic) {
		return compare(operator, unbox(args[0]), unbox(args[1]))
	}, []*node{left, right}, anyType)
}
