// Command wfc compiles a parametric workflow to the MCP tool calls that it stands for.
package main

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"

	"wfc/internal/lang/js"
)

func main() {
	js.ServeIfChild()
	if os.Getenv("GOGC") == "" {
		spaceOutCollections()
	}
	os.Exit(execute(os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}

// spaceOutCollections lets a small heap, such as an expansion has, grow by about 8 MB between garbage collections.
// A heap that is larger than that doubles, as it does in any Go program.
func spaceOutCollections() {
	const growth, highestPercent = 8 << 20, 250
	debug.SetGCPercent(highestPercent)
	var afterCollection func(int)
	afterCollection = func(int) {
		live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
		metrics.Read(live)
		debug.SetGCPercent(min(max(int(100*growth/max(live[0].Value.Uint64(), 1)), 100), highestPercent))
		runtime.AddCleanup(new([64]byte), afterCollection, 0)
	}
	runtime.AddCleanup(new([64]byte), afterCollection, 0)
}
