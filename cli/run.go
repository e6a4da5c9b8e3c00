package cli

import (
	"cmp"
	"context"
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
	"docket/cli/relay"
	"docket/core"
	"docket/core/box"
	"docket/core/box/wire"
	"docket/core/copies"
	"docket/core/edit"
	"docket/core/phrase"
	"docket/diffview/styled"

	"github.com/spf13/cobra"
)

// endingSignals are those that would end a command with its copy half made.
var endingSignals = []os.Signal{os.Interrupt, syscall.SIGQUIT, syscall.SIGTERM, syscall.SIGHUP}

// boxLines say what kind of box a run has.
var boxLines = map[box.Kind]string{
	box.Namespaces:  "box: namespaces. Writes to the workspace land in a copy",
	box.Landlock:    "box: landlock. The command works in a copy, and the workspace's own path is closed to it",
	box.SandboxExec: "box: sandbox-exec. The command works in a copy, and the workspace's own path is closed to it",
	box.None:        "box: none. The command works in a copy, but nothing stops it reading or writing the workspace's own files",
}

func (a *app) runCommand() *cobra.Command {
	var spec edit.Spec
	command := &cobra.Command{
		Use:   "run [-m SUMMARY] -- COMMAND...",
		Short: "Run a command in a private copy, and stage what it changed",
		Long: `Run any agent or script in a box, with a private copy in place of the workspace, and
stage what it changed. It runs as an agent, whoever starts it, and so does docket
inside it. If it fails, nothing is staged, and the files that it changed are kept.

The first line names the kind of box that this system gives. The box guards the
workspace: the network and your other folders stay open to the command.`,
		Example: "  docket run -m 'Update Q3' --cite rates.csv#B3 -- python3 edit.py\n  docket run --revises e4 -- python3 fix.py\n  docket run -- claude",
		Args:    argCount(1, -1),
	}
	flags := command.Flags()
	flags.SetInterspersed(false)
	flags.StringVarP(&spec.Summary, "message", "m", "", "the `SUMMARY` that the reviewer reads first (default: the command)")
	flags.StringArrayVar(&spec.Cite, "cite", nil, "a `PLACE` that the edit relies on; with no hash, as it is in the copy")
	flags.StringVar(&spec.Revises, "revises", "", "start from the edit `ID`, and stage its next revision")
	flags.BoolVar(&spec.Reapply, "reapply", false, reapplyUsage)
	command.RunE = func(_ *cobra.Command, args []string) error {
		if a.actor().Reviewer {
			a.as = filepath.Base(args[0])
		}
		spec.Summary = cmp.Or(spec.Summary, "Run "+strings.Join(args, " "))
		return a.runInCopy(args, spec)
	}
	return command
}

// A run is one command in its copy.
type run struct {
	*app
	words []string
	made  copies.Copy
	// signals come here from the start, so that none leaves a copy behind.
	signals chan os.Signal
}

func (a *app) runInCopy(words []string, spec edit.Spec) error {
	desk, err := a.open()
	if err != nil {
		return err
	}
	r := run{app: a, words: words, signals: make(chan os.Signal, 4)}
	signal.Notify(r.signals, endingSignals...)
	defer signal.Stop(r.signals)
	ctx, stop := signal.NotifyContext(context.Background(), endingSignals...)
	r.made, err = desk.Copies.New(ctx, copies.Request{From: spec.Revises, Revises: true})
	stop()
	if err != nil {
		return err
	}
	if err := r.inBox(); err != nil {
		return r.finish(err)
	}
	// From here on Ctrl+C ends Docket, as a check may take long. The copy is whole, and has the work.
	signal.Stop(r.signals)
	options := a.options()
	options.Box = r.identity()
	inCopy, err := core.Open(options)
	if err != nil {
		return r.finish(err)
	}
	item, err := inCopy.Copies.StageRest(spec)
	if err = r.finish(err); err != nil {
		return err
	}
	return a.answer(item, func(p *print.Printer) { p.Staged(item) })
}

func (r run) identity() *core.Box {
	return &core.Box{Workspace: r.desk.Root(), Agent: r.desk.Actor().Name, Copy: r.made.ID, Dir: r.made.Dir, Here: r.desk.Here()}
}

func (r run) note(format string, args ...any) {
	fmt.Fprintln(r.Err, "docket:", styled.Safe(fmt.Sprintf(format, args...)))
}

