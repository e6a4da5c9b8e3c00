package cli

import (
	"time"

	"docket/cli/print"
	"docket/core"

	"github.com/spf13/cobra"
)

func (a *app) waitCommand() *cobra.Command {
	var timeout time.Duration
	command := &cobra.Command{
		Use:   "wait ID",
		Short: "Wait for an item's verdict",
		Long: `Wait for an item's verdict: exit 0 if it is approved, 3 for any other verdict, and
4 if there is none yet. Verdicts are stored, so one given earlier comes at once.`,
		Example: "  docket wait e4\n  docket wait e4 --timeout 10m --json",
		Args:    argCount(1, 1),
		RunE: a.inWorkspace(func(command *cobra.Command, desk *core.Desk, args []string) error {
			item, err := desk.Wait(command.Context(), args[0], timeout)
			if err != nil {
				return err
			}
			return a.answer(item, func(p *print.Printer) { p.Decided(item) })
		}),
	}
	durationFlag(command, &timeout, "timeout", 50*time.Second, "give up after this long, such as 50s or 10m")
	return command
}

func (a *app) withdrawCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "withdraw ID",
		Short:   "Give up an edit of your own",
		Example: "  docket withdraw e4 --as analyst",
		Args:    argCount(1, 1),
		RunE: a.inWorkspace(func(_ *cobra.Command, desk *core.Desk, args []string) error {
			item, err := desk.Withdraw(args[0])
			if err != nil {
				return err
			}
			return a.answer(item, func(p *print.Printer) { p.Decided(item) })
		}),
	}
}
