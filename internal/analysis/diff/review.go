package diff

import (
	"bufio"
	"fmt"
	"io"
	"strings"

	"wfc/internal/diag"
	"wfc/internal/value"
)

// Summary returns the one line that sums a review up. It has none of the user's text.
func (r *Review) Summary() string {
	if len(r.Files) == 0 {
		return "no workflow has changed"
	}
	summary := diag.Count(len(r.Files), "workflow") + " changed"
	if r.Breaks() {
		summary += ", and an input that worked now fails"
	}
	return summary
}

// summary says which sides of a file do not expand.
func (f *FileChange) summary() string {
	if len(f.Failures) == 2 {
		return "neither side expands"
	}
	return "the " + f.Failures[0].Side.Label + " side does not expand"
}

func (f *FileChange) failureText(p diag.Palette) (text string) {
	for _, failure := range f.Failures {
		text += diag.Render(failure.Diagnostics, p)
	}
	return text
}

// Text returns the view for a terminal.
func (r *Review) Text(p diag.Palette, summaryOnly bool) string {
	var out strings.Builder
	for i := range r.Files {
		switch f := &r.Files[i]; {
		case f.Result != nil:
			out.WriteString(f.Result.Text(p, summaryOnly))
		case summaryOnly:
			out.WriteString(p.Bold(diag.Printable(f.Path())+": "+f.summary()) + "\n")
		default:
			out.WriteString(p.Bold(diag.Printable(f.Path())+": "+f.summary()) +
				"\n" + f.failureText(p) + f.declarations.declarationsText(p))
		}
		if !summaryOnly {
			out.WriteString("\n")
		}
	}
	return out.String() + diag.Printable("since "+r.Revision+": "+r.Summary()) + "\n"
}

func (f *FileChange) markdown(summaryOnly bool) string {
	if f.Result != nil {
		return "\n" + f.Result.Markdown(summaryOnly)
	}
	heading := fmt.Sprintf("\n### %s\n\n%s\n", diag.CodeSpan(f.Path()), f.summary())
	if summaryOnly {
		return heading
	}
	plain := diag.NewPalette(false)
	return heading + codeBlock(f.failureText(plain)+f.declarations.declarationsText(plain))
}

// Markdown returns one comment for a pull request. If all the details do not fit, the files that
// come first keep theirs, and the others have their summaries. If those do not fit, the rest are counted.
func (r *Review) Markdown(summaryOnly bool) string {
	// A comment on GitHub holds 65,536 characters. This counts bytes, and leaves room for the last lines.
	const room = 65_000
	out := fmt.Sprintf("## Since %s: %s\n", diag.CodeSpan(diag.Shorten(r.Revision, 100)), r.Summary())
	var parts []string
	left := room - len(out)
	for i := range r.Files {
		part := r.Files[i].markdown(true)
		if len(part) > left {
			break
		}
		parts, left = append(parts, part), left-len(part)
	}
	shortened := 0
	for i := 0; i < len(parts) && !summaryOnly; i++ {
		if whole := r.Files[i].markdown(false); len(whole)-len(parts[i]) <= left {
			parts[i], left = whole, left-len(whole)+len(parts[i])
		} else {
			shortened++
		}
	}
	more := len(r.Files) - len(parts)
	if shortened > 0 {
		parts = append(parts, fmt.Sprintf("\nThe details of %s do not fit in a comment.\n", diag.Count(shortened, "workflow")))
	}
	if more > 0 {
		parts = append(parts, fmt.Sprintf("\nThere is no room for %s.\n", diag.Count(more, "more workflow")))
	}
	return out + strings.Join(parts, "")
}

// WriteJSON writes the form that scripts rely on. Each file has the keys of a single diff, or else errors.
func (r *Review) WriteJSON(to io.Writer, summaryOnly bool) error {
	w := bufio.NewWriter(to) // it keeps the first error for Flush
	fmt.Fprint(w, "{\n  \"version\": 1,\n  \"files\": [")
	for i := range r.Files {
		f, object := &r.Files[i], jsonObject{w, "      "}
		if i > 0 {
			fmt.Fprint(w, ",")
		}
		fmt.Fprintf(w, "\n    {\n      \"file\": %s", value.String(f.Path()))
		object.add("change", value.String(string(f.Kind())))
		if f.Kind() == Renamed {
			object.add("old_file", value.String(f.Old))
		}
		if f.Result != nil {
			f.Result.writeKeys(object, summaryOnly)
		} else {
			f.writeErrors(object, summaryOnly)
		}
		fmt.Fprint(w, "\n    }")
	}
	fmt.Fprint(w, "\n  ]\n}\n")
	return w.Flush()
}

func (f *FileChange) writeErrors(object jsonObject, summaryOnly bool) {
	var errors value.MapBuilder
	for _, failure := range f.Failures {
		errors.Add(failure.Side.Label, failure.messages())
	}
	object.add("summary", value.String(f.summary()))
	object.add("errors", errors.Map())
	f.declarations.writeDeclarations(object, summaryOnly)
}
