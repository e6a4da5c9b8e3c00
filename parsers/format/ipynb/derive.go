package ipynb

import (
	"fmt"
	"slices"

	"docket/parsers/align/pairing"
	"docket/parsers/doc"
	"docket/parsers/ops"
	"docket/parsers/ops/order"
	"docket/parsers/shape/blocks/blockdiff"
)

// A pair is two versions of a notebook, with the matching of their cells.
type pair struct {
	base, edited *jsonFile
	cells        order.Edit
}

func pairOf(d ops.Diff) (p pair, err error) {
	if p.base, err = jsonFileOf(d.Before.Data); err != nil {
		return p, err
	} else if p.edited, err = jsonFileOf(d.After.Data); err != nil {
		return p, err
	}
	targets := slices.Repeat([]int{order.None}, len(p.base.cells))
	for _, cell := range d.Comparison.(*blockdiff.Diff).Pairs() {
		if cell.Both() {
			targets[cell.Old.Place.N-1] = cell.New.Place.N - 1
		}
	}
	p.cells = pairing.Of(targets, len(p.edited.cells))
	return p, nil
}

// A step is a cell that was added, removed or moved or, as a Write, a change to one part of a cell.
// The last may be a Write of no cell, for all that is outside them.
type step struct {
	order.Change
	// output is set for what running the cell gave, and unset for all else in it.
	output bool
}

// ranKeys are the members of a cell that running it changes.
var ranKeys = []string{"outputs", "execution_count"}

type edit struct {
	pair
	steps []step
}

// derive gives no steps for a notebook that cannot be changed cell by cell.
func derive(d ops.Diff) ops.Edit {
	p, err := pairOf(d)
	if err != nil {
		return &edit{}
	}
	e := &edit{pair: p}
	for _, c := range order.Changes(p.cells) {
		e.steps = append(e.steps, step{Change: c})
	}
	for i, cell := range p.edited.cells {
		was := p.cells.Other(pairing.New, i)
		if was == order.None {
			continue
		}
		keys := differingKeys(p.base.cells[was], cell)
		for _, output := range []bool{false, true} {
			if slices.ContainsFunc(keys, func(key string) bool { return slices.Contains(ranKeys, key) == output }) {
				e.steps = append(e.steps, step{order.Change{Kind: ops.Write, Base: was, Ours: i}, output})
			}
		}
	}
	if differingKeys(p.base.root, p.edited.root) != nil {
		e.steps = append(e.steps, step{Change: order.Change{Kind: ops.Write, Base: order.None, Ours: order.None}})
	}
	return e
}

func (s step) locator() string {
	switch {
	case s.Kind == ops.Delete:
		return locatorOf(s.Base)
	case s.Ours == order.None:
		return ""
	case s.output:
		return locatorOf(s.Ours) + "/" + partOutput
	}
	return locatorOf(s.Ours)
}

func (e *edit) Steps() []ops.Step {
	steps := make([]ops.Step, len(e.steps))
	for i, s := range e.steps {
		steps[i].Locator = s.locator()
	}
	return steps
}

// Find takes a cell's output with the cell, since the one came from the other.
func (e *edit) Find(locator string, side ops.Side) (found []int, err error) {
	var p place
	if locator != "" {
		if p, err = parsePlace(locator); err != nil {
			return nil, err
		}
	}
	var removed []int
	for i, s := range e.steps {
		in := func(n int) bool { return p.start <= n && n < p.end && (s.output || !p.output) }
		switch {
		case locator == "" && s.locator() == "", side != ops.Old && in(s.Ours), side == ops.Old && in(s.Base):
			found = append(found, i)
		case side != ops.New && s.Kind == ops.Delete && in(s.Base):
			removed = append(removed, i)
		}
	}
	if side == ops.Either && found != nil && removed != nil && p.end == p.start+1 {
		return nil, fmt.Errorf("%s is one cell in the new version, and another that was removed: write new:%[1]s or old:%[1]s", locator)
	}
	return append(found, removed...), nil
}

func (e *edit) Carry(keep []bool, other ops.Diff) (list []ops.Op, clashes []doc.Clash) {
	if len(e.steps) == 0 {
		return nil, nil
	}
	theirs, err := pairOf(other)
	if err != nil {
		return nil, []doc.Clash{{Why: err.Error()}}
	}
	c := &carrier{edit: e, theirs: theirs, merged: map[int]string{}}
	var changes []order.Change
	for i, s := range e.steps {
		if keep[i] && s.Kind != ops.Write {
			changes = append(changes, s.Change)
		}
	}
	c.rearrange(changes)
	for i, s := range e.steps {
		if keep[i] && s.Kind == ops.Write {
			c.write(s)
		}
	}
	return c.list, c.clashes
}
