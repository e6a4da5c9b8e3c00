package core

import (
	"docket/core/item"
	"docket/core/stored"
	"docket/store"
)

// words returns a text of some author's as the actor may see it. Its own are whole: it
// may have to send them again.
func (s screen) words(author stored.Actor, text string) string {
	if author.Name == s.desk.actor.Name && author.Reviewer == s.desk.actor.Reviewer {
		return text
	}
	return s.Redact(text)
}

func (s screen) message(m stored.Message) stored.Message {
	m.Text = s.words(m.Author(), m.Text)
	return m
}

// getMessage returns a room's message, as the actor may see it.
func (s screen) getMessage(tx *store.Tx, room string, seq int) stored.Message {
	m, _ := stored.Messages.Get(tx, stored.MessageKey(room, seq))
	return s.message(m.Message)
}

// verdict screens what came with an item's verdict.
func (s screen) verdict(it *item.Item) {
	if it.Note = s.Redact(it.Note); s.Active() && it.Verdict != nil {
		it.Verdict = new(*it.Verdict)
		it.Verdict.Note, it.Verdict.Evidence = it.Note, unquoted(it.Verdict.Evidence)
	}
}
