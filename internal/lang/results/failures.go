package results

import "slices"

// Failures holds the ids under which a call has failed. What depends on one of them is not sent.
// The zero Failures is empty.
type Failures struct {
	ids map[string]bool
}

// Fail adds ids.
func (f *Failures) Fail(ids ...string) {
	for _, id := range ids {
		if f.ids == nil {
			f.ids = map[string]bool{}
		}
		f.ids[id] = true
	}
}

// HasFailures reports whether FirstFailed can find anything.
func (f *Failures) HasFailures() bool { return len(f.ids) > 0 }

// FirstFailed returns the first of some ids under which a call has failed, or "".
func (f *Failures) FirstFailed(ids []string) string {
	if i := slices.IndexFunc(ids, func(id string) bool { return f.ids[id] }); i >= 0 {
		return ids[i]
	}
	return ""
}
