package cli

import (
	"docket/cli/print"
	"docket/core"

	"github.com/spf13/cobra"
)

func (a *app) gateCheckCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "check TOOL --args JSON",
		Short: "Ask whether a tool call may go ahead",
		Long: `Ask whether a tool call may go ahead. Make the call only on exit 0. Exit 3 names
each broken rule, or the read to make first, and puts the call in the queue.

Check each call once, right before it, and report it with ` + "`docket ledger observe`" + `:
until then a write counts as under way, and others on the same facts wait for it.
JSON may be - for standard input, or @FILE.`,
		Example: `  docket gate check refund --args '{"order_id":"A1","amount":20}'`,
		Args:    argCount(1, 1),
	}
	typed := command.Flags().String("args", "{}", "the call's arguments, as `JSON`")
	command.RunE = a.inWorkspace(func(_ *cobra.Command, desk *core.Desk, words []string) error {
		args, err := a.jsonFlag(*typed)
		if err != nil {
			return err
		}
		clearance, err := desk.Gate.Check(words[0], args)
		if err != nil {
			return err
		}
		return a.answer(clearance, func(p *print.Printer) { p.Allowed(clearance) })
	})
	return command
}

func (a *app) gateAmendCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "amend ID --args JSON",
		Short: "Give a stopped call other arguments, before you approve it",
		Long: `Give a stopped call other arguments, as a new revision with the gate's verdict on
them. Once you approve it, the agent is told to make the call with those.`,
		Example: `  docket gate amend g1 --args '{"order_id":"A1","amount":15}'`,
		Args:    argCount(1, 1),
	}
	typed := command.Flags().String("args", "", "all the arguments, as `JSON`")
	rev := revFlag(command, "refuse if the latest revision is no longer `N`")
	command.RunE = a.inWorkspace(func(_ *cobra.Command, desk *core.Desk, words []string) error {
		args, err := a.jsonFlag(*typed)
		if err != nil {
			return err
		} else if len(args) == 0 {
			return usageError("give the new arguments with --args")
		}
		item, err := desk.AmendCall(words[0], *rev, args)
		if err != nil {
			return err
		}
		return a.answer(item, func(p *print.Printer) { p.Item(item) })
	})
	return command
}

func (a *app) gateStatsCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "stats",
		Short:   "Count each rule's stops, and how many of them were approved",
		Example: "  docket gate stats",
		Args:    argCount(0, 0),
		RunE: a.inWorkspace(func(_ *cobra.Command, desk *core.Desk, _ []string) error {
			stats, err := desk.Gate.Stats()
			if err != nil {
				return err
			}
			return a.answer(&stats, func(p *print.Printer) { p.GateStats(stats) })
		}),
	}
}