// inBox runs the command to its end.
func (r run) inBox() error {
	self, _ := os.Executable()
	lent, err := r.desk.Copies.Lent(r.made, r.words[0], self)
	if err = cmp.Or(err, os.MkdirAll(filepath.Join(r.made.Dir, r.desk.Here()), 0o777)); err != nil {
		return err
	}
	plan := box.Plan{Workspace: r.desk.Root(), Copy: r.made.Dir, Lent: lent, Firmest: box.Kind(r.getenv(box.KindVariable)), Stdin: r.In, Stdout: r.Out, Stderr: r.Err}
	if r.json {
		plan.Stdout = r.Err // Standard output has one JSON object, and nothing else.
	}
	b, err := box.Open(plan)
	if err != nil {
		return err
	}
	defer b.Close()
	r.note("%s", boxLines[b.Kind])
	if len(r.made.Withheld) > 0 {
		r.note("the read policy leaves %s out of the copy", phrase.Plural(len(r.made.Withheld), "file"))
	}
	if len(r.made.Behind) > 0 {
		r.note("changed in the workspace since %s was staged, and in the copy as that edit has them: %s", r.made.Edit, strings.Join(r.made.Behind, ", "))
	}
	if b.Kind == box.None {
		before, err := r.desk.Copies.Survey()
		if err != nil {
			return err
		}
		defer r.tellChanges(before)
		r.words[0] = findProgram(r.words[0], filepath.Join(r.made.Dir, r.desk.Here()), filepath.Join(r.desk.Root(), r.desk.Here()))
	}
	if wire.CarriesFiles {
		identity := r.identity()
		identity.Confined = b.Kind != box.None
		host, err := relay.Listen(*identity)
		if err != nil {
			return err
		}
		defer host.Close()
		if err := r.desk.Copies.Announce(r.made, host.Socket, host.Token); err != nil {
			return err
		}
	}
	return r.runChild(b)
}

// findProgram finds in the workspace a program that the copy lacks, where no link to it could be made.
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

// runChild starts the command, and outlives the signals that are meant for it.
func (r run) runChild(b *box.Box) error {
	if len(r.signals) > 0 {
		return errors.New("interrupted before " + r.words[0] + " was started")
	}
	actor := r.desk.Actor()
	env := slices.Concat(r.Environ, []string{"DOCKET_AGENT=" + actor.Name, "DOCKET_TASK=" + actor.Task, core.CopyVariable + "=" + b.Root, box.GitCeiling(b.Root, r.getenv)})
	if err := b.Start(r.words, r.desk.Here(), env); err != nil {
		return fmt.Errorf("%s could not be started: %w", r.words[0], err)
	}
	ended := make(chan error, 1)
	go func() { ended <- b.Wait() }()
	for {
		select {
		case err := <-ended:
			if err != nil {
				return fmt.Errorf("%s failed (%w), so nothing was staged", r.words[0], err)
			}
			return nil
		case got := <-r.signals:
			// A terminal sends its keys' signals to the child itself.
			if typed := got == os.Interrupt || got == syscall.SIGQUIT; !typed || !terminal(r.In) {
				b.Signal(got)
			}
		}
	}
}

// tellChanges names what changed in the workspace itself during a run with no box.
func (r run) tellChanges(before copies.Survey) {
	names, unnamed, err := r.desk.Copies.ChangedSince(before)
	if err != nil {
		r.note("the workspace could not be looked at again, so files in it may have changed: %v", err)
	}
	if unnamed > 0 {
		names = append(names, phrase.Plural(unnamed, "file")+" that agents may not see")
	}
	for _, name := range names {
		r.note("changed outside the copy during the run, by the command or by someone else: %s", name)
	}
}

// finish removes the copy, or says what it is kept for, and returns failure.
func (r run) finish(failure error) error {
	left, kept, err := r.desk.Copies.Finish(r.made.ID)
	if len(left.Modes) > 0 {
		r.note("an edit does not hold whether a file can be run, so that is not staged for %s", strings.Join(left.Modes, ", "))
	}
	switch n := len(left.Unstaged); {
	case err != nil:
		r.note("the copy %s is kept in %s: %v", r.made.ID, r.made.Dir, err)
	case kept:
		r.note("not staged, and kept as the copy %s in %s: %s (%s)", r.made.ID, r.made.Dir, phrase.Plural(n, "file"), strings.Join(left.Unstaged[:min(n, 3)], ", "))
		r.note("`docket copy refresh %s` adds the workspace's other files to it; `docket copy remove %[1]s --force` deletes it", r.made.ID)
	}
	return failure
}
