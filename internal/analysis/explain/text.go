package explain

import (
	"fmt"
	"strings"

	"wfc/internal/diag"
	"wfc/internal/lang/expr"
	"wfc/internal/lang/workflow"
)

// page is text for a terminal. It names a line of the top file by its number alone.
type page struct {
	strings.Builder
	diag.Palette
	top string
}

// line writes what matters in bold, what explains it plainly, and its place faintly.
func (p *page) line(depth int, head, rest string, at Place) {
	text := strings.Repeat("  ", depth) + p.Bold(diag.Printable(head))
	if rest != "" {
		text += "  " + diag.Printable(rest)
	}
	if at.Line > 0 {
		text += "  " + p.Faint(diag.Printable(p.place(at)))
	}
	p.WriteString(text + "\n")
}

func (p *page) note(depth int, text string, at Place) {
	if at.Line > 0 {
		text += "  " + p.place(at)
	}
	p.WriteString(strings.Repeat("  ", depth) + p.Blue(diag.Printable(text)) + "\n")
}

func (p *page) place(at Place) string {
	if at.File == p.top {
		return fmt.Sprintf("(line %d)", at.Line)
	}
	return fmt.Sprintf("(%s:%d)", at.File, at.Line)
}

func (o Origin) phrase() string {
	switch {
	case o.kind == expr.FromArgument && o.Detail != "":
		return o.Detail
	case o.kind == expr.FromModifier:
		return fmt.Sprintf("modifier %q", o.Detail)
	case o.kind == expr.FromScene && o.From == nil && o.Cut == "":
		return "empty scene"
	case o.Detail != "":
		return o.Source + " " + o.Detail
	}
	return o.Source
}

func (p *page) origins(depth int, origins []Origin) {
	for _, o := range origins {
		if o.Value == nil {
			p.line(depth, o.Name, "has no value", Place{})
			continue
		}
		phrase := "from " + o.phrase()
		if o.Cut != "" {
			phrase += "; " + o.Cut
		}
		shown := o.units.Show(*o.Value)
		if o.Shortened {
			shown = o.Value.AsString()
		}
		p.line(depth, o.Name+" = "+shown, phrase, o.Place)
		for _, earlier := range o.Overrode {
			text := "overrides " + earlier.phrase()
			if earlier.Value != nil {
				text = "overrides " + earlier.units.Show(*earlier.Value) + " from " + earlier.phrase()
			}
			p.note(depth+1, text, earlier.Place)
		}
		p.origins(depth+1, o.From)
	}
}

// Text returns the overview for a terminal. top is the workflow's file name.
func (o *Overview) Text(top string, palette diag.Palette) string {
	p := &page{Palette: palette, top: top}
	if len(o.Parameters) > 0 {
		p.WriteString("Parameters\n")
		p.origins(1, o.Parameters)
		p.WriteString("\n")
	}
	p.WriteString("Steps, which give " + diag.Count(o.Calls, "call") + "\n")
	p.steps(1, o.Steps)
	return p.String()
}

func (p *page) steps(depth int, steps []Step) {
	for _, s := range steps {
		p.line(depth, s.Title, s.outcome(), s.Place)
		for _, reason := range s.Reasons {
			p.note(depth+1, reason, Place{})
		}
		p.steps(depth+1, s.Steps)
		if s.Else != nil {
			p.line(depth, "else", "", Place{})
			p.steps(depth+1, s.Else)
		}
	}
}

func (s Step) outcome() string {
	switch {
	case s.Kind == workflow.KindSet || s.Kind.IsCheck():
		return diag.Count(s.runs, "time")
	case s.Calls == 0:
		return "no calls"
	case s.Calls == 1:
		return fmt.Sprintf("1 call: #%d", s.FirstCall)
	}
	return fmt.Sprintf("%s: #%d … #%d", diag.Count(s.Calls, "call"), s.FirstCall, s.LastCall)
}

// Text returns the trace for a terminal. top is the workflow's file name.
func (t *Trace) Text(top string, palette diag.Palette) string {
	p := &page{Palette: palette, top: top}
	for i, call := range t.Calls {
		if i > 0 {
			p.WriteString("\n")
		}
		iteration := ""
		if call.Iteration != "" {
			iteration = "when " + call.Iteration
		}
		p.line(0, fmt.Sprintf("#%d %s", call.Number, call.Tool),
			strings.TrimSpace(fmt.Sprintf("%s:%d  %s", call.File, call.Line, iteration)), Place{})
		for _, caller := range call.IncludedFrom {
			p.note(1, fmt.Sprintf("included from %s:%d", caller.File, caller.Line), Place{})
		}
		if call.AddedFor != "" {
			p.note(1, "added to place the call of "+call.AddedFor+" in its frame", Place{})
		}
		p.arguments(1, call.Arguments)
		for _, frame := range call.Frames {
			p.line(1, "in the frame", "", frame.Place)
			p.arguments(2, frame.Keys)
			for _, argument := range frame.Gives {
				p.line(2, strings.TrimPrefix(argument.Path, "params.")+" becomes "+argument.Value.Brief(), "", Place{})
			}
		}
	}
	return p.String()
}

func (p *page) arguments(depth int, arguments []Argument) {
	for _, argument := range arguments {
		how := "as written"
		if argument.Written != "" {
			how = "from " + argument.Written
		} else if argument.Line == 0 { // a shape or a frame gives it
			how = ""
		}
		p.line(depth, strings.TrimPrefix(argument.Path, "params.")+" = "+argument.Value.Brief(), how, argument.Place)
		p.origins(depth+1, argument.From)
	}
}

// Variable says what a variable holds, where that came from, and what its formula read.
// top is the file whose lines are named by their number alone.
func Variable(input expr.Input, top string) string {
	p, o := &page{Palette: diag.NewPalette(false), top: top}, describe(input.Name, &input.Variable)
	for _, read := range input.Origin.Inputs {
		o.From = append(o.From, describe(read.Name, &read.Variable))
	}
	p.origins(0, []Origin{o})
	return p.String()
}
