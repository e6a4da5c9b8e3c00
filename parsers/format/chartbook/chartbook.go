// Package chartbook accounts for the workbook that a chart in a deck or a document keeps its data in.
// Office reads it again when someone edits the chart.
package chartbook

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"docket/parsers/doc"
	"docket/parsers/format/xlsx"
	"docket/parsers/ooxml"
	"docket/parsers/ooxml/account"
	"docket/parsers/ooxml/chart"
	"docket/parsers/shape/grid"
	"docket/parsers/sheet/formula"
)

// maxWorkbook is the size up to which a chart's workbook is looked into.
const maxWorkbook = 1 << 20

var (
	kindWorkbook = &account.Kind{Name: "the workbook behind a chart"}
	kindRanges   = &account.Kind{Name: kindWorkbook.Name, Integral: true}
	kindMismatch = &account.Kind{Name: "a mismatch between a chart and its workbook"}
)

// A Reader reads the workbooks of one file's charts. The zero Reader is ready for use.
type Reader struct {
	unpacked int64
}

// Account is a chart.Source. The cells that equal the chart's copy are compared with the chart, and
// so are left out. A workbook that is large, damaged or in another file is compared as a whole.
func (r *Reader) Account(part *account.Part, ranges []chart.Range) *account.Rest {
	link := cmp.Or(part.Root.Child("externalData"), part.Root.Child("chartData", "externalData"))
	formulas := make([]string, len(ranges))
	for i, of := range ranges {
		formulas[i] = of.Formula
	}
	rel, _ := part.Rel(link.RelID("id"))
	book := r.open(part.File().Package, rel)
	if book == nil {
		return account.Join(account.Value(kindRanges, "ranges", strings.Join(formulas, "\n")), part.Take(link.Claim(), kindWorkbook))
	}
	part.Follow(link.UseRelID("id"))
	part.File().Call(rel.Target, "a chart's workbook")
	rest := account.Join(part.Take(link, kindWorkbook), account.Value(kindRanges, "ranges", "as in the workbook"),
		account.Written(chart.TraceWorkbook, append(formulas, strconv.Itoa(int(part.File().Package.Checksum(rel.Target))))...))
	mismatches, unread := book.takeRanges(ranges)
	if mismatches != nil {
		rest = account.Join(rest, account.Value(kindMismatch, "mismatch", strings.Join(mismatches, "\x00")))
	}
	if more := slices.Concat(unread, book.rest()); len(more) > 0 {
		rest = account.Join(rest, account.Value(kindWorkbook, "workbook", strings.Join(more, "\x01")))
	}
	return rest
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

// open returns nil for anything but a small, sound workbook.
func (r *Reader) open(outer *ooxml.Package, rel ooxml.Rel) *workbook {
	if rel.External || rel.Type != "package" || outer.Size(rel.Target) > maxWorkbook {
		return nil
	}
	data, err := outer.Read(rel.Target)
	if err != nil {
		return nil
	}
	pkg, err := ooxml.Open(data, ooxml.Workbook)
	if err != nil {
		return nil
	}
	var size int64
	for _, part := range pkg.Parts() {
		size += pkg.Size(part)
	}
	if size > 4*maxWorkbook || r.unpacked+size > doc.MaxUnpackedBytes/8 {
		return nil
	}
	r.unpacked += size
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
			sum, err := pkg.Fingerprint(part)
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
				found.value = chart.Plain(strconv.FormatFloat(value.Num, 'g', -1, 64))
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

// takeRanges blanks the cells that the chart has a copy of, and lists those that differ from it,
// and the ranges that are no single row or column.
func (w *workbook) takeRanges(ranges []chart.Range) (mismatches, unread []string) {
	var copied []address
	for _, r := range ranges {
		bang := strings.LastIndexByte(r.Formula, '!')
		sheet := strings.ReplaceAll(strings.Trim(r.Formula[:max(bang, 0)], "'"), "''", "'")
		first, last, _ := strings.Cut(r.Formula[bang+1:], ":")
		at, ok := addressOf(sheet, first)
		end, spans := addressOf(sheet, last)
		if !ok || spans && end.row != at.row && end.column != at.column || last != "" && !spans {
			unread = append(unread, r.Formula)
			continue
		}
		// Cells past the chart's copy would be drawn once it is edited.
		values := r.Values
		if spans {
			values = append(slices.Clip(values), make([]string, min(max(0, end.row-at.row+end.column-at.column+1-len(values)), len(w.cells)))...)
		}
		if len(r.Values) > 1 && (!spans || end.row-at.row+end.column-at.column+1 < len(r.Values)) {
			mismatches = append(mismatches, r.Formula)
		}
		for _, value := range values {
			copied = append(copied, at)
			if held := w.cells[at].value; chart.Plain(held) != chart.Plain(value) {
				mismatches = append(mismatches, r.Formula, held, value)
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
	return mismatches, unread
}

// rest lists what is left, in an order that depends on nothing else.
func (w *workbook) rest() []string {
	rest := w.others
	for at, c := range w.cells {
		if c != (cell{}) {
			rest = append(rest, strings.Join([]string{at.sheet, strconv.Itoa(at.column), strconv.Itoa(at.row), chart.Plain(c.value), c.formula}, "\x00"))
		}
	}
	slices.Sort(rest)
	return rest
}
