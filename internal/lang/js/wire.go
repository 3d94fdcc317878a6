package js

import "wfc/internal/value"

// request and response travel between wfc and the host as gobs.
type request struct {
	Script   int    // a number for the source
	Source   string // sent with the script's first request only
	Wanted   conversion
	Seed     uint64
	Forget   bool // the host may drop every list and map that it holds
	Bindings []binding
}

type response struct {
	Outcome outcome
	Result  []atom
	Text    string // why it failed
	// Name is the name that is needed or unknown, or else the last prefix.word that was undefined.
	Name name
}

type name struct {
	Prefix, Word string
}

// everything is the Word for a map of all the names under a prefix.
const everything = "\x00"

type binding struct {
	Name  name
	Known bool
	// Handle is a number for a list or map, which is sent only the first time.
	Handle int
	Atoms  []atom
}

// conversion is what a script's result is turned into.
type conversion uint8

const (
	asData conversion = iota
	asText
	asTruth
)

type outcome uint8

const (
	finished outcome = iota
	needsName
	unknownName
	undefined
	failed
	tooLarge
)

// The host's exit codes when it ends itself.
const (
	exitFatal       = 2 // Go's own: the stack or the heap cannot grow, or a panic
	exitOutOfTime   = 70
	exitOutOfMemory = 71
)

// atom is one node of a value. A list or map is followed by its members.
type atom struct {
	Kind    value.Kind
	Number  float64
	Text    string
	Key     string
	Members int
}

func encode(atoms []atom, key string, v value.Value) []atom {
	atoms = append(atoms, atom{v.Kind(), v.Float(), v.AsString(), key, v.Len()})
	for i, item := range v.Items() {
		key = ""
		if v.Kind() == value.KindMap {
			key = v.Keys()[i]
		}
		atoms = encode(atoms, key, item)
	}
	return atoms
}

func decode(atoms []atom) (v value.Value, rest []atom) {
	first, rest := atoms[0], atoms[1:]
	switch first.Kind {
	case value.KindNull:
		return v, rest
	case value.KindBool:
		return value.Bool(first.Number != 0), rest
	case value.KindString:
		return value.String(first.Text), rest
	case value.KindInt, value.KindFloat:
		return value.Number(first.Number), rest
	}
	keys, items := make([]string, first.Members), make([]value.Value, first.Members)
	for i := range items {
		keys[i] = rest[0].Key
		items[i], rest = decode(rest)
	}
	if first.Kind == value.KindMap {
		return value.Map(value.NewKeys(keys...), items), rest
	}
	return value.List(items...), rest
}
