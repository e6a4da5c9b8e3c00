package expr

import (
	"errors"
	"slices"

	"docket/core/policy/value"

	"github.com/google/cel-go/common/ast"
)

// isLoop says whether a call, its list counted among its arguments, names a variable.
func isLoop(name string, args int) bool {
	return slices.Contains(loopNames(), name) || name == "sum" && args > 1
}

func loopNames() []string { return []string{"all", "exists", "exists_one", "count", "filter", "map"} }

// A loop is list.name(variable, body), or list.map(variable, where, body).
type loop struct {
	list, variable, where, body *Expr
}

func (c compiler) loop(e ast.Expr, name string, args []ast.Expr) *Expr {
	filtered := len(args) == 4 && (name == "map" || name == "sum")
	if len(args) != 3 && !filtered || args[1].Kind() != ast.IdentKind {
		return c.fail(e, "Write list."+name+"(x, ...), where x stands for each item", "%s takes a name and an expression", name)
	}
	l := loop{list: c.compile(args[0])}
	if !fits(l.list.Type, value.ListKind, value.MapKind, value.Record) {
		return c.fail(e, "", "%s needs a list, and %s is %s", name, c.unparse(args[0]), l.list.Type)
	}
	l.variable = &Expr{Type: ItemType(l.list.Type)}
	l.variable.eval = func(r *Run) (value.Value, error) { return r.locals[l.variable], nil }
	inner, last := c.bind(args[1].AsIdent(), l.variable), args[len(args)-1]
	if filtered {
		l.where = inner.as(args[2], value.BoolType)
	}
	switch name {
	case "all", "exists":
		l.body = inner.as(last, value.BoolType)
		return l.quantify(name == "exists")
	case "map":
		l.body = inner.compile(last)
		return l.collect(value.ListOf(l.body.Type), func(items value.List) (value.Value, error) { return items, nil })
	case "sum":
		l.body = inner.as(last, value.NumberType)
		return l.collect(value.NumberType, sum)
	}
	l.where, l.body = inner.as(last, value.BoolType), l.variable
	switch name {
	case "count":
		return l.collect(value.NumberType, func(items value.List) (value.Value, error) { return value.Int(len(items)), nil })
	case "exists_one":
		return l.collect(value.BoolType, func(items value.List) (value.Value, error) { return len(items) == 1, nil })
	}
	return l.collect(value.ListOf(l.variable.Type), func(items value.List) (value.Value, error) { return items, nil })
}

func (l loop) set(r *Run, item value.Value) {
	if r.locals == nil {
		r.locals = map[*Expr]value.Value{}
	}
	r.locals[l.variable] = item
}

func (l loop) quantify(decisive bool) *Expr {
	return &Expr{value.BoolType, func(r *Run) (value.Value, error) {
		items, err := l.list.Items(r)
		if err != nil {
			return nil, err
		}
		return shortCircuit(r, decisive, len(items), func(i int) (bool, error) {
			l.set(r, items[i])
			return l.body.Test(r)
		})
	}}
}

func (l loop) collect(t *value.Type, finish func(value.List) (value.Value, error)) *Expr {
	return &Expr{t, func(r *Run) (value.Value, error) {
		items, failure := l.list.Items(r)
		collected := value.List{}
		for _, item := range items {
			l.set(r, item)
			mark, wanted := len(r.readings), true
			var err error
			if l.where != nil {
				wanted, err = l.where.Test(r)
			}
			if err == nil && wanted {
				item, err = l.body.Eval(r)
				collected = append(collected, item)
			} else {
				r.readings = r.readings[:mark]
			}
			if failure = MergeErrors(failure, err); errors.Is(failure, ErrCost) {
				break
			}
		}
		if failure == nil {
			failure = r.addCostOf(collected)
		}
		if failure != nil {
			return nil, failure
		}
		return finish(collected)
	}}
}
