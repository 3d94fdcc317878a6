package parse

import (
	"slices"
	"strings"

	"wfc/internal/diag"
	"wfc/internal/lang/expr"
	"wfc/internal/lang/syntax"
	"wfc/internal/lang/workflow"
	"wfc/internal/value"
)

// editionKey marks a file as one of edition 2.
const editionKey = "wfc"

// chooseEdition reads the marker. After a wrong one it goes on in edition 2, whose forms would otherwise all be errors too.
func (p *parser) chooseEdition(root *syntax.Node) {
	key, marker := root.Entry(editionKey)
	if key == nil {
		return
	}
	p.workflow.IsEdition2, p.HasUnits = true, true
	p.Extension(key.At, workflow.Edition2Marker)
	if !value.Identical(marker.Value, value.Int(2)) {
		at := marker.At
		if marker.IsNull() {
			at = key.At
		}
		p.Errorf(diag.BadStructure, at, "there is no edition %s", marker.Describe()).
			Notef("this release knows two: write wfc: 2 for the short language, or leave the key out for the first edition")
	}
}

// refuseEquals reports an unquoted = in a value that is data. advice says how to get what the author meant.
func (p *parser) refuseEquals(n *syntax.Node, what, advice string) {
	if p.workflow.IsEdition2 && n.IsUnquoted() && strings.HasPrefix(n.Text, "=") {
		p.Errorf(diag.BadValue, n.At, "%s is data, and is never calculated", what).Notef("%s; if it is text, put quotes around it", advice)
	}
	for _, item := range n.Items {
		p.refuseEquals(item, what, advice)
	}
}

// hasEquals reports whether a scalar is an expression after =, or a list has one at any depth.
func hasEquals(n *syntax.Node) bool {
	return n.IsString() && expr.IsEquals(n.Text) || slices.ContainsFunc(n.Items, hasEquals)
}

// formulaSign returns what stands before a name to give its value.
func (p *parser) formulaSign() string {
	if p.workflow.IsEdition2 {
		return "="
	}
	return "$"
}
