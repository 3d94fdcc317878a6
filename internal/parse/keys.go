package parse

import (
	"slices"
	"strings"

	"wfc/internal/diag"
	"wfc/internal/lang/syntax"
	"wfc/internal/lang/workflow"
	"wfc/internal/value"
)

// isCustomKey reports whether a key is one that the author made up, as opposed to one that wfc defines. It reports the keys that seem
// to be mistakes. In edition 2 that is each unknown one which does not start with x-. In the first edition it is an error only if
// the key is one typo away from a known one, such as "conditon", and a warning if other tools or edition 2 would obey it.
func (p *parser) isCustomKey(key, item *syntax.Node, table workflow.Keys, foreign []foreignKey) bool {
	known := table.In(p.workflow)
	switch {
	case known.Find(key.Text) != nil:
		return false
	case p.isOwnKey(key):
		return true
	case p.workflow.IsEdition2:
		p.refuseKey(key, known, foreign)
		return false
	}
	if meant := meantKey(key, item, known); meant != "" && table.Find(key.Text) == nil {
		p.Errorf(diag.UnknownKey, key.At, "unknown key %q", key.Text).CorrectAmong(key.Text, meant, known.Names())
		return false
	}
	p.warnIfIgnored(key, item, table, foreign)
	return true
}

// isOwnKey reports whether a key is marked as the author's own, as edition 2 asks.
func (p *parser) isOwnKey(key *syntax.Node) bool {
	return p.workflow.IsEdition2 && strings.HasPrefix(key.Text, "x-")
}

// refuseKey reports an unknown key of edition 2.
func (p *parser) refuseKey(key *syntax.Node, known workflow.Keys, foreign []foreignKey) {
	diagnostic, names := p.Errorf(diag.UnknownKey, key.At, "unknown key %q", key.Text), known.Names()
	if known.Find("tool") != nil {
		names = append(p.partNames(), names...)
	}
	if key.Text == "if" && known.Find("condition") != nil {
		diagnostic.Correct(key.Text, "condition").IsSure = true
	} else if advice := adviceOnKey(plainKey(key.Text), known, foreign, true); advice != "" {
		diagnostic.Notef("%s", advice)
	} else if shape := shapeFor(key.Text); shape != "" && known.Find("tool") != nil {
		diagnostic.Correct(key.Text, shape)
	} else {
		diagnostic.CorrectOr(key.Text, names, "a key of your own starts with x-, as in x-"+key.Text)
	}
}

// shapeFor returns the shape that makes what other programs call by some word, or "".
func shapeFor(word string) string {
	return map[string]string{"cube": "box", "cuboid": "box", "cone": "cylinder", "ball": "sphere", "revolve": "lathe", "difference": "cut"}[word]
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
		meant, item := meantKey(key, root.Items[i], workflow.TopKeys.In(p.workflow)), root.Items[i]
		wanted := syntax.Mapping
		switch meant {
		case "defaults", "parameters", "modifiers", "state", "parts", "variants":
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
