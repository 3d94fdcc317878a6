package syntax

import (
	"fmt"
	"regexp"
	"sort"
	"strings"

	"wfc/internal/diag"
)

// yaml.v3 gives a syntax error no column, and often the line on which the
// enclosing collection began. The error is where a prefix of the file first fails
// with the same message, and bisection finds that.

// bisectionBudget is the bytes that the search may parse, so that a large file is still refused quickly.
const bisectionBudget = 16 << 20

const fenceAdvice = "this is a Markdown code fence; delete the lines that have ```"

func syntaxError(source *diag.Source, err error) *diag.Diagnostic {
	reason, reported := strings.TrimPrefix(err.Error(), "yaml: "), 1
	if _, scanErr := fmt.Sscanf(reason, "line %d:", &reported); scanErr == nil {
		_, reason, _ = strings.Cut(reason, ": ")
	}
	budget := bisectionBudget
	failsAt := func(end int) bool {
		budget -= end
		if budget < 0 {
			return true
		}
		_, prefixErr := decodeYAML(source.Text[:end])
		return prefixErr != nil && prefixErr.Error() == err.Error()
	}
	first, last := min(max(reported, 1), source.LineCount()), source.LineCount()
	line := source.Line(first + sort.Search(last-first, func(i int) bool { return failsAt(source.Line(first + i + 1).Start) }))
	if strings.Contains(reason, "exceeded max depth") {
		return tooDeep(line)
	}
	at := line
	at.Start = line.End - len(strings.TrimLeft(line.Text(), " "))
	if !strings.HasPrefix(reason, "did not find") && !strings.Contains(reason, "end of stream") {
		column := sort.Search(line.End-at.Start, func(i int) bool { return failsAt(source.Advance(at.Start, i+1)) })
		if start := source.Advance(at.Start, column); budget >= 0 && start < line.End {
			at = source.Range(start, source.Advance(start, 1))
		}
	}
	diagnostic := diag.Errorf(diag.Syntax, at, "not valid YAML: %s", reason)
	if bracket := bracketInText(line.Text()); bracket >= 0 && strings.Contains(reason, "expected ','") {
		diagnostic.At = source.Range(line.Start+bracket, line.Start+bracket+1)
		return diagnostic.Notef("inside [ ] and { }, a bracket ends unquoted text; put quotes around the whole of the text that has it")
	}
	if colon := strings.LastIndex(source.Text[:line.End], ":\u00a0"); colon >= 0 { // YAML trips only on a later line
		diagnostic.Notef("line %d has a no-break space after a colon; write a plain one", source.Position(colon).Line)
	} else if advice := adviseOn(line.Text(), reason); advice != "" {
		diagnostic.Notef("%s", advice)
	}
	return diagnostic
}

func parsesAlone(line string) bool {
	_, err := decodeYAML(line)
	return err == nil
}

// bracketInText returns the position of the first [ or { that stands within unquoted text, as in {name: Leg_{i}} or [=xs[0]], or -1.
// Outside other brackets YAML allows that, so the search starts after the line's first opening one.
func bracketInText(line string) int {
	bare := regexp.MustCompile(quotedOrComment).ReplaceAllStringFunc(line, func(text string) string { return strings.Repeat(",", len(text)) })
	if found := regexp.MustCompile(`(?:^|\s)[\[{].*?[^\s\[\]{},:] *[\[{]`).FindStringIndex(bare); found != nil {
		return found[1] - 1
	}
	return -1
}

// quotedOrComment matches an anchor too.
const quotedOrComment = `"[^"]*"|'[^']*'| #.*|&\S+`

// hasPlainQuestionMark reports whether a line has a ? outside quotes and comments.
func hasPlainQuestionMark(line string) bool {
	return strings.Contains(regexp.MustCompile(quotedOrComment).ReplaceAllString(line, ""), "?")
}

func adviseOn(line, reason string) string {
	indent := line[:len(line)-len(strings.TrimLeft(line, " \t\u00a0"))]
	switch { // the first five are valid YAML 1.2, which yaml.v3 does not read
	case strings.HasPrefix(line, "%YAML"):
		return "the %YAML line is not supported for this version; delete it"
	case strings.Contains(reason, "unknown escape") && strings.Contains(strings.ReplaceAll(line, `\\`, ""), `\/`):
		return `the escape \/ is not supported in YAML; write a plain /`
	case strings.Contains(reason, "invalid Unicode character escape"):
		return `a pair of surrogates is not supported in YAML; write the character itself, or one escape such as \U0001F600`
	case strings.Contains(reason, "tab character where an indentation space") && strings.HasPrefix(line, " "):
		return "the first line of a block cannot start with a tab, unless the block's indentation is given: write |2 for |, or use spaces"
	case strings.Contains(reason, "expected ','") && hasPlainQuestionMark(line):
		return "inside [ ] and { }, a ? ends unquoted text; put quotes around the text that has it"
	case strings.Contains(indent, "\t") || strings.Contains(reason, "tab character"):
		return "YAML is indented with spaces, not tabs"
	case strings.Contains(line, "\u00a0"):
		return "this line has a no-break space; write a plain one"
	case strings.ContainsAny(line, "“”‘’"):
		return `this line has a typographic quote; write a straight one: " or '`
	case strings.HasPrefix(line, "```"):
		return fenceAdvice
	case strings.HasPrefix(line, "<<<<<<<") || strings.HasPrefix(line, "======="):
		return "this is the marker of a merge conflict"
	case strings.Contains(reason, "escape") || strings.Contains(reason, "hexdecimal"):
		return `inside double quotes a backslash starts an escape: double it, or use single quotes`
	case strings.Contains(reason, "end of stream"):
		return "a quote is not closed"
	case strings.Contains(reason, "mapping values are not allowed"):
		return `check this line's indentation, and put quotes around a value that has ": " in it`
	case (strings.Contains(reason, "expected key") || strings.Contains(reason, "expected '-'")) && parsesAlone(line):
		return "check that this line is indented like its neighbours"
	case strings.ContainsAny(line, "{[$"):
		return "check the brackets, and put quotes around each string that has { } or a $ form in it"
	}
	return ""
}
