package config

import (
	"fmt"
	"slices"
	"strings"
	"time"
)

// Rooms says how drafts are held.
type Rooms struct {
	// ForceAfter is the number of holds after which force is offered.
	ForceAfter int `toml:"force_after"`
	// DraftTTL is how long an untouched draft is kept.
	DraftTTL Duration `toml:"draft_ttl"`
	// Review names the rooms in which every agent message waits for a person.
	Review []string `toml:"review"`
}

func (r Rooms) check() error {
	if r.ForceAfter < 0 {
		return valueError{"force_after", "force_after counts holds, and cannot be below 0"}
	}
	return nil
}

// Reviewed reports whether every agent message in a room waits for a person.
func (r Rooms) Reviewed(room string) bool {
	return slices.ContainsFunc(r.Review, func(name string) bool { return RoomName(name) == room })
}

// RoomName spells a room as it is stored: in lower case, with no # before it.
func RoomName(typed string) string {
	return strings.ToLower(strings.TrimSpace(strings.TrimLeft(strings.TrimSpace(typed), "#")))
}

// A Duration is a length of time above zero, written like "90s" or "24h". It is a
// struct so that a bare number is not taken for nanoseconds.
type Duration struct{ time.Duration }

// UnmarshalText reads a Duration.
func (d *Duration) UnmarshalText(text []byte) (err error) {
	if d.Duration, err = time.ParseDuration(string(text)); err != nil || d.Duration <= 0 {
		return valueError{"= " + string(text), fmt.Sprintf(`%q is not a length of time, such as "90s", "15m" or "24h"`, text)}
	}
	return nil
}
