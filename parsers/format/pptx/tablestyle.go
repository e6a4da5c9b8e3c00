package pptx

import (
	"strings"

	"docket/parsers/ooxml"
	"docket/parsers/ooxml/drawingml"
	"docket/parsers/shape/deck"
)

// A tableStyle gives cells a look by their place.
type tableStyle struct {
	// node is nil if the table has no style, or one that is not known.
	node, properties *ooxml.Node
	unknown          bool
	// cells are by the names of the regions that they are in.
	cells map[string]*cellStyle
}

// A cellStyle is what the cells in some regions of a table inherit.
type cellStyle struct {
	properties *ooxml.Node
	text       textStyle
	unknown    bool
	// looks have the fill and what is left, by the key of a cell's own properties.
	looks map[uint64]deck.Cell
}

// The ids of two of PowerPoint's own styles, which a file need not spell out.
const (
	usualTableStyle = "{5C22544A-7EE6-4342-B048-85BDC9FD1C3A}"
	noTableStyle    = "{2D5ABB26-0587-4C30-8999-92F81FD0307C}"
)

func (s shapeReader) tableStyle(properties *ooxml.Node) *tableStyle {
	style := &tableStyle{node: properties.Child("tableStyle"), properties: properties, cells: map[string]*cellStyle{}}
	id := properties.Child("tableStyleId").Content()
	for candidate := range s.tableStyles.All("tblStyle") {
		if candidate.Attr("styleId") == id {
			style.node = candidate
		}
	}
	if style.node == nil && id == usualTableStyle {
		style.node = mediumStyle()
	}
	style.unknown = style.node == nil && id != "" && id != noTableStyle
	return style
}

// mediumStyle has the fills and the text of the style that PowerPoint gives a new table.
func mediumStyle() *ooxml.Node {
	element := drawingml.Element
	region := func(name, tint string, text ...*ooxml.Node) *ooxml.Node {
		accent := element("schemeClr", "val", "accent1")
		if tint != "" {
			accent.With(element("tint", "val", tint))
		}
		return element(name).With(text...).With(element("tcStyle").With(element("fill").With(element("solidFill").With(accent))))
	}
	style := element("tblStyle").With(region("wholeTbl", "20000", element("tcTxStyle").With(element("schemeClr", "val", "dk1"))), region("band1H", "40000"), region("band1V", "40000"))
	for _, name := range []string{"firstRow", "lastRow", "firstCol", "lastCol"} {
		style.With(region(name, "", element("tcTxStyle", "b", "on").With(element("schemeClr", "val", "lt1"))))
	}
	return style
}

// regions names those that a cell is in, nearest first.
func (t *tableStyle) regions(row, rows, column, columns int) (names []string) {
	on := t.properties.Bool
	top, bottom := on("firstRow") && row == 0, on("lastRow") && row == rows-1
	left, right := on("firstCol") && column == 0, on("lastCol") && column == columns-1
	oddRow, oddColumn := on("firstRow") == (row%2 == 1), on("firstCol") == (column%2 == 1)
	for _, region := range []struct {
		name string
		in   bool
	}{
		{"nwCell", top && left}, {"neCell", top && right}, {"firstRow", top}, {"swCell", bottom && left}, {"seCell", bottom && right}, {"lastRow", bottom},
		{"firstCol", left}, {"lastCol", right},
		{"band1V", on("bandCol") && oddColumn}, {"band2V", on("bandCol") && !oddColumn},
		{"band1H", on("bandRow") && oddRow && !top && !bottom}, {"band2H", on("bandRow") && !oddRow && !top && !bottom}, {"wholeTbl", true},
	} {
		if region.in {
			names = append(names, region.name)
		}
	}
	return names
}

func (t *tableStyle) at(s shapeReader, row, rows, column, columns int) *cellStyle {
	names := t.regions(row, rows, column, columns)
	key := strings.Join(names, " ")
	if t.cells[key] != nil {
		return t.cells[key]
	}
	var fills, texts inheritance
	for _, name := range names {
		region := t.node.Child(name)
		fills = append(fills, region.Child("tcStyle", "fill"), drawingml.Element("fill").With(s.palette.Styled(region.Child("tcStyle", "fillRef"))))
		if text := region.Child("tcTxStyle"); text != nil {
			texts = append(texts, runsOf(text))
		}
	}
	found := &cellStyle{properties: drawingml.Inherit("tcPr", fills...), looks: map[uint64]deck.Cell{}}
	found.unknown = t.unknown || t.node.Child("tblBg") != nil || drawingml.FillIn(t.properties) != nil
	found.text = textStyle{textKey: textKey{palette: s.palette}, styled: drawingml.Inherit("defRPr", texts...)}
	if t.unknown { // The style may colour the text.
		found.text.styled.With(drawingml.Element("solidFill").With(drawingml.Element("schemeClr", "val", "(style)")))
	}
	found.text.own, t.cells[key] = s.key(found.text.styled), found
	return found
}

// runsOf makes a run's properties of a table's style for text.
func runsOf(text *ooxml.Node) *ooxml.Node {
	n := drawingml.Element("defRPr")
	for _, name := range []string{"b", "i"} {
		if on, ok := ooxml.ParseBool(text.Attr(name)); ok {
			setAttr(n, name, map[bool]string{true: "1", false: "0"}[on])
		}
	}
	colour := drawingml.Element("fontRef", "idx", text.Child("fontRef").Attr("idx")).With(text.Copy().TakeEach("srgbClr", "schemeClr", "scrgbClr", "hslClr", "sysClr", "prstClr")...)
	return drawingml.Inherit("defRPr", n, fontOf(colour), text.Child("font"))
}
