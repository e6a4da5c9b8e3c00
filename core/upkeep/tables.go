package upkeep

import (
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"docket/core/policy"
	"docket/core/stored"
	"docket/core/tree"
	"docket/core/workspace"
	"docket/store"
)

// A tableCheck reads every record of one table.
type tableCheck struct {
	name  string
	check func() error
}

// peek is Get, with a record that cannot be read taken for none.
func peek[T any](tx *store.Tx, table store.Table[T], key string) (value T, ok bool) {
	data, ok := store.Table[[]byte]{Name: table.Name}.Get(tx, key)
	return value, ok && json.Unmarshal(data, &value) == nil
}

// A ref is one record under check, with the parts of its key.
type ref struct {
	*store.Tx
	v     *verifier
	table string
	key   []string
}

// part returns a part of the key, or "" if it has too few.
func (r ref) part(i int) string {
	if i >= len(r.key) {
		return ""
	}
	return r.key[i]
}

// require makes a finding unless the record is sound in some respect.
func (r ref) require(sound bool, format string, args ...any) {
	if sound {
		return
	}
	name := "a record"
	// A key may name a file, or quote a fact.
	if actor := r.v.ws.Actor; actor.Reviewer || actor.Unnamed && !r.v.filter.Active() {
		name = "the record " + strings.Join(r.key, "·")
	}
	r.v.find(workspace.FindingRecord, "%s of the table %q %s", name, r.table, fmt.Sprintf(format, args...))
}

// item requires an item of a kind, or of any for "".
func (r ref) item(id string, kind stored.Kind) stored.Item {
	item, ok := peek(r.Tx, stored.Items, id)
	r.require(ok && (kind == "" || item.Kind == kind), "names the item %s, which is not there", id)
	return item
}

func (r ref) room(name string) stored.Room {
	room, ok := peek(r.Tx, stored.Rooms, name)
	r.require(ok, "names the room %s, which is not there", name)
	return room
}

func (r ref) message(room string, seq int) {
	r.require(seq == 0 || stored.Messages.Has(r.Tx, stored.MessageKey(room, seq)), "names message %d of #%s, which is not there", seq, room)
}

func (r ref) states(ids ...stored.Hash) {
	for _, id := range ids {
		r.require(tree.Saved(r.Tx, id), "names the state %s, which is not there", id.Short())
	}
}

func (r ref) notice(number int) {
	r.require(stored.Notices.Has(r.Tx, stored.NoticeKey(r.part(0), number)), "names inbox item %d, which is not there", number)
}

func (r ref) ledger() {
	r.require(stored.Ledgers.Has(r.Tx, r.part(0)), "belongs to a ledger that is not there")
}

func (r ref) number(i int) int {
	n, err := strconv.Atoi(r.part(i))
	r.require(err == nil, "has a malformed key")
	return n
}

// checked reads each of a table's records as its type, and passes it to refers, if that is not nil.
func checked[T any](v *verifier, table store.Table[T], refers func(ref, T)) tableCheck {
	return tableCheck{table.Name, func() error {
		return workspace.ScanTable(v.ws, store.Table[[]byte]{Name: table.Name}, func(tx *store.Tx, key string, data []byte) {
			v.Records++
			r := ref{tx, v, table.Name, strings.Split(key, store.Key("", ""))}
			var value T
			if raw, ok := any(&value).(*[]byte); ok {
				*raw = data
			} else if json.Unmarshal(data, &value) != nil {
				r.require(false, "cannot be read")
				return
			}
			if refers != nil {
				refers(r, value)
			}
		})
	}}
}

