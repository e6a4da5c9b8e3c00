package gate_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"docket/core"
	"docket/core/coretest"
	"docket/core/gate"
	"docket/core/item"
	"docket/core/policy"
	"docket/core/stop"
	"docket/core/stored"
)

// depot ships parts from stock. A shipment's return has the new count; a scrapping's says nothing.
const depot = `
writes = ["ring"]

[ledger.parts]
key = "sku"
read = "get_part"
max_age = "20m"
fields = { sku = "text", stock = "number" }

[ledger.clerk]
once = true
fields = { name = "text" }

[ledger.recalls]
key = "sku"
fields = { sku = "text" }

[read.get_part]
keep = "parts"

[read.sign_in]
keep = { in = "clerk", set = { name = "result" } }

[write.ship]
args = { sku = "text", count = "number", note = "text?" }
keep = "parts"

[write.scrap]
args = { sku = "text", count = "number" }

[write.recall]
args = { sku = "text" }
keep = { in = "recalls", set = { sku = "args.sku" } }

[write.ship_all]
args = { skus = ["text"] }

[write.lend]
args = { sku = "text", count = "number" }
shared_by = "sku"

[write.recount]
keep = { in = "parts", each = "result" }

[write.label]
args = { text = "text?" }

[[rule]]
name = "in-stock"
tools = ["ship", "scrap"]
require = "args.count <= parts[args.sku].stock"
message = "There are {parts[args.sku].stock}."

[[rule]]
name = "bulk"
tools = "ship"
effect = "ask"
require = "args.count < 50"
message = "That is a lot."

[[rule]]
name = "recall-once"
tools = "recall"
require = "!seen(recalls[args.sku])"
message = "It is recalled."

[[rule]]
name = "each-in-stock"
tools = "ship_all"
for_each = "sku in args.skus"
require = "parts[sku].stock > 0"
message = "{sku} is out."

[[rule]]
name = "lend-ten"
tools = "lend"
require = "calls.lend.sum(c, c.args.sku == args.sku, c.args.count) + args.count <= 10"
message = "Ten at most."

[[rule]]
name = "short-label"
tools = "label"
require = "size(args.text) < 5"
message = "Too long."
`

type workspace struct {
	*coretest.Workspace
	t *testing.T
}

func newDepot(t *testing.T) workspace {
	t.Parallel()
	return workspace{coretest.New(t, "policy.toml", depot), t}
}

// A way is how an agent's calls come to the gate.
type way string

const (
	byProxy way = "proxy"
	byHook  way = "hook"
	byCheck way = "check"
)

func eachWay(t *testing.T, test func(w workspace, by way)) {
	t.Parallel()
	for _, by := range []way{byProxy, byHook, byCheck} {
		t.Run(string(by), func(t *testing.T) { test(newDepot(t), by) })
	}
}

// A caller is an agent at a task, whose calls come one way.
type caller struct {
	workspace
	desk  *core.Desk
	by    way
	calls int
}

func (w workspace) caller(by way, agent, task string) *caller {
	return &caller{workspace: w, desk: w.AgentOn(agent, task), by: by}
}

// A running call was let through.
type running struct {
	*caller
	r gate.Return
}

// begin takes a tool's name and its arguments, with a space between.
func (c *caller) begin(ctx context.Context, call string) (running, error) {
	tool, args, _ := strings.Cut(call, " ")
	r := gate.Return{Tool: tool, Args: []byte(args)}
	if c.by == byCheck {
		_, err := c.desk.Gate.Check(tool, r.Args)
		return running{c, r}, err
	}
	c.calls++
	r.ID = fmt.Sprintf("%p-%d", c, c.calls)
	permit, err := c.desk.Gate.Begin(ctx, gate.Attempt{Tool: tool, Args: r.Args, ID: r.ID, Detached: c.by == byHook})
	if err == nil && c.by == byHook {
		permit.End()
	} else if err == nil {
		r.Permit = permit
		c.t.Cleanup(permit.End)
	}
	return running{c, r}, err
}

