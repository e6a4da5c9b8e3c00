package print

import (
	"cmp"
	"fmt"
	"strings"

	"docket/core"
	"docket/core/edit"
	"docket/core/gate"
	"docket/core/item"
	"docket/core/place"
	"docket/core/room"
	"docket/core/stop"
	"docket/diffview/styled"
	"docket/themes"
)

// Stop prints the outcome first and the options last, with the answer between them.
func (p *Printer) Stop(stopped *stop.Stop) {
	p.block(styled.New(strings.ToUpper(strings.ReplaceAll(stopped.Outcome, "-", " "))+": ", themes.Warning.Bold()), stopped.Reason)
	switch answer := stopped.Answer.(type) {
	case *item.Item:
		p.stoppedItem(stopped.Outcome, answer)
	case *edit.Clashes:
		p.clashes(answer)
	case *room.Hold:
		p.arrivals(answer.Room, answer.Arrivals)
	case *core.Acknowledged:
		p.InboxItems(answer.Items)
	case *gate.Clearance:
		p.stoppedCall(stopped.Reason, answer)
	case *gate.Observed:
		p.Observed(answer)
	case *edit.EvidenceList:
		p.Blank()
		p.Evidence(answer.Evidence)
	}
	p.heading("Options")
	for _, option := range stopped.Options {
		p.line(styled.New("  "+option.Name, themes.Accent.Bold()).Add(": "+option.About, themes.Style{}))
		p.Say("    " + option.Command)
	}
}

// stoppedItem prints as much of an item as the outcome calls for.
func (p *Printer) stoppedItem(outcome string, it *item.Item) {
	switch {
	case outcome == stop.OutcomeBlocked:
		p.Blank()
		p.Item(it)
	case it.Draft != nil && it.Arrivals != nil && outcome == stop.OutcomeRefused:
		p.arrivals(it.Room, *it.Arrivals)
	case it.Edit != nil && outcome != stop.OutcomeWaiting && !it.Status.Waiting():
		p.latestComments(it)
	}
}

func (p *Printer) clashes(found *edit.Clashes) {
	for _, clash := range found.Clashes {
		p.heading(place.Name(clash.Path, clash.Locator))
		p.Say("  " + clash.Why)
		if clash.Base+clash.Ours+clash.Theirs == "" {
			continue
		}
		for _, side := range [][2]string{{"base", clash.Base}, {cmp.Or(clash.Edit, "the edit"), clash.Ours}, {map[bool]string{true: "now", false: "the rest"}[clash.Edit == ""], clash.Theirs}} {
			p.block(muted(fmt.Sprintf("  %-10s", side[0])), cmp.Or(side[1], "(nothing)"))
		}
	}
	if found.Omitted > 0 {
		p.Sayf("… and %d more", found.Omitted)
	}
}
