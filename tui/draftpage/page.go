// Package draftpage shows one revision of a draft: the room as its author saw it,
// what has arrived since, and the text that would be posted.
package draftpage

import (
	"fmt"
	"slices"
	"time"

	"docket/core/item"
	"docket/core/phrase"
	"docket/core/room"
	"docket/core/stored"
	"docket/diffview/styled"
	"docket/keymap"
	"docket/themes"
	"docket/tui/kit"

	tea "github.com/charmbracelet/bubbletea"
)

// Page implements kit.Page for a draft.
type Page struct {
	env  *kit.Env
	item *item.Item
	// context is what is on screen. It is loaded again when the item says that the room has moved.
	context *room.DraftContext
	problem error
	loading bool

	room, text           kit.Pager
	roomLines, textLines func(width int) []styled.Line
	// drawn is when the lines were worked out, since they tell ages.
	drawn             time.Time
	inText            bool
	head              []styled.Line
	width, roomHeight int
}

// New returns the page of a draft.
func New(env *kit.Env, it *item.Item) *Page { return &Page{env: env, item: it} }

// Refresh implements kit.Page.
func (p *Page) Refresh(it *item.Item) { p.item, p.problem = it, nil }

func (p *Page) load() tea.Cmd {
	if p.loading || p.problem != nil || p.context != nil && (p.context.Version >= p.item.Version || p.context.Seq != 0) {
		return nil
	}
	p.loading = true
	desk, id, rev := p.env.Desk, p.item.ID, p.item.Rev
	return kit.Do(p.env, func() (*room.DraftContext, error) { return desk.Rooms.DraftContext(id, rev) }, func(context *room.DraftContext, err error) tea.Cmd {
		if p.loading, p.problem = false, err; err == nil {
			p.context, p.drawn = context, time.Time{}
		}
		return nil
	})
}

// Layout implements kit.Page.
func (p *Page) Layout(width, height int) tea.Cmd {
	p.width, p.head = width, p.header(width-2)
	p.head = p.head[:min(len(p.head), max(1, height-4))]
	if p.context == nil {
		return p.load()
	}
	if now := p.env.Desk.Now(); now.Sub(p.drawn) > time.Minute {
		p.drawn, p.roomLines = now, kit.CacheByWidth(p.conversation)
		p.textLines = kit.CacheByWidth(func(width int) []styled.Line { return styled.Paragraphs(p.context.Text, themes.Text.Bold(), width) })
	}
	space, text, r := height-len(p.head)-2, p.textLines(width-2), p.roomLines(width-2)
	share := space / 2
	if p.inText {
		share = space - 2
	}
	p.text.Set(text, max(1, min(len(text), max(share, space-len(r)))))
	atEnd := p.room.AtEnd()
	p.roomHeight = max(0, min(len(r), space-len(p.text.Visible())))
	if p.room.Set(r, p.roomHeight); atEnd {
		p.room.Scroll(keymap.Bottom)
	}
	return p.load()
}

func (p *Page) header(width int) []styled.Line {
	it := p.item
	titled := *it
	if titled.Summary = "Message for #" + it.Room; it.Thread != 0 {
		titled.Summary += fmt.Sprintf(", in thread %d", it.Thread)
	}
	facts := fmt.Sprintf("Written at version %d · the room is at %d", it.Written, it.Version)
	if it.Holds > 0 {
		facts += " · held " + kit.Times(it.Holds)
	}
	if !it.Expires.IsZero() {
		facts += " · expires in " + kit.Age(it.Expires, p.env.Desk.Now())
	}
	lines := []styled.Line{kit.Title(&titled, width)}
	switch {
	case it.Status != stored.Held:
	case it.Review:
		lines = append(lines, kit.Marked("!", themes.Warning, "Every agent message in this room waits for you").Wrap(width)...)
	default:
		lines = append(lines, kit.Marked("!", themes.Warning, "The room moved while "+it.Agent+" wrote. It may still revise or drop this").Wrap(width)...)
	}
	if line, decided := kit.LastVerdict(it); decided {
		lines = append(lines, line)
	}
	return append(lines, kit.Muted(facts).Wrap(width)...)
}

