package value

import (
	"errors"
	"math"
	"strconv"
	"strings"
)

// Why ParseNumber fails.
var (
	ErrNotNumber = errors.New("not a number")
	ErrTooLarge  = errors.New("too large for 64 bits")
)

// ParseNumber reads a decimal number, in which underscores may group digits and
// leading zeros mean nothing. With a point or an exponent it is a float.
func ParseNumber(text string) (Value, error) {
	unsigned := strings.TrimLeft(text, "+-")
	if unsigned == "" || unsigned[0] != '.' && (unsigned[0] < '0' || unsigned[0] > '9') ||
		strings.Trim(unsigned, "0123456789_.eE+-") != "" {
		return Value{}, ErrNotNumber
	}
	digits := strings.ReplaceAll(text, "_", "")
	if !strings.ContainsAny(digits, ".eE") {
		return ParseInteger(digits, 10)
	}
	f, err := strconv.ParseFloat(digits, 64)
	switch {
	case math.IsInf(f, 0):
		return Value{}, ErrTooLarge
	case err != nil:
		return Value{}, ErrNotNumber
	}
	return Float(f), nil
}

// ParseInteger reads a signed or unsigned integer of up to 64 bits.
// Base 0 follows a prefix: 0x, 0b, or 0 for octal.
func ParseInteger(text string, base int) (Value, error) {
	n, err := strconv.ParseInt(text, base, 64)
	if err == nil {
		return Int(n), nil
	}
	if !errors.Is(err, strconv.ErrRange) {
		return Value{}, ErrNotNumber
	}
	large, err := strconv.ParseUint(strings.TrimPrefix(text, "+"), base, 64)
	if err != nil {
		return Value{}, ErrTooLarge
	}
	return Value{kind: kindUnsigned, bits: large}, nil
}

// ParseBool reads true, yes, on and their opposites, in lower, Title or UPPER case.
func ParseBool(text string) (result Value, ok bool) {
	switch text {
	case "true", "True", "TRUE", "yes", "Yes", "YES", "on", "On", "ON":
		return Bool(true), true
	case "false", "False", "FALSE", "no", "No", "NO", "off", "Off", "OFF":
		return Bool(false), true
	}
	return Value{}, false
}
