package expr_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"docket/core/policy/expr"
	"docket/core/policy/value"
	"docket/core/tomlfile"
)

func record(fields map[string]*value.Type) *value.Type {
	return &value.Type{Kind: value.Record, Fields: fields}
}

// shop is a ledger in which order A has been read, and no other.
type shop struct{}

func (shop) Fact(collection string, key value.List) (value.Value, error) {
	if key[0] != "A" {
		return nil, expr.Unknown{{Collection: collection, Key: key, Why: "has not been read"}}
	}
	return &value.Map{Path: "orders[A]", Fields: map[string]value.Value{"id": "A", "total": value.Int(50), "note": nil}}, nil
}

func (s shop) Scan(collection string) (value.List, error) {
	order, err := s.Fact(collection, value.List{"A"})
	return value.List{order}, err
}

func (shop) Calls(string) (value.List, error) { return nil, nil }

// written returns a node that holds some text on line 2 of a file, and a scope for it.
func written(t *testing.T, text string) (expr.Scope, *tomlfile.Node) {
	t.Helper()
	top, err := tomlfile.Parse("p.toml", []byte("require = '''\n"+text+"'''\nhalf = 'n / 2'\nagain = 'again'"))
	if err != nil {
		t.Fatal(err)
	}
	order := record(map[string]*value.Type{"id": value.StringType, "total": value.NumberType, "note": {Kind: value.String, Optional: true}})
	args := record(map[string]*value.Type{"id": value.StringType, "amount": value.NumberType})
	return expr.Scope{Tool: "refund", Vars: map[string]*value.Type{"args": args}, Library: &expr.Library{
		Zone: time.UTC, Ledger: map[string]*expr.Collection{"orders": {Key: []string{"id"}, Type: order}}, Args: map[string]*value.Type{"refund": args},
		Definitions: map[string]*expr.Definition{"half": {Params: []string{"n"}, Body: expr.TextOf(top.Get("half"))}, "again": {Body: expr.TextOf(top.Get("again"))}},
	}}, top.Get("require")
}

func newRun() *expr.Run {
	return &expr.Run{Facts: shop{}, Vars: map[string]value.Value{"args": &value.Map{Path: "args", Fields: map[string]value.Value{"id": "A", "amount": value.Int(80)}}}}
}

func evaluate(t *testing.T, run *expr.Run, code string) (value.Value, error) {
	t.Helper()
	scope, node := written(t, code)
	compiled := scope.Compile(expr.TextOf(node))
	if err := node.Err(); err != nil {
		t.Fatalf("%s: %v", code, err)
	}
	return compiled.Eval(run)
}

func TestWhatEachOperatorAndFunctionGives(t *testing.T) {
	for code, want := range map[string]string{
		`[0.1 + 0.2 == 0.3, 7 / 2, 7 % 2, -1 * 1.5, 1 == 1.0]`:                                  `[true,3.5,1,-1.5,true]`,
		`[abs(-2), int(-2.7), double("1.5"), round(2.675, 2), money(3)]`:                        `[2,-2,1.5,2.68,"3.00"]`,
		`[min([2, 1]), max([2, 1]), sum([0.1, 0.2])]`:                                           `[1,2,0.3]`,
		`[1 < 2 ? "a" : "b", !(2 in [1]), "a" in {"a": 1}]`:                                     `["a",true,true]`,
		`[[1, 2].all(x, x > 1), [1, 2].exists(x, x > 1), [2, 2].exists_one(x, x > 1)]`:          `[false,true,false]`,
		`[[1, 2, 3].count(x, x > 1), [1, 2].filter(x, x > 1), [1, 2].map(x, x > 1, x * 10)]`:    `[2,[2],[20]]`,
		`[first([1, 2]), last([1, 2]), distinct([1, 1.0]), flatten([[1], [2]]), indexes([5])]`:  `[1,2,[1],[1,2],[0]]`,
		`[[1, 1].within([1]), [1, 1, 2].without([1]), ["a", "b"].join("-")]`:                    `[false,[1,2],"a-b"]`,
		`[keys({"b": 1, "a": 2}), values({"b": 1, "a": 2})]`:                                    `[["a","b"],[2,1]]`,
		`[size("é"), " Ab ".trim().lower(), "ab".startsWith("a"), matches("ab", "^b")]`:         `[1,"ab",true,false]`,
		`[date("2025-02-28") + duration("1d"), weekday(date("2025-03-01"))]`:                    `["2025-03-01","Saturday"]`,
		`days(timestamp("2025-03-02T12:00:00Z") - date("2025-03-01"))`:                          `1.5`,
		`[half(orders[args.id].total), orders[args].id, size(orders), size(calls.refund)]`:      `[25,"A",1,0]`,
		`[has(orders["A"].total), has(orders["A"].note), seen(orders["A"]), seen(orders["B"])]`: `[true,false,true,false]`,
	} {
		if got, err := evaluate(t, newRun(), code); err != nil || string(value.JSON(got)) != want {
			t.Errorf("%s gave %s, want %s: %v", code, value.JSON(got), want, err)
		}
	}
}

