package expr

import (
	"strconv"
	"strings"

	"wfc/internal/diag"
	"wfc/internal/value"
)

// Calculator applies one operation at a time, exactly as a formula would. The zero Calculator is ready to use.
type Calculator struct {
	machine  Machine
	programs map[string]*program // by source
}

// Apply takes the name of a function, an operator, a sign, or "[]" for an item of a list or map. Its diagnostic has no place.
func (c *Calculator) Apply(operation string, operands ...value.Value) (value.Value, *diag.Diagnostic) {
	names := make([]string, len(operands))
	for i := range names {
		names[i] = "x" + strconv.Itoa(i)
	}
	source := strings.Join(names, " "+operation+" ")
	if operation == "[]" {
		source = "x0[x1]"
	} else if len(operands) == 1 || FindFunction(operation) != nil {
		source = operation + "(" + strings.Join(names, ", ") + ")"
	}
	p := c.programs[source]
	if p == nil {
		p = &program{text: new(detached(source))}
		p.root, _ = (&Parser{Dialect: new(Dialect)}).start(p.text).form(plainForm)
		new(Linker).program(p, nil)
		if c.programs == nil {
			c.programs = map[string]*program{}
		}
		c.programs[source] = p
	}
	c.machine.DisableMemo = true
	result, diagnostic := p.evaluate(&c.machine, numbered{operands: operands}, nil)
	if diagnostic != nil {
		diagnostic = &diag.Diagnostic{Rule: diagnostic.Rule, Text: diagnostic.Text, Notes: diagnostic.Notes}
	}
	return result, diagnostic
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
