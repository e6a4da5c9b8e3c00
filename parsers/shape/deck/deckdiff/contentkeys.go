package deckdiff

import "docket/parsers/shape/deck"

// contentKeys stand for what a shape holds other than text.
func contentKeys(s *deck.Shape) []string {
	keys := contentSums(s.Rest)
	for _, f := range s.Facts {
		keys = append(keys, f.Key)
	}
	return keys
}

func contentSums(traces []deck.Trace) []string {
	var sums []string
	for _, t := range traces {
		if t.Weight == deck.Content {
			sums = append(sums, string(t.Sum[:]))
		}
	}
	return sums
}
