package tuitest

import (
	"fmt"

	"docket/core/gate"
)

// RefundPolicy is a policy.toml that stops a refund of more than the order's total.
const RefundPolicy = `version = 1

[ledger.orders]
key = "order_id"
read = "get_order"
fields = { order_id = "text", total = "number" }

[read.get_order]
keep = "orders"

[write.refund]
args = { order_id = "text", amount = "number" }

[[rule]]
name = "within-total"
tools = ["refund"]
require = "args.amount <= orders[args.order_id].total"
message = "That is more than was paid."
`

// StopRefund has the agent read an order of 100, and try to refund more.
func (w *Workspace) StopRefund(order string, amount int) {
	w.t.Helper()
	_, err := w.Agent.Gate.Observe(gate.Return{Tool: "get_order", Args: fmt.Appendf(nil, `{"order_id":%q}`, order), Result: []byte(`{"total":100}`)})
	w.Check(err)
	if _, err := w.Agent.Gate.Check("refund", fmt.Appendf(nil, `{"order_id":%q,"amount":%d}`, order, amount)); err == nil {
		w.t.Fatalf("a refund of %d was allowed", amount)
	}
}
