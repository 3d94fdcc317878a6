package js

import (
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/parser"
	"github.com/dop251/goja/token"
)

// Call is a place where a script calls a function that it does not declare.
type Call struct {
	Name  string // such as "gap" or "Math.sin"
	Start int    // of the name, in the source
	// ArgumentsStart and ArgumentsEnd are the place of what is between the brackets.
	ArgumentsStart, ArgumentsEnd int
}

// FindCalls lists the calls of some functions in a source that Check has passed, in order.
func FindCalls(source string, names []string) []Call {
	if !slices.ContainsFunc(names, func(name string) bool { return strings.Contains(source, name) }) {
		return nil
	}
	f := survey(source)
	slices.SortFunc(f.calls, func(a, b Call) int { return a.Start - b.Start })
	return slices.DeleteFunc(slices.Compact(f.calls), func(call Call) bool {
		return !slices.Contains(names, call.Name) || f.declares(call.Name, call.Start)
	})
}

// FreeNames returns the offsets at which a script reads a variable that it does not declare. Words in strings and property keys do not
// count. The value is true for a shorthand property such as {width}, where the name is also the key.
func FreeNames(source string) map[int]bool {
	f, starts := survey(source), map[int]bool{}
	for _, name := range slices.Concat(f.names, f.shorthands) {
		if start := int(name.Idx) - before; !f.declares(name.Name.String(), start) {
			starts[start] = slices.Contains(f.shorthands, name)
		}
	}
	return starts
}

func survey(source string) *finder {
	f := &finder{source: source, declared: map[string][]ast.Node{}}
	if program, err := parser.ParseFile(nil, "", "("+source+"\n)", 0, parser.WithDisableSourceMaps); err == nil {
		f.walk(reflect.ValueOf(program.Body), program, false)
	}
	return f
}

// declares reports whether a function around an offset declares a name.
func (f *finder) declares(name string, offset int) bool {
	return slices.ContainsFunc(f.declared[name], func(scope ast.Node) bool {
		return int(scope.Idx0())-before <= offset && offset < int(scope.Idx1())-before
	})
}

type finder struct {
	source     string
	calls      []Call
	names      []*ast.Identifier     // those that are expressions
	shorthands []*ast.Identifier     // those that are both a key and its value
	declared   map[string][]ast.Node // for each name, the functions that declare it
}

// before is subtracted from a goja position to get an offset in the source: goja counts from 1, and the source is parsed with a "(" in
// front.
const before = len("(") + 1

// walk visits a tree by reflection, since goja has no visitor for its hundred kinds of node.
func (f *finder) walk(v reflect.Value, scope ast.Node, isDeclaration bool) {
	switch v.Kind() {
	case reflect.Pointer, reflect.Interface:
		switch node := v.Interface().(type) {
		case *ast.FunctionLiteral:
			if node != nil && node.Name != nil {
				f.declare(node.Name.Name.String(), scope)
			}
			scope = node
		case *ast.ArrowFunctionLiteral:
			scope = node
		case *ast.Identifier:
			if node != nil {
				f.names = append(f.names, node)
			}
		}
		f.walk(v.Elem(), scope, isDeclaration)
	case reflect.Slice:
		for i := range v.Len() {
			f.walk(v.Index(i), scope, isDeclaration)
		}
	case reflect.Struct:
		f.visit(v.Interface(), scope, isDeclaration)
		for field, child := range v.Fields() {
			switch {
			case !field.IsExported() || field.Name == "DeclarationList": // that repeats nodes of its function's body
			case field.Name == "Target" || field.Name == "Rest" || field.Name == "Parameter":
				f.walk(child, scope, true)
			default: // a pattern's default values declare nothing
				f.walk(child, scope, isDeclaration && field.Name != "Initializer" && field.Name != "Right")
			}
		}
	}
}

func (f *finder) declare(name string, scope ast.Node) {
	f.declared[name] = append(f.declared[name], scope)
}

func (f *finder) visit(node any, scope ast.Node, isDeclaration bool) {
	switch node := node.(type) {
	case ast.Identifier:
		if isDeclaration {
			f.declare(node.Name.String(), scope)
		}
	case ast.PropertyShort:
		f.shorthands = append(f.shorthands, &node.Name)
	case ast.CallExpression:
		if name := calleeName(node.Callee); name != "" {
			call := Call{name, int(node.Callee.Idx0()) - before, int(node.LeftParenthesis) - before +
				1, int(node.RightParenthesis) - before}
			if strings.HasPrefix(f.source[call.Start:], name) { // a name can also be written with escapes
				f.calls = append(f.calls, call)
			}
		}
	}
}

// calleeName returns "f" or "a.f", and "" for any other expression.
func calleeName(callee ast.Expression) string {
	switch callee := callee.(type) {
	case *ast.Identifier:
		return string(callee.Name)
	case *ast.DotExpression:
		if object, isName := callee.Left.(*ast.Identifier); isName {
			return string(object.Name) + "." + string(callee.Identifier.Name)
		}
	}
	return ""
}

// hostParameter is what a script calls to get a function of the host.
const hostParameter = "$wfcHost"

// WithHostCalls returns a source in which some calls go to the Runner's Host. The names mean nothing new
// anywhere else, so a script can call gap(a, b) and read a parameter named gap too.
func WithHostCalls(source string, calls []Call) string {
	var rewritten strings.Builder
	done := 0
	for _, call := range calls {
		rewritten.WriteString(source[done:call.Start] + hostParameter + "(" + strconv.Quote(call.Name) + ")")
		done = call.Start + len(call.Name)
	}
	return rewritten.String() + source[done:]
}

// Operands returns the source of what a script that Check has passed compares, or joins with logic. It leaves literals out.
func Operands(source string) (operands []string) {
	program, err := parser.ParseFile(nil, "", "("+source+"\n)", 0, parser.WithDisableSourceMaps)
	if err != nil {
		return nil
	}
	var visit func(ast.Expression)
	visit = func(e ast.Expression) {
		switch e := e.(type) {
		case *ast.NumberLiteral, *ast.StringLiteral, *ast.BooleanLiteral, *ast.NullLiteral:
			return
		case *ast.BinaryExpression:
			if e.Comparison || e.Operator == token.LOGICAL_AND || e.Operator == token.LOGICAL_OR {
				visit(e.Left)
				visit(e.Right)
				return
			}
		}
		// A node's ends leave out the brackets of its first and last parts, as in (a + b) * c.
		text := source[min(max(int(e.Idx0())-before, 0), len(source)):min(max(int(e.Idx1())-before, 0), len(source))]
		operands = append(operands, withBrackets(text))
	}
	visit(program.Body[0].(*ast.ExpressionStatement).Expression)
	return operands
}

// withBrackets adds the round brackets that text lacks at its ends.
func withBrackets(text string) string {
	depth, lowest := 0, 0
	for _, r := range text {
		switch r {
		case '(':
			depth++
		case ')':
			depth--
			lowest = min(lowest, depth)
		}
	}
	return strings.Repeat("(", -lowest) + text + strings.Repeat(")", depth-lowest)
}
