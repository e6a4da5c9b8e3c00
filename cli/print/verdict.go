package print

import (
	"fmt"
	"slices"

	"docket/core/item"
	"docket/core/place"
	"docket/core/stored"
	"docket/diffview/styled"
	"docket/parsers"
	"docket/themes"
)

// Decided prints the verdict that an item has.
func (p *Printer) Decided(it *item.Item) {
	v := it.Verdict
	if it.Draft != nil {
		p.decidedDraft(it)
		return
	}
	line := fmt.Sprintf("%s rev %d was %s by %s.", it.ID, v.Rev, v.Status.Words(), v.By)
	if it.Status != stored.Approved {
		if it.Call == nil {
			line += " Nothing was written."
		}
		p.Say(line)
		return
	}
	p.Success(line)
	if it.Call != nil {
		p.granted(it)
		return
	}
	for _, f := range it.Files {
		what := "written, as " + place.Cite(f.Path, f.After, "")
		if f.Status == parsers.Removed {
			what = "removed"
		}
		p.line(styled.Join(fileTitle(f), muted("  "+what)))
	}
	p.reworks(it)
	if v.Note != "" {
		p.block(styled.Plain("Overridden because: "), v.Note)
	}
	p.latestComments(it)
}

func (p *Printer) latestComments(it *item.Item) {
	p.comments(slices.DeleteFunc(slices.Clone(it.Comments), func(c stored.Comment) bool { return c.Rev != it.Rev }))
}

// granted prints an approval of a call, for the reviewer who gave it or the agent that waited.
func (p *Printer) granted(it *item.Item) {
	p.block(styled.Plain("Because: "), it.Note)
	next := it.Agent + " may now make this call"
	if p.ForAgent {
		next = "Now make this call"
	}
	if it.AmendedBy != "" {
		next += ", with these amended arguments"
	}
	p.Sayf("Nothing was run. %s, once, until %s:", next, it.Expires.Format(momentLayout))
	p.block(styled.Plain("  "+it.Tool+" "), string(it.Args))
	for _, read := range it.Reads {
		p.Say("First, " + read.String())
	}
	p.unjudged(it.Unjudged, it.UnjudgedSentence())
}

func (p *Printer) decidedDraft(it *item.Item) {
	if it.Status == stored.Sent {
		p.line(styled.New(fmt.Sprintf("✓ %s was posted to #%s as message %d.", it.ID, it.Room, it.Seq), themes.Good.Style()))
	} else {
		p.Sayf("%s was %s by %s. Nothing was posted.", it.ID, it.Status.Words(), it.Verdict.By)
	}
}
