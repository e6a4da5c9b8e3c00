package cli

import (
	"cmp"
	"io"
	"time"

	"docket/core"

	"github.com/spf13/cobra"
)

// stageFlags are an edit as it is typed.
type stageFlags struct {
	summary, revises, key, spec string
	cite                        []string
	changes                     core.TypedChanges
}

func (a *app) stageCommand() *cobra.Command {
	var f stageFlags
	command := &cobra.Command{
		Use:   "stage -m SUMMARY [--put PATH[@HASH]=FILE]... [--cite CITATION]...",
		Short: "Put an edit in the queue, for a person to review",
		Long: `Put an edit in the queue. Nothing is written until a person approves it.

A change to an existing file names its base: the hash that you read. If the file
or a cited source has moved since, the edit is stored, and exit 3 gives options.
A revision is whole in itself: give all its files and citations again.
Inside a working copy, with no change named, it stages all that changed there.

A cell's VALUE is a formula if it starts with =, a number if it is one in JSON, empty
if it is empty, and else text. A leading ' forces text.

--spec takes the same as JSON, with paths from the workspace's root:

  {"summary": "...", "cite": ["rates.csv@5d10aa93e6c4#B3"], "revises": "e4", "key": "k",
   "put":    [{"path": "notes.md", "base": "9f2c41d07a1e", "content": "..."}],
   "set":    [{"path": "budget.xlsx", "base": "7be1c0d94f2a", "locator": "Q3!C7", "value": 48200}],
   "delete": [{"path": "old.csv", "base": "c81e09b4d2f7"}],
   "move":   [{"path": "a.md", "base": "41ab77c2e905", "to": "docs/a.md"}]}

In place of "content", a put may have "content_base64" or "file". A value may be
a string, a number, true, false, null, {"date": "2026-01-31"} or {"text": "=as it is"}.`,
		Example: `  docket stage -m 'Update Q3' --put budget.xlsx@9f2c41d07a1e=/tmp/budget.xlsx \
      --cite rates.csv@5d10aa93e6c4#B3
  docket stage -m 'New rate' --set 'budget.xlsx@9f2c41d07a1e#Rates!B2=1240'
  echo 'To do' | docket stage -m 'Start the notes' --put notes.md=-
  docket stage -m 'Keep the formula' --revises e4 --put budget.xlsx@9f2c41d07a1e=/tmp/v2.xlsx`,
		Args: arguments(0, 0),
		RunE: a.atDesk(func(_ *cobra.Command, desk *core.Desk, _ []string) error {
			spec, err := a.readSpec(desk, f)
			if err != nil {
				return err
			}
			item, err := desk.Stage(spec)
			if err != nil {
				return err
			}
			return a.answer(item, func(p *printer) { p.staged(item) })
		}),
	}
	flags := command.Flags()
	flags.StringVarP(&f.summary, "message", "m", "", "the `SUMMARY` that the reviewer reads first")
	flags.StringArrayVar(&f.changes.Put, "put", nil, "new content, as `PATH[@HASH]=FILE`; FILE may be -; with no HASH the file must be new")
	flags.StringArrayVar(&f.changes.Set, "set", nil, "change one cell, run of lines, shape or paragraph, as `PATH@HASH#LOCATOR=VALUE`")
	flags.StringArrayVar(&f.changes.Delete, "delete", nil, "remove the file `PATH@HASH`")
	flags.StringArrayVar(&f.changes.Move, "move", nil, "rename a file, as `OLD@HASH=NEW`; a --put to NEW changes it too")
	flags.StringArrayVar(&f.cite, "cite", nil, "a `CITATION` from docket read that the edit relies on")
	flags.StringVar(&f.revises, "revises", "", "make this the next revision of the edit `ID`")
	flags.StringVar(&f.key, "key", "", "a retry with the same `KEY` gives the first try's edit")
	flags.StringVar(&f.spec, "spec", "", "read the edit as JSON from `FILE`, or - for standard input")
	return command
}

