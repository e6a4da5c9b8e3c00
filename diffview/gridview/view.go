// Package gridview draws a comparison of two workbooks or CSV files: sheet tabs,
// one grid or two that scroll together, and a description of the cell under the cursor.
package gridview

import (
	"docket/diffview/styled"
	"docket/diffview/view"
	"docket/parsers/shape/grid"
	"docket/parsers/shape/grid/griddiff"
)

// The indexes of the two versions and the two directions.
const (
	before, after = griddiff.Old, griddiff.New
	rows, cols    = grid.Rows, grid.Columns
	none          = griddiff.None
)

type model struct {
	diff   *griddiff.Diff
	source bool
	pages  []*page
	// page is the one in view.
	page *page

	width, height int
	options       view.Options
	// centre is set after a jump, until a frame has put the cursor in the middle.
	centre bool
	// hits is what a click on the last frame can land on.
	hits  hits
	shown view.ShownPlaces[cell]
	// detail caches the lines below the grid.
	detail    []styled.Line
	detailFor detailKey

	selecting   bool
	selected    griddiff.Spot
	highlighted place
	comments    []place
	query       string
}

// New returns a view of a comparison.
func New(d *griddiff.Diff) view.View { return newModel(d, false) }

// NewSource returns a view of one version, with no marks and nothing folded.
func NewSource(b *grid.Book) view.View { return newModel(griddiff.Compare(b, b), true) }

func newModel(d *griddiff.Diff, source bool) *model {
	m := &model{diff: d, source: source, width: 80, height: 24}
	for i, s := range d.Sheets {
		m.pages = append(m.pages, newPage(s, i))
	}
	m.page, m.shown.Places = m.pages[0], m.changedCells
	for _, p := range m.pages {
		if len(p.stops) > 0 {
			m.jump(p, p.stops[0])
			break
		}
	}
	return m
}

func (m *model) Layout(width, height int, options view.Options) {
	m.width, m.height, m.options = max(1, width), max(1, height), options
}

// jump puts the cursor on a spot, out of any fold.
func (m *model) jump(p *page, at griddiff.Spot) {
	if p != m.page {
		m.selecting = false
	}
	m.page, m.centre = p, true
	p.cursor = [2]int{int(at.Row), int(at.Col)}
	for direction := range p.cursor {
		p.axis(direction).reveal(p.cursor[direction])
	}
}

// sides are the versions that get a grid each.
func (m *model) sides() []int {
	const narrowest = 60
	switch {
	case m.page.Sheets[after] == nil:
		return []int{before}
	case m.options.Split && m.page.Both() && !m.source && m.width >= narrowest:
		return []int{before, after}
	}
	return []int{after}
}
