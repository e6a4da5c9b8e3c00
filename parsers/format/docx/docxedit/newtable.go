package docxedit

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"docket/parsers/format/docx/wml"
	"docket/parsers/ops"
)

// insertTable puts a table after a paragraph. Its first row is its headings.
func (f *file) insertTable(op ops.Op, p place) error {
	values, columns := op.Rows(), 0
	for _, row := range values {
		columns = max(columns, len(row))
		for _, v := range row {
			if err := noFormula(v); err != nil {
				return err
			}
		}
	}
	width, height, err := size(op.Box)
	switch {
	case err != nil || height > 0:
		return errors.New(`a table in a Word document takes only "width" in its "box"`)
	case columns > widest || len(values) > mostNew:
		return fmt.Errorf("a new table has at most %d columns and %d rows", widest, mostNew)
	}
	var where gap
	if len(p.elems) > 0 {
		where = gap{p.elems[0], true}
	}
	var model *grid
	if op.Like != "" {
		like, err := f.find(op.Like)
		if err = cmp.Or(err, f.check(op.Like, false, like.elems...)); err != nil {
			return err
		} else if like.unit != unitTable || like.elems[0].Rows() == nil {
			return errors.New(`"like" must be a table, like table:1`)
		}
		model = &grid{table: like.elems[0], rows: like.elems[0].Rows()}
	}
	table := f.newTable(values, columns, cmp.Or(width, f.room(where.beside)), model)
	if op.Name != "" {
		table.Properties().PutVal("tblCaption", op.Name)
	}
	added := []*wml.Elem{table}
	if err := f.put(where, table); err != nil {
		return err
	}
	// Word joins tables that touch, and needs a paragraph after the last.
	if table.Neighbour(-1).Is("tbl") {
		added = append(added, wml.New("<w:p/>"))
		table.PutBefore(added[len(added)-1])
	}
	if !table.Neighbour(1).Is("p") {
		added = append(added, wml.New("<w:p/>"))
		table.PutAfter(added[len(added)-1])
	}
	f.inserted(added...)
	return nil
}

var figure = regexp.MustCompile(`^[-+−(]?[$€£¥]?\d[\d,. ]*[%)]?$`)

// newTable looks like a model or, with none, has thin rules, bold headings, and figures to the right.
func (f *file) newTable(values [][]ops.Value, columns, width int, model *grid) *wml.Elem {
	table := wml.New("<w:tbl><w:tblPr/><w:tblGrid/></w:tbl>")
	own, widths := table.Child("tblPr"), slices.Repeat([]int{width / columns}, columns)
	if model != nil {
		own.SetFormatting(model.table.Child("tblPr").Formatting())
		own.Drop("tblpPr", "tblCaption", "tblDescription")
		if like := model.table.Child("tblGrid").Find("gridCol"); len(like) == columns && widthOf(like) > 0 {
			for i, c := range like {
				widths[i] = c.Int("w") * width / widthOf(like)
			}
		}
	} else {
		rules := wml.New("<w:tblBorders/>")
		for side := range strings.FieldsSeq("top " + f.sides()[0] + " bottom " + f.sides()[1] + " insideH insideV") {
			rules.Append(wml.New(`<w:%s w:val="single" w:sz="4" w:space="0" w:color="A6A6A6"/>`, side))
		}
		own.Put(rules)
		own.Put(wml.New(`<w:tblCellMar><w:top w:w="40" w:type="dxa"/><w:%s w:w="108" w:type="dxa"/><w:bottom w:w="40" w:type="dxa"/><w:%s w:w="108" w:type="dxa"/></w:tblCellMar>`, f.sides()[0], f.sides()[1]))
	}
	own.Put(wml.New(`<w:tblW w:w="%s" w:type="dxa"/>`, strconv.Itoa(width)))
	for _, w := range widths {
		table.Child("tblGrid").Append(wml.New(`<w:gridCol w:w="%s"/>`, strconv.Itoa(w)))
	}
	text := func(row, column int) string {
		if cells := rowOf(values, row); column < len(cells) {
			return cells[column].Text
		}
		return ""
	}
	for i := range values {
		row := wml.New("<w:tr/>")
		if i == 0 && len(values) > 1 {
			row.Properties().Put(wml.New("<w:tblHeader/>"))
		}
		for k, w := range widths {
			var c *wml.Elem
			if model != nil {
				c = f.cellLike(model.at(min(i, 1, len(model.rows)-1), min(k, model.width()-1)).Elem, text(i, k))
			} else {
				c = f.plainCell(text(i, k), i == 0 && len(values) > 1, figure.MatchString(text(max(i, 1), k)) && k > 0)
			}
			c.Properties().Drop("gridSpan", "hMerge", "vMerge")
			c.Properties().Put(wml.New(`<w:tcW w:w="%s" w:type="dxa"/>`, strconv.Itoa(w)))
			row.Append(c)
		}
		table.Append(row)
	}
	return table
}

// sides names the left and the right as this file does.
func (f *file) sides() [2]string {
	if f.strict() {
		return [2]string{"start", "end"}
	}
	return [2]string{"left", "right"}
}

func (f *file) plainCell(text string, heading, toTheRight bool) *wml.Elem {
	c := f.cellLike(nil, text)
	p := c.Child("p")
	p.Properties().Put(wml.New(`<w:spacing w:before="0" w:after="0"/>`))
	if toTheRight {
		p.Properties().PutVal("jc", f.sides()[1])
	}
	if run := p.Child("r"); heading && run != nil {
		run.Properties().Put(wml.New("<w:b/>"))
	}
	return c
}
