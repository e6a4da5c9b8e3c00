package splice

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"docket/parsers/doc"
	"docket/parsers/ooxml/ooxmltest"
	"docket/parsers/ops"
	"docket/parsers/shape/deck"
	"docket/parsers/shape/deck/deckedit"
	"docket/testdata/corpus"
)

func TestARealChartGrowsWithItsWorkbook(t *testing.T) {
	eachRealDeck(t, func(t *testing.T, data []byte, _ []deck.Place) {
		d := parse(t, data)
		var list []ops.Op
		for _, slide := range d.Slides {
			for shape := range slide.Walk() {
				op, ok := deckedit.ChartData(shape.Chart)
				if !ok {
					continue
				}
				seven := ops.Value{Value: doc.Value{Kind: doc.NumberValue, Text: "77"}}
				op.At, op.Categories.List = slide.Place(shape).Locator(), append(op.Categories.List, seven)
				for i := range op.Series {
					op.Series[i].Values.List = append(op.Series[i].Values.List, seven)
				}
				if !strings.Contains(shape.Chart.Kind, "pie") {
					op.Series = append(op.Series, ops.Series{Name: "More", Values: op.Series[0].Values})
				}
				list = append(list, op)
			}
		}
		for i, op := range list {
			after, err := editor.Apply(ops.Version{Data: data, Doc: d}, []ops.Op{op}, ops.Job{})
			if err != nil {
				if !strings.Contains(err.Error(), "only PowerPoint") && !strings.Contains(err.Error(), "another file") {
					t.Errorf("%s: %v", op.At, err)
				}
				continue
			}
			kept(t, fmt.Sprint("chart", i), after)
			if said := changesOf(t, data, after); len(said) == 0 || slices.ContainsFunc(said, func(s string) bool { return !strings.Contains(s, " was added") }) {
				t.Errorf("%s: got %q", op.At, said)
			}
		}
	})
}

func TestEditsMadeInPowerPointMerge(t *testing.T) {
	for _, name := range []string{"chart-added", "groups-added", "notes-added", "shape-added", "table-edit"} {
		base, edit := corpus.Read(t, "pairs", "pptx-"+name, "before.pptx"), corpus.Read(t, "pairs", "pptx-"+name, "after.pptx")
		const comment = `{'op':'comment','at':'slide:1','text':'Seen'}`
		data, said := merge(t, base, edit, do(t, base, comment))
		if expect(t, said); data != nil {
			expect(t, changesOf(t, edit, data), "add comment ana: Seen")
		}
	}
}

func TestSmartArtIsCarriedWithItsDrawing(t *testing.T) {
	with := corpus.Read(t, "pptx", "smartart.pptx")
	shapes := parse(t, with).Slides[0].Shapes
	diagram := shapes[slices.IndexFunc(shapes, func(s *deck.Shape) bool { return s.Kind == deck.KindSmartArt })]
	without := do(t, with, `{'op':'delete','at':'slide:1/shape:`+diagram.ID+`'}`)
	if a, b := len(ooxmltest.Unzip(t, with)), len(ooxmltest.Unzip(t, without)); b > a-5 {
		t.Errorf("%d parts are left of %d", b, a)
	}
	again, left, err := editor.Replay(without, with)
	if err != nil || left != nil {
		t.Fatal(left, err)
	}
	expect(t, changesOf(t, with, again))
}
