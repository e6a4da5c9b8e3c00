package cli

import (
	"cmp"

	"docket/cli/print"
	"docket/core"
	"docket/core/edit"

	"github.com/spf13/cobra"
)

// stageFlags are an edit as it is typed.
type stageFlags struct {
	summary, revises, key, spec string
	cite                        []string
	reapply                     bool
	changes                     edit.TypedChanges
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

  {"summary": "...", "cite": ["rates.csv@5d10aa93e6c4#B3"], "revises": "e4", "key": "k", "task": "q3",
   "put":    [{"path": "notes.md", "base": "9f2c41d07a1e", "content": "..."}],
   "set":    [{"path": "budget.xlsx", "base": "7be1c0d94f2a", "locator": "Q3!C7", "value": 48200}],
   "delete": [{"path": "old.csv", "base": "c81e09b4d2f7"}],
   "move":   [{"path": "a.md", "base": "41ab77c2e905", "to": "docs/a.md"}],
   "ops":    [{"op": "insert", "path": "bank.csv", "base": "5d10aa93e6c4", "at": "5:5", "values": [["Rent", 900]]},
              {"op": "replace", "path": "bank.csv", "find": "Acme Ltd", "with": "Acme", "all": true}]}

"ops" run in order, each on the result of those before it. docket guide lists them.

In place of "content", a put may have "content_base64" or "file". A value may be
a string, a number, true, false, null, {"date": "2026-01-31"} or {"text": "=as it is"}.`,
		Example: `  docket stage -m 'Update Q3' --put budget.xlsx@9f2c41d07a1e=/tmp/budget.xlsx \
      --cite rates.csv@5d10aa93e6c4#B3
  docket stage -m 'New rate' --set 'budget.xlsx@9f2c41d07a1e#Rates!B2=1240'
  echo 'To do' | docket stage -m 'Start the notes' --put notes.md=-
  docket stage -m 'Keep the formula' --revises e4 --put budget.xlsx@9f2c41d07a1e=/tmp/v2.xlsx`,
		Args: argCount(0, 0),
		RunE: a.inWorkspace(func(_ *cobra.Command, desk *core.Desk, _ []string) error {
			spec, err := a.readSpec(desk, f)
			if err != nil {
				return err
			}
			a.task, a.turn = cmp.Or(a.task, spec.Task), cmp.Or(a.turn, spec.Turn)
			if desk, err = desk.As(a.actor()); err != nil {
				return err
			}
			item, err := desk.Stage(spec.Spec)
			if err != nil {
				return err
			}
			return a.answer(item, func(p *print.Printer) { p.Staged(item) })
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
	flags.BoolVar(&f.reapply, "reapply", false, reapplyUsage)
	flags.StringVar(&f.spec, "spec", "", "read the edit as JSON from `FILE`, or - for standard input")
	return command
}

// readSpec joins --spec and the other flags into one Spec.
func (a *app) readSpec(desk *core.Desk, f stageFlags) (spec edit.SpecFile, err error) {
	inputs := inputs{app: a}
	if f.spec != "" {
		const largest = 1 << 30
		data, err := inputs.read(f.spec, largest)
		if err != nil {
			return spec, err
		}
		if spec, err = edit.ParseSpec(data); err != nil {
			return spec, err
		}
	}
	spec.Summary, spec.Revises, spec.Key = cmp.Or(f.summary, spec.Summary), cmp.Or(f.revises, spec.Revises), cmp.Or(f.key, spec.Key)
	spec.Cite, spec.Reapply = append(spec.Cite, f.cite...), spec.Reapply || f.reapply
	if err := desk.Edits.AddTyped(&spec.Spec, f.changes); err != nil {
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
