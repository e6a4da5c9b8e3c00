package expr

import (
	"fmt"
	"strings"

	"docket/core/policy/value"

	"github.com/google/cel-go/common/ast"
)

// This file has the questions whose answer turns on which fields a record has. The policy declares
// some fields, and CEL sees those that were given. Where the two would answer differently, a rule fails.

// An ambiguity is a failure where CEL has an answer, since that answer could mislead.
type ambiguity string

func (a ambiguity) Error() string { return string(a) }

func ambiguousf(format string, args ...any) error { return ambiguity(fmt.Sprintf(format, args...)) }

// has says whether a field is there. In a fact, null stands for a field that is not.
func (c compiler) has(e ast.Expr) *Expr {
	if e.Kind() != ast.SelectKind {
		return c.fail(e, "Write has(record.field), or seen(...) for a fact", "has takes a field")
	}
	of, name := e.AsSelect().Operand(), e.AsSelect().FieldName()
	holder := c.compile(of)
	c.fieldType(e, of, holder.Type, name)
	return fromParts(value.BoolType, []*Expr{holder}, func(r *Run, v value.List) (value.Value, error) {
		record, ok := v[0].(*value.Map)
		if !ok {
			return nil, ambiguousf("%s is %s, so it cannot be asked for %s", c.unparse(of), value.Describe(v[0]), name)
		}
		field, given := record.Given()[name]
		if _, declared := record.Fields[name]; declared || given {
			r.note(record, name, field)
		}
		switch {
		case !r.Strict:
		case given && field == nil && !record.Trimmed:
			// CEL says yes, and most tools take null for no.
			return nil, ambiguousf("%s is null, which could mean given or not: leave it out, or give it a value", c.unparse(e))
		case !given:
			return false, checkAbsent(record, name, func() string { return c.unparse(of) })
		}
		return field != nil, nil
	})
}

// checkAbsent fails if a field that a record lacks may be there all the same.
func checkAbsent(record *value.Map, name string, holderText func() string) error {
	if record.Trimmed {
		return ambiguousf("%s is not declared for %s, so it is not known whether the tool gave it", value.Clip(name, 40), holderText())
	}
	for key := range record.Sent {
		if strings.EqualFold(key, name) { // Some tools ignore case.
			return ambiguousf("%s has %s, which should be spelled %s", holderText(), value.Clip(key, 40), value.Clip(name, 40))
		}
	}
	return nil
}

func (c compiler) membership(e, a, b ast.Expr) *Expr {
	if name, ok := c.global(b); ok && c.Ledger[name] != nil {
		return c.fail(e, fmt.Sprintf("Write seen(%s[%s]) to ask whether it has been read", name, c.unparse(a)), "a fact that is not in %s may only be unread", name)
	}
	item, holder := c.compile(a), c.compile(b)
	if !fits(holder.Type, value.ListKind, value.MapKind, value.Record) {
		return c.fail(e, "For part of a text, write text.contains(part)", "in needs a list or a map, and %s is %s", c.unparse(b), holder.Type)
	}
	c.comparable(e, item.Type, ItemType(holder.Type))
	if fixed, ok := holder.Type.Constant.(value.List); ok && item.Type.Choices != nil {
		for _, choice := range fixed {
			c.comparable(e, item.Type, value.TypeOf(choice))
		}
	}
	return fromParts(value.BoolType, []*Expr{item, holder}, func(r *Run, v value.List) (value.Value, error) {
		switch holder := v[1].(type) {
		case value.List:
			found, err := r.inList(v[0], holder)
			if err != nil {
				return nil, fmt.Errorf("%s: %w", c.unparse(e), err)
			}
			return found, nil
		case *value.Map:
			return r.inMap(v[0], holder, func() string { return c.unparse(b) })
		}
		return nil, fmt.Errorf("%s is %s, not a list", c.unparse(b), value.Describe(v[1]))
	})
}

func (r *Run) inList(item value.Value, list value.List) (bool, error) {
	if err := r.addCostOf(list); err != nil {
		return false, err
	}
	var failure error
	for _, other := range list {
		same, err := r.equal(item, other)
		if same {
			return true, nil
		}
		failure = MergeErrors(failure, err)
	}
	return false, failure
}

func (r *Run) inMap(item value.Value, record *value.Map, holderText func() string) (bool, error) {
	key, isText := item.(string)
	if err := r.addCostOf(key); err != nil || !isText {
		return false, err
	}
	field, given := record.Given()[key]
	switch {
	case given && field == nil && record.Trimmed && r.Strict:
		return false, ambiguousf("%s of %s is null or was left out, which are kept alike: ask with has", value.Clip(key, 40), holderText())
	case !given && r.Strict:
		return false, checkAbsent(record, key, holderText)
	}
	return given, nil
}

// equal compares as CEL does. It fails where two records differ only in fields that were left out or are not
// declared: by adding one, an agent could else make a record pass for another.
func (r *Run) equal(a, b value.Value) (bool, error) {
	switch {
	case !r.Strict:
		return value.Equal(a, b), nil
	case value.EqualAsGiven(a, b):
		return true, nil
	case value.Equal(a, b):
		return false, ambiguity("two records differ only in fields that are null, left out or not declared")
	}
	return false, nil
}
