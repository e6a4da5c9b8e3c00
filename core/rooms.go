package core

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"docket/core/config"
	"docket/core/stop"
	"docket/store"
)

type roomRecord struct {
	Name string `json:"name"`
	// Version counts the room's messages.
	Version int       `json:"version"`
	Updated time.Time `json:"updated"`
}

// A member is one who has read a room, or is in it.
type member struct {
	Name   string `json:"name"`
	Person bool   `json:"person,omitempty"`
	Joined bool   `json:"joined,omitempty"`
	// Left mutes the room's threads, until the next join or send.
	Left bool `json:"left,omitempty"`
	// Marker is the version last read, and Sent counts the member's messages.
	Marker int `json:"marker"`
	Sent   int `json:"sent"`
}

// A read makes a room and moves a marker, and is not an act.
var (
	rooms   = store.Table[roomRecord]{Name: "rooms", Unlogged: true}
	members = store.Table[member]{Name: "members", Unlogged: true}
)

// memberKey keeps a person apart from an agent of the same name.
func memberKey(room string, who Actor) string {
	return store.Key(room, who.Name, strconv.FormatBool(who.Reviewer))
}

func getMember(tx *store.Tx, room string, who Actor) member {
	m, _ := members.Get(tx, memberKey(room, who))
	m.Name, m.Person = who.Name, who.Reviewer
	return m
}

func putMember(tx *store.Tx, room string, m member) {
	m.Left = m.Left && !m.Joined
	members.Put(tx, memberKey(room, Actor{Name: m.Name, Reviewer: m.Person}), m)
}

func hasLeft(tx *store.Tx, room, name string) bool {
	return getMember(tx, room, Actor{Name: name}).Left || getMember(tx, room, Actor{Name: name, Reviewer: true}).Left
}

func memberNames(tx *store.Tx, room string) []string {
	names := []string{}
	for _, m := range members.Scan(tx, store.Key(room, "")) {
		if m.Joined {
			names = append(names, m.Name)
		}
	}
	return slices.Compact(names)
}

// roomName spells a room as it is stored: #Finance and finance are one room.
func roomName(typed string) (string, error) {
	name := config.RoomName(typed)
	if strings.HasPrefix(name, "-") {
		return "", stop.Errorf(stop.CodeUsage, "a room's name cannot start with a dash, as %q does", typed)
	}
	return name, stop.CheckLabel("a room's name", name)
}

// getRoom returns a room, which is at version 0 if it has not been used yet.
func getRoom(tx *store.Tx, name string) roomRecord {
	room, _ := rooms.Get(tx, name)
	room.Name = name
	return room
}

// useRoom is getRoom, and makes the room if this is its first use.
func (d *Desk) useRoom(tx *store.Tx, name string) roomRecord {
	if !rooms.Has(tx, name) {
		rooms.Put(tx, name, roomRecord{Name: name, Updated: d.Now()})
	}
	return getRoom(tx, name)
}

func (room roomRecord) checkVersion(flag string, version int) error {
	if version < 0 || version > room.Version {
		return stop.Errorf(stop.CodeInvalid, "%s %d is not a version of #%s, which is at version %d. Read the room first", flag, version, room.Name, room.Version)
	}
	return nil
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

// A RoomList is rooms in the order of their names.
type RoomList struct {
	Rooms []Room `json:"rooms"`
}

func (d *Desk) shownRoom(tx *store.Tx, room roomRecord, settings config.Config) Room {
	return Room{
		Name: room.Name, Version: room.Version, Members: memberNames(tx, room.Name), Review: settings.Rooms.Reviewed(room.Name),
		Unread: missed(tx, room, d.actor, getMember(tx, room.Name, d.actor).Marker), Updated: room.Updated,
	}
}

// Rooms returns every room.
func (d *Desk) Rooms() (RoomList, error) {
	list := RoomList{Rooms: []Room{}}
	settings, err := d.config()
	if err != nil {
		return list, err
	}
	err = d.view(func(tx *store.Tx) error {
		for _, room := range rooms.Scan(tx, "") {
			list.Rooms = append(list.Rooms, d.shownRoom(tx, room, settings))
		}
		return nil
	})
	return list, err
}

// JoinRoom makes the actor a member, whom @all reaches.
func (d *Desk) JoinRoom(name string) (Room, error) { return d.setMembership(name, "join") }

// LeaveRoom ends the actor's membership, and the updates from the room's threads.
func (d *Desk) LeaveRoom(name string) (Room, error) { return d.setMembership(name, "leave") }

func (d *Desk) setMembership(typed, act string) (shown Room, err error) {
	settings, err := d.config()
	if err != nil {
		return shown, err
	}
	name, err := roomName(typed)
	if err != nil {
		return shown, err
	}
	err = d.update(func(tx *store.Tx) error {
		if act == "leave" && !rooms.Has(tx, name) {
			return stop.Errorf(stop.CodeNotFound, "there is no room #%s. `docket room list` shows the rooms", name)
		}
		room, was := d.useRoom(tx, name), getMember(tx, name, d.actor)
		m := was
		if m.Joined, m.Left = act == "join", act == "leave"; m != was {
			putMember(tx, name, m)
			d.record(tx, Event{Kind: act, Room: name})
		}
		shown = d.shownRoom(tx, room, settings)
		return nil
	})
	return shown, err
}
