package policy_test

import (
	"slices"
	"strings"
	"testing"

	"docket/core/policy"
)

func TestWhatAWriteWithNoAnswerWithdraws(t *testing.T) {
	t.Parallel()
	p := load(t, shop+`[write.close_many]
args = { ids = ["text"] }
keep = { in = "orders", each = "args.ids", set = { id = "item" }, forget = true }
[write.merge]
keep = [{ in = "orders", set = { id = "result.kept" } }, { in = "me", each = "result.names" }]
[write.ping]`)
	for call, want := range map[string][]string{
		`refund {"id":"A","amount":1}`: {"orders[A]"},
		`close {"id":"B"}`:             {"orders[B]"},
		`close_many {"ids":["A","C"]}`: {"orders[A]", "orders[C]"},
		`merge {}`:                     {"orders[A]", "orders[B]", "orders[C]"},
		`ping {}`:                      {},
		`unknown {}`:                   {},
	} {
		var l policy.Ledger
		_, _ = l.Observe(p, policy.Call{Tool: "sign_in", At: noon()}, []byte(`"Ann"`))
		_, _ = l.Observe(p, policy.Call{Tool: "list_orders", At: noon()}, []byte(`[{"id":"A","total":5},{"id":"B","total":5},{"id":"C","total":5}]`))
		tool, args, _ := strings.Cut(call, " ")
		seen, err := p.Unanswered(&l, policy.Call{Tool: tool, Args: []byte(args), At: noon()})
		if err != nil || !slices.Equal(seen.Changed, want) || !seen.Call.Unanswered {
			t.Errorf("%s: %+v, %v; want %v", call, seen, err, want)
		}
	}
}

func TestACallWithNoAnswerProvesNothingEitherWay(t *testing.T) {
	t.Parallel()
	p := load(t, `writes = ["verify", "pay"]
[[rule]]
name = "verified"
tools = "pay"
require = "size(calls.verify) > 0"
message = "Verify first."
[[rule]]
name = "once"
tools = "verify"
require = "size(calls.verify) == 0"
message = "Only once."`)
	var l policy.Ledger
	_, _ = l.Observe(p, policy.Call{Tool: "verify", Unanswered: true}, nil)
	for _, tool := range []string{"pay", "verify"} {
		if v, err := p.Check(&l, policy.Call{Tool: tool}); err != nil || v.Outcome != policy.Blocked || !strings.Contains(v.Reason, "verify got no answer") {
			t.Errorf("%s: %+v, %v", tool, v, err)
		}
	}
}
