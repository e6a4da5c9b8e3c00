package core

import "docket/core/reply"

func (ws *Workspace) budget(limit reply.Limit) *reply.Budget {
	return reply.NewBudget(limit, !ws.Actor.Reviewer)
}
