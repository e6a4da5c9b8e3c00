package deckedit

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"docket/parsers/doc"
	"docket/parsers/ooxml/chart"
	"docket/parsers/ops"
	"docket/parsers/shape/deck"
)

// CutCells parts a locator such as slide:3/shape:7!4:4 into the table's and that of the cells, which is "" if there is none.
func CutCells(locator string) (head, cells string) {
	head, cells, _ = strings.Cut(locator, "!")
	return head, strings.TrimSpace(cells)
}

// SlideNumber reads a locator such as slide:3.
func SlideNumber(locator string) (int, bool) {
	digits, isSlide := strings.CutPrefix(strings.ToLower(strings.TrimSpace(locator)), "slide:")
	n, err := strconv.ParseUint(digits, 10, 31)
	return int(n), isSlide && err == nil
}

// Find is deck.Deck.Find for a locator that may name cells, or notes that are empty.
func Find(d *deck.Deck, locator string) (deck.Place, error) {
	head, _ := CutCells(locator)
	head, isNotes := strings.CutSuffix(head, "/notes")
	place, err := d.Find(head)
	if err == nil && isNotes {
		place.Shape = notesOrEmpty(place.Slide)
	}
	return place, err
}

// LayoutIn returns a deck's version of a layout, or nil.
func LayoutIn(d *deck.Deck, layout *deck.Template) *deck.Template {
	if i := slices.IndexFunc(d.Templates, func(t *deck.Template) bool { return layout != nil && t.Key == layout.Key }); i >= 0 {
		return d.Templates[i]
	}
	return nil
}

// ChartData returns the operation, with no place, that gives a chart the data and the title that it has.
func ChartData(c *chart.Chart) (op ops.Op, ok bool) {
	if c == nil || len(c.Series) == 0 || len(c.Series[0].Categories.Texts) == 0 {
		return op, false
	}
	length := 0
	for _, s := range c.Series {
		length = max(length, len(s.Categories.Texts), len(s.Values.Texts))
	}
	list := func(data chart.Data) ops.Data {
		values := slices.Repeat([]ops.Value{{Value: doc.Value{Kind: doc.EmptyValue}}}, length)
		for i, text := range data.Texts {
			if i < len(data.Numbers) && !math.IsNaN(data.Numbers[i]) {
				values[i].Value = doc.Value{Kind: doc.NumberValue, Text: strconv.FormatFloat(data.Numbers[i], 'f', -1, 64)}
			} else if text != "" {
				values[i].Value = doc.Value{Text: text}
			}
		}
		return ops.Data{List: values}
	}
	op = ops.Op{Kind: ops.Chart, Title: new(c.Title), Categories: new(list(c.Series[0].Categories))}
	for _, s := range c.Series {
		op.Series = append(op.Series, ops.Series{Name: s.Name, Values: list(s.Values)})
	}
	return op, true
}

func slideAt(index int) string { return "slide:" + strconv.Itoa(index+1) }

// on is the locator that a shape has on the slide at an index.
func on(index int, shape *deck.Shape) string {
	return (&deck.Slide{Number: index + 1}).Place(shape).Locator()
}

// parents has the group around each shape of a slide, or nil.
func parents(s *deck.Slide) map[*deck.Shape]*deck.Shape {
	of := map[*deck.Shape]*deck.Shape{}
	for shape := range cmp.Or(s, &deck.Slide{}).Walk() {
		for _, child := range shape.Children {
			of[child] = shape
		}
	}
	return of
}
