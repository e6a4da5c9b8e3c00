package pptxwrite

import (
	"bytes"
	"slices"
	"strings"
	"testing"

	"docket/parsers/ooxml"
)

func sample() Deck {
	return Deck{Footer: "Acme · Q3", Slides: []Slide{
		{Title: "Q3 board update", Subtitle: "Finance <& operations>"},
		{ID: 256, Title: "Outlook", Bullets: []string{"Revenue up 8%", "\tled by renewals", "Churn flat"},
			Figures: []Figure{{"412k", "Revenue"}, {"2.1%", "Churn"}, {"38", "New customers"}}, Notes: "Pause here.\nAsk for questions."},
		{Title: "Costs", Table: [][]string{{"Item", "Units", "Cost"}, {"Hosting", "12", "18,400"}, {"Licences", "40", "46,800"}, {"Total"}}, Bullets: []string{"Support is new"}},
		{Title: "Backup", Hidden: true},
	}}
}

func TestEveryPartIsSoundAndLinked(t *testing.T) {
	p, err := ooxml.Open(sample().Bytes(), ooxml.Deck)
	if err != nil {
		t.Fatal(err)
	}
	for _, part := range p.Parts() {
		if _, err := p.Tree(part); err != nil {
			t.Error(err)
		}
		if strings.HasSuffix(part, ".xml") && part != ooxml.ContentTypesPart && !strings.HasPrefix(p.ContentType(part), typeBase) {
			t.Errorf("%s has no type of its own", part)
		}
		rels, _ := p.Rels(part)
		for _, r := range rels {
			if !p.Has(r.Target) {
				t.Errorf("%s links to %s, which is missing", part, r.Target)
			}
		}
	}
}

func TestBytesAreRepeatable(t *testing.T) {
	first, second := sample().Bytes(), sample().Bytes()
	if !bytes.Equal(first, second) {
		t.Error("two writes of one deck differ")
	}
}

func TestFreeIDsAvoidChosenOnes(t *testing.T) {
	if got, want := sample().ids(), []int{257, 256, 258, 259}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
