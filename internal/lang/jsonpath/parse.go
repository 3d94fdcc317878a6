// Package jsonpath evaluates JSONPath queries (RFC 9535) on ordered values.
//
// The library github.com/theory/jsonpath decides whether a query is well formed
// and well typed, and words the error if not. It cannot do the evaluating: it
// compares all numbers as floats, walks maps in random order, has no limit on its
// work, and keeps the insides of a filter private. So a query that it accepts is
// read again here, by a parser that need not check anything.
package jsonpath

import (
	"encoding/json"
	"regexp"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	library "github.com/theory/jsonpath"

	"wfc/internal/diag"
	"wfc/internal/limit"
	"wfc/internal/value"
)

// Path is a parsed query. It is safe for concurrent use.
type Path struct {
	query *query
	// absolute lists the queries that start at $: the path itself, and those in its filters.
	absolute []*query
}

type query struct {
	isRelative bool // it starts at @
	segments   []segment
}

type segment struct {
	isDescendant bool
	selectors    []selector
}

type selectorKind uint8

const (
	byKey selectorKind = iota // a name or an index
	wildcard
	bySlice
	byFilter
)

type selector struct {
	kind             selectorKind
	key              value.Value
	start, end, step *int
	filter           *term
}

// term is a part of a filter. Its operator is one of || && ! and the comparisons, the name
// of a function, or "" for a query or a literal.
type term struct {
	operator string
	operands []*term
	query    *query
	literal  value.Value
}

// Parse reads a query.
func Parse(text diag.Text) (*Path, *diag.Diagnostic) {
	if strings.Count(text.Value, "(")+strings.Count(text.Value, "[") > limit.Nesting.Max() {
		return nil, diag.Errorf(diag.Limit, text.Range(), "this JSONPath has more than %s brackets", limit.Nesting)
	}
	if _, err := library.Parse(text.Value); err != nil {
		return nil, syntaxError(text, err)
	}
	p := parser{rest: text.Value, path: new(Path)}
	p.path.query = p.query()
	return p.path, nil
}

func syntaxError(text diag.Text, err error) *diag.Diagnostic {
	at := text.Range()
	reason, position, _ := strings.Cut(strings.TrimPrefix(err.Error(), "jsonpath: "), " at position ")
	if column, err := strconv.Atoi(position); err == nil && column >= 1 && column <= len(text.Value) {
		at = text.Locate(column-1, len(text.Value))
	}
	diagnostic := diag.Errorf(diag.BadExpression, at, "bad JSONPath: %s", reason)
	if key := regexp.MustCompile(`\.([\pL_][\pL\d_]*(-[\pL\d_]+)+)`).FindStringSubmatch(text.Value); key != nil {
		diagnostic.Notef("a key with a hyphen is written ['%s'], without the dot", key[1])
	}
	return diagnostic
}

type parser struct {
	rest string
	path *Path
}

// accept skips white space, and then the first of some symbols that follows.
func (p *parser) accept(symbols ...string) string {
	p.rest = strings.TrimLeft(p.rest, " \t\r\n")
	for _, symbol := range symbols {
		if rest, found := strings.CutPrefix(p.rest, symbol); found {
			p.rest = rest
			return symbol
		}
	}
	return ""
}

// take consumes the characters for which belongs holds.
func (p *parser) take(belongs func(rune) bool) string {
	p.accept()
	rest := strings.TrimLeftFunc(p.rest, belongs)
	taken := p.rest[:len(p.rest)-len(rest)]
	p.rest = rest
	return taken
}

func isNameCharacter(r rune) bool {
	return r == '_' || r >= utf8.RuneSelf || unicode.IsLetter(r) || unicode.IsDigit(r)
}

func isNumberCharacter(r rune) bool { return strings.ContainsRune("+-.eE0123456789", r) }

