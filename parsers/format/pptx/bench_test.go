package pptx

import (
	"archive/zip"
	"bytes"
	"encoding/xml"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"docket/parsers/ooxml/ooxmltest"
	"docket/parsers/sample/pptxwrite"
	"docket/parsers/shape/deck/deckdiff"
)

// longDecks returns a deck and a version of it with a slide added, a slide moved and a bullet changed.
func longDecks(count int) (before, after []byte) {
	s := make(slides, count)
	for i := range s {
		s[i] = pptxwrite.Slide{ID: 256 + i, Title: fmt.Sprint("Region ", i), Notes: fmt.Sprint("Ask about order ", 7*i),
			Bullets: []string{fmt.Sprint("Revenue was ", 400+i), "\tled by renewals", "Churn is flat", "Hiring is slow"}}
		switch i % 10 {
		case 3:
			s[i].Table = slices.Repeat([][]string{{"Hosting", "12", fmt.Sprint(i)}}, 6)
		case 7:
			s[i].Chart = &pptxwrite.Chart{Categories: []string{"Q1", "Q2"}, Series: []pptxwrite.Series{{Name: "Sales", Values: []float64{1, float64(i)}}}}
		}
	}
	before = pptxwrite.Deck{Slides: s}.Bytes()
	s[count/2].Bullets[2] = "Churn is down"
	return before, pptxwrite.Deck{Slides: slices.Concat(s[1:], s[:1], slides{{Title: "Questions"}})}.Bytes()
}

func tokenize(b *testing.B, data []byte) {
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		b.Fatal(err)
	}
	for _, f := range archive.File {
		if strings.HasSuffix(f.Name, ".xlsx") {
			continue
		}
		r, err := f.Open()
		for decoder := xml.NewDecoder(r); err == nil; {
			_, err = decoder.Token()
		}
	}
}

func BenchmarkDiff(b *testing.B) {
	for _, count := range []int{300, 3000} {
		before, after := longDecks(count)
		b.Run(fmt.Sprint("slides=", count), func(b *testing.B) {
			for b.Loop() {
				if stat := deckdiff.Compare(parse(b, before), parse(b, after)).Stat(); stat.Total() != 3 {
					b.Fatalf("got %+v", stat)
				}
			}
		})
	}
	before, after := longDecks(300)
	b.Run("tokens", func(b *testing.B) {
		for b.Loop() {
			tokenize(b, before)
			tokenize(b, after)
		}
	})
}

// BenchmarkDifferences compares decks that are read already, in which some slides each have two differences that are not compared.
func BenchmarkDifferences(b *testing.B) {
	data, _ := longDecks(3000)
	before, parts := parse(b, data), ooxmltest.Unzip(b, data)
	for _, count := range []int{300, 3000} {
		changed := maps.Clone(parts)
		for i := range count {
			part := fmt.Sprintf("ppt/slides/slide%d.xml", i+1)
			changed[part] = strings.Replace(strings.Replace(parts[part], "<a:r>", `<a:r><a:rPr i="1"/>`, 1), "</p:sld>", "<p:novel/></p:sld>", 1)
		}
		after := parse(b, changed.Zip(b))
		b.Run(fmt.Sprint("slides=", count), func(b *testing.B) {
			for b.Loop() {
				if unseen := deckdiff.Compare(before, after).Unseen(); len(unseen) != 2 || unseen[0].Count != count {
					b.Fatalf("got %+v", unseen)
				}
			}
		})
	}
}