// tables has a line for every table but the log, which has its chain, and the stat cache, which no approval trusts.
func (v *verifier) tables() []tableCheck {
	names := func(kind stored.Kind) func(ref, string) { return func(r ref, id string) { r.item(id, kind) } }
	return []tableCheck{
		checked(v, stored.Items, v.item),
		checked(v, stored.Revisions, v.revision),
		checked(v, stored.OpenItems, func(r ref, id string) {
			item := r.item(id, "")
			r.require(item.ID == "" || item.Kind.Queued(item.Status) && item.Order == r.number(0), "queues %s, which does not belong there", id)
		}),
		checked(v, stored.ClosedItems, names("")),
		checked(v, stored.EditsByPath, names(stored.KindEdit)),
		checked(v, stored.StageKeys, names(stored.KindEdit)),
		checked(v, stored.Deadlines, func(r ref, id string) {
			item := r.item(id, "")
			r.require(item.ID == "" || stored.DeadlineKey(item.Expires, id) == store.Key(r.key...), "has another time than %s does", id)
		}),
		checked(v, stored.Unsent, func(r ref, _ stored.Feedback) { r.item(r.part(0), "") }),
		checked(v, stored.Ticks, func(r ref, _ []stored.FileChange) { r.item(r.part(0), "") }),
		checked(v, stored.Baselines, func(r ref, b stored.Baseline) { r.states(b.State) }),
		checked(v, stored.Intents, nil),
		checked(v, tree.Table(), func(r ref, data []byte) {
			r.require(tree.Intact(r.Tx, r.part(0), data), "has been altered, or lacks one of its folders")
		}),
		checked(v, stored.Versions, func(r ref, _ time.Time) { r.require(stored.Hash(r.part(1)).Valid(), "has a malformed key") }),
		checked(v, stored.Readings, func(r ref, reading stored.Reading) {
			v.need(stored.Version{Path: r.part(1), Hash: stored.Hash(r.part(2))}, "a reading by "+reading.By)
		}),
		checked(v, stored.Outputs, nil),
		checked(v, stored.Tokens, nil),
		checked(v, stored.Copies, func(r ref, c stored.Copy) {
			if c.Partial {
				return
			}
			if r.states(c.State, c.Manifest); c.Edit != "" {
				r.item(c.Edit, stored.KindEdit)
			}
		}),

		checked(v, stored.Rooms, func(r ref, room stored.Room) { r.message(r.part(0), room.Version) }),
		checked(v, stored.Members, func(r ref, m stored.Member) { r.message(r.room(r.part(0)).Name, m.Marker) }),
		checked(v, stored.Messages, func(r ref, m stored.MessageRecord) {
			room := r.room(r.part(0))
			r.require(m.Seq == r.number(1) && m.Seq <= room.Version && m.Prior < m.Seq && m.Thread < m.Seq, "is out of order")
			r.message(room.Name, m.Seq-1)
		}),
		checked(v, stored.Authored, func(r ref, _ int) { r.message(r.part(0), r.number(len(r.key)-1)) }),
		checked(v, stored.Replies, func(r ref, seq int) { r.message(r.part(0), seq) }),
		checked(v, stored.Followers, func(r ref, _ string) { r.message(r.part(0), r.number(1)) }),
		checked(v, stored.Drafts, func(r ref, dr stored.Draft) {
			r.item(r.part(0), stored.KindDraft)
			r.message(r.room(dr.Room).Name, dr.Seq)
		}),
		checked(v, stored.DraftTexts, func(r ref, _ string) { r.item(r.part(0), stored.KindDraft) }),
		checked(v, stored.RoomDrafts, names(stored.KindDraft)),
		checked(v, stored.DraftsByText, names(stored.KindDraft)),
		checked(v, stored.SendKeys, func(r ref, made stored.Receipt) {
			if made.Draft != "" {
				r.item(made.Draft, stored.KindDraft)
			}
		}),
		checked(v, stored.Notices, func(r ref, n stored.Notice) {
			if r.message(n.Room, n.Seq); n.Item != "" {
				r.item(n.Item, "")
			}
		}),
		checked(v, stored.Unacked, ref.notice),
		checked(v, stored.Topics, ref.notice),
		checked(v, stored.ToldStale, func(r ref, _ stored.Hash) { r.item(r.part(0), stored.KindEdit) }),

		checked(v, stored.Calls, func(r ref, _ stored.Call) { r.item(r.part(0), stored.KindCall) }),
		checked(v, stored.CallRevisions, func(r ref, _ stored.CallRevision) { r.item(r.part(0), stored.KindCall) }),
		checked(v, stored.CallIndex, names(stored.KindCall)),
		checked(v, stored.RuleCounts, nil),
		checked(v, stored.Ledgers, nil),
		checked(v, stored.Facts, func(r ref, _ policy.Fact) { r.ledger() }),
		checked(v, stored.ObservedCalls, func(r ref, _ policy.Call) { r.ledger() }),
		checked(v, stored.Backlog, func(r ref, _ stored.ToolReturn) { r.ledger() }),
		checked(v, stored.PendingCalls, nil),
		checked(v, stored.CallResults, nil),
		checked(v, stored.Claims, func(r ref, key string) {
			r.require(stored.PendingCalls.Has(r.Tx, key), "names a write in progress that is not there")
		}),
		checked(v, stored.LastWrites, nil),
		checked(v, stored.StartedReads, nil),
		checked(v, stored.SharedCalls, nil),
	}
}

