package print

import (
	"fmt"
	"strconv"
	"strings"

	"docket/core"
	"docket/core/item"
	"docket/core/phrase"
	"docket/core/room"
	"docket/core/stored"
	"docket/diffview/styled"
	"docket/themes"
)

func (p *Printer) messages(name string, messages []stored.Message) {
	for _, m := range messages {
		label := muted(fmt.Sprintf("%4d  ", m.Seq)).Add(m.From, themes.Text.Bold())
		if marks := m.Marks(); marks != "" {
			label = label.Add(" ("+marks+")", themes.Muted.Style())
		}
		p.block(label.Add(": ", themes.Style{}), m.Text)
		if m.Truncated {
			p.Sayf("      … the whole message: %s", p.Command("room", "read", name, "--since", strconv.Itoa(m.Seq-1), "--limit", "1"))
		}
	}
}

func (p *Printer) arrivals(name string, news item.Arrivals) {
	if news.ArrivedCount == 0 {
		return
	}
	title := "Arrived"
	if len(news.Arrived) < news.ArrivedCount {
		title += fmt.Sprintf(": the latest %d of %d", len(news.Arrived), news.ArrivedCount)
	}
	p.heading(title)
	p.messages(name, news.Arrived)
}

func (p *Printer) draft(draft *item.Draft) {
	facts := fmt.Sprintf("#%s · written at version %d · now at %d · %s", draft.Room, draft.Written, draft.Version, phrase.Plural(draft.Holds, "hold"))
	if draft.Thread != 0 {
		facts += fmt.Sprintf(" · in thread %d", draft.Thread)
	}
	if draft.Seq != 0 {
		facts += fmt.Sprintf(" · sent as message %d", draft.Seq)
	}
	p.Hint(facts)
	if draft.Arrivals != nil {
		p.arrivals(draft.Room, *draft.Arrivals)
	}
	p.heading("Draft")
	p.block(styled.Plain("  "), draft.Text)
}

// InboxItems prints a line for each item of an inbox.
func (p *Printer) InboxItems(items []core.InboxItem) {
	rows := make([][]styled.Line, len(items))
	for i, it := range items {
		kind := string(it.Kind)
		if it.Count > 1 {
			kind += fmt.Sprintf(" ×%d", it.Count)
		}
		if it.Acked {
			kind += " (acknowledged)"
		}
		rows[i] = []styled.Line{styled.New(it.ID, themes.Accent.Bold()), styled.Plain(kind), muted(it.Ref), muted(it.From), styled.Plain(it.Preview)}
	}
	p.table(rows)
}

// RoomList prints a line for each room.
func (p *Printer) RoomList(list room.List) {
	if len(list.Rooms) == 0 {
		p.Say("There are no rooms yet. A room exists from its first use: docket room send NAME TEXT")
	}
	var rows [][]styled.Line
	for _, r := range list.Rooms {
		var unread, review styled.Line
		if r.Unread > 0 {
			unread = styled.Plain(fmt.Sprintf("%d unread", r.Unread))
		}
		if r.Review {
			review = styled.New("review", themes.Warning.Style())
		}
		rows = append(rows, []styled.Line{
			styled.New("#"+r.Name, themes.Accent.Bold()), muted(fmt.Sprintf("version %d", r.Version)), unread, review, muted(strings.Join(r.Members, ", ")),
		})
	}
	p.table(rows)
}

// RoomPage prints a page of a room, or of one of its threads.
func (p *Printer) RoomPage(page room.Page, thread int) {
	p.line(styled.New("#"+page.Room, themes.Accent.Bold()).Add(fmt.Sprintf("  version %d", page.Version), themes.Muted.Style()))
	if page.Earlier > 0 {
		p.Sayf("… %d earlier: %s", page.Earlier, p.Command("room", "read", page.Room, "--since", "0"))
	}
	p.messages(page.Room, page.Messages)
	if more := []string{"room", "read", page.Room, "--since", page.Next}; page.Next != "" {
		if thread != 0 {
			more = append(more, "--thread", strconv.Itoa(thread))
		}
		p.Sayf("… more: %s", p.Command(more...))
	}
}

// Delivery prints what became of a message.
func (p *Printer) Delivery(done room.Delivery) {
	line := fmt.Sprintf("Sent to #%s as message %d.", done.Room, done.Version)
	switch {
	case done.Outcome != stored.Sent:
		line = fmt.Sprintf("%s is %s: you stayed silent, and there is nothing more to do.", done.Draft, done.Outcome)
	case done.Warning != "":
		p.line(styled.New(fmt.Sprintf("! Message %d in #%s stands as it was: %s.", done.Version, done.Room, done.Warning), themes.Warning.Style()))
		return
	case done.Repeated:
		line = fmt.Sprintf("This was sent to #%s before, as message %d.", done.Room, done.Version)
	case done.Forced:
		line += " It is marked as forced."
	}
	p.Success(line)
}

// InboxItem prints an item of an inbox in full.
func (p *Printer) InboxItem(it core.InboxItem) {
	head := it
	head.Preview = ""
	p.InboxItems([]core.InboxItem{head})
	if len(it.Messages) > 0 {
		p.messages(it.Room, it.Messages)
	} else {
		p.block(styled.Plain("  "), it.Text)
	}
}
