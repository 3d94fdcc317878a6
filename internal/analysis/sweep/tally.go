package sweep

import "fmt"

// Tally counts the inputs of a sweep, and those of them that a workflow's requirements refuse.
type Tally struct {
	Tried, Refused int
}

// Add counts one set of inputs.
func (t *Tally) Add(isRefused bool) {
	t.Tried++
	if isRefused {
		t.Refused++
	}
}

// Note returns a sentence if the sweep has checked little, because nearly all its inputs were refused, and else "".
func (t *Tally) Note() string {
	// The base inputs are left out of the total, since they normally meet the requirements.
	if others := t.Tried - 1; others < 2 || 10*t.Refused < 9*others {
		return ""
	}
	return fmt.Sprintf("the requirements refuse %d of the %d inputs that were tried, so little was checked; narrower ranges would help",
		t.Refused, t.Tried)
}
