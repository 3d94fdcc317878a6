package js

import (
	"time"

	"wfc/internal/value"
)

// request and response travel between wfc and the child as gobs.
type request struct {
	// Reset runs no script. The child forgets all that it was sent and, for NewRealm, builds a realm with these prefixes.
	Reset, NewRealm bool
	Prefixes        []string

	Script    int    // a number for the source
	Source    string // sent with the script's first request only
	Wanted    Conversion
	Seed      uint64
	ListReads bool
	Forget    bool // the child may drop every list and map that it holds
	Bindings  []binding
}

// reply is the parent's answer to a response that calls the host.
type reply struct {
	Result []atom        // nil if the call has failed, which ends the script
	Took   time.Duration // which does not count against the script
}

type binding struct {
	Name   Name
	Exists bool
	// Handle is a number for a list or map, which is sent only the first time.
	Handle int
	Atoms  []atom
}

// response is a Result whose value is still encoded. For needsName, Name is the name that is needed.
// For callsHost, Text is the function and Result the list of its arguments.
type response struct {
	Outcome Outcome
	Result  []atom
	Text    string
	Name    Name
	Read    []Name
}

func (r *response) result() Result {
	result := Result{Outcome: r.Outcome, Text: r.Text, Name: r.Name, Read: r.Read}
	if r.Outcome == Finished {
		result.Value, _ = decode(r.Result)
	}
	return result
}

// The child's exit codes when it ends itself.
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
	IsOmit  bool
}

func encode(atoms []atom, key string, v value.Value) []atom {
	atoms = append(atoms, atom{v.Kind(), v.Float(), v.AsString(), key, v.Len(), v.IsOmit()})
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
		if first.IsOmit {
			v = value.Omit()
		}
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
