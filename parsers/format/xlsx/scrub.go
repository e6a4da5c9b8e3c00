package xlsx

import (
	"strconv"

	"docket/parsers/shape/grid"
	"docket/parsers/sheet/formula"
)

// A cellAddress is a cell of the writer's book.
type cellAddress struct{ sheet, row, col int }

// scrubbed is ops.Editor's Scrub.
func scrubbed(before, after []byte) ([]byte, error) {
	earlier, err := Parse(before)
	if err != nil {
		return nil, err
	}
	book, err := Parse(after)
	if err != nil {
		return nil, err
	}
	w := newWriter(book)
	if w.scrub(earlier) {
		w.DropPreview(earlier.File.Package)
	}
	return w.Bytes(after)
}

// scrub removes the copies of what the written cells held, and of the texts that only an
// earlier version shows. It reports whether any cell lost its content.
func (w *writer) scrub(earlier *grid.Book) (lost bool) {
	cleared := map[string]bool{}
	if earlier != w.book {
		for text := range earlier.ShownTexts() {
			cleared[text] = true
		}
		for text := range w.book.ShownTexts() {
			delete(cleared, text)
		}
	}
	lost = len(cleared) > 0
	var released []uint32
	for at := range w.written {
		sheet := w.book.Sheets[at.sheet]
		cell := sheet.At(at.row, at.col)
		lost = lost || !cell.Empty()
		if v := sheet.Value(cell); v.Kind == formula.Text {
			cleared[v.Str] = true
		}
		if index, shared := cell.Content.SharedIndex(); shared {
			released = append(released, index)
		}
	}
	if len(cleared) > 0 {
		w.blankSharedTexts(cleared, released)
	}
	w.renewCharts(cleared)
	return lost
}

// blankSharedTexts empties the cleared texts that no cell uses, once some uses are released. Each
// keeps its place in the list, so no other cell's index changes.
func (w *writer) blankSharedTexts(cleared map[string]bool, released []uint32) {
	rel, ok := w.related("sharedStrings")
	if !ok || w.book.Texts.Len() == 0 {
		return
	}
	uses, total := w.book.SharedUses(), 0
	for _, index := range released {
		uses[index]--
	}
	var unused []int
	for index, n := range uses {
		total += int(n)
		if n == 0 && cleared[w.book.Texts.At(uint32(index))] && w.book.Texts.At(uint32(index)) != "" {
			unused = append(unused, index)
		}
	}
	if len(unused)+len(released) == 0 {
		return
	}
	w.edit(rel.Target, func(t *partEditor, root *element) {
		if count := t.attr(root, "count"); count != "" && count != strconv.Itoa(total) {
			t.set(root, "count", strconv.Itoa(total))
		}
		t.blankTexts(unused)
	})
}

// blankTexts takes the indexes, in order, of texts in the open list.
func (t *partEditor) blankTexts(indexes []int) {
	depth := len(t.starts)
	for index := 0; len(indexes) > 0; {
		if rest := t.window[t.at:]; index < indexes[0] && has(rest, 0, "<si><t>") {
			if _, end, plain := textAt(rest, len("<si><t>"), "</t></si>"); plain {
				t.at, index = t.at+end, index+1
				continue
			}
		}
		token, ok := t.child()
		if !ok {
			return
		}
		e := &element{token: token, start: t.at - len(token.raw), inner: t.at}
		t.finish(e, depth)
		if !e.is("si") {
			continue
		}
		if index == indexes[0] {
			t.Replace(e.start, e.end, "<"+e.prefix()+"si><"+e.prefix()+"t/></"+e.prefix()+"si>")
			indexes = indexes[1:]
		}
		index++
	}
}
