package cli

import (
	"errors"
	"fmt"
	"strings"
	"time"

	"docket/core/reply"
	"docket/core/stop"

	"github.com/spf13/cobra"
)

// This file has the arguments and flags that several commands share.

// parentCommand makes a command that only holds others. Alone it prints its help, and
// with a word that it does not know it is wrong usage.
func parentCommand(command *cobra.Command, children ...*cobra.Command) *cobra.Command {
	command.Args = cobra.ArbitraryArgs
	command.RunE = func(command *cobra.Command, args []string) error {
		var names []string
		for _, child := range children {
			names = append(names, child.Name())
		}
		if len(args) > 0 {
			return usageError("`%s` has no %q. It takes one of: %s", command.CommandPath(), args[0], strings.Join(names, ", "))
		} else if asJSON, _ := command.Flags().GetBool("json"); asJSON {
			return usageError("`%s` needs one of these after it: %s", command.CommandPath(), strings.Join(names, ", "))
		}
		return command.Help()
	}
	command.AddCommand(children...)
	return command
}

// optionalInt adds a flag, and returns what reads it: nil if it was not given.
func optionalInt(command *cobra.Command, name, help string) func() *int {
	value := command.Flags().Int(name, 0, help)
	return func() *int {
		if command.Flags().Changed(name) {
			return value
		}
		return nil
	}
}

// argCount accepts from least to most arguments; a most below 0 is any number.
func argCount(least, most int) cobra.PositionalArgs {
	return func(command *cobra.Command, args []string) error {
		switch {
		case len(args) < least:
			return fmt.Errorf("something is missing; the form is `%s`", usageLine(command))
		case most >= 0 && len(args) > most:
			return fmt.Errorf("%q is one argument too many; the form is `%s`", args[most], usageLine(command))
		}
		return nil
	}
}

func usageLine(command *cobra.Command) string {
	return strings.TrimSuffix(command.UseLine(), " [flags]")
}

func usageError(format string, args ...any) error {
	return stop.Errorf(stop.CodeUsage, format, args...)
}

// limitFlag adds --limit, and returns what reads it.
func limitFlag(command *cobra.Command, noun string) func() reply.Limit {
	limit := command.Flags().Uint32("limit", 0, "give at most `N` "+noun+"; 0 is no limit (default: about 40 KB for an agent)")
	return func() reply.Limit {
		if command.Flags().Changed("limit") && *limit == 0 {
			return reply.NoLimit
		}
		return reply.Limit(*limit)
	}
}

// revFlag adds --rev. Revisions count from 1, and core takes 0 for the latest.
func revFlag(command *cobra.Command, help string) *int {
	rev := command.Flags().Int("rev", 0, help)
	command.PreRunE = func(*cobra.Command, []string) error {
		if command.Flags().Changed("rev") && *rev < 1 {
			return usageError("revisions count from 1, so --rev cannot be %d", *rev)
		}
		return nil
	}
	return rev
}

// A durationValue is a flag's length of time. A bare number is seconds, as it is over MCP.
type durationValue time.Duration

func durationFlag(command *cobra.Command, into *time.Duration, name string, byDefault time.Duration, help string) {
	*into = byDefault
	command.Flags().Var((*durationValue)(into), name, help)
}

func (l *durationValue) Set(text string) error {
	if text != "" && strings.Trim(text, "0123456789.") == "" {
		text += "s"
	}
	parsed, err := time.ParseDuration(text)
	if err != nil || parsed < 0 {
		return errors.New("give a length of time, such as 50s or 10m")
	}
	*l = durationValue(parsed)
	return nil
}

func (l *durationValue) String() string {
	if *l == 0 {
		return "0" // The help leaves this default out.
	}
	return time.Duration(*l).String()
}

func (*durationValue) Type() string { return "duration" }
