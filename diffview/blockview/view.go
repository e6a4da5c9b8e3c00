// Package blockview draws a comparison of two Word documents, PDFs or notebooks.
//
// The tree of pairs is flattened into items: a paragraph, a caption, a line, a
// table's row, a picture or a note. Each is laid out only when it comes into
// view, and text always wraps.
package blockview

import (
	"cmp"

	"docket/diffview/textview"
	"docket/diffview/view"
	"docket/parsers/shape/blocks"
	"docket/parsers/shape/blocks/blockdiff"
	"docket/parsers/shape/picture"
)

// A side is one of the two versions.
type side int

const (
	oldSide side = iota
	newSide
)

// none stands for an item or a line that is not there.
const none = -1

// cacheSize bounds each cache of the view, in entries.
const cacheSize = 512

// A position is a screen row: which entry, and how far down it.
type position struct{ entry, sub int }

func (p position) compare(q position) int {
	return cmp.Or(cmp.Compare(p.entry, q.entry), cmp.Compare(p.sub, q.sub))
}

// content is what does not depend on the layout.
type content struct {
	diff   *blockdiff.Diff
	source bool
	items  []item
	// stops are the items at which a change starts.
	stops  []int
	digits int
	// sign tells a paragraph's place from the list number beside it.
	sign     string
	painters map[*blocks.Block]*textview.Painter
	pictures map[*blockdiff.Pair]loaded
}

type loaded struct {
	diff *picture.Diff
	err  error
}

type model struct {
	*content
	width, height int
	options       view.Options
	geometry      geometry

	// opened are the folds that were opened, by their first item.
	opened   map[int]bool
	allOpen  bool
	entries  []entry
	drawings map[int]*drawing
	columns  map[tableKey][]int

	top, cursor position
	// jumped is set while the cursor is where a jump left it, to be framed afresh at a new size.
	jumped bool
	// selected is the item at which a range starts, or none.
	selected    int
	highlighted target
	comments    map[int][2]bool
	query       string
	shown       view.ShownPlaces[int]
}

// New returns a view of a comparison.
func New(d *blockdiff.Diff) view.View { return newModel(flatten(d, false).withFirstPage()) }

// NewSource returns a view of one version, with no marks and nothing folded.
func NewSource(d *blocks.Document) view.View {
	return newModel(flatten(blockdiff.Compare(d, d), true).withFirstPage())
}

// withFirstPage draws the first page that is shown as a picture. That can take a
// second, and a view is built in the background while its frames are not.
func (c *content) withFirstPage() *content {
	for i := range c.items {
		if it := &c.items[i]; it.kind == pictureItem && it.pair.Block().Kind == blocks.Lines && (c.source || it.state != same) {
			c.pictures[it.pair] = load(it.pair)
			break
		}
	}
	return c
}

func newModel(c *content) *model {
	m := &model{content: c, opened: map[int]bool{}, allOpen: c.source, selected: none}
	m.entries, m.shown.Places = m.outline(), c.changedItems
	return m
}

// ready gives the view a size, if it is used before its first Layout, and reports
// whether it has anything to put a cursor on.
func (m *model) ready() bool {
	if m.width == 0 {
		m.Layout(80, 24, view.Options{})
	}
	return len(m.entries) > 0
}

func (m *model) Layout(width, height int, options view.Options) {
	width, height = max(1, width), max(1, height)
	if width == m.width && height == m.height && options == m.options {
		return
	}
	opening, y := m.width == 0, m.cursorY()
	m.width, m.height, m.options = width, height, options
	m.geometry = m.measure(width, options.Split, true)
	m.drawings, m.columns = map[int]*drawing{}, map[tableKey][]int{}
	switch {
	case len(m.entries) == 0:
	case opening && len(m.stops) > 0:
		m.jump(m.stops[0])
	case m.jumped:
		m.jump(m.entries[m.cursor.entry].first)
	default:
		m.cursor.sub = min(m.cursor.sub, m.heightOf(m.cursor.entry)-1)
		m.frame(y)
	}
}

// banner says what a reader would otherwise have to infer from an empty pane.
func (m *model) banner() string {
	switch {
	case len(m.items) == 0:
		return "The document is empty."
	case len(m.stops) == 0 && !m.source:
		return "The text is the same."
	}
	return ""
}

func (m *model) bodyHeight() int {
	if m.banner() != "" && m.height > 1 {
		return m.height - 1
	}
	return m.height
}

func blockOn(p *blockdiff.Pair, s side) *blocks.Block {
	if s == oldSide {
		return p.Old
	}
	return p.New
}
