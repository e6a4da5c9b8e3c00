package room

import (
	"slices"
	"strings"
	"time"

	"docket/core/config"
	"docket/core/stop"
	"docket/core/stored"
	"docket/store"
)

func getMember(tx *store.Tx, room string, who stored.Actor) stored.Member {
	m, _ := stored.Members.Get(tx, stored.MemberKey(room, who))
	m.Name, m.Person = who.Name, who.Reviewer
	return m
}

func putMember(tx *store.Tx, room string, m stored.Member) {
	m.Left = m.Left && !m.Joined
	stored.Members.Put(tx, stored.MemberKey(room, stored.Actor{Name: m.Name, Reviewer: m.Person}), m)
}

func hasLeft(tx *store.Tx, room, name string) bool {
	return getMember(tx, room, stored.Actor{Name: name}).Left || getMember(tx, room, stored.Actor{Name: name, Reviewer: true}).Left
}

func memberNames(tx *store.Tx, room string) []string {
	names := []string{}
	for _, m := range stored.Members.Scan(tx, store.Key(room, "")) {
		if m.Joined {
			names = append(names, m.Name)
		}
	}
	return slices.Compact(names)
}

// Name spells a room as it is stored: #Finance and finance are one room.
func Name(typed string) (string, error) {
	name := config.RoomName(typed)
	if strings.HasPrefix(name, "-") {
		return "", stop.Errorf(stop.CodeUsage, "a room's name cannot start with a dash, as %q does", typed)
	}
	return name, stop.CheckLabel("a room's name", name)
}

// getRoom returns a room, which is at version 0 if it has not been used yet.
func getRoom(tx *store.Tx, name string) stored.Room {
	room, _ := stored.Rooms.Get(tx, name)
	room.Name = name
	return room
}

// UseRoom is getRoom, and makes the room if this is its first use.
func (s *Service) UseRoom(tx *store.Tx, name string) stored.Room {
	if !stored.Rooms.Has(tx, name) {
		stored.Rooms.Put(tx, name, stored.Room{Name: name, Updated: s.ws.Now()})
	}
	return getRoom(tx, name)
}

// A Room is a conversation, as one actor stands to it.
type Room struct {
	Name    string   `json:"name"`
	Version int      `json:"version"`
	Members []string `json:"members"`
	// Review is set where every agent message waits for a person.
	Review  bool      `json:"review"`
	Unread  int       `json:"unread"`
	Updated time.Time `json:"updated"`
}

// A List is rooms in the order of their names.
type List struct {
	Rooms []Room `json:"rooms"`
}

func (s *Service) shownRoom(tx *store.Tx, room stored.Room, settings config.Config) Room {
	return Room{
		Name: room.Name, Version: room.Version, Members: memberNames(tx, room.Name), Review: settings.Rooms.Reviewed(room.Name),
		Unread: missed(tx, room, s.ws.Actor, getMember(tx, room.Name, s.ws.Actor).Marker), Updated: room.Updated,
	}
}

// List returns every room.
func (s *Service) List() (List, error) {
	list := List{Rooms: []Room{}}
	settings, err := s.ws.Config()
	if err != nil {
		return list, err
	}
	err = s.ws.View(func(tx *store.Tx) error {
		for _, room := range stored.Rooms.Scan(tx, "") {
			list.Rooms = append(list.Rooms, s.shownRoom(tx, room, settings))
		}
		return nil
	})
	return list, err
}

// Join makes the actor a member, whom @all reaches.
func (s *Service) Join(name string) (Room, error) { return s.setMembership(name, "join") }

// Leave ends the actor's membership, and the updates from the room's threads.
func (s *Service) Leave(name string) (Room, error) { return s.setMembership(name, "leave") }

func (s *Service) setMembership(typed, act string) (shown Room, err error) {
	settings, err := s.ws.Config()
	if err != nil {
		return shown, err
	}
	name, err := Name(typed)
	if err != nil {
		return shown, err
	}
	err = s.ws.Update(func(tx *store.Tx) error {
		if act == "leave" && !stored.Rooms.Has(tx, name) {
			return stop.Errorf(stop.CodeNotFound, "there is no room #%s. `docket room list` shows the rooms", name)
		}
		room, was := s.UseRoom(tx, name), getMember(tx, name, s.ws.Actor)
		m := was
		if m.Joined, m.Left = act == "join", act == "leave"; m != was {
			putMember(tx, name, m)
			s.ws.Record(tx, stored.Event{Kind: act, Room: name})
		}
		shown = s.shownRoom(tx, room, settings)
		return nil
	})
	return shown, err
}
