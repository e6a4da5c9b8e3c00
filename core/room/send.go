package room

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
	"time"
	"unicode"

	"docket/core/config"
	"docket/core/item"
	"docket/core/phrase"
	"docket/core/stop"
	"docket/core/stored"
	"docket/store"
	"docket/store/fault"
)

// A Send is a message for a room.
type Send struct {
	Room string
	Text string
	// Seen is the version that it was written against; nil is the actor's marker.
	Seen   *int
	Thread int
	// Key makes a retry safe: the same key gives the same message or draft.
	Key string
}

// A Delivery is the answer to a message that was sent, or a draft that was dropped.
type Delivery struct {
	Outcome stored.Status `json:"outcome"`
	Room    string        `json:"room"`
	// Version is the room's with the message in it, which is also the message's number.
	Version  int    `json:"version"`
	Draft    string `json:"draft,omitempty"`
	Forced   bool   `json:"forced,omitempty"`
	Repeated bool   `json:"repeated,omitempty"`
	// Warning is set if the key was first used for another text.
	Warning string `json:"warning,omitempty"`
}

// A Hold is the answer in the Stop of a draft that was not sent.
type Hold struct {
	Draft string `json:"draft"`
	Room  string `json:"room"`
	// Version is the room's now. The draft's marker has moved there.
	Version int `json:"version"`
	Holds   int `json:"holds"`
	item.Arrivals
	Review  bool      `json:"review,omitempty"`
	Expires time.Time `json:"expires,omitzero"`
}

// A attempt is one attempt to get a message into a room, within one transaction.
type attempt struct {
	*Service
	tx    *store.Tx
	rules config.Rooms
	// Either done or stop is its result. A stop is stored too, so it cannot be the transaction's error.
	done Delivery
	stop *stop.Stop
}

func (s *Service) attempt(try func(*attempt) error) (Delivery, error) {
	settings, err := s.ws.Config()
	if err != nil {
		return Delivery{}, err
	}
	a := &attempt{Service: s, rules: settings.Rooms}
	if err := s.ws.Update(func(tx *store.Tx) error {
		a.tx = tx
		return try(a)
	}); err != nil {
		return Delivery{}, err
	}
	fault.Point("send-committed")
	if a.stop != nil {
		return Delivery{}, a.stop
	}
	return a.done, nil
}

// Send commits a message if the room has not moved since its author saw it. If it
// has, the message is kept as a draft, and comes back in a Stop with what arrived.
func (s *Service) Send(send Send) (_ Delivery, err error) {
	send.Room, err = Name(send.Room)
	if send.Key != "" {
		err = cmp.Or(err, stop.CheckLabel("a key", send.Key))
	}
	if err = cmp.Or(err, checkMessage(send.Text)); err != nil {
		return Delivery{}, err
	}
	return s.attempt(func(a *attempt) error {
		key := store.Key(stored.MemberKey(send.Room, s.ws.Actor), send.Key)
		if earlier, ok := stored.SendKeys.Get(a.tx, key); ok {
			return a.repeat(send, earlier)
		}
		made, err := a.send(send)
		if err == nil && send.Key != "" {
			stored.SendKeys.Put(a.tx, key, made)
		}
		return err
	})
}

func (a *attempt) send(send Send) (stored.Receipt, error) {
	room := a.UseRoom(a.tx, send.Room)
	seen := getMember(a.tx, room.Name, a.ws.Actor).Marker
	if send.Seen != nil {
		seen = *send.Seen
	}
	thread, err := threadOf(a.tx, room, send.Thread)
	if err = cmp.Or(room.CheckVersion(seen), err); err != nil {
		return stored.Receipt{}, err
	}
	textKey := store.Key(stored.MemberKey(room.Name, a.ws.Actor), strconv.Itoa(thread), string(store.Sum([]byte(send.Text))))
	if id, ok := stored.DraftsByText.Get(a.tx, textKey); ok {
		if same, err := getDraft(a.tx, id); err == nil && same.Status == stored.Held && same.text == send.Text {
			same.Seen = seen
			a.offer(&same, room)
			return stored.Receipt{Draft: id}, nil
		}
	}

	current := missed(a.tx, room, a.ws.Actor, seen) == 0
	if a.ws.Actor.Reviewer || current && !a.rules.Reviewed(room.Name) {
		seq := a.Post(a.tx, &room, stored.Message{From: a.ws.Actor.Name, Person: a.ws.Actor.Reviewer, Text: send.Text, Thread: thread}, current)
		a.ws.Record(a.tx, stored.Event{Kind: "send", Room: room.Name, Message: seq, Text: send.Text})
		a.done = Delivery{Outcome: stored.Sent, Room: room.Name, Version: seq}
		return stored.Receipt{Seq: seq}, nil
	}
	made := draft{Item: a.ws.NewItem(a.tx, stored.KindDraft, "d"), Draft: stored.Draft{Room: room.Name, Thread: thread, Seen: seen}}
	made.reword(a.tx, send.Text)
	stored.DraftsByText.Put(a.tx, textKey, made.ID)
	stored.RoomDrafts.Put(a.tx, store.Key(stored.MessageKey(room.Name, room.Version), store.Ordinal(made.Order)), made.ID)
	a.offer(&made, room)
	return stored.Receipt{Draft: made.ID}, nil
}

