package xlsx

import (
	"cmp"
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
func (w *writer) restate(earlier *grid.Book, plan gridedit.Plan) error {
	written, err := w.reread()
	if err != nil {
		return err
	}
	for i, results := range gridedit.Restate(earlier, written, plan) {
		sheet := written.Sheets[i]
		var absent []gridedit.Write
		for _, r := range results {
			w.written[cellAddress{i, r.Row, r.Col}] = r.Value
			if r.Spill != nil {
				w.Err = cmp.Or(w.Err, plan.CheckRoom(r.Spill))
			}
			if sheet.IndexOf(r.Row, r.Col) < 0 {
				absent = append(absent, gridedit.Write{Sheet: sheet, Row: r.Row, Col: r.Col, Value: r.Value})
			}
		}
		if len(absent) > 0 {
			w.writeSheet(sheet, absent)
		}
		if len(results) > 0 {
			w.edit(sheet.Part, func(t *partEditor, _ *element) { t.writeResults(results, !sheet.Misplaced) })
		}
	}
	return w.Err
}

func (t *partEditor) writeResults(results []recalc.Restatement, inOwnRows bool) {
	byCell, rows := make(map[[2]int]recalc.Restatement, len(results)), map[int]bool{}
	for _, r := range results {
		byCell[[2]int{r.Row, r.Col}], rows[r.Row] = r, true
	}
	for data := range t.children() {
		if !data.is("sheetData") {
			continue
		}
		for row := range t.rows() {
			if inOwnRows && !rows[row.index] && t.skipRow(row.element) {
				continue
			}
			for cell := range t.cells(row.index) {
				// A cell with "vm" stores a stand-in for a value that is kept elsewhere, such as a picture.
				if r, ok := byCell[[2]int{cell.row, cell.index}]; ok && (r.Value.Kind != formula.Empty || t.attr(cell.element, "vm") == "") {
					t.writeResult(cell.element, r)
				}
			}
		}
	}
}

// writeResult gives the open cell another stored result, or none, and leaves its formula as it is spelled.
func (t *partEditor) writeResult(cell *element, r recalc.Restatement) {
	v := r.Value
	if v.Kind == formula.Error && (v.Str == "#SPILL!" || v.Str == "#CALC!") {
		v = formula.Value{} // Excel keeps its newer errors in other parts, and works this one out on opening.
	}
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
			if r.Spill != nil {
				t.set(e, "ref", r.Spill.Area.String())
			}
		} else if e.is("v") || e.is("is") {
			t.Replace(e.start, e.end, "")
		}
	}
	t.set(cell, "t", kind, "vm", "")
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
