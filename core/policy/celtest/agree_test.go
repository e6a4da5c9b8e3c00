package celtest

import (
	"encoding/json"
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"docket/core/policy"

	"github.com/google/cel-go/cel"
	"github.com/google/cel-go/common/types"
)

var (
	count = flag.Uint64("expressions", 1500, "how many random expressions to try")
	first = flag.Uint64("first", 0, "the seed of the first")
)

const callsEach = 4

const declarations = `[ledger.orders]
key = "id"
read = "get"
fields = { id = "text", total = "number", open = "bool", note = "text?", box = { size = "number" }, extra = "any" }
[ledger.expected]
fields = { value = "any" }
[read.get]
keep = "orders"
[read.expect]
keep = "expected"
[write.act.args]
id = "text"
count = "integer"
amount = "number"
flag = "bool"
limit = "number?"
ticket = "text?"
force = "bool?"
at = "time"
sizes = ["number"]
names = ["text"]
box = { size = "number", tag = "text?" }
boxes = [{ size = "number", tag = "text?" }]
rates = { "*" = "number?" }
any = "any"
deep = "any"
[table]
limits = { meals = 60, steps = [1, 0.5] }
[define]
order = "orders['A']"
"both(p, q)" = "p && q"
"dyn(v)" = "[v, 0, ''][0]"
[[rule]]
name = "r"
tools = "act"
message = "No."
`

// refusals are the failures that docs/policy.md lists, where CEL has an answer and Docket stops the call.
var refusals = []string{
	"could mean given or not", "cannot be asked for", "is not declared for", "should be spelled", "kept alike", "differ only in fields", "in a condition, string",
}

// A trial is one call, with the ledger that Docket has and the variables that CEL has.
type trial struct {
	t      *testing.T
	policy *policy.Policy
	ledger policy.Ledger
	orders map[string]any
	vars   map[string]any
	args   string
	log    []string
}

var noon = time.Date(2025, 3, 3, 12, 0, 0, 0, time.UTC)

func newTrial(t *testing.T, p *policy.Policy, g generator) *trial {
	tr := &trial{t: t, policy: p, orders: map[string]any{}, args: g.args()}
	past := []any{}
	for range g.IntN(3) {
		args := g.args()
		tr.observe("act", args, "null")
		past = append(past, map[string]any{"args": decode(t, args), "at": noon})
	}
	tr.vars = map[string]any{
		"args": decode(t, tr.args), "tool": "act", "now": noon, "orders": tr.orders, "calls": map[string]any{"act": past},
		"limits": decode(t, `{"meals":60,"steps":[1,0.5]}`),
	}
	if g.IntN(8) > 0 {
		tr.read(g, "A")
	}
	return tr
}

func (tr *trial) observe(tool, args, result string) {
	seen, err := tr.ledger.Observe(tr.policy, policy.Call{Tool: tool, Args: []byte(args), At: noon}, []byte(result))
	if tr.log = append(tr.log, tool+" "+args+" gave "+result); err != nil || len(seen.Problems) > 0 {
		tr.t.Fatalf("%s: %v, %+v", tr.log, err, seen)
	}
}

func (tr *trial) read(g generator, id string) {
	quoted, _ := json.Marshal(id)
	order := g.order(string(quoted))
	tr.observe("get", "{}", order)
	tr.orders[id] = decode(tr.t, order)
}

// judge says how Docket's verdict stands to CEL's result. If it is not a condition, the rule asks for that result.
func (tr *trial) judge(g generator, r *reference, program cel.Program, isCondition bool) (outcome string, sound bool) {
	r.overruled, r.undefined, r.converted = false, false, false
	result, _, failure := program.Eval(tr.vars)
	if !isCondition {
		expected, ok := "null", true
		if failure == nil {
			expected, ok = encode(result)
		}
		if r.undefined = r.undefined || !ok; ok {
			tr.observe("expect", "{}", `{"value":`+expected+`}`)
			result = types.True
		}
	}
	if r.undefined {
		return "beyond what CEL can say", true
	}
	v, err := tr.policy.Check(&tr.ledger, policy.Call{Tool: "act", Args: []byte(tr.args), At: noon})
	if err != nil || slices.Contains(policy.Names(v.Rules), policy.RuleBadArguments) {
		tr.t.Fatalf("%s: %v, %+v", tr.args, err, v)
	}
	suffix := map[bool]string{true: ", with exact numbers"}[r.overruled]
	celFails := failure != nil || result.Type() != types.BoolType
	switch {
	case len(v.Rules) == 0 && !celFails && result == types.True:
		return "both allow" + suffix, true
	case len(v.Rules) == 0:
	case !v.Rules[0].Erred && len(v.Reads) == 0:
		if !celFails && result == types.False {
			return "both refuse" + suffix, true
		}
	case celFails:
		return "both fail" + suffix, true
	case len(v.Reads) > 0: // As an agent would, make the read and ask again.
		var key struct{ ID string }
		if err := json.Unmarshal(v.Reads[0].Args, &key); err == nil && tr.orders[key.ID] == nil {
			tr.read(g, key.ID)
			return tr.judge(g, r, program, isCondition)
		}
	case r.converted, slices.ContainsFunc(refusals, func(words string) bool { return strings.Contains(v.Rules[0].Message, words) }):
		return "Docket alone fails, as documented", true
	}
	return fmt.Sprintf("CEL gives %v (%v), and Docket %+v", result, failure, v.Rules), false
}

func TestARuleAgreesWithCELOrDoesNotLoad(t *testing.T) {
	r, tally, wrong := newReference(t), map[string]uint64{}, 0
	for seed := *first; seed < *first+*count && wrong < 10; seed++ {
		g := generator{Rand: rand.New(rand.NewPCG(seed, 13))}
		k := pick(g.Rand, boolean, boolean, boolean, boolean, number, text, numbers, list, anything)
		e := g.expression(k, 1+g.IntN(4))
		if k != boolean {
			e.docket = "(" + e.docket + ") == expected.value"
		}
		p, err := policy.Load("p.toml", fmt.Appendf(nil, "%srequire = %q", declarations, e.docket))
		if err != nil {
			tally["the policy does not load"] += callsEach
			continue
		}
		program := r.compile(t, e.cel)
		for range callsEach {
			tr := newTrial(t, p, g)
			outcome, sound := tr.judge(g, r, program, k == boolean)
			if !sound {
				wrong++
				t.Errorf("seed %d: %s\n%s\nargs %s\nafter %s", seed, e.docket, outcome, tr.args, strings.Join(tr.log, "\n      "))
				break
			}
			tally[outcome]++
		}
	}
	for _, outcome := range slices.Sorted(maps.Keys(tally)) {
		t.Logf("%9d  %s", tally[outcome], outcome)
	}
	// A generator that had decayed into mistakes or failures would prove nothing.
	if all := *count * callsEach; *count >= 1000 && !t.Failed() && min(tally["both allow"], tally["both refuse"], tally["both fail"]) < all/12 {
		t.Errorf("too few of %d calls came to each result", all)
	}
}
