package queue

import (
	"fmt"
	"slices"

	"docket/core/item"
	"docket/core/stored"
	"docket/keymap"
	"docket/tui/callpage"
	"docket/tui/draftpage"
	"docket/tui/editpage"
	"docket/tui/kit"

	tea "github.com/charmbracelet/bubbletea"
)

// An opened item is one version of it, on its page. It never turns into another
// version under the reviewer's eyes: a banner says that there is one.
type opened struct {
	item *item.Item
	page kit.Page
	// shown is set once the page has been on screen.
	shown bool
	// newer is a later version that the reviewer has not turned to yet.
	newer *item.Item
	// left is set once the item has left the queue by someone else's act, and ending says how.
	left   bool
	ending string
	// remark says what has just moved within this version. The next key clears it.
	remark string
}

// openItem returns an item's page, with the reviewer's place in it if it was open lately.
func (t *Tab) openItem(it *item.Item) *opened {
	const kept = 4
	var o *opened
	if i := slices.IndexFunc(t.recent, func(o *opened) bool { return o.item.ID == it.ID && o.item.Rev == it.Rev }); i >= 0 {
		o = t.recent[i]
		t.recent = slices.Delete(t.recent, i, i+1)
		*o = opened{item: it, page: o.page, shown: o.shown}
		o.page.Refresh(it)
		o.page.Focus(false)
	} else {
		o = &opened{item: it, page: t.newPage(it)}
	}
	t.recent = append(t.recent[max(0, len(t.recent)-kept+1):], o)
	return o
}

func (t *Tab) newPage(it *item.Item) kit.Page {
	if it.Draft != nil {
		return draftpage.New(t.env, it)
	}
	if it.Call != nil {
		return callpage.New(t.env, it, t.amended)
	}
	page := editpage.New(t.env, it, t.notesOn(it), t.seen)
	page.Reworked = t.amended
	return page
}

func (t *Tab) notesOn(it *item.Item) *kit.Notes {
	if t.notes[it.ID] == nil {
		t.notes[it.ID] = &kit.Notes{ID: it.ID, Feedback: it.Unsent}
	}
	return t.notes[it.ID]
}

// follow brings the opened item up to date with the queue.
func (t *Tab) follow(o *opened) tea.Cmd {
	switch now := t.find(o.item.ID); {
	case now == nil && !o.left:
		o.left, o.newer, o.ending = true, nil, o.item.ID+" has left the queue."
		id := o.item.ID
		return kit.Do(t.env, func() (*item.Item, error) { return t.env.Desk.Item(id, 0) }, func(it *item.Item, err error) tea.Cmd {
			if err == nil && o.left {
				o.ending = ending(it)
			}
			return nil
		})
	case now == nil:
	case now.Rev != o.item.Rev && o.shown:
		o.left, o.newer = false, now
	case now.Rev != o.item.Rev:
		t.open = t.openItem(now)
	default:
		if remark := describeChange(o.item, now); remark != "" && o.shown {
			o.remark = remark
		}
		o.left, o.item = false, now
		o.page.Refresh(now)
	}
	return nil
}

func ending(it *item.Item) string {
	if it.Verdict == nil || it.Verdict.Rev != it.Rev || it.Verdict.Status != it.Status && it.Verdict.Status != stored.Approved {
		return fmt.Sprintf("%s has just left the queue, as %s.", it.ID, it.Status.Words())
	}
	return fmt.Sprintf("%s has just been %s by %s.", it.ID, it.Verdict.Status.Words(), it.Verdict.By)
}

func describeChange(before, now *item.Item) string {
	switch {
	case before.Status != now.Status && now.Status == stored.SentBack:
		return ending(now)
	case before.Draft != nil && before.Version != now.Version:
		return "A new message has just arrived in #" + now.Room + "."
	case before.Edit != nil && before.Saw != now.Saw:
		return "A file that this edit changes or cites has just changed."
	}
	return ""
}

func (t *Tab) banner() []kit.Row {
	o, text := t.open, t.open.remark
	switch {
	case o.left:
		text = o.ending
	case o.newer != nil:
		text = fmt.Sprintf("Revision %d has arrived. This is still revision %d: press %s to see the new one.", o.newer.Rev, o.item.Rev, keymap.Enter.Key())
	case text == "":
		return nil
	}
	rows := kit.Banner(text, t.pageWidth())
	return rows[:min(len(rows), max(1, t.height/4))]
}

func (t *Tab) showNewer() {
	t.open = t.openItem(t.open.newer)
	t.enter(false)
}

// amended turns to the revision that the reviewer has just made.
func (t *Tab) amended(it *item.Item) tea.Cmd {
	t.items = append(slices.DeleteFunc(slices.Clone(t.items), func(other *item.Item) bool { return other.ID == it.ID }), it)
	before := t.open
	t.open = nil
	if t.fill(); before != nil && t.open != nil && t.open.item.ID == before.item.ID && t.open.page != before.page {
		if page, ok := t.open.page.(*editpage.Page); ok {
			page.Resume(before.page.(*editpage.Page))
		}
	}
	t.env.Confirm(fmt.Sprintf("Amended %s. Press %s to approve it.", it.ID, keymap.Approve.Key()))
	return t.loader.Restart()
}
