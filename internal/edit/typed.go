package edit

import (
	"regexp"
	"strings"

	"wfc/internal/diag"
	"wfc/internal/lang/syntax"
	"wfc/internal/value"
)

// Typed reads what a person has typed for a value: a number, true or false, a list or mapping in brackets, text in quotes, or any
// other text.
func Typed(text string) value.Value {
	trimmed, isValid := strings.TrimSpace(text), true
	if trimmed == "" {
		return value.String(text)
	}
	if !strings.ContainsAny(trimmed[:1], `[{"'`) {
		if plain := syntax.Unquoted(trimmed); !plain.IsString() && !plain.IsAmbiguous() || plain.Value.Kind() == value.KindFloat {
			return plain.Value
		}
		return value.String(text)
	}
	line := Whole(diag.NewSource("", trimmed))
	document := syntax.Read("", []byte(Apply(line, QuoteFormulas(line)...)), func(*diag.Diagnostic) { isValid = false })
	if !isValid || document.Root == nil {
		return value.String(text)
	}
	return Data(document.Root)
}

// AsTyped returns the text that Typed reads as a value.
func AsTyped(v value.Value) string {
	if text := v.AsString(); v.Kind() == value.KindString && value.Identical(Typed(text), v) && !strings.ContainsAny(text, "\r\n") {
		return text
	} else if v.Kind() == value.KindString {
		return string(value.AppendJSON(nil, v))
	}
	return oneLine(v, false)
}

// QuoteFormulas puts quotes around each value of a line that has brackets of its own, such as Leg_{i} or $CALCULATE(max(a, b)).
// In a list or mapping on one line, YAML would take those apart.
func QuoteFormulas(line diag.Range) (changes []diag.Edit) {
	text := line.Text()
	// All that leads up to a plain value.
	between := regexp.MustCompile(`^(- |[ ,:\[\]}]|\{ *\}|"(\\.|[^"])*"|'[^']*'|(\{ *)?([\pL\pN_. -]+|"(\\.|[^"])*"|'[^']*'): |\{ *"(\\.|[^"])*":)*`)
	for start := 0; start < len(text); {
		start += len(between.FindString(text[start:]))
		written := flowValue(text[start:])
		if strings.ContainsAny(written, "{(") {
			changes = append(changes, Quote(line.Source.Range(line.Start+start, line.Start+start+len(written))))
		}
		start += max(len(written), 1)
	}
	return changes
}

// flowValue returns the start of a text, up to a comment, or to the first comma or closing bracket outside its own brackets.
func flowValue(text string) string {
	text, _, _ = strings.Cut(text, " #")
	depth := 0
	for i, c := range text {
		switch {
		case depth == 0 && strings.ContainsRune(",]}", c):
			return strings.TrimRight(text[:i], " ")
		case strings.ContainsRune("([{", c):
			depth++
		case strings.ContainsRune(")]}", c):
			depth--
		}
	}
	return strings.TrimRight(text, " ")
}
