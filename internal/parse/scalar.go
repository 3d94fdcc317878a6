package parse

import (
	"errors"
	"math"
	"strings"

	"wfc/internal/value"
)

// resolve gives an unquoted scalar its type, as PyYAML does, except that 1e-3 is
// a number, and dates and 1:30 are text.
func (n *node) resolve() {
	n.value = value.String(n.text)
	switch n.text {
	case "", "~", "null", "Null", "NULL":
		n.value = value.Value{}
	case ".inf", ".Inf", ".INF", "+.inf", "+.Inf", "+.INF":
		n.value = value.Float(math.Inf(1))
	case "-.inf", "-.Inf", "-.INF":
		n.value = value.Float(math.Inf(-1))
	case ".nan", ".NaN", ".NAN":
		n.value = value.Float(math.NaN())
	default:
		if truth, ok := value.ParseBool(n.text); ok {
			n.value = truth
		} else if number, err := parseYAMLNumber(n.text); err == nil {
			n.value = number
		} else {
			n.tooLarge = errors.Is(err, value.ErrTooLarge)
		}
	}
}

func parseYAMLNumber(text string) (value.Value, error) {
	digits := strings.TrimLeft(text, "+-")
	if hasLeadingZero(text) || strings.HasPrefix(digits, "0x") || strings.HasPrefix(digits, "0b") {
		return value.ParseInteger(strings.ReplaceAll(text, "_", ""), 0)
	}
	return value.ParseNumber(text)
}

// hasLeadingZero recognises 010, which YAML reads as octal.
func hasLeadingZero(text string) bool {
	digits := strings.TrimLeft(text, "+-")
	return len(digits) > 1 && digits[0] == '0' && strings.Trim(digits, "0123456789_") == ""
}

// differsInPyYAML recognises the unquoted scalars to which PyYAML gives another type.
func differsInPyYAML(n *node) bool {
	if n.value.Kind() == value.KindFloat {
		mantissa, exponent, found := strings.Cut(strings.ToLower(n.text), "e")
		return strings.HasPrefix(mantissa, "-.") || strings.HasPrefix(mantissa, "+.") ||
			found && (!strings.Contains(mantissa, ".") || !strings.ContainsAny(exponent, "+-"))
	}
	hours, minutes, found := strings.Cut(n.text, ":")
	return found && hours != "" && hours[0] != '0' && minutes != "" && len(minutes) <= 5 && strings.Trim(hours+minutes, "0123456789:") == ""
}

// isAmbiguous recognises an unquoted scalar that prints otherwise than it is
// written, though its author may have meant text: NO, on, 010, 2.10.
func (n *node) isAmbiguous() bool {
	switch {
	case n.kind != scalar || n.quoting != plain:
		return false
	case n.value.Kind() == value.KindBool:
		return !strings.EqualFold(n.text, n.value.PythonString())
	case n.value.Kind() == value.KindFloat:
		return strings.HasSuffix(n.text, "0") && !strings.ContainsAny(n.text, "eE") && n.text != n.value.PythonString()
	}
	return n.value.IsNumber() && hasLeadingZero(n.text)
}