func (c *caller) passes(call string) running {
	c.t.Helper()
	started, err := c.begin(c.t.Context(), call)
	if err != nil {
		c.t.Fatalf("%s: %v", call, err)
	}
	return started
}

// stopped requires that exactly some rules stop a call.
func (c *caller) stopped(call string, rules ...string) *gate.Clearance {
	c.t.Helper()
	_, err := c.begin(c.t.Context(), call)
	answer, ok := coretest.Stopped(c.t, err).Answer.(*gate.Clearance)
	if !ok {
		c.t.Fatalf("%s: %v", call, err)
	}
	c.same("the rules that stop "+call, policy.Names(answer.Rules), rules...)
	return answer
}

// waits requires that a call cannot be judged yet, and returns why.
func (c *caller) waits(call string) string {
	c.t.Helper()
	ctx, cancel := context.WithTimeout(c.t.Context(), 300*time.Millisecond)
	defer cancel()
	_, err := c.begin(ctx, call)
	stopped := coretest.Stopped(c.t, err)
	if stopped.Outcome != stop.OutcomeRefused {
		c.t.Fatalf("%s was judged: %v", call, err)
	}
	return stopped.Reason
}

func (c *caller) reads(sku string, stock int) *caller {
	c.t.Helper()
	c.passes(fmt.Sprintf(`get_part {"sku":%q}`, sku)).leaves(stock)
	return c
}

func (r running) report() error {
	_, err := r.desk.Gate.Observe(r.r)
	r.end()
	return err
}

func (r running) end() {
	if r.r.Permit != nil {
		r.r.Permit.End()
	}
}

func (r running) returns(result string) {
	r.t.Helper()
	r.r.Result = []byte(result)
	r.must(r.report())
}

func (r running) leaves(stock int) {
	r.t.Helper()
	r.returns(fmt.Sprintf(`{"stock":%d}`, stock))
}

func (r running) fails() {
	r.t.Helper()
	r.r.Failed = true
	r.must(r.report())
}

func (r running) timesOut() {
	r.t.Helper()
	if r.r.Unanswered = true; r.by == byCheck {
		r.must(r.report())
		return
	}
	r.must(r.desk.Gate.Unanswered(r.r.ID))
	r.end()
}

func ship(sku string, count int) string { return fmt.Sprintf(`ship {"sku":%q,"count":%d}`, sku, count) }

func lend(sku string, count int) string { return fmt.Sprintf(`lend {"sku":%q,"count":%d}`, sku, count) }

func (w workspace) must(err error) {
	w.t.Helper()
	if err != nil {
		w.t.Fatal(err)
	}
}

func (w workspace) same(what string, got []string, want ...string) {
	w.t.Helper()
	if !slices.Equal(got, want) {
		w.t.Fatalf("%s: %v, want %v", what, got, want)
	}
}

func (w workspace) says(text, part string) {
	w.t.Helper()
	if !strings.Contains(text, part) {
		w.t.Fatalf("%q is not in %q", part, text)
	}
}

func (w workspace) show(id string) *item.Item {
	w.t.Helper()
	it, err := w.Reviewer.Show(id, 0)
	w.must(err)
	return it
}

func (w workspace) tryApprove(id string) error {
	_, err := w.Reviewer.Approve(item.Approval{ID: id, Rev: w.show(id).Rev, Override: "Agreed"})
	return err
}

func (w workspace) approve(id string) {
	w.t.Helper()
	w.must(w.tryApprove(id))
}

func (w workspace) firstCallIs(want stored.Status) {
	w.t.Helper()
	if got := w.show("g1").Status; got != want {
		w.t.Fatalf("g1 is %s, want %s", got, want)
	}
}

func isStop(err error) bool {
	_, stopped := errors.AsType[*stop.Stop](err)
	return stopped
}
