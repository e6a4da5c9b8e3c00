package celtest

import (
	"fmt"
	"math/rand/v2"
	"strings"
)

// An expression is spelled twice. The two differ only where Docket has a function or
// a kind of number of its own, for which the reference has "op".
type expression struct{ docket, cel string }

// A kind is the letter by which a form asks for a part.
type kind byte

const (
	boolean, number, text, moment, duration kind = 'B', 'N', 'T', 'M', 'D'
	numbers, texts, list, record, anything  kind = 'n', 't', 'L', 'R', 'A'
)

// A form is an expression with holes, such as $N for a number. A second spelling, for CEL,
// follows " ~ " and has the same holes by number. In a loop, $x is its variable: $xN makes it a number
// for the holes after it. $f is a field's name, and $k a key in quotes.
type grammar map[kind][]string

var leaves = grammar{
	boolean: {"true", "false", "args.flag", "args.force", "order.open ~ orders['A'].open", "has(args.ticket)", "has(args.force)", "has(args.box.tag)", "has(args.deep.$f)",
		"has(args.rates.$f)", "$k in args", "$k in args.box", "$k in args.rates", "$k in order ~ $1 in orders['A']",
		"seen(order) ~ ('A' in orders)", "seen(orders[args.ticket]) ~ (op('key', args.ticket, 0) in orders)", "seen(orders[args.any]) ~ (op('key', args.any, 0) in orders)",
		// A fact's null is a field that is not there.
		"has(order.note) ~ (has(orders['A'].note) && orders['A'].note != null)"},
	number: {"0", "1", "2", "7", "(-1)", "2u", "0.5", "2.0", "0.1", "0.2", "9223372036854775807", "(-9223372036854775808)", "18446744073709551615u", "1e300",
		"args.count", "args.amount", "args.limit", "args.box.size", "args.rates.$f", "order.total ~ orders['A'].total", "size(args)", "size(calls.act)", "limits.meals"},
	text: {"''", "'a'", "'A'", "'b'", "'é'", `'e\u0301'`, "'😀'", `'\uffff'`, "' a '", "'1'", "'2.5'", "'1e2'", "'1h'", "'^a'", `r'\pL$'`,
		"args.id", "args.ticket", "args['ticket']", "args.box.tag", "order.note ~ orders['A'].note", "orders[args.id].id", "string(tool)"},
	moment:   {"now", "args.at", "timestamp('2025-03-03T12:00:00Z')", "timestamp('2025-03-03T13:00:00+01:00')", "timestamp('0001-01-01T00:00:00Z')", "timestamp('9999-12-31T23:59:59.5Z')"},
	duration: {"duration('0s')", "duration('1h30m')", "duration('-1.5s')", "duration('2562047h')", "duration('-2562047h')"},
	numbers:  {"[]", "[1, 2.0]", "args.sizes", "limits.steps"},
	texts:    {"[]", "['a', 'b', 'a']", "args.names"},
	list:     {"[]", "[null]", "[[1], []]", "args.boxes", "calls.act.map(c, c.args)", "orders.map(o, o.total) ~ op('values', orders, 0).map(o, o.total)"},
	record:   {"{}", "{'size': 1}", "{'size': 1, 'tag': null}", "args.box", "args.rates", "args.boxes[0]", "args", "order.box ~ orders['A'].box", "calls.act[0].args.box"},
	anything: {"null", "args.any", "args.deep", "args.deep.$f", "order.extra ~ orders['A'].extra"},
}

