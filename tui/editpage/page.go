// Package editpage shows one revision of an edit: what is asked, what is wrong,
// what changes, and on what evidence.
package editpage

import (
	"fmt"
	"slices"

	"docket/core/item"
	"docket/diffview/styled"
	"docket/diffview/view"
	"docket/keymap"
	"docket/tui/kit"

	tea "github.com/charmbracelet/bubbletea"
)

// Page implements kit.Page for an edit.
type Page struct {
	// Reworked takes a revision that the reviewer makes here. Without it they can make none.
	Reworked func(*item.Item) tea.Cmd

	env   *kit.Env
	item  *item.Item
	notes *kit.Notes
	seen  Seen

	// files are those on screen: the whole edit's, or its latest round's. round is nil until it is asked for.
	files, whole, round []*file
	at                  int
	// loading is set while a diff is being worked out.
	loading bool
	// resumed is where the cursor goes once the file on screen has its view.
	resumed *view.Anchor

	evidence   kit.List
	inEvidence bool
	viewKeys   kit.ViewKeys
	// lastComment is the number of the comment last stepped to, or 0.
	lastComment int

	// top is the rows above the diff, as last laid out.
	top                             []kit.Row
	width, viewHeight, evidenceRows int
}

// New returns the page of an edit. notes is nil for one that is only looked back on.
func New(env *kit.Env, it *item.Item, notes *kit.Notes, seen Seen) *Page {
	p := &Page{env: env, item: it, notes: notes, seen: seen, viewKeys: kit.ViewKeys{Env: env}}
	p.whole = filesOf(it.Changes)
	p.files = p.whole
	for _, change := range it.Ticks {
		if _, known := seen[change]; !known {
			seen[change] = progress{marked: true}
		}
	}
	return p
}

// Refresh implements kit.Page.
func (p *Page) Refresh(it *item.Item) { p.item = it }

func (p *Page) file() *file { return p.files[p.at] }

// Layout implements kit.Page.
func (p *Page) Layout(width, height int) tea.Cmd {
	p.width = width
	p.fillEvidence()
	p.top = slices.Concat(kit.Rows(p.header(height)...), p.fileRows(height))
	// Whatever else gives way, the diff keeps half of a small pane.
	p.top = p.top[:min(len(p.top), (height+1)/2)]
	room := height - len(p.top)
	// At rest, one row is enough to say that more was read than cited, and sums take none from a small diff.
	p.evidenceRows = min(p.evidence.Rows()-max(0, len(p.item.Uncited)-1)-p.computedRows(height), max(2, height/5))
	if p.inEvidence {
		p.evidenceRows = min(p.evidence.Rows(), max(2, room*2/3))
	}
	p.evidenceRows = max(0, min(p.evidenceRows, room-2))
	p.evidence.Layout(p.evidenceRows)
	p.viewHeight = max(1, room-1-p.evidenceRows)
	if f := p.file(); f.view != nil {
		f.view.Layout(width, p.viewHeight, p.env.ViewOptions())
		f.view.Mark(p.anchors(f))
		if p.resumed != nil {
			f.view.GoTo(*p.resumed)
			f.view.Select(false)
			p.resumed = nil
		}
	}
	return p.loadNext()
}

// Render implements kit.Page.
func (p *Page) Render(focused bool) []kit.Row {
	var diff []styled.Line
	switch f := p.file(); {
	case f.view == nil:
		diff = p.unloadedLines(f)
	case p.env.Dialog() == nil || p.seen[f.change].looked: // One that loads under a dialog has not been seen.
		diff = f.view.Render(focused && !p.inEvidence)
		p.seen.noteDrawn(f)
	}
	rows := slices.Concat(p.top, kit.Rows(styled.Block(diff, p.width, p.viewHeight)...))
	if i := slices.IndexFunc(p.top, func(row kit.Row) bool { return row.Rule }); i >= 0 {
		rows[i] = p.fileRule(focused && !p.inEvidence)
	}
	cursor := kit.NoCursor
	if focused && p.inEvidence {
		cursor = kit.FocusedCursor
	}
	return slices.Concat(rows, []kit.Row{p.evidenceRule(cursor != kit.NoCursor)}, p.evidence.Render(p.width, cursor))
}

// Focus implements kit.Page.
func (p *Page) Focus(last bool) { p.inEvidence = last && len(p.entries()) > 0 }

