package cli

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"docket/cli/print"
	"docket/core"
	"docket/core/edit"
	"docket/core/phrase"
	"docket/core/stored"

	"github.com/spf13/cobra"
)

func (a *app) runCommand() *cobra.Command {
	var spec edit.Spec
	command := &cobra.Command{
		Use:   "run [-m SUMMARY] -- COMMAND...",
		Short: "Run a command in a private copy, and stage what it changed",
		Long: `Run any agent or script in a private copy of the workspace, and stage what it
changed. It runs as an agent, whoever starts it. If it fails, nothing is staged and
the copy is kept.`,
		Example: "  docket run -m 'Update Q3' --cite rates.csv#B3 -- python3 edit.py\n  docket run -- claude",
		Args:    arguments(1, -1),
	}
	flags := command.Flags()
	flags.SetInterspersed(false)
	flags.StringVarP(&spec.Summary, "message", "m", "", "the `SUMMARY` that the reviewer reads first (default: the command)")
	flags.StringArrayVar(&spec.Cite, "cite", nil, "a `PLACE` that the edit relies on; with no hash, as it is in the copy")
	flags.StringVar(&spec.Revises, "revises", "", "make this the next revision of the edit `ID`")
	command.RunE = func(_ *cobra.Command, args []string) error {
		if a.actor().Reviewer {
			a.as = filepath.Base(args[0])
		}
		spec.Summary = cmp.Or(spec.Summary, "Run "+strings.Join(args, " "))
		return a.runInCopy(args, spec)
	}
	return command
}

func (a *app) runInCopy(words []string, spec edit.Spec) error {
	desk, err := a.open()
	if err != nil {
		return err
	}
	made, err := desk.Copies.New("")
	if err != nil {
		return err
	}
	if len(made.Withheld) > 0 {
		fmt.Fprintf(a.Err, "docket: the read policy leaves %s out of the copy\n", phrase.Plural(len(made.Withheld), "file"))
	}
	options := a.options()
	options.Dir = filepath.Join(made.Dir, desk.Here())
	if err := os.MkdirAll(options.Dir, 0o777); err != nil {
		return err
	}
	words[0] = findProgram(words[0], options.Dir, filepath.Join(desk.Root(), desk.Here()))
	if err := a.attend(words, options.Dir, made.Dir, desk.Actor()); err != nil {
		if _, ran := errors.AsType[*exec.ExitError](err); !ran {
			_, _ = desk.Copies.Remove(made.ID)
			return fmt.Errorf("%s could not be started: %w", words[0], err)
		}
		return fmt.Errorf("%s failed (%w), so nothing was staged. Its copy, %s, is kept in %s", words[0], err, made.ID, made.Dir)
	}
	inCopy, err := core.Open(options)
	if err != nil {
		return err
	}
	item, err := inCopy.Copies.StageRest(spec)
	if _, kept := desk.Copies.Remove(made.ID); kept != nil {
		fmt.Fprintf(a.Err, "docket: the copy has files that are not staged, so it is kept as %s in %s\n", made.ID, made.Dir)
	}
	if err != nil {
		return err
	}
	return a.answer(item, func(p *print.Printer) { p.Staged(item) })
}

// findProgram finds in the workspace a program that the copy lacks, such as an ignored .venv/bin/python.
func findProgram(name, inCopy, inWorkspace string) string {
	if filepath.IsAbs(name) || filepath.Base(name) == name {
		return name
	}
	if _, err := exec.LookPath(filepath.Join(inCopy, name)); err == nil {
		return name
	}
	if found, err := exec.LookPath(filepath.Join(inWorkspace, name)); err == nil {
		return found
	}
	return name
}

// attend runs a command with this one's streams, and outlives the signals that are meant for it.
func (a *app) attend(words []string, dir, root string, actor stored.Actor) error {
	child := exec.Command(words[0], words[1:]...) //nolint:noctx // It ends by itself, or by a signal.
	child.Dir, child.Stdin, child.Stdout, child.Stderr = dir, a.In, a.Out, a.Err
	// With a ceiling git takes the copy for a plain folder, and does not stumble on the fence above it.
	ceilings := strings.TrimSuffix(filepath.Dir(root)+string(filepath.ListSeparator)+a.getenv("GIT_CEILING_DIRECTORIES"), string(filepath.ListSeparator))
	child.Env = slices.Concat(a.Environ, []string{"DOCKET_AGENT=" + actor.Name, "DOCKET_TASK=" + actor.Task, "PWD=" + dir, "GIT_CEILING_DIRECTORIES=" + ceilings})
	if a.json {
		child.Stdout = a.Err // Standard output has one JSON object, and nothing else.
	}
	signals := make(chan os.Signal, 4)
	signal.Notify(signals, os.Interrupt, syscall.SIGQUIT, syscall.SIGTERM, syscall.SIGHUP)
	defer signal.Stop(signals)
	if err := child.Start(); err != nil {
		return err
	}
	ended := make(chan error, 1)
	go func() { ended <- child.Wait() }()
	for {
		select {
		case err := <-ended:
			return err
		case got := <-signals:
			// A terminal sends its keys' signals to the child itself.
			if typed := got == os.Interrupt || got == syscall.SIGQUIT; !typed || !terminal(a.In) {
				_ = child.Process.Signal(got)
			}
		}
	}
}
