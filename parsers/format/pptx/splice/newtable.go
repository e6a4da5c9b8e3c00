package splice

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"docket/parsers/doc"
	"docket/parsers/ooxml"
	"docket/parsers/ops"
	"docket/parsers/shape/deck"
)

// nearestTable is the table that a new one looks like if it is not told: the last before it, or the first after.
func (s *newShape) nearestTable() (found place) {
	s.nearest(s.on.Slide.Number, func(candidate *slide) bool {
		i := slices.Index(s.slides, candidate)
		if !slices.ContainsFunc(s.model(i, false).Shapes, func(shape *deck.Shape) bool { return shape.Kind == deck.KindTable }) {
			return false
		}
		model, p := s.model(i, true), s.part(candidate.part)
		for _, shape := range model.Shapes {
			if at := (place{Place: model.Place(shape), slide: candidate}); shape.Kind == deck.KindTable && p.spliceable() && len(shape.Table.Rows) > 1 && s.check("", at) == nil {
				if _, err := p.grid(shape); err == nil {
					found = at
				}
			}
		}
		return found.Shape != nil
	})
	return found
}

func (s *newShape) table() error {
	rows, width := s.op.Rows(), 0
	for _, row := range rows {
		width = max(width, len(row))
	}
	if max(len(rows), width) > mostLines {
		return fmt.Errorf("%w: a table on a slide can be given at most %d rows and %[2]d columns", doc.ErrLimit, mostLines)
	}
	if s.like.Shape == nil {
		s.like = s.nearestTable()
	}
	properties, height, style := `<a:tblPr firstRow="1"/>`, rowHeight, s.defaultTableStyle()
	if style != "" {
		properties = `<a:tblPr firstRow="1" bandRow="1"><a:tableStyleId>` + ooxml.Escape(style) + `</a:tableStyleId></a:tblPr>`
	}
	figures := make([]bool, width)
	for x := 1; x < width; x++ {
		figures[x] = holdsFigures(rows, x)
	}
	cell := func(y, x int) string { return plainCell(y == 0, figures[x], style != "") }
	if s.like.Shape != nil {
		g, err := s.part(s.like.slide.part).grid(s.like.Shape)
		if err != nil {
			return err
		}
		body, columns := min(1, len(g.rows)-1), likeColumns(rows, width, g.model)
		if properties = s.borrow(g.frame.Child("graphic", "graphicData", "tbl", "tblPr")); properties != "" {
			properties = withAttrs(properties, "lastRow", "")
		}
		height = min(max(g.model.Rows[body].Height, rowHeight/2), 1.5*rowHeight)
		cell = func(y, x int) string {
			if y = min(y, body); y < len(g.rows) && g.cells[y][columns[x]].Child("tcPr", "blipFill") != nil {
				return `<a:tc><a:txBody><a:bodyPr/><a:p/></a:txBody></a:tc>`
			}
			return s.part(s.on.slide.part).declare(g.lookOf(y, columns[x]), g.prefixes(g.cells[y][0]))
		}
	}
	if err := s.findRoom(height * float64(len(rows))); err != nil {
		return err
	}
	s.fit(height * float64(len(rows)))
	var b strings.Builder
	for y := range rows {
		fmt.Fprintf(&b, `<a:tr h="%d">`, emu(s.Height)/len(rows))
		for x := range width {
			b.WriteString(cell(y, x))
		}
		b.WriteString(`</a:tr>`)
	}
	s.put(s.frame("Table", `<a:tbl>`+properties+`<a:tblGrid>`+strings.Repeat(fmt.Sprintf(`<a:gridCol w="%d"/>`, emu(s.Width)/width), width)+`</a:tblGrid>`+b.String()+`</a:tbl>`))
	at, err := s.placed()
	if err != nil {
		return err
	}
	return s.writeCells(s.op, at, rows)
}

// defaultTableStyle is the id of the style that the deck gives new tables, or "" if it defines none.
func (d *draft) defaultTableStyle() string {
	if name := d.target(d.pkg.Main(), "tableStyles"); d.has(name) {
		list := d.part(name).root
		if slices.ContainsFunc(list.Children, func(n *ooxml.Node) bool { return n.Attr("styleId") == list.Attr("def") }) {
			return list.Attr("def")
		}
	}
	return ""
}

// plainCell is a cell of a table that is like no other. Without a style, it is drawn in the theme's colours.
func plainCell(heading, figures, styled bool) string {
	const accent = `<a:solidFill><a:schemeClr val="accent1"/></a:solidFill>`
	text, look := map[bool]string{true: `<a:pPr algn="r"/>`}[figures], ""
	if !styled {
		look = `<a:lnL w="0"><a:noFill/></a:lnL><a:lnR w="0"><a:noFill/></a:lnR><a:lnT w="9525">` + accent + `</a:lnT><a:lnB w="9525">` + accent + `</a:lnB>`
		if heading {
			text, look = text+`<a:endParaRPr b="1"><a:solidFill><a:schemeClr val="bg1"/></a:solidFill></a:endParaRPr>`, look+accent
		}
	}
	return `<a:tc><a:txBody><a:bodyPr/><a:p>` + text + `</a:p></a:txBody><a:tcPr anchor="ctr">` + look + `</a:tcPr></a:tc>`
}

// likeColumns picks, for each new column, one of a table's that holds figures if it does, and words if it does not.
func likeColumns(rows [][]ops.Value, width int, like *deck.Table) []int {
	var old [][]ops.Value
	for _, texts := range like.Texts() {
		var row []ops.Value
		for _, text := range texts {
			row = append(row, ops.Value{Value: doc.Value{Text: text}})
		}
		old = append(old, row)
	}
	columns := make([]int, width)
	for x := 1; x < width; x++ {
		columns[x] = min(x, len(like.Columns)-1)
		figures := holdsFigures(rows, x)
		for other := len(like.Columns) - 1; other >= 0 && holdsFigures(old, columns[x]) != figures; other-- {
			if holdsFigures(old, other) == figures {
				columns[x] = other
			}
		}
	}
	return columns
}

// holdsFigures reports whether a column has figures below its heading, and no words.
func holdsFigures(rows [][]ops.Value, x int) (found bool) {
	const longestUnit = 2
	for _, row := range rows[1:] {
		if x >= len(row) || row[x].Text == "" {
			continue
		}
		letters := strings.Map(func(r rune) rune { return map[bool]rune{true: 'a', false: -1}[unicode.IsLetter(r)] }, row[x].Text)
		if found = true; len(letters) > longestUnit {
			return false
		}
	}
	return found
}
