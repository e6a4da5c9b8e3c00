package print

import (
	"cmp"
	"fmt"
	"strings"

	"docket/core/copies"
	"docket/core/phrase"
	"docket/core/read"
	"docket/diffview"
	"docket/diffview/styled"
	"docket/themes"
)

func (p *Printer) source(source read.Source) {
	line := styled.New(source.Cite, themes.Accent.Bold())
	if !source.Current {
		line = line.Add("  ! this is not the file's current version", themes.Warning.Style())
	}
	p.line(line)
}

// Page prints the records that a read gave.
func (p *Printer) Page(page *read.Page) {
	p.source(page.Source)
	width := 0
	for _, record := range page.Records {
		width = max(width, styled.Width(record.Locator))
	}
	for _, record := range page.Records {
		text := record.Text
		if record.Raw != "" {
			text += "  (value " + record.Raw + ")"
		}
		if record.Formula != "" {
			text += "  " + record.Formula
		}
		if len(record.Labels) > 0 {
			text += "  [" + strings.Join(record.Labels, ", ") + "]"
		}
		p.block(muted(record.Locator).Fit(width+2), text)
	}
	if p.pageEnd(page.Withheld, page.Warning, page.Next, "read", page.Cite); len(page.Records) == 0 && page.Warning == "" {
		p.Hint("(nothing is there)")
	}
}

// Skipped prints the files that were left out, and why.
func (p *Printer) Skipped(list []read.Skipped) {
	for _, skipped := range list {
		p.line(styled.New(fmt.Sprintf("! %s was left out: %s", cmp.Or(skipped.Path, "."), skipped.Why), themes.Warning.Style()))
	}
}

// CopyList prints a line for each working copy.
func (p *Printer) CopyList(list []copies.Copy) {
	if len(list) == 0 {
		p.Say("There are no copies.")
	}
	var rows [][]styled.Line
	for _, c := range list {
		state := "nothing unstaged"
		if c.Missing {
			state = "folder gone, or half made"
		} else if len(c.Unstaged) > 0 {
			state = phrase.Plural(len(c.Unstaged), "file") + " unstaged"
		}
		rows = append(rows, []styled.Line{styled.New(c.ID, themes.Accent.Bold()), muted(c.Agent), muted(c.Edit), styled.Plain(state), styled.Plain(c.Dir)})
	}
	p.table(rows)
}

// Saved prints where a native read went.
func (p *Printer) Saved(saved *read.Saved, out string) {
	p.source(*saved.Source)
	p.Sayf("%s written to %s", phrase.Plural(int(saved.Size), "byte"), out)
	if saved.Warning != "" {
		p.warn(saved.Warning + ".")
	}
}

// Listing prints a line for each file.
func (p *Printer) Listing(listing read.Listing) {
	for _, f := range listing.Files {
		p.line(muted(fmt.Sprintf("%s %9s  ", f.Hash.Short(), diffview.Size(f.Size))).Add(f.Path, themes.Style{}))
	}
	p.Hint(fmt.Sprintf("%s at state %s", phrase.Plural(len(listing.Files), "file"), listing.State.Short()))
	p.Skipped(listing.Skipped)
}
