package print

import (
	"cmp"
	"fmt"
	"math"

	"docket/core/audit"
	"docket/core/phrase"
	"docket/core/stored"
	"docket/core/upkeep"
	"docket/diffview"
	"docket/diffview/styled"
	"docket/themes"
)

func (p *Printer) enclosed(hash stored.Hash, list []audit.ExportedFile) {
	for _, e := range list {
		if e.Entry == "" {
			p.warn(e.Path + " (" + e.Role + ") is left out: " + e.LeftOut)
		}
	}
	p.Hint("hash " + string(hash))
}

// findings prints what a check found, with the way out under each run that shares one.
func (p *Printer) findings(list []stored.Finding) {
	for i, f := range list {
		p.block(styled.New("! ", themes.Warning.Bold()), f.Message)
		if i+1 == len(list) || list[i+1].Recover != f.Recover {
			for _, line := range styled.Plain("To recover: " + f.Recover + ".").Wrap(cmp.Or(p.Width, math.MaxInt32) - 2) {
				p.line(styled.Join(styled.Plain("  "), line))
			}
		}
	}
}

// Exported prints where an export went, and what it left out.
func (p *Printer) Exported(made *audit.Export, out string) {
	p.Sayf("%s rev %d is in %s. Unpack it, and open report.html.", made.ID, made.Rev, out)
	p.enclosed(made.Hash, made.Enclosed)
	if !made.Logged {
		p.warn("The workspace could not be written, so its log does not have this hash.")
	}
}

// Collected prints what gc freed.
func (p *Printer) Collected(c *upkeep.Collection) {
	amount := func(a upkeep.Amount, noun string) string {
		return phrase.Plural(a.Files, noun) + " (" + diffview.Size(a.Bytes) + ")"
	}
	verb := "Freed"
	if c.DryRun {
		verb = "Would free"
	}
	for _, kind := range []struct {
		upkeep.Amount
		noun string
	}{{c.Blobs, "unused version"}, {c.Temp, "temporary file"}, {c.Cache, "old cache file"}} {
		if kind.Files > 0 {
			p.Sayf("%s %s.", verb, amount(kind.Amount, kind.noun))
		}
	}
	if c.Blobs.Files+c.Temp.Files+c.Cache.Files == 0 {
		p.Say("There is nothing to free.")
	}
	p.Hint("The records refer to " + amount(c.Kept, "version") + ".")
	if c.Recent.Files > 0 {
		p.Hint("Left for a day, in case a command is still at work: " + amount(c.Recent, "version") + ".")
	}
}

// StoreCheck prints what verify found in the store.
func (p *Printer) StoreCheck(check *upkeep.StoreCheck) {
	for _, done := range check.Repaired {
		p.Say("Repaired: " + done + ".")
	}
	p.findings(check.Findings)
	if check.More > 0 {
		p.Sayf("… and %d more", check.More)
	}
	if check.OK {
		p.line(styled.New(fmt.Sprintf("✓ The store is sound: %s, %s and %s of files.",
			phrase.Plural(check.Events, "event"), phrase.Plural(check.Records, "record"), phrase.Plural(check.Blobs, "version")), themes.Good.Style()))
		p.Hint("last event " + string(check.Head))
	}
}

// ExportCheck prints what verify found in an export.
func (p *Printer) ExportCheck(check *audit.ExportCheck, path string) {
	p.findings(check.Findings)
	if !check.OK {
		return
	}
	p.Success(path + " is whole, and its files match its record.")
	p.block(styled.New(fmt.Sprintf("%s rev %d  ", check.ID, check.Rev), themes.Accent.Bold()), check.Summary)
	status := check.Status.Words()
	if check.Reviewer != "" {
		status += " by " + check.Reviewer
	}
	p.Sayf("%s · exported %s", status, check.ExportedAt.Local().Format("2006-01-02 15:04"))
	p.enclosed(check.Hash, check.Enclosed)
	p.Hint("To be sure who made it, find that hash in the workspace, with `docket log " + check.ID + "`.")
}
