package docx

import (
	"cmp"
	"image/color"
	"math"
	"strconv"

	"docket/parsers/ooxml"
	"docket/parsers/ooxml/drawingml"
	"docket/parsers/shape/blocks"
)

// regions is a set of the parts of a table that its style formats, by their index in regionNames.
type regions uint16

// Each overrides those before it.
var regionNames = [...]string{
	"wholeTable", "band1Vert", "band2Vert", "band1Horz", "band2Horz", "firstCol", "lastCol", "firstRow", "lastRow", "nwCell", "neCell", "swCell", "seCell",
}

const (
	wholeTable = iota
	band1Vert
	_
	band1Horz
	_
	firstCol
	lastCol
	firstRow
	lastRow
	nwCell
)

// A position is where a cell stands in its table, from 0.
type position struct{ row, rows, column, columns int }

// edges says at which of the table's edges a cell is.
type edges struct{ top, left, bottom, right bool }

func (p position) edges() edges {
	return edges{p.row == 0, p.column == 0, p.row == p.rows-1, p.column == p.columns-1}
}

// A tableLook is what a table's properties and style come to.
type tableLook struct {
	styles    styles
	chain     chain
	effective *ooxml.Node
	// shows has the switches of w:tblLook that are on.
	shows map[string]bool
	// formatted are the regions that its style has.
	formatted         regions
	behind            []color.NRGBA
	styleBasis, basis sum
	cells             map[cellKey]*cellLook
}

type cellKey struct {
	in         regions
	at         edges
	properties string
}

type cellLook struct {
	look   *blocks.Look
	inside *surround
}

func (s story) tableLook(tblPr *ooxml.Node) *tableLook {
	key := string(spelled(nil, tblPr, nil)) + coloursKey(s.around.behind)
	if known := s.looks.tables[key]; known != nil {
		return known
	}
	t := &tableLook{styles: s.styles, chain: s.styles.chain("table", val(tblPr.Child("tblStyle"))), behind: s.around.behind, cells: map[cellKey]*cellLook{}}
	t.effective = inherit("Table", append(s.styles.layers(t.chain, "tblPr"), s.theme.normal(tblPr))...)
	t.shows = tableSwitches(t.effective.Child("tblLook"))
	for _, style := range t.chain {
		for part := range style.All("tblStylePr") {
			for i, name := range regionNames {
				if part.Attr("type") == name {
					t.formatted |= 1 << i
				}
			}
		}
	}
	t.styleBasis = sum(0).withNodes(t.chain...).withNodes(s.theme.Theme, s.theme.Names, s.theme.languages)
	for _, name := range []string{"tblLook", "tblStyleRowBandSize", "tblStyleColBandSize"} {
		t.styleBasis = t.styleBasis.withNodes(t.effective.Child(name))
	}
	t.basis = t.styleBasis.withNodes(t.effective)
	s.looks.tables[key] = t
	return t
}

func tableSwitches(look *ooxml.Node) map[string]bool {
	const firstBit, usual = 5, 0x04a0
	bits, err := strconv.ParseUint(val(look), 16, 16)
	if look == nil {
		bits = usual
	} else if err != nil {
		bits = 0
	}
	shows := map[string]bool{}
	for i, name := range []string{"firstRow", "lastRow", "firstColumn", "lastColumn", "noHBand", "noVBand"} {
		isOn, given := ooxml.ParseBool(look.Attr(name))
		shows[name] = isOn || !given && bits>>(firstBit+i)&1 == 1
	}
	return shows
}

