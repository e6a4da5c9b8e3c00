package cli

import (
	"fmt"
	"strconv"

	"docket/core"
	"docket/core/item"
	"docket/core/phrase"
	"docket/core/stored"
	"docket/diffview/styled"
	"docket/themes"
)

func (p *printer) messages(room string, messages []stored.Message) {
	for _, m := range messages {
		label := muted(fmt.Sprintf("%4d  ", m.Seq)).Add(m.From, themes.Text.Bold())
		if marks := m.Marks(); marks != "" {
			label = label.Add(" ("+marks+")", themes.Muted.Style())
		}
		p.block(label.Add(": ", themes.Style{}), m.Text)
		if m.Truncated {
			p.sayf("      … the whole message: %s", p.command("room", "read", room, "--since", strconv.Itoa(m.Seq-1), "--limit", "1"))
		}
	}
}

func (p *printer) arrivals(room string, news item.Arrivals) {
	if news.ArrivedCount == 0 {
		return
	}
	title := "Arrived"
	if len(news.Arrived) < news.ArrivedCount {
		title += fmt.Sprintf(": the latest %d of %d", len(news.Arrived), news.ArrivedCount)
	}
	p.heading(title)
	p.messages(room, news.Arrived)
}

func (p *printer) draft(draft *item.Draft) {
	facts := fmt.Sprintf("#%s · written at version %d · now at %d · %s", draft.Room, draft.Written, draft.Version, phrase.Plural(draft.Holds, "hold"))
	if draft.Thread != 0 {
		facts += fmt.Sprintf(" · in thread %d", draft.Thread)
	}
	if draft.Seq != 0 {
		facts += fmt.Sprintf(" · sent as message %d", draft.Seq)
	}
	p.line(muted(facts))
	if draft.Arrivals != nil {
		p.arrivals(draft.Room, *draft.Arrivals)
	}
	p.heading("Draft")
	p.block(styled.Plain("  "), draft.Text)
}

func (p *printer) decidedDraft(item *item.Item) {
	if item.Status == stored.Sent {
		p.line(styled.New(fmt.Sprintf("✓ %s was posted to #%s as message %d.", item.ID, item.Room, item.Seq), themes.Good.Style()))
	} else {
		p.sayf("%s was %s by %s. Nothing was posted.", item.ID, item.Status.Words(), item.Verdict.By)
	}
}

func (p *printer) inboxItems(items []core.InboxItem) {
	rows := make([][]styled.Line, len(items))
	for i, item := range items {
		kind := string(item.Kind)
		if item.Count > 1 {
			kind += fmt.Sprintf(" ×%d", item.Count)
		}
		if item.Acked {
			kind += " (acknowledged)"
		}
		rows[i] = []styled.Line{styled.New(item.ID, themes.Accent.Bold()), styled.Plain(kind), muted(item.Ref), muted(item.From), styled.Plain(item.Preview)}
	}
	p.table(rows)
}
