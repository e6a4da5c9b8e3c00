package cli

import (
	"strings"

	"docket/cli/print"
	"docket/core"
	"docket/core/audit"

	"github.com/spf13/cobra"
)

func (a *app) logCommand() *cobra.Command {
	var cursor uint32
	command := &cobra.Command{
		Use:     "log [ID]",
		Short:   "Show every read, stage and verdict, oldest first",
		Long:    "Show the log, or one item's part of it. Each event holds the hash of the one before,\nand the chain is checked as it is read.",
		Example: "  docket log\n  docket log e4 --json",
		Args:    argCount(0, 1),
	}
	limit := limitFlag(command, "events")
	command.Flags().Uint32Var(&cursor, "cursor", 0, "start after event `N`, the next of the page before")
	command.RunE = a.inWorkspace(func(_ *cobra.Command, desk *core.Desk, args []string) error {
		page, err := desk.Audit.Log(audit.LogQuery{Item: strings.Join(args, ""), After: int(cursor), Limit: limit()})
		if err != nil {
			return err
		}
		return a.answer(&page, func(p *print.Printer) { p.Log(page, args) })
	})
	return command
}
