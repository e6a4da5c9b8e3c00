package expr

import (
	"errors"
	"fmt"
	"maps"
	"math/big"
	"regexp"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"docket/core/policy/value"
)

// The functions here are given values of the kinds that their table entry names.

var (
	errEmpty     = errors.New("the list is empty")
	errTimeRange = errors.New("a time must be in the years 1 to 9999, and a duration under 292 years")
)

func onList(f func(value.List) (value.Value, error)) func(*Library, value.List) (value.Value, error) {
	return func(_ *Library, v value.List) (value.Value, error) { return f(v[0].(value.List)) }
}

func size(_ *Library, v value.List) (value.Value, error) {
	switch v := v[0].(type) {
	case string:
		return value.Int(utf8.RuneCountInString(v)), nil
	case *value.Map:
		return value.Int(len(v.Given())), nil
	}
	return value.Int(len(v[0].(value.List))), nil
}

func sum(list value.List) (value.Value, error) {
	total := new(big.Rat)
	for _, item := range list {
		n, ok := item.(*big.Rat)
		if !ok {
			return nil, fmt.Errorf("%s cannot be added up", value.Describe(item))
		}
		if total.Add(total, n); total.Denom().BitLen() > 4096 {
			return nil, errors.New("the sum has too many digits; round its parts")
		}
	}
	return total, nil
}

func minOrMax(sign int) func(value.List) (value.Value, error) {
	return func(list value.List) (value.Value, error) {
		if len(list) == 0 {
			return nil, errEmpty
		}
		best := list[0]
		for _, item := range list {
			order, ok := value.Compare(item, best)
			if !ok {
				return nil, fmt.Errorf("%s cannot be compared with %s", value.Describe(item), value.Describe(best))
			}
			if order == sign {
				best = item
			}
		}
		return best, nil
	}
}

func firstOrLast(last bool) func(value.List) (value.Value, error) {
	return func(list value.List) (value.Value, error) {
		switch {
		case len(list) == 0:
			return nil, errEmpty
		case last:
			return list[len(list)-1], nil
		}
		return list[0], nil
	}
}

func distinct(list value.List) (value.Value, error) {
	seen, kept := map[string]bool{}, value.List{}
	for _, item := range list {
		if id := string(value.JSON(item)); !seen[id] {
			seen[id], kept = true, append(kept, item)
		}
	}
	return kept, nil
}

func flatten(list value.List) (value.Value, error) {
	flat := value.List{}
	for _, item := range list {
		inner, ok := item.(value.List)
		if !ok {
			return nil, fmt.Errorf("%s is not a list", value.Describe(item))
		}
		flat = append(flat, inner...)
	}
	return flat, nil
}

func indexes(list value.List) (value.Value, error) {
	places := make(value.List, len(list))
	for i := range list {
		places[i] = value.Int(i)
	}
	return places, nil
}

// subtract takes one item from a for each equal item in b.
func subtract(a, b value.List) value.List {
	counts, left := map[string]int{}, value.List{}
	for _, item := range b {
		counts[string(value.JSON(item))]++
	}
	for _, item := range a {
		id := string(value.JSON(item))
		if counts[id]--; counts[id] < 0 {
			left = append(left, item)
		}
	}
	return left
}

func without(_ *Library, v value.List) (value.Value, error) {
	return subtract(v[0].(value.List), v[1].(value.List)), nil
}

func within(_ *Library, v value.List) (value.Value, error) {
	return len(subtract(v[0].(value.List), v[1].(value.List))) == 0, nil
}

func join(_ *Library, v value.List) (value.Value, error) {
	var words []string
	for _, item := range v[0].(value.List) {
		words = append(words, value.Text(item))
	}
	return strings.Join(words, v[1].(string)), nil
}

func keys(m *value.Map) value.List {
	list := value.List{}
	for _, key := range slices.Sorted(maps.Keys(m.Given())) {
		list = append(list, key)
	}
	return list
}

func mapKeys(_ *Library, v value.List) (value.Value, error) { return keys(v[0].(*value.Map)), nil }

func mapValues(_ *Library, v value.List) (value.Value, error) {
	m, list := v[0].(*value.Map), value.List{}
	for _, key := range keys(m) {
		list = append(list, m.Given()[key.(string)])
	}
	return list, nil
}

func contains(_ *Library, v value.List) (value.Value, error) {
	return strings.Contains(v[0].(string), v[1].(string)), nil
}

func startsWith(_ *Library, v value.List) (value.Value, error) {
	return strings.HasPrefix(v[0].(string), v[1].(string)), nil
}

func endsWith(_ *Library, v value.List) (value.Value, error) {
	return strings.HasSuffix(v[0].(string), v[1].(string)), nil
}

func matches(_ *Library, v value.List) (value.Value, error) {
	return regexp.MatchString(v[1].(string), v[0].(string))
}

func lower(_ *Library, v value.List) (value.Value, error) { return strings.ToLower(v[0].(string)), nil }

func trim(_ *Library, v value.List) (value.Value, error) {
	return strings.TrimSpace(v[0].(string)), nil
}

func toText(_ *Library, v value.List) (value.Value, error) { return value.Text(v[0]), nil }

func toNumber(_ *Library, v value.List) (value.Value, error) {
	if text, ok := v[0].(string); ok {
		return value.ParseNumber(text)
	}
	return v[0], nil
}

func toWhole(l *Library, v value.List) (value.Value, error) {
	if text, ok := v[0].(string); ok && strings.ContainsAny(text, ".eE") {
		return nil, fmt.Errorf("%s is not a whole number; read it with double(...) first", value.Describe(text))
	}
	n, err := toNumber(l, v)
	if err != nil {
		return nil, err
	}
	return truncate(n.(*big.Rat)), nil
}

func abs(_ *Library, v value.List) (value.Value, error) {
	return new(big.Rat).Abs(v[0].(*big.Rat)), nil
}

func round(_ *Library, v value.List) (value.Value, error) {
	places := v[1].(*big.Rat)
	if !places.IsInt() || places.Sign() < 0 || places.Cmp(value.Int(20)) > 0 {
		return nil, errors.New("places should be a whole number from 0 to 20")
	}
	return value.ParseNumber(v[0].(*big.Rat).FloatString(int(places.Num().Int64())))
}

func money(_ *Library, v value.List) (value.Value, error) { return v[0].(*big.Rat).FloatString(2), nil }

func toTime(l *Library, v value.List) (value.Value, error) {
	t, err := value.Fitter{Zone: l.Zone}.Fit(v[0], value.TimeType, "the value")
	if err == nil && !t.(value.Time).InRange() {
		return nil, errTimeRange
	}
	return t, err
}

func toDate(l *Library, v value.List) (value.Value, error) {
	return value.Fitter{Zone: l.Zone}.Fit(v[0], &value.Type{Kind: value.TimeKind, DateOnly: true}, "the value")
}

func toDuration(_ *Library, v value.List) (value.Value, error) {
	return value.ParseDuration(v[0].(string))
}

func days(_ *Library, v value.List) (value.Value, error) {
	return big.NewRat(int64(v[0].(time.Duration)), int64(value.Day)), nil
}

func weekdays() *value.Type {
	t := &value.Type{Kind: value.String}
	for day := range time.Weekday(7) {
		t.Choices = append(t.Choices, day.String())
	}
	return t
}

func weekday(_ *Library, v value.List) (value.Value, error) {
	return v[0].(value.Time).At.Weekday().String(), nil
}
