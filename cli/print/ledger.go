package print

import (
	"fmt"
	"strings"

	"docket/core/gate"
	"docket/core/phrase"
	"docket/core/stored"
	"docket/diffview/styled"
	"docket/themes"
)

// Observed prints what a tool's return changed in the ledger.
func (p *Printer) Observed(seen *gate.Observed) {
	changed := "No fact changed"
	if len(seen.Changed) > 0 {
		changed = "Changed: " + strings.Join(seen.Changed, ", ")
	}
	if seen.Omitted > 0 {
		changed += fmt.Sprintf(" and %d more", seen.Omitted)
	}
	p.Sayf("%s. The ledger is at version %d.", changed, seen.Version)
	for _, note := range seen.Notes {
		p.warn(note)
	}
}

// Ledger prints a task's facts.
func (p *Printer) Ledger(ledger *gate.Ledger, sources bool) {
	p.Hint(fmt.Sprintf("task %s · version %d · %s from %s", ledger.Task, ledger.Version, phrase.Plural(ledger.Known, "fact"), phrase.Plural(ledger.Calls, "call")))
	if ledger.Calls == 0 && !p.ForAgent {
		p.Say("To see which tasks have a ledger: " + p.Command("ledger", "list"))
	}
	if ledger.Backlog > 0 {
		p.warn("These facts may be out of date: the policy does not load, and " + phrase.Plural(ledger.Backlog, "return") + " cannot be read yet.")
	}
	p.facts("", ledger.List, sources)
}

func (p *Printer) facts(indent string, facts []stored.Fact, sources bool) {
	for _, fact := range facts {
		p.line(styled.New(indent+fact.Name, themes.Accent.Style()).Add(" "+fact.Text, themes.Style{}))
		if sources {
			p.Hint(fmt.Sprintf("%s  from call %d, %s, at %s", indent, fact.Call, fact.From, fact.At.Format(momentLayout)))
		}
	}
}

const momentLayout = "2006-01-02 15:04 MST"

// LedgerList prints a line for each task's ledger.
func (p *Printer) LedgerList(list gate.LedgerList) {
	var rows [][]styled.Line
	for _, head := range list.Ledgers {
		rows = append(rows, []styled.Line{
			styled.New(head.Task, themes.Accent.Bold()), muted(head.Agent), styled.Plain(phrase.Plural(head.Known, "fact")), muted(head.Updated.Format(momentLayout)),
		})
	}
	p.table(rows)
	if len(rows) == 0 {
		p.Say("No task has a ledger yet.")
	}
}
