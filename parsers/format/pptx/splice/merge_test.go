package splice

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"docket/parsers/doc"
	"docket/parsers/ooxml/ooxmltest"
	"docket/parsers/shape/deck"
	"docket/testdata/corpus"
)

func merge(t *testing.T, base, edit, current []byte) (data []byte, said []string) {
	t.Helper()
	data, clashes, err := editor.Merge(base, edit, current)
	if err != nil {
		t.Fatal(err)
	}
	for _, o := range clashes {
		said = append(said, strings.TrimSpace(fmt.Sprintf("%s %q %q %q %s", o.Locator, o.Base, o.Ours, o.Theirs, o.Why)))
	}
	if (data == nil) != (len(said) > 0) {
		t.Fatalf("%d bytes, and %q", len(data), said)
	}
	return data, said
}

func TestParagraphsMerge(t *testing.T) {
	with := func(words string) []byte {
		return board(func(s slides) slides { s[1].Bullets = strings.Split(words, ","); return s })
	}
	const overlap = "overlap"
	for _, c := range [][3]string{
		{"a 2,b 1,c 1", "a 1,b 2,c 1", "a 2,b 2,c 1"},
		{"a 2,b 1,c 1", "a 2,b 1,c 2", "a 2,b 1,c 2"},
		{"a 1,x,b 1,c 1", "a 1,b 1,c 1,y", "a 1,x,b 1,c 1,y"},
		{"a 1,c 1", "y,a 2,b 1,c 1", "y,a 2,c 1"},
		{"a 1,c 1", "a 1,c 1", "a 1,c 1"},
		{"a 2,b 1,c 1", "a 3,b 1,c 1", overlap},
		{"a 1,c 1", "a 1,b 2,c 1", overlap},
		{"a 1,b 1,c 1,x", "a 1,b 1,c 1,y", overlap},
		{"b 1,c 1,a 1", "b 1,c 1", overlap},
	} {
		got := overlap
		if data, _ := merge(t, with("a 1,b 1,c 1"), with(c[0]), with(c[1])); data != nil {
			got = strings.ReplaceAll(read(t, data, bullets), "\n", ",")
		}
		if got != c[2] {
			t.Errorf("%q and %q: got %q, want %q", c[0], c[1], got, c[2])
		}
	}
}

func TestTheIndentOfAnEmptyLineIsNoOverlap(t *testing.T) {
	base := set(t, board(nil), bullets, "One\n  ")
	data, said := merge(t, base, set(t, base, bullets, "One\n  two"), set(t, base, bullets, "One\n"))
	expect(t, said)
	if data != nil {
		expect(t, []string{read(t, data, bullets)}, "One\n  two")
	}
}

func TestMergeFollowsSlidesAndRowsAndKeepsTheCurrentFile(t *testing.T) {
	edit := board(func(s slides) slides {
		s[0].Notes, s[1].Bullets[0], s[1].Notes, s[2].Table[1][2] = "Welcome.", "Revenue up 11%", "", "19,150"
		return s
	})
	current := ooxmltest.Unzip(t, board(func(s slides) slides {
		s[1].Chart.Series[0].Values[0] = 431
		s[2].Table = slices.Insert(s[2].Table, 1, []string{"Support", "2", "6,000"})
		return slides{s[2], s[1], s[0]}
	})).Replace(t, "ppt/slides/slide2.xml", "<a:t>Revenue up 8%", `<a:t>Revenue up </a:t></a:r><a:r><a:rPr b="1"/><a:t>8%`).Zip(t)
	data, said := merge(t, board(nil), edit, current)
	expect(t, said)
	expect(t, told(t, current, data), "cell slide:1/shape:4", "shape slide:2/shape:3", "notes slide:2/notes", "notes slide:3/notes")
	expect(t, []string{read(t, data, "slide:1/shape:4")}, "Item | Units | Cost\nSupport | 2 | 6,000\nHosting | 12 | 19,150\nLicences |  | 46,800")
	if !strings.Contains(ooxmltest.Unzip(t, data)["ppt/slides/slide2.xml"], `<a:rPr b="1"/><a:t>11%`) {
		t.Error("the current file's bold is lost")
	}
}

func TestOverlapsShowAllThreeVersions(t *testing.T) {
	edit := board(func(s slides) slides {
		s[0].Title, s[1].Notes, s[1].Figures[0].Value, s[2].Table[1][2], s[2].Table[2][2] = "Update", "Go on.", "431k", "1", "2"
		return s
	})
	_, said := merge(t, board(nil), edit, board(func(s slides) slides {
		s[1].Notes, s[1].Figures, s[2].Table[1][2], s[2].Table = "Stop.", nil, "3", s[2].Table[:2]
		return s[1:]
	}))
	expect(t, said,
		`slide:1/shape:2 "Board update" "Update" "" the slide has since been removed`,
		`slide:2/shape:8 "412k\nRevenue" "431k\nRevenue" "" the shape has since been removed`,
		`slide:2/notes "Pause here." "Go on." "Stop." both changed the same paragraph`,
		`slide:3/shape:4 "18,400" "1" "3" both changed the same cell`,
		`slide:3/shape:4 "46,800" "2" "" the cell has since been removed`)
}

