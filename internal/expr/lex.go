package expr

import (
	"errors"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"wfc/internal/diag"
	"wfc/internal/value"
)

// holeMark stands in an expression's source where a placeholder was written.
// It is not UTF-8, so no text from a file or a flag can be mistaken for it.
const holeMark = "\xff"

const maxTokens = 100_000

type tokenKind uint8

const (
	tokenEnd tokenKind = iota
	tokenNumber
	tokenString
	tokenName
	tokenDollar // $name; text is the name
	tokenHole   // a placeholder that stands alone
	tokenBuilt  // a word that placeholders are joined to
	tokenSymbol
	tokenInvalid
)

type token struct {
	kind       tokenKind
	start, end int
	text       string // for a string: decoded, with a holeMark for each placeholder
	number     value.Value
	hole       int // the number of the first placeholder in it
}

// seat is where in an expression a placeholder stands.
type seat uint8

const (
	seatOperand seat = iota
	seatPowerBase
	seatQuoted
	seatJoined
)

type lexer struct {
	text   *diag.Text
	offset int
	seats  []seat
	fault  *diag.Message // the reason for the last token, if that is invalid
}

// lex returns the tokens up to the end, or up to the first invalid one.
func (l *lexer) lex() []token {
	tokens := make([]token, 0, min(len(l.text.Value)/2+1, 64))
	for {
		l.offset = len(l.text.Value) - len(strings.TrimLeft(l.text.Value[l.offset:], " \t\r\n"))
		t := token{start: l.offset, hole: len(l.seats)}
		l.scan(&t)
		t.end = l.offset
		if len(tokens) == maxTokens {
			l.fail(&t, "this expression has more than 100,000 parts").Rule = diag.Limit
		}
		tokens = append(tokens, t)
		if t.kind == tokenEnd || t.kind == tokenInvalid {
			return tokens
		}
	}
}

func (l *lexer) fail(t *token, format string, args ...any) *diag.Message {
	t.kind = tokenInvalid
	l.fault = diag.Errorf(diag.BadExpression, l.text.Locate(t.start, l.offset), format, args...)
	return l.fault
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
		t.kind, t.text = tokenDollar, l.take(wordLength(rest[1:]), seatJoined)
	case startsWord(rest):
		l.word(t)
	default:
		l.symbol(t)
	}
}

// take consumes bytes, and seats the placeholders among them.
func (l *lexer) take(length int, at seat) string {
	taken := l.text.Value[l.offset : l.offset+length]
	l.offset += length
	for range strings.Count(taken, holeMark) {
		l.seats = append(l.seats, at)
	}
	return taken
}

func (l *lexer) word(t *token) {
	rest := l.text.Value[l.offset:]
	length := wordLength(rest)
	afterDot := l.offset > 0 && l.text.Value[l.offset-1] == '.'
	switch word, after := rest[:length], rest[length:]; {
	case !strings.Contains(word, holeMark):
		t.kind, t.text = tokenName, l.take(length, seatJoined)
	case word == holeMark && !afterDot && !strings.HasPrefix(after, "."):
		t.kind, t.text = tokenHole, l.take(length, seatOperand)
	default:
		if word[0] == holeMark[0] && strings.HasPrefix(after, ".") && isDigit(after, 1) {
			length += 1 + wordLength(after[1:])
		}
		t.kind, t.text = tokenBuilt, l.take(length, seatJoined)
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
	t.kind, t.text = tokenNumber, l.take(length, seatJoined)
	if strings.Contains(t.text, holeMark) {
		t.kind = tokenBuilt
		return
	}
	var err error
	if prefixed {
		t.number, err = value.ParseInteger(t.text, 0)
	} else if t.number, err = value.ParseNumber(t.text); errors.Is(err, value.ErrTooLarge) {
		t.number, err = value.ParseNumber(t.text + ".0")
	}
	switch {
	case err != nil:
		l.fail(t, "%q is not a number that can be calculated with", diag.Shorten(t.text, 40))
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
			decoded = append(decoded, l.take(2, seatQuoted)[1])
		case rest[0] == '\\':
			// As in Python, a backslash that starts no escape is itself.
			r, _, tail, err := strconv.UnquoteChar(rest, quote)
			if err != nil {
				r, tail = '\\', rest[1:]
			}
			decoded = utf8.AppendRune(decoded, r)
			l.offset = len(source) - len(tail)
		default:
			decoded = append(decoded, l.take(1, seatQuoted)...)
		}
	}
	l.fail(t, "this string has no closing %c", quote)
}

func (l *lexer) symbol(t *token) {
	rest := l.text.Value[l.offset:]
	if len(rest) >= 2 {
		switch rest[:2] {
		case "**", "//", "==", "!=", "<=", ">=", "&&", "||":
			t.kind, t.text = tokenSymbol, l.take(2, seatJoined)
			return
		}
	}
	r, size := utf8.DecodeRuneInString(rest)
	t.kind, t.text = tokenSymbol, l.take(size, seatJoined)
	if !strings.ContainsRune("+-*/%<>!()[],.=", r) {
		if fault := l.fail(t, "%q has no meaning in an expression", t.text); adviceFor(r) != "" {
			fault.Notef("%s", adviceFor(r))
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

func isDigit(text string, i int) bool { return i < len(text) && text[i] >= '0' && text[i] <= '9' }

func startsName(text string) bool {
	r, _ := utf8.DecodeRuneInString(text)
	return r == '_' || unicode.IsLetter(r)
}

func startsWord(text string) bool { return startsName(text) || strings.HasPrefix(text, holeMark) }

// wordLength measures the letters, digits and placeholders that text starts with.
func wordLength(text string) int {
	for i, r := range text {
		if r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r) && !unicode.IsMark(r) && text[i] != holeMark[0] {
			return i
		}
	}
	return len(text)
}

// LeadingName returns the name that text starts with, or "".
func LeadingName(text string) string {
	if !startsName(text) {
		return ""
	}
	return text[:wordLength(text)]
}

// IsName reports whether an expression can refer to a variable of this name.
func IsName(text string) bool {
	_, isLiteral := literalWord(text)
	return text != "" && LeadingName(text) == text && !isKeyword(text) && !isLiteral
}

func isKeyword(word string) bool {
	switch word {
	case "and", "or", "not", "if", "else", "in", "for":
		return true
	}
	return false
}

func literalWord(word string) (value.Value, bool) {
	switch {
	case strings.EqualFold(word, "true"):
		return value.Bool(true), true
	case strings.EqualFold(word, "false"):
		return value.Bool(false), true
	}
	return value.Value{}, word == "null" || word == "None"
}
