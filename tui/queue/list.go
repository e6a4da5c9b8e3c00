package queue

import (
	"fmt"
	"slices"
	"strings"

	"docket/core/item"
	"docket/core/phrase"
	"docket/core/stored"
	"docket/diffview/styled"
	"docket/keymap"
	"docket/themes"
	"docket/tui/kit"
)

// The sections of the list, in order.
var sections = []string{"EDITS", "HELD DRAFTS", "GATE", "SENT BACK"}

func sectionOf(it *item.Item) int {
	if it.Status == stored.SentBack {
		return len(sections) - 1
	}
	return slices.Index([]stored.Kind{stored.KindEdit, stored.KindDraft, stored.KindCall}, it.Kind)
}

// listed returns the items in the list's order. The opened one stays listed,
// even when it has left the queue, until the cursor moves on.
func (t *Tab) listed() []row {
	items := slices.Clone(t.items)
	opened := ""
	if o := t.open; o != nil && o.item.ID == t.list.Key() {
		if opened = o.item.ID; o.left {
			items = append(items, o.item)
		}
	}
	return t.order.arrange(slices.DeleteFunc(items, func(it *item.Item) bool { return it.ID != opened && !t.filter.keeps(it) }))
}

// fill lists the items, and opens the one that the cursor is then on. A pick that
// is no longer listed is dropped: no verdict reaches what is out of sight.
func (t *Tab) fill() {
	t.rows = t.listed()
	counts, picked := map[heading]int{}, map[string]*item.Item{}
	for _, r := range t.rows {
		if counts[r.heading]++; t.picked[r.ID] != nil {
			picked[r.ID] = t.picked[r.ID]
		}
	}
	t.picked = picked
	titles := map[heading]string{}
	for h, count := range counts {
		titles[h] = strings.TrimSuffix(fmt.Sprintf("%s %d · %s", sections[h.section], count, h.group), " · ")
	}
	entries := make([]kit.Entry, len(t.rows))
	for i, r := range t.rows {
		entries[i] = kit.Entry{Key: r.ID, Section: titles[r.heading], Height: 2, Draw: func(width int) []styled.Line { return t.draw(r, width) }}
	}
	t.list.Set(entries)
	switch {
	case len(t.rows) == 0:
		t.open, t.inItem = nil, false
	case t.open == nil || t.open.item.ID != t.list.Key():
		t.open = t.openItem(t.rows[t.list.Index()].Item)
	}
}

func (t *Tab) draw(r row, width int) []styled.Line {
	const deepest = 3
	it, id := r.Item, styled.New(r.ID+" ", themes.Accent.Bold())
	if r.depth > 0 {
		id = styled.Join(styled.New(strings.Repeat(" ", min(r.depth, deepest)-1)+"↳ ", themes.Derived.Bold()), id)
	}
	state := condition(it)
	if t.open != nil && t.open.left && t.open.item == it {
		state = kit.Muted("decided")
	}
	// The agent's name gives way before the item's condition does, and then its age.
	const leastName = 4
	after := styled.Join(kit.Muted(" · "+kit.Age(t.env.Desk.Now(), it.Updated)+" · "), state)
	if id.Width()+leastName+after.Width() > width {
		after = styled.Join(kit.Muted(" · "), state)
	}
	agent := kit.Muted(it.Agent).Truncate(max(leastName, width-id.Width()-after.Width()))
	summary := kit.OneLine(it.Summary)
	if it.Draft != nil {
		summary = "#" + it.Room + " “" + summary + "”"
	}
	// These marks stand before the summary, where they are never cut off.
	first := id
	if t.picked[it.ID] != nil {
		first = first.Add("■ ", themes.Good.Bold())
	}
	if it.Call != nil && it.Count > 1 {
		first = first.Add(fmt.Sprintf("×%d ", it.Count), themes.Changed.Bold())
	}
	return []styled.Line{
		first.Add(summary, themes.Style{Bold: t.picked[it.ID] != nil}),
		styled.Join(styled.Space(id.Width(), themes.Plain), agent, after),
	}
}

func callCondition(it *item.Item) styled.Line {
	if len(it.Rules) == 0 {
		return styled.New("amended", themes.Good.Style())
	}
	name := it.Rules[0].Name
	if len(it.Rules) > 1 {
		name += fmt.Sprintf(" +%d", len(it.Rules)-1)
	}
	if it.Status == stored.Held {
		return kit.Marked("?", themes.Changed, name)
	}
	return kit.Marked("!", themes.Warning, name)
}

