package parse

import (
	"wfc/internal/diag"
	"wfc/internal/geometry"
	"wfc/internal/lang/expr"
	"wfc/internal/lang/syntax"
	"wfc/internal/lang/workflow"
	"wfc/internal/unit"
	"wfc/internal/value"
)

// frame reads at, rotate and prefix. It returns nil if the step has none of them.
func (p *parser) frame(n *syntax.Node) *workflow.Frame {
	var frame workflow.Frame
	if at := n.Get("at"); at != nil {
		frame.At = p.vector(at, "at", unit.Metre, workflow.ReadAt)
	}
	if rotate := n.Get("rotate"); rotate != nil {
		frame.Rotate = p.vector(rotate, "rotate", unit.Radian, workflow.ReadRotate)
	}
	if prefix := n.Get("prefix"); prefix != nil && p.Expect(prefix, syntax.Scalar, "prefix") {
		frame.Prefix = p.stringNode(prefix, expr.RoleArgument)
	}
	if frame == (workflow.Frame{}) {
		return nil
	}
	return &frame
}

// vector parses a point or some angles. It checks what is constant in them now, so that a branch which is not taken is checked too.
func (p *parser) vector(n *syntax.Node, key string, kind unit.Unit,
	read func(value.Value, *workflow.Node) (geometry.Vec, *diag.Diagnostic),
) *workflow.Node {
	before := p.Errors
	node := p.node(n, expr.RoleArgument)
	p.checkKinds(n, key, &unit.Form{Unit: kind, Each: &unit.Form{Unit: kind}})
	if node.Formula == nil && p.Errors == before {
		if _, diagnostic := read(node.Map(func(*workflow.Node) value.Value { return value.Int(0) }), node); diagnostic != nil {
			p.Report(diagnostic)
		}
	}
	return node
}