func (p *Page) conversation(width int) []styled.Line {
	var lines []styled.Line
	next := 1
	add := func(messages []stored.Message) {
		for _, m := range messages {
			if m.Seq > next {
				lines = append(lines, kit.Muted("    ⋯ "+phrase.Plural(m.Seq-next, "message")+": see the Rooms tab"))
			}
			lines, next = append(lines, kit.MessageLines(m, p.drawn, width)...), m.Seq+1
		}
	}
	if add(p.context.Before); len(lines) == 0 {
		lines = append(lines, kit.Muted("The room was empty."))
	}
	if len(p.context.After) > 0 {
		lines = append(lines, kit.Divider(phrase.Plural(p.context.Version-p.context.Written, "message")+" arrived after "+p.item.Agent+" read the room", themes.Warning, width))
		add(p.context.After)
	}
	return lines
}

// Render implements kit.Page.
func (p *Page) Render(focused bool) []kit.Row {
	switch {
	case p.problem != nil:
		return append(kit.PaddedRows(p.head...), kit.Banner(kit.ErrorText(p.problem), p.width)...)
	case p.context == nil:
		return kit.PaddedRows(p.head...)
	}
	return slices.Concat(kit.PaddedRows(p.head...),
		[]kit.Row{kit.Rule(kit.PaneTitle("#"+p.item.Room, focused && !p.inText), kit.Muted(p.room.More()), p.width)}, kit.PaddedRows(p.room.Visible()...),
		[]kit.Row{kit.Rule(kit.PaneTitle("Draft by "+p.item.Agent, focused && p.inText), kit.Muted(p.text.More()), p.width)}, kit.PaddedRows(p.text.Visible()...))
}

// Focus implements kit.Page.
func (p *Page) Focus(last bool) { p.inText = last }

// Act implements kit.Page.
func (p *Page) Act(action keymap.Action) (tea.Cmd, bool) {
	pager := &p.room
	if p.inText {
		pager = &p.text
	}
	switch isMove, moved := pager.Scroll(action); {
	case isMove && !moved:
		p.env.Say(kit.EdgeMessage(action))
	case isMove:
	case action == keymap.NextPane && !p.inText, action == keymap.PrevPane && p.inText:
		p.inText = !p.inText
	case action == keymap.Copy && p.context != nil:
		return p.env.Copy(p.context.Text), true
	default:
		return nil, false
	}
	return nil, true
}

// Mouse implements kit.Page.
func (p *Page) Mouse(m kit.Mouse) tea.Cmd {
	onText := m.Y > len(p.head)+p.roomHeight
	switch {
	case m.Wheel == keymap.None:
		p.inText = onText
	case onText:
		p.text.Scroll(m.Wheel)
	default:
		p.room.Scroll(m.Wheel)
	}
	return nil
}

// Hints implements kit.Page.
func (p *Page) Hints() []kit.Hint {
	if p.room.More()+p.text.More() == "" {
		return []kit.Hint{kit.HintOf(keymap.Copy)}
	}
	return []kit.Hint{kit.HintAs("scroll", keymap.Down, keymap.Up), kit.HintOf(keymap.NextPane)}
}

// Approve implements kit.Page. The approval names the room as the dialog shows it.
func (p *Page) Approve(done func(*item.Item) tea.Cmd) tea.Cmd {
	it, context, desk := p.item, p.context, p.env.Desk
	if context == nil {
		return p.env.Say("The room is not on screen yet")
	}
	form := &kit.Form{Env: p.env, Title: fmt.Sprintf("Post %s to #%s", it.ID, it.Room), Verb: "post", MustScrollToEnd: true}
	form.Body = kit.CacheByWidth(func(width int) []styled.Line {
		var latest []styled.Line
		all := slices.Concat(context.Before, context.After)
		for _, m := range all[max(0, len(all)-3):] {
			latest = append(latest, kit.LimitRows(kit.MessageLines(m, desk.Now(), width), 3, width, "…")...)
		}
		return slices.Concat(kit.Section(fmt.Sprintf("After version %d", context.Version), latest),
			kit.Section("This posts, from "+it.Agent, styled.Paragraphs(context.Text, themes.Style{}, width)))[1:]
	})
	form.Submit = func(string) tea.Cmd {
		return kit.Commit(form, "Posting…", func() (*item.Item, error) {
			return desk.Approve(item.Approval{ID: it.ID, Rev: it.Rev, Seen: &context.Version})
		}, done)
	}
	return p.env.Open(form)
}
