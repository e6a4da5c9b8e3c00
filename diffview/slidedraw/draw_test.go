package slidedraw

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"math"
	"path/filepath"
	"strings"
	"testing"

	"docket/diffview/styled"
	"docket/parsers/format/pptx"
	charts "docket/parsers/ooxml/chart"
	"docket/parsers/ooxml/ooxmltest"
	"docket/parsers/sample/pptxwrite"
	"docket/parsers/shape/deck"
	"docket/testdata/corpus"
	"docket/themes"
)

var black = color.NRGBA{A: 255}

// page has ten points to a cell across, and twenty down, when drawn at 40 by 12.
func page(shapes ...*deck.Shape) *deck.Slide {
	return &deck.Slide{Size: deck.Point{X: 400, Y: 240}, Shapes: shapes}
}

func worded(text string, x, y, width, height float64) *deck.Shape {
	return &deck.Shape{Placed: true, Frame: deck.Frame{X: x, Y: y, Width: width, Height: height},
		Paragraphs: []deck.Paragraph{{Text: text, Runs: []deck.Run{{Len: len(text), Color: black}}}}}
}

func text(lines []styled.Line) string {
	rows := make([]string, len(lines))
	for i, l := range lines {
		rows[i] = strings.TrimRight(l.String(), " ")
	}
	return strings.TrimRight(strings.Join(rows, "\n"), "\n")
}

func expect(t *testing.T, got []styled.Line, want string) {
	t.Helper()
	if "\n"+text(got) != want {
		t.Errorf("got\n%s\nwant%s", text(got), want)
	}
}

func TestShapesStandWhereTheyAreAndOutlinesJoin(t *testing.T) {
	upper, lower := worded("Upper", 100, 20, 80, 20), worded("Lower and longer", 100, 60, 80, 20)
	expect(t, Draw(page(upper, lower), 40, 12, []Mark{{Shape: upper, Sign: '~'}, {Shape: lower, Sign: '+'}}), `
         ┏~━━━━━━━┓
         ┃Upper   ┃
         ┣+━━━━━━━┫
         ┃Lower a…┃
         ┗━━━━━━━━┛`)
	if slide := page(upper, lower); ShapeAt(slide, 40, 12, image.Pt(12, 3)) != lower || ShapeAt(slide, 40, 12, image.Pt(2, 3)) != nil {
		t.Error("a cell leads to the wrong shape")
	}
}

func TestAnOutlineNeverStrikesThroughText(t *testing.T) {
	upper, lower := worded("Upper", 100, 0, 80, 20), worded("Two short rows", 100, 20, 100, 40)
	expect(t, Draw(page(upper, lower), 40, 12, []Mark{{Shape: lower, Sign: '~', Cursor: true}}), `
          Upper
         ~Two short ║
         ║rows      ║`)
}

func TestAShapeOffTheSlideIsMarkedAtTheEdge(t *testing.T) {
	off := worded("secret", -500, 20, 80, 20)
	expect(t, Draw(page(off), 40, 12, []Mark{{Shape: off, Sign: '!'}}), "\n!\n┃\n┃")
}

func TestCoveredTextIsNotDrawn(t *testing.T) {
	cover := &deck.Shape{Placed: true, Frame: deck.Frame{Width: 400, Height: 240}, Style: deck.Style{Fill: deck.Fill{Color: black}}}
	if got := text(Draw(page(worded("under", 0, 40, 80, 20), cover, worded("over", 100, 40, 80, 20)), 40, 12, nil)); strings.Contains(got, "under") || !strings.Contains(got, "over") {
		t.Errorf("got\n%s", got)
	}
}

func TestAPictureKeepsItsColoursAndTurns(t *testing.T) {
	img := image.NewNRGBA(image.Rect(0, 0, 2, 1))
	img.Set(0, 0, color.NRGBA{R: 255, A: 255})
	img.Set(1, 0, color.NRGBA{B: 255, A: 255})
	var b bytes.Buffer
	if err := png.Encode(&b, img); err != nil {
		t.Fatal(err)
	}
	for flipped, want := range map[bool]themes.Color{false: {R: 255}, true: {B: 255}} {
		picture := &deck.Shape{Placed: true, Frame: deck.Frame{Width: 200, Height: 240, FlipH: flipped}}
		picture.Style.Fill.Image = &deck.Image{Read: func() ([]byte, error) { return b.Bytes(), nil }}
		Draw(page(picture), 40, 12, nil)[5].Cut(2, 3).Restyle(func(s themes.Style) themes.Style {
			if s.Paint.Fore != want {
				t.Errorf("flipped %v: got %v, want %v", flipped, s.Paint.Fore, want)
			}
			return s
		})
	}
}

