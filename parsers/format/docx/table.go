package docx

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"docket/parsers/hidden"
	"docket/parsers/ooxml"
	"docket/parsers/ooxml/account"
	"docket/parsers/ooxml/drawingml"
	"docket/parsers/shape/blocks"
)

// widest is Word's own limit on columns.
const widest = 63

// A tableReader is a story within a table.
type tableReader struct {
	story
	look *tableLook
	// widths are those of the columns, in twips.
	widths []float64
	at     position
	// exceptions are the table's properties that the row has its own of.
	exceptions *ooxml.Node
}

func (s story) table(n *ooxml.Node) *blocks.Block {
	table := &blocks.Block{Kind: blocks.Table, What: "table"}
	s.recordOrigin(table, n)
	if s.body {
		table.Place = s.place(unitTable)
	}
	tblPr, grid := n.Claim().Child("tblPr").HandOver(), n.Child("tblGrid").HandOver().Copy()
	t := tableReader{look: s.tableLook(tblPr), at: position{rows: count(n, "tr")}}
	for column := range grid.All("gridCol") {
		s.theme.respell(column)
		t.widths = append(t.widths, drawingml.Number(column, "w"))
	}
	for _, name := range []string{"tblCaption", "tblDescription"} {
		if text := val(tblPr.Child(name)); text != "" {
			table.Props = append(table.Props, blocks.Prop{Name: "alt text", Value: text})
		}
	}
	table.Children = s.gather(n.Children, "tr", func(s story, n *ooxml.Node) *blocks.Block {
		t.story = s
		row := t.row(n)
		t.at.row++
		return row
	})
	table.Look, table.Rest, table.Written = s.lookOfTable(t.look, grid), s.part.Take(n, nil), account.WrittenAs(traceFormatting, tblPr, n.Child("tblGrid"))
	return table
}

// count counts the children of a name, within any wrappers too.
func count(n *ooxml.Node, name string) (found int) {
	for range n.Find(name) {
		found++
	}
	return found
}

func (t tableReader) row(n *ooxml.Node) *blocks.Block {
	row := &blocks.Block{Kind: blocks.Row, What: "row", Title: strconv.Itoa(t.at.row + 1)}
	trPr := n.Claim().Child("trPr").HandOver()
	t.exceptions, t.at.column, t.at.columns = n.Child("tblPrEx").HandOver(), -1, count(n, "tc")
	row.Look = t.rowLook(t.look, t.at, t.exceptions, trPr)
	t.trackedMarks(row, "tracked row", trPr)
	column := max(0, min(widest, intVal(trPr.Child("gridBefore"), 0)))
	row.Children = t.gather(n.Children, "tc", func(s story, n *ooxml.Node) *blocks.Block {
		t.story = s
		t.at.column++
		cell := t.cell(n, column)
		column += cell.Span
		return cell
	})
	if on(trPr.Child("hidden")) {
		hide(row, string(hidden.Marked))
	}
	row.Rest, row.Written = t.part.Take(n, nil), account.WrittenAs(traceFormatting, trPr, t.exceptions)
	return row
}

func (t tableReader) cell(n *ooxml.Node, column int) *blocks.Block {
	tcPr := n.Claim().Child("tcPr").HandOver()
	cell := &blocks.Block{Kind: blocks.Cell, What: "cell", Column: column, Span: max(1, min(widest, intVal(tcPr.Child("gridSpan"), 1)))}
	var width float64
	for _, w := range t.widths[min(column, len(t.widths)):min(column+cell.Span, len(t.widths))] {
		width += w
	}
	look := t.cellLook(t.look, t.at, t.exceptions, tcPr, width)
	t.trackedMarks(cell, "tracked cell", tcPr)
	if span := tcPr.Child("gridSpan"); span != nil && val(span) != "1" {
		cell.Props = append(cell.Props, blocks.Prop{Name: blocks.PropMerge, Value: fmt.Sprintf("across %s columns", val(span))})
	}
	for _, merge := range []struct {
		name, way string
		first     bool
	}{{"vMerge", "above", t.at.row == 0}, {"hMerge", "to the left", t.at.column == 0}} {
		if mark := tcPr.Child(merge.name); mark != nil && val(mark) != "restart" {
			cell.Props = append(cell.Props, blocks.Prop{Name: blocks.PropMerge, Value: "with the cell " + merge.way})
			if !merge.first {
				t.concealed = cmp.Or(t.concealed, underMerge)
			}
		}
	}
	t.around = look.inside
	cell.Children = t.blocks(n.Children)
	cell.Look, cell.Rest, cell.Written = look.look, t.part.Take(n, nil), account.WrittenAs(traceFormatting, tcPr)
	return cell
}

// underMerge is hidden.Covered, where it is known what by.
const underMerge hidden.Reason = "covered by a merged cell"

// trackedMarks reads the tracked changes among the properties of a row, a cell or a paragraph's mark.
func (s story) trackedMarks(b *blocks.Block, name string, properties *ooxml.Node) {
	if properties == nil || !slices.ContainsFunc(properties.Children, isTrackedMark) {
		return
	}
	for _, n := range properties.Children {
		if isTrackedMark(n) {
			prop := trackedProp(name, tracks(n), n.Use("author"))
			b.Props = append(b.Props, prop)
			b.Anchors = append(b.Anchors, blocks.Anchor{Kind: kindTracking, Key: prop.Value, Told: true, Look: lookOf(s.part.Take(n, nil))})
		}
	}
}
