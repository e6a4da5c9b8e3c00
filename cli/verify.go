package cli

import (
	"docket/cli/print"
	"docket/core/access"
	"docket/core/audit"
	"docket/core/stop"

	"github.com/spf13/cobra"
)

func (a *app) verifyCommand() *cobra.Command {
	var repair bool
	command := &cobra.Command{
		Use:   "verify [FILE.zip]",
		Short: "Check the store, or an export, for damage",
		Long: `Check the store: the database's pages, the log's chain, every record with all that it
refers to, and every stored version of a file. Each finding says how to recover.
After restoring a workspace from a backup, run it with --repair.
With a zip that ` + "`docket export`" + ` made, check that; it needs no workspace.

It exits 1 if it finds anything.`,
		Example: "  docket verify\n  docket verify --repair\n  docket verify e4.zip",
		Args:    argCount(0, 1),
		RunE: func(_ *cobra.Command, args []string) error {
			switch {
			case len(args) == 0:
				return a.verifyStore(repair)
			case repair:
				return usageError("--repair is for the store: an export cannot be repaired, only made again")
			}
			return a.verifyExport(args[0])
		},
	}
	command.Flags().BoolVar(&repair, "repair", false, "take lost versions from the workspace's files, set altered ones aside, and drop the cache")
	return command
}

func (a *app) verifyStore(repair bool) error {
	desk, err := a.open()
	if err != nil {
		return err
	}
	check, err := desk.Upkeep.Verify(repair)
	if err != nil {
		return err
	}
	return a.failIfDamaged(check.Error, a.answer(check, func(p *print.Printer) { p.StoreCheck(check) }))
}

func (a *app) verifyExport(path string) error {
	if err := access.GuardInput(a.options(), path); err != nil {
		return err
	}
	check, err := audit.VerifyExport(a.options(), path)
	if err != nil {
		return err
	}
	return a.failIfDamaged(check.Error, a.answer(check, func(p *print.Printer) { p.ExportCheck(check, path) }))
}

// failIfDamaged fails a command that has printed a check, if that found anything.
func (a *app) failIfDamaged(cause *stop.Cause, printing error) error {
	if cause == nil {
		return printing
	}
	return a.failAfter(stop.Errorf(cause.Code, "%s", cause.Message), printing)
}
