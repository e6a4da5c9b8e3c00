package text

import (
	"cmp"
	"strings"

	"docket/parsers/align"
	"docket/parsers/charset"
	"docket/parsers/doc"
)

// merge carries the changes from base to ours onto theirs, line by line. A change of
// encoding, line endings or last newline is carried like any other.
func merge(base, ours, theirs []byte, named charset.Name) ([]byte, []doc.Clash, error) {
	old, err := Parse(base, named)
	if err != nil {
		return nil, nil, err
	}
	m := merger{base: old}
	for i, data := range [][]byte{ours, theirs} {
		e, err := parseEdited(old, data, named)
		if err != nil {
			return nil, nil, err
		}
		e.slide(old)
		m.sides[i] = side{editedVersion: e}
	}
	our, their := &m.sides[0], &m.sides[1]
	encoding, ok := pick(old.reading.Encoding, our.reading.Encoding, their.reading.Encoding)
	if !ok {
		m.clashes = append(m.clashes, doc.Clash{Why: "both changed the encoding", Base: old.reading.Encoding.String(), Ours: our.reading.Encoding.String(), Theirs: their.reading.Encoding.String()})
	}
	if m.converted, ok = pick(noEnding, our.converted, their.converted); !ok {
		m.clashes = append(m.clashes, doc.Clash{Why: "both changed the line endings", Base: old.style().String(), Ours: our.style().String(), Theirs: their.style().String()})
	}
	m.w = newWriter(encoding, cmp.Or(m.converted, their.usualEnding(), our.usualEnding()))
	for len(our.hunks)+len(their.hunks) > 0 {
		m.mergeNext()
	}
	m.keepUpTo(old.Len())
	lastNewline, _ := pick(old.lastNewline(), our.lastNewline(), their.lastNewline())
	merged, err := m.w.finish(lastNewline)
	if err != nil && len(m.clashes) == 0 {
		m.clashes = []doc.Clash{{Why: err.Error(), Base: old.reading.Encoding.String(), Ours: our.reading.Encoding.String(), Theirs: their.reading.Encoding.String()}}
	}
	if len(m.clashes) > 0 {
		return nil, m.clashes, nil
	}
	return merged, nil, nil
}

// pick merges one value, and reports false if both changed it in different ways.
func pick[T comparable](base, ours, theirs T) (T, bool) {
	if ours == base {
		return theirs, true
	}
	return ours, theirs == base || theirs == ours
}

// slide moves lines that were only added, or only removed, as far down as gives the
// same text, so that one change among repeated lines has one place on both sides.
func (e *editedVersion) slide(base *Document) {
	for i := range e.hunks {
		h, limit := &e.hunks[i], base.Len()
		if i+1 < len(e.hunks) {
			limit = e.hunks[i+1].A - 1
		}
		for h.A+h.ALen < limit && (h.ALen == 0 && e.At(h.B) == base.At(h.A) || h.BLen == 0 && base.At(h.A) == base.At(h.A+h.ALen)) {
			h.A, h.B = h.A+1, h.B+1
		}
	}
}

type merger struct {
	base *Document
	// sides is ours, then theirs.
	sides     [2]side
	converted ending
	w         *writer
	// next is the first line of base that is not yet dealt with.
	next    int
	clashes []doc.Clash
}

// A side is an edited version whose hunks are used up as they are merged.
type side struct {
	*editedVersion
	// shift is how many lines the used hunks have added.
	shift int
}

func (m *merger) keepUpTo(end int) {
	our, their := m.sides[0], m.sides[1]
	for ; m.next < end; m.next++ {
		was := m.base.ending(m.next)
		e, _ := pick(was, cmp.Or(our.ending(m.next+our.shift), was), cmp.Or(their.ending(m.next+their.shift), was))
		m.w.copy(their.Document, m.next+their.shift, cmp.Or(m.converted, e))
	}
}

