package expr

import (
	"fmt"
	"math/big"
	"slices"

	"docket/core/policy/value"

	"github.com/google/cel-go/common/ast"
	"github.com/google/cel-go/common/operators"
)

func (c compiler) compile(e ast.Expr) *Expr {
	if *c.nodes++; *c.nodes == maxNodes {
		return c.fail(e, "Split it into several rules", "this expression is over the limit of %d parts", maxNodes)
	} else if *c.nodes > maxNodes {
		return invalid()
	}
	switch e.Kind() {
	case ast.LiteralKind:
		return c.literal(e)
	case ast.IdentKind:
		return c.name(e)
	case ast.SelectKind:
		return c.field(e, e.AsSelect().Operand(), e.AsSelect().FieldName())
	case ast.ListKind:
		return c.list(e.AsList().Elements())
	case ast.MapKind:
		return c.record(e)
	case ast.CallKind:
		return c.call(e)
	}
	return c.fail(e, `Write a record as {"name": value}`, "a policy has no message types")
}

func (c compiler) each(list []ast.Expr) ([]*Expr, []*value.Type) {
	parts, types := make([]*Expr, len(list)), make([]*value.Type, len(list))
	for i, e := range list {
		parts[i] = c.compile(e)
		types[i] = parts[i].Type
	}
	return parts, types
}

func (c compiler) literal(e ast.Expr) *Expr {
	var v value.Value
	switch raw := e.AsLiteral().Value().(type) {
	case bool, string:
		v = raw
	case int64:
		v = new(big.Rat).SetInt64(raw)
	case uint64:
		v = new(big.Rat).SetUint64(raw)
	case float64:
		number, ok := value.Float(raw)
		if !ok {
			return c.fail(e, "", "this number is too large")
		}
		v = number
	case []byte:
		return c.fail(e, "Leave out the b before the quotes", "a policy has no bytes")
	}
	return constant(v, value.TypeOf(v))
}

func (c compiler) list(elements []ast.Expr) *Expr {
	parts, types := c.each(elements)
	t := value.ListOf(value.Common(types...))
	var fixed value.List
	for _, element := range types {
		if element.Constant != nil {
			fixed = append(fixed, element.Constant)
		}
	}
	if len(fixed) == len(parts) {
		t.Constant = fixed
	}
	return fromParts(t, parts, func(_ *Run, values value.List) (value.Value, error) { return values, nil })
}

func (c compiler) record(e ast.Expr) *Expr {
	t := &value.Type{Kind: value.Record, Fields: map[string]*value.Type{}}
	var parts []*Expr
	for _, entry := range e.AsMap().Entries() {
		key := c.compile(entry.AsMapEntry().Key())
		name, ok := key.Type.Constant.(string)
		if !ok || t.Fields[name] != nil {
			return c.fail(e, `Write a record as {"name": value}`, "each key of a record should be text in quotes, given once")
		}
		part := c.compile(entry.AsMapEntry().Value())
		parts, t.Fields[name] = append(parts, key, part), part.Type
	}
	return fromParts(t, parts, func(_ *Run, values value.List) (value.Value, error) {
		record := &value.Map{Fields: make(map[string]value.Value, len(values)/2)}
		for entry := range slices.Chunk(values, 2) {
			record.Fields[entry[0].(string)] = entry[1]
		}
		return record, nil
	})
}

func (c compiler) call(e ast.Expr) *Expr {
	call := e.AsCall()
	name, args := call.FunctionName(), call.Args()
	switch name {
	case operators.LogicalAnd, operators.LogicalOr:
		parts := []*Expr{c.as(args[0], value.BoolType), c.as(args[1], value.BoolType)}
		return &Expr{value.BoolType, func(r *Run) (value.Value, error) {
			return shortCircuit(r, name == operators.LogicalOr, len(parts), func(i int) (bool, error) { return parts[i].Test(r) })
		}}
	case operators.LogicalNot:
		part := c.as(args[0], value.BoolType)
		return &Expr{value.BoolType, func(r *Run) (value.Value, error) {
			truth, err := part.Test(r)
			return !truth, err
		}}
	case operators.Conditional:
		return c.choice(args)
	case operators.Index:
		return c.index(e, args[0], args[1])
	case operators.In:
		return c.membership(e, args[0], args[1])
	case operators.Negate:
		return c.arithmetic(e, "*", constant(value.Int(-1), value.NumberType), c.compile(args[0]))
	}
	if sign, ok := operators.FindReverseBinaryOperator(name); ok && len(args) == 2 {
		return c.binary(e, sign, args[0], args[1])
	}
	if call.IsMemberFunction() {
		args = append([]ast.Expr{call.Target()}, args...)
	}
	switch {
	case c.Definitions[name] != nil:
		return c.definition(e, name, args)
	case name == "has" && len(args) == 1:
		return c.has(args[0])
	case name == "seen" && len(args) == 1:
		return c.seen(args[0])
	case isLoop(name, len(args)):
		return c.loop(e, name, args)
	}
	return c.function(e, name, args)
}

func (c compiler) choice(args []ast.Expr) *Expr {
	condition := c.as(args[0], value.BoolType)
	parts, types := c.each(args[1:])
	return &Expr{value.Common(types...), func(r *Run) (value.Value, error) {
		switch truth, err := condition.Test(r); {
		case err != nil:
			return nil, err
		case truth:
			return parts[0].Eval(r)
		}
		return parts[1].Eval(r)
	}}
}

func (c compiler) index(e, of, by ast.Expr) *Expr {
	if name, ok := c.global(of); ok && c.Ledger[name] != nil && len(c.Ledger[name].Key) > 0 {
		return c.lookup(name, by)
	}
	if by.Kind() == ast.LiteralKind {
		if name, ok := by.AsLiteral().Value().(string); ok {
			return c.field(e, of, name)
		}
	}
	holder := c.compile(of)
	t, keyType := value.AnyType, value.StringType
	switch holder.Type.Kind {
	case value.ListKind:
		t, keyType = holder.Type.Elem, value.NumberType
	case value.MapKind, value.Record:
		t = elementType(holder.Type)
	case value.Any:
		keyType = value.AnyType
	default:
		return c.fail(e, "", "%s is %s, and holds nothing to look up", c.unparse(of), holder.Type)
	}
	key := c.as(by, keyType)
	if key.Type.Kind == value.Null {
		return c.fail(by, "", "nothing can be looked up by null")
	}
	return fromParts(t, []*Expr{holder, key}, func(r *Run, v value.List) (value.Value, error) {
		if name, ok := v[1].(string); ok {
			return r.field(v[0], name, func() string { return c.unparse(of) })
		}
		list, _ := v[0].(value.List)
		if at, ok := v[1].(*big.Rat); ok && at.IsInt() && at.Sign() >= 0 && at.Cmp(value.Int(len(list))) < 0 {
			return list[at.Num().Int64()], nil
		}
		return nil, fmt.Errorf("%s has nothing at %s", c.unparse(of), value.Describe(v[1]))
	})
}

// elementType is the type of what a list, a map or a record holds.
func elementType(t *value.Type) *value.Type {
	if t.Elem != nil {
		return t.Elem
	}
	var types []*value.Type
	for _, name := range t.Names() {
		types = append(types, t.Fields[name])
	}
	return value.Common(types...)
}

// ItemType is the type of what a loop over t gives.
func ItemType(t *value.Type) *value.Type {
	switch t.Kind {
	case value.ListKind:
		return t.Elem
	case value.MapKind, value.Record:
		return value.StringType
	}
	return value.AnyType
}