// regionsAt returns the regions that the style formats at a position. A column of -1 stands for a whole row.
func (t *tableLook) regionsAt(p position) regions {
	if t.formatted == 0 {
		return 1 << wholeTable
	}
	in, at := regions(1<<wholeTable), p.edges()
	top, bottom := at.top && t.shows["firstRow"], at.bottom && t.shows["lastRow"]
	left, right := at.left && t.shows["firstColumn"], at.right && t.shows["lastColumn"] && p.column >= 0
	for region, is := range [...]bool{
		firstCol: left, lastCol: right, firstRow: top, lastRow: bottom,
		nwCell: top && left, nwCell + 1: top && right, nwCell + 2: bottom && left, nwCell + 3: bottom && right,
	} {
		if is {
			in |= 1 << region
		}
	}
	band := func(region, index int, skipsFirst bool, size string) {
		if skipsFirst {
			index--
		}
		if index >= 0 {
			in |= 1 << (region + index/max(1, intVal(t.effective.Child(size), 1))%2)
		}
	}
	if !t.shows["noHBand"] && in&t.formatted&(1<<lastRow) == 0 {
		band(band1Horz, p.row, t.shows["firstRow"] && t.formatted&(1<<firstRow) != 0, "tblStyleRowBandSize")
	}
	if !t.shows["noVBand"] && in&t.formatted&(1<<lastCol) == 0 {
		band(band1Vert, p.column, t.shows["firstColumn"] && t.formatted&(1<<firstCol) != 0, "tblStyleColBandSize")
	}
	return in & (t.formatted | 1<<wholeTable)
}

// eachLayer visits the properties of a name that the style has for some regions, the weakest first.
func (t *tableLook) eachLayer(in regions, name string, visit func(region int, layer *ooxml.Node)) {
	if name != "tblPr" {
		for _, layer := range t.styles.layers(t.chain, name) {
			visit(wholeTable, layer)
		}
	}
	for region, regionName := range regionNames {
		for _, style := range t.chain {
			for part := range style.All("tblStylePr") {
				if in&(1<<region) != 0 && part.Attr("type") == regionName {
					visit(region, t.styles.normal(part.Child(name)))
				}
			}
		}
	}
}

func (t *tableLook) layers(in regions, name string) (layers []*ooxml.Node) {
	t.eachLayer(in, name, func(_ int, layer *ooxml.Node) { layers = append(layers, layer) })
	return layers
}

// forCell turns the borders, margins and shading of a table, or of a region, into those of a cell at some of its edges.
func forCell(layer *ooxml.Node, region int, at edges) *ooxml.Node {
	if layer == nil {
		return nil
	}
	switch name := regionNames[region]; name[len(name)-3:] {
	case "Row", "orz":
		at.top, at.bottom = true, true
	case "Col", "ert":
		at.left, at.right = true, true
	case "ell":
		at = edges{true, true, true, true}
	}
	n := element("tcPr").With(layer.Child("shd"))
	if layer.Name == "tcPr" {
		n = inherit("tcPr", layer)
	} else if margins := layer.Child("tblCellMar").Copy(); margins != nil {
		margins.Name = "tcMar"
		n.With(margins)
	}
	if all := cmp.Or(layer.Child("tblBorders"), layer.Child("tcBorders")); all != nil {
		own := all.Copy()
		own.Name = "tcBorders"
		own.TakeEach("top", "left", "bottom", "right", "insideH", "insideV")
		for i, outer := range [...]bool{at.top, at.left, at.bottom, at.right} {
			side := [...]string{"top", "left", "bottom", "right"}[i]
			source := side
			if !outer {
				source = [...]string{"insideH", "insideV"}[i%2]
			}
			if edge := all.Child(source).Copy(); edge != nil {
				edge.Name = side
				own.With(edge)
			}
		}
		put(n, own)
	}
	return n
}

