package cli

import (
	"cmp"
	"fmt"
	"math"

	"docket/core"
	"docket/core/access"
	"docket/core/audit"
	"docket/core/phrase"
	"docket/core/stop"
	"docket/core/stored"
	"docket/diffview/styled"
	"docket/themes"

	"github.com/spf13/cobra"
)

func (a *app) verifyCommand() *cobra.Command {
	var repair bool
	command := &cobra.Command{
		Use:   "verify [FILE.zip]",
		Short: "Check the store, or an export, for damage",
		Long: `Check the store: the database's pages, the log's chain, every record with all that it
refers to, and every stored version of a file. Each finding says how to recover.
With a zip that ` + "`docket export`" + ` made, check that; it needs no workspace.

It exits 1 if it finds anything.`,
		Example: "  docket verify\n  docket verify --repair\n  docket verify e4.zip",
		Args:    arguments(0, 1),
		RunE: func(_ *cobra.Command, args []string) error {
			switch {
			case len(args) == 0:
				return a.verifyStore(repair)
			case repair:
				return usage("--repair is for the store: an export cannot be repaired, only made again")
			}
			return a.verifyExport(args[0])
		},
	}
	command.Flags().BoolVar(&repair, "repair", false, "take lost versions from the workspace's files, set altered ones aside, and drop the cache")
	return command
}

func (a *app) verifyStore(repair bool) error {
	desk, err := core.Open(a.options())
	if err != nil {
		return err
	}
	check, err := desk.Upkeep.Verify(repair)
	if err != nil {
		return err
	}
	return a.unlessSound(check.Error, a.answer(check, func(p *printer) {
		for _, done := range check.Repaired {
			p.say("Repaired: " + done + ".")
		}
		if p.findings(check.Findings); check.More > 0 {
			p.sayf("… and %d more", check.More)
		}
		if check.OK {
			p.line(styled.New(fmt.Sprintf("✓ The store is sound: %s, %s and %s of files.",
				phrase.Plural(check.Events, "event"), phrase.Plural(check.Records, "record"), phrase.Plural(check.Blobs, "version")), themes.Good.Style()))
			p.line(muted("last event " + string(check.Head)))
		}
	}))
}

func (a *app) verifyExport(path string) error {
	if err := access.GuardInput(a.options(), path); err != nil {
		return err
	}
	check, err := audit.VerifyExport(a.options(), path)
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
func (p *printer) findings(list []stored.Finding) {
	for i, f := range list {
		p.block(styled.New("! ", themes.Warning.Bold()), f.Message)
		if i+1 == len(list) || list[i+1].Recover != f.Recover {
			for _, line := range styled.Plain("To recover: " + f.Recover + ".").Wrap(cmp.Or(p.width, math.MaxInt32) - 2) {
				p.line(styled.Join(styled.Plain("  "), line))
			}
		}
	}
}

// unlessSound fails a command that has printed a check, if that found anything.
func (a *app) unlessSound(cause *stop.Cause, printing error) error {
	if cause == nil {
		return printing
	}
	return a.failAfter(stop.Errorf(cause.Code, "%s", cause.Message), printing)
}
