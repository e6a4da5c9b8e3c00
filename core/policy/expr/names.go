package expr

import (
	"errors"
	"fmt"
	"maps"
	"math/big"
	"slices"
	"strings"

	"docket/core/policy/value"
	"docket/core/tomlfile"

	"github.com/google/cel-go/common/ast"
)

// history is the name of the task's successful calls.
const history = "calls"

// global returns the name that e is, unless a variable has taken it.
func (c compiler) global(e ast.Expr) (string, bool) {
	name := e.AsIdent()
	return name, e.Kind() == ast.IdentKind && c.locals[name] == nil && c.Vars[name] == nil
}

func (c compiler) name(e ast.Expr) *Expr {
	name := e.AsIdent()
	switch collection := c.Ledger[name]; {
	case c.locals[name] != nil:
		return c.locals[name]
	case c.Vars[name] != nil:
		return &Expr{c.Vars[name], func(r *Run) (value.Value, error) {
			if _, isTime := r.Vars[name].(value.Time); isTime {
				r.readings = append(r.readings, Reading{name, r.Vars[name]})
			}
			return r.Vars[name], nil
		}}
	case c.Definitions[name] != nil:
		return c.definition(e, name, nil)
	case c.Tables[name] != nil:
		return constant(c.Tables[name], value.TypeOf(c.Tables[name]))
	case collection != nil && len(collection.Key) == 0:
		return &Expr{collection.Type, func(r *Run) (value.Value, error) { return r.Facts.Fact(name, nil) }}
	case collection != nil:
		return &Expr{value.ListOf(collection.Type), func(r *Run) (value.Value, error) { return r.Facts.Scan(name) }}
	case name == history:
		return c.fail(e, "Write calls.TOOL", "calls needs the name of a tool")
	}
	if args := c.Vars["args"]; args != nil && args.Fields[name] != nil {
		return c.fail(e, "Did you mean args."+name+"?", "nothing is called %s", name)
	}
	known := slices.Concat(names(c.locals), names(c.Vars), names(c.Definitions), names(c.Tables), names(c.Ledger), []string{history})
	return c.fail(e, tomlfile.Suggest(name, known), "nothing is called %s", name)
}

func names[T any](m map[string]T) []string { return slices.Collect(maps.Keys(m)) }

func (c compiler) definition(e ast.Expr, name string, args []ast.Expr) *Expr {
	definition := c.Definitions[name]
	switch {
	case len(args) != len(definition.Params):
		form := name
		if len(definition.Params) > 0 {
			form += "(" + strings.Join(definition.Params, ", ") + ")"
		}
		return c.fail(e, "Write "+form, "%s is given %d values, and takes %d", name, len(args), len(definition.Params))
	case slices.Contains(c.within, name):
		return c.fail(e, "", "%s is defined by itself: %s, %s", name, strings.Join(c.within, ", "), name)
	}
	inner := compiler{Scope: c.Scope, within: append(slices.Clone(c.within), name), nodes: c.nodes, locals: map[string]*Expr{}}
	for i, param := range definition.Params {
		inner.locals[param] = c.compile(args[i])
	}
	return inner.text(definition.Body)
}

func (c compiler) field(e, of ast.Expr, name string) *Expr {
	if global, ok := c.global(of); ok && global == history {
		return c.calls(e, name)
	}
	holder := c.compile(of)
	t := c.fieldType(e, of, holder.Type, name)
	return &Expr{t, func(r *Run) (value.Value, error) {
		v, err := holder.Eval(r)
		if err != nil {
			return nil, err
		}
		return r.field(v, name, func() string { return c.unparse(of) })
	}}
}

func (c compiler) fieldType(e, of ast.Expr, holder *value.Type, name string) *value.Type {
	switch {
	case holder.Kind == value.Any:
	case holder.Kind == value.MapKind:
		return holder.Elem
	case holder.Fields[name] != nil:
		return holder.Fields[name]
	case holder == c.Vars["args"]:
		advice := tomlfile.Suggest(name, holder.Names())
		if !strings.HasPrefix(advice, "Did") {
			advice = fmt.Sprintf(`Declare it with the tool: args = { %s = "text" }`, name)
		}
		c.fail(e, advice, "%s has no argument %s", c.Tool, name)
	case holder.Kind == value.Record:
		c.fail(e, tomlfile.Suggest(name, holder.Names()), "%s has no field %s", c.unparse(of), name)
	case holder.Kind == value.ListKind:
		c.fail(e, fmt.Sprintf("Pick one with [...], or test each with .all(x, x.%s ...)", name), "%s is a list, and has no field %s", c.unparse(of), name)
	default:
		c.fail(e, "", "%s is %s, and has no field %s", c.unparse(of), holder, name)
	}
	return value.AnyType
}

