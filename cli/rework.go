package cli

import (
	"docket/cli/print"
	"docket/core"
	"docket/core/item"
	"docket/parsers/doc"

	"github.com/spf13/cobra"
)

// reworkCommand finishes a command that makes an edit's next revision.
func (a *app) reworkCommand(command *cobra.Command, act func(desk *core.Desk, rev int, args []string) (*item.Item, error)) *cobra.Command {
	rev := revFlag(command, "refuse if the latest revision is no longer `N`")
	command.RunE = a.inWorkspace(func(_ *cobra.Command, desk *core.Desk, args []string) error {
		it, err := act(desk, *rev, args)
		if err != nil {
			return err
		}
		return a.answer(it, func(p *print.Printer) {
			p.Sayf("%s now has a revision %d. No file is written until that is approved.", it.ID, it.Rev)
			p.Blank()
			p.Item(it)
		})
	})
	return command
}

func (a *app) rebaseCommand() *cobra.Command {
	return a.reworkCommand(&cobra.Command{
		Use:   "rebase ID",
		Short: "Merge an edit with what has changed under it, as a new revision",
		Long: `Merge an edit onto the files as they are now: lines of text, cells, shapes and
paragraphs. If the changes overlap, or any cannot be carried over, no revision is
made, and exit 3 shows each place.`,
		Example: "  docket rebase e4",
		Args:    argCount(1, 1),
	}, func(desk *core.Desk, rev int, args []string) (*item.Item, error) {
		return desk.Edits.Rebase(args[0], rev)
	})
}

func (a *app) trimCommand() *cobra.Command {
	command := &cobra.Command{
		Use:     "trim ID --drop PLACE...",
		Short:   "Leave a file or a change out of an edit, as a new revision",
		Long:    "Leave out a whole file, or the change at a place. A locator is the one that the diff gives.",
		Example: "  docket trim e4 --drop notes.md --drop 'budget.xlsx#Q3!C7'",
		Args:    argCount(1, -1),
	}
	drop := command.Flags().StringArray("drop", nil, "the `PLACE` to leave out")
	return a.reworkCommand(command, func(desk *core.Desk, rev int, args []string) (*item.Item, error) {
		return desk.Edits.Trim(args[0], rev, append(*drop, args[1:]...))
	})
}

func (a *app) amendCommand() *cobra.Command {
	return a.reworkCommand(&cobra.Command{
		Use:     "amend ID PATH FILE",
		Short:   "Give one of an edit's files your own content, as a new revision",
		Example: "  docket amend e4 notes.md /tmp/notes.md",
		Args:    argCount(3, 3),
	}, func(desk *core.Desk, rev int, args []string) (*item.Item, error) {
		content, err := (&inputs{app: a}).read(args[2], doc.MaxFileBytes)
		if err != nil {
			return nil, err
		}
		return desk.Edits.Amend(args[0], rev, args[1], content)
	})
}

func (a *app) undoCommand() *cobra.Command {
	command := &cobra.Command{
		Use:     "undo ID",
		Short:   "Take back a verdict; for an approval, put the old files back",
		Long:    "Take back a verdict, and put the item in the queue again. An approved edit's files are\nput back only if none has changed since. The history keeps both acts.",
		Example: "  docket undo e4",
		Args:    argCount(1, 1),
	}
	rev := revFlag(command, "refuse if the latest revision is no longer `N`")
	override := command.Flags().String("override", "", "undo though a file is open in Office, and record `REASON`")
	command.RunE = a.inWorkspace(func(_ *cobra.Command, desk *core.Desk, args []string) error {
		it, err := desk.Undo(args[0], *rev, *override)
		if err != nil {
			return err
		}
		return a.answer(it, func(p *print.Printer) {
			p.Success("The verdict on " + it.ID + " is undone, and it waits in the queue again.")
		})
	})
	return command
}

func (a *app) impactCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "impact PATH",
		Short:   "List the edits that relied on what has since changed in a file",
		Example: "  docket impact rates.csv",
		Args:    argCount(1, 1),
		RunE: a.inWorkspace(func(_ *cobra.Command, desk *core.Desk, args []string) error {
			impact, err := desk.Edits.Impact(args[0])
			if err != nil {
				return err
			}
			return a.answer(&impact, func(p *print.Printer) { p.Impact(impact) })
		}),
	}
}