// Act implements kit.Page.
func (p *Page) Act(action keymap.Action) (tea.Cmd, bool) {
	switch {
	case action == keymap.Details:
		return p.env.Show("All about "+p.item.ID, p.details), true
	case action == keymap.Open:
		return p.openOutside(), true
	case action == keymap.FigureSources:
		return p.openSources(p.figuresInHand()), true
	case action == keymap.Since:
		return p.toggleRound(), true
	case action == keymap.Rebase, action == keymap.Reapply:
		return p.rework(action), true
	case action == keymap.NextPane && !p.inEvidence:
		p.Focus(true)
		return nil, p.inEvidence
	case p.inEvidence && (action == keymap.PrevPane || action == keymap.Back):
		p.inEvidence = false
		return nil, true
	case action == keymap.NextPane, action == keymap.PrevPane:
		return nil, false
	case p.inEvidence:
		if cmd, taken := p.actOnEvidence(action); taken {
			return cmd, true
		}
	}
	cmd, taken := p.actOnDiff(action)
	p.inEvidence = p.inEvidence && !taken
	return cmd, taken
}

// Mouse implements kit.Page.
func (p *Page) Mouse(m kit.Mouse) tea.Cmd {
	inView, inEvidence := m.From(0, len(p.top)), m.From(0, len(p.top)+p.viewHeight+1)
	switch click := m.Wheel == keymap.None; {
	case inEvidence.Y >= -1:
		again := p.inEvidence
		before := p.evidence.Index()
		if p.evidence.Mouse(inEvidence) && again && before == p.evidence.Index() {
			return p.openEntry()
		}
		p.Focus(click || p.inEvidence)
	case inView.Y >= 0 && p.file().view != nil:
		p.inEvidence = p.inEvidence && !click
		kit.PassMouse(p.file().view, inView)
	case click:
		p.inEvidence = false
		if i, hit := p.fileAt(m); hit {
			p.switchTo(i)
		}
	}
	return nil
}

// Hints implements kit.Page.
func (p *Page) Hints() []kit.Hint {
	if p.inEvidence {
		word := "open the source"
		if p.entry().comment != nil || p.entry().figure != nil {
			word = "go to the place"
		}
		return slices.Concat([]kit.Hint{kit.HintAs(word, keymap.Enter)}, p.sourceHints(), []kit.Hint{kit.HintOf(keymap.Down, keymap.Up), kit.HintOf(keymap.Copy), kit.HintOf(keymap.NextPane)})
	}
	var hints []kit.Hint
	if p.reworkable() && p.conflicted() {
		hints = append(hints, kit.HintOf(keymap.Rebase))
	}
	if p.offersReapply() {
		hints = append(hints, kit.HintOf(keymap.Reapply))
	}
	if p.inRound() {
		hints = append(hints, kit.HintAs("whole edit", keymap.Since))
	} else if p.item.Reviewed > 0 {
		hints = append(hints, kit.HintAs(fmt.Sprint("since rev ", p.item.Reviewed), keymap.Since))
	}
	if slices.ContainsFunc(p.files, p.unshown) {
		hints = append(hints, kit.HintOf(keymap.NextUnshown))
	}
	if p.takesComments() {
		hints = append(hints, kit.HintOf(keymap.Comment))
	}
	hints = append(append(hints, kit.HintOf(keymap.PrevChange, keymap.NextChange)), p.sourceHints()...)
	if len(p.files) > 1 {
		hints = append(hints, kit.HintOf(keymap.PrevFile, keymap.NextFile))
	}
	if p.evidence.Len() > 0 {
		hints = append(hints, kit.HintAs("evidence", keymap.NextPane))
	}
	if word := sectionWord(p.file().diff.Format); word != "" {
		hints = append(hints, kit.HintAs(word, keymap.PrevSection, keymap.NextSection))
	}
	if p.file().hasDetail() {
		hints = append(hints, kit.HintAs("whole cell", keymap.Enter))
	}
	if p.takesComments() {
		hints = append(hints, kit.HintOf(keymap.Amend), kit.HintOf(keymap.LeaveOut), kit.HintOf(keymap.Select))
	}
	return append(hints, kit.HintOf(keymap.Open), kit.HintOf(keymap.Search), kit.HintOf(keymap.Details), kit.HintOf(keymap.Unfold))
}

func sectionWord(format string) string {
	return map[string]string{"xlsx": "sheet", "xlsm": "sheet", "pptx": "slide", "pdf": "page"}[format]
}
