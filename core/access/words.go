package access

import (
	"docket/core/item"
	"docket/core/stored"
	"docket/store"
)

// Words returns a text of some author's as the actor may see it. Its own are whole: it
// may have to send them again.
func (filter Filter) Words(author stored.Actor, text string) string {
	if author.Name == filter.Workspace.Actor.Name && author.Reviewer == filter.Workspace.Actor.Reviewer {
		return text
	}
	return filter.Redact(text)
}

func (filter Filter) Message(m stored.Message) stored.Message {
	m.Text = filter.Words(m.Author(), m.Text)
	return m
}

// GetMessage returns a room's message, as the actor may see it.
func (filter Filter) GetMessage(tx *store.Tx, room string, seq int) stored.Message {
	m, _ := stored.Messages.Get(tx, stored.MessageKey(room, seq))
	return filter.Message(m.Message)
}

// Verdict screens what came with an item's verdict.
func (filter Filter) Verdict(it *item.Item) {
	if it.Note = filter.Redact(it.Note); filter.Active() && it.Verdict != nil {
		it.Verdict = new(*it.Verdict)
		it.Verdict.Note, it.Verdict.Evidence = it.Note, unquoted(it.Verdict.Evidence)
	}
}