// cellLook works out the look of a cell, given the exceptions of its row and its width in the table's grid.
func (r *reader) cellLook(t *tableLook, p position, exceptions, tcPr *ooxml.Node, width float64) *cellLook {
	r.looks.key = spelled(spelled(r.looks.key[:0], exceptions, nil), tcPr, isTrackedMark)
	r.looks.key = strconv.AppendInt(r.looks.key, int64(width), 10)
	key := cellKey{t.regionsAt(p), p.edges(), string(r.looks.key)}
	if known := t.cells[key]; known != nil {
		return known
	}
	exceptions, own := r.theme.normal(exceptions), r.theme.normal(tcPr)
	own.TakeEach("cellIns", "cellDel", "gridSpan", "cnfStyle")
	for _, name := range []string{"vMerge", "hMerge"} {
		if val(own.Child(name)) != "restart" {
			own.TakeEach(name)
		}
	}
	if w := own.Child("tcW"); w.Attr("type") == "dxa" && math.Abs(drawingml.Number(w, "w")-width) <= hairTwips {
		own.TakeEach("tcW") // The grid has it.
	}
	layers := []*ooxml.Node{forCell(t.effective, wholeTable, key.at)}
	for _, name := range []string{"tblPr", "tcPr"} {
		t.eachLayer(key.in, name, func(region int, layer *ooxml.Node) { layers = append(layers, forCell(layer, region, key.at)) })
	}
	n := inherit("Cell", append(layers, forCell(exceptions, wholeTable, key.at), forCell(own, nwCell, key.at))...)
	m := &measure{width: width / perPoint, merges: n.Child("vMerge") != nil, turned: val(n.Child("textDirection")) != "" && val(n.Child("textDirection")) != "lrTb"}
	look := r.newLook(n, t.basis.withNodes(exceptions, own), m, means(kindShading, shadingName(n.Child("shd"), t.behind)))
	t.cells[key] = &cellLook{look, r.looks.surround(t, key.in, shadedBy(t.behind, n.Child("shd")))}
	return t.cells[key]
}

func (r *reader) rowLook(t *tableLook, p position, exceptions, trPr *ooxml.Node) *blocks.Look {
	own, leftOver := r.theme.normal(trPr), r.theme.normal(exceptions)
	own.TakeEach("ins", "del", "cnfStyle", "hidden")
	leftOver.TakeEach("tblBorders", "tblCellMar", "shd", "tblLook")
	n := inherit("Row", append(t.layers(t.regionsAt(p), "trPr"), leftOver, own)...)
	r.resolveDivision(n)
	if jc := n.Child("jc"); val(jc) == cmp.Or(val(t.effective.Child("jc")), "left") {
		n.TakeEach("jc")
	}
	height := n.Child("trHeight")
	m := &measure{height: drawingml.Number(height, "val") / perPoint, exact: height.Attr("hRule") == "exact"}
	heading := means(kindHeadingRow, onIf(on(n.Child("tblHeader"))))
	heading.Effect, heading.Loss = "The row is repeated at the top of each page", "The row is no longer repeated at the top of each page"
	return r.newLook(n, t.basis.withNodes(leftOver, own, n.Child("divId")), m, heading)
}

// lookOfTable leaves out what its cells have been given.
func (r *reader) lookOfTable(t *tableLook, grid *ooxml.Node) *blocks.Look {
	n := inherit("Table", t.effective).With(grid)
	n.TakeEach("tblStyle", "tblBorders", "tblCellMar", "shd", "tblLook", "tblStyleRowBandSize", "tblStyleColBandSize", "tblCaption", "tblDescription")
	styled := means(kindHeadingStyle, onIf(t.shows["firstRow"] && t.formatted&(1<<firstRow) != 0))
	styled.Effect, styled.Loss = "The first row now looks like a heading", "The first row no longer looks like a heading"
	if styled.Value != "" {
		n.With(element("headingStyle"))
	}
	m := &measure{left: drawingml.Number(n.Child("tblInd"), "w") / perPoint, exact: n.Child("tblLayout").Attr("type") == "fixed"}
	if w := n.Child("tblW"); w.Attr("type") == "dxa" || m.exact && w.Attr("type") != "pct" {
		m.width = max(1, drawingml.Number(w, "w")/perPoint)
	}
	if jc := val(n.Child("jc")); jc != "" && jc != "left" {
		m.left, m.align = 0, jc
	}
	if float := n.Child("tblpPr"); float != nil {
		m.frame = &frame{x: drawingml.Number(float, "tblpX") / perPoint, y: drawingml.Number(float, "tblpY") / perPoint, fromPage: float.Attr("horzAnchor") == "page"}
	}
	return r.newLook(n, 0, m, styled)
}
