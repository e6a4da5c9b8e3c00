package core

import (
	"encoding/json"
	"fmt"
	"strconv"
	"strings"
	"time"

	"docket/core/policy"
	"docket/core/tree"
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
	if !r.v.screen.Active() {
		name = "the record " + strings.Join(r.key, "·")
	}
	r.v.find(findingRecord, "%s of the table %q %s", name, r.table, fmt.Sprintf(format, args...))
}

// item requires an item of a kind, or of any for "".
func (r ref) item(id string, kind Kind) itemRecord {
	item, ok := peek(r.Tx, items, id)
	r.require(ok && (kind == "" || item.Kind == kind), "names the item %s, which is not there", id)
	return item
}

func (r ref) room(name string) roomRecord {
	room, ok := peek(r.Tx, rooms, name)
	r.require(ok, "names the room %s, which is not there", name)
	return room
}

func (r ref) message(room string, seq int) {
	r.require(seq == 0 || messages.Has(r.Tx, messageKey(room, seq)), "names message %d of #%s, which is not there", seq, room)
}

func (r ref) states(ids ...Hash) {
	for _, id := range ids {
		r.require(tree.Saved(r.Tx, id), "names the state %s, which is not there", id.Short())
	}
}

func (r ref) notice(number int) {
	r.require(notices.Has(r.Tx, noticeKey(r.part(0), number)), "names inbox item %d, which is not there", number)
}

func (r ref) ledger() {
	r.require(ledgers.Has(r.Tx, r.part(0)), "belongs to a ledger that is not there")
}

func (r ref) number(i int) int {
	n, err := strconv.Atoi(r.part(i))
	r.require(err == nil, "has a malformed key")
	return n
}

