package diag

// CallSite is where a tool call is written, and how the expansion came there.
type CallSite interface {
	At() Range
	// ArgumentAt returns the range of an argument. If a formula gives the whole list or map that has it, that is the formula's range.
	ArgumentAt(Argument) Range
	Iteration() string
	Callers() []Range
}

// Argument names an argument of a call, or an item of one.
type Argument struct {
	Name string
	Key  string // the entry, if the argument is a map
	Item int    // counted from 1, if the argument is a list
	// IsKey asks for the range of the name or key, and not that of its value.
	IsKey bool
}

// From gives a diagnostic the iteration and the callers of a call site.
func (d *Diagnostic) From(site CallSite) *Diagnostic {
	d.Iteration, d.Callers = site.Iteration(), site.Callers()
	return d
}
