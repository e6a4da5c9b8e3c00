package cli

import (
	"strings"

	"docket/cli/print"
	"docket/core"
	"docket/core/edit"
	"docket/core/item"
	"docket/core/stored"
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
		Long: `Merge an edit onto the files as they are now: lines, rows, cells, shapes and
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
	command := &cobra.Command{
		Use:   "amend ID (--set PLACE=VALUE... | --spec FILE | PATH FILE)",
		Short: "Make your own changes to an edit's files, as a new revision",
		Long: `Change a cell, lines, a shape or a paragraph, or give a file its whole content.
Places are as the edit leaves them, and need no hash. A spec has "set" and "ops",
as for docket stage.`,
		Example: "  docket amend e4 --set 'budget.xlsx#Q3!C7=1250'\n  docket amend e4 notes.md /tmp/notes.md",
		Args:    argCount(1, 3),
	}
	var f stageFlags
	command.Flags().StringArrayVar(&f.changes.Set, "set", nil, "change one cell, run of lines, shape or paragraph, as `PATH#LOCATOR=VALUE`")
	command.Flags().StringVar(&f.spec, "spec", "", "read sets and operations as JSON from `FILE`, or - for standard input")
	return a.reworkCommand(command, func(desk *core.Desk, rev int, args []string) (*item.Item, error) {
		switch piecewise := f.spec != "" || f.changes.Set != nil; {
		case piecewise && len(args) == 1:
			spec, err := a.readSpec(desk, f)
			if err != nil {
				return nil, err
			}
			return desk.Edits.AmendWith(args[0], rev, spec.Spec)
		case piecewise || len(args) < 3:
			return nil, usageError("after the edit's id, give either --set or --spec, or else a PATH and the FILE with its content")
		}
		content, err := (&inputs{app: a}).read(args[2], doc.MaxFileBytes)
		if err != nil {
			return nil, err
		}
		return desk.Edits.Amend(args[0], rev, args[1], content)
	})
}

const reapplyUsage = "make the changes in the original files, to keep what a library dropped"

func (a *app) reapplyCommand() *cobra.Command {
	return a.reworkCommand(&cobra.Command{
		Use:   "reapply ID",
		Short: "Make an edit's changes in the original files, as a new revision",
		Long: `Find what an edit's files were meant to change, and make only those changes in the
untouched originals. What a library dropped or rewrote as it saved is kept, and
whatever could not be carried over is listed. The edit's agent or a reviewer may do it.`,
		Example: "  docket reapply e4",
		Args:    argCount(1, 1),
	}, func(desk *core.Desk, rev int, args []string) (*item.Item, error) {
		return desk.Edits.Reapply(args[0], rev)
	})
}

func (a *app) combineCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "combine ID ID...",
		Short: "Merge several edits into a new one, whose verdict is theirs",
		Long: `Merge edits into one, on the files as they are now. If their changes overlap, nothing
is stored, and exit 3 shows each place. If one of them is later revised or decided by
itself, the rest return to the queue; so they do with docket undo.`,
		Example: "  docket combine e4 e5 e6",
		Args:    argCount(2, -1),
	}
	summary := command.Flags().StringP("message", "m", "", "the new edit's `SUMMARY` (default: all of theirs)")
	command.RunE = a.inWorkspace(func(_ *cobra.Command, desk *core.Desk, args []string) error {
		seen := make([]edit.Seen, len(args))
		for i, id := range args {
			seen[i].ID = id
		}
		it, err := desk.Edits.Combine(seen, *summary)
		if err != nil {
			return err
		}
		return a.answer(it, func(p *print.Printer) {
			p.Sayf("Combined as %s, whose verdict will be theirs. No file is written until it is approved.", it.ID)
			p.Blank()
			p.Item(it)
		})
	})
	return command
}

func (a *app) undoCommand() *cobra.Command {
	command := &cobra.Command{
		Use:     "undo ID",
		Short:   "Take back a verdict; for an approval, put the old files back",
		Long:    "Take back a verdict, and put the item in the queue again. An approved edit's files are\nput back only if none has changed since. The history keeps both acts. A combined\nedit that waits is taken apart.",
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
			if it.Status == stored.Withdrawn {
				p.Success(it.ID + " is taken apart, and " + strings.Join(it.Combines, ", ") + " wait in the queue again.")
				return
			}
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
