package core

import (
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
func (s screen) verdict(item *Item) {
	if item.Note = s.Redact(item.Note); s.Active() && item.Verdict != nil {
		item.Verdict = new(*item.Verdict)
		item.Verdict.Note, item.Verdict.Evidence = item.Note, unquoted(item.Verdict.Evidence)
	}
}
