package slideview

import (
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"docket/diffview/styled"
	"docket/diffview/view"
	"docket/parsers/format/pptx"
	"docket/parsers/shape/deck"
	"docket/parsers/shape/deck/deckdiff"
	"docket/testdata/corpus"
	"docket/themes"
)

var update = flag.Bool("update", false, "rewrite the golden frames")

func place(v view.View) string {
	if v.Cursor().Old {
		return "old " + v.Cursor().Locator
	}
	return v.Cursor().Locator
}

// walk repeats a motion until it has nowhere to go, and lists the places on the way.
func walk(t *testing.T, v view.View, m view.Motion) []string {
	places := []string{place(v)}
	for v.Move(m) {
		places = append(places, place(v))
		if len(places) > 5000 {
			t.Fatal("the motion never ends")
		}
	}
	return places
}

func expect(t *testing.T, got []string, want ...string) {
	t.Helper()
	if !slices.Equal(got, want) {
		t.Errorf("got  %q\nwant %q", got, want)
	}
}

func shows(t *testing.T, v view.View, want ...string) {
	t.Helper()
	for _, w := range want {
		if !strings.Contains(frame(v), w) {
			t.Errorf("%q is not in\n%s", w, frame(v))
		}
	}
}

// on returns the text that is on a background.
func on(v view.View, paper themes.Paper) string {
	var b strings.Builder
	for _, line := range v.Render(true) {
		for x := range line.Width() {
			if cell := line.Cut(x, x+1); cell.Has(paper) {
				b.WriteString(cell.String())
			}
		}
	}
	return b.String()
}

func TestGolden(t *testing.T) {
	table := sized(New(revision(t)), 78, 9, false)
	table.GoTo(view.Anchor{Locator: "slide:4/shape:4"})
	for name, got := range map[string]string{
		"split":   frame(sized(New(revision(t)), 125, 22, true)),
		"table":   frame(table),
		"narrow":  frame(sized(New(revision(t)), 36, 14, false)),
		"print":   text(slices.Collect(New(revision(t)).Print(100, view.Options{Split: true}))),
		"pipe":    text(slices.Collect(New(revision(t)).Print(0, view.Options{Split: true}))),
		"awkward": text(slices.Collect(New(awkward(t)).Print(110, view.Options{}))),
	} {
		path := filepath.Join("testdata", name+".golden")
		if *update {
			if err := os.WriteFile(path, []byte(got), 0o644); err != nil {
				t.Fatal(err)
			}
		}
		if want, err := os.ReadFile(path); err != nil || got != string(want) {
			t.Errorf("%s differs (%v); got\n%s", path, err, got)
		}
	}
}

func TestChangesCrossSlides(t *testing.T) {
	v := sized(New(revision(t)), 78, 9, false)
	want := []string{"slide:2/shape:8", "slide:2/shape:3", "slide:2/notes", "slide:3", "slide:4/shape:4", "slide:4/shape:4", "old slide:5", "slide:5", "slide:6"}
	expect(t, walk(t, v, view.NextChange), want...)
	if at, total := v.Position(); at != len(want) || total != len(want) {
		t.Errorf("at %d of %d", at, total)
	}
	slices.Reverse(want)
	expect(t, walk(t, v, view.PrevChange), want...)
	v.Move(view.Top)
	if at, _ := v.Position(); at != 0 {
		t.Errorf("at %d before the first change", at)
	}
	expect(t, walk(t, v, view.NextSection), "slide:1", "slide:2", "slide:3", "slide:4", "old slide:5", "slide:5", "slide:6")
}

func TestChangedWordsArePickedOutInDrawingAndWords(t *testing.T) {
	v := sized(New(revision(t)), 125, 34, true)
	expect(t, []string{on(v, themes.RemovedWord), on(v, themes.AddedWord)}, "412k8"+"412k8", "431k11"+"431k11")
}

func TestCursorWalksShapes(t *testing.T) {
	v := sized(NewSource(build(t, board()[1:3])), 78, 30, true)
	want := []string{"slide:1", "slide:1/shape:2", "slide:1/shape:3", "slide:2", "slide:2/shape:2", "slide:2/shape:7", "slide:2/shape:8", "slide:2/shape:9", "slide:2/shape:3"}
	expect(t, walk(t, v, view.Down), want...)
	if strings.Count(frame(v), "┌ slide") != 1 || strings.ContainsAny(frame(v), "~+?⋯") {
		t.Errorf("a source has one version and no marks:\n%s", frame(v))
	}
	slices.Reverse(want)
	expect(t, walk(t, v, view.Up), want...)
}

