package main

import (
	"os"
	"os/exec"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"

	"wfc/internal/fixture"
)

// TestKilledRuns kills a journalled run at random moments, and resumes it until it ends. The server must get
// every call, in order. It gets one twice only after --resend, and never one that wfc has reported as done.
func TestKilledRuns(t *testing.T) {
	const calls = 120
	t.Chdir(t.TempDir())
	check(t, os.WriteFile("job.yaml", []byte(`steps: [{tool: t, loop: {range: 1..120}, params: {n: $item}}]`), 0o666))
	check(t, os.WriteFile("server.json", []byte(`{"delayMS": 1, "replies": {"t": null}}`), 0o666))
	numbers := func(text string) (all []int) {
		for _, match := range regexp.MustCompile(`\{"n":(\d+)\}`).FindAllStringSubmatch(text, -1) {
			n, _ := strconv.Atoi(match[1])
			all = append(all, n)
		}
		return all
	}
	fixture.Repeat(t, 3, func(random fixture.Random) {
		check(t, os.WriteFile("journal", nil, 0o666))
		type round struct {
			log      string
			resends  bool
			reported int // the last call that was reported as done before it
		}
		var rounds []round
		for next, isDone := (round{}), false; !isDone; {
			next.log = t.TempDir() + "/log"
			command := exec.Command("wfc", "run", "job.yaml", "--journal", "journal", "--resume", "--resend="+strconv.FormatBool(next.resends), "--", "scripted", "server.json", next.log)
			var stdout, stderr strings.Builder
			command.Stdout, command.Stderr = &stdout, &stderr
			check(t, command.Start())
			// The moments come later and later, so that the run ends on a slow machine too.
			kill := time.AfterFunc(time.Duration(random.IntN(60+10*len(rounds)))*time.Millisecond, func() { _ = command.Process.Kill() })
			isDone = command.Wait() == nil
			kill.Stop()
			rounds = append(rounds, next)
			next.resends = strings.Contains(stderr.String(), "--resend")
			if command.ProcessState.ExitCode() > 0 && !next.resends {
				t.Fatal(stderr.String())
			}
			next.reported = max(next.reported, len(numbers(stdout.String())))
		}
		last := 0
		for _, r := range rounds {
			received, _ := os.ReadFile(r.log) // a run may be killed before it starts the server
			for i, n := range numbers(string(received)) {
				if mayRepeat := i == 0 && r.resends && n > r.reported; n != last+1 && (n != last || !mayRepeat) {
					t.Fatalf("the server got call %d after call %d", n, last)
				}
				last = n
			}
		}
		if last != calls {
			t.Fatalf("the server got %d calls of %d", last, calls)
		}
	})
}
