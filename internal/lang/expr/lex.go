package expr

import (
	"errors"
	"strconv"
	"strings"
	"unicode/utf8"

	"wfc/internal/diag"
	"wfc/internal/limit"
	"wfc/internal/unit"
	"wfc/internal/value"
)

// placeholderMark stands in an expression's source where a placeholder was written.
// It is not UTF-8, so no text from a file or a flag can be mistaken for it.
const placeholderMark = "\xff"

type tokenKind uint8

const (
	tokenEnd tokenKind = iota
	tokenNumber
	tokenString
	tokenName
	tokenDollar      // $name; text is the name
	tokenPlaceholder // a placeholder that stands alone
	tokenBuilt       // a word that placeholders are joined to
	tokenSymbol
	tokenInvalid
)

type token struct {
	kind        tokenKind
	start, end  int
	text        string // for a string: decoded, with a holeMark for each placeholder
	number      value.Value
	hasUnit     bool
	placeholder int // the number of the first placeholder in it
}

// placeholderContext is where in an expression a placeholder stands.
type placeholderContext uint8

const (
	asOperand placeholderContext = iota
	asPowerBase
	inQuotes
	joinedToWord
)

type lexer struct {
	text     *diag.Text
	offset   int
	contexts []placeholderContext
	invalid  *diag.Diagnostic // the reason for the last token, if that is invalid
}

// lex appends the tokens up to the end, or up to the first invalid one.
func (l *lexer) lex(tokens []token) []token {
	for {
		for l.offset < len(l.text.Value) && isSpace(l.text.Value[l.offset]) {
			l.offset++
		}
		t := token{start: l.offset, placeholder: len(l.contexts)}
		l.scan(&t)
		t.end = l.offset
		if len(tokens) == limit.StringTokens.Max() {
			l.fail(&t, "this expression has more than %s parts", limit.StringTokens).Rule = diag.Limit
		}
		tokens = append(tokens, t)
		if t.kind == tokenEnd || t.kind == tokenInvalid {
			return tokens
		}
	}
}

func (l *lexer) fail(t *token, format string, args ...any) *diag.Diagnostic {
	t.kind = tokenInvalid
	l.invalid = diag.Errorf(diag.BadExpression, l.text.Locate(t.start, l.offset), format, args...)
	return l.invalid
}

func (l *lexer) scan(t *token) {
	rest := l.text.Value[l.offset:]
	switch {
	case rest == "":
		t.kind = tokenEnd
	case rest[0] == '\'' || rest[0] == '"':
		l.quoted(t)
	case isDigit(rest, 0) || rest[0] == '.' && isDigit(rest, 1):
		l.number(t)
	case rest[0] == '$' && startsWord(rest[1:]):
		l.offset++
		t.kind, t.text = tokenDollar, l.take(wordLength(rest[1:]), joinedToWord)
	case startsWord(rest):
		l.word(t)
	default:
		l.symbol(t)
	}
}

// take consumes bytes, and notes the context of each placeholder among them.
func (l *lexer) take(length int, at placeholderContext) string {
	taken := l.text.Value[l.offset : l.offset+length]
	l.offset += length
	for range strings.Count(taken, placeholderMark) {
		l.contexts = append(l.contexts, at)
	}
	return taken
}

func (l *lexer) word(t *token) {
	rest := l.text.Value[l.offset:]
	length := wordLength(rest)
	afterDot := l.offset > 0 && l.text.Value[l.offset-1] == '.'
	switch word, after := rest[:length], rest[length:]; {
	case !strings.Contains(word, placeholderMark):
		t.kind, t.text = tokenName, l.take(length, joinedToWord)
	case word == placeholderMark && !afterDot && !strings.HasPrefix(after, "."):
		t.kind, t.text = tokenPlaceholder, l.take(length, asOperand)
	default:
		if word[0] == placeholderMark[0] && strings.HasPrefix(after, ".") && isDigit(after, 1) {
			length += 1 + wordLength(after[1:])
		}
		t.kind, t.text = tokenBuilt, l.take(length, joinedToWord)
	}
}

