package queue

import (
	"fmt"
	"slices"

	"docket/core"
	"docket/core/phrase"
	"docket/core/place"
	"docket/core/stored"
	"docket/diffview/styled"
	"docket/keymap"
	"docket/themes"
	"docket/tui/kit"

	tea "github.com/charmbracelet/bubbletea"
)

// verdict starts one, unless the reviewer has yet to see what it would be about.
func (t *Tab) verdict(action keymap.Action) tea.Cmd {
	o := t.open
	again := fmt.Sprintf("Look it over, then press %s again to %s it.", action.Key(), action.Binding().Short)
	if action == keymap.SendBack {
		again = fmt.Sprintf("Look it over, then press %s again to send it back.", action.Key())
	}
	switch {
	case o.left:
		return t.env.Warn(o.ending)
	case o.newer != nil:
		t.showNewer()
		return t.env.Warn(fmt.Sprintf("This is revision %d, which you had not seen. %s", t.open.item.Rev, again))
	case !o.shown:
		t.enter(false)
		return t.env.Say(fmt.Sprintf("This is %s. %s", o.item.ID, again))
	case o.item.Status == stored.SentBack && action != keymap.Reject:
		return t.env.Say(fmt.Sprintf("This was sent back, and waits for %s to revise it. You can still reject it.", o.item.Agent))
	case action == keymap.Approve:
		return o.page.Approve(t.afterVerdict(o.item.ID))
	}
	return t.turnDown(o.item, action == keymap.SendBack)
}

// turnDown opens the dialog that rejects an item, or sends it back.
func (t *Tab) turnDown(item *core.Item, sendBack bool) tea.Cmd {
	notes, desk, done := t.notesOn(item), t.env.Desk, t.afterVerdict(item.ID)
	form := &kit.Form{Env: t.env, Title: "Reject " + item.ID, Verb: "reject", Input: kit.NewInput("Note:", notes.Note), Low: true}
	lead := fmt.Sprintf("Nothing will be written, and %s is told. A note is optional.", item.Agent)
	if item.Call != nil {
		lead = fmt.Sprintf("The call stays stopped, and %s is told. A note is optional.", item.Agent)
	}
	if sendBack {
		form.Title, form.Verb, lead = "Send "+item.ID+" back", "send back", fmt.Sprintf("Tell %s what should change.", item.Agent)
	}
	form.Body = func(width int) []styled.Line { return feedbackLines(lead, notes.Comments, width) }
	form.Cancel = func(text string) tea.Cmd {
		if text == notes.Note {
			return nil
		}
		notes.Note = text
		return notes.Keep(t.env)
	}
	form.Submit = func(text string) tea.Cmd {
		feedback := notes.Copy()
		if feedback.Note = text; sendBack && text == "" && len(feedback.Comments) == 0 {
			if form.Problem = "Write a note."; item.Edit != nil {
				form.Problem = "Write a note, or go back and comment on a place with " + keymap.Comment.Key() + "."
			}
			return nil
		}
		return kit.Commit(form, "Sending…", func() (*core.Item, error) {
			if sendBack {
				return desk.SendBack(item.ID, item.Rev, feedback)
			}
			items, err := desk.Reject([]string{item.ID}, item.Rev, feedback)
			if err != nil {
				return nil, err
			}
			return items[0], nil
		}, done)
	}
	return t.env.Open(form)
}

func feedbackLines(lead string, comments []stored.Comment, width int) []styled.Line {
	if len(comments) > 0 {
		lead += " It goes with " + phrase.Plural(len(comments), "comment") + ":"
	}
	lines := styled.Paragraphs(lead, themes.Style{}, width)
	for _, c := range comments {
		lines = append(lines, kit.Marked("●", themes.Accent, place.Name(c.Path, c.Locator)).Add("  "+kit.Brief(c.Text), themes.Style{}))
	}
	return lines
}

// afterVerdict picks what comes next while the item still has its place: a load may
// see the verdict, and move the item, before the dialog hears of it.
func (t *Tab) afterVerdict(id string) func(*core.Item) tea.Cmd {
	next := t.nextWaiting(id)
	return func(item *core.Item) tea.Cmd {
		if now := t.find(next); now == nil || !now.Status.Waiting() {
			next = t.nextWaiting(id)
		}
		return t.decided(item, next)
	}
}

// decided takes the reviewer's own verdict, and moves on to what waits next.
func (t *Tab) decided(item *core.Item, next string) tea.Cmd {
	t.env.Confirm(outcome(item))
	t.notesOn(item).Feedback = stored.Feedback{}
	// A load may have seen the verdict already, or even the revision that answers it.
	t.items = slices.DeleteFunc(slices.Clone(t.items), func(other *core.Item) bool { return other.ID == item.ID })
	if item.Kind.Queued(item.Status) {
		t.items = append(t.items, item)
	}
	t.list.Select(next)
	t.open = nil
	t.fill()
	t.inItem = t.inItem && t.open != nil
	return t.loader.Restart()
}

// nextWaiting returns the first waiting item after one in the list, or else the last before it.
func (t *Tab) nextWaiting(id string) string {
	next, passed := "", false
	for _, item := range t.listed() {
		if item.ID == id {
			passed = true
		} else if item.Status.Waiting() {
			if next = item.ID; passed {
				break
			}
		}
	}
	return next
}

func outcome(item *core.Item) string {
	switch item.Status {
	case stored.Approved, stored.Used:
		if item.Call != nil {
			return fmt.Sprintf("Approved %s: %s may make this call once.", item.ID, item.Agent)
		}
		return fmt.Sprintf("Approved %s: %s written.", item.ID, phrase.Plural(len(item.Changes), "file"))
	case stored.Sent:
		return fmt.Sprintf("Posted %s to #%s.", item.ID, item.Room)
	case stored.Rejected:
		return fmt.Sprintf("Rejected %s. Nothing was written.", item.ID)
	}
	return fmt.Sprintf("Sent %s back to %s.", item.ID, item.Agent)
}
