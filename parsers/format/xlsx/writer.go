package xlsx

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"docket/parsers/ooxml"
	"docket/parsers/ooxml/scrub"
	"docket/parsers/shape/grid"
	"docket/parsers/sheet/formula"
	"docket/parsers/sheet/numfmt"
)

// A writer splices the parts of one workbook.
type writer struct {
	*scrub.File
	book *grid.Book
	// held has some of the package's parts, unpacked.
	held map[string][]byte
	// styles are those that it has added.
	styles map[styleKey]uint16
	// written has the value that each cell which it changed now stores, and emptied those left with no content.
	written map[cellAddress]formula.Value
	emptied map[cellAddress]bool
	// dynamic is what dynamicMark returned, or 0.
	dynamic int
}

func newWriter(book *grid.Book) *writer {
	return &writer{File: scrub.New(book.File.Package), book: book, styles: map[styleKey]uint16{}, written: map[cellAddress]formula.Value{}, emptied: map[cellAddress]bool{}}
}

type styleKey struct {
	like   uint16
	format string
}

// content is a part as earlier edits left it. The caller must not change it.
func (w *writer) content(part string) ([]byte, error) {
	if data, edited := w.Changed[part]; edited {
		return data, nil
	} else if data := w.held[part]; data != nil {
		return data, nil
	}
	return w.Read(part)
}

// reread parses the workbook with the changes so far.
func (w *writer) reread() (*grid.Book, error) {
	if w.Err != nil {
		return nil, w.Err
	}
	data, err := w.Draft(w.Changed)
	if err != nil {
		return nil, err
	}
	return Parse(data)
}

// edit splices a part, as earlier edits left it. Unlike Edit it builds no tree, and so suits a large one.
func (w *writer) edit(part string, change func(t *partEditor, root *element)) {
	data, err := w.content(part)
	t := newPartEditor(data)
	if root := t.root(); cmp.Or(err, t.err) == nil {
		change(t, root)
	}
	if err = cmp.Or(err, t.err); err == nil && t.Changed() {
		w.Changed[part], err = t.Bytes()
	}
	if err != nil {
		w.Err = cmp.Or(w.Err, fmt.Errorf("its part %s cannot be changed: %w", part, err))
	}
}

func (w *writer) related(relType string) (ooxml.Rel, bool) {
	rels, _ := w.Rels(w.Main()) // They were read when the file was.
	return rels.First(relType)
}

// askForCalculation has Excel work every formula out when it opens the file. If the stored results
// could be relied on before, it says that they still can, since each that the writes outdate is replaced or removed.
func (w *writer) askForCalculation() {
	completed := map[bool]string{false: ` calcCompleted="1"`}[w.book.WantsCalculation]
	w.edit(w.Main(), func(t *partEditor, root *element) {
		var last *element
		for e := range t.children() {
			if e.is("calcPr") {
				if !parseBool([]byte(t.attr(e, "fullCalcOnLoad"))) {
					t.set(e, "fullCalcOnLoad", "1", "calcCompleted", map[bool]string{false: "1"}[w.book.WantsCalculation])
				}
				return
			}
			if slices.Contains([]string{"sheets", "functionGroups", "externalReferences", "definedNames"}, string(e.name)) {
				last = e
			}
		}
		if last != nil {
			t.Insert(last.end, "<"+root.prefix()+`calcPr fullCalcOnLoad="1"`+completed+"/>")
		}
	})
}

// dropCalcChain removes the list of formula cells, which Excel makes anew. One that is out of date counts as damage.
func (w *writer) dropCalcChain() {
	if rel, ok := w.related("calcChain"); ok {
		w.Unlink(w.Main(), rel)
	}
}

// styleWith returns a style like another but for its number format, adding one if need be.
func (w *writer) styleWith(like uint16, format string) uint16 {
	model := *w.book.Style(like)
	if i := slices.IndexFunc(w.book.Styles, func(s grid.Style) bool { return s.Aspects == model.Aspects && s.Format.Code == format }); i >= 0 {
		return uint16(i)
	}
	key := styleKey{like, format}
	rel, ok := w.related("styles")
	if _, added := w.styles[key]; ok && !added {
		w.edit(rel.Target, func(t *partEditor, root *element) { w.addStyle(t, root, key) })
	}
	if _, added := w.styles[key]; !added {
		w.Err = cmp.Or(w.Err, fmt.Errorf("the workbook has no list of styles to add the format %s to", format))
	}
	return w.styles[key]
}

func (w *writer) addStyle(t *partEditor, root *element, key styleKey) {
	const firstCustom = 164
	lists, members := map[string]*element{}, map[string][]*element{}
	for e := range t.children() {
		if e.is("numFmts") || e.is("cellXfs") {
			lists[string(e.name)], members[string(e.name)] = e, slices.Collect(t.children())
		}
	}
	styles := members["cellXfs"]
	if int(key.like) >= len(styles) || len(styles) >= grid.MaxColumns {
		return
	}
	codes, id, free := map[int]string{}, -1, firstCustom
	for _, e := range members["numFmts"] {
		n := parseInt([]byte(t.attr(e, "numFmtId")))
		codes[n], free = ooxml.Unescape(t.attr(e, "formatCode")), max(free, n+1)
	}
	for n := min(free, 1<<16) - 1; n >= 0; n-- {
		if code, listed := codes[n]; code == key.format || !listed && n < 50 && numfmt.Builtin(n) == key.format {
			id = n
		}
	}
	if id < 0 {
		id = free
		entry := fmt.Sprintf(`<%snumFmt numFmtId="%d" formatCode="%s"/>`, root.prefix(), id, ooxml.Escape(key.format))
		if list := lists["numFmts"]; list != nil {
			t.appendTo(list, entry, "count", strconv.Itoa(len(members["numFmts"])+1))
		} else {
			t.Insert(root.inner, fmt.Sprintf(`<%snumFmts count="1">%s</%[1]snumFmts>`, root.prefix(), entry))
		}
	}
	model := styles[key.like]
	entry := t.startTag(model, "numFmtId", strconv.Itoa(id), "applyNumberFormat", "1") + string(t.window[model.inner:model.end])
	t.appendTo(lists["cellXfs"], entry, "count", strconv.Itoa(len(styles)+1))
	w.styles[key] = uint16(len(styles))
}
