package text

import (
	"cmp"
	"strings"

	"docket/parsers/align"
	"docket/parsers/doc"
	"docket/parsers/ops"
)

// A carrier goes down the base, and makes the operations that bring our hunks into their version.
type carrier struct {
	*edit
	keep []bool
	// sides is ours, then theirs.
	sides [2]side
	// grown is how many lines the operations so far have added, and line the first respelling not yet dealt with.
	grown, line int
	list        []ops.Op
	clashes     []doc.Clash
}

// A side is an edited version whose hunks are used up as they are carried.
type side struct {
	*editedVersion
	// next is the first hunk that is left, and shift how many lines those before it have added.
	next, shift int
}

func (s *side) done() bool { return s.next == len(s.hunks) }

func (s *side) take() align.Hunk {
	h := s.hunks[s.next]
	s.next, s.shift = s.next+1, s.shift+h.BLen-h.ALen
	return h
}

// Carry merges line by line. A change of encoding, line endings or last newline is carried like any other.
func (e *edit) Carry(keep []bool, other ops.Diff) ([]ops.Op, []doc.Clash) {
	c := &carrier{edit: e, keep: keep, sides: [2]side{{editedVersion: e.ours}, {editedVersion: editedOf(other.Comparison.(*Diff))}}}
	for !c.sides[0].done() || !c.sides[1].done() {
		c.carryNext()
	}
	c.respell(e.ours.Len(), c.sides[1].shift-c.sides[0].shift)
	their := c.sides[1]
	for i, aspect := range e.storage {
		switch was, is := e.base.reading.Encoding, their.reading.Encoding; {
		case !keep[len(e.ours.hunks)+len(e.lines)+i]:
		case aspect == likeEncoding && is != was && is != e.ours.reading.Encoding:
			c.clashes = append(c.clashes, doc.Clash{Why: "both changed the encoding", Base: was.String(), Ours: e.ours.reading.Encoding.String(), Theirs: is.String()})
		case aspect == likeEndings && cmp.Or(their.converted, e.ours.converted) != e.ours.converted:
			c.clashes = append(c.clashes, doc.Clash{Why: "both changed the line endings", Base: e.base.style().String(), Ours: e.ours.style().String(), Theirs: their.style().String()})
		default:
			c.add(ops.Format, "", aspect)
		}
	}
	return c.list, c.clashes
}

func (c *carrier) add(kind ops.Kind, at, from string) {
	c.list = append(c.list, ops.Op{Kind: kind, At: at, Copy: &ops.Origin{Version: c.version, Locator: from}})
}

// passOver returns the kept respellings of our lines before an end, which are then dealt with.
func (c *carrier) passOver(end int) (kept []respelling) {
	for ; c.line < len(c.lines) && c.lines[c.line].b < end; c.line++ {
		if c.keep[len(c.ours.hunks)+c.line] {
			kept = append(kept, c.lines[c.line])
		}
	}
	return kept
}

// respell carries the respellings of our lines before an end, which lie an offset further down in their version.
func (c *carrier) respell(end, offset int) {
	for _, r := range c.passOver(end) {
		at := lineLocator(r.b + offset + c.grown)
		if r.codes {
			c.add(ops.Write, at, lineLocator(r.b))
		}
		if c.sides[1].converted == noEnding && c.ours.style() == mixed && c.ours.ending(r.b) != noEnding {
			c.add(ops.Format, at, lineLocator(r.b))
		}
	}
}

