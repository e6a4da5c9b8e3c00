package expr_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"
	_ "time/tzdata"

	"docket/core/policy/expr"
	"docket/core/policy/value"
	"docket/core/tomlfile"
)

var (
	optionalText = &value.Type{Kind: value.String, Optional: true}
	addressType  = record(map[string]*value.Type{"city": value.StringType, "floor": optionalText})
	orderType    = record(map[string]*value.Type{"id": value.StringType, "total": value.NumberType, "note": optionalText, "to": addressType})
	argsType     = record(map[string]*value.Type{
		"ticket": optionalText, "any": {Optional: true}, "to": {Kind: value.Record, Fields: addressType.Fields, Optional: true},
		"size": {Kind: value.String, Choices: []string{"small", "large"}, Optional: true},
	})
)

func fitted(t *testing.T, origin value.Origin, json string, as *value.Type, path string) value.Value {
	t.Helper()
	v, err := value.Parse([]byte(json))
	if err == nil {
		v, err = value.Fitter{Origin: origin, Zone: time.UTC}.Fit(v, as, path)
	}
	if err != nil {
		t.Fatal(err)
	}
	return v
}

// oneOrder is a ledger in which only order A has been read.
type oneOrder struct{ order value.Value }

func (o oneOrder) Fact(name string, key value.List) (value.Value, error) {
	if value.Text(key) != "A" {
		return nil, expr.Unknown{{Collection: name, Key: key, Why: "has not been read"}}
	}
	return o.order, nil
}

func (o oneOrder) Scan(string) (value.List, error) { return value.List{o.order}, nil }

func (oneOrder) Calls(string) (value.List, error) { return nil, nil }

func node(t *testing.T, text string) *tomlfile.Node {
	t.Helper()
	top, err := tomlfile.Parse("p.toml", fmt.Appendf(nil, "text = %q", text))
	if err != nil {
		t.Fatal(err)
	}
	return top.Get("text")
}

func scope(t *testing.T) expr.Scope {
	paris, err := time.LoadLocation("Europe/Paris")
	if err != nil {
		t.Fatal(err)
	}
	library := &expr.Library{
		Zone: paris, Ledger: map[string]*expr.Collection{"orders": {Key: []string{"id"}, Type: orderType}},
		Definitions: map[string]*expr.Definition{
			"order": {Body: expr.TextOf(node(t, "orders['A']"))},
			"above": {Params: []string{"n"}, Body: expr.TextOf(node(t, "[5].exists(x, x > n)"))},
		},
	}
	return expr.Scope{Library: library, Tool: "ship", Vars: map[string]*value.Type{"args": argsType}}
}

func strictRun(t *testing.T, args string) *expr.Run {
	order := fitted(t, value.FromTool, `{"id":"A","total":20,"to":{"city":"Oslo"},"hold":true}`, orderType, "orders[A]")
	return &expr.Run{Facts: oneOrder{order}, Vars: map[string]value.Value{"args": fitted(t, value.FromAgent, args, argsType, "args")}, Strict: true}
}

// outcome is a result as JSON, or "mistake: …", "unread: …" or "fails: …".
func outcome(t *testing.T, run *expr.Run, code string) string {
	text := node(t, code)
	e := scope(t).Compile(expr.TextOf(text))
	if err := text.Err(); err != nil {
		return "mistake: " + err.Error()
	}
	v, err := e.Eval(run)
	if missing, ok := errors.AsType[expr.Unknown](err); ok {
		var keys []string
		for _, fact := range missing {
			keys = append(keys, value.Text(fact.Key))
		}
		return "unread: " + strings.Join(keys, " ")
	} else if err != nil {
		return "fails: " + err.Error()
	}
	return string(value.JSON(v))
}

// expect takes pairs of a condition and its outcome on some arguments. Of a message, a part is enough.
func expect(t *testing.T, args string, pairs ...string) {
	t.Helper()
	for i := 0; i < len(pairs); i += 2 {
		got := outcome(t, strictRun(t, args), pairs[i])
		kind, words, _ := strings.Cut(pairs[i+1], ": ")
		if got != pairs[i+1] && (kind != "mistake" && kind != "fails" || !strings.HasPrefix(got, kind) || !strings.Contains(got, words)) {
			t.Errorf("%s on %s\n got %s\nwant %s", pairs[i], args, got, pairs[i+1])
		}
	}
}
