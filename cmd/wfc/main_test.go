package main

import (
	"bytes"
	"errors"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"wfc/internal/expr/js"
)

// repository is the top of the checkout, from this package's folder.
const repository = "../.."

func TestMain(m *testing.M) {
	js.ServeIfHost()
	testscript.Main(m, map[string]func(){"wfc": main})
}

// TestScripts runs one short script for each behaviour of the command line.
func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir:                 "testdata/script",
		RequireExplicitExec: true,
		Cmds:                map[string]func(*testscript.TestScript, bool, []string){"exits": exits},
	})
}

// exits is "exits CODE COMMAND...". Unlike "! exec", it tells exit 1 from exit 2.
func exits(script *testscript.TestScript, _ bool, args []string) {
	code := 0
	if failure, ok := errors.AsType[*exec.ExitError](script.Exec(args[1], args[2:]...)); ok {
		code = failure.ExitCode()
	}
	if strconv.Itoa(code) != args[0] {
		script.Fatalf("exit code %d, want %s", code, args[0])
	}
}

// updating reports whether "make golden" wants the expected files rewritten.
func updating() bool { return os.Getenv("UPDATE_GOLDEN") != "" }

// wfc runs a command line in this process.
func wfc(args ...string) (stdout, stderr string, code int) {
	var out, messages bytes.Buffer
	code = execute(args, strings.NewReader(""), &out, &messages)
	return out.String(), messages.String(), code
}
