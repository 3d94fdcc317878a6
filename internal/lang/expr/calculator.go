package expr

import (
	"strconv"

	"wfc/internal/diag"
	"wfc/internal/value"
)

// Calculator applies one operation at a time, exactly as a formula would. The zero Calculator is ready to use.
type Calculator struct {
	machine  Machine
	programs map[signature]*program
}

type signature struct {
	operation string
	operands  int
}

// Apply takes the name of a function, an operator, a sign, or "[]" for an item of a list or map. Its diagnostic has no place.
func (c *Calculator) Apply(operation string, operands ...value.Value) (value.Value, *diag.Diagnostic) {
	key := signature{operation, len(operands)}
	p := c.programs[key]
	if p == nil {
		p = &program{text: new(detached("")), root: key.node()}
		new(Linker).program(p, nil)
		if c.programs == nil {
			c.programs = map[signature]*program{}
		}
		c.programs[key] = p
	}
	c.machine.DisableMemo = true
	result, diagnostic := p.evaluate(&c.machine, numbered{operands: operands}, nil)
	if diagnostic != nil {
		diagnostic = &diag.Diagnostic{Rule: diagnostic.Rule, Text: diagnostic.Text, Notes: diagnostic.Notes}
	}
	return result, diagnostic
}

// node applies the operation to the names x0, x1 and so on.
func (s signature) node() *Node {
	operands := make([]*Node, s.operands)
	for i := range operands {
		operands[i] = &Node{Kind: NodeName, Name: "x" + strconv.Itoa(i)}
	}
	return Operation(s.operation, operands...)
}

// numbered gives x0, x1 and so on their values. A Calculator's programs ask it nothing else.
type numbered struct {
	Environment
	operands []value.Value
}

func (n numbered) Read(name string, _ Binding, _ View) (*Variable, *diag.Diagnostic) {
	i, _ := strconv.Atoi(name[1:])
	return &Variable{Value: n.operands[i]}, nil
}
