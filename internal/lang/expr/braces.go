package expr

import (
	"cmp"
	"slices"
	"strings"

	"wfc/internal/diag"
	"wfc/internal/lang/pymath"
)

// StrayBrace is a place where braces do something else than they seem to.
type StrayBrace struct {
	Span
	Problem, Advice string
	// Names are what the braces seem to read. They are only text by mistake if all of those exist.
	Names []string
}

// findStrayBraces looks through the segments of a template.
func (p *Parser) findStrayBraces(segments []segment) {
	hasEscape := false
	for i, s := range segments {
		switch {
		case s.isEscape():
			hasEscape = true
		case s.placeholder == nil:
			p.findLookalikes(s.Span)
		case i > 0 && strings.HasSuffix(segments[i-1].literal, "$") && s.Start > 1 && !s.placeholder.looksLikeMoney():
			written := s.Text.Value[s.Start:s.End]
			p.StrayBraces = append(p.StrayBraces, StrayBrace{
				Span:    Span{s.Text, s.Start - 1, s.End},
				Problem: "the $ of $" + written + " stays in the text", Advice: "a placeholder needs no $: write " + written,
			})
		}
	}
	if hasEscape {
		if lost := findLostBrace(segments); lost != nil {
			p.StrayBraces = append(p.StrayBraces, *lost)
		}
	}
}

// isEscape reports whether the segment is {{ or }}.
func (s segment) isEscape() bool { return s.placeholder == nil && len(s.literal) < s.End-s.Start }

// looksLikeMoney holds for ${price} and ${x:.2f}, where the $ is meant.
func (p *placeholder) looksLikeMoney() bool {
	inner := strings.ToLower(p.Text.Value[p.Start:p.End])
	return slices.ContainsFunc([]string{".2f}", "price", "cost", "amount", "total", "fee", "usd", "dollar"}, func(word string) bool {
		return strings.Contains(inner, word)
	})
}

// findLookalikes finds braces in literal text that hold an expression, such as {2 * n}.
func (p *Parser) findLookalikes(literal Span) {
	source := literal.Text.Value[:literal.End]
	for start := literal.Start; start < len(source); start++ {
		if source[start] != '{' || startsName(source[start+1:]) {
			continue
		}
		colon, closing := delimit(source, start+1)
		if closing < 0 {
			continue
		}
		inner := literal.Text.Slice(start+1, colon).Trim()
		format := strings.TrimRight(source[colon:closing], " ")
		names := p.namesIn(&inner)
		if _, isFormat := pymath.ParseFormat(strings.TrimPrefix(format, ":")); names == nil || format != "" && !isFormat {
			continue
		}
		advice := "a placeholder starts with a name: write {" + inner.Value + format + "}"
		switch {
		case startsName(inner.Value):
		case format == "":
			advice = "a placeholder starts with a name or a function: write {str(" + inner.Value + ")}"
		default:
			advice = "a placeholder starts with a name or a function: write {float(" + inner.Value + ")" + format + "}"
		}
		p.StrayBraces = append(p.StrayBraces, StrayBrace{
			Span: Span{literal.Text, start, closing + 1}, Names: names,
			Problem: diag.Shorten(source[start:closing+1], 60) + " stays text, and is not filled in", Advice: advice,
		})
		start = closing
	}
}

// namesIn lists the names that a text reads, if it is an expression.
func (p *Parser) namesIn(text *diag.Text) (names []string) {
	var facts Facts
	parser := p.start(text)
	if root, diagnostic := parser.finish(parser.expression()); diagnostic != nil || analyse(parser, root, &facts) != nil {
		return nil
	}
	for _, read := range facts.Reads {
		names = append(names, read.Name)
	}
	return names
}

// findLostBrace finds where text whose braces match as written, such as nested JSON, loses one
// because two in a row are an escape. In {{"a": {"b": 1}}} none is lost: two open, and two close.
func findLostBrace(segments []segment) *StrayBrace {
	var lost *StrayBrace
	var open []Span // each gives one {
	for _, run := range braceRuns(segments) {
		if run.Text.Value[run.Start] == '{' {
			for i := run.Start; i < run.End; i += 2 {
				open = append(open, Span{run.Text, i, min(i+2, run.End)})
			}
			continue
		}
		width, closed := run.End-run.Start, 0
		for left := width; left > 0; left-- {
			if len(open) == 0 {
				return nil
			}
			last := open[len(open)-1]
			if last.End-last.Start == 2 && left > 1 {
				left--
			} else if last.End-last.Start == 2 {
				open[len(open)-1].End--
				lost = cmp.Or(lost, lostBrace(last))
				continue
			}
			open, closed = open[:len(open)-1], closed+1
		}
		if closed > (width+1)/2 {
			lost = cmp.Or(lost, lostBrace(Span{run.Text, run.Start, run.Start + 2}))
		}
	}
	if len(open) > 0 {
		return nil
	}
	return lost
}

func lostBrace(escape Span) *StrayBrace {
	pair := escape.Text.Value[escape.Start:escape.End]
	return &StrayBrace{
		Span: escape, Problem: pair + " stands for one " + pair[:1] + ", so this text loses a brace",
		Advice: "put a space between the two, or write " + pair + pair + " for both",
	}
}

// braceRuns lists each row of one kind of brace that stands outside the placeholders.
func braceRuns(segments []segment) (runs []Span) {
	for _, s := range segments {
		source := s.Text.Value
		for i := s.Start; i < s.End && s.placeholder == nil; i++ {
			switch last := len(runs) - 1; {
			case source[i] != '{' && source[i] != '}':
			case last >= 0 && runs[last].End == i && source[i-1] == source[i]:
				runs[last].End++
			default:
				runs = append(runs, Span{s.Text, i, i + 1})
			}
		}
	}
	return runs
}
