package pptx

import (
	"slices"
	"testing"

	"docket/parsers/doc"
	"docket/parsers/ooxml/ooxmltest"
	"docket/parsers/sample/pptxwrite"
	"docket/parsers/shape/deck/deckdiff"
)

type slides = []pptxwrite.Slide

func edited(t *testing.T, edit func(slides) slides) *deckdiff.Diff {
	return deckdiff.Compare(parse(t, board().Bytes()), parse(t, pptxwrite.Deck{Slides: edit(board().Slides)}.Bytes()))
}

func compareParts(t *testing.T, before, after ooxmltest.Parts) []string {
	t.Helper()
	return told(t, deckdiff.Compare(parse(t, before.Zip(t)), parse(t, after.Zip(t))))
}

func renumber(s slides) slides {
	for i := range s {
		s[i].ID = 0
	}
	return s
}

func TestChanges(t *testing.T) {
	agenda := pptxwrite.Slide{ID: 300, Title: "Agenda"}
	for name, c := range map[string]struct {
		edit func(slides) slides
		want []string
	}{
		"nothing": {func(s slides) slides { return s }, nil},
		"text": {func(s slides) slides { s[3].Bullets = []string{"Hiring is fast", "Rates"}; return s },
			[]string{`change shape slide:4/shape:3 "Hiring is slow">"Hiring is fast\nRates"`}},
		"indent": {func(s slides) slides { s[3].Bullets[0] = "\tHiring is slow"; return s },
			[]string{`change shape slide:4/shape:3 "Hiring is slow">"  Hiring is slow"`}},
		"in a group": {func(s slides) slides { s[1].Figures[0].Value = "431k"; return s },
			[]string{`change shape slide:2/shape:8 "412k\nRevenue">"431k\nRevenue"`}},
		"texts swapped": {func(s slides) slides { slices.Reverse(s[1].Figures); return s },
			[]string{`change shape slide:2/shape:8 "412k\nRevenue">"2%\nChurn"`, `change shape slide:2/shape:9 "2%\nChurn">"412k\nRevenue"`}},
		"notes": {func(s slides) slides { s[0].Notes, s[1].Notes = "Welcome.", "Go on."; return s },
			[]string{`add notes slide:1/notes "">"Welcome."`, `change notes slide:2/notes "Pause here.">"Go on."`}},
		"notes removed": {func(s slides) slides { s[1].Notes = ""; return s }, []string{`remove notes slide:2/notes "Pause here.">""`}},
		"shape removed": {func(s slides) slides { s[3].Bullets = nil; return s }, []string{`remove shape slide:4/shape:3 "Hiring is slow">""`}},
		"cell": {func(s slides) slides { s[2].Table[1][2] = "19,150"; return s },
			[]string{`change cell slide:3/shape:4 "18,400">"19,150"`}},
		"row added": {func(s slides) slides {
			s[2].Table = slices.Insert(s[2].Table, 1, []string{"Support", "2", "6,000"})
			return s
		},
			[]string{`add row slide:3/shape:4 "">"Support | 2 | 6,000"`}},
		"row moved": {func(s slides) slides {
			s[2].Table = append(slices.Delete(slices.Clone(s[2].Table), 1, 2), s[2].Table[1])
			return s
		},
			[]string{`move row slide:3/shape:4 "Hosting | 12 | 18,400">"Hosting | 12 | 18,400"`}},
		"row removed": {func(s slides) slides { s[2].Table = slices.Delete(s[2].Table, 2, 3); return s[1:] },
			[]string{`remove slide slide:1 "Board update\nOctober">""`, `remove row slide:3/shape:4 "Licences | 40 | 46,800">""`, resaved}},
		"column removed": {func(s slides) slides {
			for i, row := range s[2].Table {
				s[2].Table[i] = slices.Delete(row, 1, 2)
			}
			return s
		}, []string{`change width slide:3/shape:4 "100%">"150%"`, `remove column slide:3/shape:4 "Units | 12 | 40 | 3">""`}},
		"hidden and shown": {func(s slides) slides { s[3].Hidden, s[4].Hidden = true, false; return s },
			[]string{`change slide slide:4 "shown">"hidden" hidden`, `change slide slide:5 "hidden">"shown" hidden`}},
		"on a hidden slide": {func(s slides) slides { s[4].Title = "Spare"; return s }, []string{`change shape slide:5/shape:2 "Backup">"Spare" hidden`}},
		"slide added":       {func(s slides) slides { return slices.Insert(s, 1, agenda) }, []string{`add slide slide:2 "">"Agenda"`, resaved}},
		"slide moved": {func(s slides) slides { return append(s[1:], s[0]) },
			[]string{`move slide slide:5 "Board update">"Board update" from slide:1`, resaved}},
		"slide rewritten": {func(s slides) slides { s[3].Title, s[3].Bullets[0] = "Plan", "Ship"; return s },
			[]string{`change shape slide:4/shape:2 "Risks">"Plan"`, `change shape slide:4/shape:3 "Hiring is slow">"Ship"`}},
		"copied, and the original edited": {func(s slides) slides {
			s = append(s, pptxwrite.Slide{ID: 300, Title: "Risks", Bullets: []string{"Hiring is slow"}})
			s[3].Bullets[0] = "Hiring is fast"
			return s
		}, []string{`change shape slide:4/shape:3 "Hiring is slow">"Hiring is fast"`, `add slide slide:6 "">"Risks\nHiring is slow"`}},
		"renumbered, added and edited": {func(s slides) slides {
			s[3].Bullets[0] = "Hiring is fast"
			return renumber(slices.Insert(s, 1, agenda))
		}, []string{`add slide slide:2 "">"Agenda"`, `change shape slide:5/shape:3 "Hiring is slow">"Hiring is fast"`, resaved}},
		"renumbered and moved": {func(s slides) slides { return renumber(append(s[1:], s[0])) },
			[]string{`move slide slide:5 "Board update">"Board update" from slide:1`, resaved}},
		"only ids": {func(s slides) slides { s[0].ID, s[1].ID = 257, 256; return s }, []string{resaved}},
	} {
		t.Run(name, func(t *testing.T) { expect(t, told(t, edited(t, c.edit)), c.want...) })
	}
}

