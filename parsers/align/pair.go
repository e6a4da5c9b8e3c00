package align

import "slices"

const (
	// pairBudget is the number of pairs up to which every one is scored.
	pairBudget = 1 << 18
	minBand    = 2
)

// Pair matches n old elements with m new ones, keeping their order, so that the
// scores add up to the most. It returns {old, new} indexes. A score of 0 or less
// never pairs. Past about 500 by 500, only pairs near the diagonal are scored,
// so the number of calls stays in proportion to n+m.
func Pair(n, m int, score func(i, j int) float64) [][2]int {
	if n <= 0 || m <= 0 {
		return nil
	}
	band := m
	if n > pairBudget/m {
		band = max(minBand, pairBudget/n/2)
	}
	type link struct {
		total          float64
		i, j, previous int32
	}
	// Link 0 is the empty pairing. best is a Fenwick tree of the best link that
	// ends before each new element.
	links, best := []link{{}}, make([]int32, m+1)
	bestBefore := func(j int) (found int32) {
		for ; j > 0; j &= j - 1 {
			if links[best[j]].total >= links[found].total {
				found = best[j]
			}
		}
		return found
	}
	for i := range n {
		// Going down keeps an old element from following itself.
		for j := min(m-1, (i+1)*m/n+band); j >= max(0, i*m/n-band); j-- {
			s := score(i, j)
			if !(s > 0) {
				continue
			}
			previous := bestBefore(j)
			l := link{links[previous].total + s, int32(i), int32(j), previous}
			if l.total <= links[bestBefore(j+1)].total {
				continue
			}
			links = append(links, l)
			for t := j + 1; t <= m; t += t & -t {
				if l.total >= links[best[t]].total {
					best[t] = int32(len(links) - 1)
				}
			}
		}
	}
	var pairs [][2]int
	for at := bestBefore(m); at != 0; at = links[at].previous {
		pairs = append(pairs, [2]int{int(links[at].i), int(links[at].j)})
	}
	slices.Reverse(pairs)
	return pairs
}