func (l *lexer) number(t *token) {
	rest := l.text.Value[l.offset:]
	length := wordLength(rest)
	if strings.HasPrefix(rest[length:], ".") {
		length += 1 + wordLength(rest[length+1:])
	}
	prefixed := len(rest) > 1 && rest[0] == '0' && strings.ContainsAny(rest[1:2], "xXoObB")
	if !prefixed && strings.ContainsAny(rest[length-1:length], "eE") && length < len(rest) && (rest[length] == '-' || rest[length] == '+') {
		length += 1 + wordLength(rest[length+1:])
	}
	t.kind, t.text = tokenNumber, l.take(length, joinedToWord)
	if strings.Contains(t.text, placeholderMark) {
		t.kind = tokenBuilt
		return
	}
	var err error
	if number, _, hasUnit := unit.Parse(t.text); hasUnit {
		t.number, t.hasUnit = number, true
		return
	}
	if prefixed {
		t.number, err = value.ParseInteger(t.text, 0)
	} else if t.number, err = value.ParseNumber(t.text); errors.Is(err, value.ErrTooLarge) {
		t.number, err = value.ParseNumber(t.text + ".0")
	}
	switch {
	case err != nil:
		l.fail(t, "%q is not a number that can be calculated with", diag.Shorten(t.text, 40)).Correct(t.text, unit.Mend(t.text))
	case !prefixed && t.text[0] == '0' && t.number.Kind() == value.KindInt && t.number.Truth():
		l.fail(t, "a whole number cannot start with 0").Notef("write %s, or put it in quotes if it is text", t.number)
	}
}

func (l *lexer) quoted(t *token) {
	source := l.text.Value
	quote := source[l.offset]
	var decoded []byte
	for l.offset++; l.offset < len(source); {
		switch rest := source[l.offset:]; {
		case rest[0] == quote:
			l.offset++
			t.kind, t.text = tokenString, string(decoded)
			return
		case strings.HasPrefix(rest, `\'`) || strings.HasPrefix(rest, `\"`):
			decoded = append(decoded, l.take(2, inQuotes)[1])
		case rest[0] == '\\':
			// As in Python, a backslash that starts no escape is itself.
			r, _, tail, err := strconv.UnquoteChar(rest, quote)
			if err != nil {
				r, tail = '\\', rest[1:]
			}
			decoded = utf8.AppendRune(decoded, r)
			l.offset = len(source) - len(tail)
		default:
			decoded = append(decoded, l.take(1, inQuotes)...)
		}
	}
	l.fail(t, "this string has no closing %c", quote)
}

func (l *lexer) symbol(t *token) {
	rest := l.text.Value[l.offset:]
	if len(rest) >= 2 {
		switch rest[:2] {
		case "**", "//", "==", "!=", "<=", ">=", "&&", "||":
			t.kind, t.text = tokenSymbol, l.take(2, joinedToWord)
			return
		}
	}
	r, size := utf8.DecodeRuneInString(rest)
	t.kind, t.text = tokenSymbol, l.take(size, joinedToWord)
	if !strings.ContainsRune("+-*/%<>!()[],.=", r) {
		if diagnostic := l.fail(t, "%q has no meaning in an expression", t.text); adviceFor(r) != "" {
			diagnostic.Notef("%s", adviceFor(r))
		}
	}
}

func adviceFor(r rune) string {
	switch r {
	case '^':
		return "write ** for a power"
	case '&':
		return `write "and"`
	case '|':
		return `write "or"`
	case '?':
		return "write A if CONDITION else B"
	case '{', '}':
		return "a placeholder is {name}, with no space after the brace"
	case '‘', '’', '“', '”':
		return `write a straight quote: ' or "`
	case '−', '–', '—':
		return "write a plain hyphen for minus: -"
	case '×', '·':
		return "write * to multiply"
	case '\u00a0':
		return "this is a no-break space; write a plain one"
	}
	return ""
}