func TestOrderComesFromTheListOfSlides(t *testing.T) {
	const main, first = "ppt/presentation.xml", `<p:sldId id="256" r:id="rId5"/>`
	after := rich(t).Replace(t, main, first, "").Replace(t, main, "</p:sldIdLst>", first+"</p:sldIdLst>")
	expect(t, compareParts(t, rich(t), after), `move slide slide:5 "Board update">"Board update" from slide:1`)
}

func TestWholeFile(t *testing.T) {
	d, none := parse(t, rich(t).Zip(t)), parse(t, pptxwrite.Deck{}.Bytes())
	expect(t, told(t, deckdiff.Compare(nil, d))[5:],
		"a picture that cannot be drawn here was added (slide 2)", "a chart was added (slide 2)")
	if got := deckdiff.Compare(d, nil).Stat(); got != (doc.Stat{Removed: 5}) {
		t.Errorf("got %+v", got)
	}
	expect(t, told(t, deckdiff.Compare(nil, none)), "note: The deck has no slides.")
}

func TestFollow(t *testing.T) {
	moved := edited(t, func(s slides) slides {
		s[1].Figures[0].Value = "431k"
		s[1].Notes = ""
		// The removed slide's text lives on elsewhere, which must not count.
		s[4].Bullets = s[3].Bullets
		return slides{s[2], s[0], s[1], s[4]}
	})
	against := func(after ooxmltest.Parts) *deckdiff.Diff {
		return deckdiff.Compare(parse(t, rich(t).Zip(t)), parse(t, after.Zip(t)))
	}
	chart := against(rich(t).Replace(t, "ppt/charts/chart1.xml", "412", "431"))
	colour := against(rich(t).Replace(t, outlookPart, "accent1", "accent2"))
	for _, c := range []struct {
		diff     *deckdiff.Diff
		from, to string
		fate     doc.Fate
	}{
		{moved, "", "", doc.Altered},
		{moved, "slide:3", "slide:1", doc.Kept},
		{moved, "slide:3/shape:4", "slide:1/shape:4", doc.Kept},
		{moved, "slide:2", "slide:3", doc.Altered},
		{moved, "slide:2/shape:7", "slide:3/shape:7", doc.Altered},
		{moved, "slide:2/shape:9", "slide:3/shape:9", doc.Kept},
		{moved, "slide:2/notes", "", doc.Lost},
		{moved, "slide:4", "", doc.Lost},
		{moved, "slide:4/shape:3", "", doc.Lost},
		{moved, "slide:9", "", doc.Lost},
		{chart, "", "", doc.Altered},
		{chart, "slide:2", "slide:2", doc.Altered},
		{chart, "slide:2/shape:31", "slide:2/shape:31", doc.Altered},
		{chart, "slide:2/notes", "slide:2/notes", doc.Kept},
		{colour, "", "", doc.Kept},
		{colour, "slide:2/shape:7", "slide:2/shape:7", doc.Kept},
		{deckdiff.Compare(moved.Before, nil), "slide:1", "", doc.Lost},
	} {
		if to, fate := c.diff.Follow(c.from); to != c.to || fate != c.fate {
			t.Errorf("%q: got %q, %v; want %q, %v", c.from, to, fate, c.to, c.fate)
		}
	}
}
