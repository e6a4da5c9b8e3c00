package gridview

import (
	"strings"

	"docket/diffview/styled"
	"docket/diffview/view"
	"docket/parsers/shape/grid"
	"docket/parsers/shape/grid/griddiff"
	"docket/parsers/sheet/formula"
	"docket/themes"
)

// A place is an area of one version of a sheet.
type place struct {
	page *page
	side int
	grid.Place
}

func (pl place) has(p *page, at griddiff.Spot) bool {
	if pl.page != p || pl.Whole {
		return false
	}
	row, col, ok := p.Address(pl.side, at)
	return ok && pl.Area.Has(row, col)
}

func (m *model) Select(on bool) { m.selecting, m.selected, m.highlighted = on, m.page.spot(), place{} }

// selection is the corners of the range, or else the cursor twice.
func (m *model) selection() (from, to griddiff.Spot) {
	from, to = m.page.spot(), m.page.spot()
	if m.selecting {
		from = griddiff.Spot{Row: min(from.Row, m.selected.Row), Col: min(from.Col, m.selected.Col)}
		to = griddiff.Spot{Row: max(to.Row, m.selected.Row), Col: max(to.Col, m.selected.Col)}
	}
	return from, to
}

func (m *model) Cursor() view.Anchor {
	p := m.page
	from, to := m.selection()
	for _, side := range [2]int{after, before} {
		if p.empty() {
			break
		}
		top, bottom := p.span(rows, side, from.Row, to.Row)
		left, right := p.span(cols, side, from.Col, to.Col)
		if top != none && left != none {
			return view.Anchor{Locator: p.Sheets[side].Locator(formula.Area{Top: top, Left: left, Bottom: bottom, Right: right}), Old: side == before}
		}
	}
	return view.Anchor{Locator: p.Sheet().All().Locator(), Old: p.Sheets[after] == nil}
}

// span returns the least and the greatest index that a version has among some Pairs, or none.
func (p *page) span(direction, side int, from, to int32) (least, greatest int) {
	least, greatest = none, none
	for _, pair := range p.Pairs[direction][from : to+1] {
		if i := pair[side]; i != none {
			greatest = max(greatest, i)
			if least == none || i < least {
				least = i
			}
		}
	}
	return least, greatest
}

// locate also takes what people type: a cell with no sheet, and one past the last that holds anything.
func (m *model) locate(a view.Anchor) (place, bool) {
	side := after
	if a.Old {
		side = before
	}
	book, text := m.diff.Books[side], strings.TrimPrefix(strings.TrimSpace(a.Locator), "=")
	if book == nil || text == "" {
		return place{}, false
	}
	found, err := book.Find(text)
	if err != nil {
		sheet, address := m.page.Sheets[side], text
		if cut := strings.LastIndexByte(text, '!'); cut >= 0 {
			sheet, address = book.Sheet(formula.UnquoteSheet(text[:cut])), text[cut+1:]
		}
		area, ok := formula.ParseArea(address)
		if !ok && sheet != nil {
			area, ok = formula.ParseArea(address + ":" + address)
			ok = ok && area.Meets(sheet.All().Area)
		}
		if !ok || sheet == nil || area.Right >= max(formula.MaxCols, sheet.Width()) {
			return place{}, false
		}
		found = grid.Place{Sheet: sheet, Area: area}
	}
	for _, p := range m.pages {
		if p.Sheets[side] == found.Sheet {
			return place{p, side, found}, true
		}
	}
	return place{}, false
}

func (m *model) GoTo(a view.Anchor) bool {
	if a.Locator == "" {
		m.jump(m.pages[0], griddiff.Spot{})
		m.highlighted = place{}
		return true
	}
	found, ok := m.locate(a)
	if !ok {
		return false
	}
	p := found.page
	from, to := p.SpotOf(found.side, found.Area.Top, found.Area.Left), p.SpotOf(found.side, found.Area.Bottom, found.Area.Right)
	const most = 200
	for direction, ends := range [2][2]int32{{from.Row, to.Row}, {from.Col, to.Col}} {
		for at := int(ends[0]); at <= int(min(ends[1], ends[0]+most)) && !found.Whole; at++ {
			p.axis(direction).open(at, at-1, int(min(ends[1], ends[0]+most)))
		}
	}
	m.jump(p, from)
	m.highlighted, m.selecting = found, false
	return true
}

func (m *model) Mark(anchors []view.Anchor) {
	m.comments = nil
	for _, a := range anchors {
		if found, ok := m.locate(a); ok {
			m.comments = append(m.comments, found)
		}
	}
}

