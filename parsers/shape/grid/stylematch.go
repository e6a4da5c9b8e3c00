package grid

import (
	"slices"

	"docket/parsers/ooxml/account"
)

// Aspects has a bit for each of AspectNames, and then for the number format.
type Aspects uint8

// The aspects that are asked about by themselves.
const (
	AspectFont    Aspects = 1
	AspectBorders Aspects = 4
	AspectNumber  Aspects = 1 << len(AspectNames)
)

// A StyleChange is all in which two styles differ.
type StyleChange struct {
	// Traits has the changes to each of AspectNames.
	Traits [len(AspectNames)][]TraitChange
	// Aspects are those that differ in what is put in words, and Left is what else does.
	Aspects Aspects
	Left    account.Differences
}

// A StyleMatcher compares the styles of two books, and remembers its answers.
type StyleMatcher struct {
	before, after *Book
	// last has, for each new style, the latest answer.
	last  []styleMatch
	known map[[2]uint16]*StyleChange
}

type styleMatch struct {
	old    uint16
	valid  bool
	change *StyleChange
}

// NewStyleMatcher returns one that is not safe for concurrent use.
func NewStyleMatcher(before, after *Book) *StyleMatcher {
	m := &StyleMatcher{before: before, after: after, known: map[[2]uint16]*StyleChange{}}
	if len(before.Styles) > 0 {
		m.last = make([]styleMatch, len(after.Styles))
	}
	return m
}

// Differences returns the aspects in which an old style and a new one differ.
func (m *StyleMatcher) Differences(a, b uint16) Aspects {
	if c := m.Match(a, b); c != nil {
		return c.Aspects
	}
	return 0
}

// Match returns nil if an old style and a new one are the same, and are written alike.
func (m *StyleMatcher) Match(a, b uint16) *StyleChange {
	if int(b) < len(m.last) && m.last[b].valid && m.last[b].old == a {
		return m.last[b].change
	}
	if len(m.last) == 0 {
		return nil
	}
	change, ok := m.known[[2]uint16{a, b}]
	if !ok {
		change = compareStyles(m.before.Style(a), m.after.Style(b), a != b)
		m.known[[2]uint16{a, b}] = change
	}
	if int(b) < len(m.last) {
		m.last[b] = styleMatch{a, true, change}
	}
	return change
}

func compareStyles(p, q *Style, renumbered bool) *StyleChange {
	c := &StyleChange{}
	for i := range p.Aspects {
		c.Compare(i, p.Aspects[i], q.Aspects[i])
	}
	if !p.Format.Like(q.Format) || p.Regional != q.Regional {
		c.Aspects |= AspectNumber
	}
	if renumbered && c.Aspects == 0 {
		c.Left.Traces = append(c.Left.Traces, TraceCells)
	}
	if c.Aspects == 0 && len(c.Left.Findings)+len(c.Left.Traces) == 0 {
		return nil
	}
	return c
}

// Compare adds the differences in the i-th of AspectNames. Either version may be nil.
func (c *StyleChange) Compare(i int, before, after *Aspect) {
	var both [2]Aspect
	for side, aspect := range [2]*Aspect{before, after} {
		if aspect != nil {
			both[side] = *aspect
		}
	}
	changes, rounded := CompareTraits(both[0].Traits, both[1].Traits)
	if len(changes) > 0 {
		c.Traits[i], c.Aspects = append(c.Traits[i], changes...), c.Aspects|1<<i
	}
	left := account.Compare(both[0].Rest, both[1].Rest)
	if len(changes) > 0 { // How it is written follows from them.
		left.Traces = nil
	} else if rounded {
		left.Traces = append(left.Traces, account.TraceRounding)
	}
	c.Left = account.Differences{Findings: slices.Concat(c.Left.Findings, left.Findings), Traces: slices.Concat(c.Left.Traces, left.Traces)}
}
