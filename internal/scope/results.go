package scope

import (
	"wfc/internal/diag"
	"wfc/internal/expr"
	"wfc/internal/value"
	"wfc/internal/workflow"
)

// Results holds what calls with an id returned. The zero Results has no source,
// and reading it is an error.
//
// A looped step's list grows as its calls finish. A results file is played back
// the same way, so that a loop which reads its own results sees what the run saw.
type Results struct {
	available bool
	// Live is set by a run, which records results itself.
	Live     bool
	stored   map[string]workflow.Setting
	finished map[string]*expr.Variable
	ids      []string
}

// Open makes the results readable, starting from the entries of a results file, if any.
func (r *Results) Open(stored []workflow.Setting) {
	*r = Results{available: true, stored: map[string]workflow.Setting{}, finished: map[string]*expr.Variable{}}
	for _, entry := range stored {
		r.stored[entry.Name], r.ids = entry, append(r.ids, entry.Name)
	}
}

// Record stores a call's result. If the id gathers, the result joins a list.
func (r *Results) Record(id string, gathers bool, result value.Value) {
	earlier := r.finished[id]
	if _, known := r.stored[id]; earlier == nil && !known {
		r.ids = append(r.ids, id)
	}
	if gathers {
		result = value.List(result)
		if earlier != nil && earlier.Value.Kind() == value.KindList {
			result = value.Concat(earlier.Value, result)
		}
	}
	r.finished[id] = r.variable(id, result)
}

// Replay records the stored result of the next call of a looped step.
func (r *Results) Replay(id string) {
	list, done := r.stored[id].Value, 0
	if earlier := r.finished[id]; earlier != nil {
		done = earlier.Value.Len()
	}
	if !r.Live && list.Kind() == value.KindList && done < list.Len() {
		r.Record(id, true, list.Items()[done])
	}
}

// Recorded returns a map of all that Record was given: the content of a results file.
func (r *Results) Recorded() value.Value {
	var all value.MapBuilder
	for _, id := range r.ids {
		if result := r.finished[id]; result != nil {
			all.Add(id, result.Value)
		}
	}
	return all.Map()
}

func (r *Results) variable(id string, v value.Value) *expr.Variable {
	return &expr.Variable{Value: v, Origin: &expr.Origin{Source: expr.FromResult, At: r.stored[id].At}}
}

func (r *Results) lookup(id string, gathers bool) (*expr.Variable, *diag.Message) {
	if !r.available {
		fault := diag.Errorf(diag.NoResults, diag.Range{}, "results. holds what calls returned, and none have been made")
		fault.Absent = true
		return nil, fault.Notef("use wfc run, or pass --results FILE")
	}
	if result := r.finished[id]; result != nil {
		return result, nil
	}
	entry, isStored := r.stored[id]
	switch {
	case gathers && (!isStored || entry.Value.Kind() == value.KindList):
		return r.variable(id, value.List()), nil
	case isStored:
		return r.variable(id, entry.Value), nil
	}
	return nil, nil
}
