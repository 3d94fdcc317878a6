package parse

import (
	"slices"

	"wfc/internal/diag"
	"wfc/internal/lang/syntax"
	"wfc/internal/lang/workflow"
	"wfc/internal/value"
)

// isCustomKey reports whether a key is one that the author made up, as opposed to one that wfc defines. If the key is one typo away from
// a known key, such as "conditon", it reports an error and returns false.
func (p *parser) isCustomKey(key, item *syntax.Node, known workflow.Keys) bool {
	if known.Find(key.Text) != nil {
		return false
	}
	meant := meantKey(key, item, known)
	if meant != "" {
		p.Errorf(diag.UnknownKey, key.At, "unknown key %q", key.Text).Correct(key.Text, meant)
	}
	return meant == ""
}

// meantKey returns the known key that an unknown one is a typo for, or "".
func meantKey(key, item *syntax.Node, known workflow.Keys) string {
	// lid: true is no typo for id, which takes no boolean. Only the mappings that hold steps have such switches.
	isSwitch := item.Value.Kind() == value.KindBool && known.Find("steps") != nil
	for _, candidate := range known {
		if (!isSwitch || candidate.TakesBoolean) && diag.OneTypoApart(key.Text, candidate.Name) {
			if key.Text == "if" {
				return "condition"
			}
			return candidate.Name
		}
	}
	return ""
}

// withTyposMended returns the top of a file as if its sections were spelt right,
// so that "default:" for "defaults:" does not also make every name in it unknown.
// The typos themselves are reported with the other keys.
func (p *parser) withTyposMended(root *syntax.Node) *syntax.Node {
	mended := *root
	mended.Keys = slices.Clone(root.Keys)
	for i, key := range root.Keys {
		if workflow.TopKeys.Find(key.Text) != nil {
			continue
		}
		meant, item := meantKey(key, root.Items[i], workflow.TopKeys), root.Items[i]
		wanted := syntax.Mapping
		switch meant {
		case "defaults", "parameters", "modifiers", "state":
		case "steps":
			wanted = syntax.Sequence
		case "syntax", "missing":
			wanted = syntax.Scalar
		default:
			continue
		}
		if twin, _ := mended.Entry(meant); twin == nil && item.Kind == wanted {
			mended.Keys[i] = &syntax.Node{At: key.At, Text: meant}
		} else if wanted == syntax.Mapping {
			p.workflow.LostNames = true
		}
	}
	return &mended
}
