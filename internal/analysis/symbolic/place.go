package symbolic

import (
	"cmp"
	"slices"

	"wfc/internal/analysis/symbolic/term"
	"wfc/internal/blender"
	"wfc/internal/frame"
	"wfc/internal/lang/workflow"
	"wfc/internal/value"
)

// placing is one call on its way into the present frame.
type placing struct {
	*Evaluator
	step      *workflow.Step
	tool      *blender.Tool
	toolName  string
	space     blender.Space
	arguments []term.Entry
	// created is the world's name for the object that the call names as new, or nil.
	created *term.Term
}

// place gives the back end a call as the present frame makes it, with those that must come before and after.
func (ev *Evaluator) place(step *workflow.Step, call *term.Term) {
	if !ev.top.HasFrames || !call.IsMap() {
		ev.backend.Call(step, call)
		return
	}
	switch tool := ev.Simplify(ev.Field(call, "tool")); {
	case tool.Kind == term.Known:
		p := &placing{Evaluator: ev, step: step, toolName: tool.Value.AsString(), tool: blender.FindTool(tool.Value.AsString())}
		p.arguments = slices.Clone(ev.Entries(ev.Field(call, "params")))
		p.place(ev.Entries(call)[2:])
	case ev.frame == nil:
		ev.backend.Call(step, call)
	default:
		ev.At = step.Tool.At
		ev.ReportFailure(ev.Refuse([]*term.Term{tool}, "choose a tool in a frame"))
	}
}

func (p *placing) place(fields []term.Entry) {
	p.At = p.step.At
	p.space = p.tool.Space(func(name string) value.Value {
		if t := p.argument(name); t != nil && t.Kind != term.Known {
			return value.Bool(true) // it is given, and is no word that matters
		} else if t != nil {
			return t.Value
		}
		return value.Value{}
	})
	f := p.frame
	if f != nil && p.space.Obstacle != "" && (f.moves || !p.space.MeasuresWorld) {
		p.Report(frame.CannotPlace(p.toolName, p.At, p.space.Obstacle, f.step))
		return
	}
	own := p.argument(p.space.Angles)
	if !p.rename() || !p.liftOrMove() {
		return
	}
	p.send(p.step, p.toolName, p.arguments, fields)
	if f != nil && f.turns && p.space.Creates && p.space.Angles == "" && p.created != nil {
		p.sendRotation(p.step, p.created, f.angles, slices.DeleteFunc(slices.Clone(fields), func(e term.Entry) bool { return e.Key == "id" }))
	}
	p.noteObjects(own)
}

// argument returns nil for one that the call lacks.
func (p *placing) argument(name string) *term.Term {
	if i := slices.IndexFunc(p.arguments, func(e term.Entry) bool { return e.Key == name }); i >= 0 {
		return p.arguments[i].Item
	}
	return nil
}

func (p *placing) set(name string, t *term.Term) {
	if i := slices.IndexFunc(p.arguments, func(e term.Entry) bool { return e.Key == name }); i >= 0 {
		p.arguments[i].Item = t
	} else {
		p.arguments = append(p.arguments, p.Entry(name, t))
	}
}

func (ev *Evaluator) send(step *workflow.Step, tool string, arguments, fields []term.Entry) {
	call := []term.Entry{ev.Entry("tool", ev.String(tool)), ev.Entry("params", ev.Collection(term.Map, arguments))}
	ev.backend.Call(step, ev.Collection(term.Map, append(call, fields...)))
}

