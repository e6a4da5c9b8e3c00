package stored

import (
	"time"

	"docket/core/policy"
	"docket/core/tree"
	"docket/store"
)

// Tables lists every table of the stored format.
func Tables() []store.AnyTable {
	return []store.AnyTable{
		Events, Items, Revisions, OpenItems, ClosedItems, EditsByPath, StageKeys, Deadlines, Unsent, Ticks, Baselines, Intents,
		tree.Table(), tree.CacheTable(), Versions, Readings, Outputs, Tokens, Copies,
		Rooms, Members, Messages, Authored, Replies, Followers, Drafts, DraftTexts, RoomDrafts, DraftsByText, SendKeys,
		Notices, Unacked, Topics, ToldStale,
		Calls, CallRevisions, CallIndex, RuleCounts, Ledgers, Facts, ObservedCalls, Backlog, PendingCalls, CallResults,
		Claims, LastWrites, StartedReads, SharedCalls,
	}
}

// Events is the log.
var Events store.Log[Event]

// The tables of the queue.
var (
	Items = store.Table[Item]{Name: "items"}
	// OpenItems lists the ids of open items in order of arrival, so that the queue's
	// cost does not grow with history.
	OpenItems = store.Table[string]{Name: "open"}
	// ClosedItems lists the ids of items that have left the queue, the latest first.
	ClosedItems = store.Table[string]{Name: "closed"}
	// Deadlines lists the items that have an Expires, soonest first. Every call looks
	// at the first of them, so an item is never seen, or acted on, past its time.
	Deadlines = store.Table[string]{Name: "deadlines", Unlogged: true}
	// Unsent keeps each reviewer's note and comments on an item until a verdict
	// carries them. Nobody else sees them, so they are not acts.
	Unsent = store.Table[Feedback]{Name: "unsent", Unlogged: true}
	// Tokens are kept by their hashes.
	Tokens = store.Table[Token]{Name: "tokens"}
)

// The tables of edits and files.
var (
	Revisions = store.Table[Revision]{Name: "revisions"}
	// StageKeys gives the edit that an agent's key made.
	StageKeys = store.Table[string]{Name: "keys"}
	// EditsByPath lists, for each path, the edits that have changed or cited it.
	EditsByPath = store.Table[string]{Name: "concerned"}
	// Ticks keeps, for each item and reviewer, the changes that were marked as seen.
	// They are named by hashes, so a mark lasts just as long as the content does.
	Ticks   = store.Table[[]FileChange]{Name: "ticks", Unlogged: true}
	Intents = store.Table[Intent]{Name: "intent", Unlogged: true}
	// Versions has every hash that Docket has given out or taken in for a path, with
	// the time it first did. The bytes are kept too, unless it was only listed.
	Versions = store.Table[time.Time]{Name: "versions", Unlogged: true}
	// Readings has each actor's last reading of each version.
	Readings = store.Table[Reading]{Name: "readings"}
	// Baselines has each reviewer's, by their name.
	Baselines = store.Table[Baseline]{Name: "baselines", Unlogged: true}
	// Outputs has what native reads and exports last wrote inside the workspace, by path, and by path and agent.
	Outputs = store.Table[Hash]{Name: "outputs", Unlogged: true}
	// Copies is unlogged because a repeated stage ties a copy to its edit, and is no new act.
	Copies = store.Table[Copy]{Name: "copies", Unlogged: true}
)

// The tables of rooms.
var (
	// Rooms and Members are unlogged because a read makes a room and moves a marker, and is not an act.
	Rooms    = store.Table[Room]{Name: "rooms", Unlogged: true}
	Members  = store.Table[Member]{Name: "members", Unlogged: true}
	Messages = store.Table[MessageRecord]{Name: "messages"}
	// Authored says, by room, author and message, how many the author had sent by then.
	Authored = store.Table[int]{Name: "authored"}
	// Replies lists each thread's messages, and Followers who is told of new ones.
	Replies   = store.Table[int]{Name: "replies"}
	Followers = store.Table[string]{Name: "followers"}
	SendKeys  = store.Table[Receipt]{Name: "sendkeys"}
	Drafts    = store.Table[Draft]{Name: "drafts"}
	// DraftTexts keeps the text of every revision of a draft.
	DraftTexts = store.Table[string]{Name: "wordings"}
	// RoomDrafts lists each room's drafts, by the version that each was first held at.
	RoomDrafts = store.Table[string]{Name: "roomdrafts"}
	// DraftsByText gives the draft that a text was last held as, so that saying it again
	// does not put it in the queue twice.
	DraftsByText = store.Table[string]{Name: "twins"}
)

// The tables of inboxes. Notices follow from acts that are in the log, and are not acts themselves.
var (
	Notices = store.Table[Notice]{Name: "inbox", Unlogged: true}
	// Unacked lists those that still stand, so that a listing's cost does not grow with history.
	Unacked = store.Table[int]{Name: "unacked", Unlogged: true}
	// Topics gives the notice that later updates on a topic are added to.
	Topics = store.Table[int]{Name: "topics", Unlogged: true}
	// ToldStale gives, for each edit, a digest of the moves that its agent was last told of.
	ToldStale = store.Table[Hash]{Name: "toldstale", Unlogged: true}
)

// The tables of the gate.
var (
	Calls         = store.Table[Call]{Name: "calls"}
	CallRevisions = store.Table[CallRevision]{Name: "rulings"}
	// CallIndex gives the latest item of an agent's task for a tool and its arguments.
	CallIndex     = store.Table[string]{Name: "tried"}
	RuleCounts    = store.Table[RuleCount]{Name: "rules"}
	Ledgers       = store.Table[LedgerHead]{Name: "ledgers"}
	Facts         = store.Table[policy.Fact]{Name: "facts"}
	ObservedCalls = store.Table[policy.Call]{Name: "observed"}
	// Backlog has the returns that came while the policy could not be loaded.
	Backlog = store.Table[ToolReturn]{Name: "backlog"}
	// PendingCalls has the writes that were let through, and are not answered yet.
	PendingCalls = store.Table[PendingCall]{Name: "flights", Unlogged: true}
	// CallResults gives, for a ledger and an Attempt's ID, what became of that call.
	CallResults = store.Table[CallResult]{Name: "attempts", Unlogged: true}
	// Claims lists, for each subject, the keys of the PendingCalls that rest on it or will set it.
	Claims = store.Table[string]{Name: "claims", Unlogged: true}
	// LastWrites tells a ledger, when it looks a fact up, whether that is out of date. So a
	// write costs the same however many ledgers have its facts.
	LastWrites = store.Table[LastWrite]{Name: "written", Unlogged: true}
	// StartedReads gives, for a ledger and an Attempt's ID, the count of writes when that read began.
	StartedReads = store.Table[int]{Name: "started", Unlogged: true}
	// SharedCalls has the writes of all tasks that a policy shares, by tool and policy.SharedKey.
	SharedCalls = store.Table[policy.Call]{Name: "shared"}
)
