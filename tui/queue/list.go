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

func sectionOf(item *item.Item) int {
	if item.Status == stored.SentBack {
		return len(sections) - 1
	}
	return slices.Index([]stored.Kind{stored.KindEdit, stored.KindDraft, stored.KindCall}, item.Kind)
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
	item, id := r.Item, styled.New(r.ID+" ", themes.Accent.Bold())
	if r.depth > 0 {
		id = styled.Join(styled.New(strings.Repeat(" ", min(r.depth, deepest)-1)+"↳ ", themes.Derived.Bold()), id)
	}
	state := condition(item)
	if t.open != nil && t.open.left && t.open.item == item {
		state = kit.Muted("decided")
	}
	// The agent's name gives way before the item's condition does, and then its age.
	const leastName = 4
	after := styled.Join(kit.Muted(" · "+kit.Age(t.env.Desk.Now(), item.Updated)+" · "), state)
	if id.Width()+leastName+after.Width() > width {
		after = styled.Join(kit.Muted(" · "), state)
	}
	agent := kit.Muted(item.Agent).Truncate(max(leastName, width-id.Width()-after.Width()))
	summary := kit.OneLine(item.Summary)
	if item.Draft != nil {
		summary = "#" + item.Room + " “" + summary + "”"
	}
	// These marks stand before the summary, where they are never cut off.
	first := id
	if t.picked[item.ID] != nil {
		first = first.Add("■ ", themes.Good.Bold())
	}
	if item.Call != nil && item.Count > 1 {
		first = first.Add(fmt.Sprintf("×%d ", item.Count), themes.Changed.Bold())
	}
	return []styled.Line{
		first.Add(summary, themes.Style{Bold: t.picked[item.ID] != nil}),
		styled.Join(styled.Space(id.Width(), themes.Plain), agent, after),
	}
}

func callCondition(item *item.Item) styled.Line {
	if len(item.Rules) == 0 {
		return styled.New("amended", themes.Good.Style())
	}
	name := item.Rules[0].Name
	if len(item.Rules) > 1 {
		name += fmt.Sprintf(" +%d", len(item.Rules)-1)
	}
	if item.Status == stored.Held {
		return kit.Marked("?", themes.Changed, name)
	}
	return kit.Marked("!", themes.Warning, name)
}

// condition says in a word or two what the reviewer will find.
func condition(item *item.Item) styled.Line {
	obstacles := item.Obstacles()
	switch {
	case item.Status == stored.SentBack:
		return kit.Muted("revising")
	case item.Call != nil:
		return callCondition(item)
	case item.Draft != nil && item.Review:
		return kit.Marked("!", themes.Warning, "review")
	case item.Draft != nil:
		return styled.New("held "+kit.Times(item.Holds), themes.Changed.Style())
	case len(obstacles) > 0:
		word := map[stored.BlockerKind]string{
			stored.Conflict: "conflict", stored.WaitsFor: "after " + obstacles[0].Edit, stored.StaleEvidence: "stale",
			stored.CheckFailed: "check", stored.FileOpen: "file open",
			stored.ReadOnly: "read-only", stored.HardLink: "hard link", stored.OtherOwner: "owner",
		}[obstacles[0].Kind]
		return kit.Marked("!", themes.Warning, word)
	case len(item.Cautions()) > 0 && item.Rev > 1:
		return kit.Marked("!", themes.Warning, fmt.Sprintf("rev %d flagged", item.Rev))
	case len(item.Cautions()) > 0:
		return kit.Marked("!", themes.Warning, "flagged")
	case len(item.Overlaps) > 0:
		return kit.Marked("!", themes.Changed, "overlaps "+item.Overlaps[0])
	case item.Rev > 1:
		return styled.New(fmt.Sprintf("rev %d", item.Rev), themes.Changed.Style())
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
