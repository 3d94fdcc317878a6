package value

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math"
	"strings"

	"wfc/internal/limit"
)

// FromJSON reads JSON text that has no place in a file. It keeps the order of keys, every digit of
// a 64-bit integer, and the difference between 3 and 3.0. Of two equal keys, the later gives the value.
func FromJSON(text string) (Value, error) {
	if err := json.Unmarshal([]byte(text), new(json.RawMessage)); err != nil {
		return Value{}, err
	}
	r := jsonReader{Decoder: json.NewDecoder(strings.NewReader(text))}
	r.UseNumber()
	v := r.value()
	if r.err == nil {
		r.err = v.Size().Check()
	}
	return v, r.err
}

// FromMessage reads valid JSON that another program wrote, and refuses nothing. It keeps the order of keys and every
// digit of a 64-bit integer. Any other number becomes the nearest that a calculation could give, so 3.0 is 3.
func FromMessage(valid []byte) Value {
	r := jsonReader{Decoder: json.NewDecoder(bytes.NewReader(valid)), isMessage: true}
	r.UseNumber()
	return r.value()
}

// jsonReader reads text that is known to be valid.
type jsonReader struct {
	*json.Decoder
	isMessage bool
	items     int
	err       error
}

func (r *jsonReader) value() Value {
	r.items++
	if r.items > limit.ValueItems.Max() && !r.isMessage {
		r.err = fmt.Errorf("this value holds more than %s items", limit.ValueItems)
	}
	switch token, _ := r.Token(); token := token.(type) {
	case json.Delim:
		return r.collection(token == '{')
	case json.Number:
		number, err := ParseNumber(string(token))
		if r.isMessage && number.Kind() != KindInt {
			nearest, _ := token.Float64()
			return Number(min(max(nearest, -math.MaxFloat64), math.MaxFloat64))
		}
		if err != nil {
			r.err = fmt.Errorf("the number %.40s is too large", token)
		}
		return number
	default:
		return FromPlain(token)
	}
}

func (r *jsonReader) collection(isMap bool) Value {
	var keys []string
	var items []Value
	positions := map[string]int{}
	for r.err == nil && r.More() {
		if isMap {
			key, _ := r.Token()
			if earlier, isRepeat := positions[key.(string)]; isRepeat {
				items[earlier] = r.value()
				continue
			}
			keys, positions[key.(string)] = append(keys, key.(string)), len(items)
		}
		items = append(items, r.value())
	}
	_, _ = r.Token() // the closing bracket
	if isMap {
		return Map(NewKeys(keys...), items)
	}
	return List(items...)
}
