package expr_test

import (
	"testing"
)

func TestNumbersAreOfOneKindAndExact(t *testing.T) {
	expect(t, `{"any":9007199254740993}`,
		`0.1 + 0.2 == 0.3`, "true", `7 / 2`, "3.5", `1 + 1.5 + 2u`, "4.5", `-7 % 2`, "-1", `5.5 % 2`, "1.5", `1 / 3 * 3`, "1",
		`9223372036854775807 + 1`, "9223372036854775808", `args.any > 9007199254740992.0`, "true", `string(1e6)`, `"1000000"`,
		`round(2.345, 2)`, "2.35", `round(-2.5, 0)`, "-3", `money(2)`, `"2.00"`, `int(-2.9)`, "-2", `int(double("2.9"))`, "2",
		`1 / (args.any - args.any)`, "fails: division by zero", `int("2.9")`, "mistake: not a whole number")
}

func TestADecisiveConditionOutweighsAFailureOnEitherSide(t *testing.T) {
	expect(t, `{"any":"x"}`,
		`args.any > 1 || true`, "true", `args.any > 1 && false`, "false", `args.any > 1 || false`, "fails: compares", `args.any && true`, "fails: not true or false",
		`[0, 1].exists(n, 1 / n == 1)`, "true", `[0, 2].all(n, 1 / n == 1)`, "false", `[0, 1].all(n, 1 / n == 1)`, "fails: division",
		`[0, 1].exists_one(n, 1 / n == 1)`, "fails: division", `true ? 1 : 1 / 0`, "1", `{{"k": "a", "n": 1 / 0}.k: 1}`, "fails: division")
}

func TestAFactThatIsUnreadIsUnknownNotFalse(t *testing.T) {
	expect(t, `{"any":["A"]}`,
		`!(orders["B"].total > 1)`, "unread: B", `orders["B"].total > orders["C"].total`, "unread: B C", `orders["B"].total > 1 || true`, "true",
		`1 / 0 > 1 || orders["B"].total > 1`, "unread: B", `seen(orders["B"])`, "false", `seen(order)`, "true",
		`"B" in orders`, "mistake: Write seen(", `orders[args.any].total`, "fails: looked up by id", `seen(orders[args.any])`, "fails: looked up by id")
}

func TestTimesFollowThePolicysZoneAndNeverOverflow(t *testing.T) {
	expect(t, `{}`,
		`timestamp("2025-03-29T12:00:00") == timestamp("2025-03-29T11:00:00Z")`, "true",
		// The clocks go forward on the 30th.
		`date("2025-03-30") + duration("1d")`, `"2025-03-31"`, `days(date("2025-03-31") - date("2025-03-29"))`, "2",
		`timestamp("2025-03-29T12:00:00") + duration("1d")`, `"2025-03-30T13:00:00+02:00"`, `weekday(date("2025-03-30"))`, `"Sunday"`,
		`date("9999-12-31") - date("2025-01-01")`, "fails: 292 years", `date("9999-12-31") + duration("2d")`, "fails: 9999",
		`duration("2562047h") + duration("1h")`, "fails: 292 years", `duration("-2562047h") - duration("1h")`, "fails: 292 years")
}

func TestInAConditionOnlyASingleValueBecomesText(t *testing.T) {
	expect(t, `{"any":["admin"],"ticket":null}`,
		`string(args.any) == "admin"`, "fails: does not work on a list", `string(args.ticket) != "x"`, "fails: does not work on null",
		`string(duration("24h"))`, "fails: does not work on 1d", `string(true) + string(date("2025-03-30"))`, `"true2025-03-30"`)
}

func TestWhatCouldNeverHoldIsAMistake(t *testing.T) {
	expect(t, `{}`,
		`args.size == "smal"`, `mistake: Did you mean`, `order.total == "20"`, "mistake: compares a number with text", `order.totl`, "mistake: Did you mean",
		`len(args)`, "mistake: Did you mean size?", `args.ticket.matches("(")`, "mistake: regexp", `date("2025-02-30")`, "mistake: should be a date",
		`true and true`, "mistake: Write &&", `args.any[null]`, "mistake: looked up by null", `{"a": 1, "a": 2}`, "mistake: given once", `b"x"`, "mistake: no bytes")
}

func TestADefinitionsVariablesAreItsOwn(t *testing.T) {
	expect(t, `{}`, `[4, 6].map(x, above(x))`, "[true,false]", `above()`, "mistake: Write above(n)")
}
