package cli

import (
	"fmt"

	"docket/core"
	"docket/diffview/styled"
	"docket/themes"

	"github.com/spf13/cobra"
)

func (a *app) verifyCommand() *cobra.Command {
	command := &cobra.Command{
		Use:     "verify [FILE.zip]",
		Short:   "Check an export",
		Example: "  docket verify e4.zip",
		Args:    arguments(1, 1),
		RunE:    func(_ *cobra.Command, args []string) error { return a.verifyExport(args[0]) },
	}
	return command
}

func (a *app) verifyExport(path string) error {
	if err := core.GuardInput(a.options(), path); err != nil {
		return err
	}
	check, err := core.VerifyExport(a.dir, path)
	if err != nil {
		return err
	}
	return a.unlessSound(check.Error, a.answer(check, func(p *printer) {
		if p.findings(check.Findings); !check.OK {
			return
		}
		p.line(styled.New("✓ "+path+" is whole, and its files match its record.", themes.Good.Style()))
		p.block(styled.New(fmt.Sprintf("%s rev %d  ", check.ID, check.Rev), themes.Accent.Bold()), check.Summary)
		status := check.Status.Words()
		if check.Reviewer != "" {
			status += " by " + check.Reviewer
		}
		p.sayf("%s · exported %s", status, check.ExportedAt.Local().Format("2006-01-02 15:04"))
		p.enclosed(check.Hash, check.Enclosed)
		p.line(muted("To be sure who made it, find that hash in the workspace, with `docket log " + check.ID + "`."))
	}))
}

// findings prints what a check found, with the way out under each run that shares one.
func (p *printer) findings(list []core.Finding) {
	for i, f := range list {
		p.block(styled.New("! ", themes.Warning.Bold()), f.Message)
		if i+1 == len(list) || list[i+1].Recover != f.Recover {
			p.block(muted("  To recover: "), f.Recover+".")
		}
	}
}

// unlessSound fails a command that has printed a check, if that found anything.
func (a *app) unlessSound(cause *core.Cause, printing error) error {
	if cause == nil {
		return printing
	}
	return a.failAfter(core.Errorf(cause.Code, "%s", cause.Message), printing)
}
