package expr

import (
	"github.com/Knetic/govaluate"

	"wfc/internal/value"
)

type nodeKind uint8

const (
	nodeLiteral       nodeKind = iota
	nodeName                   // text
	nodeAuto                   // text
	nodePlaceholder            // number
	nodeBuilt                  // never evaluated: the spliced source is compiled instead
	nodeQuoted                 // a string with placeholders: text, number
	nodeList                   // children
	nodeComprehension          // children: the item, then nodeFor and nodeIf clauses
	nodeFor                    // text in children[0]
	nodeIf                     // children[0]
	nodeMember                 // children[0].text
	nodeIndex                  // children[0][children[1]]
	nodeCall                   // text(children...)
	nodeSign                   // text children[0]
	nodeArithmetic             // children[0] text children[1]
	nodeComparison             // children[0] operators[0] children[1] operators[1] ...
	nodeNot                    // not children[0]
	nodeLogic                  // children[0] text children[1], with && or ||
	nodeConditional            // children[1] if children[0] else children[2]
	nodeKeep                   // children[0], also stored in a temporary
	nodeRecall                 // that temporary
)

// node is a piece of a parsed expression.
type node struct {
	kind       nodeKind
	yields     operandType
	start, end int
	text       string
	literal    value.Value
	number     int // of its first placeholder, or of its temporary
	children   []*node
	operators  []string
	function   *Function // for nodeCall; nil if there is none of that name

	// A Linker sets the rest.
	binding   Binding // for nodeName
	clause    *node   // for nodeName: the for clause that binds it instead
	levels    uint64  // the set of levels that it depends on; see invariant.go
	invariant int     // its number among the program's invariants, from 1; 0 if it is none
	// routine is set if govaluate calculates this node as a whole, and something else reads its result.
	routine *govaluate.EvaluableExpression
}

// operandType is what govaluate gets from a node, or what a node's parent needs.
type operandType uint8

const (
	anyType operandType = iota
	numberType
	truthType
	divisorType // a number that is not zero
)

func (n *node) isNumeric() bool { return n.yields != anyType }

// isData reports whether n is read, as opposed to calculated by govaluate.
func (n *node) isData() bool {
	switch n.kind {
	case nodeName, nodeAuto, nodePlaceholder, nodeQuoted, nodeComprehension, nodeMember, nodeIndex, nodeKeep, nodeRecall:
		return true
	}
	return n.kind == nodeCall && (n.text == "range" || n.function != nil && n.function.measures)
}

// inferType needs the types of n's children.
func (n *node) inferType() operandType {
	numeric := false
	switch n.kind {
	case nodeComparison, nodeNot, nodeLogic:
		return truthType
	case nodePlaceholder, nodeSign:
		numeric = true
	case nodeLiteral:
		numeric = n.literal.IsNumber() && !isLarge(n.literal)
	case nodeArithmetic:
		numeric = n.text != "+" || n.children[0].isNumeric() || n.children[1].isNumeric()
	case nodeConditional:
		numeric = n.children[1].isNumeric() && n.children[2].isNumeric()
	case nodeCall:
		if n.function != nil {
			_, yields := n.function.types()
			return yields
		}
	}
	if numeric {
		return numberType
	}
	return anyType
}
