package pptx

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"docket/parsers/doc"
	"docket/parsers/format/xlsx"
	"docket/parsers/ooxml"
	"docket/parsers/shape/deck"
	"docket/parsers/shape/grid"
	"docket/parsers/sheet/formula"
)

// maxWorkbook is the size up to which a chart's workbook is looked into.
const maxWorkbook = 1 << 20

// takeWorkbook accounts for the workbook that a chart's data is copied from, which
// PowerPoint reads again when someone edits the chart. Its cells that equal the
// chart's copy are compared with the chart, so they leave no trace.
func (c *chartReader) takeWorkbook() []deck.Trace {
	link := cmp.Or(c.root.Child("externalData"), c.root.Child("chartData", "externalData"))
	i, ok := c.byID[link.RelID("id")]
	if !ok || c.rels[i].External || c.rels[i].Type != "package" || c.pkg.Size(c.rels[i].Target) > maxWorkbook {
		return nil
	}
	part := c.rels[i].Target
	data, err := c.pkg.Read(part)
	if err != nil {
		return nil
	}
	book := c.openWorkbook(data)
	if book == nil {
		return nil
	}
	c.follow(link.RelID("id"))
	link.Attrs = slices.DeleteFunc(link.Attrs, ooxml.Attr.IsRel)
	c.used[strings.ToLower(part)] = true
	traces := []deck.Trace{{What: "the packing of a chart's workbook", Part: part, Sum: c.sum(part), Weight: deck.RepeatsText}}
	if mismatches := book.takeRanges(c.ranges); mismatches != nil {
		traces = append(traces, deck.Trace{What: "a mismatch between a chart and its workbook", Part: part, Sum: doc.SumOf(mismatches...), Weight: deck.Content})
	}
	if rest := book.rest(); rest != nil {
		traces = append(traces, deck.Trace{What: "a part of a chart's workbook that the chart does not show", Part: part, Sum: doc.SumOf(rest...), Weight: deck.Content})
	}
	return traces
}

type address struct {
	sheet       string
	column, row int
}

type cell struct{ value, formula string }

// A workbook is the cells of a small workbook, and the sums of its other content.
type workbook struct {
	cells  map[address]cell
	others []string
}

// openWorkbook returns nil for anything but a small, sound workbook.
func (r *reader) openWorkbook(data []byte) *workbook {
	pkg, err := ooxml.Open(data, ooxml.Workbook)
	if err != nil {
		return nil
	}
	var size int64
	for _, part := range pkg.Parts() {
		size += pkg.Size(part)
	}
	if size > 4*maxWorkbook || !r.spend(size) {
		return nil
	}
	parsed, err := xlsx.Parse(data)
	if err != nil {
		return nil
	}
	book, read := &workbook{cells: map[address]cell{}}, map[string]bool{ooxml.ContentTypesPart: true}
	for _, sheet := range parsed.Sheets {
		book.addCells(sheet)
		read[sheet.Part] = true
	}
	for _, part := range pkg.Parts() {
		// A table's definition only repeats the headings and the extent of the data.
		if !read[part] && !ooxml.Upkeep(part) && !strings.Contains(part, "/tables/") {
			sum, err := pkg.Fingerprint(part, nil)
			if err != nil {
				return nil
			}
			book.others = append(book.others, string(sum[:]))
		}
	}
	return book
}

func (w *workbook) addCells(sheet *grid.Sheet) {
	for row := range sheet.Height() {
		for _, c := range sheet.Row(row) {
			value := sheet.Value(c)
			found := cell{value: value.Str}
			if value.Kind == formula.Number || value.Kind == formula.Bool {
				found.value = to15Digits(value.Num)
			}
			if f := sheet.Formulas[c.Formula]; f != nil {
				found.formula = f.Text(row, int(c.Col))
			}
			if strings.TrimSpace(found.value+found.formula) != "" {
				w.cells[address{sheet.Name, int(c.Col), row}] = found
			}
		}
	}
}

func addressOf(sheet, ref string) (address, bool) {
	area, ok := formula.ParseArea(ref)
	return address{sheet, area.Left, area.Top}, ok && area.Single()
}

// takeRanges blanks the cells that the chart has a copy of, and lists those that differ from it.
func (w *workbook) takeRanges(ranges []dataRange) (mismatches []string) {
	var copied []address
	for _, r := range ranges {
		bang := strings.LastIndexByte(r.formula, '!')
		sheet := strings.ReplaceAll(strings.Trim(r.formula[:max(bang, 0)], "'"), "''", "'")
		first, last, _ := strings.Cut(r.formula[bang+1:], ":")
		at, ok := addressOf(sheet, first)
		end, spans := addressOf(sheet, last)
		if !ok || spans && end.row != at.row && end.column != at.column {
			continue
		}
		for _, value := range r.values {
			copied = append(copied, at)
			if held := w.cells[at].value; plainValue(held) != plainValue(value) {
				mismatches = append(mismatches, r.formula, held, value)
			}
			if spans && end.column > at.column {
				at.column++
			} else {
				at.row++
			}
		}
	}
	for _, at := range copied {
		w.cells[at] = cell{formula: w.cells[at].formula}
	}
	return mismatches
}

func plainValue(value string) string {
	if v, err := strconv.ParseFloat(value, 64); err == nil {
		return to15Digits(v)
	}
	return strings.TrimSpace(value)
}

// rest lists what is left, in an order that depends on nothing else.
func (w *workbook) rest() []string {
	rest := w.others
	for at, c := range w.cells {
		if c != (cell{}) {
			rest = append(rest, strings.Join([]string{at.sheet, strconv.Itoa(at.column), strconv.Itoa(at.row), plainValue(c.value), c.formula}, "\x00"))
		}
	}
	slices.Sort(rest)
	return rest
}
