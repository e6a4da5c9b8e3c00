package expr

import (
	"fmt"
	"slices"
	"sync"

	"docket/core/policy/value"
	"docket/core/tomlfile"

	"github.com/google/cel-go/common/ast"
)

// A function is called as f(x, y) or as x.f(y).
type function struct {
	// form shows how it is written.
	form string
	// takes has the kinds allowed for each argument.
	takes [][]value.Kind
	gives func(first *value.Type) *value.Type
	apply func(*Library, value.List) (value.Value, error)
}

// Reserved says whether the language has a name for itself.
func Reserved(name string) bool {
	return slices.Contains([]string{history, "args", "result", "item", "tool", "now", "today", "has", "seen", "true", "false", "null", "in"}, name)
}

var functions = sync.OnceValue(func() map[string]function {
	type kinds = []value.Kind
	var (
		text, number, list = kinds{value.String}, kinds{value.Number}, kinds{value.ListKind}
		table, moment      = kinds{value.MapKind, value.Record}, kinds{value.String, value.TimeKind}
		numeric            = kinds{value.String, value.Number}
	)
	always := func(t *value.Type) func(*value.Type) *value.Type { return func(*value.Type) *value.Type { return t } }
	truth, words, amount := always(value.BoolType), always(value.StringType), always(value.NumberType)
	flat := func(t *value.Type) *value.Type { return value.ListOf(elementType(elementType(t))) }
	return map[string]function{
		"size":       {"size(list)", []kinds{{value.String, value.ListKind, value.MapKind, value.Record}}, amount, size},
		"sum":        {"sum(list)", []kinds{list}, amount, onList(sum)},
		"min":        {"min(a, b) or min(list)", []kinds{list}, elementType, onList(minOrMax(-1))},
		"max":        {"max(a, b) or max(list)", []kinds{list}, elementType, onList(minOrMax(1))},
		"first":      {"list.first()", []kinds{list}, elementType, onList(firstOrLast(false))},
		"last":       {"list.last()", []kinds{list}, elementType, onList(firstOrLast(true))},
		"distinct":   {"list.distinct()", []kinds{list}, func(t *value.Type) *value.Type { return value.ListOf(elementType(t)) }, onList(distinct)},
		"flatten":    {"list.flatten()", []kinds{list}, flat, onList(flatten)},
		"indexes":    {"list.indexes()", []kinds{list}, always(value.ListOf(value.NumberType)), onList(indexes)},
		"without":    {"list.without(other)", []kinds{list, list}, func(t *value.Type) *value.Type { return value.ListOf(elementType(t)) }, without},
		"within":     {"list.within(other)", []kinds{list, list}, truth, within},
		"join":       {"list.join(text)", []kinds{list, text}, words, join},
		"keys":       {"map.keys()", []kinds{table}, always(value.ListOf(value.StringType)), mapKeys},
		"values":     {"map.values()", []kinds{table}, func(t *value.Type) *value.Type { return value.ListOf(elementType(t)) }, mapValues},
		"contains":   {"text.contains(part)", []kinds{text, text}, truth, contains},
		"startsWith": {"text.startsWith(part)", []kinds{text, text}, truth, startsWith},
		"endsWith":   {"text.endsWith(part)", []kinds{text, text}, truth, endsWith},
		"matches":    {"text.matches(pattern)", []kinds{text, text}, truth, matches},
		"lower":      {"text.lower()", []kinds{text}, words, lower},
		"trim":       {"text.trim()", []kinds{text}, words, trim},
		"string":     {"string(value)", []kinds{{value.Any}}, words, toText},
		"double":     {"double(text)", []kinds{numeric}, amount, toNumber},
		"int":        {"int(number)", []kinds{numeric}, amount, toWhole},
		"abs":        {"abs(number)", []kinds{number}, amount, abs},
		"round":      {"round(number, places)", []kinds{number, number}, amount, round},
		"money":      {"money(number)", []kinds{number}, words, money},
		"date":       {`date("2025-03-31")`, []kinds{moment}, always(value.TimeType), toDate},
		"timestamp":  {`timestamp("2025-03-31T14:00:00")`, []kinds{moment}, always(value.TimeType), toTime},
		"duration":   {`duration("24h")`, []kinds{text}, always(value.DurationType), toDuration},
		"days":       {"days(duration)", []kinds{{value.Duration}}, amount, days},
		"weekday":    {"weekday(date)", []kinds{{value.TimeKind}}, always(weekdays()), weekday},
	}
})

func (c compiler) function(e ast.Expr, name string, args []ast.Expr) *Expr {
	f, ok := functions()[name]
	if !ok {
		known := slices.Concat(names(functions()), names(c.Definitions), loopNames(), []string{"has", "seen"})
		if name == "len" || name == "length" {
			return c.fail(e, "Did you mean size?", "no function is called %s", name)
		}
		return c.fail(e, tomlfile.Suggest(name, known), "no function is called %s", name)
	}
	var parts []*Expr
	if (name == "min" || name == "max") && len(args) > 1 {
		parts = []*Expr{c.list(args)}
	} else {
		parts, _ = c.each(args)
	}
	if len(parts) != len(f.takes) {
		return c.fail(e, "Write "+f.form, "%s is given %d values, and takes %d", name, len(parts), len(f.takes))
	}
	sample := make(value.List, len(parts))
	for i, part := range parts {
		if !fits(part.Type, f.takes[i]...) {
			return c.fail(e, "Write "+f.form, "%s does not work on %s, which is %s", name, c.unparse(args[i]), part.Type)
		}
		sample[i] = part.Type.Constant
	}
	switch name {
	case "matches":
		sample[0] = ""
	case "within", "without":
		c.comparable(e, elementType(parts[0].Type), elementType(parts[1].Type))
	}
	// A call on constants is tried now, which finds a bad date or pattern.
	if !slices.ContainsFunc(sample, func(v value.Value) bool { return v == nil }) {
		if _, err := f.apply(c.Library, sample); err != nil {
			return c.fail(e, "", "%v", err)
		}
	}
	return fromParts(f.gives(parts[0].Type), parts, func(r *Run, values value.List) (value.Value, error) {
		for i, v := range values {
			if !slices.Contains(f.takes[i], value.KindOf(v)) && f.takes[i][0] != value.Any {
				return nil, fmt.Errorf("%s: %s does not work on %s", c.unparse(e), name, value.Describe(v))
			}
		}
		if name == "string" && r.Strict && !slices.Contains([]value.Kind{value.Bool, value.String, value.Number, value.TimeKind}, value.KindOf(values[0])) {
			return nil, ambiguousf("%s: in a condition, string does not work on %s", c.unparse(e), value.Describe(values[0]))
		}
		if err := r.addCost(costOf(name, values)); err != nil {
			return nil, err
		}
		result, err := f.apply(c.Library, values)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", c.unparse(e), err)
		}
		return result, nil
	})
}

func costOf(name string, values value.List) int {
	weight := func(v value.Value) int { return min(value.Cost(v, MaxCost), MaxCost) }
	switch name {
	case "first", "last":
		return 1
	case "size":
		if list, ok := values[0].(value.List); ok {
			return min(len(list), 1)
		}
	case "matches":
		return int(min(int64(weight(values[0]))*int64(1+len(values[1].(string))), MaxCost+1))
	case "join":
		return int(min(int64(weight(values[0]))*int64(weight(values[1])), MaxCost+1))
	}
	return weight(values)
}
