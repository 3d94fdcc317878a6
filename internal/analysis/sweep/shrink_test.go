package sweep

import (
	"slices"
	"strconv"
	"testing"
)

func TestShrinkKeepsExactlyWhatIsNeeded(t *testing.T) {
	var point Point
	for i := range 150 {
		point = append(point, Choice{kind: phraseChoice, name: strconv.Itoa(i)})
	}
	needed, tries := []string{"7", "80", "149"}, 0
	namesOf := func(p Point) (names []string) {
		for _, choice := range p {
			names = append(names, choice.name)
		}
		return names
	}
	shrunk := Shrink(point, func(p Point) bool {
		tries++
		return !slices.ContainsFunc(needed, func(name string) bool { return !slices.Contains(namesOf(p), name) })
	})
	if !slices.Equal(namesOf(shrunk), needed) || tries >= len(point) {
		t.Errorf("got %v after %d tries", namesOf(shrunk), tries)
	}
}
