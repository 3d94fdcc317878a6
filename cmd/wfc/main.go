// Command wfc compiles a parametric workflow to the MCP tool calls that it stands for.
package main

import (
	"os"

	"wfc/internal/expr/js"
)

func main() {
	js.ServeIfHost()
	os.Exit(execute(os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}
