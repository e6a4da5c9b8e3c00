package queue

import (
	"fmt"
	"slices"

	"docket/core/item"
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
	return t.rejectOrSendBack(o.item, action == keymap.SendBack)
}

// rejectOrSendBack opens the dialog that rejects an item, or sends it back.
func (t *Tab) rejectOrSendBack(it *item.Item, sendBack bool) tea.Cmd {
	notes, desk, done := t.notesOn(it), t.env.Desk, t.afterVerdict(it.ID)
	form := &kit.Form{Env: t.env, Title: "Reject " + it.ID, Verb: "reject", Input: kit.NewTextArea("Note:", notes.Note), AtBottom: true}
	lead := fmt.Sprintf("Nothing will be written, and %s is told. A note is optional.", it.Agent)
	if it.Call != nil {
		lead = fmt.Sprintf("The call stays stopped, and %s is told. A note is optional.", it.Agent)
	}
	if sendBack {
		form.Title, form.Verb, lead = "Send "+it.ID+" back", "send back", fmt.Sprintf("Tell %s what should change.", it.Agent)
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
			if form.Problem = "Write a note."; it.Edit != nil {
				form.Problem = "Write a note, or go back and comment on a place with " + keymap.Comment.Key() + "."
			}
			return nil
		}
		return kit.Commit(form, "Sending…", func() (*item.Item, error) {
			if sendBack {
				return desk.SendBack(it.ID, it.Rev, feedback)
			}
			items, err := desk.Reject([]string{it.ID}, it.Rev, feedback)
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
		lines = append(lines, kit.Marked("●", themes.Accent, place.Name(c.Path, c.Locator)).Add("  "+kit.OneLine(c.Text), themes.Style{}))
	}
	return lines
}

// afterVerdict picks what comes next while the item still has its place: a load may
// see the verdict, and move the item, before the dialog hears of it.
func (t *Tab) afterVerdict(id string) func(*item.Item) tea.Cmd {
	next := t.nextWaiting(id)
	return func(it *item.Item) tea.Cmd {
		if now := t.find(next); now == nil || !now.Status.Waiting() {
			next = t.nextWaiting(id)
		}
		return t.decided(it, next)
	}
}

// decided takes the reviewer's own verdict, and moves on to what waits next.
func (t *Tab) decided(it *item.Item, next string) tea.Cmd {
	t.env.Confirm(outcome(it))
	t.notesOn(it).Feedback = stored.Feedback{}
	// A load may have seen the verdict already, or even the revision that answers it.
	t.items = slices.DeleteFunc(slices.Clone(t.items), func(other *item.Item) bool { return other.ID == it.ID })
	if it.Kind.Queued(it.Status) {
		t.items = append(t.items, it)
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
	for _, it := range t.listed() {
		if it.ID == id {
			passed = true
		} else if it.Status.Waiting() {
			if next = it.ID; passed {
				break
			}
		}
	}
	return next
}

func outcome(it *item.Item) string {
	switch it.Status {
	case stored.Approved, stored.Used:
		if it.Call != nil {
			return fmt.Sprintf("Approved %s: %s may make this call once.", it.ID, it.Agent)
		}
		return fmt.Sprintf("Approved %s: %s written.", it.ID, phrase.Plural(len(it.Changes), "file"))
	case stored.Sent:
		return fmt.Sprintf("Posted %s to #%s.", it.ID, it.Room)
	case stored.Rejected:
		return fmt.Sprintf("Rejected %s. Nothing was written.", it.ID)
	}
	return fmt.Sprintf("Sent %s back to %s.", it.ID, it.Agent)
}
