package textview

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"docket/diffview/view"
	"docket/parsers/shape/text"
	"docket/themes"
)

// threeChanges has line 10 changed, line 30 removed and a line added as line 50.
func threeChanges(t *testing.T, options view.Options) view.View {
	after := strings.NewReplacer("item 10.", "item ten.", "item 30.\n", "", "item 51.", "extra\nitem 51.").Replace(numbered(70))
	return open(t, numbered(70), after, 80, 12, options)
}

func inBothLayouts(t *testing.T, test func(t *testing.T, v view.View)) {
	t.Run("unified", func(t *testing.T) { test(t, threeChanges(t, view.Options{})) })
	t.Run("split", func(t *testing.T) { test(t, threeChanges(t, view.Options{Split: true})) })
}

func where(v view.View) string {
	change, total := v.Position()
	return fmt.Sprintf("%v %d/%d", v.Cursor(), change, total)
}

func TestWalkingTheChanges(t *testing.T) {
	inBothLayouts(t, func(t *testing.T, v view.View) {
		wantText(t, "opening", where(v), "{L10 false} 1/3")
		for _, c := range []struct {
			motion view.Motion
			moved  bool
			want   string
		}{
			{view.PrevChange, false, "{L10 false} 1/3"},
			{view.NextChange, true, "{L30 true} 2/3"},
			{view.NextChange, true, "{L50 false} 3/3"},
			{view.NextChange, false, "{L50 false} 3/3"},
			{view.Bottom, true, "{L54-70 false} 3/3"},
			{view.Down, false, "{L54-70 false} 3/3"},
			{view.PrevChange, true, "{L50 false} 3/3"},
			{view.HalfPageUp, true, "{L31 false} 2/3"},
			{view.NextSection, false, "{L31 false} 2/3"},
			{view.Top, true, "{L1-6 false} 0/3"},
			{view.NextChange, true, "{L10 false} 1/3"},
		} {
			if moved := v.Move(c.motion); moved != c.moved || where(v) != c.want {
				t.Fatalf("%+v: moved %v, to %s", c, moved, where(v))
			}
		}
	})
}

func TestUnfold(t *testing.T) {
	inBothLayouts(t, func(t *testing.T, v view.View) {
		v.Layout(80, 100, view.Options{})
		v.Move(view.Top)
		for _, folds := range []int{3, 0, 4} {
			if err := v.Unfold(); err != nil || strings.Count(screen(v), "⋯") != folds {
				t.Fatalf("want %d folds, got %v and\n%s", folds, err, screen(v))
			}
		}
	})
	for _, v := range []view.View{open(t, "a", "b", 80, 9, view.Options{}), NewSource(parse(t, numbered(50)), "a.txt")} {
		if err := v.Unfold(); !errors.Is(err, view.ErrNothingFolded) {
			t.Errorf("got %v", err)
		}
	}
}

func TestSelectAndClick(t *testing.T) {
	inBothLayouts(t, func(t *testing.T, v view.View) {
		v.Click(5, 1)
		wantText(t, "click", v.Cursor().Locator, "L7")
		v.Select(true)
		v.Move(view.NextChange)
		v.Move(view.NextChange)
		wantText(t, "range", where(v), "{L7-29 false} 2/3")
		v.Layout(120, 30, view.Options{Split: true, Wrap: true})
		wantText(t, "range at another size", where(v), "{L7-29 false} 2/3")
		wantIn(t, onPaper(v, themes.Selection), "item 7.", "item 29.")
		v.Select(false)
		wantText(t, "no range", where(v), "{L30 true} 2/3")
	})
}

