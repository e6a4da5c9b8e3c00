package expr

import (
	"errors"
	"fmt"
	"math"
	"math/big"
	"slices"
	"time"

	"docket/core/policy/value"
	"docket/core/tomlfile"

	"github.com/google/cel-go/common/ast"
)

func (c compiler) binary(e ast.Expr, sign string, a, b ast.Expr) *Expr {
	left, right := c.compile(a), c.compile(b)
	if slices.Contains([]string{"+", "-", "*", "/", "%"}, sign) {
		return c.arithmetic(e, sign, left, right)
	}
	c.comparable(e, left.Type, right.Type)
	return fromParts(value.BoolType, []*Expr{left, right}, func(r *Run, v value.List) (value.Value, error) {
		if err := r.addCostOf(v...); err != nil {
			return nil, err
		}
		if sign == "==" || sign == "!=" {
			same, err := r.equal(v[0], v[1])
			if err != nil {
				return nil, fmt.Errorf("%s: %w", c.unparse(e), err)
			}
			return same == (sign == "=="), nil
		}
		order, ok := value.Compare(v[0], v[1])
		if !ok {
			return nil, fmt.Errorf("%s compares %s with %s", c.unparse(e), value.Describe(v[0]), value.Describe(v[1]))
		}
		return order < 0 && sign[0] == '<' || order > 0 && sign[0] == '>' || order == 0 && len(sign) == 2, nil
	})
}

// comparable records a mistake if values of two types can never be equal.
func (c compiler) comparable(e ast.Expr, a, b *value.Type) {
	isMap := func(t *value.Type) bool { return t.Kind == value.Record || t.Kind == value.MapKind }
	for range 2 {
		text, fixed := b.Constant.(string)
		switch {
		case fits(a, value.Null) || fits(b, value.Null) || isMap(a) && isMap(b):
			return
		case a.Kind == value.TimeKind && b.Kind == value.String:
			c.fail(e, `Write date("2025-03-31") or timestamp("2025-03-31T14:00:00")`, "%s compares %s with text", c.unparse(e), a)
			return
		case a.Kind == value.Duration && b.Kind != a.Kind:
			c.fail(e, `Write duration("24h") or duration("30d")`, "%s compares a duration with %s", c.unparse(e), b)
			return
		case fixed && a.Choices != nil && !slices.Contains(a.Choices, text):
			c.fail(e, tomlfile.Suggest(text, a.Choices), "%q is not %s", text, a)
			return
		}
		a, b = b, a
	}
	if a.Kind != b.Kind {
		c.fail(e, "", "%s compares %s with %s", c.unparse(e), a, b)
	}
}

// resultOf is the type that an operator gives, or nil if it does not apply.
func resultOf(sign string, a, b *value.Type) *value.Type {
	adds := sign == "+" || sign == "-"
	switch pair := [2]value.Kind{a.Kind, b.Kind}; {
	case a.Kind == value.Any || b.Kind == value.Any:
		return value.AnyType
	case pair == [2]value.Kind{value.Number, value.Number}:
		return value.NumberType
	case sign == "+" && a.Kind == b.Kind && fits(a, value.String, value.ListKind):
		return value.Common(a, b, &value.Type{Kind: a.Kind, Elem: a.Elem})
	case adds && pair == [2]value.Kind{value.TimeKind, value.Duration}, sign == "+" && pair == [2]value.Kind{value.Duration, value.TimeKind}:
		return value.TimeType
	case adds && pair == [2]value.Kind{value.Duration, value.Duration}, sign == "-" && pair == [2]value.Kind{value.TimeKind, value.TimeKind}:
		return value.DurationType
	}
	return nil
}

func (c compiler) arithmetic(e ast.Expr, sign string, left, right *Expr) *Expr {
	t := resultOf(sign, left.Type, right.Type)
	if t == nil {
		advice := ""
		if left.Type.Kind == value.TimeKind {
			advice = `Write a length of time as duration("30d")`
		}
		return c.fail(e, advice, "%s does not work on %s and %s", sign, left.Type, right.Type)
	}
	return fromParts(t, []*Expr{left, right}, func(r *Run, v value.List) (value.Value, error) {
		if err := r.addCostOf(v...); err != nil {
			return nil, err
		}
		result, err := calculate(sign, v[0], v[1])
		if err != nil {
			return nil, fmt.Errorf("%s: %w", c.unparse(e), err)
		}
		return result, nil
	})
}

func calculate(sign string, a, b value.Value) (value.Value, error) {
	span, isSpan := b.(time.Duration)
	isSpan = isSpan && (sign == "+" || sign == "-")
	switch a := a.(type) {
	case *big.Rat:
		if b, ok := b.(*big.Rat); ok {
			return numbers(sign, a, b)
		}
	case string:
		if b, ok := b.(string); ok && sign == "+" {
			return a + b, nil
		}
	case value.List:
		if b, ok := b.(value.List); ok && sign == "+" {
			return slices.Concat(a, b), nil
		}
	case value.Time:
		if b, ok := b.(value.Time); ok && sign == "-" {
			return inRange(a.Sub(b))
		}
		if isSpan && sign == "+" {
			return inRange(a.Add(span))
		}
		if isSpan {
			moved, ok := a.Add(-span)
			return inRange(moved, ok && span != math.MinInt64)
		}
	case time.Duration:
		if b, ok := b.(value.Time); ok && sign == "+" {
			return inRange(b.Add(a))
		}
		if isSpan && sign == "+" {
			return inRange(a+span, (a+span > a) == (span > 0))
		}
		if isSpan {
			return inRange(a-span, (a-span < a) == (span > 0))
		}
	}
	return nil, fmt.Errorf("%s does not work on %s and %s", sign, value.Describe(a), value.Describe(b))
}

func inRange[T any](v T, ok bool) (value.Value, error) {
	if !ok {
		return nil, errTimeRange
	}
	return v, nil
}

func numbers(sign string, a, b *big.Rat) (value.Value, error) {
	n := new(big.Rat)
	switch {
	case sign == "+":
		return n.Add(a, b), nil
	case sign == "-":
		return n.Sub(a, b), nil
	case sign == "*":
		return n.Mul(a, b), nil
	case b.Sign() == 0:
		return nil, errors.New("division by zero")
	case sign == "/":
		return n.Quo(a, b), nil
	}
	return n.Sub(a, n.Mul(truncate(n.Quo(a, b)), b)), nil
}

func truncate(n *big.Rat) *big.Rat { return new(big.Rat).SetInt(new(big.Int).Quo(n.Num(), n.Denom())) }
