package splice

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"docket/parsers/doc"
	"docket/parsers/format/pptx"
	"docket/parsers/ooxml/ooxmltest"
	"docket/parsers/ops"
	"docket/parsers/ops/opstest"
	"docket/parsers/sample/pptxwrite"
	"docket/parsers/shape/deck"
	"docket/parsers/shape/deck/deckdiff"
	"docket/testdata/corpus"
)

const (
	firstSlide = "ppt/slides/slide1.xml"
	bullets    = "slide:2/shape:3"
	table      = "slide:3/shape:4"
	aside      = "slide:1/shape:40"
)

type slides = []pptxwrite.Slide

var unedited = sync.OnceValue(func() []byte { return written(func(s slides) slides { return s }) })

func board(edit func(slides) slides) []byte {
	if edit == nil {
		return unedited()
	}
	return written(edit)
}

func written(edit func(slides) slides) []byte {
	s := slides{
		{ID: 256, Title: "Board update", Subtitle: "October"},
		{ID: 257, Title: "Outlook", Bullets: []string{"Revenue up 8%", "\tled by renewals", "Churn flat"}, Notes: "Pause here.",
			Figures: []pptxwrite.Figure{{Value: "412k", Label: "Revenue"}},
			Chart:   &pptxwrite.Chart{Categories: []string{"Q3"}, Series: []pptxwrite.Series{{Name: "Sales", Values: []float64{412}}}}},
		{ID: 258, Title: "Costs", Table: [][]string{{"Item", "Units", "Cost"}, {"Hosting", "12", "18,400"}, {"Licences", "", "46,800"}}},
	}
	return pptxwrite.Deck{Slides: edit(s)}.Bytes()
}

var oneSlide = sync.OnceValue(func() []byte { return written(func(s slides) slides { return s[:1] }) })

// withAside is the first slide alone, with a shape that has some content.
func withAside(t testing.TB, content string) []byte {
	shape := `<p:sp><p:nvSpPr><p:cNvPr id="40" name="Aside"/></p:nvSpPr><p:spPr/>` + content + `</p:sp></p:spTree>`
	return ooxmltest.Unzip(t, oneSlide()).Replace(t, firstSlide, "</p:spTree>", shape).Zip(t)
}

func parse(t testing.TB, data []byte) *deck.Deck {
	t.Helper()
	d, err := pptx.Parse(data)
	if err != nil {
		t.Fatal(err)
	}
	return d
}

func read(t testing.TB, data []byte, locator string) string {
	t.Helper()
	place, _ := parse(t, data).Find(locator)
	return place.Shape.Text()
}

var editor = Editor()

func setAll(data []byte, assignments []doc.Assignment) ([]byte, error) {
	d, err := editor.Parse(data)
	if err != nil {
		return nil, err
	}
	var list []ops.Op
	for _, a := range assignments {
		list = append(list, ops.Op{Kind: ops.Write, At: a.Locator, Value: &ops.Value{Value: a.Value}, Short: true})
	}
	return editor.Apply(ops.Version{Data: data, Doc: d}, list, ops.Job{})
}

// do applies operations that must succeed. They may be written with ' for ".
func do(t testing.TB, data []byte, objects ...string) []byte {
	t.Helper()
	result, err := attempt(ops.Job{Author: "ana"}, data, objects...)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

// attempt gives each operation that cites a file a small picture.
func attempt(job ops.Job, data []byte, objects ...string) ([]byte, error) {
	list, err := opstest.Parse(strings.Split(strings.ReplaceAll(strings.Join(objects, "\x00"), "'", `"`), "\x00")...)
	if err != nil {
		return nil, err
	}
	for i := range list {
		if list[i].From != "" {
			list[i].Source = &ops.Source{Path: list[i].From, Data: logo()}
		}
	}
	v := ops.Version{Data: data}
	if data != nil {
		if v.Doc, err = editor.Parse(data); err != nil {
			return nil, err
		}
	}
	return editor.Apply(v, list, job)
}

var logo = sync.OnceValue(func() []byte {
	picture := image.NewRGBA(image.Rect(0, 0, 200, 100))
	draw.Draw(picture, picture.Rect, image.NewUniform(color.RGBA{R: 200, G: 80, B: 60, A: 255}), image.Point{}, draw.Src)
	var b bytes.Buffer
	_ = png.Encode(&b, picture) // A buffer takes all.
	return b.Bytes()
})

func setOne(data []byte, locator, value string) ([]byte, error) {
	return setAll(data, []doc.Assignment{{Locator: locator, Value: doc.Value{Text: value}}})
}

// set also checks that the place then reads as the value.
func set(t testing.TB, data []byte, locator, value string) []byte {
	t.Helper()
	result, err := setOne(data, locator, value)
	if err != nil {
		t.Fatal(err)
	}
	if got := read(t, result, locator); got != value {
		t.Fatalf("%s reads %q, want %q", locator, got, value)
	}
	return result
}

// told lists the place of each change, then all else that a comparison says.
func told(t testing.TB, before, after []byte) []string {
	diff := deckdiff.Compare(parse(t, before), parse(t, after))
	var said []string
	for c := range diff.Changes() {
		said = append(said, fmt.Sprint(c.What, " ", c.Locator))
	}
	for _, u := range diff.Unseen() {
		said = append(said, u.Why)
	}
	for _, n := range diff.Notes() {
		said = append(said, n.Detail)
	}
	return said
}

func changedParts(t testing.TB, before, after []byte) []string {
	a, b := ooxmltest.Unzip(t, before), ooxmltest.Unzip(t, after)
	all := maps.Clone(a)
	maps.Copy(all, b)
	return slices.DeleteFunc(slices.Sorted(maps.Keys(all)), func(name string) bool { return a[name] == b[name] })
}

func expect(t testing.TB, got []string, want ...string) {
	t.Helper()
	if !slices.Equal(got, want) {
		t.Errorf("got:\n%s\nwant:\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"))
	}
}

// eachRealDeck runs a test on each deck of the corpus that opens, with the places of
// its text that is not in a chart or a comment.
func eachRealDeck(t *testing.T, test func(t *testing.T, data []byte, places []deck.Place)) {
	paths, _ := filepath.Glob(corpus.Path(t, "pptx", "*.pptx"))
	for _, path := range paths {
		data := corpus.Read(t, "pptx", filepath.Base(path))
		d, err := pptx.Parse(data)
		if err != nil {
			continue
		}
		var places []deck.Place
		for _, slide := range d.Slides {
			for shape := range slide.Walk() {
				if shape.HasText() && shape.Kind != deck.KindChart {
					places = append(places, slide.Place(shape))
				}
			}
			if slide.Notes.HasText() {
				places = append(places, slide.Place(slide.Notes))
			}
		}
		t.Run(filepath.Base(path), func(t *testing.T) {
			t.Parallel()
			test(t, data, places)
		})
	}
}
