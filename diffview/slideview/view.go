// Package slideview draws the comparison of two decks: a strip of all slides, both
// versions of the current slide to scale, then its changes in words, shape by shape.
//
// Text is always wrapped, so Left and Right go from slide to slide.
package slideview

import (
	"cmp"
	"slices"

	"docket/diffview/styled"
	"docket/diffview/view"
	"docket/parsers/shape/deck"
	"docket/parsers/shape/deck/deckdiff"
	"docket/themes"
)

// heading is the block of a slide's heading. The blocks after it are the indexes
// of the slide's shapes, and then its fold.
const heading = -1

// A position is a place for the cursor that does not depend on the layout.
type position struct{ slide, block, part int }

func (p position) compare(q position) int {
	return cmp.Or(cmp.Compare(p.slide, q.slide), cmp.Compare(p.block, q.block), cmp.Compare(p.part, q.part))
}

func (p position) start() position { return position{p.slide, p.block, 0} }

// A stretch is the blocks from one to another, both included.
type stretch struct{ from, to position }

func (s *stretch) holds(p position) bool {
	return s != nil && s.from.start().compare(p.start()) <= 0 && p.start().compare(s.to.start()) <= 0
}

type slideView struct {
	diff   *deckdiff.Diff
	source bool
	// stops are where NextChange goes, in order.
	stops []position
	// changed is nil until changedParts has listed them.
	changed []position
	shown   view.ShownPlaces[position]
	// tabs are the slides' names in the strip.
	tabs []styled.Line

	width, height int
	options       view.Options

	cursor position
	// top is the first row of the page that is in view.
	top int
	// lost is set when the page must scroll to the cursor before it is next used.
	lost bool
	// cached is the page of the cursor's slide, or nil.
	cached    *page
	paneSplit paneSplit
	// drawings goes with the cached page, and drawn is its rows with the cursor on a block.
	drawings drawings
	drawn    []styled.Line
	drawnAt  int

	unfolded map[int]bool
	// selected is where a range starts, and lit what GoTo went to. Either may be nil.
	selected    *position
	highlighted *stretch
	// commented holds the start of each block that has a comment.
	commented map[position]bool
	// commentedSlides holds the slides that those blocks are on.
	commentedSlides map[int]bool
	query           string
}

// New returns a view of a comparison.
func New(d *deckdiff.Diff) view.View { return newView(d, false) }

// NewSource returns a view of one version.
func NewSource(d *deck.Deck) view.View { return newView(deckdiff.Compare(d, d), true) }

func newView(d *deckdiff.Diff, source bool) *slideView {
	v := &slideView{diff: d, source: source, width: 80, height: 24, unfolded: map[int]bool{}, stops: stops(d)}
	v.cursor, v.lost = position{block: heading}, true
	v.shown.Places = func(yield func(position) bool) { slices.Values(v.changedParts())(yield) }
	for _, s := range d.Slides {
		v.tabs = append(v.tabs, tab(s))
	}
	if len(v.stops) > 0 {
		v.cursor = v.stops[0]
	}
	return v
}

func (v *slideView) Layout(width, height int, options view.Options) {
	if width != v.width || height != v.height || options != v.options {
		v.width, v.height, v.options = width, height, options
		v.cached, v.lost = nil, true
	}
}

func (v *slideView) empty() bool { return len(v.diff.Slides) == 0 }

// stripRows is 0 where the pane has no room to spare.
func (v *slideView) stripRows() int {
	if v.height < 3 {
		return 0
	}
	return 1
}

func (v *slideView) pageRows() int { return max(1, v.height-v.stripRows()-v.drawings.rows()) }

// page returns the page of the cursor's slide, scrolled as it will be drawn.
func (v *slideView) page() *page {
	if v.cached == nil || v.cached.slide != v.cursor.slide {
		const roomy = 16
		p := v.painter(v.width-cursorWidth, v.options)
		p.query, p.spaced, p.captioned = v.query, v.height >= roomy && v.paneSplit == onlyWords, v.paneSplit == onlyWords
		v.cached, v.top = p.page(v.cursor.slide, v.diff.Slides[v.cursor.slide], v.showing(v.cursor.slide)), 0
		v.drawings, v.drawn = v.planDrawings(v.cached), nil
	}
	if v.lost {
		v.lost = false
		v.reveal(v.cached)
	}
	return v.cached
}

