package policy_test

import (
	"errors"
	"os"
	"regexp"
	"strings"
	"testing"

	"docket/core/policy"

	"golang.org/x/text/encoding/unicode"
)

func TestAMistakeHasItsLineAndASuggestion(t *testing.T) {
	for _, c := range []struct{ old, new, want string }{
		{"<= orders[args.id].total", "<= orders[args.id].totl", "line 23: orders[args.id] has no field totl. Did you mean total?"},
		{`"args.amount <=`, `"amount <=`, "line 23: nothing is called amount. Did you mean args.amount?"},
		{`args.amount <=`, `args.amount =`, "line 23: this expression cannot be read"},
		{`args.amount <=`, `args.id <=`, "line 23"},
		{"{args.amount} is", "{args.amont} is", "line 24: refund has no argument amont. Did you mean amount?"},
		{`tools = "refund"`, `tools = "refnud"`, "line 22: no write is called refnud. Did you mean refund?"},
		{`tools = "refund"`, `tools = "get_order"`, "line 22: get_order is a read"},
		{`tell =`, `tel =`, "Did you mean tell?"},
		{`total = "number"`, `total = "numbr"`, `line 5: "numbr" is not a type. Did you mean number?`},
		{`keep = "orders"`, `keep = "order"`, "Did you mean orders?"},
		{`args.amount <=`, "args.amount\u00a0<=", "no-break space"},
		{`key = "id"`, "key =\u00a0'id'", "no-break space"},
		{`"1h"`, `"soon"`, "line 4"},
		{`name = "within-total"`, `name = "read-first"`, "line 21: there is already a rule"},
		{`[write.close]`, `[write.close`, "line 17"},
		{shop, "", "names no tools"},
		{shop, "version = 2\n" + shop, "line 1: this Docket reads policies of version 1"},
		{shop, withRule("a") + "[define]\na = 'b'\nb = 'a'\n", "defined by itself"},
		{shop, withRule("args.id"), "should give true or false"},
	} {
		_, err := policy.Load("p.toml", []byte(strings.Replace(shop, c.old, c.new, 1)))
		if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%.40q: got %v, want %s", c.new, err, c.want)
		}
	}
}

func TestAPolicyLoadsAsEditorsSaveIt(t *testing.T) {
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(shop)
	for _, text := range []string{"\ufeff" + shop, strings.ReplaceAll(shop, "\n", "\r\n"), strings.TrimSpace(shop), wide} {
		newTask(t, text).check("refund", smallRefund, "read-first")
	}
}

func TestAnExampleThatIsWrongFails(t *testing.T) {
	for old, wrong := range map[string]string{`expect = "ask"`: `expect = "block"`, `["refund-within-total"]`: `["large-refund"]`, "total = 300": "total = true"} {
		if report := load(t, strings.Replace(shippedText(t, "starter.toml"), old, wrong, 1)).Test(noon()); report.Failed != 1 {
			t.Errorf("%s: %+v", wrong, report)
		}
	}
}

func TestTheFirstRuleInTheManualPasses(t *testing.T) {
	page, err := os.ReadFile("../../docs/first-rule.md")
	if err != nil {
		t.Fatal(err)
	}
	var text string
	for _, block := range regexp.MustCompile("(?s)```toml(.*?)```").FindAllSubmatch(page, -1) {
		text += string(block[1])
	}
	if report := load(t, text).Test(noon()); report.Passed != 1 || report.Failed > 0 || len(report.Untested) > 0 {
		t.Errorf("%+v", report)
	}
}

// FuzzLoad requires that any bytes give either mistakes with lines, or a policy that can be run.
func FuzzLoad(f *testing.F) {
	for _, seed := range []string{shop, shippedText(f, "starter.toml"), shippedText(f, "training.toml"), "writes = ['a']\n[table]\nt = [1, 'a', 2025-01-01]\n[define]\n'f(x)' = 'x'"} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		p, err := policy.Load("p.toml", data)
		if err != nil {
			if mistakes, ok := errors.AsType[policy.Mistakes](err); !ok || mistakes[0].Line < 1 {
				t.Fatalf("%#v", err)
			}
			return
		}
		p.Test(noon())
		if _, err := policy.LoadFor("p.toml", data, "refund"); err != nil {
			t.Fatalf("the whole loads, and a part does not: %v", err)
		}
	})
}

// FuzzRule requires that no expression, arguments or result can end a check without a verdict.
func FuzzRule(f *testing.F) {
	for _, seed := range []string{
		"orders.all(o, o.total / 3 > 1 ? has(o.note) : o.note.size() > 1)", "[orders['A'].note, 1].sum() > min(now, today) - duration('1d')",
		"{'a': [args]}['a'][0].id.matches(orders['A'].note)", "calls.get_order.map(c, c.args.id).without(['A']).join('') in [null]",
	} {
		f.Add(seed, `{"id":"A"}`, `{"id":"A","total":3}`)
	}
	f.Fuzz(func(t *testing.T, require, args, result string) {
		p, err := policy.Load("p.toml", []byte(withRule(require)))
		if err != nil {
			return
		}
		var ledger policy.Ledger
		_, _ = ledger.Observe(p, policy.Call{Tool: "get_order", Args: []byte(args), At: noon()}, []byte(result))
		if v, err := p.Check(&ledger, policy.Call{Tool: "close", Args: []byte(args), At: noon()}); err != nil || (v.Outcome == policy.Allowed) != (len(v.Rules) == 0) {
			t.Fatalf("%v %+v", err, v)
		}
	})
}
