package queue

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"docket/core"
	"docket/core/policy"
	"docket/diffview/styled"
	"docket/keymap"
	"docket/themes"
	"docket/tui/kit"
)

// The sections of the list, in order.
var sections = []string{"EDITS", "HELD DRAFTS", "GATE", "SENT BACK"}

func sectionOf(item *core.Item) int {
	if item.Status == core.SentBack {
		return len(sections) - 1
	}
	return slices.Index([]core.Kind{core.KindEdit, core.KindDraft, core.KindCall}, item.Kind)
}

// listed returns the items in the list's order. The opened one stays listed,
// even when it has left the queue, until the cursor moves on.
func (t *Tab) listed() []*core.Item {
	items := slices.Clone(t.items)
	opened := ""
	if o := t.open; o != nil && o.item.ID == t.list.Key() {
		if opened = o.item.ID; o.left {
			items = append(items, o.item)
		}
	}
	items = slices.DeleteFunc(items, func(item *core.Item) bool {
		return t.filter != "" && item.ID != opened && !kit.Matches(searchText(item), t.filter)
	})
	slices.SortStableFunc(items, func(a, b *core.Item) int {
		return cmp.Or(sectionOf(a)-sectionOf(b), cmp.Compare(t.triage.group(a), t.triage.group(b)), a.Created.Compare(b.Created))
	})
	return items
}

func searchText(item *core.Item) string {
	words := []string{item.ID, item.Summary, item.Agent, item.Task, condition(item).String()}
	if item.Draft != nil {
		words = append(words, "#"+item.Room)
	}
	if item.Call != nil {
		words = append(words, policy.Names(item.Rules)...)
	}
	if item.Edit != nil {
		for _, f := range item.Changes {
			words = append(words, f.Path)
		}
	}
	return strings.Join(words, " ")
}

// fill lists the items, and opens the one that the cursor is then on.
func (t *Tab) fill() {
	items := t.listed()
	t.picks()
	groupOf := func(item *core.Item) [2]string { return [2]string{sections[sectionOf(item)], t.triage.group(item)} }
	counts := map[[2]string]int{}
	for _, item := range items {
		counts[groupOf(item)]++
	}
	headings := map[[2]string]string{}
	for group, count := range counts {
		headings[group] = strings.TrimSuffix(fmt.Sprintf("%s %d · %s", group[0], count, group[1]), " · ")
	}
	entries := make([]kit.Entry, len(items))
	for i, item := range items {
		entries[i] = kit.Entry{Key: item.ID, Section: headings[groupOf(item)], Height: 2, Draw: func(width int) []styled.Line { return t.draw(item, width) }}
	}
	t.list.Set(entries)
	switch {
	case len(items) == 0:
		t.open, t.inItem = nil, false
	case t.open == nil || t.open.item.ID != t.list.Key():
		t.open = t.openItem(items[t.list.Index()])
	}
}

func (t *Tab) draw(item *core.Item, width int) []styled.Line {
	id := styled.New(item.ID+" ", themes.Accent.Bold())
	state := condition(item)
	if t.open != nil && t.open.left && t.open.item == item {
		state = kit.Muted("decided")
	}
	// The agent's name gives way before the item's condition does.
	after := styled.Join(kit.Muted(" · "+kit.Age(t.env.Desk.Now(), item.Updated)+" · "), state)
	agent := kit.Muted(item.Agent).Truncate(max(4, width-id.Width()-after.Width()))
	summary := kit.Brief(item.Summary)
	if item.Draft != nil {
		summary = "#" + item.Room + " “" + summary + "”"
	}
	first := id
	if item.Call != nil {
		first = styled.Join(id, t.triage.callMarks(item))
	}
	return []styled.Line{
		first.Add(summary, themes.Style{}),
		styled.Join(styled.Space(id.Width(), themes.Plain), agent, after),
	}
}

// condition says in a word or two what the reviewer will find.
func condition(item *core.Item) styled.Line {
	obstacles := item.Obstacles()
	switch {
	case item.Status == core.SentBack:
		return kit.Muted("revising")
	case item.Call != nil:
		return callCondition(item)
	case item.Draft != nil && item.Review:
		return kit.Marked("!", themes.Warning, "review")
	case item.Draft != nil:
		return styled.New("held "+kit.Times(item.Holds), themes.Changed.Style())
	case len(obstacles) > 0:
		word := map[core.BlockerKind]string{
			core.Conflict: "conflict", core.WaitsFor: "after " + obstacles[0].Edit, core.StaleEvidence: "stale",
			core.CheckFailed: "check", core.FileOpen: "file open",
		}[obstacles[0].Kind]
		return kit.Marked("!", themes.Warning, word)
	case item.Rev > 1:
		return styled.New(fmt.Sprintf("rev %d", item.Rev), themes.Changed.Style())
	case len(item.Cautions()) > 0:
		return kit.Marked("!", themes.Warning, "flagged")
	}
	return styled.New("ready", themes.Good.Style())
}

// listHead is the rows above the list: a failure to load, and the filter.
func (t *Tab) listHead() []kit.Row {
	var rows []kit.Row
	if t.problem != nil {
		rows = kit.Banner("The queue cannot be brought up to date: "+t.problem.Error(), t.listWidth())
	}
	if t.filter != "" {
		rows = append(rows, kit.Row{Line: styled.New(" / "+t.filter, themes.Accent.Bold())})
	}
	return rows
}

// emptyLines say what to do when there is nothing to review.
func (t *Tab) emptyLines(width int) []styled.Line {
	switch {
	case !t.loaded:
		return nil
	case t.filter != "":
		return []styled.Line{{}, kit.Muted("  Nothing matches. " + keymap.Back.Key() + " shows everything again.")}
	}
	lines := []styled.Line{{}, kit.Heading("  Nothing waits for you.")}
	for _, step := range [][]string{
		{"What an agent stages appears here at once. To connect yours, run one of these in this folder:",
			"docket setup claude      or codex, cursor, vscode, gemini", "docket run -- COMMAND    any agent or script, in a private copy"},
		{"To see what a review is like, quit and run:", "docket demo"},
	} {
		lines = append(lines, styled.Line{})
		lines = append(lines, kit.Quote(styled.Plain("  "), step[0], min(width-2, 76))...)
		for _, command := range step[1:] {
			lines = append(lines, styled.New("    "+command, themes.Accent.Style()))
		}
	}
	return lines
}
