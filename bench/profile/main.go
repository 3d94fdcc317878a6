//go:build bench

// Command profile copies a CPU profile from standard input to standard output without the
// paths of the binary and its libraries. The compiler needs only the functions, and the result is committed.
package main

import (
	"log"
	"os"

	"github.com/google/pprof/profile"
)

func main() {
	p, err := profile.Parse(os.Stdin)
	if err != nil {
		log.Fatal(err)
	}
	p.Mapping = nil
	for _, location := range p.Location {
		location.Mapping = nil
	}
	if err := p.Compact().Write(os.Stdout); err != nil {
		log.Fatal(err)
	}
}
