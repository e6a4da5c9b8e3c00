package cli

import (
	"docket/cli/print"
	"docket/core"
	"docket/core/audit"
	"docket/core/reply"

	"github.com/spf13/cobra"
)

func (a *app) auditCommand() *cobra.Command {
	var asCSV bool
	var cursor uint32
	command := &cobra.Command{
		Use:   "audit",
		Short: "Score the way that each task went",
		Long: `Score the way that each task went, not only where it ended. With --task, list that
task's items, and what counted against each.

  fresh     cited sources that were unchanged, at staging and at approval
  figures   numbers and dates that were traced to the cited sources, or computed from them
  checks    checks that passed
  as seen   approvals that wrote exactly the revision that was reviewed
  rounds    revisions that the agent staged
  also      overrides, forced sends, gate stops, and approvals since reverted

The score is the mean of those shares, and of the shares of approvals with no
override and of sends that were not forced.`,
		Example: "  docket audit\n  docket audit --task q3-budget\n  docket audit --csv > ~/audit.csv",
		Args:    argCount(0, 0),
	}
	limit := limitFlag(command, "rows")
	command.Flags().BoolVar(&asCSV, "csv", false, "print every row as CSV, for a spreadsheet")
	command.Flags().Uint32Var(&cursor, "cursor", 0, "start after row `N`, the next of the page before")
	command.RunE = a.inWorkspace(func(_ *cobra.Command, desk *core.Desk, _ []string) error {
		query := audit.Query{Task: a.task, After: int(cursor), Limit: limit()}
		if asCSV && a.json {
			return usageError("give --csv or --json, not both")
		} else if asCSV && query.Limit == 0 {
			query.Limit = reply.NoLimit
		}
		report, err := desk.Audit.Tasks(query)
		if err != nil {
			return err
		}
		if asCSV {
			return print.AuditCSV(a.out, report, a.task != "")
		}
		return a.answer(report, func(p *print.Printer) { p.Audit(report, a.task != "") })
	})
	return command
}
