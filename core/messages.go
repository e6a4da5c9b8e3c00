package core

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"docket/core/phrase"
	"docket/core/stop"
	"docket/parsers"
	"docket/store"
)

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

type messageRecord struct {
	Message
	// Prior is the latest earlier message of another author, so that a look back
	// can step over any number of one's own.
	Prior int `json:"prior"`
}

var (
	messages = store.Table[messageRecord]{Name: "messages"}
	// authored says, by room, author and message, how many the author had sent by then.
	authored = store.Table[int]{Name: "authored"}
	// replies lists each thread's messages, and followers who is told of new ones.
	replies   = store.Table[int]{Name: "replies"}
	followers = store.Table[string]{Name: "followers"}
)

func messageKey(room string, seq int) string { return store.Key(room, store.Ordinal(seq)) }

func threadKey(room string, thread int, rest string) string {
	return store.Key(room, store.Ordinal(thread), rest)
}

func (m Message) author() Actor { return Actor{Name: m.From, Reviewer: m.Person} }

// cut returns the message with at most so many bytes of its text.
func (m Message) cut(bytes int) Message {
	if len(m.Text) > bytes {
		m.Text, m.Truncated = parsers.Prefix(m.Text, bytes), true
	}
	return m
}

// size is about what the message takes in an answer.
func (m Message) size() int {
	const envelope = 90
	return envelope + len(m.From) + len(m.Text)
}

func checkMessage(text string) error {
	switch {
	case strings.TrimSpace(text) == "":
		return stop.Errorf(stop.CodeInvalid, "the message is empty: give its text")
	case len(text) <= stop.MaxTextBytes && !utf8.ValidString(text):
		return stop.Errorf(stop.CodeInvalid, "the message is not UTF-8 text")
	}
	return stop.CheckText("the message", text)
}

// threadOf returns the thread that an answer to a message belongs to.
func threadOf(tx *store.Tx, room roomRecord, seq int) (int, error) {
	if seq == 0 {
		return 0, nil
	}
	m, ok := messages.Get(tx, messageKey(room.Name, seq))
	switch {
	case !ok:
		return 0, stop.Errorf(stop.CodeNotFound, "there is no thread %d: #%s has %s", seq, room.Name, phrase.Plural(room.Version, "message"))
	case m.Thread != 0:
		return m.Thread, nil
	}
	return seq, nil
}

// Arrivals are the messages of others since a version of a room.
type Arrivals struct {
	// Arrived are the latest of them, and ArrivedCount is how many there are in all.
	Arrived      []Message `json:"arrived"`
	ArrivedCount int       `json:"arrived_count"`
}

// missed counts the messages of others since a version, at the same cost however long
// the room is. An empty author is nobody.
func missed(tx *store.Tx, room roomRecord, author Actor, seen int) int {
	for _, nth := range authored.ScanFrom(tx, store.Key(memberKey(room.Name, author), ""), store.Ordinal(seen+1)) {
		return room.Version - seen - (getMember(tx, room.Name, author).Sent - nth + 1)
	}
	return room.Version - seen
}

// arrivals is missed, with the latest of those messages.
func (s screen) arrivals(tx *store.Tx, room roomRecord, author Actor, seen int) Arrivals {
	const most, textBytes = 8, 1000
	a := Arrivals{Arrived: []Message{}, ArrivedCount: missed(tx, room, author, seen)}
	for seq := room.Version; seq > seen && len(a.Arrived) < most; {
		m, _ := messages.Get(tx, messageKey(room.Name, seq))
		if m.From == author.Name && m.Person == author.Reviewer {
			seq = m.Prior
			continue
		}
		a.Arrived = append(a.Arrived, s.message(m.Message).cut(textBytes))
		seq--
	}
	slices.Reverse(a.Arrived)
	return a
}

// post appends a message, and tells those whom it concerns. current says that its
// author has seen all before it. It returns the message's number.
func (d *Desk) post(tx *store.Tx, room *roomRecord, m Message, current bool) int {
	record := messageRecord{Message: m, Prior: room.Version}
	if last, ok := messages.Get(tx, messageKey(room.Name, room.Version)); ok && last.author() == m.author() {
		record.Prior = last.Prior
	}
	room.Version, room.Updated = room.Version+1, d.Now()
	record.Seq, record.At = room.Version, room.Updated
	messages.Put(tx, messageKey(room.Name, record.Seq), record)
	rooms.Put(tx, room.Name, *room)

	author := getMember(tx, room.Name, m.author())
	author.Joined, author.Sent = true, author.Sent+1
	if current {
		author.Marker = record.Seq
	}
	putMember(tx, room.Name, author)
	authored.Put(tx, store.Key(memberKey(room.Name, m.author()), store.Ordinal(record.Seq)), author.Sent)
	d.announce(tx, room.Name, record.Message)
	return record.Seq
}

// announce puts a message in the inboxes of those it mentions, and of those who
// are in its thread: whoever began it, wrote in it or was mentioned in it.
func (d *Desk) announce(tx *store.Tx, room string, m Message) {
	named := mentioned(tx, room, m)
	for _, name := range named {
		d.notify(tx, name, "", notice{Kind: NoticeMention, From: m.From, Room: room, Seq: m.Seq, Thread: m.Thread})
	}
	if m.Thread == 0 {
		return
	}
	follow := func(m Message, named []string, thread int) {
		for _, name := range append(named, m.From) {
			followers.Put(tx, threadKey(room, thread, name), name)
		}
	}
	if first, _ := messages.Get(tx, messageKey(room, m.Thread)); !followers.Has(tx, threadKey(room, m.Thread, first.From)) {
		follow(first.Message, mentioned(tx, room, first.Message), m.Thread)
	}
	for _, name := range followers.Scan(tx, threadKey(room, m.Thread, "")) {
		if name != m.From && !slices.Contains(named, name) && !hasLeft(tx, room, name) {
			d.notify(tx, name, threadKey(room, m.Thread, ""), notice{Kind: NoticeThread, From: m.From, Room: room, Seq: m.Seq, Thread: m.Thread})
		}
	}
	follow(m, named, m.Thread)
	replies.Put(tx, threadKey(room, m.Thread, store.Ordinal(m.Seq)), m.Seq)
}

// mentioned returns the names after an @, other than the author's. A name is taken
// for the member that has it in any letter case, and @all is every member.
func mentioned(tx *store.Tx, room string, m Message) []string {
	const most, longest = 100, 200
	if !strings.Contains(m.Text, "@") {
		return nil
	}
	present := memberNames(tx, room)
	var names []string
	// What stands before the @ rules out an email address, and a citation.
	for _, match := range regexp.MustCompile(`(?:^|[^\w@./])@([\pL\pN_](?:[\pL\pM\pN_.-]*[\pL\pM\pN_])?)`).FindAllStringSubmatch(m.Text, most) {
		name := match[1]
		like := slices.IndexFunc(present, func(member string) bool { return strings.EqualFold(member, name) })
		switch {
		case name == "all":
			names = append(names, present...)
		case like >= 0 && !slices.Contains(present, name):
			names = append(names, present[like])
		case len(name) <= longest:
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return slices.DeleteFunc(slices.Compact(names), func(name string) bool { return name == m.From })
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
