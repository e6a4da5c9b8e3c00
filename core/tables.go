package core

import (
	"docket/core/tree"
	"docket/store"
)

// Tables lists every table of the stored format.
func Tables() []store.AnyTable {
	return []store.AnyTable{
		events, items, revisions, openItems, closedItems, concerned, stageKeys, deadlines, unsent, ticks, intents,
		tree.Trees(), tree.CacheTable(), versions, readings, outputs, tokens, copies,
		rooms, members, messages, authored, replies, followers, drafts, wordings, roomDrafts, twins, sendKeys,
		notices, unacked, topics, toldStale,
		callRecords, callRevisions, callIndex, ruleCounts, ledgers, ledgerFacts, ledgerCalls, backlog, flights, attempts,
	}
}
