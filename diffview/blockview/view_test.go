package blockview

import (
	"errors"
	"flag"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"docket/diffview/styled"
	"docket/diffview/view"
	"docket/parsers/doc"
	"docket/parsers/format/docx"
	"docket/parsers/format/ipynb"
	"docket/parsers/sample/docxwrite"
	"docket/parsers/shape/blocks"
	"docket/parsers/shape/blocks/blockdiff"
	"docket/parsers/shape/blocks/blockstest"
	"docket/testdata/corpus"
)

var update = flag.Bool("update", false, "rewrite the golden frames")

func spell(lines []styled.Line) string {
	var b strings.Builder
	for _, line := range lines {
		b.WriteString(strings.TrimRight(line.String(), " ") + "\n")
	}
	return b.String()
}

func frame(v view.View) string { return spell(v.Render(true)) }

func opened(d *blockdiff.Diff, width, height int) view.View {
	v := New(d)
	v.Layout(width, height, view.Options{Split: width >= 100})
	return v
}

func place(v view.View) string {
	if v.Cursor().Old {
		return "old " + v.Cursor().Locator
	}
	return v.Cursor().Locator
}

func TestFrames(t *testing.T) {
	for name, got := range map[string]string{
		"split":    frame(opened(contract(t), 110, 28)),
		"unified":  frame(opened(contract(t), 60, 34)),
		"pipe":     spell(slices.Collect(New(contract(t)).Print(0, view.Options{}))),
		"awkward":  frame(opened(awkward(t), 100, 6)),
		"notebook": frame(opened(notebook(t), 100, 24)),
	} {
		path := filepath.Join("testdata", name+".golden")
		if *update {
			if err := os.WriteFile(path, []byte(got), 0o666); err != nil {
				t.Fatal(err)
			}
		}
		if want, err := os.ReadFile(path); err != nil || got != strings.ReplaceAll(string(want), "\r\n", "\n") {
			t.Errorf("%s differs (%v):\n%s", path, err, got)
		}
	}
}

func TestTheCursorWalksEveryChange(t *testing.T) {
	v := opened(contract(t), 80, 10)
	places := []string{place(v)}
	for v.Move(view.NextChange) {
		places = append(places, place(v))
	}
	blockstest.Equal(t, places, "para:2", "footnote:1", "para:3", "para:12-13", "old para:17", "para:16", "para:17")
	if at, total := v.Position(); at != len(places) || total != len(places) {
		t.Errorf("the last change is %d of %d", at, total)
	}
}

func TestPlacesCommentsAndSearch(t *testing.T) {
	v := opened(contract(t), 80, 40)
	const folded = "Standard term 4"
	if strings.Contains(frame(v), folded) {
		t.Fatal("nothing is folded")
	}
	if !v.Search("standard TERM 4", false) || place(v) != "para:7" || v.Search("absent", false) {
		t.Errorf("the search ended at %s", place(v))
	}
	v.Mark([]view.Anchor{{Locator: "para:7"}})
	if !strings.Contains(frame(v), "▸●   ¶7 "+folded) {
		t.Errorf("got\n%s", frame(v))
	}
	v.Select(true)
	v.Move(view.Down)
	if place(v) != "para:7-8" {
		t.Errorf("the range is %s", place(v))
	}
	if !v.GoTo(view.Anchor{Locator: "para:3", Old: true}) || place(v) != "para:2" || v.GoTo(view.Anchor{Locator: "para:99"}) {
		t.Errorf("the old para:3 is %s", place(v))
	}
	source := NewSource(contract(t).After())
	source.Layout(80, 40, view.Options{})
	if !errors.Is(source.Unfold(), view.ErrNothingFolded) || !strings.Contains(frame(source), folded) {
		t.Errorf("got\n%s", frame(source))
	}
}

func TestATrackedDeletionIsNeverPickedOutAsNew(t *testing.T) {
	d := blockdiff.Compare(word(t, block{Text: "Due in 30 days"}),
		word(t, block{Text: "Due in ", Runs: []docxwrite.Run{{Text: "30", DeletedBy: "Ann"}, {Text: "45", InsertedBy: "Ann"}, {Text: " days"}}}))
	p := d.Pairs()[0]
	if spans := differing(p, newSide); len(spans) != 1 || p.New.Text[spans[0].Start:spans[0].End] != "45" {
		t.Errorf("got %v of %q", spans, p.New.Text)
	}
}

// wander acts at random. Each frame must fill its pane, and the cursor must be at a real place.
func wander(t *testing.T, d *blockdiff.Diff, steps int) {
	t.Helper()
	random, v := rand.New(rand.NewPCG(6, 6)), New(d)
	var width, height int
	for step := range steps {
		switch action := random.IntN(18); {
		case step == 0 || action == 12:
			width, height = 1+random.IntN(1+random.IntN(200)), 1+random.IntN(40)
			v.Layout(width, height, view.Options{Split: random.IntN(2) == 0})
		case action == 13:
			_ = v.Unfold()
		case action == 14:
			v.Search([]string{"e", "", "价"}[random.IntN(3)], random.IntN(2) == 0)
		case action == 15:
			v.Click(random.IntN(width), random.IntN(height))
		case action == 16:
			v.Select(random.IntN(2) == 0)
		case action == 17:
			v.Mark([]view.Anchor{v.Cursor()})
			if !v.GoTo(v.Cursor()) {
				t.Fatalf("step %d: there is no way to %s", step, place(v))
			}
		default:
			v.Move(view.Motion(action))
		}
		rows := v.Render(true)
		if len(rows) != height || slices.ContainsFunc(rows, func(row styled.Line) bool { return row.Width() != width }) {
			t.Fatalf("step %d: the frame is not %d×%d:\n%s", step, width, height, spell(rows))
		}
	}
	for c := range d.Changes() {
		if !v.GoTo(view.Anchor{Locator: c.Locator, Old: c.Op == doc.OpRemove}) {
			t.Errorf("there is no way to %+v", c)
		}
	}
	for row := range v.Print(37, view.Options{}) {
		if row.Width() > 37 {
			t.Errorf("%q is too wide", row.String())
		}
	}
}

func TestAnySizeAndAnyKeys(t *testing.T) {
	both := contract(t)
	for _, d := range []*blockdiff.Diff{both, awkward(t), notebook(t), blockdiff.Compare(nil, both.After()), blockdiff.Compare(both.Before(), nil), blockdiff.Compare(word(t), word(t))} {
		wander(t, d, 600)
	}
}

func TestCorpus(t *testing.T) {
	for folder, parse := range map[string]func([]byte) (*blocks.Document, error){"docx": docx.Parse, "ipynb": ipynb.Parse} {
		var last *blocks.Document
		for _, s := range blockstest.Samples(t, folder) {
			if s.Opens {
				d := parsed(t, parse, corpus.Read(t, s.File))
				t.Run(s.File, func(t *testing.T) { wander(t, blockdiff.Compare(last, d), 60) })
				last = d
			}
		}
	}
}

func BenchmarkFrame(b *testing.B) {
	for name, count := range map[string]int{"paragraphs=50": 50, "paragraphs=50000": 50_000} {
		v := NewSource(word(b, filler(count)...))
		v.Layout(160, 48, view.Options{})
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				if !v.Move(view.Down) {
					v.Move(view.Top)
				}
				v.Render(true)
			}
		})
	}
}
