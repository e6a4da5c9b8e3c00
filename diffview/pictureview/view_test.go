package pictureview

import (
	"image"
	"image/draw"
	"slices"
	"strings"
	"testing"

	"docket/diffview/styled"
	"docket/diffview/view"
	"docket/parsers/shape/picture"
)

func page(size image.Point, patches ...image.Rectangle) *picture.Picture {
	img := image.NewRGBA(image.Rectangle{Max: size})
	draw.Draw(img, img.Rect, image.White, image.Point{}, draw.Src)
	for _, p := range patches {
		draw.Draw(img, p, image.Black, image.Point{}, draw.Src)
	}
	return picture.FromImage(img)
}

func twoRegions() *picture.Diff {
	size, kept := image.Pt(200, 100), image.Rect(10, 60, 50, 90)
	return picture.Compare(page(size, kept), page(size, kept, image.Rect(150, 30, 170, 50), image.Rect(100, 80, 101, 81)))
}

func text(lines []styled.Line) string {
	var b strings.Builder
	for _, l := range lines {
		b.WriteString(strings.TrimRight(l.String(), " ") + "\n")
	}
	return b.String()
}

func TestRegionsAreBoxedAndWalked(t *testing.T) {
	v := New(twoRegions())
	v.Layout(60, 11, view.Options{})
	want := ` ~ 2% of the pixels differ, in 2 regions.
   Region 1 is on the right (20 × 20 from x 150, y 30).
 ┌ before · 200 × 100 ──────┐ ┌ after · 200 × 100 ───────┐
 │                          │ │                          │
 │                  ┏━━━━┓  │ │                  ┏━━━━┓  │
 │                  ┃    ┃  │ │                  ┃▓██░┃  │
 │                  ┃    ┃  │ │                  ┃▀▀▀░┃  │
 │ ▓▓▓▓▓▒     ┌─┐   ┗━━━━┛  │ │ ▓▓▓▓▓▒     ┌─┐   ┗━━━━┛  │
 │ ▓████▓     │ │           │ │ ▓████▓     │ │           │
 │ ▀▀▀▀▀▀     └─┘           │ │ ▀▀▀▀▀▀     └─┘           │
 └──────────────────────────┘ └──────────────────────────┘
`
	if got := text(v.Render(true)); got != want {
		t.Errorf("got\n%s", got)
	}
	if !v.Move(view.NextChange) || v.Move(view.NextChange) || v.Unfold() != nil {
		t.Error("there are two regions, and each has a close-up")
	}
	got := text(v.Render(true))
	if at, total := v.Position(); at != 2 || total != 2 || !strings.Contains(got, "after · close-up") || !strings.Contains(got, "█") {
		t.Errorf("at %d of %d; a single pixel should show in\n%s", at, total, got)
	}
}

func TestAPipeGetsWords(t *testing.T) {
	want := "~ 2% of the pixels differ, in 2 regions.\n  Region 1 is on the right (20 × 20 from x 150, y 30).\n" +
		"  Region 2 is at the bottom (1 × 1 from x 100, y 80).\n  before · 200 × 100\n  after · 200 × 100\n"
	if got := text(slices.Collect(New(twoRegions()).Print(0, view.Options{}))); got != want {
		t.Errorf("got\n%s", got)
	}
}

func TestFramesFitAtAnySize(t *testing.T) {
	thin, dot := page(image.Pt(2, 300)), page(image.Pt(1, 1))
	corner := picture.Compare(thin, page(thin.Size(), image.Rect(1, 299, 2, 300)))
	for _, d := range []*picture.Diff{twoRegions(), corner, picture.Compare(thin, dot), picture.Compare(nil, dot), picture.Compare(thin, nil), picture.Compare(dot, dot)} {
		v := New(d)
		for _, width := range []int{1, 2, 5, 8, 9, 31, 78} {
			for _, height := range []int{1, 3, 4, 11, 27} {
				v.Layout(width, height, view.Options{})
				_ = v.Unfold()
				if lines := v.Render(true); len(lines) != height || slices.ContainsFunc(lines, func(l styled.Line) bool { return l.Width() != width }) {
					t.Fatalf("not %d×%d:\n%s", width, height, text(lines))
				}
				if lines := Pair(d, width, height); len(lines) > height || slices.ContainsFunc(lines, func(l styled.Line) bool { return l.Width() > width }) {
					t.Fatalf("more than %d×%d:\n%s", width, height, text(lines))
				}
			}
		}
	}
}