// move rewrites the arguments that are points, directions and angles. It reports false after an error.
func (p *placing) move() (ok bool) {
	f, ok := p.frame, true
	rewrite := func(name string, isImplied bool, to func(vector) (vector, bool)) {
		given := p.argument(name)
		if !ok || !isImplied && (given == nil || given.Kind == term.Known && !given.Value.Truth()) {
			return
		}
		if i := slices.IndexFunc(p.arguments, func(e term.Entry) bool { return e.Key == name }); isImplied && i >= 0 {
			given, p.arguments[i].Guard = p.Choose(p.arguments[i].Guard, given, p.Known(value.Omit())), p.True
		}
		written, _ := p.step.Params.Entry(name)
		p.At = written.At
		var v vector
		if v, ok = p.vectorOf(cmp.Or(given, p.Known(value.Omit()))); ok {
			v, ok = to(v)
			p.set(name, p.List(v[:]...))
		}
	}
	for _, name := range p.space.Points {
		rewrite(name, p.space.Creates, func(v vector) (vector, bool) { return p.point(f, v), true })
	}
	for i := 0; f.turns && i < len(p.space.Directions); i++ {
		rewrite(p.space.Directions[i], false, func(v vector) (vector, bool) { return p.direction(f, v), true })
	}
	if f.turns && p.space.Angles != "" {
		rewrite(p.space.Angles, p.space.Creates, func(v vector) (vector, bool) { return p.turned(f, v) })
	}
	return ok
}

// rename gives each object that the call mentions the world's name for it. It reports false after an error.
func (p *placing) rename() (ok bool) {
	prefix := p.String("")
	if p.frame != nil {
		prefix = p.frame.prefix
	}
	if kind := p.argument("primitive_type"); p.space.Creates && p.argument("name") == nil && prefix != p.String("") {
		p.set("name", p.String(p.tool.DefaultName(cmp.Or(kind, prefix).Value)))
	}
	for i, entry := range p.arguments {
		switch argument, isObject := p.tool.ObjectArgument(entry.Key); {
		case !isObject || !p.tool.IsSurelyBlenders():
		case entry.Item == p.String("") || argument.Action == blender.Copy && prefix != p.String("") && p.resolve(entry.Item) == entry.Item:
			if prefix != p.String("") {
				p.ReportFailure(p.Refuse(nil, "put a prefix before the name that Blender gives to this object"))
				return false
			}
		case argument.Action == blender.Create:
			p.created = p.Join(prefix, entry.Item)
			p.arguments[i].Item = p.created
			for f, name := p.frame, entry.Item; f != nil; f, name = f.outer, p.Join(f.ownPrefix, name) {
				f.made = append(f.made, name)
			}
		default:
			p.arguments[i].Item = p.renamed(entry.Item, argument)
		}
	}
	return true
}

func (ev *Evaluator) renamed(t *term.Term, argument blender.ObjectArgument) *term.Term {
	if t.Type == term.String {
		return ev.resolve(t)
	}
	if !t.IsList() && !t.IsMap() {
		return t
	}
	kind, entries := term.List, slices.Clone(ev.Entries(t))
	if t.IsMap() {
		kind = term.Map
	}
	for i, entry := range entries {
		if entry.Item.Type == term.String && (t.IsList() || argument.NamesObjectAt(entry.Key)) {
			entries[i].Item = ev.resolve(entry.Item)
		}
	}
	return ev.Collection(kind, entries)
}

// resolve returns the world's name for one that is written in the present frame. It takes a name for a frame's own if that has
// created one which is written alike: Leg_1, Leg_{k} and Leg_1.001 are all taken to be among Leg_{i}.
func (ev *Evaluator) resolve(name *term.Term) *term.Term {
	written := patternOf(name)
	stem, _ := blender.SplitNumber(written)
	isAlike := func(made *term.Term) bool {
		pattern := patternOf(made)
		return made == name || pattern != "*" && (blender.Matches(pattern, written) || blender.Matches(pattern, stem) ||
			written != "*" && blender.Matches(written, pattern))
	}
	for f := ev.frame; f != nil && ev.Spend(len(f.made)/16); f = f.outer {
		for _, made := range slices.Backward(f.made) {
			if isAlike(made) {
				return ev.Join(f.prefix, name)
			}
		}
	}
	return name
}

// patternOf returns a text with * for each piece that is not known.
func patternOf(text *term.Term) (pattern string) {
	switch text.Kind {
	case term.Known:
		return text.Value.AsString()
	case term.Text:
		for _, piece := range text.Operands {
			pattern += patternOf(piece)
		}
		return pattern
	}
	return "*"
}