// repeat answers a key that has been used before, and changes nothing.
func (a *attempt) repeat(send Send, earlier stored.Receipt) error {
	room := send.Room
	a.done = Delivery{Outcome: stored.Sent, Room: room, Version: earlier.Seq, Repeated: true}
	first, _ := stored.Messages.Get(a.tx, stored.MessageKey(room, earlier.Seq))
	if earlier.Draft != "" {
		first.Text, _ = stored.DraftTexts.Get(a.tx, stored.RevisionKey(earlier.Draft, 1))
	}
	if first.Text != send.Text {
		a.done.Warning = "that key was first used for another text, so this text was not sent. Give each message its own key"
	}
	if earlier.Draft == "" {
		return nil
	}
	dr, err := getDraft(a.tx, earlier.Draft)
	switch {
	case err != nil:
		return err
	case dr.Status == stored.Sent:
		a.done.Version, a.done.Draft = dr.Seq, dr.ID
	case dr.Status == stored.Held:
		// The first answer may have been lost, so this one tells the same arrivals.
		then := stored.Room{Name: room, Version: dr.Seen}
		news := arrivalsSince(a.tx, then, a.ws.Actor, dr.Written)
		news.ArrivedCount = dr.Missed
		if a.stop = a.held(dr, then, dr.Written, news); a.done.Warning != "" {
			a.stop.Reason += "; " + a.done.Warning
		}
	default:
		return dr.over()
	}
	return nil
}

// offer sends a draft if it may go, and else holds it.
func (a *attempt) offer(dr *draft, room stored.Room) {
	news := arrivalsSince(a.tx, room, a.ws.Actor, dr.Seen)
	dr.Review = a.rules.Reviewed(room.Name)
	if news.ArrivedCount == 0 && !dr.Review {
		a.deliver(dr, room, false)
		return
	}
	seen := dr.Seen
	if news.ArrivedCount > 0 {
		dr.Holds++
		dr.Missed = missed(a.tx, room, a.ws.Actor, dr.Written)
	}
	dr.Status, dr.Seen, dr.Expires = stored.Held, room.Version, time.Time{}
	if !dr.Review {
		dr.Expires = a.ws.Now().Add(a.rules.DraftTTL.Duration)
	}
	a.putDraft(a.tx, dr)
	a.ws.Record(a.tx, stored.Event{Kind: "hold", Item: dr.ID, Rev: dr.Rev, Room: room.Name, Text: dr.text})
	a.stop = a.held(*dr, room, seen, news)
}

func (a *attempt) deliver(dr *draft, room stored.Room, forced bool) {
	dr.Status, dr.Seq = stored.Sent, a.Post(a.tx, &room, stored.Message{From: dr.Agent, Text: dr.text, Thread: dr.Thread, Forced: forced}, !forced)
	a.putDraft(a.tx, dr)
	event := stored.Event{Kind: "send", Item: dr.ID, Rev: dr.Rev, Room: room.Name, Message: dr.Seq, Text: dr.text}
	if forced {
		event.Kind = "force"
	}
	a.ws.Record(a.tx, event)
	a.done = Delivery{Outcome: stored.Sent, Room: room.Name, Version: dr.Seq, Draft: dr.ID, Forced: forced}
}

// held tells an author what arrived since a version, and what it can do.
func (a *attempt) held(dr draft, room stored.Room, seen int, news item.Arrivals) *stop.Stop {
	stopped := &stop.Stop{
		Outcome: string(stored.Held), Options: dr.options(a.rules),
		Reason: fmt.Sprintf("%s arrived in #%s after version %d, so yours is kept as %s and not sent", phrase.Plural(news.ArrivedCount, "message"), room.Name, seen, dr.ID),
		Answer: &Hold{Draft: dr.ID, Room: room.Name, Version: room.Version, Holds: dr.Holds, Arrivals: news, Review: dr.Review, Expires: dr.Expires},
	}
	if dr.Review {
		stopped.Reason = fmt.Sprintf("a person reviews every agent message in #%s, so yours waits as %s", room.Name, dr.ID)
		if news.ArrivedCount > 0 {
			stopped.Reason += fmt.Sprintf(". %s arrived after version %d", phrase.Plural(news.ArrivedCount, "message"), seen)
		}
	}
	return stopped
}

// options are what the author of an open draft can do.
func (dr draft) options(rules config.Rooms) []stop.Option {
	// The command must run as printed, so it holds the present text, to be changed.
	const inline = 200
	revise := stop.NewOption("revise", "say something else: put your new text in place of the old", stop.Action{Do: stop.ReviseDraft, ID: dr.ID, Text: dr.text})
	if len(dr.text) > inline || dr.text == "-" || strings.ContainsFunc(dr.text, func(r rune) bool { return !unicode.IsPrint(r) }) {
		revise = stop.NewOption("revise", "see your text", stop.Action{Do: stop.Show, ID: dr.ID})
		revise.Then = stop.Advise(", then give a new one with %s", stop.Action{Do: stop.ReviseDraft, ID: dr.ID, Text: "TEXT"})
	}
	drop := stop.NewOption("drop", "stay silent: the right choice if it has been said, or no longer helps", stop.Action{Do: stop.DropDraft, ID: dr.ID})
	switch {
	case dr.Status == stored.SentBack:
		return []stop.Option{revise, drop}
	case dr.Review:
		return []stop.Option{stop.NewOption("wait", "wait for the reviewer's verdict", stop.Action{Do: stop.Wait, ID: dr.ID}), revise, drop}
	}
	options := []stop.Option{revise, stop.NewOption("send", "send it as it is, if it still fits; it is checked again", stop.Action{Do: stop.SendDraft, ID: dr.ID}), drop}
	if dr.Holds >= rules.ForceAfter {
		options = append(options, stop.NewOption("force", "send it with no check; it is marked as forced", stop.Action{Do: stop.ForceDraft, ID: dr.ID}))
	}
	return options
}
