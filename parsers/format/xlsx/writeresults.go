package xlsx

import (
	"strconv"
	"strings"

	"docket/parsers/ooxml"
	"docket/parsers/shape/grid"
	"docket/parsers/shape/grid/gridedit"
	"docket/parsers/shape/grid/recalc"
	"docket/parsers/sheet/formula"
)

// restate keeps a result that the writes have outdated from passing for current. LibreOffice, and any
// program that only reads, takes stored results at their word even where a file asks to be calculated.
func (w *writer) restate(data []byte, earlier *grid.Book, plan gridedit.Plan) error {
	data, err := w.Bytes(data)
	if err != nil {
		return err
	}
	written, err := Parse(data)
	if err != nil {
		return err
	}
	for i, results := range gridedit.Restate(earlier, written, plan) {
		for _, r := range results {
			w.written[cellAddress{i, r.Row, r.Col}] = r.Value
		}
		if len(results) > 0 {
			w.edit(written.Sheets[i].Part, func(t *partEditor, _ *element) { t.writeResults(results) })
		}
	}
	return nil
}

func (t *partEditor) writeResults(results []recalc.Restatement) {
	values := make(map[[2]int]formula.Value, len(results))
	for _, r := range results {
		values[[2]int{r.Row, r.Col}] = r.Value
	}
	for data := range t.children() {
		if !data.is("sheetData") {
			continue
		}
		for row := range t.rows() {
			for cell := range t.cells(row.index) {
				// A cell with "vm" stores a stand-in for a value that is kept elsewhere, such as a picture.
				if v, ok := values[[2]int{cell.row, cell.index}]; ok && t.attr(cell.element, "vm") == "" {
					t.writeResult(cell.element, v)
				}
			}
		}
	}
}

// writeResult gives the open cell another stored result, or none, and leaves its formula as it is spelled.
func (t *partEditor) writeResult(cell *element, v formula.Value) {
	kind, stored := storedForm(v)
	if v.Kind != formula.Empty {
		space := map[bool]string{true: ` xml:space="preserve"`}[strings.TrimSpace(v.Str) != v.Str]
		stored = "<" + cell.prefix() + "v" + space + ">" + stored + "</" + cell.prefix() + "v>"
	}
	if cell.empty() {
		t.finish(cell, len(t.starts)-1)
		t.appendTo(cell, stored, "t", kind)
		return
	}
	var children []*element
	for e := range t.children() {
		children = append(children, e)
	}
	at := cell.inner
	for _, e := range children {
		if e.is("f") {
			at = e.end
		} else if e.is("v") || e.is("is") {
			t.Replace(e.start, e.end, "")
		}
	}
	t.set(cell, "t", kind)
	t.Insert(at, stored)
}

// storedForm is a value's type and its text, as a cell's "t" and <v> hold them. A number needs no type.
func storedForm(v formula.Value) (kind, stored string) {
	switch v.Kind {
	case formula.Text:
		return "str", ooxml.Escape(v.Str)
	case formula.Error:
		return "e", ooxml.Escape(v.Str)
	case formula.Bool:
		return "b", strconv.Itoa(int(v.Num))
	case formula.Number:
		if v.Num == 0 {
			return "", "0" // Never "-0".
		}
		return "", strconv.FormatFloat(v.Num, map[bool]byte{true: 'E', false: 'f'}[strings.Contains(v.String(), "E")], -1, 64)
	}
	return "", ""
}
