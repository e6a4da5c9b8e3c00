package stored

import (
	"time"

	"docket/core/place"
)

// An Event is one act, as the log keeps it.
type Event struct {
	At   time.Time `json:"at"`
	Kind string    `json:"kind"`
	// Actor did it, as an "agent" or a "reviewer".
	Actor string `json:"actor"`
	Role  string `json:"role"`
	Task  string `json:"task"`
	Turn  int    `json:"turn,omitempty"`
	Item  string `json:"item,omitempty"`
	Rev   int    `json:"rev,omitempty"`
	// Message is the number of the message that it put in Room.
	Room    string `json:"room,omitempty"`
	Message int    `json:"message,omitempty"`
	// Text is the summary, note or reason that came with it.
	Text string `json:"text,omitempty"`
	// Cites are the places read, cited or commented on, with whole hashes.
	Cites  []string     `json:"cites,omitempty"`
	Parser string       `json:"parser,omitempty"`
	Files  []FileChange `json:"files,omitempty"`
	State  Hash         `json:"state,omitempty"`
}

// ShortCites are the event's citations as answers spell them.
func (e Event) ShortCites() []string {
	cites := make([]string, len(e.Cites))
	for i, cite := range e.Cites {
		p := place.ParseCite(cite)
		cites[i] = place.Cite(p.Path, Hash(p.Hash), p.Locator)
	}
	return cites
}
