package parse

import (
	_ "embed" // for shapesSource

	"wfc/internal/diag"
	"wfc/internal/files"
	"wfc/internal/lang/decode"
	"wfc/internal/lang/workflow"
)

//go:embed shapes.yaml
var shapesSource []byte

// shapes returns the parser that has the shapes as its parts. Each is parsed only if a step uses it.
func (l *loader) shapes() *parser {
	if l.builtIn == nil {
		p := &parser{Reader: decode.Reader{Diagnostics: l.diagnostics}, loader: l, parsed: map[stringInRole]parsedString{}}
		document := p.Read(files.File{Name: "<shapes>", Data: shapesSource})
		document.Source.IsBuiltIn = true
		p.workflow = &workflow.Workflow{Source: document.Source, Syntax: document, IsEdition2: true}
		p.chooseSyntax(document.Root)
		p.declareParts(document.Root)
		l.builtIn = p
	}
	return l.builtIn
}

// Shapes returns the parts that every file of edition 2 has, for whoever describes them. They are not resolved, and so cannot be expanded.
func Shapes() (shapes []*workflow.Workflow) {
	p := (&loader{diagnostics: new(diag.List)}).shapes()
	for _, key := range p.workflow.Syntax.Root.Get("parts").Keys {
		shapes = append(shapes, p.parts[key.Text].parse().Workflow)
	}
	return shapes
}
