package expr

import (
	"path"
	"strings"

	"wfc/internal/diag"
	"wfc/internal/value"
)

// Facts is what a formula's source says about it.
type Facts struct {
	Text *diag.Text
	// Computed is set if the string is an expression or a $ form, not text.
	Computed bool
	// Varies is set if the result may depend on more than the names in Reads.
	Varies bool
	// UsesAuto is set if the string has an $AUTO_ value.
	UsesAuto bool
	// Measures is set if it calls a function that looks at the model of the scene.
	Measures    bool
	Angles      []Angle
	Reads       []Read
	Comparisons []Comparison
	Extensions  []Extension
	// Trees are its parsed expressions, for a check that needs more than these facts. A script has none, nor has a lone name.
	Trees []Tree

	// These let a Linker parse the string again.
	dialect  *Dialect
	role     Role
	isLinked bool
}

// Span is a piece of a string. Its place in the file is worked out on demand.
type Span struct {
	Text       *diag.Text
	Start, End int
}

// Range returns the piece's place.
func (s Span) Range() diag.Range { return s.Text.Locate(s.Start, s.End) }

// Certainty says how well a Read is known before the run.
type Certainty uint8

// The certainties.
const (
	Named    Certainty = iota // Name is read
	Possible                  // a script or a JSONPath mentions Name
	Built                     // Name is a pattern, with * for each placeholder
)

// Use says how a name's value is used.
type Use uint8

// The uses.
const (
	Operand   Use = iota // w + 1
	Whole                // $w
	Printed              // "Plank_{i}"
	Inserted             // {i} + 1
	PowerBase            // {i} ** 2
)

// Read is one mention of a name.
type Read struct {
	Span
	Name string
	// Member is the key after the name, if one is written: "w" in inputs.w.
	Member    string
	Certainty Certainty
	Use       Use
	// Binding is the declaration that Name refers to. A Linker sets it.
	Binding Binding
}

// InPlaceholder reports whether the name stands between braces.
func (r *Read) InPlaceholder() bool { return r.Use == Printed || r.IsSpliced() }

// IsSpliced reports whether the value is put into an expression, where text becomes source.
func (r *Read) IsSpliced() bool { return r.Use == Inserted || r.Use == PowerBase }

// MayRead reports whether r can be a read of the given name, bare or after a prefix.
func (r *Read) MayRead(name string) bool {
	if r.Certainty == Built {
		matched, _ := path.Match(r.Name, name)
		return matched
	}
	return r.Name == name || r.Member == name && IsParameterPrefix(r.Name)
}

// Comparison is a test of a name against a literal.
type Comparison struct {
	Span    // the literal
	Read    Read
	Literal value.Value
	// IsOrder is set for <, <=, > and >=. The others test for equality.
	IsOrder bool
}

// Angle is a number that is written as the argument of sin, cos or tan.
type Angle struct {
	Span
	Value float64
}

// Extension is a use of something that the router's language lacks.
type Extension struct {
	Span
	What string
}

func (f *Facts) extension(at Span, what string) {
	f.Extensions = append(f.Extensions, Extension{at, what})
}

// mergePlaceholder adds the facts of a placeholder's expression to those of the string that contains it. Each name that the placeholder
// reads is recorded with the given use, such as Printed for i in "Plank_{i}".
func (f *Facts) mergePlaceholder(inner *Facts, use Use) {
	for _, read := range inner.Reads {
		read.Use = use
		f.Reads = append(f.Reads, read)
	}
	f.UsesAuto, f.Measures, f.Varies = f.UsesAuto || inner.UsesAuto, f.Measures || inner.Measures, f.Varies || inner.Measures
	f.Angles = append(f.Angles, inner.Angles...)
	f.Trees = append(f.Trees, inner.Trees...)
	f.Comparisons = append(f.Comparisons, inner.Comparisons...)
	f.Extensions = append(f.Extensions, inner.Extensions...)
}

func builtRead(at Span, name string) Read {
	return Read{Span: at, Name: strings.ReplaceAll(name, placeholderMark, "*"), Certainty: Built}
}
