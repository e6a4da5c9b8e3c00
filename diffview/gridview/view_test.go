package gridview

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"docket/diffview/view"
	"docket/parsers/format/csv"
	"docket/parsers/format/xlsx"
	"docket/parsers/format/xlsx/xlsxtest"
	"docket/parsers/shape/grid"
	"docket/parsers/shape/grid/griddiff"
)

func book(t testing.TB, namesAndCells ...string) *grid.Book {
	t.Helper()
	b, err := xlsx.Parse(xlsxtest.Book(namesAndCells...).Zip(t))
	if err != nil {
		t.Fatal(err)
	}
	return b
}

func budget(t testing.TB) *griddiff.Diff {
	t.Helper()
	return griddiff.Compare(
		book(t, "Q3", "Item|Units|Cost\nHosting|12|=B2*100→1200\nLicences|40|=B3*100→4000\nOld|1|=B4*100→100\nRent|3|=B5*100→300\nTotal||=SUM(C2:C5)→5600", "Summary", "Costs|='Q3'!C6→5600"),
		book(t, "Q3", "Item|Units|Cost\nHosting|15|=B2*100\nLicences|40|4000\nRent|3|=B4*100\nSupport|2|=B5*100\nTotal||=SUM(C2:C5)", "Summary", "Costs|='Q3'!C6"))
}

// table is a CSV file in which the cells that edits names differ.
func table(t testing.TB, height, width int, edits map[[2]int]string) *grid.Book {
	t.Helper()
	var b strings.Builder
	for row := range height {
		for col := range width {
			text := fmt.Sprintf("r%dc%d", row, col)
			if edited, ok := edits[[2]int{row, col}]; ok {
				text = edited
			}
			b.WriteString(text + map[bool]string{true: "\n", false: ","}[col == width-1])
		}
	}
	parsed, err := csv.Parse([]byte(b.String()), "")
	if err != nil {
		t.Fatal(err)
	}
	return parsed
}

func wide(t testing.TB) *griddiff.Diff {
	t.Helper()
	return griddiff.Compare(table(t, 300, 200, nil), table(t, 300, 200, map[[2]int]string{{40, 90}: "first", {250, 180}: "second"}))
}

func screen(v view.View) string {
	var b strings.Builder
	for _, line := range v.Render(true) {
		b.WriteString(strings.TrimRight(line.String(), " ") + "\n")
	}
	return b.String()
}

func shows(t *testing.T, v view.View, texts ...string) {
	t.Helper()
	frame := screen(v)
	for _, text := range texts {
		if !strings.Contains(strings.Join(strings.Fields(frame), " "), text) {
			t.Errorf("the frame lacks %q:\n%s", text, frame)
		}
	}
}

func TestItOpensOnTheFirstChangeAndSaysWhatItIs(t *testing.T) {
	v := New(budget(t))
	v.Layout(80, 16, view.Options{})
	shows(t, v, "[Q3 ~2 +1 -1 ≈2 !] Summary ≈1", "~ 2 Hosting 15~ 1500≈ was 12 1200", "- 4 Old", "+ 5 Support 2 200", "B2 Hosting · Units 12 → 15 +3 (+25%) feeds C2")
	v.Move(view.NextChange)
	v.Move(view.NextChange)
	shows(t, v, "=B3*100 → 4000", "! A formula was replaced by a fixed value")
	v.Layout(100, 16, view.Options{Split: true, Formulas: true})
	shows(t, v, "3 Licences 40 =B3*100 │ ~ 3 Licences 40 4000!")
}

func TestEveryChangeIsAStop(t *testing.T) {
	v := New(budget(t))
	var got []view.Anchor
	for more := true; more; more = v.Move(view.NextChange) {
		if at, total := v.Position(); at != len(got)+1 || total != 7 {
			t.Errorf("stop %d is said to be %d of %d", len(got)+1, at, total)
		}
		got = append(got, v.Cursor())
	}
	want := []view.Anchor{{Locator: "Q3!B2"}, {Locator: "Q3!C2"}, {Locator: "Q3!C3"}, {Locator: "Q3!A4", Old: true}, {Locator: "Q3!A5"}, {Locator: "Q3!C6"}, {Locator: "Summary!B1"}}
	if !slices.Equal(got, want) {
		t.Errorf("the stops are %v", got)
	}
}

func TestAWideSheetIsUsefulAt80Columns(t *testing.T) {
	v := New(wide(t))
	v.Layout(80, 20, view.Options{})
	shows(t, v, "r0c90", "r40c0", "first ~", "was r40c90", "unchanged rows", "⋯88")
	v.Move(view.NextChange)
	shows(t, v, "r0c180", "r250c0", "second ~")
	if err := v.Unfold(); err != nil || strings.Contains(screen(v), "⋯") {
		t.Errorf("after unfolding: %v\n%s", err, screen(v))
	}
	shows(t, v, "r0c180", "r250c0", "second ~")
	if err := New(budget(t)).Unfold(); !errors.Is(err, view.ErrNothingFolded) {
		t.Errorf("with no folds: %v", err)
	}
}

