package order

import (
	"slices"

	"docket/parsers/align/pairing"
	"docket/parsers/ops"
)

// act lists the moves, then the insertions, then the removals. So a range or a table never
// runs empty on the way, and what is inserted has its neighbour beside it.
func (m *merger) act(slots []slot) {
	var removals []Action
	// at is the position in their list, with what has been inserted so far.
	at, next := 0, 0
	insert := func() {
		for ; next < len(slots) && slots[next].theirs == None; next, at = next+1, at+1 {
			if last := len(m.Actions) - 1; last >= 0 && m.Actions[last].Kind == ops.Insert && m.Actions[last].At+m.Actions[last].N == at && m.Actions[last].Ours+m.Actions[last].N == slots[next].ours {
				m.Actions[last].N++
			} else {
				m.Actions = append(m.Actions, Action{Kind: ops.Insert, At: at, N: 1, Ours: slots[next].ours})
			}
		}
	}
	moved := m.move(slots)
	insert()
	for _, theirs := range moved {
		at++
		switch last := len(removals) - 1; {
		case !m.gone[theirs]:
			next++
			insert()
		case last >= 0 && removals[last].At+removals[last].N == at-1:
			removals[last].N++
		default:
			removals = append(removals, Action{Kind: ops.Delete, At: at - 1, N: 1})
		}
	}
	slices.Reverse(removals)
	m.Actions = append(m.Actions, removals...)
}

// move lists the moves, and returns their list as it then is. Each thing has a place where it starts, and
// one that moves has another where it ends. A thing's position is the number of places before its own that are taken.
func (m *merger) move(slots []slot) (moved []int) {
	n := m.theirs.Len(pairing.New)
	following, moves, stayed := map[int][]int{}, make([]bool, n), None
	for _, s := range slots {
		if s.theirs != None && s.ours != None {
			following[stayed], moves[s.theirs] = append(following[stayed], s.theirs), true
		} else if s.theirs != None {
			stayed = s.theirs
		}
	}
	starts, ends, places := make([]int, n), map[int]int{}, 0
	for i := None; i < n; i++ {
		if i != None {
			if starts[i], places = places, places+1; !moves[i] {
				moved = append(moved, i)
			}
		}
		for _, thing := range following[i] {
			ends[thing], places, moved = places, places+1, append(moved, thing)
		}
	}
	if len(ends) == 0 {
		return moved
	}
	taken := make(counter, places+1)
	for _, place := range starts {
		taken.add(place, 1)
	}
	for i := 0; i < n; {
		first, count := moved[i], 1
		if moves[first] {
			for i+count < n && moved[i+count] == first+count && moves[first+count] && ends[first+count] == ends[first]+count {
				count++
			}
			from := taken.before(starts[first])
			for thing := first; thing < first+count; thing++ {
				taken.add(starts[thing], -1)
				taken.add(ends[thing], 1)
			}
			if to := taken.before(ends[first]); to != from {
				m.Actions = append(m.Actions, Action{Kind: ops.Move, At: from, N: count, To: to})
			}
		}
		i += count
	}
	return moved
}

// A counter is a Fenwick tree.
type counter []int

func (c counter) add(place, n int) {
	for i := place + 1; i < len(c); i += i & -i {
		c[i] += n
	}
}

func (c counter) before(place int) (sum int) {
	for i := place; i > 0; i -= i & -i {
		sum += c[i]
	}
	return sum
}