// carryNext takes the first hunk that is left, with all on either side that are tangled with it.
func (c *carrier) carryNext() {
	our, their, first := &c.sides[0], &c.sides[1], 0
	if our.done() {
		first = 1
	} else if !their.done() {
		if a, b := our.hunks[our.next], their.hunks[their.next]; cmp.Or(cmp.Compare(b.A, a.A), cmp.Compare(b.ALen, a.ALen)) < 0 {
			first = 1
		}
	}
	start := c.sides[first].hunks[c.sides[first].next].A
	c.respell(start+our.shift, their.shift-our.shift)
	if first == 0 && !c.keep[our.next] {
		c.passOver(inNew(our.take()).End)
		return
	}
	old := Range{start, start}
	now := [2]Range{{Start: start + our.shift}, {Start: start + their.shift}}
	var last [2]*align.Hunk
	for turn := first; turn >= 0; {
		h := c.sides[turn].take()
		last[turn], old.End, turn = &h, max(old.End, h.A+h.ALen), -1
		for i, s := range c.sides {
			if other := last[1-i]; !s.done() && other != nil && c.tangled(*other, s.hunks[s.next]) {
				turn = i
			}
		}
	}
	now[0].End, now[1].End = old.End+our.shift, old.End+their.shift
	if last[0] != nil && last[1] != nil && now[0].size() == old.size() && now[1].size() == old.size() {
		for i := range old.size() {
			line := func(r Range) Range { return Range{r.Start + i, r.Start + i + 1} }
			c.resolve(line(old), line(now[0]), line(now[1]))
		}
		return
	}
	c.resolve(old, now[0], now[1])
}

// tangled reports whether two hunks, one from each side, share a line, both add lines at
// one place, or may each have removed the same one of two equal lines.
func (c *carrier) tangled(a, b align.Hunk) bool {
	from, to := max(a.A, b.A), min(a.A+a.ALen, b.A+b.ALen)
	if from != to {
		return from < to
	}
	if a.BLen < a.ALen && b.BLen < b.ALen {
		return c.base.At(from-1) == c.base.At(from)
	}
	inside := func(point, h align.Hunk) bool { return h.A < point.A && point.A < h.A+h.ALen }
	return inside(a, b) || inside(b, a) || a.BLen > a.ALen && b.BLen > b.ALen && (a.ALen == 0 || b.ALen == 0)
}

// resolve carries one stretch if only we changed it, or notes a clash.
func (c *carrier) resolve(old, ours, theirs Range) {
	was, ourText, theirText := c.base.stretch(old), c.ours.stretch(ours), c.sides[1].stretch(theirs)
	why := "both changed these lines"
	switch {
	case ourText == theirText:
		c.respell(ours.End, theirs.Start-ours.Start)
		return
	case theirText == was:
		c.exchange(ours, theirs)
		return
	case ourText == was:
		if c.passOver(ours.End) == nil {
			return
		}
		why = "one changed these lines, and the other how they end"
	case old.size() == 0:
		why = "both added lines here"
	case ours.size() == 0 || theirs.size() == 0:
		why = "one removed these lines, and the other changed them"
	case old.size() == 1:
		why = "both changed this line"
	}
	c.passOver(ours.End)
	place := old
	if old.size() == 0 {
		place = ours
	}
	trim := func(text string) string { return strings.TrimSuffix(text, "\n") }
	c.clashes = append(c.clashes, doc.Clash{Locator: place.String(), Why: why, Base: trim(was), Ours: trim(ourText), Theirs: trim(theirText)})
}

// exchange puts some of our lines in place of some of theirs.
func (c *carrier) exchange(ours, theirs Range) {
	at := Range{theirs.Start + c.grown, theirs.End + c.grown}
	switch {
	case ours.size() == 0:
		c.list = append(c.list, ops.Op{Kind: ops.Delete, At: at.String()})
	case theirs.size() == 0:
		c.add(ops.Insert, lineLocator(at.Start), ours.String())
	default:
		c.add(ops.Write, at.String(), ours.String())
	}
	c.respell(ours.End, theirs.Start-ours.Start)
	c.grown += ours.size() - theirs.size()
}

// stretch returns some lines, each closed by LF.
func (d *Document) stretch(lines Range) string {
	var b strings.Builder
	for i := lines.Start; i < lines.End; i++ {
		b.WriteString(d.At(i))
		b.WriteByte('\n')
	}
	return b.String()
}
