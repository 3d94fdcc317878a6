package studio

import (
	"wfc/internal/compile"
	"wfc/internal/edit"
	"wfc/internal/lang/workflow"
	"wfc/internal/value"
)

// starter is a shape or a part that the palette offers, with the parameters that a new step of it starts with.
type starter struct {
	Name        string      `json:"name"`
	Description string      `json:"description"`
	IsShape     bool        `json:"isShape"`
	Params      value.Value `json:"params"`
}

func startersOf(top *workflow.Workflow) []starter {
	starters := []starter{}
	if !top.IsEdition2 {
		return starters
	}
	for _, shape := range compile.Shapes() {
		if hiding, _ := top.FindPart(shape.Name); hiding == nil {
			description := shape.About.Field("description").AsString()
			starters = append(starters, starter{shape.Name, description, true, edit.Data(shape.Syntax.Root.Get("x-example"))})
		}
	}
	for _, part := range top.Parts {
		if part.Workflow != nil {
			starters = append(starters, starter{part.Name, part.Workflow.About.Field("description").AsString(), false, new(value.MapBuilder).Map()})
		}
	}
	return starters
}
