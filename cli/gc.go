package cli

import (
	"docket/cli/print"
	"docket/core"

	"github.com/spf13/cobra"
)

func (a *app) gcCommand() *cobra.Command {
	var dryRun bool
	command := &cobra.Command{
		Use:   "gc",
		Short: "Free the space that nothing in the store needs",
		Long: `Free the copies of files that no record refers to, temporary files that were left
behind, and old cache. History, and every version that was read, cited, staged or
replaced, is kept. So are working copies, and anything from the last day.

It is safe to run while agents and reviewers are at work.`,
		Example: "  docket gc --dry-run\n  docket gc",
		Args:    argCount(0, 0),
		RunE: a.inWorkspace(func(_ *cobra.Command, desk *core.Desk, _ []string) error {
			c, err := desk.Upkeep.Collect(dryRun)
			if err != nil {
				return err
			}
			return a.answer(c, func(p *print.Printer) { p.Collected(c) })
		}),
	}
	command.Flags().BoolVarP(&dryRun, "dry-run", "n", false, "say what would be freed, and free nothing")
	return command
}
