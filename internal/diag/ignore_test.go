package diag

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestSilencedByEqualsAPlainSearch(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	rules := []Rule{StrayBrace, IgnoredKey}
	for range 200 {
		source, ignores := NewSource("w", ""), make([]Ignore, random.IntN(8))
		for i := range ignores {
			start := random.IntN(20)
			ignores[i] = Ignore{Rule: rules[random.IntN(2)], Covers: source.Range(start, start+random.IntN(10))}
		}
		source.SetIgnores(slices.Clone(ignores))
		for at := range 30 {
			want := slices.DeleteFunc(slices.Clone(ignores), func(i Ignore) bool { return i.Rule != StrayBrace || at < i.Covers.Start || at > i.Covers.End })
			if got := slices.Collect(Warningf(StrayBrace, source.Range(at, at), "").SilencedBy()); len(got) != len(want) {
				t.Fatalf("at %d among %v: got %v, want %v", at, ignores, got, want)
			}
			if Errorf(StrayBrace, source.Range(at, at), "").IsSilenced() {
				t.Fatal("an error is silenced")
			}
		}
	}
}