func (p *printer) staged(item *core.Item) {
	if item.Repeated {
		p.sayf("This edit, or its key, was staged before as %s. Nothing new was stored.", item.ID)
	} else {
		p.sayf("Staged as %s. Nothing is written until a reviewer approves it.", item.ID)
	}
	p.blank()
	p.item(item)
	if item.Status.Waiting() {
		p.blank()
		p.sayf("Next: %s", p.command("wait", item.ID))
	}
}

// readSpec joins --spec and the other flags into one Spec.
func (a *app) readSpec(desk *core.Desk, f stageFlags) (spec core.Spec, err error) {
	inputs := inputs{app: a}
	if f.spec != "" {
		const largest = 1 << 30
		data, err := inputs.read(f.spec, largest)
		if err != nil {
			return spec, err
		}
		if spec, err = core.ParseSpec(data); err != nil {
			return spec, err
		}
	}
	spec.Summary, spec.Revises, spec.Key = cmp.Or(f.summary, spec.Summary), cmp.Or(f.revises, spec.Revises), cmp.Or(f.key, spec.Key)
	spec.Cite = append(spec.Cite, f.cite...)
	if err := desk.AddTyped(&spec, f.changes); err != nil {
		return spec, err
	}
	for i, put := range spec.Put {
		if put.File == "" {
			continue
		}
		if spec.Put[i].Open, err = inputs.opener(put.File); err != nil {
			return spec, err
		}
	}
	return spec, nil
}

// inputs opens the files that a command names, with "-" for standard input.
type inputs struct {
	app       *app
	stdinUsed bool
}

func (in *inputs) opener(path string) (func() (io.ReadCloser, error), error) {
	if path != "-" {
		return func() (io.ReadCloser, error) { return in.app.openInput(path) }, nil
	}
	if in.stdinUsed {
		return nil, usage("standard input can be read only once, and - is given twice")
	}
	in.stdinUsed = true
	return func() (io.ReadCloser, error) { return io.NopCloser(in.app.In), nil }, nil
}

func (in *inputs) read(path string, limit int64) ([]byte, error) {
	open, err := in.opener(path)
	if err != nil {
		return nil, err
	}
	file, err := open()
	if err != nil {
		return nil, err
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, limit+1))
	if int64(len(data)) > limit {
		return nil, core.Errorf(core.CodeLimit, "the input is larger than the limit of %d MiB", limit>>20)
	}
	return data, err
}

func (a *app) waitCommand() *cobra.Command {
	var timeout time.Duration
	command := &cobra.Command{
		Use:   "wait ID",
		Short: "Wait for an item's verdict",
		Long: `Wait for an item's verdict: exit 0 if it is approved, 3 for any other verdict, and
4 if there is none yet. Verdicts are stored, so one given earlier comes at once.`,
		Example: "  docket wait e4\n  docket wait e4 --timeout 10m --json",
		Args:    arguments(1, 1),
		RunE: a.atDesk(func(command *cobra.Command, desk *core.Desk, args []string) error {
			item, err := desk.Wait(command.Context(), args[0], timeout)
			if err != nil {
				return err
			}
			return a.answer(item, func(p *printer) { p.decided(item) })
		}),
	}
	lengthFlag(command, &timeout, "timeout", 50*time.Second, "give up after this long, such as 50s or 10m")
	return command
}

func (a *app) withdrawCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "withdraw ID",
		Short:   "Give up an edit of your own",
		Example: "  docket withdraw e4 --as analyst",
		Args:    arguments(1, 1),
		RunE: a.atDesk(func(_ *cobra.Command, desk *core.Desk, args []string) error {
			item, err := desk.Withdraw(args[0])
			if err != nil {
				return err
			}
			return a.answer(item, func(p *printer) { p.decided(item) })
		}),
	}
}
