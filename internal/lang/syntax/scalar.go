package syntax

import (
	"errors"
	"math"
	"strings"

	"wfc/internal/value"
)

// resolve gives an unquoted scalar its type, as PyYAML does, except that 1e-3 is
// a number, and dates and 1:30 are text.
func (n *Node) resolve() {
	n.Value = value.String(n.Text)
	switch n.Text {
	case "", "~", "null", "Null", "NULL":
		n.Value = value.Value{}
	case ".inf", ".Inf", ".INF", "+.inf", "+.Inf", "+.INF":
		n.Value = value.Float(math.Inf(1))
	case "-.inf", "-.Inf", "-.INF":
		n.Value = value.Float(math.Inf(-1))
	case ".nan", ".NaN", ".NAN":
		n.Value = value.Float(math.NaN())
	default:
		if n.Text[0] <= '9' { // a digit, a sign or a point
			n.resolveNumber()
		} else if truth, ok := value.ParseBool(n.Text); ok {
			n.Value = truth
		}
	}
}

func (n *Node) resolveNumber() {
	if number, err := parseYAMLNumber(n.Text); err == nil {
		n.Value = number
	} else {
		n.TooLarge = errors.Is(err, value.ErrTooLarge)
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

// DiffersInPyYAML recognises the unquoted scalars to which PyYAML gives another type.
func (n *Node) DiffersInPyYAML() bool {
	if n.Style != Plain {
		return false
	}
	if n.Value.Kind() == value.KindFloat {
		mantissa, exponent, found := strings.Cut(strings.ToLower(n.Text), "e")
		return strings.HasPrefix(mantissa, "-.") || strings.HasPrefix(mantissa, "+.") ||
			found && (!strings.Contains(mantissa, ".") || !strings.ContainsAny(exponent, "+-"))
	}
	hours, minutes, found := strings.Cut(n.Text, ":")
	return found && hours != "" && hours[0] != '0' && minutes != "" && len(minutes) <= 5 && strings.Trim(hours+minutes, "0123456789:") == ""
}

// IsAmbiguous recognises an unquoted scalar that prints otherwise than it is
// written, though its author may have meant text: NO, on, 010, 2.10.
func (n *Node) IsAmbiguous() bool {
	switch {
	case n.Kind != Scalar || n.Style != Plain:
		return false
	case n.Value.Kind() == value.KindBool:
		return !strings.EqualFold(n.Text, n.Value.PythonString())
	case n.Value.Kind() == value.KindFloat:
		return strings.HasSuffix(n.Text, "0") && !strings.ContainsAny(n.Text, "eE") && n.Text != n.Value.PythonString()
	}
	return n.Value.IsNumber() && hasLeadingZero(n.Text)
}

// Unquoted returns the node that text would be as a plain scalar. It has no place.
func Unquoted(text string) *Node {
	n := &Node{Text: text}
	n.resolve()
	return n
}