func (p *parser) query() *query {
	q := &query{isRelative: p.accept("@", "$") == "@"}
	if !q.isRelative {
		p.path.absolute = append(p.path.absolute, q)
	}
	for {
		opening := p.accept("..", ".", "[")
		s := segment{isDescendant: opening == ".."}
		switch {
		case opening == "":
			return q
		case opening == "[" || p.accept("[") != "":
			for more := true; more; more = p.accept(",", "]") == "," {
				s.selectors = append(s.selectors, p.selector())
			}
		case p.accept("*") != "":
			s.selectors = []selector{{kind: wildcard}}
		default:
			s.selectors = []selector{{key: value.String(p.take(isNameCharacter))}}
		}
		q.segments = append(q.segments, s)
	}
}

func (p *parser) selector() selector {
	switch symbol := p.accept("*", "?", "'", `"`); symbol {
	case "*":
		return selector{kind: wildcard}
	case "?":
		return selector{kind: byFilter, filter: p.or()}
	case "'", `"`:
		return selector{key: p.quoted(symbol[0])}
	}
	s := selector{kind: bySlice, start: p.integer()}
	if p.accept(":") == "" && s.start != nil {
		return selector{key: value.Int(int64(*s.start))}
	}
	s.end = p.integer()
	if p.accept(":") != "" {
		s.step = p.integer()
	}
	return s
}

// integer returns nil where a slice leaves one out.
func (p *parser) integer() *int {
	if n, err := strconv.Atoi(p.take(isNumberCharacter)); err == nil {
		return &n
	}
	return nil
}

// quoted reads up to the closing quote. The escapes are JSON's, and \'.
func (p *parser) quoted(quote byte) value.Value {
	asJSON := []byte{'"'}
	for ; p.rest != "" && p.rest[0] != quote; p.rest = p.rest[1:] {
		switch {
		case strings.HasPrefix(p.rest, `\'`):
			p.rest = p.rest[1:]
		case p.rest[0] == '\\':
			asJSON, p.rest = append(asJSON, '\\'), p.rest[1:]
		case p.rest[0] == '"':
			asJSON = append(asJSON, '\\')
		}
		asJSON = append(asJSON, p.rest[0])
	}
	p.accept(string(quote))
	var text string
	_ = json.Unmarshal(append(asJSON, '"'), &text) // the library has checked the escapes
	return value.String(text)
}

func (p *parser) or() *term  { return p.chain("||", p.and) }
func (p *parser) and() *term { return p.chain("&&", p.basic) }

func (p *parser) chain(operator string, operand func() *term) *term {
	t := &term{operator: operator, operands: []*term{operand()}}
	for p.accept(operator) != "" {
		t.operands = append(t.operands, operand())
	}
	if len(t.operands) == 1 {
		return t.operands[0]
	}
	return t
}

func (p *parser) basic() *term {
	switch p.accept("!", "(") {
	case "!":
		return &term{operator: "!", operands: []*term{p.basic()}}
	case "(":
		inner := p.or()
		p.accept(")")
		return inner
	}
	left := p.operand()
	if operator := p.accept("==", "!=", "<=", ">=", "<", ">"); operator != "" {
		return &term{operator: operator, operands: []*term{left, p.operand()}}
	}
	return left
}

func (p *parser) operand() *term {
	if quote := p.accept("'", `"`); quote != "" {
		return &term{literal: p.quoted(quote[0])}
	}
	if strings.HasPrefix(p.rest, "@") || strings.HasPrefix(p.rest, "$") {
		return &term{query: p.query()}
	}
	if number, err := value.ParseNumber(p.take(isNumberCharacter)); err == nil {
		return &term{literal: number}
	}
	word := p.take(isNameCharacter)
	if p.accept("(") == "" {
		literal, _ := value.ParseBool(word) // or else null
		return &term{literal: literal}
	}
	call := &term{operator: word}
	for more := true; more; more = p.accept(",", ")") == "," {
		call.operands = append(call.operands, p.or())
	}
	return call
}