func (m *model) Search(query string, backward bool) bool {
	m.query = query
	if query == "" {
		return false
	}
	query = strings.ToLower(query)
	by, p, row := 1, m.page, m.page.cursor[rows]
	if backward {
		by = -1
	}
	lines := 1
	for _, other := range m.pages {
		lines += len(other.Pairs[rows]) + 1
	}
	for n := range lines {
		best := none
		for _, col := range p.matches(row, query) {
			if (n > 0 || (col-p.cursor[cols])*by > 0) && (best == none || (col-best)*by < 0) {
				best = col
			}
		}
		if best != none {
			m.jump(p, spotAt(row, best))
			return true
		}
		row += by
		if row < 0 || row >= len(p.Pairs[rows]) {
			p, row = m.pages[(p.index+by+len(m.pages))%len(m.pages)], 0
			if backward {
				row = len(p.Pairs[rows]) - 1
			}
		}
	}
	return false
}

// matches lists the columns of a row in which either version shows or holds a text in lower case.
func (p *page) matches(row int, query string) (found []int) {
	if row < 0 || row >= len(p.Pairs[rows]) {
		return nil
	}
	for side, index := range p.Pairs[rows][row] {
		if index == none {
			continue
		}
		sheet := p.Sheets[side]
		for _, c := range sheet.Row(index) {
			at := p.SpotOf(side, index, int(c.Col))
			if strings.Contains(strings.ToLower(sheet.Show(c, p.Result(side, at).Value)), query) ||
				sheet.Book.Dialect == nil && strings.Contains(strings.ToLower(sheet.Typed(index, c)), query) {
				found = append(found, int(at.Col))
			}
		}
	}
	return found
}

// Trace lists what the cell under the cursor reads, or the formulas that read it.
func (m *model) Trace(dependents bool) (links []view.Link) {
	const most, spelledOut = 500, 12
	p, at := m.page, m.page.spot()
	side := p.newest(at)
	seen := map[grid.Place]bool{}
	for _, found := range p.trace(at, dependents) {
		if seen[found] || len(links) >= most {
			continue
		}
		seen[found] = true
		there := m.diff.Of(side, found.Sheet)
		if !dependents && !found.Area.Single() {
			links = append(links, m.link(there, side, found))
		}
		// The cells of a range are listed too: all if they are few, and else those that changed.
		area := found.Area
		for row := area.Top; row <= min(area.Bottom, found.Sheet.Height()-1) && len(links) < most; row++ {
			for _, c := range found.Sheet.Between(row, area.Left, area.Right) {
				_, marked := there.MarkAt(there.SpotOf(side, row, int(c.Col)))
				if dependents || marked || area.Size() <= spelledOut {
					links = append(links, m.link(there, side, grid.Place{Sheet: found.Sheet, Area: formula.CellAt(row, int(c.Col))}))
				}
			}
		}
		if area.Single() && found.Sheet.At(area.Top, area.Left).Empty() {
			links = append(links, m.link(there, side, found))
		}
	}
	return links
}

func (p *page) trace(at griddiff.Spot, dependents bool) (found []grid.Place) {
	side := p.newest(at)
	row, col, ok := p.Address(side, at)
	_, f := p.Cell(side, at)
	switch {
	case ok && dependents:
		return p.Sheets[side].Dependents(row, col)
	case ok && f != nil:
		for input := range p.Sheets[side].Inputs(f, row, col) {
			found = append(found, input)
		}
	}
	return found
}

func (m *model) link(s *griddiff.SheetDiff, side int, to grid.Place) view.Link {
	link := view.Link{Anchor: view.Anchor{Locator: to.Locator(), Old: side == before}}
	address := styled.New(to.Locator()+"  ", themes.Accent.Style())
	switch {
	case !to.Area.Single():
		link.Label = styled.Join(styled.Plain("  "), address).Add("the whole range", themes.Muted.Style())
	case to.Sheet.At(to.Area.Top, to.Area.Left).Empty():
		link.Label = styled.Join(styled.Plain("  "), address).Add("empty", themes.Muted.Style())
	default:
		p := &page{SheetDiff: s}
		at := s.SpotOf(side, to.Area.Top, to.Area.Left)
		sign, ink := p.cellSign(at)
		link.Label = styled.Join(styled.New(sign+" ", ink.Bold()), address, p.labels(at), p.values(at))
	}
	return link
}
