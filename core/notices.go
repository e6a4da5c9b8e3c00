package core

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"docket/core/phrase"
	"docket/core/withhold"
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

// A notice is an inbox item as it is stored.
type notice struct {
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

// Notices follow from acts that are in the log, and are not acts themselves.
var (
	notices = store.Table[notice]{Name: "inbox", Unlogged: true}
	// unacked lists those that still stand, so that a listing's cost does not grow with history.
	unacked = store.Table[int]{Name: "unacked", Unlogged: true}
	// topics gives the notice that later updates on a topic are added to.
	topics = store.Table[int]{Name: "topics", Unlogged: true}
	// toldStale gives, for each edit, the trouble that its agent was last told of.
	toldStale = store.Table[Hash]{Name: "toldstale", Unlogged: true}
)

func noticeKey(owner string, number int) string { return store.Key(owner, store.Ordinal(number)) }

// notify puts a notice in an inbox. With a topic, it is added to the one on that
// topic that still stands.
func (d *Desk) notify(tx *store.Tx, owner, topic string, n notice) {
	n.At, n.First, n.Count = d.Now(), n.Seq, 1
	number, _ := topics.Get(tx, store.Key(owner, topic))
	if old, ok := notices.Get(tx, noticeKey(owner, number)); ok && !old.Acked {
		n.Number, n.First, n.Count, n.Shown = old.Number, old.First, old.Count+1, old.Shown
	} else {
		n.Number = tx.Next("notice")
		unacked.Put(tx, noticeKey(owner, n.Number), n.Number)
	}
	notices.Put(tx, noticeKey(owner, n.Number), n)
	if topic != "" {
		topics.Put(tx, store.Key(owner, topic), n.Number)
	}
}

// tellVerdict tells an item's agent of its latest verdict, with the comments that came with it.
func (d *Desk) tellVerdict(tx *store.Tx, item itemRecord, comments int) {
	v := item.Verdicts[len(item.Verdicts)-1]
	text := fmt.Sprintf("%s was %s", item.ID, v.Status.Words())
	if comments > 0 {
		text += ", with " + phrase.Plural(comments, "comment")
	}
	if v.Note != "" {
		text += ": " + v.Note
	}
	lines := []string{text}
	for _, c := range item.Comments[len(item.Comments)-comments:] {
		lines = append(lines, c.Cite+": "+c.Text)
	}
	dr, _ := drafts.Get(tx, item.ID)
	settings, _ := d.config() // The verdict was given under these.
	s := withhold.Policy{Read: settings.Read}
	d.notify(tx, item.Agent, "", notice{Kind: NoticeVerdict, From: v.By, Item: item.ID, Room: dr.Room, Text: s.Redact(strings.Join(lines, "\n"))})
}

// noticeStale tells the actor of sources and bases that have moved under its open
// edits, once for each move. Files change with no act of Docket's, so this is worked
// out when the inbox is read. It returns those edits.
func (d *Desk) noticeStale() ([]*Item, error) {
	told := map[string]Hash{}
	var edits []edit
	s, err := d.survey(func(tx *store.Tx) (err error) {
		edits, err = loadEdits(tx, slices.DeleteFunc(loadOpenItems(tx), func(item itemRecord) bool { return item.Agent != d.actor.Name }))
		for _, e := range edits {
			told[e.ID], _ = toldStale.Get(tx, e.ID)
		}
		return err
	})
	if err == nil {
		err = s.learn(targets(edits...)...)
	}
	if err != nil {
		return nil, err
	}
	var own, changed []*Item
	for _, e := range edits {
		st, err := s.standing(e)
		if err != nil {
			return nil, err
		}
		item := e.shown(st)
		if own = append(own, item); troubleOf(item) != told[e.ID] {
			changed = append(changed, item)
		}
	}
	if len(changed) == 0 {
		return own, nil
	}
	return own, d.update(func(tx *store.Tx) error {
		for _, item := range changed {
			trouble := troubleOf(item)
			if last, _ := toldStale.Get(tx, item.ID); last != trouble && trouble != "" {
				d.notify(tx, item.Agent, item.ID, notice{Kind: NoticeStale, From: "docket", Item: item.ID, Text: item.ID + " is blocked: " + sentences(moved(item))})
			}
			toldStale.Put(tx, item.ID, trouble)
		}
		return nil
	})
}

func moved(item *Item) []Blocker {
	return slices.DeleteFunc(slices.Clone(item.Blockers), func(b Blocker) bool { return b.Kind != StaleEvidence && b.Kind != Conflict })
}

// troubleOf names what has moved under an edit, or is "".
func troubleOf(item *Item) Hash {
	parts := []string{store.Ordinal(item.Rev)}
	for _, b := range moved(item) {
		parts = append(parts, b.Message, b.Now)
	}
	if len(parts) == 1 {
		return ""
	}
	return store.Sum([]byte(store.Key(parts...)))
}
