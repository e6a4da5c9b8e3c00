package ledger

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"docket/core/phrase"
	"docket/core/stored"
	"docket/diffview/styled"
	"docket/themes"
	"docket/tui/kit"

	tea "github.com/charmbracelet/bubbletea"
)

func (t *Tab) factsHead(width int) []kit.Row {
	task, _, _ := strings.Cut(t.list.Key(), "\x00")
	rows := kit.Rows(kit.Heading(" Task " + task))
	if t.ledger == nil {
		return rows
	}
	l := t.ledger
	rows = append(rows, kit.Row{Line: kit.Muted(fmt.Sprintf(" %s from %s · version %d · for %s · %s",
		phrase.Plural(l.Known, "fact"), phrase.Plural(l.Calls, "call"), l.Version, l.Agent, kit.Ago(t.env.Desk.Now(), l.Updated)))})
	if l.Backlog > 0 {
		rows = append(rows, kit.Banner("These facts may be out of date: the policy does not load, and "+phrase.Plural(l.Backlog, "return")+" cannot be read yet.", width)...)
	}
	var place styled.Line
	if t.inPage && t.rows.Len() > 0 {
		place = kit.Muted(fmt.Sprintf("%d of %d", t.rows.Index()+1, t.rows.Len()))
	}
	return append(rows, kit.Rule(kit.PaneTitle("Facts", t.inPage), place, width))
}

func (t *Tab) factEntries() []kit.Entry {
	if t.ledger == nil {
		return nil
	}
	var entries []kit.Entry
	for i := range t.ledger.List {
		fact := &t.ledger.List[i]
		if t.filter != "" && !kit.Matches(fact.Name+" "+fact.Text+" "+fact.From, t.filter) {
			continue
		}
		entries = append(entries, kit.Entry{Key: fact.Name, Height: 3, Draw: func(width int) []styled.Line {
			indent := styled.Plain("  ")
			return []styled.Line{
				kit.FactName(*fact).Truncate(width),
				indent.Add(kit.OneLine(fact.Text), themes.Style{}).Truncate(width),
				styled.Join(indent, kit.FactSource(*fact, t.env.Desk.Now())).Truncate(width),
			}
		}})
	}
	return entries
}

func (t *Tab) showFact() tea.Cmd {
	if t.rows.Len() == 0 {
		return t.env.Say("There is no fact to show")
	}
	fact := t.ledger.List[slices.IndexFunc(t.ledger.List, func(f stored.Fact) bool { return f.Name == t.rows.Key() })]
	return t.env.Show(fact.Name, func(width int) []styled.Line {
		lines := kit.FactSource(fact, t.env.Desk.Now()).Wrap(width)
		if fact.Lapsed != "" {
			lines = append(lines, kit.Marked("!", themes.Warning, "It "+fact.Lapsed+", and no longer counts.").Wrap(width)...)
		}
		var text bytes.Buffer
		_ = json.Indent(&text, fact.Value, "", "  ") // It was read from the store as JSON.
		return append(lines, styled.Paragraphs(text.String(), themes.Style{}, width)...)
	})
}
