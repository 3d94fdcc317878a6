package lint

import (
	"maps"
	"slices"
	"strings"
	"unicode"

	"wfc/internal/blender"
	"wfc/internal/diag"
	"wfc/internal/lang/workflow"
	"wfc/internal/value"
)

// creations are the objects and materials that a workflow creates for some inputs.
// Any other that a call names is taken to be in the scene, unless it looks like a slip.
type creations struct {
	objects, materials map[string]bool
	spellings          map[diag.Rule]spellings // each is built when it is first needed
}

func newCreations() *creations {
	return &creations{objects: map[string]bool{}, materials: map[string]bool{}, spellings: map[diag.Rule]spellings{}}
}

func (c *creations) add(model *blender.Model) {
	for name := range model.CreatedObjects {
		c.objects[name] = true
	}
	for name := range model.CreatedMaterials {
		c.materials[name] = true
	}
}

// meant returns the creation that a missing name stands for: itself, one that it misspells, or "".
func (c *creations) meant(rule diag.Rule, name string) string {
	created := c.objects
	if rule == diag.UnknownMaterial {
		created = c.materials
	}
	switch {
	case created[name]:
		return name
	case blender.IsInNewFile(name):
		return ""
	case c.spellings[rule] == nil:
		c.spellings[rule] = newSpellings(created)
	}
	return c.spellings[rule].find(name)
}

// spellings finds the names that are one slip from another without trying them all. It files each name
// in lower case, whole and without each of its characters: two that are one slip apart share such a form.
type spellings map[string][]string

func newSpellings(names map[string]bool) spellings {
	s := spellings{}
	for _, name := range slices.Sorted(maps.Keys(names)) {
		for _, form := range typoKeys(name) {
			s[form] = append(s[form], name)
		}
	}
	return s
}

// typoKeys returns a name in lower case, and each variant of it that lacks one character: "Leg" gives "leg", "eg", "lg" and "le". It
// never drops a digit, since Leg_1 is no typo for Leg_2. A very short or very long name gets no variants.
func typoKeys(name string) []string {
	const shortest, longest = 3, 100
	letters := []rune(strings.ToLower(name))
	all := []string{string(letters)}
	for i := 0; i < len(letters) && shortest <= len(letters) && len(letters) <= longest; i++ {
		if !unicode.IsDigit(letters[i]) {
			all = append(all, string(letters[:i])+string(letters[i+1:]))
		}
	}
	return all
}

func (s spellings) find(name string) string {
	folded := strings.ToLower(name)
	for _, form := range typoKeys(name) {
		for _, candidate := range s[form] {
			if other := strings.ToLower(candidate); other == folded || diag.OneTypoApart(other, folded) {
				return candidate
			}
		}
	}
	return ""
}

// addWrittenNames notes the objects and materials that are created under a literal name, in any branch.
func (c *creations) addWrittenNames(top *workflow.Workflow) {
	for _, file := range top.Files() {
		for step := range workflow.All(file.Steps) {
			if step.Kind != workflow.KindCall || step.Broken {
				continue
			}
			tool, literals := step.Tool.Value.AsString(), step.Params.Map(func(*workflow.Node) value.Value { return value.Value{} })
			for _, mention := range blender.Mentions(tool, literals) {
				if mention.Action == blender.Create {
					c.objects[mention.Object] = true
				}
			}
			c.materials[blender.CreatedMaterial(tool, literals)] = true
		}
	}
}
