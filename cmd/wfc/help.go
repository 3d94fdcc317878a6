package main

import (
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// plainSwitch hides from pflag that a value is its own boolean, for which help would show "[=true|false]".
type plainSwitch struct{ pflag.Value }

// tidyHelp mends cobra's help, once all commands have been added.
func tidyHelp(root *cobra.Command) {
	root.InitDefaultVersionFlag()
	root.InitDefaultHelpCmd()
	showSwitchesPlainly(root)
	if help, _, err := root.Find([]string{"help"}); err == nil {
		help.Args = refuseUnknownTopic
	}
}

func showSwitchesPlainly(command *cobra.Command) {
	command.InitDefaultHelpFlag()
	command.Flags().VisitAll(func(flag *pflag.Flag) {
		if flag.Value.Type() == "bool" {
			flag.Value = plainSwitch{flag.Value}
		}
	})
	for _, below := range command.Commands() {
		showSwitchesPlainly(below)
	}
}

// refuseUnknownTopic is needed because cobra answers an unknown one with exit 0.
func refuseUnknownTopic(help *cobra.Command, words []string) error {
	command, rest, err := help.Root().Find(words)
	if err == nil {
		err = cobra.NoArgs(command, rest)
	}
	return err
}
