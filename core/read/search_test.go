package read

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"testing"

	"docket/core/read/search"
)

func TestTheBestMatchesAreTheStartOfTheWholeRanking(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 200 {
		var files []*searchedFile
		var all []rankedMatch
		for range random.IntN(12) {
			f := &searchedFile{}
			for score := random.IntN(5); score >= 0 && random.IntN(5) > 0; score -= random.IntN(2) {
				f.matches = append(f.matches, search.Match{Score: float32(score)})
				all = append(all, rankedMatch{Match: search.Match{Score: float32(score)}, file: f})
			}
			files = append(files, f)
		}
		slices.SortStableFunc(all, func(a, b rankedMatch) int { return cmp.Compare(b.Score, a.Score) })
		for n := range len(all) + 1 {
			if !slices.EqualFunc(bestMatches(files, n), all[:n], func(a, b rankedMatch) bool { return a.Match == b.Match && a.file == b.file }) {
				t.Fatalf("the best %d are not the first of %v", n, all)
			}
		}
	}
}
