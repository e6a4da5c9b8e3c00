package themes

import "testing"

func TestPaintAtEachDepth(t *testing.T) {
	red, white := Color{200, 30, 30}, Color{255, 255, 255}
	for _, c := range []struct {
		depth        Depth
		mode         PaintMode
		start, cover string
	}{
		{TrueColor, PaintPixels, "\x1b[38;2;200;30;30;48;2;255;255;255m", "▀"},
		{Colors256, PaintPixels, "\x1b[38;5;160;48;5;231m", "▀"},
		{Colors16, PaintPixels, "\x1b[31;107m", "▀"},
		{Mono, PaintPixels, "", "▄"},
		{None, PaintPixels, "", ""},
		{Colors256, PaintHalfBlocks, "\x1b[38;5;160;48;5;231m", "▀"},
		{Colors16, PaintHalfBlocks, "", ""},
		{Colors256, PaintText, "\x1b[38;5;160;48;5;231m", ""},
		{Colors16, PaintText, "", ""},
	} {
		theme, style := New(true, c.depth), Style{Paint: Paint{c.mode, red, white}}
		if got, cover := start(theme, style), theme.Cover(style); got != c.start || cover != c.cover {
			t.Errorf("depth %d, mode %d: got %q and %q, want %q and %q", c.depth, c.mode, got, cover, c.start, c.cover)
		}
	}
}

func TestAPaperShowsThroughLettering(t *testing.T) {
	theme := New(true, TrueColor)
	if got, want := start(theme, Style{Paper: Match, Paint: Paint{Mode: PaintText}}), start(theme, Style{Paper: Match}); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestShadingFollowsTheBackground(t *testing.T) {
	var black Color
	if onLight, onDark := Shading(black, black, false), Shading(black, black, true); onLight != "█" || onDark != " " {
		t.Errorf("black is %q on light and %q on dark", onLight, onDark)
	}
}

func TestGreysKeepToTheRamp(t *testing.T) {
	for c, want := range map[Color]int{{0, 0, 0}: 16, {128, 128, 128}: 244, {238, 238, 238}: 255, {255, 255, 255}: 231, {0, 95, 255}: 27} {
		if got := c.of256(); got != want {
			t.Errorf("%v: got %d, want %d", c, got, want)
		}
	}
}
