package js

import (
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/parser"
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
	program, err := parser.ParseFile(nil, "", "("+source+"\n)", 0, parser.WithDisableSourceMaps)
	if err != nil {
		return nil
	}
	f := callFinder{source: source, declared: map[string]bool{}}
	f.walk(reflect.ValueOf(program.Body), false)
	slices.SortFunc(f.calls, func(a, b Call) int { return a.Start - b.Start })
	return slices.DeleteFunc(slices.Compact(f.calls), func(call Call) bool { return f.declared[call.Name] || !slices.Contains(names, call.Name) })
}

type callFinder struct {
	source   string
	calls    []Call
	declared map[string]bool
}

// walk visits a tree by reflection, since goja has no visitor for its hundred kinds of node.
func (f *callFinder) walk(v reflect.Value, isDeclaration bool) {
	switch v.Kind() {
	case reflect.Pointer, reflect.Interface:
		f.walk(v.Elem(), isDeclaration)
	case reflect.Slice:
		for i := range v.Len() {
			f.walk(v.Index(i), isDeclaration)
		}
	case reflect.Struct:
		f.visit(v.Interface(), isDeclaration)
		for field, child := range v.Fields() {
			// A DeclarationList repeats nodes of its function's body.
			if field.IsExported() && field.Name != "DeclarationList" {
				f.walk(child, isDeclaration || field.Name == "Target" || field.Name == "Rest" || field.Name == "Parameter")
			}
		}
	}
}

func (f *callFinder) visit(node any, isDeclaration bool) {
	const before = len("(") + 1 // goja counts from 1
	switch node := node.(type) {
	case ast.Identifier:
		f.declared[string(node.Name)] = f.declared[string(node.Name)] || isDeclaration
	case ast.FunctionLiteral:
		if node.Name != nil {
			f.declared[string(node.Name.Name)] = true
		}
	case ast.CallExpression:
		if name := calleeName(node.Callee); name != "" {
			call := Call{name, int(node.Callee.Idx0()) - before, int(node.LeftParenthesis) - before + 1, int(node.RightParenthesis) - before}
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
