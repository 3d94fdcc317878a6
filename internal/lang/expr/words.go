package expr

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"wfc/internal/value"
)

func isSpace(c byte) bool { return c == ' ' || c == '\t' || c == '\r' || c == '\n' }

func isDigit(text string, i int) bool { return i < len(text) && text[i] >= '0' && text[i] <= '9' }

func startsName(text string) bool {
	r, _ := utf8.DecodeRuneInString(text)
	return r == '_' || unicode.IsLetter(r)
}

func startsWord(text string) bool {
	return startsName(text) || strings.HasPrefix(text, placeholderMark)
}

// wordLength measures the letters, digits and placeholders that text starts with.
func wordLength(text string) int {
	for i, r := range text {
		if r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r) && !unicode.IsMark(r) && text[i] != placeholderMark[0] {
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
