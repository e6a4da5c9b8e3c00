package kit

import (
	"strings"
	"testing"

	"docket/diffview/styled"
	"docket/themes"

	"github.com/charmbracelet/lipgloss"
	"github.com/charmbracelet/x/ansi"
)

func testEnv() *Env { return &Env{Theme: themes.New(true, themes.TrueColor), Wide: true} }

func plain(texts ...string) (lines []styled.Line) {
	for _, text := range texts {
		lines = append(lines, styled.Plain(text))
	}
	return lines
}

// requireFrame compares a frame's text, and requires that its rows are all of one width.
func requireFrame(t *testing.T, frame, want string) {
	t.Helper()
	for y, row := range strings.Split(frame, "\n") {
		if lipgloss.Width(row) != lipgloss.Width(frame) {
			t.Errorf("row %d has %d cells of %d", y, lipgloss.Width(row), lipgloss.Width(frame))
		}
	}
	if got := ansi.Strip(frame); got != strings.TrimPrefix(want, "\n") {
		t.Errorf("got\n%s\nwant%s", got, want)
	}
}

func TestRulesAreJoinedToTheBorders(t *testing.T) {
	panes, none := Panes{List: 6, Page: 14, theme: testEnv().Theme}, styled.Line{}
	list := []Row{{Line: styled.Plain("中文 and more")}, Rule(none, none, 6), Rule(none, none, 6)}
	page := []Row{Rule(styled.Plain("a"), styled.Plain("b"), 14), Rule(styled.Plain("long name"), styled.Plain("b"), 14), {Line: styled.Plain("\x1b[2J")}}
	requireFrame(t, panes.Frame(6, list, page), `
┌──────┬──────────────┐
│中文 …├─ a ────── b ─┤
├──────┼─ long name ──┤
├──────┤‹ESC›[2J      │
│      │              │
└──────┴──────────────┘`)
}

func TestANarrowScreenHasOnePane(t *testing.T) {
	for _, c := range []struct {
		width      int
		page       bool
		list, pane int
	}{{80, false, 78, 0}, {80, true, 0, 78}, {110, true, 29, 78}, {160, true, 32, 125}, {300, true, 40, 257}, {160, false, 158, 0}} {
		if got := (&Env{Wide: c.width >= WideFrom}).SplitPanes(c.width, c.page); got.List != c.list || got.Page != c.pane {
			t.Errorf("%+v: got %d and %d", c, got.List, got.Page)
		}
	}
}

func TestADialogCoversHalfOfAWideGlyphWithASpace(t *testing.T) {
	env := testEnv()
	row := strings.Repeat("中", 9)
	box := env.Box("Hi", styled.Plain("ok"), 12, 3, PaddedRows(styled.Plain("text")))
	requireFrame(t, Overlay(Text(env.Theme, 18, plain(row, row, row, row, row)...), box, lipgloss.Center), `
中中中中中中中中中
中 ┌─ Hi ─────┐ 中
中 │ text     │ 中
中 └───── ok ─┘ 中
中中中中中中中中中`)
}

func TestHelpShowsOnlyWholeHints(t *testing.T) {
	hints := []Hint{{"a", "approve"}, {"", "has no key"}, {"r", "reject"}, {"s", "send \x1bback"}}
	for width := 4; width < 60; width++ {
		want := ""
		for _, longer := range []string{" a approve", " a approve  r reject", " a approve  r reject  s send ‹ESC›back"} {
			if lipgloss.Width(longer) <= width {
				want = longer
			}
		}
		if got := strings.TrimRight(ansi.Strip(Help(testEnv().Theme, width, hints...)), " "); got != want {
			t.Errorf("in %d cells: got %q, want %q", width, got, want)
		}
	}
}

func TestADialogLeavesEveryRowItsWidth(t *testing.T) {
	theme := testEnv().Theme
	for _, glyph := range strings.Fields("中 🙂 ☰ कि क्षि กำ e\u0301 1\ufe0f\u20e3 👨\u200d👩\u200d👧") {
		for shift := range 4 {
			row := Text(theme, 30, styled.Plain(strings.Repeat(" ", shift)+strings.Repeat(glyph, 30)))
			got := Overlay(row, "[dialog]", lipgloss.Top)
			if before, _, _ := strings.Cut(got, "[dialog]"); lipgloss.Width(before) != 11 || lipgloss.Width(styled.Pin(got)) != 30 {
				t.Errorf("over %q: %q", glyph, ansi.Strip(got))
			}
		}
	}
}