// mergeNext takes the first hunk that is left, with all on either side that are tangled with it.
func (m *merger) mergeNext() {
	first, our, their := 0, m.sides[0].hunks, m.sides[1].hunks
	if len(our) == 0 || len(their) > 0 && cmp.Or(cmp.Compare(their[0].A, our[0].A), cmp.Compare(their[0].ALen, our[0].ALen)) < 0 {
		first = 1
	}
	start := m.sides[first].hunks[0].A
	m.keepUpTo(start)
	old := Range{start, start}
	now := [2]Range{{Start: start + m.sides[0].shift}, {Start: start + m.sides[1].shift}}
	var last [2]*align.Hunk
	for turn := first; turn >= 0; {
		s := &m.sides[turn]
		h := &s.hunks[0]
		last[turn], s.hunks, s.shift, old.End = h, s.hunks[1:], s.shift+h.BLen-h.ALen, max(old.End, h.A+h.ALen)
		turn = -1
		for i, s := range m.sides {
			if other := last[1-i]; len(s.hunks) > 0 && other != nil && m.tangled(*other, s.hunks[0]) {
				turn = i
			}
		}
	}
	now[0].End, now[1].End, m.next = old.End+m.sides[0].shift, old.End+m.sides[1].shift, old.End
	if last[0] != nil && last[1] != nil && now[0].size() == old.size() && now[1].size() == old.size() {
		for i := range old.size() {
			line := func(r Range) Range { return Range{r.Start + i, r.Start + i + 1} }
			m.resolve(line(old), line(now[0]), line(now[1]))
		}
		return
	}
	m.resolve(old, now[0], now[1])
}

// tangled reports whether two hunks, one from each side, share a line, both add lines at
// one place, or may each have removed the same one of two equal lines.
func (m *merger) tangled(a, b align.Hunk) bool {
	from, to := max(a.A, b.A), min(a.A+a.ALen, b.A+b.ALen)
	if from != to {
		return from < to
	}
	if a.BLen < a.ALen && b.BLen < b.ALen {
		return m.base.At(from-1) == m.base.At(from)
	}
	inside := func(point, h align.Hunk) bool { return h.A < point.A && point.A < h.A+h.ALen }
	return inside(a, b) || inside(b, a) || a.BLen > a.ALen && b.BLen > b.ALen && (a.ALen == 0 || b.ALen == 0)
}

// resolve writes one stretch from the side that changed it, or notes a clash.
func (m *merger) resolve(old, ours, theirs Range) {
	our, their := m.sides[0], m.sides[1]
	was, ourText, theirText := m.base.stretch(old), our.stretch(ours), their.stretch(theirs)
	merged, ok := pick(was, ourText, theirText)
	why := "both changed these lines"
	switch {
	case old.size() == 0:
		why = "both added lines here"
	case ourText == was && theirText != was && our.converted == noEnding && our.endsOtherwise(ours, m.base, old):
		ok, why = false, "one changed these lines, and the other how they end"
	case ours.size() == 0 || theirs.size() == 0:
		why = "one removed these lines, and the other changed them"
	case old.size() == 1:
		why = "both changed this line"
	}
	if !ok {
		place := old
		if old.size() == 0 {
			place = ours
		}
		trim := func(text string) string { return strings.TrimSuffix(text, "\n") }
		m.clashes = append(m.clashes, doc.Clash{Locator: place.String(), Why: why, Base: trim(was), Ours: trim(ourText), Theirs: trim(theirText)})
		return
	}
	from, lines := their.Document, theirs
	if merged != theirText {
		from, lines = our.Document, ours
	}
	for line := lines.Start; line < lines.End; line++ {
		m.w.copy(from, line, cmp.Or(m.converted, from.ending(line)))
	}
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

// endsOtherwise reports whether any of some lines has another ending than it had in base.
func (d *Document) endsOtherwise(lines Range, base *Document, old Range) bool {
	for i := range lines.size() {
		if was, is := base.ending(old.Start+i), d.ending(lines.Start+i); was != is && was != noEnding && is != noEnding {
			return true
		}
	}
	return false
}
