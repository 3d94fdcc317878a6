package main

import (
	"strings"

	"github.com/spf13/cobra"

	"wfc/internal/compile"
	"wfc/internal/diag"
	"wfc/internal/lang/workflow"
)

// completeParameters offers the parameters of the files on the command line, then their values.
func completeParameters(_ *cobra.Command, args []string, typed string) ([]string, cobra.ShellCompDirective) {
	name, _, hasValue := strings.Cut(typed, "=")
	var offers []string
	for _, path := range args {
		file, err := readFile(path)
		if err != nil {
			continue
		}
		loader := compile.Loader{MaxDepth: compile.DefaultMaxDepth}
		for _, p := range loader.Load(file, new(diag.List)).Parameters {
			if !hasValue && strings.HasPrefix(p.Name, name) {
				offers = append(offers, cobra.CompletionWithDesc(diag.Printable(p.Name)+"=", diag.Printable(strings.TrimSpace(p.Description))))
			}
			for _, choice := range p.Choices() {
				if offer := p.Name + "=" + diag.Printable(workflow.FlagText(choice)); hasValue && strings.HasPrefix(offer, typed) {
					offers = append(offers, offer)
				}
			}
		}
	}
	if hasValue {
		return offers, cobra.ShellCompDirectiveNoFileComp
	}
	return offers, cobra.ShellCompDirectiveNoFileComp | cobra.ShellCompDirectiveNoSpace
}

func completeWords(command *cobra.Command, flag string, words []string) {
	complete(command, flag, cobra.FixedCompletions(words, cobra.ShellCompDirectiveNoFileComp))
}

func complete(command *cobra.Command, flag string, with cobra.CompletionFunc) {
	_ = command.RegisterFlagCompletionFunc(flag, with) // it fails only for a flag that does not exist
}

func completeWorkflows(*cobra.Command, []string, string) ([]string, cobra.ShellCompDirective) {
	return []string{"yaml", "yml", "json"}, cobra.ShellCompDirectiveFilterFileExt
}
