package policy_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"docket/core/policy"

	"pgregory.net/rapid"
)

const shop = `[ledger.orders]
key = "id"
read = "get_order"
max_age = "1h"
fields = { id = "text", total = "number", note = "text?" }
[ledger.me]
once = true
fields = { name = "text" }
[read.get_order]
keep = "orders"
[read.list_orders]
keep = { in = "orders", each = "result" }
[read.sign_in]
keep = { in = "me", set = { name = "result" } }
[write.refund]
args = { id = "text", amount = "number" }
[write.close]
args = { id = "text" }
keep = { in = "orders", forget = true }
[[rule]]
name = "within-total"
tools = "refund"
require = "args.amount <= orders[args.id].total"
message = "{args.amount} is over {orders[args.id].total}."
tell = "Too much."
`

func noon() time.Time { return time.Date(2025, 3, 3, 12, 0, 0, 0, time.UTC) }

func load(t testing.TB, text string) *policy.Policy {
	t.Helper()
	p, err := policy.Load("p.toml", []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return p
}

// A task is a policy, a ledger and a clock.
type task struct {
	t      testing.TB
	policy *policy.Policy
	ledger policy.Ledger
	now    time.Time
}

func newTask(t testing.TB, text string) *task {
	t.Helper()
	return &task{t: t, policy: load(t, text), now: noon()}
}

func (k *task) observe(tool, args, result string) *policy.Observation {
	k.t.Helper()
	seen, err := k.ledger.Observe(k.policy, policy.Call{Tool: tool, Args: []byte(args), At: k.now}, []byte(result))
	if err != nil {
		k.t.Fatal(err)
	}
	return seen
}

// check requires that exactly these rules stop a call.
func (k *task) check(tool, args string, rules ...string) *policy.Verdict {
	k.t.Helper()
	v, err := k.policy.Check(&k.ledger, policy.Call{Tool: tool, Args: []byte(args), At: k.now})
	if err != nil || !slices.Equal(policy.Names(v.Rules), rules) || (v.Would() == policy.Allowed) != (len(rules) == 0) {
		k.t.Fatalf("%s %s: want %v, got %v %+v", tool, args, rules, err, v)
	}
	return v
}

func withRule(require string) string {
	return shop + fmt.Sprintf("[[rule]]\nname = 'extra'\ntools = 'close'\nrequire = '''%s'''\nmessage = 'No.'\n", require)
}

const smallRefund = `{"id":"A","amount":5}`

func TestARefusalHasItsFactsOrTheReadToMake(t *testing.T) {
	k := newTask(t, shop)
	if read := k.check("refund", smallRefund, "read-first").Reads[0]; read.Tool != "get_order" || string(read.Args) != `{"id":"A"}` {
		t.Errorf("%+v", read)
	}
	k.observe("get_order", `{"id":"A"}`, `{"total":4.99}`)
	rule := k.check("refund", smallRefund, "within-total").Rules[0]
	if rule.Message != "5 is over 4.99." || rule.Tell != "Too much." || string(rule.Facts["orders[A].total"]) != "4.99" {
		t.Errorf("%+v", rule)
	}
}

func TestTheGateFailsClosed(t *testing.T) {
	k := newTask(t, shop)
	k.observe("get_order", `{}`, `{"id":"A","total":50}`)
	k.check("refund", smallRefund)
	k.check("refnud", smallRefund, "unknown-tool")
	for _, args := range []string{
		`{"id":"A"`, `[]`, `{"id":"A","amount":500,"amount":5}`, `{"id":"A","amount":"5"}`, `{"id":"A"}`, `{"id":"A","amount":null}`,
		`{"id":"A","amount":5,"Amount":500}`, `{"id":"A","amount":1e999999}`, smallRefund + smallRefund, "{\"id\":\"\xff\",\"amount\":5}",
		`{"id":"A","amount":5,"x":` + strings.Repeat("[", 300) + strings.Repeat("]", 300) + `}`,
	} {
		k.check("refund", args, "bad-arguments")
	}
	ten := "[0,1,2,3,4,5,6,7,8,9]"
	for require, want := range map[string]string{
		"1 / (size(args.id) - 1) > 0":                                       "zero",
		"[1][size(args.id)] == 1":                                           "could not be checked",
		strings.Repeat(ten+".all(x, ", 7) + "true" + strings.Repeat(")", 7): "cost limit",
	} {
		warning := newTask(t, withRule(require)+"effect = 'warn'\n")
		if v := warning.check("close", `{"id":"A"}`, "extra"); !strings.Contains(v.Reason, want) {
			t.Errorf("%s: %s", require, v.Reason)
		}
	}
}

func TestNoOlderFactStandsAfterAReturnThatDoesNotFit(t *testing.T) {
	for _, call := range [][3]string{
		{"get_order", `{"id":"A"}`, `{"id":"A","total":"lots"}`}, {"get_order", `{"id":"A"}`, `"Sorry"`}, {"get_order", `{}`, `<html>`},
		{"get_order", `{"id":"A"}`, `{"total":1,"total":60}`}, {"list_orders", `{}`, `[{"total":1}]`}, {"list_orders", `{}`, `7`},
	} {
		k := newTask(t, shop)
		k.observe("get_order", `{}`, `{"id":"A","total":50}`)
		if seen := k.observe(call[0], call[1], call[2]); len(seen.Problems) == 0 || !slices.Equal(seen.Changed, []string{"orders[A]"}) {
			t.Errorf("%v: %+v", call, seen)
		}
		k.check("refund", smallRefund, "read-first")
		k.observe("list_orders", `{}`, `"[{\"id\":\"A\",\"total\":\"50\"}]"`)
		k.check("refund", smallRefund)
	}
}

func TestFactsLapseAndAreForgotten(t *testing.T) {
	k := newTask(t, shop)
	k.observe("get_order", `{}`, `{"id":"A","total":50}`)
	k.now = k.now.Add(time.Hour)
	k.check("refund", smallRefund)
	k.now = k.now.Add(time.Second)
	k.check("refund", smallRefund, "read-first")
	if seen := k.observe("get_order", `{}`, `{"id":"A","total":50}`); len(seen.Changed) > 0 {
		t.Errorf("reading again changed %v", seen.Changed)
	}
	k.check("refund", smallRefund)
	k.observe("close", `{"id":"A"}`, `"closed"`)
	k.check("refund", smallRefund, "read-first")
}

func TestAnIdentityIsSetOnce(t *testing.T) {
	k := newTask(t, withRule("me.name == 'ada'"))
	k.observe("sign_in", `{}`, `"ada"`)
	if seen := k.observe("sign_in", `{}`, `"bo"`); len(seen.Notes) != 1 || len(seen.Changed) > 0 {
		t.Errorf("%+v", seen)
	}
	k.check("close", `{"id":"A"}`)
}

func TestTheDigestFollowsOnlyTheFactsConsulted(t *testing.T) {
	k := newTask(t, shop)
	digestAfter := func(order string) string {
		k.now = k.now.Add(time.Minute)
		k.observe("get_order", `{}`, order)
		return k.check("refund", smallRefund, "within-total").Digest
	}
	first := digestAfter(`{"id":"A","total":1}`)
	if digestAfter(`{"total":1.0,"id":"A"}`) != first || digestAfter(`{"id":"B","total":9}`) != first || digestAfter(`{"id":"A","total":2}`) == first {
		t.Error("the digest does not follow orders[A] alone")
	}
}

func TestShadowModeStopsNothing(t *testing.T) {
	if v := newTask(t, "shadow = true\n"+shop).check("refund", smallRefund, "read-first"); v.Outcome != policy.Allowed || v.Shadow != policy.Blocked {
		t.Errorf("%+v", v)
	}
}

func TestExpressions(t *testing.T) {
	for _, truth := range []string{
		"0.1 + 0.2 == 0.3", "1 == 1.0", "7 / 2 == 3.5", "7 % 2 == 1", "-abs(-2) == -2", "round(2.345, 2) == 2.35", "money(2) == '2.00'",
		"int(2.9) == 2", "double('2.5') == 2.5", "string(2.50) == '2.5'", "min(3, 1, 2) == 1", "max([1, 4]) == 4", "sum([1, 2.5]) == 3.5",
		"[1, 1].within([1, 2, 1])", "![1, 1].within([1, 2])", "[1, 1, 2].without([1]) == [1, 2]", "[1, 1, 2].distinct() == [1, 2]",
		"[[1], [2]].flatten().last() == 2", "[5, 6].indexes().first() == 0", "[1, 2, 3].sum(x, x > 1, x * 2) == 10", "[1, 2].count(x, x > 1) == 1",
		"[1, 2].exists_one(x, x == 2)", "[1, 2].filter(x, x > 1).map(x, x + 1) == [3]", "{'a': 1}.keys() == ['a']", "{'a': 1}.values() == [1]",
		"'b' in {'b': 1}", "['a', 'b'].join('-') == 'a-b'", "' Ab '.trim().lower().startsWith('a')", "'abc'.matches('^a.c$')", "size('é') == 1",
		"'abc'.contains('b') && 'abc'.endsWith('c')", "weekday(today) == 'Monday'", "days(date('2025-03-05') - today) == 2",
		"now - duration('1d12h') == timestamp('2025-03-02T00:00:00')", "!seen(orders['A'])", "orders['A'].total > 0 || true", "size(calls.refund) == 0",
	} {
		newTask(t, withRule(truth)).check("close", `{"id":"A"}`)
		newTask(t, withRule("!("+truth+")")).check("close", `{"id":"A"}`, "extra")
	}
	for _, unknown := range []string{"orders['A'].total > 0", "!(orders['A'].total > 0)", "!has(orders['A'].note)", "me.name != 'x'"} {
		newTask(t, withRule(unknown)).check("close", `{"id":"A"}`, "read-first")
	}
}

func TestMoneyIsComparedExactly(t *testing.T) {
	k := newTask(t, shop)
	rapid.Check(t, func(r *rapid.T) {
		total, more := rapid.Int64Range(1, 1<<62).Draw(r, "total"), rapid.Int64Range(-1, 1).Draw(r, "more")
		k.observe("get_order", `{}`, fmt.Sprintf(`{"id":"A","total":%d.%02d}`, total/100, total%100))
		k.check("refund", fmt.Sprintf(`{"id":"A","amount":%de-2}`, total+more), []string{"within-total"}[:max(more, 0)]...)
	})
}
