package pymath

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode/utf8"

	"wfc/internal/value"
)

// Format is what follows the colon in {w:.2f}:
// [[fill]align][sign][0][width][grouping][.precision][type].
// Python's sign " " is left out, so that {a: 1} stays text.
type Format struct {
	fill             string
	align, sign      byte
	zeros            bool
	grouping, verb   byte
	width, precision int // precision is -1 if absent
}

// ParseFormat reports false for anything that is not a format.
func ParseFormat(spec string) (*Format, bool) {
	f, rest := &Format{precision: -1}, spec
	take := func(choices string) byte {
		if rest == "" || !strings.Contains(choices, rest[:1]) {
			return 0
		}
		taken := rest[0]
		rest = rest[1:]
		return taken
	}
	count := func() (n int, found bool) {
		for range 3 {
			if digit := take("0123456789"); digit != 0 {
				n, found = 10*n+int(digit-'0'), true
			}
		}
		return n, found
	}
	if _, size := utf8.DecodeRuneInString(rest); len(rest) > size && strings.ContainsAny(rest[size:size+1], "<>^=") {
		f.fill, rest = rest[:size], rest[size:]
	}
	f.align, f.sign, f.zeros = take("<>^="), take("+-"), take("0") != 0
	f.width, _ = count()
	f.grouping = take(",_")
	ok := spec != ""
	if take(".") != 0 {
		f.precision, ok = count()
	}
	f.verb = take("bdeEfFgGosxX%")
	return f, ok && rest == ""
}

// Apply formats a number, boolean or text.
func (f *Format) Apply(v value.Value) (string, error) {
	if !v.IsNumeric() || f.verb == 's' {
		if v.Kind() != value.KindString || f.verb != 0 && f.verb != 's' || f.sign != 0 || f.grouping != 0 {
			return "", fmt.Errorf("this format does not fit %s: %s", v.Kind(), v.Brief())
		}
		text := v.AsString()
		if f.precision >= 0 {
			text = fmt.Sprintf("%.*s", f.precision, text)
		}
		return f.pad("", text, '<'), nil
	}
	digits, err := f.digits(v)
	if err != nil {
		return "", err
	}
	sign := ""
	if rest, negative := strings.CutPrefix(digits, "-"); negative {
		sign, digits = "-", rest
	} else if f.sign == '+' {
		sign = "+"
	}
	grouped := f.group(digits)
	if !f.zeros {
		return f.pad(sign, grouped, '>'), nil
	}
	for f.grouping != 0 && f.align == 0 && len(sign)+len(grouped) < f.width {
		digits = "0" + digits
		grouped = f.group(digits)
	}
	return f.pad(sign, grouped, '='), nil
}

func (f *Format) digits(v value.Value) (string, error) {
	if v.Kind() == value.KindBool {
		v = value.Number(v.Float())
	}
	precision := f.precision
	if precision < 0 {
		precision = 6
	}
	switch f.verb {
	case 'd', 'b', 'o', 'x', 'X':
		return f.integerDigits(v)
	case 'e', 'E':
		return strconv.FormatFloat(v.Float(), f.verb, precision, 64), nil
	case 'f', 'F':
		return strconv.FormatFloat(v.Float(), 'f', precision, 64), nil
	case '%':
		return strconv.FormatFloat(v.Float()*100, 'f', precision, 64) + "%", nil
	case 'g':
		return general(v.Float(), max(precision, 1), false), nil
	case 'G':
		return strings.ToUpper(general(v.Float(), max(precision, 1), false)), nil
	}
	if f.precision >= 0 {
		return general(v.Float(), max(precision, 1), true), nil
	}
	return v.PythonString(), nil
}

func (f *Format) integerDigits(v value.Value) (string, error) {
	whole, ok := v.Whole()
	if !ok || f.precision >= 0 {
		return "", fmt.Errorf("the format %q takes a whole number and no decimals; the value is %s", string(f.verb), v.Brief())
	}
	if f.verb == 'd' {
		return whole.PythonString(), nil
	}
	if math.Abs(whole.Float()) > value.MaxExact {
		return "", fmt.Errorf("%s is too large for the format %q", v.Brief(), string(f.verb))
	}
	return fmt.Sprintf("%"+string(f.verb), int64(whole.Float())), nil
}

// general writes significant digits, with an exponent only where they would not reach the point.
func general(x float64, significant int, keepPoint bool) string {
	mantissa, exponentText, _ := strings.Cut(strconv.FormatFloat(x, 'e', significant-1, 64), "e")
	exponent, _ := strconv.Atoi(exponentText)
	trim := func(digits string) string {
		if !strings.Contains(digits, ".") {
			return digits
		}
		return strings.TrimSuffix(strings.TrimRight(digits, "0"), ".")
	}
	if exponent < -4 || exponent >= significant || keepPoint && exponent == significant-1 {
		return trim(mantissa) + "e" + exponentText
	}
	digits := trim(strconv.FormatFloat(x, 'f', significant-1-exponent, 64))
	if keepPoint && !strings.Contains(digits, ".") {
		digits += ".0"
	}
	return digits
}

func (f *Format) group(digits string) string {
	if f.grouping == 0 {
		return digits
	}
	size, end := 3, len(digits)-len(strings.TrimLeft(digits, "0123456789"))
	if f.verb != 0 && strings.IndexByte("boxX", f.verb) >= 0 {
		size, end = 4, len(digits)
	}
	for i := end - size; i > 0; i -= size {
		digits = digits[:i] + string(f.grouping) + digits[i:]
	}
	return digits
}

func (f *Format) pad(sign, text string, align byte) string {
	fill := f.fill
	if fill == "" {
		fill = " "
		if f.zeros {
			fill = "0"
		}
	}
	if f.align != 0 {
		align = f.align
	}
	missing := max(f.width-len(sign)-utf8.RuneCountInString(text), 0)
	switch align {
	case '<':
		return sign + text + strings.Repeat(fill, missing)
	case '^':
		return strings.Repeat(fill, missing/2) + sign + text + strings.Repeat(fill, missing-missing/2)
	case '=':
		return sign + strings.Repeat(fill, missing) + text
	}
	return strings.Repeat(fill, missing) + sign + text
}
