package results

import (
	"slices"

	"wfc/internal/lang/workflow"
)

// Failures holds the ids under which a call has failed. What depends on one of them is not sent.
// It also follows the blocks with on_failure: skip, which a failure gives up. The zero Failures is empty.
type Failures struct {
	ids map[string][]attempt // for each, the attempts in which it last failed

	attempts  []attempt // those that are under way, outermost first
	entered   int
	isGivenUp bool // the innermost is
}

// attempt is one run of a block or sub-workflow with on_failure: skip.
type attempt struct {
	step   *workflow.Step
	number int
}

// Fail adds ids.
func (f *Failures) Fail(ids ...string) {
	for _, id := range ids {
		if f.ids == nil {
			f.ids = map[string][]attempt{}
		}
		f.ids[id] = slices.Clone(f.attempts)
	}
}

// HasFailures reports whether FirstFailed can find anything.
func (f *Failures) HasFailures() bool { return len(f.ids) > 0 }

// FirstFailed returns the first of some ids under which a call has failed, or "".
// Inside a block with on_failure: skip, what failed in an earlier iteration of it does not count.
func (f *Failures) FirstFailed(ids []string) string {
	for _, id := range ids {
		if failedIn, hasFailed := f.ids[id]; hasFailed && !f.isRepeating(failedIn) {
			return id
		}
	}
	return ""
}

func (f *Failures) isRepeating(earlier []attempt) bool {
	for i := range min(len(earlier), len(f.attempts)) {
		if now := f.attempts[i]; now != earlier[i] {
			return now.step == earlier[i].step
		}
	}
	return false
}

// BeginAttempt is called as a block or sub-workflow with on_failure: skip is entered.
func (f *Failures) BeginAttempt(step *workflow.Step) {
	f.entered++
	f.attempts = append(f.attempts, attempt{step, f.entered})
}

// EndAttempt is called as it is left.
func (f *Failures) EndAttempt() { f.attempts, f.isGivenUp = f.attempts[:len(f.attempts)-1], false }

// InAttempt reports whether a failure would give up some block, and not the run.
func (f *Failures) InAttempt() bool { return len(f.attempts) > 0 }

// IsGivenUp reports whether no more steps are to be taken until EndAttempt.
func (f *Failures) IsGivenUp() bool { return f.isGivenUp }