func TestPlaces(t *testing.T) {
	v := New(budget(t))
	for _, c := range [][2]string{{"c6", "Q3!C6"}, {"$B$3", "Q3!B3"}, {"Z99", "Q3!C6"}, {"4", "Q3!A4"}, {"summary", "Summary!A1"}, {"b1", "Summary!B1"}, {"'q3'!A2:B3", "Q3!A2"}} {
		if !v.GoTo(view.Anchor{Locator: c[0]}) || v.Cursor().Locator != c[1] {
			t.Errorf("%s leads to %v, not %s", c[0], v.Cursor(), c[1])
		}
	}
	if v.GoTo(view.Anchor{Locator: "Nowhere!A1"}) || v.GoTo(view.Anchor{Locator: "slide:2"}) {
		t.Error("it went to a place that is not there")
	}
	v.Select(true)
	for _, motion := range []view.Motion{view.Down, view.Down, view.Down, view.Right} {
		v.Move(motion)
	}
	if got := v.Cursor().Locator; got != "Q3!A2:B4" {
		t.Errorf("the range is %s", got)
	}
	v.Mark([]view.Anchor{{Locator: "Q3!B3"}})
	shows(t, v, "●~ 3")
	v.Select(false)
	if !v.Search("OLD", false) || v.Cursor() != (view.Anchor{Locator: "Q3!A4", Old: true}) || !v.Search("costs", true) || v.Cursor().Locator != "Summary!A1" || v.Search("absent", false) {
		t.Errorf("searching ends at %v", v.Cursor())
	}
	screen(v)
	v.Click(3, 0)
	screen(v)
	v.Click(10, 2)
	if v.Cursor().Locator != "Q3!A1" {
		t.Errorf("clicks lead to %v", v.Cursor())
	}
}

func TestTrace(t *testing.T) {
	v := New(budget(t))
	v.GoTo(view.Anchor{Locator: "C6"})
	places := func(dependents bool) (all []string) {
		for _, link := range v.(view.Tracer).Trace(dependents) {
			all = append(all, link.Locator)
		}
		return all
	}
	if got := fmt.Sprint(places(false), places(true)); got != "[Q3!C2:C5 Q3!C2 Q3!C3 Q3!C4 Q3!C5] [Summary!B1]" {
		t.Errorf("precedents and dependents: %s", got)
	}
}

func TestPrintCutsNothing(t *testing.T) {
	long := strings.Repeat("word ", 60) + "end"
	v := New(griddiff.Compare(book(t, "S", "a|b\nc|d"), book(t, "S", "a|b\nc|"+long, "New", "kept|=1+1")))
	for _, width := range []int{0, 30, 80} {
		var all []string
		for line := range v.Print(width, view.Options{Split: true}) {
			all = append(all, line.String())
			if width > 0 && line.Width() > width {
				t.Errorf("%q is wider than %d", line, width)
			}
		}
		if text := strings.Join(strings.Fields(strings.Join(all, " ")), " "); !strings.Contains(text, long) || !strings.Contains(text, "kept | =1+1") {
			t.Errorf("at %d: %s", width, text)
		}
	}
}

func TestFramesHaveTheirSizeWhateverIsDone(t *testing.T) {
	odd := book(t, "Empty", "", "日本", "長い文字列がここに入ります|\x7f\u202e|=1/0\n\n|||x")
	for n, d := range []*griddiff.Diff{budget(t), wide(t), griddiff.Compare(nil, odd), griddiff.Compare(odd, nil), griddiff.Compare(odd, odd),
		griddiff.Compare(odd, book(t, "Empty", "a", "日本", "")), griddiff.Compare(table(t, 0, 0, nil), table(t, 2, 2, nil)), griddiff.Compare(table(t, 3, 3, nil), odd)} {
		v, random := New(d), rand.New(rand.NewPCG(uint64(n), 1))
		for range 600 {
			width, height := 1+random.IntN(1+random.IntN(170)), 1+random.IntN(1+random.IntN(50))
			options := view.Options{Split: random.IntN(2) == 0, Formulas: random.IntN(2) == 0}
			v.Layout(width, height, options)
			switch random.IntN(12) {
			case 0:
				_ = v.Unfold() // It may have nothing to do.
			case 1:
				v.Click(random.IntN(width), random.IntN(height))
			case 2:
				v.Select(random.IntN(2) == 0)
			case 3:
				v.GoTo(v.Cursor())
				v.(view.Tracer).Trace(random.IntN(2) == 0)
			case 4:
				for line := range v.Print(width, options) {
					if line.Width() > width {
						t.Fatalf("diff %d prints %q at a width of %d", n, line, width)
					}
				}
			case 5:
				v.Search("0", random.IntN(2) == 0)
			default:
				v.Move(view.Motion(random.IntN(int(view.NextSection) + 1)))
			}
			frame := v.Render(true)
			if len(frame) != height || frame[0].Width() != width || frame[height-1].Width() != width {
				t.Fatalf("diff %d: a frame of %d×%d is not that size", n, width, height)
			}
			if text := screen(v); width > 20 && height > 2 && !strings.Contains(text, "▸") && !strings.Contains(text, "no cells") {
				t.Fatalf("diff %d: the cursor is out of view at %d×%d:\n%s", n, width, height, text)
			}
		}
	}
}

// BenchmarkFrame moves and draws in a pane that both sheets fill, with a change in every row of both.
func BenchmarkFrame(b *testing.B) {
	for _, size := range [][2]int{{20, 5}, {200_000, 5}} {
		edits := map[[2]int]string{}
		for row := 1; row < size[0]; row++ {
			edits[[2]int{row, 2}] = fmt.Sprint("new", row)
		}
		v := New(griddiff.Compare(table(b, size[0], size[1], nil), table(b, size[0], size[1], edits)))
		v.Layout(120, 22, view.Options{Split: true})
		b.Run(fmt.Sprint("cells=", size[0]*size[1]), func(b *testing.B) {
			for b.Loop() {
				if !v.Move(view.Down) {
					v.Move(view.Top)
				}
				v.Render(true)
			}
		})
	}
}