// checked reads each of a table's records as its type, and passes it to refers, if that is not nil.
func checked[T any](v *verifier, table store.Table[T], refers func(ref, T)) tableCheck {
	return tableCheck{table.Name, func() error {
		return eachEntry(v.desk, store.Table[[]byte]{Name: table.Name}, func(tx *store.Tx, key string, data []byte) {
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
	names := func(kind Kind) func(ref, string) { return func(r ref, id string) { r.item(id, kind) } }
	return []tableCheck{
		checked(v, items, v.item),
		checked(v, revisions, v.revision),
		checked(v, openItems, func(r ref, id string) {
			item := r.item(id, "")
			r.require(item.ID == "" || item.Kind.Queued(item.Status) && item.Order == r.number(0), "queues %s, which does not belong there", id)
		}),
		checked(v, closedItems, names("")),
		checked(v, concerned, names(KindEdit)),
		checked(v, stageKeys, names(KindEdit)),
		checked(v, deadlines, func(r ref, id string) {
			item := r.item(id, "")
			r.require(item.ID == "" || deadlineKey(item.Expires, id) == store.Key(r.key...), "has another time than %s does", id)
		}),
		checked(v, unsent, func(r ref, _ Feedback) { r.item(r.part(0), "") }),
		checked(v, ticks, func(r ref, _ []FileChange) { r.item(r.part(0), "") }),
		checked(v, intents, nil),
		checked(v, tree.Trees(), func(r ref, data []byte) {
			r.require(tree.Sound(r.Tx, r.part(0), data), "has been altered, or lacks one of its folders")
		}),
		checked(v, versions, func(r ref, _ time.Time) { r.require(Hash(r.part(1)).Valid(), "has a malformed key") }),
		checked(v, readings, func(r ref, reading Reading) {
			v.need(version{r.part(1), Hash(r.part(2))}, "a reading by "+reading.By)
		}),
		checked(v, outputs, nil),
		checked(v, tokens, nil),
		checked(v, copies, func(r ref, c copyRecord) {
			if r.states(c.State, c.Manifest); c.Edit != "" {
				r.item(c.Edit, KindEdit)
			}
		}),

		checked(v, rooms, func(r ref, room roomRecord) { r.message(r.part(0), room.Version) }),
		checked(v, members, func(r ref, m member) { r.message(r.room(r.part(0)).Name, m.Marker) }),
		checked(v, messages, func(r ref, m messageRecord) {
			room := r.room(r.part(0))
			r.require(m.Seq == r.number(1) && m.Seq <= room.Version && m.Prior < m.Seq && m.Thread < m.Seq, "is out of order")
			r.message(room.Name, m.Seq-1)
		}),
		checked(v, authored, func(r ref, _ int) { r.message(r.part(0), r.number(len(r.key)-1)) }),
		checked(v, replies, func(r ref, seq int) { r.message(r.part(0), seq) }),
		checked(v, followers, func(r ref, _ string) { r.message(r.part(0), r.number(1)) }),
		checked(v, drafts, func(r ref, dr draftRecord) {
			r.item(r.part(0), KindDraft)
			r.message(r.room(dr.Room).Name, dr.Seq)
		}),
		checked(v, wordings, func(r ref, _ string) { r.item(r.part(0), KindDraft) }),
		checked(v, roomDrafts, names(KindDraft)),
		checked(v, twins, names(KindDraft)),
		checked(v, sendKeys, func(r ref, made receipt) {
			if made.Draft != "" {
				r.item(made.Draft, KindDraft)
			}
		}),
		checked(v, notices, func(r ref, n notice) {
			if r.message(n.Room, n.Seq); n.Item != "" {
				r.item(n.Item, "")
			}
		}),
		checked(v, unacked, ref.notice),
		checked(v, topics, ref.notice),
		checked(v, toldStale, func(r ref, _ Hash) { r.item(r.part(0), KindEdit) }),

		checked(v, callRecords, func(r ref, _ callRecord) { r.item(r.part(0), KindCall) }),
		checked(v, callRevisions, func(r ref, _ callRevision) { r.item(r.part(0), KindCall) }),
		checked(v, callIndex, names(KindCall)),
		checked(v, ruleCounts, nil),
		checked(v, ledgers, nil),
		checked(v, ledgerFacts, func(r ref, _ policy.Fact) { r.ledger() }),
		checked(v, ledgerCalls, func(r ref, _ policy.Call) { r.ledger() }),
		checked(v, backlog, func(r ref, _ toolReturn) { r.ledger() }),
		checked(v, flights, nil),
		checked(v, attempts, nil),
	}
}

func (v *verifier) item(r ref, item itemRecord) {
	number, err := strconv.Atoi(item.ID[min(1, len(item.ID)):])
	r.require(item.ID == r.part(0) && err == nil && number <= r.Count(string(item.Kind)) && item.Order <= r.Count("item"), "has a number that was never given out")
	has := map[Kind]func(*store.Tx, string) bool{KindEdit: revisions.Has, KindDraft: wordings.Has, KindCall: callRevisions.Has}[item.Kind]
	whole := has != nil && item.Rev > 0
	for rev := 1; whole && rev <= item.Rev; rev++ {
		whole = has(r.Tx, revisionKey(item.ID, rev))
	}
	r.require(whole && (item.Kind != KindDraft || drafts.Has(r.Tx, item.ID)) && (item.Kind != KindCall || callRecords.Has(r.Tx, item.ID)), "lacks one of its parts")
	r.require(!item.Kind.Queued(item.Status) || openItems.Has(r.Tx, store.Ordinal(item.Order)), "waits, and is not in the queue")
	r.require(item.Expires.IsZero() || deadlines.Has(r.Tx, deadlineKey(item.Expires, item.ID)), "would never expire")
	r.require((item.Submission != nil) == (item.Kind == KindEdit && item.Status == Approved), "has a status that its submission record does not bear out")
	for _, s := range item.submissions() {
		r.states(s.EvidenceState, s.StagedState, s.SubmittedState)
		approved, _ := peek(r.Tx, revisions, revisionKey(item.ID, s.Rev))
		for _, at := range approved.needs(true) {
			v.need(at, item.ID)
		}
	}
	for _, c := range item.Comments {
		v.need(version{c.Path, c.Hash}, "a comment on "+item.ID)
	}
}

func (v *verifier) revision(r ref, rev revision) {
	item := r.item(r.part(0), KindEdit)
	r.require(item.ID == "" || rev.Rev == r.number(1) && rev.Rev <= item.Rev, "is out of order")
	r.states(rev.BaseState, rev.StagedState)
	for _, at := range rev.needs(false) {
		v.need(at, r.part(0))
	}
}
