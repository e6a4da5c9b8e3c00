package core

import (
	"docket/core/item"
	"docket/core/stored"
	"docket/store"
)

// words returns a text of some author's as the actor may see it. Its own are whole: it
// may have to send them again.
func (filter readFilter) words(author stored.Actor, text string) string {
	if author.Name == filter.Workspace.Actor.Name && author.Reviewer == filter.Workspace.Actor.Reviewer {
		return text
	}
	return filter.Redact(text)
}

func (filter readFilter) message(m stored.Message) stored.Message {
	m.Text = filter.words(m.Author(), m.Text)
	return m
}

// getMessage returns a room's message, as the actor may see it.
func (filter readFilter) getMessage(tx *store.Tx, room string, seq int) stored.Message {
	m, _ := stored.Messages.Get(tx, stored.MessageKey(room, seq))
	return filter.message(m.Message)
}

// verdict screens what came with an item's verdict.
func (filter readFilter) verdict(it *item.Item) {
	if it.Note = filter.Redact(it.Note); filter.Active() && it.Verdict != nil {
		it.Verdict = new(*it.Verdict)
		it.Verdict.Note, it.Verdict.Evidence = it.Note, unquoted(it.Verdict.Evidence)
	}
}