var branches = grammar{
	boolean: {"($B && $B)", "($B || $B)", "$B && $B || $B", "!($B)", "($N == $N)", "($N < $N)", "($N >= $N)", "($T != $T)", "($T <= $T)", "($B > $B)", "($M < $M)", "($M == $M)", "($D > $D)",
		"($A == $A)", "($A != $A)", "($A < $A)", "($R == $R)", "($R != $R)", "($L == $L)", "($T == null)", "($N != null)",
		"($N in $n)", "($T in $t)", "($T in $R)", "($k in $R)", "($A in $A)", "($R in $L)", "has(dyn($A).$f)", "has(dyn($R).$f)",
		"$T.contains($T)", "$T.startsWith($T)", "$T.endsWith($T)", "$T.matches($T)", "matches($T, $T)", "endsWith($T, $T) ~ ($1).endsWith($2)",
		"$n.all($xN, $B)", "$t.exists($xT, $B)", "$L.exists($xA, $B)", "$R.all($xT, $B)", "$n.exists_one($xN, $B)", "$A.exists_one($xA, $B)",
		"$n.within($n) ~ op('within', $1, $2)", "both($B, $B) ~ (($1) && ($2))"},
	number: {"($N + $N) ~ op('+', $1, $2)", "($N - $N) ~ op('-', $1, $2)", "($N * $N) ~ op('*', $1, $2)", "($N / $N) ~ op('/', $1, $2)", "($N % $N) ~ op('%', $1, $2)", "(-($N)) ~ op('negate', $1, 0)",
		"int($N) ~ op('int', $1, 0)", "int($T) ~ op('int', $1, 0)", "double($N) ~ op('double', $1, 0)", "double($T) ~ op('double', $1, 0)",
		"size($T)", "size($L)", "$R.size()", "$n[$N]", "$n[0]", "args.rates[$T]", "orders[$T].total",
		"abs($N) ~ op('abs', $1, 0)", "min($N, $N) ~ op('min', $1, $2)", "max($N, $N) ~ op('max', $1, $2)", "sum($n) ~ op('sum', $1, 0)", "$n.sum($xN, $N) ~ op('sum', $1.map($2, $3), 0)",
		"$L.count($xA, $B) ~ size($1.filter($2, $3))", "$n.first() ~ op('first', $1, 0)", "$n.last() ~ op('last', $1, 0)"},
	text: {"($T + $T) ~ op('+', $1, $2)", "string($N) ~ op('string', $1, 0)", "string($A) ~ op('string', $1, 0)", "string($M) ~ op('string', $1, 0)", "string($D) ~ op('string', $1, 0)", "$t[$N]",
		"$T.trim()", "$T.lower() ~ op('lower', $1, 0)", "$t.join($T) ~ op('join', $1, $2)", "string(weekday($M)) ~ op('weekday', $1, 0)"},
	moment:   {"($M + $D) ~ op('+', $1, $2)", "($D + $M) ~ op('+', $1, $2)", "($M - $D) ~ op('-', $1, $2)", "timestamp($T) ~ op('timestamp', $1, 0)", "timestamp($M) ~ op('timestamp', $1, 0)"},
	duration: {"($M - $M) ~ op('-', $1, $2)", "($D + $D) ~ op('+', $1, $2)", "($D - $D) ~ op('-', $1, $2)", "duration($T) ~ op('duration', $1, 0)"},
	numbers: {"[$N, $N]", "($n + $n) ~ op('+', $1, $2)", "$n.filter($xN, $B) ~ op('ordered', $1, 0).filter($2, $3)", "$L.map($xA, $N) ~ op('ordered', $1, 0).map($2, $3)",
		"$n.map($xN, $B, $N) ~ op('ordered', $1, 0).map($2, $3, $4)", "$L.indexes() ~ op('indexes', $1, 0)", "$n.distinct() ~ op('distinct', $1, 0)",
		"$n.without($n) ~ op('without', $1, $2)", "[$n, $n].flatten() ~ op('flatten', [$1, $2], 0)"},
	texts:    {"[$T]", "[$T, $T]", "$R.keys() ~ op('keys', $1, 0)", "$R.filter($xT, $B) ~ op('ordered', $1, 0).filter($2, $3)"},
	list:     {"$n", "$t", "[$A, $A]", "[$R]", "$R.values() ~ op('values', $1, 0)"},
	record:   {"{'size': $N}", "{'a': $A, 'b': $A}", "{{'a': 'a', 'b': $N}.a: 1}"},
	anything: {"dyn($B)", "dyn($N)", "dyn($T)", "dyn($L)", "dyn($R)", "dyn($M)", "dyn($R).$f", "dyn($A)[$A]", "dyn($R)[$k]", "($A + $A) ~ op('+', $1, $2)"},
}

var fieldNames = []string{"a", "b", "size", "tag", "force", "ticket", "rush", "total"}

type generator struct {
	*rand.Rand
	// variables are those of the loops that it is inside.
	variables []variable
}

type variable struct {
	name string
	kind kind
}

func pick[T any](random *rand.Rand, choices ...T) T { return choices[random.IntN(len(choices))] }

func (g generator) expression(k kind, depth int) expression {
	for _, v := range g.variables {
		if (v.kind == k || v.kind == anything) && g.IntN(3) == 0 {
			return expression{v.name, v.name}
		}
	}
	switch n := g.IntN(100); {
	case n < 5 && k != anything: // It loads, and may be of the wrong kind when it runs.
		return g.fill("dyn($A)", depth-1)
	case n < 10 && depth > 0:
		return g.fill(fmt.Sprintf("($B ? $%c : $%[1]c)", k), depth-1)
	case n < 30 || depth <= 0:
		return g.fill(pick(g.Rand, leaves[k]...), 0)
	}
	return g.fill(pick(g.Rand, branches[k]...), depth-1)
}

