package item

import "docket/core/stored"

// A Draft is the rest of an item that is a draft.
type Draft struct {
	Room string `json:"room"`
	Text string `json:"text"`
	// Truncated is set in a list that gives only the start of Text.
	Truncated bool `json:"truncated,omitempty"`
	Thread    int  `json:"thread"`
	// Written is the version that the text was written against, Seen the version that
	// its author was last shown, and Version the room's now.
	Written int  `json:"written"`
	Seen    int  `json:"seen"`
	Version int  `json:"version"`
	Holds   int  `json:"holds"`
	Review  bool `json:"review"`
	// Seq is the message that it became.
	Seq int `json:"seq,omitempty"`
	// Posted is set if Text is what the room was given.
	Posted bool `json:"-"`
	// Arrivals are the messages since Written. They are nil in a list, and once the draft has ended.
	*Arrivals
}

// Arrivals are the messages of others since a version of a room.
type Arrivals struct {
	// Arrived are the latest of them, and ArrivedCount is how many there are in all.
	Arrived      []stored.Message `json:"arrived"`
	ArrivedCount int              `json:"arrived_count"`
}
