package core

import "docket/core/reply"

func (d *Desk) budget(limit reply.Limit) *reply.Budget {
	return reply.NewBudget(limit, !d.actor.Reviewer)
}
