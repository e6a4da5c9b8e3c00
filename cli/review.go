package cli

import (
	"docket/cli/print"
	"docket/core"
	"docket/core/item"
	"docket/core/stored"

	"github.com/spf13/cobra"
)

func (a *app) listCommand() *cobra.Command {
	var filter item.Filter
	command := &cobra.Command{
		Use:     "list",
		Short:   "List what waits for a reviewer",
		Example: "  docket list\n  docket list --all --agent analyst",
		Args:    argCount(0, 0),
		RunE: a.inWorkspace(func(_ *cobra.Command, desk *core.Desk, _ []string) error {
			return a.list(desk, filter)
		}),
	}
	command.Flags().BoolVar(&filter.All, "all", false, "also list the items that have a verdict")
	command.Flags().StringVar((*string)(&filter.Kind), "kind", "", "only items of one `KIND`: edit, draft or call")
	command.Flags().StringVar(&filter.Agent, "agent", "", "only the items of the agent `NAME`")
	command.Flags().StringVar(&filter.Rule, "rule", "", "only the calls that `RULE` stopped")
	command.Flags().StringVar(&filter.Tool, "tool", "", "only the calls of `TOOL`")
	return command
}

func (a *app) list(desk *core.Desk, filter item.Filter) error {
	list, err := desk.List(filter)
	if err != nil {
		return err
	}
	return a.answer(&list, func(p *print.Printer) {
		switch {
		case len(list.Items) > 0:
			p.Items(list.Items)
		case filter == item.Filter{}:
			p.Say("Nothing waits for a reviewer.")
		default:
			p.Say("No item matches.")
		}
	})
}

func (a *app) showCommand() *cobra.Command {
	command := &cobra.Command{
		Use:     "show ID",
		Short:   "Show an item in full: blockers, evidence, comments and diff",
		Example: "  docket show e4\n  docket show e4 --rev 1 --json",
		Args:    argCount(1, 1),
	}
	rev := revFlag(command, "show revision `N`, not the latest")
	cursor := command.Flags().String("cursor", "", "with --json, list an edit's changes from `C`, the next of the answer before")
	command.RunE = a.inWorkspace(func(_ *cobra.Command, desk *core.Desk, args []string) error {
		if *cursor != "" && !a.json {
			return usageError("--cursor goes with --json. `docket diff %s` prints every change", args[0])
		}
		it, err := desk.ShowFrom(args[0], *rev, *cursor)
		if err != nil {
			return err
		}
		return a.answer(it, func(p *print.Printer) { p.Item(it) })
	})
	return command
}

func (a *app) approveCommand() *cobra.Command {
	var approval item.Approval
	command := &cobra.Command{
		Use:   "approve ID",
		Short: "Approve an item: write an edit's files, post a draft, or let a call through",
		Long: `Approve an edit. Its files are written, all or none, exactly as its diff shows them.

Stale evidence, a failed check and a file that is open in Office stop an approval
unless you give --override. A conflict, or an edit that must go first, always does.

A draft is posted only if its room is still at the version that you saw.

A stopped call needs a reason, as --override. Its agent may then make it once.`,
		Example: "  docket approve e4\n  docket approve e4 --rev 2 --override 'Finance confirmed the old rate'",
		Args:    argCount(1, 1),
	}
	rev := revFlag(command, "the revision `N` that you saw; needed once there is more than one")
	command.Flags().StringVar(&approval.Override, "override", "", "approve despite blockers that allow it, and record `REASON`")
	seen := optionalInt(command, "seen", "the version `V` of a draft's room that you saw (default: the draft's marker)")
	command.Flags().StringVar(&approval.Saw, "saw", "", "refuse if evidence or blockers differ from when show --json gave this `TOKEN`")
	command.RunE = a.inWorkspace(func(_ *cobra.Command, desk *core.Desk, args []string) error {
		approval.ID, approval.Rev, approval.Seen = args[0], *rev, seen()
		it, err := desk.Approve(approval)
		if err != nil {
			return err
		}
		return a.answer(it, func(p *print.Printer) { p.Decided(it) })
	})
	return command
}

func (a *app) rejectCommand() *cobra.Command {
	var feedback stored.Feedback
	command := &cobra.Command{
		Use:     "reject ID...",
		Short:   "Reject items; nothing of them is written",
		Example: "  docket reject e4 -m 'We are not changing Q3 now'\n  docket reject e5 e6",
		Args:    argCount(1, -1),
	}
	rev := revFlag(command, "refuse if the latest revision is no longer `N`")
	command.Flags().StringVarP(&feedback.Note, "message", "m", "", "a `NOTE` for the agent")
	command.RunE = a.inWorkspace(func(_ *cobra.Command, desk *core.Desk, args []string) error {
		items, err := desk.Reject(args, *rev, feedback)
		if err != nil {
			return err
		}
		var answer any = core.ItemList{Items: items}
		if len(args) == 1 {
			answer = items[0]
		}
		return a.answer(&answer, func(p *print.Printer) {
			for _, it := range items {
				p.Decided(it)
			}
		})
	})
	return command
}

func (a *app) sendBackCommand() *cobra.Command {
	var feedback stored.Feedback
	var comments []string
	command := &cobra.Command{
		Use:   "send-back ID -m NOTE",
		Short: "Ask the agent for another revision",
		Long:  "Ask the agent for another revision, with a note and comments on lines, cells or\nslides. A comment's place with no hash is in the staged version.",
		Example: `  docket send-back e4 -m 'Nearly there' --comment 'budget.xlsx#Q3!C7=Keep the formula'
  docket send-back e6 -m 'Too strict' --comment 'policy.md#L12-14=Leave this as it was'`,
		Args: argCount(1, 1),
	}
	rev := revFlag(command, "refuse if the latest revision is no longer `N`")
	command.Flags().StringVarP(&feedback.Note, "message", "m", "", "the `NOTE` that says what should change")
	command.Flags().StringArrayVar(&comments, "comment", nil, "a comment, as `PLACE=TEXT`")
	command.RunE = a.inWorkspace(func(_ *cobra.Command, desk *core.Desk, args []string) error {
		it, err := desk.Item(args[0], *rev)
		if err != nil {
			return err
		}
		for _, typed := range comments {
			comment, err := desk.Edits.ParseComment(it, typed)
			if err != nil {
				return err
			}
			feedback.Comments = append(feedback.Comments, comment)
		}
		if it, err = desk.SendBack(it.ID, it.Rev, feedback); err != nil {
			return err
		}
		return a.answer(it, func(p *print.Printer) { p.Decided(it) })
	})
	return command
}