func (g generator) fill(form string, depth int) expression {
	ours, theirs, twice := strings.Cut(form, " ~ ")
	pieces := strings.Split(ours, "$")
	e := expression{pieces[0], pieces[0]}
	var numbered []string
	for i, piece := range pieces[1:] {
		var part expression
		rest := piece[1:]
		switch k := kind(piece[0]); k {
		case '\'': // The $ of a pattern.
			part, rest = expression{"$", "$"}, piece
		case 'f':
			part.docket = pick(g.Rand, fieldNames...)
		case 'k':
			part.docket = "'" + pick(g.Rand, fieldNames...) + "'"
		case 'x':
			part.docket, rest = pick(g.Rand, "x", "y"), piece[2:] // One may hide another.
			g.variables = append(g.variables[:len(g.variables):len(g.variables)], variable{part.docket, kind(piece[1])})
		default:
			part = g.expression(k, depth)
		}
		if part.cel == "" {
			part.cel = part.docket
		}
		e.docket, e.cel = e.docket+part.docket+rest, e.cel+part.cel+rest
		numbered = append(numbered, fmt.Sprint("$", i+1), part.cel)
	}
	if twice {
		e.cel = strings.NewReplacer(numbered...).Replace(theirs)
	}
	return e
}

// object writes JSON from pairs of a name and a value. An empty value leaves the field out.
func object(pairs ...string) string {
	var fields []string
	for i := 0; i < len(pairs); i += 2 {
		if pairs[i+1] != "" {
			fields = append(fields, fmt.Sprintf("%q:%s", pairs[i], pairs[i+1]))
		}
	}
	return "{" + strings.Join(fields, ",") + "}"
}

func (g generator) optional(value string) string {
	return pick(g.Rand, value, value, value, "", "null")
}

func (g generator) rarely(value string) string { return pick(g.Rand, value, "", "", "") }

func (g generator) number() string {
	return pick(g.Rand, "0", "1", "1", "2", "2.0", "7", "-1", "0.1", "0.5", "2.5", "1e2", "9007199254740993", "9223372036854775807")
}

func (g generator) text() string {
	return pick(g.Rand, `""`, `"a"`, `"a"`, `"A"`, `"b"`, `"size"`, `"é"`, `"e\u0301"`, `"\ud83d\ude00"`, `"\ud800"`, `"a\n"`, `"1"`, `"010"`, `"-2.5"`, `"1h"`, `"("`, `"2025-03-03T12:00:00Z"`)
}

func (g generator) list(item func() string) string {
	items := make([]string, g.IntN(4))
	for i := range items {
		items[i] = item()
	}
	return "[" + strings.Join(items, ",") + "]"
}

func (g generator) any() string {
	return pick(g.Rand, g.number, g.text, g.number, g.text, g.record,
		func() string { return pick(g.Rand, "null", "true", "false", `["A"]`) }, func() string { return g.list(g.any) })()
}

func (g generator) record() string {
	return object("a", g.optional(g.any()), "b", g.rarely(g.number()), "size", g.rarely("1"))
}

func (g generator) box() string {
	return object("size", pick(g.Rand, "1", "1", "2"), "tag", g.optional(`"a"`), "rush", g.rarely("true"))
}

func (g generator) args() string {
	return object("id", pick(g.Rand, `"A"`, `"A"`, `"b"`), "count", pick(g.Rand, "0", "1", "7", "9223372036854775807"), "amount", g.number(), "flag", pick(g.Rand, "true", "false"),
		"limit", g.optional(g.number()), "ticket", g.optional(g.text()), "force", g.optional("true"), "at", pick(g.Rand, `"2025-03-03T12:00:00Z"`, `"1700-01-01T00:00:00.5Z"`),
		"sizes", g.list(g.number), "names", g.list(g.text), "box", g.box(), "boxes", g.list(g.box), "rates", object("a", g.optional(g.number()), "b", g.rarely("1")),
		"any", g.optional(g.any()), "deep", pick(g.Rand, g.record, g.record, g.any)(), pick(g.Rand, "rush", "Rush"), g.rarely("true"))
}

// order has every declared field, as a fact does.
func (g generator) order(id string) string {
	return object("id", id, "total", g.number(), "open", pick(g.Rand, "true", "false"), "note", pick(g.Rand, "null", g.text()), "box", `{"size":1}`, "extra", g.any())
}
