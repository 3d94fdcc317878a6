package main

import (
	"cmp"
	"runtime/debug"

	"github.com/spf13/cobra"
)

// The Makefile sets these through the linker. Without it, Go's build information serves.
var version, commit string

func versionAndCommit() (string, string) {
	var built, revision string
	if info, ok := debug.ReadBuildInfo(); ok {
		if info.Main.Version != "(devel)" {
			built = info.Main.Version
		}
		for _, setting := range info.Settings {
			if setting.Key == "vcs.revision" {
				revision = setting.Value[:min(len(setting.Value), 12)]
			}
		}
	}
	return cmp.Or(version, built, "dev"), cmp.Or(commit, revision, "unknown")
}

func describeVersion() string {
	number, revision := versionAndCommit()
	return number + " (commit " + revision + ")"
}

func (a *app) versionCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "version",
		Short:   "Print the version and the commit it was built from",
		Example: "  wfc version",
		Args:    cobra.NoArgs,
		RunE:    func(*cobra.Command, []string) error { return a.print("wfc " + describeVersion() + "\n") },
	}
}