func (r *Run) field(holder value.Value, name string, holderText func() string) (value.Value, error) {
	record, ok := holder.(*value.Map)
	if !ok {
		return nil, fmt.Errorf("%s is %s, and has no %s", holderText(), value.Describe(holder), value.Clip(name, 40))
	}
	v, ok := record.Given()[name]
	if _, declared := record.Fields[name]; !ok && declared && r.Strict {
		return nil, fmt.Errorf("%s has no %s (a rule can ask with has(%[1]s.%[2]s) first)", holderText(), value.Clip(name, 40))
	} else if !ok && !declared {
		return nil, fmt.Errorf("%s has no %s", holderText(), value.Clip(name, 40))
	}
	r.note(record, name, v)
	return v, r.addCost(len(name) / 32)
}

// note keeps a field's value, to be shown if it decides the result.
func (r *Run) note(record *value.Map, name string, v value.Value) {
	if record.Path != "" {
		r.readings = append(r.readings, Reading{record.PathOf(name), v})
	}
}

func (c compiler) calls(e ast.Expr, tool string) *Expr {
	args := c.Args[tool]
	if args == nil {
		return c.fail(e, tomlfile.Suggest(tool, names(c.Args)), "no tool is called %s", tool)
	}
	call := &value.Type{Kind: value.Record, Fields: map[string]*value.Type{"args": args, "at": value.TimeType}}
	return &Expr{value.ListOf(call), func(r *Run) (value.Value, error) { return r.Facts.Calls(tool) }}
}

// lookup fetches one fact, by its key or by a record that has the key's fields.
func (c compiler) lookup(name string, by ast.Expr) *Expr {
	collection := c.Ledger[name]
	var parts []*Expr
	if by.Kind() == ast.ListKind {
		parts, _ = c.each(by.AsList().Elements())
	} else if key := c.compile(by); key.Type.Kind != value.Record && (key.Type.Kind != value.Any || len(collection.Key) == 1) {
		parts = []*Expr{key}
	} else {
		for _, field := range collection.Key {
			parts = append(parts, fromParts(c.fieldType(by, by, key.Type, field), []*Expr{key}, func(r *Run, v value.List) (value.Value, error) {
				return r.field(v[0], field, func() string { return c.unparse(by) })
			}))
		}
	}
	if len(parts) != len(collection.Key) {
		return c.fail(by, fmt.Sprintf("Write %s[[%s]]", name, strings.Join(collection.Key, ", ")), "the key of %s has %d parts", name, len(collection.Key))
	}
	for i, field := range collection.Key {
		if want := collection.Type.Fields[field]; !fits(parts[i].Type, want.Kind) {
			return c.fail(by, "", "%s is looked up by %s, which is %s, not %s", name, field, want, parts[i].Type)
		}
	}
	return &Expr{collection.Type, func(r *Run) (value.Value, error) {
		// The fact's path shows its key, so the readings that led to it add nothing.
		mark := len(r.readings)
		defer func() { r.readings = r.readings[:mark] }()
		return fromParts(nil, parts, func(r *Run, key value.List) (value.Value, error) {
			if i := slices.Index(key, nil); i >= 0 {
				return nil, fmt.Errorf("%s is looked up with no %s", name, collection.Key[i])
			}
			for i, field := range collection.Key {
				if want := collection.Type.Fields[field]; r.Strict && !isKey(key[i], want) {
					return nil, fmt.Errorf("%s is looked up by %s, which is %s, not %s", name, field, want, value.Describe(key[i]))
				}
			}
			if err := r.addCostOf(key); err != nil {
				return nil, err
			}
			return r.Facts.Fact(name, key)
		}).Eval(r)
	}}
}

// isKey reports whether a value can be a part of a key. Keys are stored as text, in which ["A"] and "A" are one.
func isKey(v value.Value, want *value.Type) bool {
	if n, ok := v.(*big.Rat); ok {
		if _, ends := n.FloatPrec(); !ends {
			return false
		}
	}
	return value.KindOf(v) == want.Kind
}

// seen says whether the ledger has every fact that e needs.
func (c compiler) seen(e ast.Expr) *Expr {
	part := c.compile(e)
	return &Expr{value.BoolType, func(r *Run) (value.Value, error) {
		mark := len(r.readings)
		_, err := part.Eval(r)
		r.readings = r.readings[:mark]
		if _, unknown := errors.AsType[Unknown](err); unknown {
			return false, nil
		}
		return true, err
	}}
}
