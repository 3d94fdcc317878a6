// Command wfc compiles a parametric workflow to the MCP tool calls that it stands for.
package main

import (
	"os"
	"runtime"

	"wfc/internal/lang/js"
)

func main() {
	js.ServeIfChild()
	ballast := ballastAfterFirstCollection()
	code := execute(os.Args[1:], os.Stdin, os.Stdout, os.Stderr)
	runtime.KeepAlive(ballast)
	os.Exit(code)
}

// ballastAfterFirstCollection spaces out garbage collections while the heap is small,
// as it is in an expansion, and unlike a higher GOGC leaves a large heap alone. The
// ballast is never touched, so it takes no memory. Made at once, it would itself
// start a collection that a short command does not need.
func ballastAfterFirstCollection() *[]byte {
	ballast := new([]byte)
	runtime.AddCleanup(new([64]byte), func(b *[]byte) { *b = make([]byte, 5<<20) }, ballast)
	return ballast
}
