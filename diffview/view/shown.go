package view

import "iter"

// A Tracker is a View whose changes may not all fit one frame. It knows which of
// them Render has drawn.
type Tracker interface {
	// Unshown counts the changed places that no frame has had, and names one, as in "changed line".
	// The first call costs a pass over the changes.
	Unshown() (n int, noun string)
	// ToUnshown moves so that the next frame shows more of the first of them, and
	// reports false if there is none.
	ToUnshown() bool
}

// A ShownPlaces is the memory of a Tracker. A place counts once its first and its last row have been drawn.
type ShownPlaces[P comparable] struct {
	// Places yields each changed place once, in reading order.
	Places iter.Seq[P]

	drawn        map[P]ends
	total, shown int
	counted      bool
}

type ends struct{ first, last bool }

// Draw records that a row of one of the Places is in a frame.
func (t *ShownPlaces[P]) Draw(place P, first, last bool) {
	was := t.drawn[place]
	now := ends{was.first || first, was.last || last}
	if now == was {
		return
	}
	if t.drawn == nil {
		t.drawn = map[P]ends{}
	}
	t.drawn[place] = now
	if now.first && now.last {
		t.shown++
	}
}

// Left is how many places have yet to be drawn.
func (t *ShownPlaces[P]) Left() int {
	if !t.counted {
		for range t.Places {
			t.total++
		}
		t.counted = true
	}
	return t.total - t.shown
}

// Next returns the first place that is left, and whether its first row has been drawn.
func (t *ShownPlaces[P]) Next() (place P, begun, found bool) {
	for p := range t.Places {
		if e := t.drawn[p]; !e.first || !e.last {
			return p, e.first, true
		}
	}
	return place, false, false
}