func TestNothingOfAnEditIsDroppedSilently(t *testing.T) {
	current := set(t, board(nil), "slide:1/shape:3", "November")
	parts := ooxmltest.Unzip(t, set(t, board(nil), "slide:1/shape:2", "Update"))
	for says, edit := range map[string][]byte{
		"Slide 4 was added":      board(func(s slides) slides { return append(s, slides{{Title: "New"}}...) }),
		"Slide 3 is now hidden":  board(func(s slides) slides { s[2].Hidden = true; return s }),
		"Sales · Q3: 412 is now": board(func(s slides) slides { s[1].Chart.Series[0].Values[0] = 1; return s }),
		"Row 3 was removed":      board(func(s slides) slides { s[2].Table = s[2].Table[:2]; return s }),
		"The shape was added":    withAside(t, markup("{:new}")),
		"italics":                parts.Replace(t, firstSlide, "<a:t>Update", `<a:t>Up</a:t></a:r><a:r><a:rPr i="1"/><a:t>date`).Zip(t),
		"macros":                 parts.With("ppt/vbaProject.bin", "x").Zip(t),
		"the slide master":       parts.Replace(t, "ppt/slideMasters/slideMaster1.xml", "accent1", "accent2").Zip(t),
	} {
		data, said := merge(t, board(nil), edit, current)
		if expect(t, said); data != nil && !slices.Equal(changesOf(t, edit, data), []string{"change shape November"}) {
			t.Errorf("%s: the merge differs from the edit in %q", says, changesOf(t, edit, data))
		}
	}
	timed := ooxmltest.Unzip(t, current).Replace(t, firstSlide, "</p:sld>", "<p:transition><p:fade/></p:transition></p:sld>").Zip(t)
	if _, said := merge(t, board(nil), parts.With("ppt/vbaProject.bin", "x").Zip(t), timed); !strings.Contains(strings.Join(said, "\n"), "macros") {
		t.Errorf("got %q for two edits that both do more than operations say", said)
	}
	if _, _, err := editor.Merge(board(nil), current, current[:900]); !errors.Is(err, doc.ErrDamaged) {
		t.Errorf("got %v", err)
	}
}

func TestTwoFirstNotesShareOneMaster(t *testing.T) {
	base := masterless(t)
	edit := set(t, set(t, base, "slide:1/notes", "A"), "slide:2/notes", "B")
	current := set(t, base, "slide:1/shape:2", "Uno")
	data, _ := merge(t, base, edit, current)
	expect(t, told(t, edit, data), "shape slide:1/shape:2")
}

func TestNotesAddedInPowerPointMerge(t *testing.T) {
	base, edit := corpus.Read(t, "pairs", "pptx-notes-added", "before.pptx"), corpus.Read(t, "pairs", "pptx-notes-added", "after.pptx")
	data, said := merge(t, base, edit, set(t, base, "slide:1/notes", "Welcome."))
	expect(t, said)
	expect(t, []string{read(t, data, "slide:1/notes"), read(t, data, "slide:3/notes")}, "Welcome.", read(t, edit, "slide:3/notes"))
}

func TestAMergeOfDisjointChangesHoldsBoth(t *testing.T) {
	property := func(t *testing.T, base []byte, places []deck.Place, seed uint64) {
		random := rand.New(rand.NewPCG(seed, 3))
		var sides [2][]doc.Assignment
		for k, i := range random.Perm(len(places))[:min(6, len(places))] {
			text := places[i].Shape.Text() + " more"
			if kind := places[i].Shape.Kind; kind != deck.KindTable && kind != deck.KindSmartArt {
				text = []string{text, "First\n" + text, "Other"}[random.IntN(3)]
			}
			sides[k%2] = append(sides[k%2], doc.Assignment{Locator: places[i].Locator(), Value: doc.Value{Text: text}})
		}
		ours, errOurs := setAll(base, sides[0])
		theirs, errTheirs := setAll(base, sides[1])
		if errOurs != nil || errTheirs != nil {
			t.Fatal(errOurs, errTheirs)
		}
		data, said := merge(t, base, ours, theirs)
		if len(said) > 0 {
			t.Fatal(said)
		}
		for _, a := range slices.Concat(sides[:]...) {
			expect(t, []string{read(t, data, a.Locator)}, a.Value.Text)
		}
	}
	var places []deck.Place
	for _, locator := range []string{"slide:1/shape:2", "slide:2/shape:2", bullets, "slide:2/shape:8", "slide:2/notes", table} {
		place, _ := parse(t, board(nil)).Find(locator)
		places = append(places, place)
	}
	for seed := range uint64(8) {
		property(t, board(nil), places, seed)
	}
	t.Run("real decks", func(t *testing.T) {
		eachRealDeck(t, func(t *testing.T, data []byte, places []deck.Place) {
			if len(data) < *sample*50_000 {
				property(t, data, places, uint64(*sample))
			}
		})
	})
}
