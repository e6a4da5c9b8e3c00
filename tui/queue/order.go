package queue

import (
	"cmp"
	"slices"
	"strings"

	"docket/core/item"
	"docket/core/policy"
	"docket/core/stored"
	"docket/tui/kit"

	tea "github.com/charmbracelet/bubbletea"
)

// A sorting is a way to order the items of each section.
type sorting struct {
	name string
	// group, if set, names the heading that an item stands under.
	group func(*item.Item) string
	// compare, if set, comes before the order of arrival.
	compare func(a, b *item.Item) int
}

// sortings has the default first.
func sortings() []sorting {
	return []sorting{
		{name: "oldest first"},
		{name: "newest first", compare: func(a, b *item.Item) int { return b.Updated.Compare(a.Updated) }},
		{name: "ready first", compare: func(a, b *item.Item) int { return severity(a) - severity(b) }},
		{name: "blocked first", compare: func(a, b *item.Item) int { return severity(b) - severity(a) }},
		{name: "by agent", group: func(it *item.Item) string { return it.Agent }},
		{name: "by task", group: func(it *item.Item) string { return it.Task }},
		{name: "by file", group: func(it *item.Item) string {
			if paths := pathsOf(it); len(paths) > 0 {
				return paths[0]
			}
			return ""
		}},
	}
}

func severity(it *item.Item) int {
	switch {
	case len(it.Obstacles()) > 0 || it.Status == stored.Blocked:
		return 2
	case len(it.Cautions()) > 0:
		return 1
	}
	return 0
}

// An order is how the reviewer has arranged the list.
type order struct {
	sorting
	// callsBy is "rule", "tool", "agent", or "" to leave calls to the sorting.
	callsBy string
}

// groupOf names the group that an item falls in, or is "".
func (o order) groupOf(it *item.Item) string {
	switch grouped := it.Call != nil && o.callsBy != ""; {
	case !grouped && o.group != nil:
		return o.group(it)
	case !grouped:
		return ""
	case o.callsBy == "tool":
		return it.Tool
	case o.callsBy == "agent":
		return it.Agent
	case len(it.Rules) == 0:
		return "no rule"
	}
	return strings.Join(policy.Names(it.Rules), " + ")
}

// A heading is a section, and a group within it.
type heading struct {
	section int
	group   string
}

// A row is an item at its place in the list.
type row struct {
	*item.Item
	heading heading
	// depth counts the edits above it that it waits for, one through another.
	depth int
}

func (o order) arrange(items []*item.Item) []row {
	rows := make([]row, len(items))
	for i, it := range items {
		rows[i] = row{Item: it, heading: heading{sectionOf(it), o.groupOf(it)}}
	}
	slices.SortStableFunc(rows, func(a, b row) int {
		by := cmp.Or(a.heading.section-b.heading.section, cmp.Compare(a.heading.group, b.heading.group))
		if by == 0 && o.compare != nil {
			by = o.compare(a.Item, b.Item)
		}
		return cmp.Or(by, a.Created.Compare(b.Created))
	})
	return chained(rows)
}

// chained moves each edit under the one in its section that it waits for, or under
// the last of them, so that a chain reads in the order that it can be approved.
func chained(rows []row) []row {
	place := make(map[string]int, len(rows))
	for i, r := range rows {
		place[r.ID] = i
	}
	followers, awaited := map[int][]int{}, make([]int, len(rows))
	for i, r := range rows {
		for _, b := range r.Blockers {
			if at, listed := place[b.Edit]; b.Kind == stored.WaitsFor && listed && rows[at].heading.section == r.heading.section {
				followers[at] = append(followers[at], i)
				awaited[i]++
			}
		}
	}
	chain, placed := make([]row, 0, len(rows)), make([]bool, len(rows))
	var put func(i int)
	put = func(i int) {
		chain, placed[i] = append(chain, rows[i]), true
		for _, next := range followers[i] {
			if awaited[next]--; awaited[next] == 0 && !placed[next] {
				rows[next].heading, rows[next].depth = rows[i].heading, rows[i].depth+1
				put(next)
			}
		}
	}
	for start := 0; start < len(rows); {
		end := start
		for end < len(rows) && rows[end].heading.section == rows[start].heading.section {
			end++
		}
		// The second pass takes edits that wait for one another.
		for pass := range 2 {
			for i := start; i < end; i++ {
				if !placed[i] && (awaited[i] == 0 || pass == 1) {
					put(i)
				}
			}
		}
		start = end
	}
	return chain
}

// Commands implements kit.Commander.
func (t *Tab) Commands() []kit.Command {
	return append(t.sortCommands("Sort the queue: "), kit.Command{Name: "Pick every edit that is ready", Also: "select all clean", Run: t.pickReady})
}

func (t *Tab) sortCommands(lead string) []kit.Command {
	var commands []kit.Command
	for i, s := range sortings() {
		commands = append(commands, kit.Command{Name: lead + s.name, Run: func() tea.Cmd {
			if t.order.sorting = s; i == 0 {
				t.order.sorting = sorting{}
			}
			t.fill()
			return t.env.Say("The queue is sorted " + s.name)
		}})
	}
	return commands
}

func (t *Tab) regroup() {
	if !slices.ContainsFunc(t.items, func(it *item.Item) bool { return it.Call != nil }) {
		t.env.Say("There are no stopped calls to group")
		return
	}
	t.order.callsBy = map[string]string{"": "rule", "rule": "tool", "tool": "agent"}[t.order.callsBy]
	if t.env.Say("Calls are sorted like the rest"); t.order.callsBy != "" {
		t.env.Say("Calls are grouped by " + t.order.callsBy)
	}
	t.fill()
}
