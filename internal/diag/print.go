package diag

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/fatih/color"
	"github.com/rivo/uniseg"
)

// Palette paints text for a terminal, or leaves it plain.
type Palette struct {
	Bold, Faint, Red, Green, Yellow, Blue func(string) string
}

// NewPalette returns a palette that colours only if enabled.
func NewPalette(enabled bool) Palette {
	paint := func(attributes ...color.Attribute) func(string) string {
		if !enabled {
			return func(text string) string { return text }
		}
		c := color.New(attributes...)
		c.EnableColor()
		return func(text string) string { return c.Sprint(text) }
	}
	return Palette{
		Bold: paint(color.Bold), Faint: paint(color.Faint),
		Red: paint(color.FgRed), Green: paint(color.FgGreen),
		Yellow: paint(color.FgYellow), Blue: paint(color.FgCyan),
	}
}

// Render returns the diagnostics as a person reads them: each with its heading,
// its source line with the piece underlined, and its notes.
func Render(diagnostics []*Diagnostic, p Palette) string {
	var out strings.Builder
	for _, d := range diagnostics {
		d.render(&out, p)
	}
	return out.String()
}

func (d *Diagnostic) render(out *strings.Builder, p Palette) {
	const longestLine = 2000
	accent := p.Red
	if d.Severity == Warning {
		accent = p.Yellow
	}
	place := "wfc"
	if !d.At.IsZero() {
		place = Printable(d.At.String())
	}
	fmt.Fprintf(out, "%s %s %s %s\n", p.Bold(place+":"), accent(d.Severity.String()+":"),
		p.Bold(Printable(Shorten(d.Text, longestLine))), p.Faint("["+string(d.Rule)+"]"))

	gutter := "     "
	if !d.At.IsZero() {
		number := fmt.Sprintf("%5s", strconv.Itoa(d.At.From().Line))
		gutter = strings.Repeat(" ", len(number))
		before, marked, after := excerpt(d.At)
		fmt.Fprintf(out, "%s %s\n", p.Blue(number+" |"), before+marked+after)
		fmt.Fprintf(out, "%s %s%s\n", p.Blue(gutter+" |"), strings.Repeat(" ", uniseg.StringWidth(before)),
			accent(strings.Repeat("^", max(1, uniseg.StringWidth(marked)))))
	}
	for _, line := range d.Details() {
		if line != d.Reproduce {
			line = Shorten(line, longestLine)
		}
		fmt.Fprintf(out, "%s %s\n", p.Blue(gutter+" ="), Printable(line))
	}
}

// excerpt splits the first line of r around r, cutting what lies far from it.
func excerpt(r Range) (before, marked, after string) {
	const context = 120 // bytes on each side
	text, line := r.Source.Text, r.Source.Line(r.From().Line)
	start, end := min(r.Start, line.End), min(r.End, line.End)
	before = text[line.Start:start]
	if len(before) > context {
		before = "…" + before[runeStart(before, len(before)-context):]
	}
	show := func(piece string) string { return Printable(strings.ReplaceAll(piece, "\t", "    ")) }
	return show(before), show(Shorten(text[start:end], 2*context)), show(Shorten(text[end:line.End], context))
}
