package main

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"wfc/internal/analysis/sweep"
	"wfc/internal/diag"
	"wfc/internal/unit"
)

// choice is a flag that takes one of a few words.
type choice struct {
	value   string
	allowed []string
}

// register adds the flag. The first word is its default; "" there means none.
func (c *choice) register(command *cobra.Command, flags *pflag.FlagSet, name, usage string, words ...string) {
	c.value = words[0]
	c.allowed = slices.DeleteFunc(words, func(word string) bool { return word == "" })
	flags.Var(c, name, usage+": "+strings.Join(c.allowed, ", "))
	completeWords(command, name, c.allowed)
}

func (c *choice) String() string { return c.value }
func (c *choice) Type() string   { return "WORD" }

func (c *choice) Set(word string) error {
	if !slices.Contains(c.allowed, word) {
		return errors.New("want one of " + strings.Join(c.allowed, ", "))
	}
	c.value = word
	return nil
}

// samplesFlag is the number of random inputs that a sweep tries.
type samplesFlag int

func (s *samplesFlag) register(flags *pflag.FlagSet, usage string) {
	*s = sweep.DefaultSamples
	flags.Var(s, "samples", usage)
}

func (s *samplesFlag) String() string { return strconv.Itoa(int(*s)) }
func (s *samplesFlag) Type() string   { return "N" }

func (s *samplesFlag) Set(text string) error {
	n, err := strconv.ParseInt(text, 0, 0)
	if err != nil || n < 0 {
		return errors.New("want a whole number, 0 or more")
	}
	*s = samplesFlag(n)
	return nil
}

// once is a flag that takes one path, name or text. A second value would silently replace the first, so it is refused.
type once struct {
	pflag.Value
	isSet bool
}

func (o *once) Set(text string) error {
	if o.isSet && text != o.String() {
		return errors.New("it can be given only once")
	}
	o.isSet = true
	return o.Value.Set(text)
}

// refuseRepeats makes it an error to give any of a command's string flags twice, by wrapping each in the type once. --confidence is
// exempt: as with --format, the last value wins.
func refuseRepeats(command *cobra.Command) {
	command.Flags().VisitAll(func(flag *pflag.Flag) {
		if flag.Value.Type() == "string" && flag.Name != "confidence" {
			flag.Value = &once{Value: flag.Value}
		}
	})
}

// hasFlags reports whether the user has given any of a command's own flags, but for some.
func hasFlags(command *cobra.Command, except ...string) (found bool) {
	command.LocalFlags().VisitAll(func(flag *pflag.Flag) { found = found || flag.Changed && !slices.Contains(except, flag.Name) })
	return found
}

func explainFlagError(command *cobra.Command, err error) error {
	if unknown, ok := errors.AsType[*pflag.NotExistError](err); ok {
		var names []string
		command.Flags().VisitAll(func(flag *pflag.Flag) { names = append(names, flag.Name) })
		if closest := diag.Closest(unknown.GetSpecifiedName(), names); closest != "" {
			return fmt.Errorf("%w; did you mean --%s?", err, closest)
		}
	}
	return usageError(command, err.Error())
}

// refuseEmptyPaths keeps an unset shell variable from silently dropping an input or a check.
func refuseEmptyPaths(command *cobra.Command, _ []string) (err error) {
	command.Flags().Visit(func(flag *pflag.Flag) {
		values := []string{flag.Value.String()}
		if list, isList := flag.Value.(pflag.SliceValue); isList {
			values = list.GetSlice()
		}
		if kind, _ := pflag.UnquoteUsage(flag); (kind == "FILE" || kind == "DIR") && slices.Contains(values, "") {
			err = fmt.Errorf("--%s is given an empty path", flag.Name)
		}
	})
	return err
}

func usageError(command *cobra.Command, problem string) error {
	return fmt.Errorf("%s\nsee '%s --help'", problem, command.CommandPath())
}

func oneFile(command *cobra.Command, args []string) error {
	switch {
	case len(args) == 0:
		return usageError(command, "name a workflow file, or - for standard input")
	case len(args) > 1 && strings.Contains(args[1], "="):
		return usageError(command, fmt.Sprintf("each value needs its own flag: --set %s", args[1]))
	case len(args) > 1:
		return usageError(command, fmt.Sprintf("%s takes one workflow file, not %d", command.Name(), len(args)))
	}
	return nil
}

// seconds is a flag for a time, with a unit or, as in a step, in seconds.
type seconds time.Duration

func (s *seconds) Type() string { return "DURATION" }

func (s *seconds) String() string {
	if *s == 0 {
		return ""
	}
	return time.Duration(*s).String()
}

func (s *seconds) Set(text string) error {
	duration, err := time.ParseDuration(text)
	if err != nil {
		duration, err = time.ParseDuration(text + "s")
	}
	if err != nil || duration < 0 {
		return errors.New("want a time such as 90, 1.5s or 2m")
	}
	*s = seconds(duration)
	return nil
}

// unitsFlag is --units.
type unitsFlag struct{ units choice }

func (f *unitsFlag) registerUnits(command *cobra.Command, usage string) {
	f.units.register(command, command.Flags(), "units", usage, "", "mm", "cm", "m", "in")
}

func (f *unitsFlag) unitOr(usual unit.Unit) unit.Unit { return cmp.Or(unit.Unit(f.units.value), usual) }

func (f *unitsFlag) isOtherThanMetres() bool { return f.unitOr(unit.Metre) != unit.Metre }
