package scope

import (
	"slices"

	"wfc/internal/diag"
	"wfc/internal/lang/expr"
	"wfc/internal/lang/workflow"
	"wfc/internal/value"
)

// A results file maps ids to results. It is played back call by call, so that an
// expansion sees at each step what the run saw: a looped step's list grows. Where
// that is not enough to repeat the run, the file has one more key, runKey:
//
//	failed:  the numbers of the calls that failed, if that kept a later one from being sent
//	earlier: for an id that several calls had in turn, the results before its last
const runKey = "$run"

// Results holds what calls with an id returned. The zero Results has no source,
// and reading it is an error.
type Results struct {
	// Live is set by a run, which calls Record itself.
	Live bool

	available bool
	stored    map[string]workflow.Setting
	finished  map[string]*expr.Variable
	ids       []string

	calls       int
	failedCalls []value.Value // their numbers, in order
	failedIDs   map[string]bool
	hasBlocked  bool
	earlier     map[string][]value.Value
}

// Finished is what the results need to know of a call.
type Finished struct {
	ID      string
	Gathers bool     // its result joins a list under ID
	IDs     []string // all by which a later call can depend on it
	Blocked bool     // it was not sent, because a dependency had failed
}

// Open makes the results readable, starting from the entries of a results file, if any.
func (r *Results) Open(stored []workflow.Setting) {
	*r = Results{
		available: true, stored: map[string]workflow.Setting{}, finished: map[string]*expr.Variable{},
		failedIDs: map[string]bool{}, earlier: map[string][]value.Value{},
	}
	for _, entry := range stored {
		r.stored[entry.Name] = entry
		if entry.Name != runKey {
			r.ids = append(r.ids, entry.Name)
		}
	}
}

// IsReplay reports whether the results come from a file, so that each call must be passed to Replay.
func (r *Results) IsReplay() bool { return r.available && !r.Live }

// Record stores what became of the next call.
func (r *Results) Record(call Finished, result value.Value, failed bool) {
	r.count(call, failed)
	if previous := r.finished[call.ID]; previous != nil && !call.Gathers {
		r.earlier[call.ID] = append(r.earlier[call.ID], previous.Value)
	}
	r.store(call, result)
}

// Replay is Record with what the file says of the next call.
func (r *Results) Replay(call Finished) {
	run := r.stored[runKey].Value
	failures := run.Field("failed").Items()
	r.count(call, len(r.failedCalls) < len(failures) && failures[len(r.failedCalls)].Float() == float64(r.calls+1))
	entry, isStored := r.stored[call.ID]
	inTurn, done := run.Field("earlier").Field(call.ID).Items(), len(r.earlier[call.ID])
	if call.Gathers && entry.Value.Kind() == value.KindList {
		inTurn = entry.Value.Items()
	}
	switch {
	case done < len(inTurn):
		r.earlier[call.ID] = inTurn[:done+1]
		r.store(call, inTurn[done])
	case isStored && !call.Gathers:
		r.store(call, entry.Value)
	}
}

func (r *Results) count(call Finished, failed bool) {
	r.calls++
	r.hasBlocked = r.hasBlocked || call.Blocked
	if failed {
		r.failedCalls = append(r.failedCalls, value.Int(int64(r.calls)))
		r.Fail(call.IDs...)
	}
}

func (r *Results) store(call Finished, result value.Value) {
	if call.ID == "" {
		return
	}
	previous := r.finished[call.ID]
	if _, known := r.stored[call.ID]; previous == nil && !known {
		r.ids = append(r.ids, call.ID)
	}
	if call.Gathers {
		result = value.List(result)
		if previous != nil && previous.Value.Kind() == value.KindList {
			result = value.Concat(previous.Value, result)
		}
	}
	r.finished[call.ID] = r.variable(call.ID, result)
}

// Fail marks ids, so that what depends on them is not sent.
func (r *Results) Fail(ids ...string) {
	for _, id := range ids {
		r.failedIDs[id] = true
	}
}

// HasFailures reports whether FirstFailed can find anything.
func (r *Results) HasFailures() bool { return len(r.failedIDs) > 0 }

// FirstFailed returns the first of some ids under which a call has failed, or "".
func (r *Results) FirstFailed(ids []string) string {
	if i := slices.IndexFunc(ids, func(id string) bool { return r.failedIDs[id] }); i >= 0 {
		return ids[i]
	}
	return ""
}

// File returns the content of a results file that repeats the run so far.
func (r *Results) File() value.Value {
	var file, run, earlier value.MapBuilder
	for _, id := range r.ids {
		result := r.stored[id].Value
		if finished := r.finished[id]; finished != nil {
			result = finished.Value
		}
		file.Add(id, result)
		if r.earlier[id] != nil {
			earlier.Add(id, value.List(r.earlier[id]...))
		}
	}
	if r.hasBlocked {
		run.Add("failed", value.List(r.failedCalls...))
	}
	if repeated := earlier.Map(); repeated.Len() > 0 {
		run.Add("earlier", repeated)
	}
	if extra := run.Map(); extra.Len() > 0 {
		file.Add(runKey, extra)
	}
	return file.Map()
}

func (r *Results) variable(id string, v value.Value) *expr.Variable {
	return &expr.Variable{Value: v, Origin: &expr.Origin{Source: expr.FromResult, At: r.stored[id].At}}
}

func (r *Results) lookup(id string, gathers bool) (*expr.Variable, *diag.Diagnostic) {
	if !r.available {
		diagnostic := diag.Errorf(diag.NoResults, diag.Range{}, "results. holds what calls returned, and none have been made")
		diagnostic.Absent = true
		return nil, diagnostic.Notef("use wfc run, or pass --results FILE")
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