func TestATallShapeCanBeReadInFull(t *testing.T) {
	for start, step := range map[view.Motion][]view.Motion{view.Top: {view.Down, view.HalfPageDown}, view.Bottom: {view.Up, view.HalfPageUp}} {
		for _, m := range step {
			v := sized(New(tall(t)), 78, 9, false)
			v.Move(start)
			seen := frame(v)
			for v.Move(m) {
				seen += frame(v)
			}
			for i := 1; i <= 40; i++ {
				if !strings.Contains(seen, fmt.Sprintf("point %d.", i)) || !strings.Contains(seen, "2 shapes unchanged") {
					t.Fatalf("motion %d skipped point %d or the fold", m, i)
				}
			}
		}
	}
}

func TestEachChangeInATallShapeComesIntoView(t *testing.T) {
	v := sized(New(tall(t)), 100, 9, true)
	shows(t, v, "Content", "21. inner", "21. outer")
	v.Move(view.NextChange)
	shows(t, v, "innermost", "outermost")
	shows(t, sized(v, 78, 6, false), "innermost")
}

func TestStripScrollsAndTakesClicks(t *testing.T) {
	v := sized(New(many(t, 300)), 78, 9, false)
	shows(t, v, "‹", "[151~]", "›")
	strip, _, _ := strings.Cut(v.Render(true)[0].String(), "153")
	v.Click(styled.Width(strip), 0)
	shows(t, v, "[153]", "Topic 153")
	v.Click(30, 3)
	expect(t, []string{place(v)}, "slide:153/shape:3")
	v.Move(view.Bottom)
	shows(t, v, "[300]")
}

func TestGoToLightsAPlace(t *testing.T) {
	v := sized(New(revision(t)), 100, 30, false)
	if !v.GoTo(view.Anchor{Locator: "slide:3/shape:7", Old: true}) || place(v) != "slide:2/shape:7" {
		t.Errorf("at %s", place(v))
	}
	if lit := on(v, themes.Selection); !strings.Contains(lit, "Churn") || strings.Contains(lit, "office") {
		t.Errorf("lit: %q", lit)
	}
	v.Select(false)
	if lit := on(v, themes.Selection); lit != "" {
		t.Errorf("still lit: %q", lit)
	}
	if v.GoTo(view.Anchor{Locator: "slide:7"}) || v.GoTo(view.Anchor{Locator: "L3"}) {
		t.Error("went to no place")
	}
	v.GoTo(view.Anchor{Locator: "slide:4/shape:40"})
	shows(t, v, "Divider")
}

func TestSelectWidensThePlace(t *testing.T) {
	v := sized(New(revision(t)), 100, 30, false)
	v.Select(true)
	expect(t, slices.Compact(walk(t, v, view.Down)), "slide:2/shape:8", "slide:2", "")
}

func TestMark(t *testing.T) {
	v := sized(New(revision(t)), 100, 30, false)
	v.Mark([]view.Anchor{{Locator: "slide:2/notes"}, {Locator: "slide:5", Old: true}, {Locator: "slide:99"}})
	shows(t, v, "●+ Notes", "[2~●]", "5-●")
}

func TestUnfold(t *testing.T) {
	v := sized(New(revision(t)), 100, 30, false)
	v.GoTo(view.Anchor{Locator: "slide:4/shape:4"})
	v.Move(view.Down)
	shows(t, v, "▌  ⋯ 2 shapes unchanged")
	if err := v.Unfold(); err != nil || place(v) != "slide:4/shape:2" {
		t.Errorf("%v, at %s", err, place(v))
	}
	shows(t, v, "Divider", "┌")
	_, _ = v.Unfold(), v.Unfold()
	if strings.Contains(frame(v), "┌") {
		t.Errorf("words alone have no drawing:\n%s", frame(v))
	}
	if err := v.Unfold(); err != nil || strings.Contains(frame(v), "Divider") {
		t.Errorf("%v\n%s", err, frame(v))
	}
	if err := NewSource(build(t, nil)).Unfold(); !errors.Is(err, view.ErrNothingFolded) {
		t.Errorf("got %v", err)
	}
}

