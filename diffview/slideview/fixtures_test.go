package slideview

import (
	"fmt"
	"strings"
	"testing"

	"docket/diffview/styled"
	"docket/diffview/view"
	"docket/parsers/format/pptx"
	"docket/parsers/ooxml/ooxmltest"
	"docket/parsers/sample/pptxwrite"
	"docket/parsers/shape/deck"
	"docket/parsers/shape/deck/deckdiff"
)

type slides = []pptxwrite.Slide

func board() slides {
	return slides{
		{ID: 256, Title: "Q3 board update", Subtitle: "October"},
		{ID: 257, Title: "Risks", Bullets: []string{"Hiring is slow"}},
		{ID: 258, Title: "Q3 outlook", Figures: []pptxwrite.Figure{{Value: "412k", Label: "Revenue"}, {Value: "2%", Label: "Churn"}},
			Bullets: []string{"Revenue up 8% on the quarter, as renewals in the enterprise segment closed earlier than we had planned", "\t東京 office opens 🎉", "Churn flat"}},
		{ID: 259, Title: "Costs", Table: [][]string{{"Item", "Units", "Cost"}, {"Hosting", "12", "18,400"}, {"Licences", "40", "46,800"}, {"Total", "", "65,200"}}},
		{ID: 260, Title: "Old plan", Bullets: []string{"Dropped in July"}},
		{ID: 261, Title: "Backup", Bullets: []string{"Detail on request"}},
	}
}

func parse(t testing.TB, data []byte) *deck.Deck {
	t.Helper()
	d, err := pptx.Parse(data)
	if err != nil {
		t.Fatal(err)
	}
	return d
}

func build(t testing.TB, s slides) *deck.Deck { return parse(t, pptxwrite.Deck{Slides: s}.Bytes()) }

// revision edits the third and fourth slides, adds one, removes one, hides one and
// moves the second to the end. Both versions have a line on the slide of costs.
func revision(t testing.TB) *deckdiff.Diff {
	const line = `<p:cxnSp><p:nvCxnSpPr><p:cNvPr id="40" name="Divider"/></p:nvCxnSpPr></p:cxnSp></p:spTree>`
	s := board()
	s[2].Figures[0].Value, s[2].Notes = "431k", "Mention the renewal."
	s[2].Bullets[0] = strings.Replace(s[2].Bullets[0], "8%", "11%", 1)
	s[3].Table = [][]string{{"Item", "Units", "Cost"}, {"Hosting", "12", "19,150"}, {"Licences", "40", "46,800"}, {"Support", "2", "6,000"}, {"Total", "", "71,950"}}
	s[5].Hidden = true
	s = slides{s[0], s[2], {ID: 300, Title: "Hiring", Bullets: []string{"Two engineers"}}, s[3], s[5], s[1]}
	before := ooxmltest.Unzip(t, pptxwrite.Deck{Slides: board()}.Bytes()).Replace(t, "ppt/slides/slide4.xml", "</p:spTree>", line)
	after := ooxmltest.Unzip(t, pptxwrite.Deck{Slides: s}.Bytes()).Replace(t, "ppt/slides/slide4.xml", "</p:spTree>", line).
		Replace(t, "ppt/slides/slide2.xml", `y="3429000"`, `y="3500000"`)
	return deckdiff.Compare(parse(t, before.Zip(t)), parse(t, after.Zip(t)))
}

// tall has one shape of 40 paragraphs, of which the 21st and the 36th change.
func tall(t testing.TB) *deckdiff.Diff {
	version := func(word string) *deck.Deck {
		var bullets []string
		for i := 1; i <= 40; i++ {
			bullets = append(bullets, fmt.Sprintf("point %d.", i))
		}
		bullets[20] += " " + word
		bullets[35] += strings.Repeat(" filler", 200) + " " + word + "most"
		return build(t, slides{{Title: "Long", Bullets: bullets, Notes: "The end."}})
	}
	return deckdiff.Compare(version("inner"), version("outer"))
}

// awkward has a wide table, a changed column and text that a terminal would obey.
func awkward(t testing.TB) *deckdiff.Diff {
	header := strings.Fields("alpha beta gamma delta epsilon zeta eta theta iota kappa")
	return deckdiff.Compare(
		build(t, slides{{Title: "Wide", Table: [][]string{header, header}, Bullets: []string{"a\tb", "one\ntwo"}}}),
		build(t, slides{{Title: "Wide _x001B_[2J\u202e", Table: [][]string{header[1:], append([]string{"omega"}, header[2:]...)},
			Bullets: []string{"a\tb ", "", "\t\t\t\t\t\t\t\tone two e\u0301"}}}))
}

func many(t testing.TB, count int) *deckdiff.Diff {
	s := make(slides, count)
	for i := range s {
		s[i] = pptxwrite.Slide{Title: fmt.Sprint("Topic ", i+1), Bullets: []string{"Revenue up 8%", "Churn flat"}}
	}
	before := build(t, s)
	s[count/2].Bullets = []string{"Revenue up 11%", "Churn flat"}
	return deckdiff.Compare(before, build(t, s))
}

func sized(v view.View, width, height int, split bool) view.View {
	v.Layout(width, height, view.Options{Split: split})
	return v
}

func text(lines []styled.Line) string {
	var b strings.Builder
	for _, l := range lines {
		b.WriteString(strings.TrimRight(l.String(), " ") + "\n")
	}
	return b.String()
}

func frame(v view.View) string { return text(v.Render(true)) }