func TestGoToAndMark(t *testing.T) {
	inBothLayouts(t, func(t *testing.T, v view.View) {
		v.Mark([]view.Anchor{{Locator: "L20"}, {Locator: "L30", Old: true}, {}, {Locator: "L999"}})
		v.Move(view.NextChange)
		if frame := screen(v); strings.Count(frame, "●") != 2 {
			t.Errorf("want a mark on a fold and on a line in\n%s", frame)
		}
		if !v.GoTo(view.Anchor{Locator: "L20-21"}) || v.GoTo(view.Anchor{Locator: "L71"}) {
			t.Error("GoTo must take the lines there are, and no others")
		}
		wantIn(t, cursorRow(t, v), "item 20.", "●")
		if lit := onPaper(v, themes.Selection); !strings.Contains(lit, "item 21.") || strings.Contains(lit, "item 22.") {
			t.Errorf("lit: %s", lit)
		}
		v.GoTo(view.Anchor{Locator: "L30", Old: true})
		wantText(t, "old line", where(v), "{L30 true} 2/3")
		v.Select(false)
		wantText(t, "lit", onPaper(v, themes.Selection), "")
	})
}

func TestSearch(t *testing.T) {
	inBothLayouts(t, func(t *testing.T, v view.View) {
		var visited []string
		for _, backward := range []bool{false, false, false, false, false, false, false, true} {
			v.Search("0.", backward)
			visited = append(visited, v.Cursor().Locator)
		}
		wantText(t, "matches", strings.Join(visited, " "), "L20 L30 L39 L49 L60 L70 L10 L70")
		for range 2 {
			if !v.Search("EXTRA", false) {
				t.Error("the only match was not found")
			}
		}
		wantText(t, "highlight", onPaper(v, themes.Match), "extra")
		if v.Search("absent", false) || v.Search("", false) || onPaper(v, themes.Match) != "" {
			t.Error("found or lit what is not there")
		}
	})
}

func TestSearchInsideAHugeLine(t *testing.T) {
	filler := strings.Repeat("İstanbul ", 20_000)
	line := filler + "needle one " + filler + "needle two " + filler
	v := open(t, line+"a", line+"b", 200, 10, view.Options{Split: true})
	for _, want := range []string{"needle one", "needle two"} {
		v.Search("Needle", false)
		wantIn(t, cursorRow(t, v), want)
	}
}

func TestScrollingSideways(t *testing.T) {
	start := strings.Repeat("word ", 40)
	v := open(t, start+"apple "+start+"end", start+"melon "+start+"end", 60, 4, view.Options{})
	wantIn(t, screen(v), "apple", "melon")
	for v.Move(view.Left) {
		wantIn(t, cursorRow(t, v), "…")
	}
	wantText(t, "the edge that hides the change", onPaper(v, themes.AddedWord), "…")
	for v.Move(view.Right) {
		wantIn(t, cursorRow(t, v), "…")
	}
	wantIn(t, cursorRow(t, v), "word end\n")
	v.Layout(60, 4, view.Options{Wrap: true})
	if v.Move(view.Right) || v.Move(view.Left) {
		t.Error("wrapped text scrolled sideways")
	}
}

func TestAWrappedLineOpensWithItsChangeInView(t *testing.T) {
	for words, want := range map[int]string{12: "- 1 ", 300: "apple"} {
		start := strings.Repeat("word ", words)
		v := open(t, start+"apple", start+"melon", 50, 12, view.Options{Wrap: true})
		wantIn(t, cursorRow(t, v), want)
		wantIn(t, screen(v), "apple")
	}
}

func TestTallTextIsReadInFullAndKeepsItsPlace(t *testing.T) {
	for _, words := range []int{300, 3000} {
		line := strings.ReplaceAll(strings.ReplaceAll(numbered(words), "item ", "w"), "\n", " ") + "end"
		v := open(t, "", line, 50, 5, view.Options{Wrap: true})
		var read []string
		for more := true; more; more = v.Move(view.Down) {
			read = append(read, strings.Fields(strings.TrimLeft(cursorRow(t, v), "▸+1 "))...)
		}
		if !slices.Equal(read, strings.Fields(line)) {
			t.Errorf("read %d words of %d", len(read), words+1)
		}
		v.Move(view.HalfPageUp)
		word := strings.Fields(cursorRow(t, v))[2]
		for _, width := range []int{33, 90, 41} {
			v.Layout(width, 5, view.Options{Wrap: true, Split: true})
			wantIn(t, cursorRow(t, v), word)
		}
	}
}