// reveal scrolls to all of the cursor's block if it fits, and else to the cursor's part.
func (v *slideView) reveal(p *page) {
	const context = 1
	rows := v.pageRows()
	from, to := p.extent(v.cursor.block)
	if to-from > rows {
		start, end := from, to
		from, to = p.focus(v.cursor)
		if from-context >= start && to-from+context <= rows {
			from -= context
		}
		to = min(end, from+rows)
	}
	v.top = max(0, min(from, max(v.top, to-rows), len(p.rows)-rows))
}

// cursorWidth is the column of the cursor's bar and of comments' marks.
const cursorWidth = 1

func (v *slideView) Render(focused bool) []styled.Line {
	if v.empty() {
		return styled.Block([]styled.Line{styled.New(" The deck has no slides.", themes.Muted.Style())}, v.width, v.height)
	}
	p := v.page()
	var lines []styled.Line
	end := min(len(p.rows), v.top+v.pageRows())
	if v.stripRows() > 0 {
		lines = append(lines, v.strip(v.top, len(p.rows)-end))
	}
	if v.drawn == nil || v.drawnAt != v.cursor.block {
		v.drawn, v.drawnAt = v.drawings.draw(v.diff.Slides[p.slide], v.cursorShape(), !v.source), v.cursor.block
	}
	lines = append(lines, v.drawn...)
	paper := themes.IdleCursor
	if focused {
		paper = themes.Cursor
	}
	pointed := v.pointedRow(p, end)
	for i := v.top; i < end; i++ {
		r := p.rows[i]
		at := position{p.slide, r.block, 0}
		bar, label, text := styled.Plain(" "), r.label, r.text
		if !r.spacer {
			v.noteDrawn(p, i)
			// A block that is scrolled part way still shows what it is.
			if from, _ := p.extent(r.block); i == v.top && p.rows[from].label.Width() == label.Width() {
				label = p.rows[from].label
			}
			if at == v.cursor.start() {
				bar = styled.New("▌", themes.Accent.Style())
			}
			if first := i == v.top || p.rows[i-1].block != r.block || p.rows[i-1].spacer; first && v.commented[at] {
				bar = styled.New("●", themes.Accent.Style())
			}
			if i == pointed {
				if label.Width() >= markWidth && label.TrimRight().Width() == 0 {
					label = styled.New("▸ ", themes.Accent.Style()).FitRight(label.Width())
				}
				label = label.Restyle(func(s themes.Style) themes.Style { return s.On(paper) })
			}
			if v.highlighted.holds(at) || v.selection().holds(at) {
				label, text = label.On(themes.Selection), text.On(themes.Selection)
			}
		}
		lines = append(lines, styled.Join(bar, label, text))
	}
	return styled.Block(lines, v.width, v.height)
}

// cursorShape is nil on a heading or a fold.
func (v *slideView) cursorShape() *deckdiff.ShapeDiff {
	if shapes := v.diff.Slides[v.cursor.slide].Shapes; v.cursor.block >= 0 && v.cursor.block < len(shapes) {
		return shapes[v.cursor.block]
	}
	return nil
}

// pointedRow is the row in view that carries the cursor's colour.
func (v *slideView) pointedRow(p *page, end int) int {
	from, to := p.extent(v.cursor.block)
	if from >= v.top && to <= end && v.onlyStop() {
		return from
	}
	from, _ = p.focus(v.cursor)
	return min(max(from, v.top), end-1)
}

// onlyStop reports whether the cursor's block has no more than one stop.
func (v *slideView) onlyStop() bool {
	first := v.stopFrom(v.cursor.start())
	return first+1 >= len(v.stops) || v.stops[first+1].start() != v.cursor.start()
}

func (v *slideView) selection() *stretch {
	switch {
	case v.selected == nil:
		return nil
	case v.selected.compare(v.cursor) > 0:
		return &stretch{v.cursor, *v.selected}
	}
	return &stretch{*v.selected, v.cursor}
}
