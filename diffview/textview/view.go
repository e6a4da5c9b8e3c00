// Package textview draws a comparison of two texts, side by side or unified.
//
// The view is a list of rows, each a line, a pair of lines or a fold. A row has
// one part unless its line is very long, and a part takes one screen row unless
// it wraps. Only the parts in view are ever laid out.
package textview

import (
	"cmp"

	"docket/diffview/view"
	"docket/parsers/shape/text"
)

// A side is one of the two versions.
type side int

const (
	oldSide side = iota
	newSide
)

// none stands for the line of a side that has no line there.
const none = -1

// A position is a screen row: which row, which part of it, and how far down that.
type position struct{ row, part, sub int }

func (p position) compare(q position) int {
	return cmp.Or(cmp.Compare(p.row, q.row), cmp.Compare(p.part, q.part), cmp.Compare(p.sub, q.sub))
}

// A spot is a byte of a line. Unlike a position, it outlasts a change of layout.
type spot struct {
	side         side
	line, offset int
}

// A place is some lines of one version.
type place struct {
	side side
	text.Range
}

type model struct {
	diff   *text.Diff
	docs   [2]*text.Document
	syntax [2]*highlighter
	source bool

	width, height int
	options       view.Options
	geometry      geometry

	rowIndex rowIndex
	folds    folds
	// lines and drawings are caches: of what differs within rows, and of how parts look.
	lines    map[[2]int]*comparedLine
	drawings map[position]*drawing

	top, cursor position
	// spot is where the cursor was last put.
	spot spot
	// jumped is set while the cursor is where a jump left it, to be framed afresh at a new size.
	jumped bool
	scroll int

	shown view.ShownPlaces[spot]

	selecting bool
	selected  spot
	// selectedRow is the row that selected stands in.
	selectedRow int
	highlighted place
	comments    []place
	query       string
}

// New returns a view of a comparison. The file's name picks the syntax colours.
func New(d *text.Diff, name string) view.View { return newModel(d, name, false) }

// NewSource returns a view of one version, with no marks and nothing folded.
func NewSource(d *text.Document, name string) view.View {
	return newModel(text.Compare(d, d), name, true)
}

func newModel(d *text.Diff, name string, source bool) *model {
	m := &model{diff: d, docs: [2]*text.Document{d.Before(), d.After()}, source: source, folds: folds{all: source}}
	m.shown.Places = m.changedLines
	lexer := lazyLexer(name)
	for s, document := range m.docs {
		m.syntax[s] = &highlighter{document: document, lexer: lexer}
	}
	return m
}

// ready gives the view a size, if it is used before its first Layout.
func (m *model) ready() {
	if m.width == 0 {
		m.Layout(80, 24, view.Options{})
	}
}

func (m *model) Layout(width, height int, options view.Options) {
	width, height = max(1, width), max(1, height)
	if width == m.width && height == m.height && options == m.options {
		return
	}
	opening, y := m.width == 0, m.cursorY()
	m.width, m.height, m.options = width, height, options
	m.geometry = m.measure(width, options.Split, true)
	m.arrange()
	switch {
	case m.rowIndex.rows == 0:
	case opening && len(m.rowIndex.changes) > 0:
		m.jump(m.changeSpot(0))
	case opening:
		m.put(position{})
	case m.jumped:
		m.jump(m.spot)
	default:
		m.restore(y)
	}
}

// rebuild is arrange after the folds have changed, which parts depend on too.
func (m *model) rebuild() {
	m.lines = nil
	m.arrange()
}

// arrange lays the rows out again. Positions mean nothing until restore or jump.
func (m *model) arrange() {
	m.rowIndex = newRowIndex(m.diff.Blocks(), m.geometry.split, m.folds)
	m.drawings = map[position]*drawing{}
	if m.options.Wrap {
		m.scroll = 0
	}
	if m.selecting {
		m.selectedRow = m.rowIndex.find(m.selected.side, m.selected.line)
	}
}

// restore puts the cursor back at its spot, y rows down the pane if it can be.
func (m *model) restore(y int) {
	m.cursor = m.locate(m.spot)
	m.top, _ = m.walk(m.cursor, -min(y, m.bodyHeight()-1))
	m.fillPane()
}

// banner says what a reader would otherwise have to infer from an empty pane.
func (m *model) banner() string {
	switch {
	case m.rowIndex.rows == 0:
		return "The file is empty."
	case len(m.rowIndex.changes) == 0 && !m.source:
		return "The text of every line is the same."
	}
	return ""
}

func (m *model) bodyHeight() int {
	if m.banner() != "" && m.height > 1 {
		return m.height - 1
	}
	return m.height
}
