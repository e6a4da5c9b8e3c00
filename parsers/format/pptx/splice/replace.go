package splice

import (
	"fmt"
	"strings"

	"docket/parsers/doc"
	"docket/parsers/ops"
	"docket/parsers/shape/deck"
	"docket/parsers/shape/deck/deckedit"
	"docket/parsers/sheet/formula"
)

// A holder is a shape, or one cell of a table, that a replacement may be made in.
type holder struct {
	place
	cell *deck.Cell
}

// replace passes over comments, which are other people's words.
func (d *draft) replace(op ops.Op) error {
	var within []place
	if op.At != "" {
		at, err := d.find(op.At)
		if err != nil {
			return err
		} else if at.Shape != nil && at.Shape.Kind == deck.KindComments {
			return op.NotFor("a slide, a shape, cells or the notes")
		}
		within = []place{at}
	} else {
		for i, s := range d.slides {
			model := d.model(i, true)
			if s.text == nil {
				s.text = new(model.Text())
			}
			if strings.Contains(*s.text, op.Find) {
				within = append(within, place{Place: model.Place(nil), slide: s})
			}
		}
	}
	matches, err := ops.Matches(d.job, op, func(yield func(holder, doc.Record) bool) {
		for _, at := range within {
			if !d.holders(at, yield) {
				return
			}
		}
	})
	for _, m := range matches {
		switch at := m.In.place; {
		case m.In.cell != nil:
			err = d.rewriteAll(at.slide, deckedit.SetCell(at.Place, *m.In.cell, m.Text))
		case at.Shape.Kind == deck.KindChart:
			err = d.replaceInChart(op, at, len(m.Starts))
		default:
			err = d.setText(at, m.Text)
		}
		if err != nil {
			break
		}
	}
	return err
}

func (d *draft) holders(within place, yield func(holder, doc.Record) bool) bool {
	visit := func(shape *deck.Shape, _ int) bool {
		if !shape.HasText() {
			return true
		}
		at := place{within.Slide.Place(shape), within.slide, within.cells}
		var record doc.Record
		at.Records(func(r doc.Record) bool { record = r; return false })
		if shape.Kind != deck.KindTable || d.job.Withholds(record) {
			return yield(holder{place: at}, record)
		}
		area := at.area()
		for y := area.Top; y <= area.Bottom; y++ {
			for x := area.Left; x <= area.Right; x++ {
				cell := &shape.Table.Rows[y].Cells[x]
				if !yield(holder{at, cell}, doc.Record{Locator: record.Locator + "!" + formula.CellAt(y, x).String(), Text: cell.Text(), Labels: record.Labels}) {
					return false
				}
			}
		}
		return true
	}
	if within.Shape != nil {
		return deck.Walk([]*deck.Shape{within.Shape}, 0, visit)
	}
	return deck.Walk(within.Slide.Shapes, 0, visit) && visit(within.Slide.Notes, 0)
}

// replaceInChart changes a chart's title, and the names of its series and categories.
func (d *draft) replaceInChart(op ops.Op, at place, matches int) error {
	data, ok := deckedit.ChartData(at.Shape.Chart)
	change := func(text *string) {
		matches -= strings.Count(*text, op.Find)
		*text = strings.ReplaceAll(*text, op.Find, *op.With)
	}
	if ok {
		change(data.Title)
		for i := range data.Series {
			change(&data.Series[i].Name)
		}
		for i := range data.Categories.List {
			if v := &data.Categories.List[i]; v.Kind != doc.NumberValue {
				change(&v.Text)
			}
		}
	}
	if !ok || matches != 0 {
		return fmt.Errorf(`the text is also in the data of the chart at %s. Change that with the operation chart, and give replace an "at" elsewhere`, at.Locator())
	}
	return d.setChart(at, data)
}
