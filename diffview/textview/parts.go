package textview

import (
	"strings"
	"unicode/utf8"

	"docket/parsers/align"
	"docket/parsers/shape/text"
)

// Sizes in bytes.
const (
	// A line longer than longLine is cut into parts, has its unchanged bulk
	// folded, and always wraps: nobody could scroll along it.
	longLine = 4096
	partSize = 2048
	// contextBytes of a long line stay in view on either side of a change.
	contextBytes = 60
	minFoldBytes = 240
	// cutReach is how far a cut may move to fall after a space.
	cutReach = 48
)

// cacheSize bounds each cache of the view, in entries.
const cacheSize = 1024

// A comparedLine is what differs within a row, and the parts that it is drawn in.
type comparedLine struct {
	text [2]string
	// words are the spans that differ, if the row is a pair of lines.
	words [2][]align.Span
	// trailing is where the blanks that end a changed line start.
	trailing [2]int
	// firstDifference is the offset at which the two lines part.
	firstDifference int
	// rewritten is set if so much differs that picking it out would not help.
	rewritten bool
	long      bool
	parts     []part
}

// A part is the stretches of a row's two lines that are drawn beside each other.
type part struct {
	span [2]align.Span
	// folded is the number of characters that the part hides, or 0.
	folded int
}

func (m *model) compared(r row) *comparedLine {
	if r.shows == showFold {
		return &comparedLine{parts: []part{{}}}
	}
	if c, ok := m.lines[r.line]; ok {
		return c
	}
	var texts [2]string
	for s, line := range r.line {
		if line != none {
			texts[s] = m.docs[s].At(line)
		}
	}
	if m.lines == nil || len(m.lines) >= cacheSize {
		m.lines = map[[2]int]*comparedLine{}
	}
	c := compareLine(r.kind, texts, !m.folds.all && !m.folds.lines[r.line[newSide]])
	m.lines[r.line] = c
	return c
}

func compareLine(kind text.Kind, texts [2]string, fold bool) *comparedLine {
	a, b := texts[oldSide], texts[newSide]
	c := &comparedLine{text: texts, long: max(len(a), len(b)) > longLine}
	for s, line := range texts {
		if kind != text.Same {
			line = strings.TrimRightFunc(line, isBlank)
		}
		c.trailing[s] = len(line)
	}
	var hunks []align.Hunk
	switch kind {
	case text.Added, text.Removed:
		hunks = []align.Hunk{{ALen: len(a), BLen: len(b)}}
	case text.Edited, text.Replaced:
		hunks = align.WordHunks(a, b)
		c.markChangedWords(hunks)
	}
	if c.long {
		c.parts = cutLine(texts, hunks, fold)
	} else {
		c.parts = []part{{span: [2]align.Span{{End: len(a)}, {End: len(b)}}}}
	}
	return c
}

func (c *comparedLine) markChangedWords(hunks []align.Hunk) {
	a, b := c.text[oldSide], c.text[newSide]
	kept := len(a)
	for _, h := range hunks {
		kept -= h.ALen
		if h.ALen > 0 {
			c.words[oldSide] = append(c.words[oldSide], align.Span{Start: h.A, End: h.A + h.ALen})
		}
		if h.BLen > 0 {
			c.words[newSide] = append(c.words[newSide], align.Span{Start: h.B, End: h.B + h.BLen})
		}
	}
	if len(hunks) > 0 {
		c.firstDifference = hunks[0].A
	}
	// In a line of a word or two, what differs is worth picking out however much it is.
	const fewWords = 24
	shorter := min(len(a), len(b))
	c.rewritten = shorter > fewWords && kept*4 < shorter
}

// A cutter divides a long pair of lines into parts, keeping the two sides level.
type cutter struct {
	text  [2]string
	parts []part
	// at is where the next part starts.
	at [2]int
}

func cutLine(texts [2]string, hunks []align.Hunk, fold bool) []part {
	c := cutter{text: texts}
	var same [2]int
	for i, h := range hunks {
		c.passSame(same, h.A-same[oldSide], i > 0, fold)
		same = [2]int{h.A + h.ALen, h.B + h.BLen}
		if c.pending(same) >= partSize {
			c.cutUpTo(same)
		}
	}
	c.passSame(same, len(texts[oldSide])-same[oldSide], true, fold)
	c.cutUpTo([2]int{len(texts[oldSide]), len(texts[newSide])})
	return c.parts
}

// passSame folds n bytes that both sides share, but for some context before the
// next change and, if keepStart is set, at their start.
func (c *cutter) passSame(start [2]int, n int, keepStart, fold bool) {
	if n < minFoldBytes+2*contextBytes {
		return
	}
	shared := c.text[oldSide][start[oldSide]:][:n]
	from, to := 0, cutNear(shared, n-contextBytes)
	if keepStart {
		from = cutNear(shared, contextBytes+cutReach/2)
	}
	if start[oldSide]+n == len(c.text[oldSide]) && start[newSide]+n == len(c.text[newSide]) {
		to = n
	}
	c.cutUpTo([2]int{start[oldSide] + from, start[newSide] + from})
	end := [2]int{start[oldSide] + to, start[newSide] + to}
	if fold {
		c.add(end, utf8.RuneCountInString(shared[from:to]))
	} else {
		c.cutUpTo(end)
	}
}

func (c *cutter) pending(end [2]int) int {
	return max(end[oldSide]-c.at[oldSide], end[newSide]-c.at[newSide])
}

func (c *cutter) cutUpTo(end [2]int) {
	for c.pending(end) > 0 {
		next := end
		for s := range next {
			if end[s]-c.at[s] > partSize+partSize/2 {
				next[s] = cutNear(c.text[s], c.at[s]+partSize)
			}
		}
		c.add(next, 0)
	}
}

func (c *cutter) add(end [2]int, folded int) {
	p := part{folded: folded}
	for s := range end {
		p.span[s] = align.Span{Start: c.at[s], End: end[s]}
	}
	c.parts, c.at = append(c.parts, p), end
}

// cutNear returns an offset at or a little before i that parts no grapheme, and
// if possible no word.
func cutNear(line string, i int) int {
	lowest := max(0, i-cutReach)
	if space := strings.LastIndexByte(line[lowest:i], ' '); space >= 0 {
		return lowest + space + 1
	}
	for at := i; at > lowest; at-- {
		if align.BetweenGraphemes(line, at) {
			return at
		}
	}
	for at := i; at > lowest; at-- {
		if utf8.RuneStart(line[at]) {
			return at
		}
	}
	return i
}
