package bundle

import (
	"maps"
	"slices"
	"strings"

	"wfc/internal/analysis/symbolic/term"
	"wfc/internal/emit"
	"wfc/internal/value"
)

// speller writes the steps in the router's language.
type speller struct {
	*sharing
	groups  map[string]bool
	origins map[*emit.Node]*step
	// printed are the whole numbers that the present steps print. The router prints a calculated
	// 8 as 8.0, but the variable of a loop as 8. So each gets a range of its own, from itself to itself.
	printed   []*term.Term
	variables map[*term.Term]string
}

func (s *sharing) spellSteps() (list *emit.Node, origins map[*emit.Node]*step) {
	w := &speller{sharing: s, groups: map[string]bool{}, variables: map[*term.Term]string{}, origins: map[*emit.Node]*step{}}
	list = &emit.Node{Kind: emit.List}
	for steps := s.steps; len(steps) > 0; {
		end := 1
		for end < len(steps) && steps[0].loop != nil && steps[end].loop == steps[0].loop {
			end++
		}
		list.Items, steps = append(list.Items, w.group(steps[:end])...), steps[end:]
	}
	return list, w.origins
}

// group writes a step, or all the steps of one loop.
func (w *speller) group(steps []*step) (written []*emit.Node) {
	w.printed = nil
	for _, step := range steps {
		w.At, w.Stack = step.source.At, step.stack
		call := w.value(step.call, false)
		call.Style, w.origins[call] = emit.Block, step
		if step.condition != w.True {
			call.Insert(1, "condition", text(w.expression(step.condition)))
		}
		written = append(written, call)
	}
	if loop := w.loop(steps); loop != nil {
		for _, call := range written {
			call.Insert(1, "loop", loop)
		}
	}
	return written
}

func (w *speller) loop(steps []*step) *emit.Node {
	variables, ranges, loop := flowOf(emit.List), flowOf(emit.List), flowOf(emit.Mapping)
	add := func(name string, from, to *term.Term) {
		variables.Add("", text(name))
		ranges.Add("", text(w.expression(from)+".."+w.expression(to)))
	}
	if kept := steps[0].loop; kept != nil {
		if len(steps) > 1 {
			group := uniqueName(kept.group, "group", func(name string) bool { return w.groups[name] })
			w.groups[group] = true
			loop.Add("group", text(group))
		}
		if symbol := kept.spans[0].variable.Symbol; symbol.Choices != nil {
			return loop.Add("variable", text(symbol.Name)).Add("values", data(value.List(symbol.Choices...)))
		}
		for _, span := range kept.spans {
			add(span.variable.Symbol.Name, span.from, span.to)
		}
	}
	for _, t := range w.printed {
		add(w.variables[t], t, t)
	}
	switch len(ranges.Items) {
	case 0:
		return nil
	case 1:
		return loop.Add("variable", variables.Items[0]).Add("range", ranges.Items[0])
	}
	return loop.Add("variables", variables).Add("ranges", ranges)
}

// definition writes the formula of a term that has a name itself.
func (s *sharing) definition(t *term.Term) string {
	name := s.names[t]
	delete(s.names, t)
	defer func() { s.names[t] = name }()
	return s.expression(t)
}

func (w *speller) value(t *term.Term, isArgument bool) *emit.Node {
	if t.WithoutCast().Type == term.Number { // the router makes no difference between $w and $CALCULATE(w)
		t = t.WithoutCast()
	}
	switch {
	case w.scene.autos[t] != "":
		return text("$" + w.scene.autos[t])
	case t.IsList() || t.IsMap():
		n := flowOf(emit.List)
		if t.IsMap() {
			n.Kind = emit.Mapping
		}
		for _, entry := range w.Entries(t) {
			n.Add(entry.Key, w.value(entry.Item, isArgument || entry.Key == "params"))
		}
		return n
	case t.Kind == term.Name && isArgument && t.Reads != term.Loop && (t.Symbol.IsVerbatim || !t.IsWhole):
		return text("$" + t.Symbol.Name)
	case t.Type == term.String:
		return text(w.template(t))
	case t.Kind == term.Known:
		return data(t.Value)
	case w.names[t] != "":
		return text("$" + w.names[t])
	}
	return text("$CALCULATE(" + w.expression(t) + ")")
}

func (w *speller) template(t *term.Term) string {
	var out strings.Builder
	for _, piece := range pieces(t) {
		if piece.Kind == term.Printed {
			piece = piece.Operands[0]
		}
		switch {
		case piece.Kind == term.Known:
			out.WriteString(strings.NewReplacer("{", "{{", "}", "}}").Replace(piece.Value.AsString()))
		case isPrintable(piece):
			out.WriteString("{" + piece.Symbol.Name + "}")
		case piece.IsFloat():
			out.WriteString("{" + w.names[piece] + "}")
		default:
			out.WriteString("{" + w.variable(piece) + "}")
		}
	}
	return out.String()
}

func (w *speller) variable(whole *term.Term) string {
	if !slices.Contains(w.printed, whole) {
		w.printed = append(w.printed, whole)
	}
	if w.variables[whole] == "" {
		w.variables[whole] = w.reserve("n", "")
	}
	return w.variables[whole]
}

// dependencies lists, sorted, the parameters that the formula of a term names, as it is written.
func (s *sharing) dependencies(t *term.Term) []string {
	names, seen := map[string]bool{}, map[*term.Term]bool{}
	var visit func(inner *term.Term)
	visit = func(inner *term.Term) {
		switch {
		case seen[inner]:
		case inner.Kind == term.Name:
			names[inner.Symbol.Name] = true
		case inner != t && s.names[inner] != "":
			names[s.names[inner]] = true
		default:
			seen[inner] = true
			for _, operand := range inner.Operands {
				visit(operand)
			}
		}
	}
	visit(t)
	return slices.Sorted(maps.Keys(names))
}

func text(s string) *emit.Node { return data(value.String(s)) }

func data(v value.Value) *emit.Node { return emit.NodeOf(v, emit.FlowIfFits) }

func flowOf(kind emit.NodeKind) *emit.Node { return &emit.Node{Kind: kind, Style: emit.FlowIfFits} }
