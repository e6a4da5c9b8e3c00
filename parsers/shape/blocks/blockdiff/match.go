package blockdiff

import (
	"cmp"
	"slices"
	"strings"

	"docket/parsers/align"
	"docket/parsers/shape/blocks"
)

const (
	// alike is the share of their words that two blocks in one stretch must have
	// in common; movedAlike, two that stand apart.
	alike, movedAlike = 0.35, 0.75
	// A text shorter than minMoved is too common to be known again once it is edited.
	minMoved = 40
	// moveBudget is how many pairs are scored in search of edited moves.
	moveBudget = 1 << 20
)

// none stands for the index in a version that lacks the block.
const none = -1

// A link is an old block, a new one, or both.
type link struct {
	old, new int
	// A moved block has two links: one where it is, and one, movedAway, where it was.
	moved, movedAway bool
}

// A key is equal for blocks that are taken to be the same one.
type key struct{ what, id, text string }

type matcher struct {
	a, b         []*blocks.Block
	keysA, keysB []key
	// toB and toA are the partners found so far.
	toB, toA []int
	moved    map[int]bool // by new index
	sketches map[*blocks.Block]*align.Sketch
}

// match aligns two lists of blocks: by id, then by equal text, then by likeness,
// and last by their standing in the same place.
func match(a, b []*blocks.Block) []link {
	m := &matcher{a: a, b: b, toB: unmatched(len(a)), toA: unmatched(len(b))}
	if len(a) == 0 || len(b) == 0 {
		return m.links()
	}
	shared := sharedIDs(a, b)
	m.keysA, m.keysB = keysOf(a, shared), keysOf(b, shared)
	hunks := align.Of(m.keysA, m.keysB)
	i, j := 0, 0
	for _, h := range append(hunks, align.Hunk{A: len(a), B: len(b)}) {
		for ; i < h.A; i, j = i+1, j+1 {
			m.join(i, j)
		}
		i, j = h.A+h.ALen, h.B+h.BLen
	}
	if len(hunks) == 0 {
		return m.links()
	}
	m.moved, m.sketches = map[int]bool{}, map[*blocks.Block]*align.Sketch{}
	m.joinMoved()
	for _, h := range hunks {
		m.joinBest(h, func(x, y *blocks.Block) float64 { return m.likeness(x, y) - alike })
	}
	m.joinMovedAndEdited()
	for _, h := range m.gaps() {
		m.joinBest(h, inPlace)
	}
	return m.links()
}

func unmatched(n int) []int { return slices.Repeat([]int{none}, n) }

func (m *matcher) join(i, j int) { m.toB[i], m.toA[j] = j, i }

// sharedIDs returns the ids that each version has exactly once.
func sharedIDs(a, b []*blocks.Block) map[string]bool {
	counts := map[string][2]int{}
	for side, list := range [2][]*blocks.Block{a, b} {
		for _, block := range list {
			if block.ID != "" {
				count := counts[block.ID]
				count[side]++
				counts[block.ID] = count
			}
		}
	}
	shared := map[string]bool{}
	for id, count := range counts {
		shared[id] = count == [2]int{1, 1}
	}
	return shared
}

func keysOf(list []*blocks.Block, shared map[string]bool) []key {
	keys := make([]key, len(list))
	for i, b := range list {
		keys[i].what = b.What
		if shared[b.ID] {
			keys[i].id = b.ID
			continue
		}
		keys[i].text = cmp.Or(matchText(b), b.Spot)
		if b.Picture != nil && (b.Kind == blocks.Figure || b.Scanned()) {
			keys[i].text, _ = b.Picture.Sum() // A failure is reported when the pair is compared.
		}
	}
	return keys
}

// matchText is the text that a block is known by.
func matchText(b *blocks.Block) string {
	if b.Kind == blocks.Paragraph || b.Kind == blocks.Lines {
		return b.Text
	}
	return b.Content()
}

