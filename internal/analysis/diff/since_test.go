package diff_test

import (
	"fmt"
	"os"
	"os/exec"
	"strings"
	"testing"

	"wfc/internal/analysis/diff"
	"wfc/internal/analysis/sweep"
	"wfc/internal/compile"
	"wfc/internal/files"
	"wfc/internal/fixture"
)

func TestReviewFitsInAComment(t *testing.T) {
	review := diff.Review{Revision: "main"}
	for i := range 2000 {
		changes := []diff.ParameterChange{{Name: strings.Repeat("é", 100*(i%50)), Kind: diff.Added}}
		review.Files = append(review.Files, diff.FileChange{Result: &diff.Result{OldName: "old", NewName: fmt.Sprint(i), Parameters: changes}})
		if count := len(review.Files); count == 5 || count == 100 || count == 2000 {
			text := review.Markdown(false)
			if len(text) > 65_536 || strings.Contains(text, "do not fit") != (count > 5) || strings.Contains(text, "no room") != (count == 2000) {
				t.Errorf("%d files take %d bytes, and end: %s", count, len(text), text[len(text)-120:])
			}
		}
	}
}

// BenchmarkSince changes one of many copies of the shed. Each has parts, so each must be loaded to see that they have not changed.
func BenchmarkSince(b *testing.B) {
	for _, count := range []int{50, 500} {
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			folder := b.TempDir()
			fixture.Check(b, os.CopyFS(folder, os.DirFS("../../../testdata/edition1")))
			b.Chdir(folder)
			shed, err := os.ReadFile("shed.yaml")
			fixture.Check(b, err)
			for i := range count {
				fixture.Check(b, os.WriteFile(fmt.Sprintf("shed%d.yaml", i), shed, 0o666))
			}
			for _, args := range []string{"init -q", "add .", "-c user.name=test -c user.email=test@example.com commit -q -m first"} {
				fixture.Check(b, exec.Command("git", strings.Fields(args)...).Run())
			}
			fixture.Check(b, os.WriteFile("shed.yaml", append(shed, "# The calls are the same, so the sweep runs to its end.\n"...), 0o666))
			request := diff.Request{Compiler: new(compile.Compiler), Sweep: &sweep.Options{Samples: sweep.DefaultSamples}}
			for b.Loop() {
				review, err := diff.Since(b.Context(), "HEAD", nil, new(files.Disk), request)
				fixture.Check(b, err)
				if len(review.Files) != 1 || review.Differs() {
					b.Fatal(review.Markdown(false))
				}
			}
		})
	}
}