func TestAFactThatWasNotReadIsUnknownUnlessTheResultDoesNotTurnOnIt(t *testing.T) {
	for code, want := range map[string]string{
		`B`: "needs B", `!B`: "needs B", `B && true`: "needs B", `B ? true : true`: "needs B",
		`B || true`: "true", `true || B`: "true", `B && false`: "false", `true ? true : B`: "true",
		`B == (orders["C"].total > 1)`:              "needs B C",
		`1 / 0 > 1 || B`:                            "needs B",
		`["B", "A"].exists(x, orders[x].total > 1)`: "true",
		`["B", "A"].all(x, orders[x].total > 1)`:    "needs B",
	} {
		v, err := evaluate(t, newRun(), strings.NewReplacer(`"B"`, `"B"`, "B", `(orders["B"].total > 1)`).Replace(code))
		got := fmt.Sprint(v)
		if unknown, ok := errors.AsType[expr.Unknown](err); ok {
			got = "needs"
			for _, need := range unknown {
				got += " " + value.Text(need.Key)
			}
		} else if err != nil {
			got = err.Error()
		}
		if got != want {
			t.Errorf("%s gave %s, want %s", code, got, want)
		}
	}
}

func TestWhatCannotBeWorkedOutIsAnErrorAndNeverAValue(t *testing.T) {
	for _, code := range []string{`1 / 0`, `1 % 0`, `[1][1]`, `[1][0.5]`, `int(args.id)`, `min([1].filter(x, x > 1))`, `orders["A"].note.size()`, `orders[orders["A"].note].total`} {
		if v, err := evaluate(t, newRun(), code); err == nil {
			t.Errorf("%s gave %s", code, value.JSON(v))
		}
	}
}

func TestARunEndsAtItsCostLimit(t *testing.T) {
	code := strings.Repeat("[1, 2, 3, 4, 5, 6, 7, 8, 9, 10].all(x, ", 9) + "true" + strings.Repeat(")", 9)
	if _, err := evaluate(t, newRun(), code+" || true"); !errors.Is(err, expr.ErrCost) {
		t.Errorf("got %v", err)
	}
}

func TestOnlyTheValuesThatDecidedAResultAreReported(t *testing.T) {
	for code, want := range map[string][]string{
		`args.amount <= orders[args.id].total`: {"args.amount", "orders[A].total"},
		`args.id == "A" && args.amount < 10`:   {"args.amount"},
		`args.id == "B" || args.amount < 10`:   {"args.id", "args.amount"},
	} {
		run := newRun()
		_, err := evaluate(t, run, code)
		var got []string
		for _, reading := range run.Readings() {
			got = append(got, reading.Path)
		}
		if err != nil || !slices.Equal(got, want) {
			t.Errorf("%s rests on %v, want %v: %v", code, got, want, err)
		}
	}
}

func TestAMistakeIsFoundBeforeAnythingRunsAndIsToldOnce(t *testing.T) {
	for code, want := range map[string]string{
		`amount > 1`:                "line 2: nothing is called amount. Did you mean args.amount?",
		`args.amuont + 1 > 1`:       "refund has no argument amuont. Did you mean amount?",
		"true &&\norders.total > 1": "line 3: orders is a list, and has no field total",
		`orders[1].total > 1`:       "orders is looked up by id, which is text, not a number",
		`args.amount = 1`:           "Write == to compare",
		`true and false`:            "Write && for and",
		`args.amount`:               "require should give true or false, and gives a number",
		`half(1, 2) > 1`:            "half is given 2 values, and takes 1. Write half(n)",
		`again`:                     "again is defined by itself",
		`size(calls.refnud) > 0`:    "no tool is called refnud. Did you mean refund?",
	} {
		scope, node := written(t, code)
		scope.CompileAs(expr.TextOf(node), value.BoolType)
		if all, _ := errors.AsType[tomlfile.Mistakes](node.Err()); len(all) != 1 || !strings.Contains(all[0].Error(), want) {
			t.Errorf("%s gave %v, want %s", code, node.Err(), want)
		}
	}
}

func TestATemplateIsFilledOnOneLine(t *testing.T) {
	scope, node := written(t, "{{{args.amount}}} is over\n  {orders[args.id].total}{\"}\"}, and {orders[\"B\"].total}.")
	if got, want := scope.Template(node).Fill(newRun()), "{80} is over 50}, and (unknown)."; got != want || node.Err() != nil {
		t.Errorf("got %q, want %q: %v", got, want, node.Err())
	}
}
