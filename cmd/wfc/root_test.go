package main

import (
	"strings"
	"testing"
)

func TestSubcommandBuiltAloneIsTheSame(t *testing.T) {
	help := func(args ...string) string {
		var out strings.Builder
		if code := execute(args, strings.NewReader(""), &out, &out); code != 0 {
			t.Fatalf("wfc %v exits with %d: %s", args, code, &out)
		}
		return out.String()
	}
	for _, s := range new(app).subcommands() {
		if built := s.build().Name(); built != s.name {
			t.Errorf("the entry %q builds the command %q", s.name, built)
		}
		if alone, amongAll := help(s.name, "--help"), help("help", s.name); alone != amongAll {
			t.Errorf("alone, the help of %s is\n%s\nbut among all commands it is\n%s", s.name, alone, amongAll)
		}
	}
}
