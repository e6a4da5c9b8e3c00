// Package order keeps a list of rows, slides, paragraphs or cells while operations rearrange it, and
// merges two edits to the order of such a list. It knows nothing of what the things hold.
package order

import (
	"slices"

	"docket/parsers/align/pairing"
	"docket/parsers/ops"
)

// None is the index of a thing in a version that lacks it.
const None = pairing.None

// An Edit is what one version did to the base's list. pairing.Of makes one from each old thing's new index.
type Edit = *pairing.Axis

// A Change is a thing that ours added, removed or moved.
type Change struct {
	// Kind is ops.Insert, ops.Delete or ops.Move.
	Kind ops.Kind
	// Base and Ours are its indexes in those versions, or None.
	Base, Ours int
}

// Changes lists an edit's changes, in reading order. Each can be a step.
func Changes(e Edit) (changes []Change) {
	for _, p := range e.Pairs() {
		switch base, ours := p[pairing.Old], p[pairing.New]; {
		case base == None:
			changes = append(changes, Change{ops.Insert, base, ours})
		case ours == None:
			changes = append(changes, Change{ops.Delete, base, ours})
		case e.Moved(ours):
			changes = append(changes, Change{ops.Move, base, ours})
		}
	}
	return changes
}

// An Action is one operation on their list, as the actions before it have left that.
type Action struct {
	// Kind is ops.Insert, ops.Delete or ops.Move. It is of N things from the position At.
	Kind  ops.Kind
	At, N int
	// To is where moved things then start, and Ours the index in ours of the first that is inserted.
	To, Ours int
}

// A Plan makes some of our changes in their list.
type Plan struct {
	Actions []Action
	// Theirs and Ours give each thing of those versions its position once the actions are done, or None.
	Theirs, Ours []int
	// Len is the length of the list then.
	Len int
	// Clashes are the changes that collide with theirs: we moved what they removed or
	// moved elsewhere, or removed what they moved. With any the plan is void.
	Clashes []Change
}

// Merge plans some of ours' Changes. A thing that we added or moved goes before the next one that
// stayed in place in both versions, and so after any that they put there. If same says that they added it
// there too, it is not added again; same may be nil. Whether they changed what we remove is for the caller to judge.
func Merge(ours, theirs Edit, kept []Change, same func(ours, theirs int) bool) Plan {
	m := merger{ours: ours, theirs: theirs, gone: map[int]bool{}, placed: map[int]bool{}, before: map[int][]int{}, twins: map[int]int{}}
	for _, c := range kept {
		now := theirs.Other(pairing.Old, c.Base)
		switch {
		case c.Kind == ops.Delete && !theirs.Moved(now):
			m.gone[now] = true
		case c.Kind == ops.Insert, c.Kind == ops.Move && now != None && !theirs.Moved(now):
			m.placed[c.Ours] = true
		case c.Kind == ops.Delete, now == None, anchorOf(ours, c.Ours) != anchorOf(theirs, now):
			m.Clashes = append(m.Clashes, c)
		}
	}
	m.place(same)
	m.act(m.final())
	return m.Plan
}

// anchorOf is the base's index of the first thing after an index that stayed in place, or None.
func anchorOf(e Edit, i int) int {
	for i++; i < e.Len(pairing.New); i++ {
		if base := e.Other(pairing.New, i); base != None && !e.Moved(i) {
			return base
		}
	}
	return None
}

type merger struct {
	Plan
	ours, theirs Edit
	// gone are the things of theirs that are removed, and placed those of ours that are added or moved.
	gone, placed map[int]bool
	// before has the placed things that go before each of theirs, and twins those that they added too.
	before map[int][]int
	twins  map[int]int
}

func (m *merger) inTheirs(ours int) int {
	return m.theirs.Other(pairing.Old, m.ours.Other(pairing.New, ours))
}

func (m *merger) place(same func(ours, theirs int) bool) {
	anchor := m.theirs.Len(pairing.New)
	// A twin is looked for among what they added just before the anchor, below limit.
	limit := anchor
	for i := m.ours.Len(pairing.New) - 1; i >= 0; i-- {
		now := m.inTheirs(i)
		if !m.placed[i] {
			if now != None && m.ours.Moved(i) == m.theirs.Moved(now) {
				anchor, limit = now, now
			}
			continue
		}
		twin := limit - 1
		added := func() bool { return twin >= 0 && m.theirs.Other(pairing.New, twin) == None }
		for now == None && same != nil && added() && !same(i, twin) {
			twin--
		}
		if now == None && same != nil && added() {
			m.twins[i], anchor, limit = twin, twin, twin
		} else {
			m.before[anchor] = append(m.before[anchor], i)
		}
	}
}

// A slot is a thing of the merged list, by its index in theirs and, if it was placed, in ours.
type slot struct{ theirs, ours int }

func (m *merger) final() (slots []slot) {
	n := m.theirs.Len(pairing.New)
	moved := map[int]bool{}
	for i := range m.placed {
		moved[m.inTheirs(i)] = true
	}
	for i := range n + 1 {
		for _, ours := range slices.Backward(m.before[i]) {
			slots = append(slots, slot{m.inTheirs(ours), ours})
		}
		if i < n && !m.gone[i] && !moved[i] {
			slots = append(slots, slot{i, None})
		}
	}
	m.Theirs, m.Ours, m.Len = slices.Repeat([]int{None}, n), slices.Repeat([]int{None}, m.ours.Len(pairing.New)), len(slots)
	for at, s := range slots {
		if s.theirs != None {
			m.Theirs[s.theirs] = at
		} else {
			m.Ours[s.ours] = at
		}
	}
	for i := range m.Ours {
		if twin, ok := m.twins[i]; ok {
			m.Ours[i] = m.Theirs[twin]
		} else if now := m.inTheirs(i); now != None {
			m.Ours[i] = m.Theirs[now]
		}
	}
	return slots
}
