package print

import (
	"fmt"

	"docket/core/read"
	"docket/parsers/prose"
)

// Redline prints what a redline holds, and what it does not.
func (p *Printer) Redline(r *read.Redline, out string) {
	const most = 20
	switch {
	case r.Marked > 0:
		p.Success(fmt.Sprintf("Wrote %s, with tracked changes in %s", out, prose.Count(r.Marked, "place")))
	case len(r.Unmarked) > 0:
		p.Sayf("Wrote %s, with no tracked changes.", out)
	default:
		p.Sayf("Wrote %s, with no tracked changes: the two read the same.", out)
	}
	if r.Accepted {
		p.Hint("Tracked changes that the files already had were taken as accepted.")
	}
	if len(r.Unmarked) > 0 {
		p.warn("These could not be marked, so the redline is as the later file there:")
	}
	for _, sentence := range r.Unmarked[:min(len(r.Unmarked), most)] {
		p.Labelled("", sentence)
	}
	if len(r.Unmarked) > most {
		p.Hint(fmt.Sprintf("  and %d more; --json lists them all", len(r.Unmarked)-most))
	}
	if r.Warning != "" {
		p.warn(r.Warning + ".")
	}
}
