package expr_test

import "testing"

func TestAnArgumentThatWasLeftOutIsNotThere(t *testing.T) {
	expect(t, `{}`,
		`"ticket" in args`, "false", `has(args.ticket)`, "false", `size(args)`, "0", `args.keys()`, "[]", `args.exists(k, true)`, "false", `args == {}`, "true",
		`args.ticket != "T1"`, "fails: can ask with has(args.ticket)", `args.ticket == null`, "fails: args has no ticket", `args["ticket"] == null`, "fails: no ticket",
		`!has(args.ticket) || args.ticket != "T1"`, "true")
}

func TestAnArgumentThatIsNotDeclaredIsThere(t *testing.T) {
	expect(t, `{"force":true,"to":{"city":"Oslo","rush":1}}`,
		`"force" in args`, "true", `"rush" in args.to`, "true", `args.keys()`, `["force","to"]`, `args.all(k, k in ["to"])`, "false", `args.values()[0]`, "true",
		`args.force`, "mistake: ship has no argument force", `has(args.force)`, "mistake: no argument force")
	expect(t, `{"FORCE":true}`, `!("force" in args)`, "fails: should be spelled force")
}

func TestANullArgumentIsNeitherGivenNorLeftOut(t *testing.T) {
	expect(t, `{"ticket":null,"any":{"x":null}}`,
		`has(args.ticket)`, "fails: leave it out", `!has(args.ticket)`, "fails: leave it out", `!has(args.any.x)`, "fails: leave it out",
		`"ticket" in args && args.ticket != null`, "false", `has(args.ticket) && args.ticket != null`, "false")
}

func TestOnlyARecordCanBeAskedForAField(t *testing.T) {
	for _, other := range []string{`"force"`, `[{"force":true}]`, `1`, `true`, `null`} {
		expect(t, `{"any":`+other+`}`, `!has(args.any.force)`, "fails: cannot be asked for force")
	}
	expect(t, `{"any":{}}`, `has(args.any.force)`, "false", `has(args.ticket.x)`, "mistake: has no field x")
}

func TestAFactHasOnlyItsDeclaredFields(t *testing.T) {
	expect(t, `{}`,
		`has(order.note)`, "false", `order.note == null`, "true", `has(order.total)`, "true", `"total" in order`, "true",
		`"note" in order`, "fails: ask with has", `!("hold" in order)`, "fails: hold is not declared")
}

func TestAnExtraFieldMakesARecordNeitherTheSameNorAnother(t *testing.T) {
	expect(t, `{"to":{"city":"Oslo"}}`, `args.to == order.to`, "true", `args.to == {"city": "Oslo"}`, "true")
	expect(t, `{"to":{"city":"Oslo","floor":null}}`, `args.to == order.to`, "true")
	expect(t, `{"to":{"city":"Rome","via":"Oslo"}}`, `args.to == order.to`, "false")
	expect(t, `{"to":{"city":"Oslo","via":"Rome"}}`,
		`args.to == order.to`, "fails: differ only in", `args.to != order.to`, "fails: differ only in", `!(args.to in [order.to])`, "fails: differ only in",
		`args.to in [order.to, args.to]`, "true", `size([args.to, order.to].distinct())`, "1")
}

func TestOutsideAConditionWhatWasLeftOutIsNull(t *testing.T) {
	run := strictRun(t, `{"any":null}`)
	if got := scope(t).Template(node(t, "{args.ticket}, {has(args.any)}, {1 / 0} {{x}}")).Fill(run); got != "none, false, (unknown) {x}" || !run.Strict {
		t.Errorf("a message reads %q", got)
	}
	run.Strict = false
	if got := outcome(t, run, `[args.ticket, has(args.any), "ticket" in args]`); got != "[null,false,false]" {
		t.Errorf("a keep gets %s", got)
	}
}
