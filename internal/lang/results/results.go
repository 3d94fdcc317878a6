// Package results holds what the calls of a run returned, and reads and writes the file that records it.
package results

import (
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

// Store holds what calls with an id returned. The zero Store has no source,
// and reading it is an error.
type Store struct {
	Failures

	available      bool
	isLive         bool // a run calls Record; otherwise the results come from a file
	stored         map[string]workflow.Setting
	finished       map[string]*expr.Variable
	ids            []string
	reads, version int

	calls       int
	failedCalls []value.Value // their numbers, in order
	hasBlocked  bool
	earlier     map[string][]value.Value
}

// Finished is what the results need to know of a call.
type Finished struct {
	ID      string
	Gathers bool     // its result joins a list under ID
	IDs     []string // all by which a later call can depend on it
	Blocked bool     // it was not sent, because a dependency had failed
	Skips   bool     // it has on_failure: skip, so its failure gives up no block
}

// Open makes the results readable, starting from the entries of a results file, if any.
// isLive says that a run will record each call.
func (s *Store) Open(stored []workflow.Setting, isLive bool) {
	*s = Store{
		available: true, isLive: isLive,
		stored: map[string]workflow.Setting{}, finished: map[string]*expr.Variable{}, earlier: map[string][]value.Value{},
	}
	for _, entry := range stored {
		s.stored[entry.Name] = entry
		if entry.Name != runKey {
			s.ids = append(s.ids, entry.Name)
		}
	}
}

// IDs lists the ids that have a result. The caller must not change them.
func (s *Store) IDs() []string { return s.ids }

// Version changes whenever a result does.
func (s *Store) Version() int { return s.version }

// Reads counts the reads of results so far. If it grows during an evaluation, that depends on them.
func (s *Store) Reads() int { return s.reads }

// NoteRead counts a read of something that was worked out from results.
func (s *Store) NoteRead() { s.reads++ }

// IsReplay reports whether the results come from a file, so that each call must be passed to Replay.
func (s *Store) IsReplay() bool { return s.available && !s.isLive }

// Record stores what became of the next call.
func (s *Store) Record(call Finished, result value.Value, failed bool) {
	s.count(call, failed)
	if previous := s.finished[call.ID]; previous != nil && !call.Gathers {
		s.earlier[call.ID] = append(s.earlier[call.ID], previous.Value)
	}
	s.store(call, result)
}

// Replay is Record with what the file says of the next call.
func (s *Store) Replay(call Finished) {
	run := s.stored[runKey].Value
	failures := run.Field("failed").Items()
	s.count(call, len(s.failedCalls) < len(failures) && failures[len(s.failedCalls)].Float() == float64(s.calls+1))
	entry, isStored := s.stored[call.ID]
	inTurn, done := run.Field("earlier").Field(call.ID).Items(), len(s.earlier[call.ID])
	if call.Gathers && entry.Value.Kind() == value.KindList {
		inTurn = entry.Value.Items()
	}
	switch {
	case done < len(inTurn):
		s.earlier[call.ID] = inTurn[:done+1]
		s.store(call, inTurn[done])
	case isStored && !call.Gathers:
		s.store(call, entry.Value)
	}
}

func (s *Store) count(call Finished, failed bool) {
	s.calls++
	s.hasBlocked = s.hasBlocked || call.Blocked
	if failed {
		s.failedCalls = append(s.failedCalls, value.Int(int64(s.calls)))
		s.Fail(call.IDs...)
		s.isGivenUp = s.InAttempt() && !call.Skips && !call.Blocked
		s.hasBlocked = s.hasBlocked || s.isGivenUp
	}
}

func (s *Store) store(call Finished, result value.Value) {
	if call.ID == "" {
		return
	}
	previous := s.finished[call.ID]
	if _, known := s.stored[call.ID]; previous == nil && !known {
		s.ids = append(s.ids, call.ID)
	}
	if call.Gathers {
		result = value.List(result)
		if previous != nil && previous.Value.Kind() == value.KindList {
			result = value.Concat(previous.Value, result)
		}
	}
	s.finished[call.ID] = s.variable(call.ID, result)
	s.version++
}

// File returns the content of a results file that repeats the run so far.
func (s *Store) File() value.Value {
	var file, run, earlier value.MapBuilder
	for _, id := range s.ids {
		result := s.stored[id].Value
		if finished := s.finished[id]; finished != nil {
			result = finished.Value
		}
		file.Add(id, result)
		if s.earlier[id] != nil {
			earlier.Add(id, value.List(s.earlier[id]...))
		}
	}
	if s.hasBlocked {
		run.Add("failed", value.List(s.failedCalls...))
	}
	if repeated := earlier.Map(); repeated.Len() > 0 {
		run.Add("earlier", repeated)
	}
	if extra := run.Map(); extra.Len() > 0 {
		file.Add(runKey, extra)
	}
	return file.Map()
}

func (s *Store) variable(id string, v value.Value) *expr.Variable {
	return &expr.Variable{Value: v, Origin: &expr.Origin{Source: expr.FromResult, At: s.stored[id].At}}
}

// Lookup returns nil and no diagnostic for an id without a result. gathers says that the id is a looped step's, whose result is a list.
func (s *Store) Lookup(id string, gathers bool) (*expr.Variable, *diag.Diagnostic) {
	s.reads++
	if !s.available {
		diagnostic := diag.Errorf(diag.NoResults, diag.Range{}, "results. holds what calls returned, and none have been made")
		diagnostic.LacksInput = true
		return nil, diagnostic.Advise(diag.GiveResults)
	}
	if result := s.finished[id]; result != nil {
		return result, nil
	}
	entry, isStored := s.stored[id]
	switch {
	case gathers && (!isStored || entry.Value.Kind() == value.KindList):
		return s.variable(id, value.List()), nil
	case isStored:
		return s.variable(id, entry.Value), nil
	}
	return nil, nil
}
