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

// parent makes a command that only holds others. Alone it prints its help, and
// with a word that it does not know it is wrong usage.
func parent(command *cobra.Command, children ...*cobra.Command) *cobra.Command {
	command.Args = cobra.ArbitraryArgs
	command.RunE = func(command *cobra.Command, args []string) error {
		var names []string
		for _, child := range children {
			names = append(names, child.Name())
		}
		if len(args) > 0 {
			return usage("`%s` has no %q. It takes one of: %s", command.CommandPath(), args[0], strings.Join(names, ", "))
		} else if asJSON, _ := command.Flags().GetBool("json"); asJSON {
			return usage("`%s` needs one of these after it: %s", command.CommandPath(), strings.Join(names, ", "))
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

// arguments accepts from least to most arguments; a most below 0 is any number.
func arguments(least, most int) cobra.PositionalArgs {
	return func(command *cobra.Command, args []string) error {
		switch {
		case len(args) < least:
			return fmt.Errorf("something is missing; the form is `%s`", form(command))
		case most >= 0 && len(args) > most:
			return fmt.Errorf("%q is one argument too many; the form is `%s`", args[most], form(command))
		}
		return nil
	}
}

func form(command *cobra.Command) string { return strings.TrimSuffix(command.UseLine(), " [flags]") }

func usage(format string, args ...any) error { return stop.Errorf(stop.CodeUsage, format, args...) }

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
			return usage("revisions count from 1, so --rev cannot be %d", *rev)
		}
		return nil
	}
	return rev
}

// A length is a flag's length of time. A bare number is seconds, as it is over MCP.
type length time.Duration

func lengthFlag(command *cobra.Command, into *time.Duration, name string, standard time.Duration, help string) {
	*into = standard
	command.Flags().Var((*length)(into), name, help)
}

func (l *length) Set(text string) error {
	if text != "" && strings.Trim(text, "0123456789.") == "" {
		text += "s"
	}
	parsed, err := time.ParseDuration(text)
	if err != nil || parsed < 0 {
		return errors.New("give a length of time, such as 50s or 10m")
	}
	*l = length(parsed)
	return nil
}

func (l *length) String() string {
	if *l == 0 {
		return "0" // The help leaves this default out.
	}
	return time.Duration(*l).String()
}

func (*length) Type() string { return "duration" }
