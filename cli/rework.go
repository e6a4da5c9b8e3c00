package cli

import (
	"cmp"
	"fmt"

	"docket/core"
	"docket/core/edit"
	"docket/core/item"
	"docket/core/place"
	"docket/diffview/styled"
	"docket/parsers/doc"
	"docket/themes"

	"github.com/spf13/cobra"
)

// reworking finishes a command that makes an edit's next revision.
func (a *app) reworking(command *cobra.Command, act func(desk *core.Desk, rev int, args []string) (*item.Item, error)) *cobra.Command {
	rev := revFlag(command, "refuse if the latest revision is no longer `N`")
	command.RunE = a.atDesk(func(_ *cobra.Command, desk *core.Desk, args []string) error {
		item, err := act(desk, *rev, args)
		if err != nil {
			return err
		}
		return a.answer(item, func(p *printer) {
			p.sayf("%s now has a revision %d. No file is written until that is approved.", item.ID, item.Rev)
			p.blank()
			p.item(item)
		})
	})
	return command
}

func (a *app) rebaseCommand() *cobra.Command {
	return a.reworking(&cobra.Command{
		Use:   "rebase ID",
		Short: "Merge an edit with what has changed under it, as a new revision",
		Long: `Merge an edit onto the files as they are now: lines of text, cells, shapes and
paragraphs. If the changes overlap, or any cannot be carried over, no revision is
made, and exit 3 shows each place.`,
		Example: "  docket rebase e4",
		Args:    arguments(1, 1),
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
		Args:    arguments(1, -1),
	}
	drop := command.Flags().StringArray("drop", nil, "the `PLACE` to leave out")
	return a.reworking(command, func(desk *core.Desk, rev int, args []string) (*item.Item, error) {
		return desk.Edits.Trim(args[0], rev, append(*drop, args[1:]...))
	})
}

func (a *app) amendCommand() *cobra.Command {
	return a.reworking(&cobra.Command{
		Use:     "amend ID PATH FILE",
		Short:   "Give one of an edit's files your own content, as a new revision",
		Example: "  docket amend e4 notes.md /tmp/notes.md",
		Args:    arguments(3, 3),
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
		Args:    arguments(1, 1),
	}
	rev := revFlag(command, "refuse if the latest revision is no longer `N`")
	override := command.Flags().String("override", "", "undo though a file is open in Office, and record `REASON`")
	command.RunE = a.atDesk(func(_ *cobra.Command, desk *core.Desk, args []string) error {
		item, err := desk.Undo(args[0], *rev, *override)
		if err != nil {
			return err
		}
		return a.answer(item, func(p *printer) {
			p.line(styled.New("✓ The verdict on "+item.ID+" is undone, and it waits in the queue again.", themes.Good.Style()))
		})
	})
	return command
}

func (a *app) impactCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "impact PATH",
		Short:   "List the edits that relied on what has since changed in a file",
		Example: "  docket impact rates.csv",
		Args:    arguments(1, 1),
		RunE: a.atDesk(func(_ *cobra.Command, desk *core.Desk, args []string) error {
			impact, err := desk.Edits.Impact(args[0])
			if err != nil {
				return err
			}
			return a.answer(impact, func(p *printer) {
				if len(impact.Edits) == 0 {
					p.sayf("No waiting or approved edit relied on anything that has changed in %s.", impact.Path)
				}
				for _, it := range impact.Edits {
					p.items([]*item.Item{it})
					p.reverted(it)
					p.evidence(it.Evidence)
				}
			})
		}),
	}
}

func (p *printer) reverted(item *item.Item) {
	for _, sentence := range item.SinceApproval()[:len(item.Reverted)] {
		p.line(styled.New("! reverted: ", themes.Warning.Bold()).Add(sentence, themes.Style{}))
	}
}

func (p *printer) clashes(found *edit.Clashes) {
	for _, clash := range found.Clashes {
		p.heading(place.Name(clash.Path, clash.Locator))
		if p.say("  " + clash.Why); clash.Base+clash.Ours+clash.Theirs == "" {
			continue
		}
		for _, side := range [][2]string{{"base", clash.Base}, {"the edit", clash.Ours}, {"now", clash.Theirs}} {
			p.block(muted(fmt.Sprintf("  %-10s", side[0])), cmp.Or(side[1], "(nothing)"))
		}
	}
	if found.Omitted > 0 {
		p.sayf("… and %d more", found.Omitted)
	}
}