func chartOf(values ...float64) *deck.Shape {
	s := &deck.Shape{Placed: true, Frame: deck.Frame{Width: 120, Height: 100}, Table: &deck.Table{Rows: make([]deck.Row, len(values)+1)},
		Chart: &charts.Chart{Series: []charts.Series{{Column: 1, Values: charts.Data{Numbers: values}, Colors: []color.NRGBA{black}}}}}
	for i := range s.Table.Rows {
		s.Table.Rows[i].Cells = []deck.Cell{{Paragraphs: []deck.Paragraph{{Text: string(rune('A' + i - 1))}}}, {}}
	}
	return s
}

func TestBarsShareAScaleWithTheOtherVersion(t *testing.T) {
	chart := chartOf(2, math.NaN(), 3)
	expect(t, Draw(page(chart), 40, 12, nil), `
         ██
 ▅▅      ██
 ██      ██
 ██      ██
 A   B   C`)
	if got := text(Draw(page(chart), 40, 12, []Mark{{Shape: chart, Scale: chartOf(1, 1, 6)}})); strings.Count(got, "█") != 6 {
		t.Errorf("beside a bar of 6, got\n%s", got)
	}
}

func drawAll(t *testing.T, d *deck.Deck) {
	for _, slide := range d.Slides {
		var marks []Mark
		for shape := range slide.Walk() {
			marks = append(marks, Mark{Shape: shape, Sign: '~', Scale: shape, Cursor: len(marks) == 1})
		}
		for _, size := range []image.Point{{1, 1}, {28, 8}, {70, 20}} {
			lines := Draw(slide, size.X, size.Y, marks)
			for _, l := range lines {
				if len(lines) != size.Y || l.Width() != size.X {
					t.Fatalf("slide %d is not %v:\n%s", slide.Number, size, text(lines))
				}
			}
		}
	}
}

func TestRealSlidesFillTheirFrames(t *testing.T) {
	paths, _ := filepath.Glob(corpus.Path(t, "pptx", "*.pptx"))
	for _, path := range paths {
		if d, err := pptx.Parse(corpus.Read(t, "pptx", filepath.Base(path))); err == nil {
			drawAll(t, d)
		}
	}
}

func FuzzDraw(f *testing.F) {
	const slidePart, chartPart = "ppt/slides/slide1.xml", "ppt/charts/chart1.xml"
	base := ooxmltest.Unzip(f, pptxwrite.Deck{Slides: []pptxwrite.Slide{{
		Title: "東京", Bullets: []string{"a", "\tb"}, Figures: []pptxwrite.Figure{{Value: "1", Label: "x"}}, Table: [][]string{{"a", "b"}, {"1", "2"}},
		Chart: &pptxwrite.Chart{Categories: []string{"x", "y"}, Series: []pptxwrite.Series{{Name: "s", Values: []float64{1, -2}}, {Name: "t", Values: []float64{1e308, 0}}}},
	}}}.Bytes())
	for _, kind := range []string{"bar", "line", "area", "pie", "scatter"} {
		for _, grouping := range []string{"clustered", "stacked", "percentStacked"} {
			f.Add(base[slidePart], strings.NewReplacer("barChart", kind+"Chart", "clustered", grouping).Replace(base[chartPart]))
		}
		f.Add(base[slidePart], strings.NewReplacer("barChart", kind+"Chart", "c:val>", "c:other>").Replace(base[chartPart]))
	}
	f.Add(strings.ReplaceAll(base[slidePart], `cx="`, `cx="99999999999`), strings.ReplaceAll(base[chartPart], `val="col"`, `val="bar"`))
	f.Fuzz(func(t *testing.T, slide, chart string) {
		if d, err := pptx.Parse(base.With(slidePart, slide).With(chartPart, chart).Zip(t)); err == nil {
			drawAll(t, d)
		}
	})
}
