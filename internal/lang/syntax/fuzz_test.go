package syntax

import (
	"strings"
	"testing"
	"unicode/utf8"

	"wfc/internal/diag"
)

// FuzzPositions checks that each letter and digit of each scalar maps to itself
// in the source, or to an escape that spells it.
func FuzzPositions(f *testing.F) {
	for _, seed := range []string{
		"a: plain\n  continued\n\n  more", `{k: "é\u00e9\t\"\x41 b\
   c", 'it''s': [x, &a y, *a]}`, "- >-  # note\n  folded\n\n   text\n- |2\n    literal\r\n- !!str 1",
		`{"j": "\ud83d\ude00 a\/b", "n": [1.5, null]}`, "? k\n: \"a\u2028b\"\n<<: {m: z}",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		var diagnostics diag.List
		document := Read("", []byte(text), func(d *diag.Diagnostic) { diagnostics.Add(d) })
		root := document.Root
		for _, comment := range document.Comments() {
			if !strings.HasPrefix(comment.Text(), "#") {
				t.Fatalf("%q is taken for a comment", comment.Text())
			}
		}
		diag.Render(diagnostics.Sorted(), diag.NewPalette(false))
		if root != nil && !diagnostics.Failed() && root.count < 1000 {
			checkPositions(t, root)
		}
	})
}

func checkPositions(t *testing.T, n *Node) {
	_ = n.At.Text()
	for _, children := range [][]*Node{n.Keys, n.Items} {
		for _, child := range children {
			checkPositions(t, child)
		}
	}
	located := n.LocatedText()
	for offset, r := range n.Text {
		source := located.Locate(offset, offset+utf8.RuneLen(r)).Text()
		isPlain := r >= '0' && r <= '9' || r >= 'a' && r <= 'z'
		if isPlain && source != string(r) && !strings.HasPrefix(source, `\`) {
			t.Fatalf("%q in %q maps to %q", r, n.Text, source)
		}
	}
}
