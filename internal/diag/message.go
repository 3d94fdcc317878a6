package diag

import "fmt"

// Severity says whether a message fails the command.
type Severity uint8

// The severities.
const (
	Error Severity = iota
	Warning
)

func (s Severity) String() string {
	if s == Warning {
		return "warning"
	}
	return "error"
}

// Rule names a kind of message. Scripts match on these names.
type Rule string

// The rules that any expansion can break. Package lint describes each and adds its own.
const (
	Syntax            Rule = "syntax"
	DuplicateKey      Rule = "duplicate-key"
	UnknownKey        Rule = "unknown-key"
	BadStructure      Rule = "bad-structure"
	BadExpression     Rule = "bad-expression"
	UnknownName       Rule = "unknown-name"
	UnknownParameter  Rule = "unknown-parameter"
	MissingValue      Rule = "missing-value"
	NoResults         Rule = "no-results"
	BadValue          Rule = "bad-value"
	WrongType         Rule = "wrong-type"
	BadPath           Rule = "bad-path"
	Arithmetic        Rule = "arithmetic"
	BadLoop           Rule = "bad-loop"
	Cycle             Rule = "cycle"
	BadInclude        Rule = "bad-include"
	Script            Rule = "script"
	ScriptLimit       Rule = "script-limit"
	Limit             Rule = "limit"
	ShadowedName      Rule = "shadowed-name"
	UnknownDependency Rule = "unknown-dependency"
	DeprecatedScope   Rule = "deprecated-scope"

	// alreadyReported marks the consequence of a fault that has its own message.
	alreadyReported Rule = "echo"
)

// Diagnostic is one finding at one place.
type Diagnostic struct {
	Severity Severity
	Rule     Rule
	At       Range
	Text     string
	Notes    []string

	// Absent marks an error that more input (a scene, results, a caller) could cure.
	Absent bool

	Iteration string  // such as "row = 2, col = 1"
	Repeats   int     // how many more iterations had the same fault
	Callers   []Range // the steps that included this file, innermost first

	hints []func() string
}

// Errorf returns an error message. If at is zero, a caller that knows the place sets it.
func Errorf(rule Rule, at Range, format string, args ...any) *Diagnostic {
	return &Diagnostic{Rule: rule, At: at, Text: fmt.Sprintf(format, args...)}
}

// Warningf returns a warning.
func Warningf(rule Rule, at Range, format string, args ...any) *Diagnostic {
	return &Diagnostic{Severity: Warning, Rule: rule, At: at, Text: fmt.Sprintf(format, args...)}
}

// AlreadyReported returns a failure that no List shows, because its cause was already reported.
func AlreadyReported() *Diagnostic {
	return &Diagnostic{Rule: alreadyReported, Text: "follows from an earlier error"}
}

// IsAlreadyReported reports whether m came from Echo.
func (m *Diagnostic) IsAlreadyReported() bool { return m.Rule == alreadyReported }

// Notef adds a line below the excerpt.
func (m *Diagnostic) Notef(format string, args ...any) *Diagnostic {
	m.Notes = append(m.Notes, fmt.Sprintf(format, args...))
	return m
}

// Hint adds a note that is costly to work out. A List asks for it only if it
// keeps the message; an empty answer adds nothing.
func (m *Diagnostic) Hint(note func() string) *Diagnostic {
	m.hints = append(m.hints, note)
	return m
}

// Suggest adds "did you mean" if one of the candidates is close to word.
func (m *Diagnostic) Suggest(word string, candidates func() []string) *Diagnostic {
	return m.Hint(func() string { return DidYouMean(word, candidates()) })
}

// Place puts the message at r unless it has a place already.
func (m *Diagnostic) Place(r Range) *Diagnostic {
	if m.At.IsZero() {
		m.At = r
	}
	return m
}

// Details returns every line that follows the excerpt.
func (m *Diagnostic) Details() []string {
	var lines []string
	if m.Iteration != "" {
		line := "when " + m.Iteration
		if m.Repeats > 0 {
			line += ", and in " + Count(m.Repeats, "more iteration")
		}
		lines = append(lines, line)
	}
	lines = append(lines, m.Notes...)
	for _, caller := range m.Callers {
		lines = append(lines, "included from "+caller.FileLine())
	}
	return lines
}

// String returns the message's first line.
func (m *Diagnostic) String() string {
	if m.At.IsZero() {
		return m.Text
	}
	return fmt.Sprintf("%s: %s: %s [%s]", m.At, m.Severity, m.Text, m.Rule)
}
