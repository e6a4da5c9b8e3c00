// Package gridshift moves references as Excel does when rows, columns and sheets are inserted, deleted, moved or renamed.
package gridshift

import (
	"cmp"
	"iter"
	"slices"

	"docket/parsers/ops"
	"docket/parsers/ops/order"
	"docket/parsers/sheet/formula"
)

// None is the position of a line that was deleted.
const None = order.None

// Limits is how many rows and columns a sheet has.
var Limits = [2]int{formula.MaxRows, formula.MaxCols}

// A Change inserts, deletes or moves some rows or columns.
type Change struct {
	order.Action
	// Extend grows the ranges that end just before what is inserted.
	Extend bool
	// time is the number of changes to the workbook before this one.
	time int
}

// Growth is whether a range grows over lines that are inserted right after it with Extend.
type Growth uint8

// IfSeveral grows a range only along its length, so that the total of one row stays that.
const (
	Never Growth = iota
	IfSeveral
	Always
)

// A span is the lines from first to last. It is torn if a move took some of them away, or put others among them.
type span struct {
	first, last int
	gone, torn  bool
}

func (c *Change) carry(s span, growth Growth) span {
	end := c.At + c.N
	switch {
	case c.Kind == ops.Insert:
		if s.last >= c.At || c.Extend && s.last+1 == c.At && (growth == Always || growth == IfSeveral && s.first < s.last) {
			s.last += c.N
		}
		if s.first >= c.At {
			s.first += c.N
		}
	case c.Kind == ops.Delete:
		s.first -= max(0, min(s.first, end)-c.At)
		s.last -= max(0, min(s.last+1, end)-c.At)
		s.gone = s.first > s.last
	case c.At <= s.first && s.last < end:
		s.first, s.last = s.first+c.To-c.At, s.last+c.To-c.At
	case s.first <= min(c.At, c.To) && max(c.At, c.To)+c.N-1 <= s.last:
	default:
		size := s.last - s.first
		s = (&Change{Action: order.Action{Kind: ops.Delete, At: c.At, N: c.N}}).carry(s, Never)
		s.torn = s.torn || s.last-s.first != size
		s = (&Change{Action: order.Action{Kind: ops.Insert, At: c.To, N: c.N}}).carry(s, Never)
		s.torn = s.torn || s.last-s.first != size
	}
	return s
}

// Lines are the rows or the columns of a sheet. Each has an id that outlasts its position: its
// index before any change or, for one that was inserted, a number below None. The zero value has no changes.
type Lines struct {
	changes  []Change
	list     *order.List[int]
	inserted int
	// runs, positions and spans are worked out when they are asked for.
	runs      []run
	positions map[int]int
	spans     map[[3]int]span
}

// A run is n lines from an id on, which stand together from a position on.
type run struct{ id, n, at int }

// Changed reports whether there are any changes.
func (l *Lines) Changed() bool { return l.list != nil }

func (l *Lines) do(c Change) {
	if l.list == nil {
		l.list = order.NewList[int](1 << 30) // However many are deleted, blank ones follow.
	}
	l.changes, l.runs, l.positions, l.spans = append(l.changes, c), nil, nil, nil
	switch c.Kind {
	case ops.Insert:
		ids := make([]int, c.N)
		for i := range ids {
			l.inserted++
			ids[i] = None - l.inserted
		}
		l.list.Replace(c.At, c.At, ids...)
	case ops.Delete:
		l.list.Replace(c.At, c.At+c.N)
	default:
		l.list.Move(c.At, c.At+c.N, c.To)
	}
}

// ID is that of the line at a position.
func (l *Lines) ID(at int) int {
	if l.list == nil {
		return at
	}
	r := l.list.At(at)
	if r.From != None {
		return r.From
	}
	return r.Item
}

// Inserted yields the id of each line that was inserted and is still there, with its position.
func (l *Lines) Inserted() iter.Seq2[int, int] {
	return func(yield func(int, int) bool) {
		for id := None - 1; id >= None-l.inserted; id-- {
			if at := l.Position(id); at != None && !yield(id, at) {
				return
			}
		}
	}
}

// Originals yields the first and last id of each run of lines between two positions that was there before any change.
func (l *Lines) Originals(first, last int) iter.Seq2[int, int] {
	return func(yield func(int, int) bool) {
		if l.list == nil {
			yield(first, last)
			return
		}
		for _, r := range l.list.Runs(first, last+1) {
			if r.From != None && !yield(r.From, r.From+r.N-1) {
				return
			}
		}
	}
}

// Position is where a line now is, or None.
func (l *Lines) Position(id int) int {
	if l.list == nil {
		return id
	}
	if l.positions == nil {
		l.positions = map[int]int{}
		for at, r := range l.list.Runs(0, l.list.Len()) {
			if r.From == None {
				l.positions[r.Item] = at
			} else {
				l.runs = append(l.runs, run{r.From, r.N, at})
			}
		}
		slices.SortFunc(l.runs, func(a, b run) int { return cmp.Compare(a.id, b.id) })
	}
	if id < 0 {
		if at, ok := l.positions[id]; ok {
			return at
		}
		return None
	}
	i, found := slices.BinarySearchFunc(l.runs, id, func(r run, id int) int { return r.id - id })
	if !found {
		i--
	}
	if i < 0 || id >= l.runs[i].id+l.runs[i].n {
		return None
	}
	return l.runs[i].at + id - l.runs[i].id
}

// Nearest is Position, or for a deleted line that of the one which took its place.
func (l *Lines) Nearest(id int) int {
	s := span{first: id, last: id}
	for i := range l.changes {
		s = l.changes[i].carry(s, Never)
		s.last = s.first
	}
	return s.first
}

// span carries lines through the changes from a time on.
func (l *Lines) span(first, last int, growth Growth, since int) span {
	if l.list == nil {
		return span{first: first, last: last}
	} else if since == 0 && first == last && growth != Always {
		at := l.Position(first)
		return span{first: at, last: at, gone: at == None}
	}
	key := [3]int{first, last, since<<2 | int(growth)}
	s, known := l.spans[key]
	if known {
		return s
	}
	s = span{first: first, last: last}
	i, _ := slices.BinarySearchFunc(l.changes, since, func(c Change, time int) int { return c.time - time })
	for ; i < len(l.changes) && !s.gone; i++ {
		s = l.changes[i].carry(s, growth)
	}
	if l.spans == nil {
		l.spans = map[[3]int]span{}
	}
	l.spans[key] = s
	return s
}