func (v *verifier) item(r ref, item stored.Item) {
	number, err := strconv.Atoi(item.ID[min(1, len(item.ID)):])
	r.require(item.ID == r.part(0) && err == nil && number <= r.Count(string(item.Kind)) && item.Order <= r.Count("item"), "has a number that was never given out")
	has := map[stored.Kind]func(*store.Tx, string) bool{stored.KindEdit: stored.Revisions.Has, stored.KindDraft: stored.DraftTexts.Has, stored.KindCall: stored.CallRevisions.Has}[item.Kind]
	whole := has != nil && item.Rev > 0
	for rev := 1; whole && rev <= item.Rev; rev++ {
		whole = has(r.Tx, stored.RevisionKey(item.ID, rev))
	}
	r.require(whole && (item.Kind != stored.KindDraft || stored.Drafts.Has(r.Tx, item.ID)) && (item.Kind != stored.KindCall || stored.Calls.Has(r.Tx, item.ID)), "lacks one of its parts")
	r.require(!item.Kind.Queued(item.Status) || stored.OpenItems.Has(r.Tx, store.Ordinal(item.Order)), "waits, and is not in the queue")
	r.require(item.Expires.IsZero() || stored.Deadlines.Has(r.Tx, stored.DeadlineKey(item.Expires, item.ID)), "would never expire")
	r.require((item.Submission != nil) == (item.Kind == stored.KindEdit && item.Status == stored.Approved && item.CombinedInto == ""), "has a status that its submission record does not bear out")
	if item.CombinedInto != "" {
		combined := r.item(item.CombinedInto, stored.KindEdit)
		r.require(combined.Status == item.Status && slices.Contains(combined.Combines, item.ID), "has another status than %s, which it is part of", item.CombinedInto)
	}
	for _, approval := range item.AllSubmissions() {
		r.states(approval.EvidenceState, approval.StagedState, approval.SubmittedState)
		approved, _ := peek(r.Tx, stored.Revisions, stored.RevisionKey(item.ID, approval.Rev))
		for _, at := range approved.NeededVersions(true) {
			v.need(at, item.ID)
		}
	}
	for _, c := range item.Comments {
		v.need(stored.Version{Path: c.Path, Hash: c.Hash}, "a comment on "+item.ID)
	}
}

func (v *verifier) revision(r ref, rev stored.Revision) {
	item := r.item(r.part(0), stored.KindEdit)
	r.require(item.ID == "" || rev.Rev == r.number(1) && rev.Rev <= item.Rev, "is out of order")
	r.states(rev.BaseState, rev.StagedState)
	for _, at := range rev.NeededVersions(false) {
		v.need(at, r.part(0))
	}
}
