package grid

import "context"

// A budget bounds the work of calculating, in steps and in time.
type budget struct {
	ctx   context.Context //nolint:containedctx // It lives for one call.
	steps int
}

func quickBudget() budget { return budget{ctx: context.Background(), steps: 1 << 20} }

func (b *budget) spent() bool { return b.steps <= 0 }

func (d *Diff) calculate(*budget) {}