// joinMoved pairs leftovers that are equal, where neither version has another like them.
func (m *matcher) joinMoved() {
	type tally struct{ inA, inB, index int }
	tallies := map[key]*tally{}
	for i, k := range m.keysA {
		if m.toB[i] == none && (k.id != "" || strings.TrimSpace(k.text) != "") {
			tallies[k] = &tally{index: i}
		}
	}
	for _, k := range m.keysA {
		if t := tallies[k]; t != nil {
			t.inA++
		}
	}
	for _, k := range m.keysB {
		if t := tallies[k]; t != nil {
			t.inB++
		}
	}
	for j, k := range m.keysB {
		if t := tallies[k]; t != nil && t.inA == 1 && t.inB == 1 {
			m.join(t.index, j)
			m.moved[j] = true
		}
	}
}

func free(partners []int, from, n int) []int {
	var indexes []int
	for i := from; i < from+n; i++ {
		if partners[i] == none {
			indexes = append(indexes, i)
		}
	}
	return indexes
}

// joinBest pairs the leftovers of a stretch in their order.
func (m *matcher) joinBest(h align.Hunk, score func(x, y *blocks.Block) float64) {
	olds, news := free(m.toB, h.A, h.ALen), free(m.toA, h.B, h.BLen)
	for _, p := range align.Pair(len(olds), len(news), func(i, j int) float64 {
		if x, y := m.a[olds[i]], m.b[news[j]]; x.What == y.What && x.Kind == y.Kind {
			return score(x, y)
		}
		return 0
	}) {
		m.join(olds[p[0]], news[p[1]])
	}
}

// inPlace scores blocks that have only their position in common. Those with ids
// of their own are different blocks, and so are an empty paragraph and a full one
// when there is better to be had.
func inPlace(x, y *blocks.Block) float64 {
	switch {
	case x.ID != "" && y.ID != "":
		return 0
	case (x.Text == "") != (y.Text == ""):
		return 0.1
	}
	return 1
}

func (m *matcher) likeness(x, y *blocks.Block) float64 { return m.sketch(x).Likeness(m.sketch(y)) }

func (m *matcher) sketch(b *blocks.Block) *align.Sketch {
	s := m.sketches[b]
	if s == nil {
		sketch := align.SketchOf(matchText(b))
		s, m.sketches[b] = &sketch, &sketch
	}
	return s
}

func (m *matcher) joinMovedAndEdited() {
	olds, news := free(m.toB, 0, len(m.a)), free(m.toA, 0, len(m.b))
	if len(olds)*len(news) > moveBudget {
		return
	}
	for _, j := range news {
		best, highest := none, movedAlike
		for _, i := range olds {
			x, y := m.a[i], m.b[j]
			if m.toB[i] != none || x.What != y.What || x.Kind != y.Kind || min(len(x.Text), len(y.Text)) < minMoved || x.Text == y.Text {
				continue
			}
			if score := m.likeness(x, y); score > highest {
				best, highest = i, score
			}
		}
		if best != none {
			m.join(best, j)
			m.moved[j] = true
		}
	}
}

// gaps returns the stretches between the blocks that kept their order.
func (m *matcher) gaps() []align.Hunk {
	var gaps []align.Hunk
	nextA, nextB := 0, 0
	reach := func(i, j int) {
		if i > nextA || j > nextB {
			gaps = append(gaps, align.Hunk{A: nextA, ALen: i - nextA, B: nextB, BLen: j - nextB})
		}
		nextA, nextB = i+1, j+1
	}
	for j, i := range m.toA {
		if i != none && !m.moved[j] {
			reach(i, j)
		}
	}
	reach(len(m.a), len(m.b))
	return gaps
}

// links merges the two lists, with what went before what came.
func (m *matcher) links() []link {
	links := make([]link, 0, max(len(m.a), len(m.b)))
	for i, j := 0, 0; i < len(m.a) || j < len(m.b); {
		switch {
		case i < len(m.a) && (m.toB[i] == none || m.moved[m.toB[i]]):
			links = append(links, link{old: i, new: m.toB[i], movedAway: m.toB[i] != none})
			i++
		case m.toA[j] == none || m.moved[j]:
			links = append(links, link{old: m.toA[j], new: j, moved: m.moved[j]})
			j++
		default:
			links = append(links, link{old: i, new: j})
			i, j = i+1, j+1
		}
	}
	return links
}