func randomDiff(t *testing.T, r *rand.Rand) *text.Diff {
	pieces := []string{"word", "x", " ", "\t", "中", "👩\u200d💻", "e\u0301", "\x1b", "\"", "\n", "\n", "\r\n", numbered(9)}
	if r.IntN(8) == 0 {
		pieces = append(pieces, strings.Repeat("long ", 900))
	}
	var before, after string
	for range r.IntN(30) {
		piece := pieces[r.IntN(len(pieces))]
		if r.IntN(8) > 0 {
			before += piece
		}
		if r.IntN(8) > 0 {
			after += piece
		}
	}
	docs := []*text.Document{parse(t, before), parse(t, after)}
	if i := r.IntN(12); i < len(docs) {
		docs[i] = nil
	}
	return text.Compare(docs[0], docs[1])
}

func TestEveryFrameFitsAndShowsTheCursor(t *testing.T) {
	for seed := range uint64(250) {
		r := rand.New(rand.NewPCG(seed, 1))
		d := randomDiff(t, r)
		v := New(d, []string{"a.txt", "a.txt", "a.json"}[r.IntN(3)])
		if d.After().Len() > 0 && r.IntN(8) == 0 {
			v = NewSource(d.After(), "a.txt")
		}
		var width, height int
		for step := range 40 {
			switch act := r.IntN(14); {
			case step == 0 || act == 0:
				width, height = 1+r.IntN(1+r.IntN(140)), 1+r.IntN(20)
				v.Layout(width, height, view.Options{Split: r.IntN(2) == 0, Wrap: r.IntN(2) == 0})
			case act == 1:
				_ = v.Unfold()
			case act == 2:
				v.Click(r.IntN(width+2)-1, r.IntN(height+2)-1)
			case act == 3:
				v.Select(r.IntN(2) == 0)
			case act == 4:
				v.Search([]string{"", "X", "中", "item 5", "\t"}[r.IntN(5)], r.IntN(2) == 0)
			case act == 5:
				if at := v.Cursor(); !v.GoTo(at) {
					t.Fatalf("seed %d: the cursor's place, %v, is not there", seed, at)
				}
			default:
				v.Move(view.Motion(r.IntN(int(view.NextSection) + 1)))
			}
			frame := v.Render(true)
			for _, row := range frame {
				if row.Width() != width || len(frame) != height {
					t.Fatalf("seed %d: %d rows, one %d wide, at %dx%d", seed, len(frame), row.Width(), width, height)
				}
			}
			if width > 20 && height > 1 && len(d.Blocks()) > 0 && strings.Count(plain(frame), "▸") != 1 {
				t.Fatalf("seed %d, step %d: no one cursor in\n%s", seed, step, plain(frame))
			}
		}
	}
}

func TestPrintCutsNothingOff(t *testing.T) {
	r := rand.New(rand.NewPCG(2, 2))
	for range 300 {
		// Only the added letter is counted, wherever wrapping puts it.
		lines, added := strings.SplitAfter(numbered(20)+strings.Repeat("long ", r.IntN(1500)), "\n"), 0
		before := strings.Join(lines, "")
		for range 1 + r.IntN(5) {
			i, n := r.IntN(len(lines)), 1+r.IntN(1+r.IntN(200))
			at := r.IntN(len(lines[i]) + 1)
			lines[i], added = lines[i][:at]+strings.Repeat("Z", n)+lines[i][at:], added+n
		}
		width := r.IntN(1 + r.IntN(130))
		rows := slices.Collect(New(compare(t, before, strings.Join(lines, "")), "a.txt").Print(width, view.Options{Split: r.IntN(2) == 0}))
		for _, row := range rows {
			if width > 0 && row.Width() > width {
				t.Fatalf("%q is wider than %d", row, width)
			}
		}
		if got := strings.Count(plain(rows), "Z"); got != added {
			t.Fatalf("at width %d, %d of %d added letters are in\n%s", width, got, added, plain(rows))
		}
	}
}