func TestSearch(t *testing.T) {
	v := sized(New(revision(t)), 100, 12, false)
	var places []string
	for _, query := range []string{"HIRING", "hiring", "hiring", "july", "18,400"} {
		if !v.Search(query, false) || !strings.Contains(strings.ToLower(on(v, themes.Match)), strings.ToLower(query)) {
			t.Errorf("%q is not lit in\n%s", query, frame(v))
		}
		places = append(places, place(v))
	}
	v.Search("hiring", true)
	expect(t, append(places, place(v)), "slide:3/shape:2", "slide:6/shape:3", "slide:3/shape:2", "old slide:5/shape:3", "slide:4/shape:4", "slide:3/shape:2")
	if v.Search("", false) || on(v, themes.Match) != "" || v.Search("zebra", false) {
		t.Error("found what is not there")
	}
}

func TestPrintCutsNothingOff(t *testing.T) {
	for _, width := range []int{1, 2, 7, 23, 30, 44, 60, 200} {
		for _, split := range []bool{false, true} {
			var all string
			for line := range New(tall(t)).Print(width, view.Options{Split: split}) {
				all += line.String()
				if line.Width() > width {
					t.Fatalf("%q is wider than %d", line, width)
				}
			}
			// Each "filler" has the only "f" but those of the captions.
			if got := strings.Count(all, "f") - strings.Count(all, "bef") - strings.Count(all, "aft"); got != 400 {
				t.Errorf("width %d, split %v: %d of 400 words", width, split, got)
			}
		}
	}
}

func exercise(t *testing.T, v view.View, seed uint64, steps int) {
	random := rand.New(rand.NewPCG(seed, 2))
	width, height := 1, 1
	v.Layout(width, height, view.Options{})
	for range steps {
		switch random.IntN(12) {
		case 0:
			width, height = 1+random.IntN(1<<random.IntN(9)), 1+random.IntN(1<<random.IntN(6))
			v.Layout(width, height, view.Options{Split: random.IntN(2) == 0})
		case 1:
			v.Click(random.IntN(width+2)-1, random.IntN(height+2)-1)
		case 2:
			_ = v.Unfold()
		case 3:
			v.Search([]string{"e", "number", ""}[random.IntN(3)], random.IntN(2) == 0)
		case 4:
			v.Select(random.IntN(2) == 0)
		case 5:
			v.Mark([]view.Anchor{v.Cursor()})
			if at := v.Cursor(); !v.GoTo(at) {
				t.Fatalf("cannot go to the cursor's own place, %+v", at)
			}
		default:
			v.Move(view.Motion(random.IntN(int(view.NextSection) + 1)))
		}
		lines := v.Render(true)
		if len(lines) != height || slices.ContainsFunc(lines, func(l styled.Line) bool { return l.Width() != width }) || strings.ContainsAny(text(lines), "\x1b\u202e\t") {
			t.Fatalf("not a safe frame of %d×%d:\n%s", width, height, text(lines))
		}
	}
}

func TestFramesFitAfterAnyMotions(t *testing.T) {
	d := revision(t)
	for i, v := range []view.View{
		New(d), New(tall(t)), New(awkward(t)), NewSource(d.After), New(deckdiff.Compare(nil, d.After)), New(deckdiff.Compare(d.Before, nil)), NewSource(build(t, nil)),
	} {
		exercise(t, v, uint64(i), 1000)
	}
}

func TestRealDecksAgainstEachOther(t *testing.T) {
	paths, _ := filepath.Glob(corpus.Path(t, "pptx", "*.pptx"))
	var previous *deck.Deck
	for i, path := range paths {
		if d, err := pptx.Parse(corpus.Read(t, "pptx", filepath.Base(path))); err == nil {
			exercise(t, New(deckdiff.Compare(previous, d)), uint64(i), 200)
			previous = d
		}
	}
}

func BenchmarkFrame(b *testing.B) {
	for _, count := range []int{30, 300} {
		v := sized(New(many(b, count)), 125, 34, true)
		b.Run(fmt.Sprint("slides=", count), func(b *testing.B) {
			for b.Loop() {
				v.Render(true)
			}
		})
	}
}
