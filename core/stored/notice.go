package stored

import (
	"strconv"
	"time"

	"docket/store"
)

// NoticeKind is a kind of inbox item.
type NoticeKind string

// The kinds of inbox item.
const (
	NoticeMention NoticeKind = "mention"
	NoticeThread  NoticeKind = "thread"
	NoticeVerdict NoticeKind = "verdict"
	NoticeStale   NoticeKind = "stale"
)

// A Notice is an inbox item as it is stored.
type Notice struct {
	Number int        `json:"number"`
	Kind   NoticeKind `json:"kind"`
	From   string     `json:"from"`
	At     time.Time  `json:"at"`
	// Item and Text are for a notice about an item.
	Item string `json:"item,omitempty"`
	Text string `json:"text,omitempty"`
	// Seq is the latest message that it tells of, and First the first.
	Room   string `json:"room,omitempty"`
	Thread int    `json:"thread,omitempty"`
	First  int    `json:"first,omitempty"`
	Seq    int    `json:"seq,omitempty"`
	// Count is how many updates it stands for, and Shown how many its owner has been told of.
	Count int  `json:"count"`
	Shown int  `json:"shown,omitempty"`
	Acked bool `json:"acked,omitempty"`
}

// ID is the notice's id in its owner's inbox.
func (n Notice) ID() string { return "i" + strconv.Itoa(n.Number) }

// NoticeKey is a key of Notices and Unacked.
func NoticeKey(owner string, number int) string { return store.Key(owner, store.Ordinal(number)) }