// condition says in a word or two what the reviewer will find.
func condition(it *item.Item) styled.Line {
	obstacles := it.Obstacles()
	switch {
	case it.Status == stored.SentBack:
		return kit.Muted("revising")
	case it.Call != nil:
		return callCondition(it)
	case it.Draft != nil && it.Review:
		return kit.Marked("!", themes.Warning, "review")
	case it.Draft != nil:
		return styled.New("held "+kit.Times(it.Holds), themes.Changed.Style())
	case len(obstacles) > 0:
		word := map[stored.BlockerKind]string{
			stored.Conflict: "conflict", stored.WaitsFor: "after " + obstacles[0].Edit, stored.StaleEvidence: "stale",
			stored.CheckFailed: "check", stored.FileOpen: "file open",
			stored.ReadOnly: "read-only", stored.HardLink: "hard link", stored.OtherOwner: "owner",
		}[obstacles[0].Kind]
		return kit.Marked("!", themes.Warning, word)
	case len(it.Cautions()) > 0 && it.Rev > 1:
		return kit.Marked("!", themes.Warning, fmt.Sprintf("rev %d flagged", it.Rev))
	case len(it.Cautions()) > 0:
		return kit.Marked("!", themes.Warning, "flagged")
	case it.HasDoubtfulFigure():
		return kit.Marked("!", themes.Warning, "doubtful")
	case len(it.Overlaps) > 0:
		return kit.Marked("!", themes.Changed, "overlaps "+it.Overlaps[0])
	case it.Rev > 1:
		return styled.New(fmt.Sprintf("rev %d", it.Rev), themes.Changed.Style())
	}
	return styled.New("ready", themes.Good.Style())
}

// listHead is the rows above the list: a failure to load, changes made outside Docket, the filter and the order.
func (t *Tab) listHead() []kit.Row {
	var rows []kit.Row
	if t.problem != nil {
		rows = kit.Banner("The queue cannot be brought up to date: "+t.problem.Error(), t.listWidth())
	}
	if changes := t.env.Outside.Changes; len(changes) > 0 && t.listWidth() > 0 {
		rows = append(rows, kit.Rows(kit.LimitRows(outsideLines(changes, t.listWidth()), t.height/5, t.listWidth(), "…")...)...)
		rows = append(rows, make([]kit.Row, min(1, t.height/12))...)
	}
	if t.filter.text != "" {
		count := kit.Muted(fmt.Sprintf("%d of %d ", len(t.rows), len(t.items)))
		rows = append(rows, kit.Row{Line: styled.Spread(styled.New(" / "+t.filter.text, themes.Accent.Bold()), count, t.listWidth())})
	}
	if t.order.name != "" {
		rows = append(rows, kit.Row{Line: styled.New(" Sorted "+t.order.name, themes.Accent.Style())})
	}
	return rows
}

func outsideLines(changes []stored.FileChange, width int) []styled.Line {
	what := phrase.Plural(len(changes), "file")
	if len(changes) == 1 {
		what = changes[0].Path
	}
	return kit.WrapBeside(styled.New(" ! ", themes.Warning.Bold()), styled.New(what+" changed outside Docket: see the Files tab", themes.Warning.Style()), width)
}

// emptyLines say what to do when there is nothing to review.
func (t *Tab) emptyLines(width int) []styled.Line {
	switch {
	case !t.loaded:
		return nil
	case t.filter.text != "":
		return []styled.Line{{}, kit.Muted("  Nothing matches. " + keymap.Back.Key() + " shows everything again.")}
	}
	lines := []styled.Line{{}, kit.Heading("  Nothing waits for you.")}
	for _, step := range [][]string{
		{"What an agent stages appears here at once. To connect yours, run one of these in this folder:",
			"docket setup claude      or codex, cursor, vscode, gemini", "docket run -- COMMAND    any agent or script, in a private copy"},
		{"To see what a review is like, quit and run:", "docket demo"},
	} {
		lines = append(lines, styled.Line{})
		lines = append(lines, kit.WrapTextBeside(styled.Plain("  "), step[0], min(width-2, 76))...)
		for _, command := range step[1:] {
			lines = append(lines, styled.New("    "+command, themes.Accent.Style()))
		}
	}
	return lines
}
