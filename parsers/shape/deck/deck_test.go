package deck_test

import (
	"errors"
	"image/color"
	"slices"
	"testing"

	"docket/parsers/doc"
	"docket/parsers/hidden"
	"docket/parsers/shape/deck"
	"docket/parsers/shape/deck/decktest"
)

func TestALocatorNamesASlideOrWhatIsOnIt(t *testing.T) {
	d := decktest.Deck("a:One", "b:Two")
	if place, err := d.Find(" Slide:2/SHAPE:2"); err != nil || place.Locator() != "slide:2/shape:2" || place.Shape.Text() != "Two" {
		t.Errorf("got %+v, %v", place, err)
	}
	for locator, want := range map[string]error{
		"slide:3": doc.ErrNoPlace, "slide:1/shape:9": doc.ErrNoPlace, "slide:1/notes": doc.ErrNoPlace, "page:1": doc.ErrBadLocator, "slide:1/title": doc.ErrBadLocator,
	} {
		if _, err := d.Find(locator); !errors.Is(err, want) {
			t.Errorf("%s: got %v", locator, err)
		}
	}
}

func TestTextThatAnAudienceWouldMissIsLabelled(t *testing.T) {
	black, white := color.NRGBA{A: 255}, color.NRGBA{R: 255, G: 255, B: 255, A: 255}
	cover := func(slide *deck.Slide, text *deck.Shape) {
		slide.Shapes = append(slide.Shapes, &deck.Shape{Placed: true, Frame: text.Frame, Style: deck.Style{Fill: deck.Fill{Color: black}}})
	}
	for name, c := range map[string]struct {
		change func(*deck.Slide, *deck.Shape)
		want   hidden.Reason
		labels []string
	}{
		"plain":    {func(*deck.Slide, *deck.Shape) {}, "", nil},
		"off":      {func(_ *deck.Slide, s *deck.Shape) { s.Frame.X = 700 }, hidden.OffPage, []string{"hidden", "off-slide"}},
		"tiny":     {func(_ *deck.Slide, s *deck.Shape) { s.Paragraphs[0].Runs[0].Size = 2 }, hidden.Small, []string{"hidden"}},
		"white":    {func(_ *deck.Slide, s *deck.Shape) { s.Paragraphs[0].Runs[0].Face.Inks[0] = white }, hidden.Faint, []string{"hidden"}},
		"covered":  {cover, hidden.Covered, []string{"hidden"}},
		"animated": {func(slide *deck.Slide, s *deck.Shape) { cover(slide, s); slide.Shapes[1].Animated = true }, "", nil},
	} {
		d := decktest.Deck("a:Small print")
		slide, text := d.Slides[0], d.Slides[0].Shapes[0]
		slide.Background.Color, text.Paragraphs[0].Runs[0].Face = white, &deck.Face{Inks: []color.NRGBA{black}}
		c.change(slide, text)
		slide.FindObscured()
		all, _ := d.Select("")
		if record := slices.Collect(all.Records)[0]; text.Obscured != c.want || !slices.Equal(record.Labels, c.labels) {
			t.Errorf("%s: it is %q, and labelled %v", name, text.Obscured, record.Labels)
		}
	}
}

func TestAMoveIsSaidInCentimetresAndRoundingIsNone(t *testing.T) {
	const cm = 72 / 2.54
	from := deck.Frame{Width: 4 * cm, Height: 3 * cm}
	if got := from.MoveTo(deck.Frame{Y: 2 * cm, Width: 6 * cm, Height: 3 * cm}); got != "moved 2 cm down, and resized from 4 × 3 cm to 6 × 3 cm" {
		t.Errorf("got %q", got)
	}
	if !from.Same(deck.Frame{X: 0.1, Width: 4 * cm, Height: 3 * cm, Angle: 360}) {
		t.Error("a tenth of a point, or a whole turn, is a move")
	}
}
