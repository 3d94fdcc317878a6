package jsonpath

import (
	"io"
	"regexp"
	"regexp/syntax"
	"strings"

	"wfc/internal/value"
)

// pattern is a regular expression, for match if it must fit the whole text, and else for search.
type pattern struct {
	source  string
	isWhole bool
}

// matcher is a compiled pattern. Its expression is nil for one that is not valid, which matches nothing.
type matcher struct {
	expression *regexp.Regexp
	cost       int // the work that each character of a text takes
}

func (e *evaluation) matches(t *term, current value.Value) bool {
	const compileWork, cached = 64, 256 // for each byte of a pattern; patterns
	text, hasText := e.value(t.operands[0], current)
	source, hasSource := e.value(t.operands[1], current)
	if !hasText || !hasSource || text.Kind() != value.KindString || source.Kind() != value.KindString {
		return false
	}
	p := pattern{source.AsString(), t.operator == "match"}
	m, isCompiled := e.matchers[p]
	if !isCompiled {
		if e.matchers == nil || len(e.matchers) == cached {
			e.matchers = map[pattern]matcher{}
		}
		if e.spend(compileWork * len(p.source)) {
			m = p.compile()
			e.spend(compileWork * m.cost)
		}
		e.matchers[p] = m
	}
	return m.expression != nil && m.expression.MatchReader(&meteredText{strings.NewReader(text.AsString()), e, m.cost})
}

// meteredText charges for each character that a match reads, and ends where the evaluation must stop.
type meteredText struct {
	text       *strings.Reader
	evaluation *evaluation
	cost       int
}

func (t *meteredText) ReadRune() (rune, int, error) {
	if !t.evaluation.spend(t.cost) {
		return 0, 0, io.EOF
	}
	return t.text.ReadRune()
}

func (p pattern) compile() matcher {
	const threadsPerNode = 2 // that take as long to advance as a node takes to visit
	source := excludeLineEnds(p.source)
	tree, err := syntax.Parse(source, syntax.Perl)
	if err != nil {
		return matcher{}
	}
	if p.isWhole {
		source = `\A(?:` + source + `)\z`
	}
	expression, _ := regexp.Compile(source)
	return matcher{expression, 1 + threads(tree)/threadsPerNode}
}

// threads bounds how many partial matches of a pattern can be under way at one character.
func threads(tree *syntax.Regexp) int {
	if tree.Op == syntax.OpLiteral { // each began at one of the literal's first letters
		return strings.Count(string(tree.Rune), string(tree.Rune[0]))
	}
	sum := 0
	for _, inner := range tree.Sub {
		sum += threads(inner)
	}
	if tree.Op == syntax.OpRepeat {
		sum *= max(tree.Min, tree.Max)
	}
	return max(sum, 1)
}

// excludeLineEnds makes a dot mean what it does in RFC 9485: any character but CR and LF.
func excludeLineEnds(source string) string {
	var out strings.Builder
	inClass, isEscaped := false, false
	for _, r := range source {
		switch {
		case isEscaped || r == '\\':
			isEscaped = !isEscaped
		case r == '[' || r == ']':
			inClass = r == '['
		case r == '.' && !inClass:
			out.WriteString(`[^\n\r]`)
			continue
		}
		out.WriteRune(r)
	}
	return out.String()
}
