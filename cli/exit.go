package cli

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"docket/cli/print"
	"docket/cli/spell"
	"docket/core/stop"
	"docket/diffview/styled"

	"github.com/spf13/cobra"
)

// Exit codes.
const (
	exitDone    = 0
	exitFailed  = 1
	exitUsage   = 2
	exitStopped = 3
	exitWaiting = 4
)

// finish prints what a command returned, and is the one place that picks an exit code.
func (a *app) finish(command *cobra.Command, err error) int {
	if status, ok := errors.AsType[exitStatus](err); ok {
		return int(status)
	}
	if err != nil && a.desk != nil {
		err = a.desk.Release(nil, err)
	}
	code := exitDone
	if stopped, ok := errors.AsType[*stop.Stop](err); ok {
		code = exitStopped
		if stopped.Outcome == stop.OutcomeWaiting {
			code = exitWaiting
		}
		stopped.SpellAdvice(spell.Term)
		for i, option := range stopped.Options {
			stopped.Options[i].Command = a.commandLine(spell.Words(option.Action)...)
		}
		err = a.write(stopped, func(p *print.Printer) { p.Stop(stopped) })
	}
	if err != nil {
		code = a.fail(command, err)
	}
	if err := a.out.Flush(); err != nil && code == exitDone {
		fmt.Fprintln(a.Err, "docket: the command ran, but its answer could not be printed:", styled.Safe(err.Error()))
		return exitFailed
	}
	return code
}

// failAfter returns the failure of a command that has printed its own answer,
// and keeps a second JSON object from following that one.
func (a *app) failAfter(failure, printing error) error {
	a.answered = printing == nil
	return errors.Join(failure, printing)
}

func (a *app) fail(command *cobra.Command, err error) int {
	if !a.started {
		if strings.HasPrefix(err.Error(), "unknown shorthand flag") && strings.Contains(command.Use, "TEXT") {
			err = fmt.Errorf("%w. A text that starts with a dash goes last, after --", err)
		}
		if cause, ok := errors.AsType[*strconv.NumError](err); ok {
			err = errors.New(strings.Replace(err.Error(), cause.Error(), "it takes a whole number, from 0 up", 1))
		}
		err = usageError("%s. See `%s --help`", strings.Join(strings.Fields(err.Error()), " "), command.CommandPath())
		// The flags may not have been read as far as this one.
		a.json = a.json || slices.Contains(a.Args, "--json")
	}
	failure := stop.FailureOf(err, spell.Term)
	if !a.json || !a.answered && print.JSON(a.out, failure) != nil {
		_ = a.out.Flush()
		fmt.Fprintln(a.Err, "docket:", styled.Safe(failure.Error.Message))
	}
	if stop.CodeOf(err) == stop.CodeUsage {
		return exitUsage
	}
	return exitFailed
}

// commandLine spells a docket command that runs as this one did: in the same
// workspace, as the same actor, with the same kind of answer.
func (a *app) commandLine(args ...string) string {
	words := append([]string{"docket"}, args...)
	// Whatever follows a "--" is not a flag.
	end := slices.Index(words, "--")
	if end < 0 {
		end = len(words)
	}
	var flags []string
	agent := cmp.Or(a.as, a.getenv("DOCKET_AGENT"))
	for _, flag := range [][2]string{{"-C", a.dir}, {"--as", agent}, {"--reviewer", a.reviewer}, {"--task", a.actor().Task}} {
		if flag[1] != "" && (flag[0] != "--reviewer" || agent == "") {
			flags = append(flags, flag[:]...)
		}
	}
	if a.json {
		flags = append(flags, "--json")
	}
	return spell.Command(slices.Insert(words, end, flags...))
}
