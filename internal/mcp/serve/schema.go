package serve

import (
	"math"
	"strings"

	"wfc/internal/lang/workflow"
	"wfc/internal/value"
)

// offered lists the parameters that a caller may give. A computed one is among them only if its author has said what it may be.
func offered(w *workflow.Workflow) (parameters []*workflow.Parameter) {
	for _, p := range w.Parameters {
		if p.IsListed && (p.Computed == nil || p.Range != nil || !p.Enum.IsNull()) {
			parameters = append(parameters, p)
		}
	}
	return parameters
}

// InputSchema returns the JSON Schema of the arguments that a workflow takes as a tool.
func InputSchema(w *workflow.Workflow) value.Value {
	var properties value.MapBuilder
	var required []string
	for _, p := range offered(w) {
		properties.Add(p.Name, schemaOf(p))
		if p.IsRequired() {
			required = append(required, p.Name)
		}
	}
	schema := new(value.MapBuilder).Add("type", value.String("object")).Add("properties", properties.Map())
	if required != nil {
		schema.Add("required", value.Strings(required))
	}
	return schema.Add("additionalProperties", value.Bool(false)).Map()
}

func jsonTypes() map[workflow.Type]string {
	return map[workflow.Type]string{
		workflow.TypeFloat: "number", workflow.TypeInt: "integer", workflow.TypeBool: "boolean",
		workflow.TypeString: "string", workflow.TypeList: "array", workflow.TypeMap: "object",
	}
}

func schemaOf(p *workflow.Parameter) value.Value {
	var schema value.MapBuilder
	kind := p.Expects()
	if kind == workflow.TypeAny && p.Range != nil {
		kind = workflow.TypeFloat
	}
	if kind != workflow.TypeAny {
		schema.Add("type", value.String(jsonTypes()[kind]))
	}
	if p.Range != nil && !math.IsInf(p.Range.Min.Float(), 0) {
		schema.Add("minimum", p.Range.Min)
	}
	if p.Range != nil && !math.IsInf(p.Range.Max.Float(), 0) {
		schema.Add("maximum", p.Range.Max)
	}
	if !p.Enum.IsNull() {
		schema.Add("enum", p.Enum)
	}
	description := strings.TrimSpace(p.Description)
	switch initial := p.Initial(); {
	case p.Computed != nil && description != "":
		description = strings.TrimSuffix(description, ".") + ". " + isCalculated
	case p.Computed != nil:
		description = isCalculated
	case initial != nil && !initial.Value.IsNull():
		schema.Add("default", p.Take(initial))
	}
	if description != "" {
		schema.Add("description", value.String(description))
	}
	return schema.Map()
}

const isCalculated = "If it is left out, it is calculated."
