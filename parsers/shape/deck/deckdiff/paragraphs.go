package deckdiff

import (
	"docket/parsers/align"
	"docket/parsers/shape/deck"
)

// AlignParagraphs pairs equal paragraphs, then similar ones, then those that took
// one another's place.
func AlignParagraphs(a, b []deck.Paragraph) []Pair {
	texts := func(paragraphs []deck.Paragraph) []string {
		list := make([]string, len(paragraphs))
		for i, p := range paragraphs {
			list[i] = p.Text
		}
		return list
	}
	bags := func(paragraphs []deck.Paragraph) []wordBag {
		list := make([]wordBag, len(paragraphs))
		for i, p := range paragraphs {
			list[i] = wordBagOf(p.Text)
		}
		return list
	}
	var pairs []Pair
	i, j := 0, 0
	upTo := func(endA, endB int) {
		for ; i < endA && j < endB; i, j = i+1, j+1 {
			pairs = append(pairs, Pair{i, j})
		}
		for ; i < endA; i++ {
			pairs = append(pairs, Pair{i, None})
		}
		for ; j < endB; j++ {
			pairs = append(pairs, Pair{None, j})
		}
	}
	for _, h := range align.Of(texts(a), texts(b)) {
		upTo(h.A, h.B)
		wordsA, wordsB := bags(a[h.A:][:h.ALen]), bags(b[h.B:][:h.BLen])
		for _, p := range align.Pair(h.ALen, h.BLen, func(x, y int) float64 { return wordsA[x].similarity(wordsB[y]) - alike/2 }) {
			upTo(h.A+p[0], h.B+p[1])
			upTo(i+1, j+1)
		}
		upTo(h.A+h.ALen, h.B+h.BLen)
	}
	upTo(len(a), len(b))
	return pairs
}
