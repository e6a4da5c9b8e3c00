package queue

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"docket/core"
	"docket/core/policy"
	"docket/diffview/styled"
	"docket/keymap"
	"docket/themes"
	"docket/tui/kit"

	tea "github.com/charmbracelet/bubbletea"
)

// triage is how the reviewer has sorted the stopped calls, to turn many down at once.
type triage struct {
	// by is "rule", "tool", "agent", or "" for no groups.
	by string
	// picked has each picked call as it was then.
	picked map[string]*core.Item
}

// group names a call's group, or is "".
func (g triage) group(item *core.Item) string {
	switch {
	case item.Call == nil || g.by == "":
		return ""
	case g.by == "tool":
		return item.Tool
	case g.by == "agent":
		return item.Agent
	case len(item.Rules) == 0:
		return "no rule"
	}
	return strings.Join(policy.Names(item.Rules), " + ")
}

func callCondition(item *core.Item) styled.Line {
	if len(item.Rules) == 0 {
		return styled.New("amended", themes.Good.Style())
	}
	name := item.Rules[0].Name
	if len(item.Rules) > 1 {
		name += fmt.Sprintf(" +%d", len(item.Rules)-1)
	}
	if item.Status == core.Held {
		return kit.Marked("?", themes.Changed, name)
	}
	return kit.Marked("!", themes.Warning, name)
}

// callMarks stand before a call's summary, where they are never cut off.
func (g triage) callMarks(item *core.Item) styled.Line {
	var line styled.Line
	if g.picked[item.ID] != nil {
		line = styled.New("● ", themes.Good.Bold())
	}
	if item.Count > 1 {
		line = line.Add(fmt.Sprintf("×%d ", item.Count), themes.Changed.Bold())
	}
	return line
}

// picks returns the picked calls that are in the list, and forgets the others.
func (t *Tab) picks() []*core.Item {
	if len(t.triage.picked) == 0 {
		return nil
	}
	var picks []*core.Item
	kept := map[string]*core.Item{}
	for _, item := range t.listed() {
		if picked := t.triage.picked[item.ID]; picked != nil {
			picks, kept[item.ID] = append(picks, picked), picked
		}
	}
	t.triage.picked = kept
	return picks
}

// actOnCalls takes the list's keys that are about stopped calls.
func (t *Tab) actOnCalls(action keymap.Action) (tea.Cmd, bool) {
	onCall, picks := t.open != nil && t.open.item.Call != nil, t.picks()
	switch {
	case action == keymap.GroupCalls:
		t.regroup()
	case action == keymap.Seen && onCall:
		t.pick(t.open.item)
		t.list.Move(keymap.Down)
		t.fill()
	case action == keymap.PickGroup && onCall:
		t.pick(slices.DeleteFunc(t.listed(), func(item *core.Item) bool {
			return item.Call == nil || t.triage.group(item) != t.triage.group(t.open.item)
		})...)
	case len(picks) == 0:
		return nil, false
	case action == keymap.Back:
		t.triage.picked = nil
	case action == keymap.Approve:
		t.env.Say("Calls are approved one at a time, each with its reason. " + keymap.Back.Key() + " drops the picks")
	case action == keymap.Reject:
		return t.turnDownAll(picks, core.Rejected), true
	case action == keymap.SendBack:
		return t.turnDownAll(picks, core.SentBack), true
	default:
		return nil, false
	}
	return nil, true
}

func (t *Tab) regroup() {
	if !slices.ContainsFunc(t.items, func(item *core.Item) bool { return item.Call != nil }) {
		t.env.Say("There are no stopped calls to group")
		return
	}
	t.triage.by = map[string]string{"": "rule", "rule": "tool", "tool": "agent"}[t.triage.by]
	if t.env.Say("Calls are in order of arrival"); t.triage.by != "" {
		t.env.Say("Calls are grouped by " + t.triage.by)
	}
	t.fill()
}

// pick picks calls, or drops them if all of them were picked.
func (t *Tab) pick(items ...*core.Item) {
	picked := map[string]*core.Item{}
	maps.Copy(picked, t.triage.picked)
	all := !slices.ContainsFunc(items, func(item *core.Item) bool { return picked[item.ID] == nil })
	for _, item := range items {
		if picked[item.ID] = item; all {
			delete(picked, item.ID)
		}
	}
	t.triage.picked = picked
}

// triageHints are the list's keys on a call. With picks they are all that there is to say.
func (t *Tab) triageHints() []kit.Hint {
	pick := []kit.Hint{kit.HintAs("pick", keymap.Seen), kit.HintOf(keymap.PickGroup), kit.HintOf(keymap.GroupCalls)}
	if n := len(t.triage.picked); n > 0 {
		return append([]kit.Hint{
			kit.HintAs(fmt.Sprint("reject ", n), keymap.Reject), kit.HintAs(fmt.Sprint("send back ", n), keymap.SendBack), kit.HintAs("drop picks", keymap.Back),
		}, pick...)
	}
	if t.open.item.Call == nil {
		return nil
	}
	return append([]kit.Hint{kit.HintOf(keymap.Amend)}, pick...)
}

func (t *Tab) turnDownAll(picks []*core.Item, verdict core.Status) tea.Cmd {
	desk, calls := t.env.Desk, core.Plural(len(picks), "call")
	form := &kit.Form{Env: t.env, Title: "Reject " + calls, Verb: "reject", Input: kit.NewInput("Note:", "")}
	if verdict == core.SentBack {
		form.Title, form.Verb = "Send "+calls+" back", "send back"
	}
	form.Body = kit.PerWidth(func(width int) []styled.Line {
		lines := append(styled.Paragraphs("Each call's agent gets the same note.", themes.Style{}, width), styled.Line{})
		for _, item := range picks {
			lines = append(lines, styled.Spread(styled.New(item.ID+" ", themes.Accent.Bold()).Add(item.Summary, themes.Style{}), callCondition(item).Truncate(width/3), width))
		}
		return lines
	})
	form.Submit = func(note string) tea.Cmd {
		return kit.Commit(form, "Sending…", func() (core.Triage, error) { return desk.TurnDown(picks, verdict, note) }, func(result core.Triage) tea.Cmd {
			done := fmt.Sprintf("%s %s.", core.Plural(len(result.Decided), "call"), verdict.Words())
			if t.env.Confirm(done); len(result.Left) > 0 {
				t.env.Warn(done + " These changed after you picked them, and were left: " + strings.Join(result.Left, ", "))
			}
			t.items = slices.DeleteFunc(slices.Clone(t.items), func(item *core.Item) bool { return slices.Contains(result.Decided, item.ID) })
			t.triage.picked, t.open = nil, nil
			t.fill()
			return t.loader.Restart()
		})
	}
	return t.env.Open(form)
}

// amended turns to the revision of a call that the reviewer has just made.
func (t *Tab) amended(item *core.Item) tea.Cmd {
	t.items = append(slices.DeleteFunc(slices.Clone(t.items), func(other *core.Item) bool { return other.ID == item.ID }), item)
	t.open = nil
	t.fill()
	t.env.Confirm(fmt.Sprintf("Amended %s. Press %s to approve it.", item.ID, keymap.Approve.Key()))
	return t.loader.Restart()
}
