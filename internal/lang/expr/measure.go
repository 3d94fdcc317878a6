package expr

import (
	"slices"
	"strings"

	"wfc/internal/diag"
	"wfc/internal/lang/js"
	"wfc/internal/value"
)

// Measurer answers the functions that look at the model of the scene. It may leave an error without a place.
// It reports a warning at the call, unless that has no Text.
type Measurer func(function string, arguments []value.Value, at Span) (value.Value, *diag.Diagnostic)

func (e *evaluation) measure(n *Node) (value.Value, *diag.Diagnostic) {
	arguments := make([]value.Value, len(n.Children))
	for i, argument := range n.Children {
		var diagnostic *diag.Diagnostic
		if arguments[i], diagnostic = e.value(argument); diagnostic != nil {
			return value.Value{}, diagnostic
		}
	}
	e.markUncacheable()
	return e.machine.measure(n.Name, arguments, Span{e.program.text, n.Start, n.End})
}

func (m *Machine) measure(function string, arguments []value.Value, at Span) (value.Value, *diag.Diagnostic) {
	if m.Measure == nil {
		return value.Value{}, unplaced(diag.BadExpression,
			"%s must be written in the workflow itself, and cannot come from a placeholder", function)
	}
	if m.isDescribing {
		at = Span{}
	}
	return m.Measure(function, arguments, at)
}

// host lets a script call omit and the functions that measure.
func (r scriptRun) host(s *script) js.Host {
	return func(name string, arguments []value.Value) (value.Value, *diag.Diagnostic) {
		if name == omitName {
			return value.Omit(), nil
		}
		function := FindFunction(name)
		if function == nil || !function.measures {
			return value.Value{}, unplaced(diag.Script, "unknown function %q", name)
		}
		if !function.Takes(len(arguments)) {
			return value.Value{}, unplaced(diag.Script, "%s takes %s, not %d", name, function.describeArity(), len(arguments))
		}
		return r.machine.measure(name, arguments, Span{&s.source, 0, len(s.source.Value)})
	}
}

// findCalls notes what a script measures and which angles it has, and makes its code.
func (s *script) findCalls(facts *Facts) {
	names := []string{"Math.sin", "Math.cos", "Math.tan", omitName}
	for i := range Functions {
		if Functions[i].measures {
			names = append(names, Functions[i].Name)
		}
	}
	calls := slices.DeleteFunc(js.FindCalls(s.source.Value, names), func(call js.Call) bool {
		if !strings.HasPrefix(call.Name, "Math.") {
			return false
		}
		if angle, err := value.ParseNumber(strings.TrimSpace(s.source.Value[call.ArgumentsStart:call.ArgumentsEnd])); err == nil {
			facts.Angles = append(facts.Angles, Angle{Span{&s.source, call.ArgumentsStart, call.ArgumentsEnd}, angle.Float()})
		}
		return true
	})
	if len(calls) > 0 {
		s.code = js.WithHostCalls(s.source.Value, calls)
	}
	if slices.ContainsFunc(calls, func(call js.Call) bool { return call.Name != omitName }) {
		facts.Measures = true
	}
}
