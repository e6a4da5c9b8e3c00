package stored

import (
	"strconv"
	"strings"
	"time"

	"docket/core/stop"
	"docket/core/withhold"
	"docket/store"
)

// A Room is the head of a conversation.
type Room struct {
	Name string `json:"name"`
	// Version counts the room's messages.
	Version int       `json:"version"`
	Updated time.Time `json:"updated"`
}

// CheckVersion refuses a version that the room has not had.
func (room Room) CheckVersion(version int) error {
	if version < 0 || version > room.Version {
		return stop.Errorf(stop.CodeInvalid, "%d is not a version of #%s, which is at version %d. Read the room first", version, room.Name, room.Version)
	}
	return nil
}

// A Member is one who has read a room, or is in it.
type Member struct {
	Name   string `json:"name"`
	Person bool   `json:"person,omitempty"`
	Joined bool   `json:"joined,omitempty"`
	// Left mutes the room's threads, until the next join or send.
	Left bool `json:"left,omitempty"`
	// Marker is the version last read, and Sent counts the member's messages.
	Marker int `json:"marker"`
	Sent   int `json:"sent"`
}

// MemberKey keeps a person apart from an agent of the same name.
func MemberKey(room string, who Actor) string {
	return store.Key(room, who.Name, strconv.FormatBool(who.Reviewer))
}

// A Message is one entry of a room.
type Message struct {
	Seq  int    `json:"seq"`
	From string `json:"from"`
	Text string `json:"text"`
	// Thread is the first message of the thread that this one answers in, or 0.
	Thread int `json:"thread"`
	// Forced marks a message whose author chose to skip the version check.
	Forced bool      `json:"forced"`
	At     time.Time `json:"at"`
	// Person is set when a person wrote it, so that no agent can pass for one.
	Person     bool   `json:"person,omitempty"`
	ApprovedBy string `json:"approved_by,omitempty"`
	// Truncated is set in an answer that gives only the start of Text.
	Truncated bool `json:"truncated,omitempty"`
}

// Author is who wrote the message.
func (m Message) Author() Actor { return Actor{Name: m.From, Reviewer: m.Person} }

// Cut returns the message with at most so many bytes of its text.
func (m Message) Cut(bytes int) Message {
	if len(m.Text) > bytes {
		m.Text, m.Truncated = withhold.Cut(m.Text, bytes), true
	}
	return m
}

// AnswerSize is about what the message takes in an answer.
func (m Message) AnswerSize() int {
	const envelope = 90
	return envelope + len(m.From) + len(m.Text)
}

// Marks says in a few words what sets a message apart, or is "".
func (m Message) Marks() string {
	var marks []string
	if m.Person {
		marks = append(marks, "person")
	}
	if m.Thread != 0 {
		marks = append(marks, "thread "+strconv.Itoa(m.Thread))
	}
	if m.Forced {
		marks = append(marks, "forced")
	}
	if m.ApprovedBy != "" {
		marks = append(marks, "approved by "+m.ApprovedBy)
	}
	return strings.Join(marks, ", ")
}

// A MessageRecord is a message as it is stored.
type MessageRecord struct {
	Message
	// Prior is the latest earlier message of another author, so that a look back
	// can step over any number of one's own.
	Prior int `json:"prior"`
}

// MessageKey is a key of Messages.
func MessageKey(room string, seq int) string { return store.Key(room, store.Ordinal(seq)) }

// ThreadKey is a key of Replies and Followers.
func ThreadKey(room string, thread int, rest string) string {
	return store.Key(room, store.Ordinal(thread), rest)
}

// A Draft is what an item that is a draft has, but for its texts.
type Draft struct {
	Room   string `json:"room"`
	Thread int    `json:"thread,omitempty"`
	// Written is the version that the text was written against, and Seen the version
	// its author was last shown. Missed counts the messages of others between the two.
	Written int `json:"written"`
	Seen    int `json:"seen"`
	Missed  int `json:"missed"`
	// Holds counts the times that the room had moved.
	Holds  int  `json:"holds"`
	Review bool `json:"review,omitempty"`
	// Seq is the message that it became.
	Seq int `json:"seq,omitempty"`
}

// A Receipt is what a send came to: a message, or a draft.
type Receipt struct {
	Seq   int    `json:"seq,omitempty"`
	Draft string `json:"draft,omitempty"`
}

// GetMessage returns a room's message, or the zero Message if it has none of that number.
func GetMessage(tx *store.Tx, room string, seq int) Message {
	m, _ := Messages.Get(tx, MessageKey(room, seq))
	return m.Message
}
