package queue

import (
	"fmt"
	"slices"
	"strings"

	"docket/core"
	"docket/core/item"
	"docket/core/phrase"
	"docket/core/stored"
	"docket/diffview/styled"
	"docket/keymap"
	"docket/themes"
	"docket/tui/kit"

	tea "github.com/charmbracelet/bubbletea"
)

// picks returns the picked items that are in the list, each as it was when it was picked.
func (t *Tab) picks() []*item.Item {
	var picks []*item.Item
	for _, r := range t.rows {
		if picked := t.picked[r.ID]; picked != nil {
			picks = append(picks, picked)
		}
	}
	return picks
}

// actOnPicks takes the list's keys that are about several items.
func (t *Tab) actOnPicks(action keymap.Action) (tea.Cmd, bool) {
	switch picks := t.picks(); {
	case t.open == nil:
		return nil, false
	case action == keymap.Seen:
		t.pick(t.open.item)
		t.list.Move(keymap.Down)
		t.fill()
	case action == keymap.PickGroup:
		var group []*item.Item
		for _, r := range t.rows {
			if r.heading == t.rows[t.list.Index()].heading {
				group = append(group, r.Item)
			}
		}
		t.pick(group...)
	case len(picks) == 0:
		return nil, false
	case action == keymap.Back:
		clear(t.picked)
	case action == keymap.Approve:
		return t.approveAll(picks), true
	case action == keymap.Reject:
		return t.rejectOrSendBackAll(picks, stored.Rejected), true
	case action == keymap.SendBack:
		return t.rejectOrSendBackAll(picks, stored.SentBack), true
	default:
		return nil, false
	}
	return nil, true
}

// pick picks items, or drops them if all of them were picked.
func (t *Tab) pick(items ...*item.Item) {
	all := !slices.ContainsFunc(items, func(it *item.Item) bool { return t.picked[it.ID] == nil })
	for _, shown := range items {
		if all {
			delete(t.picked, shown.ID)
		} else if t.picked[shown.ID] == nil {
			t.picked[shown.ID] = shown
		}
	}
}

// pickReady picks the listed edits that can be approved together, and no others.
func (t *Tab) pickReady() tea.Cmd {
	clear(t.picked)
	for _, r := range t.rows {
		if r.WhyNotClean() == "" {
			t.pick(r.Item)
		}
	}
	if len(t.picked) == 0 {
		return t.env.Say("No edit in the list is ready")
	}
	t.inItem = false
	return t.env.Say(fmt.Sprintf("%s picked. %s shows what approving them would write", phrase.Plural(len(t.picked), "edit"), keymap.Approve.Key()))
}

// pickHints are the list's keys for picking. With picks they are all that there is to say.
func (t *Tab) pickHints() []kit.Hint {
	hints := []kit.Hint{kit.HintAs("pick", keymap.Seen)}
	if t.open.item.Call != nil {
		hints = []kit.Hint{kit.HintOf(keymap.Amend), hints[0], kit.HintOf(keymap.PickGroup), kit.HintOf(keymap.GroupCalls)}
	}
	picks := t.picks()
	if len(picks) == 0 {
		return hints
	}
	hints = []kit.Hint{
		kit.HintAs(fmt.Sprint("reject ", len(picks)), keymap.Reject), kit.HintAs(fmt.Sprint("send back ", len(picks)), keymap.SendBack),
		kit.HintAs("drop picks", keymap.Back), kit.HintAs("pick", keymap.Seen), kit.HintOf(keymap.PickGroup),
	}
	hints = slices.Insert(hints, 2, t.combineHints()...)
	if clean, _ := t.partitionPicks(picks); len(clean) > 0 {
		hints = slices.Insert(hints, 0, kit.HintAs(fmt.Sprint("approve ", len(clean)), keymap.Approve))
	}
	return hints
}

// counted says how many items there are, by their kind if they have only one.
func counted(items []*item.Item) string {
	if len(items) == 0 || slices.ContainsFunc(items, func(it *item.Item) bool { return it.Kind != items[0].Kind }) {
		return phrase.Plural(len(items), "item")
	}
	return phrase.Plural(len(items), string(items[0].Kind))
}

// withNotes returns copies of items, with what the reviewer has written on each so far.
func (t *Tab) withNotes(items []*item.Item) []*item.Item {
	copies := make([]*item.Item, len(items))
	for i, it := range items {
		copies[i] = new(*it)
		copies[i].Unsent = t.notesOn(it).Copy()
	}
	return copies
}

func commentsLine(items []*item.Item) []styled.Line {
	n := 0
	for _, it := range items {
		n += len(it.Unsent.Comments)
	}
	if n == 0 {
		return nil
	}
	return []styled.Line{kit.Marked("●", themes.Accent, phrase.Plural(n, "comment")+" will go too, each with its edit.")}
}

func (t *Tab) rejectOrSendBackAll(picks []*item.Item, verdict stored.Status) tea.Cmd {
	desk, picks := t.env.Desk, t.withNotes(picks)
	form := &kit.Form{Env: t.env, Title: "Reject " + counted(picks), Verb: "reject", Input: kit.NewTextArea("Note:", "")}
	if verdict == stored.SentBack {
		form.Title, form.Verb = "Send "+counted(picks)+" back", "send back"
	}
	form.Body = kit.CacheByWidth(func(width int) []styled.Line {
		lines := slices.Concat(styled.Paragraphs("Each one's agent gets the same note.", themes.Style{}, width), commentsLine(picks), []styled.Line{{}})
		for _, shown := range picks {
			lines = append(lines, styled.Spread(named(shown), condition(shown).Truncate(width/3), width))
		}
		return lines
	})
	form.Submit = func(note string) tea.Cmd {
		return kit.Commit(form, "Sending…", func() (core.BatchResult, error) { return desk.DecideAll(picks, verdict, note) }, func(result core.BatchResult) tea.Cmd {
			decided := slices.DeleteFunc(slices.Clone(picks), func(it *item.Item) bool { return !slices.Contains(result.Decided, it.ID) })
			done := fmt.Sprintf("%s %s.", counted(decided), verdict.Words())
			if t.env.Confirm(done); len(result.Left) > 0 {
				t.env.Warn(done + " These had a verdict or a new revision, and were left: " + strings.Join(result.Left, ", "))
			}
			return t.decidedAll(decided)
		})
	}
	return t.env.Open(form)
}

func named(it *item.Item) styled.Line {
	return styled.New(it.ID+" ", themes.Accent.Bold()).Add(kit.OneLine(it.Summary), themes.Style{})
}

// decidedAll takes the reviewer's own verdict on several items.
func (t *Tab) decidedAll(decided []*item.Item) tea.Cmd {
	gone := map[string]bool{}
	for _, shown := range decided {
		gone[shown.ID], t.notesOn(shown).Feedback = true, stored.Feedback{}
	}
	t.items = slices.DeleteFunc(slices.Clone(t.items), func(it *item.Item) bool { return gone[it.ID] })
	clear(t.picked)
	t.open = nil
	t.fill()
	return t.loader.Restart()
}
