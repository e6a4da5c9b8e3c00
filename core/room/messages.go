package room

import (
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"docket/core/item"
	"docket/core/phrase"
	"docket/core/stop"
	"docket/core/stored"
	"docket/store"
)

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
func threadOf(tx *store.Tx, room stored.Room, seq int) (int, error) {
	if seq == 0 {
		return 0, nil
	}
	m, ok := stored.Messages.Get(tx, stored.MessageKey(room.Name, seq))
	switch {
	case !ok:
		return 0, stop.Errorf(stop.CodeNotFound, "there is no thread %d: #%s has %s", seq, room.Name, phrase.Plural(room.Version, "message"))
	case m.Thread != 0:
		return m.Thread, nil
	}
	return seq, nil
}

// missed counts the messages of others since a version, at the same cost however long
// the room is. An empty author is nobody.
func missed(tx *store.Tx, room stored.Room, author stored.Actor, seen int) int {
	for _, nth := range stored.Authored.ScanFrom(tx, store.Key(stored.MemberKey(room.Name, author), ""), store.Ordinal(seen+1)) {
		return room.Version - seen - (getMember(tx, room.Name, author).Sent - nth + 1)
	}
	return room.Version - seen
}

// arrivalsSince is missed, with the latest of those messages.
func arrivalsSince(tx *store.Tx, room stored.Room, author stored.Actor, seen int) item.Arrivals {
	const most, textBytes = 8, 1000
	a := item.Arrivals{Arrived: []stored.Message{}, ArrivedCount: missed(tx, room, author, seen)}
	for seq := room.Version; seq > seen && len(a.Arrived) < most; {
		m, _ := stored.Messages.Get(tx, stored.MessageKey(room.Name, seq))
		if m.From == author.Name && m.Person == author.Reviewer {
			seq = m.Prior
			continue
		}
		a.Arrived = append(a.Arrived, m.Cut(textBytes))
		seq--
	}
	slices.Reverse(a.Arrived)
	return a
}

// Post appends a message, and tells those whom it concerns. current says that its
// author has seen all before it. It returns the message's number.
func (s *Service) Post(tx *store.Tx, room *stored.Room, m stored.Message, current bool) int {
	record := stored.MessageRecord{Message: m, Prior: room.Version}
	if last, ok := stored.Messages.Get(tx, stored.MessageKey(room.Name, room.Version)); ok && last.Author() == m.Author() {
		record.Prior = last.Prior
	}
	room.Version, room.Updated = room.Version+1, s.ws.Now()
	record.Seq, record.At = room.Version, room.Updated
	stored.Messages.Put(tx, stored.MessageKey(room.Name, record.Seq), record)
	stored.Rooms.Put(tx, room.Name, *room)

	author := getMember(tx, room.Name, m.Author())
	author.Joined, author.Sent = true, author.Sent+1
	if current {
		author.Marker = record.Seq
	}
	putMember(tx, room.Name, author)
	stored.Authored.Put(tx, store.Key(stored.MemberKey(room.Name, m.Author()), store.Ordinal(record.Seq)), author.Sent)
	s.announce(tx, room.Name, record.Message)
	return record.Seq
}

// announce puts a message in the inboxes of those it mentions, and of those who
// are in its thread: whoever began it, wrote in it or was mentioned in it.
func (s *Service) announce(tx *store.Tx, room string, m stored.Message) {
	named := mentioned(tx, room, m)
	for _, name := range named {
		s.ws.Notify(tx, name, "", stored.Notice{Kind: stored.NoticeMention, From: m.From, Room: room, Seq: m.Seq, Thread: m.Thread})
	}
	if m.Thread == 0 {
		return
	}
	follow := func(m stored.Message, named []string, thread int) {
		for _, name := range append(named, m.From) {
			stored.Followers.Put(tx, stored.ThreadKey(room, thread, name), name)
		}
	}
	if first, _ := stored.Messages.Get(tx, stored.MessageKey(room, m.Thread)); !stored.Followers.Has(tx, stored.ThreadKey(room, m.Thread, first.From)) {
		follow(first.Message, mentioned(tx, room, first.Message), m.Thread)
	}
	for _, name := range stored.Followers.Scan(tx, stored.ThreadKey(room, m.Thread, "")) {
		if name != m.From && !slices.Contains(named, name) && !hasLeft(tx, room, name) {
			s.ws.Notify(tx, name, stored.ThreadKey(room, m.Thread, ""), stored.Notice{Kind: stored.NoticeThread, From: m.From, Room: room, Seq: m.Seq, Thread: m.Thread})
		}
	}
	follow(m, named, m.Thread)
	stored.Replies.Put(tx, stored.ThreadKey(room, m.Thread, store.Ordinal(m.Seq)), m.Seq)
}

// mentioned returns the names after an @, other than the author's. A name is taken
// for the member that has it in any letter case, and @all is every member.
func mentioned(tx *store.Tx, room string, m stored.Message) []string {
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
