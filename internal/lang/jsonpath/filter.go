package jsonpath

import (
	"math"
	"regexp"
	"regexp/syntax"
	"strings"
	"unicode"
	"unicode/utf8"

	"wfc/internal/value"
)

// found is what a query in a filter selects.
type found struct {
	first value.Value
	count int
}

// find stops counting at most, since a test needs only one node.
func (e *evaluation) find(q *query, current value.Value, most int) found {
	if !q.isRelative {
		if known, isKnown := e.absolute[q]; isKnown {
			return known
		}
		current = e.root
	}
	var f found
	e.each(q.segments, current, func(item value.Value) bool {
		if f.count == 0 {
			f.first = item
		}
		f.count++
		return f.count < most
	})
	if !q.isRelative {
		if e.absolute == nil {
			e.absolute = map[*query]found{}
		}
		e.absolute[q] = f
	}
	return f
}

// test reports whether a filter holds for a node.
func (e *evaluation) test(t *term, current value.Value) bool {
	if !e.spend(1) {
		return false
	}
	switch t.operator {
	case "":
		return t.query != nil && e.find(t.query, current, 1).count > 0
	case "!":
		return !e.test(t.operands[0], current)
	case "||", "&&":
		decisive := t.operator == "||"
		for _, operand := range t.operands {
			if e.test(operand, current) == decisive {
				return decisive
			}
		}
		return !decisive
	case "match", "search":
		return e.matches(t, current)
	case "length", "count", "value": // the RFC allows these only in a comparison
		return false
	}
	return e.compare(t, current)
}

// value returns false for what the RFC calls Nothing.
func (e *evaluation) value(t *term, current value.Value) (v value.Value, exists bool) {
	switch {
	case t.query != nil:
		f := e.find(t.query, current, 2)
		return f.first, f.count == 1
	case t.operator == "value":
		return e.value(t.operands[0], current)
	case t.operator == "count" && t.operands[0].query != nil:
		return value.Int(int64(e.find(t.operands[0].query, current, math.MaxInt).count)), true
	case t.operator == "length":
		if v, exists = e.value(t.operands[0], current); v.Kind() == value.KindString {
			e.spend(len(v.AsString()) / 16)
			return value.Int(int64(utf8.RuneCountInString(v.AsString()))), true
		}
		return value.Int(int64(v.Len())), exists && v.IsCollection()
	}
	return t.literal, t.operator == ""
}

func (e *evaluation) compare(t *term, current value.Value) bool {
	a, hasA := e.value(t.operands[0], current)
	b, hasB := e.value(t.operands[1], current)
	e.spend(min(a.Size().Weight(), b.Size().Weight()) / 8)
	order, isOrdered := 0, true
	switch {
	case !hasA || !hasB:
		isOrdered = hasA == hasB
	case a.IsNumber() && b.IsNumber():
		order = value.CompareNumbers(a, b)
	case a.Kind() == value.KindString && b.Kind() == value.KindString:
		order = strings.Compare(a.AsString(), b.AsString())
	default: // all others are equal, or have no order
		isOrdered = value.Near(a, b, 0)
	}
	switch {
	case !isOrdered:
		return t.operator == "!="
	case order == 0:
		return t.operator == "==" || t.operator == "<=" || t.operator == ">="
	}
	return t.operator == "!=" || t.operator[0] == '<' && order < 0 || t.operator[0] == '>' && order > 0
}

// pattern is a regular expression, for match if it must fit the whole text, and else for search.
type pattern struct {
	source  string
	isWhole bool
}

func (e *evaluation) matches(t *term, current value.Value) bool {
	const compileWork, cached = 64, 256 // for each byte of a pattern; patterns
	text, hasText := e.value(t.operands[0], current)
	source, hasSource := e.value(t.operands[1], current)
	if !hasText || !hasSource || text.Kind() != value.KindString || source.Kind() != value.KindString {
		return false
	}
	p := pattern{source.AsString(), t.operator == "match"}
	expression, isCompiled := e.expressions[p]
	if !isCompiled {
		if e.expressions == nil || len(e.expressions) == cached {
			e.expressions = map[pattern]*regexp.Regexp{}
		}
		if e.spend(compileWork * len(p.source)) {
			expression = p.compile()
		}
		e.expressions[p] = expression
	}
	return expression != nil && e.spend((1+len(text.AsString()))*(1+len(p.source)/8)) && expression.MatchString(text.AsString())
}

// compile returns nil for a pattern that is not valid, which matches nothing.
func (p pattern) compile() *regexp.Regexp {
	tree, err := syntax.Parse(p.source, syntax.Perl|syntax.DotNL)
	if err != nil {
		return nil
	}
	excludeLineEnds(tree)
	source := tree.String()
	if p.isWhole {
		source = `\A(?:` + source + `)\z`
	}
	expression, _ := regexp.Compile(source)
	return expression
}

// excludeLineEnds makes a dot mean what it does in RFC 9485: any character but CR and LF.
func excludeLineEnds(tree *syntax.Regexp) {
	if tree.Op == syntax.OpAnyChar {
		tree.Op, tree.Rune = syntax.OpCharClass, []rune{0, '\n' - 1, '\n' + 1, '\r' - 1, '\r' + 1, unicode.MaxRune}
	}
	for _, inner := range tree.Sub {
		excludeLineEnds(inner)
	}
}
