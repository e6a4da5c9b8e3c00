package align

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func randomIDs(r *rand.Rand, n, alphabet int) []int32 {
	ids := make([]int32, n)
	for i := range ids {
		ids[i] = int32(r.IntN(alphabet))
	}
	return ids
}

// cost checks that hunks are well formed and turn a into b, and returns how
// many elements they remove and add.
func cost(t *testing.T, a, b []int32, hunks []Hunk) int {
	t.Helper()
	var got []int32
	at, total := 0, 0
	for i, h := range hunks {
		if h.ALen+h.BLen == 0 || i > 0 && h.A <= at {
			t.Fatalf("hunk %d, %v, is empty or touches the one before", i, h)
		}
		got = append(got, a[at:h.A]...)
		if len(got) != h.B {
			t.Fatalf("hunk %v starts at %d in the new sequence", h, len(got))
		}
		got = append(got, b[h.B:h.B+h.BLen]...)
		at, total = h.A+h.ALen, total+h.ALen+h.BLen
	}
	if !slices.Equal(append(got, a[at:]...), b) {
		t.Fatal("the hunks do not give the new sequence")
	}
	return total
}

func leastCost(a, b []int32) int {
	row := make([]int, len(b)+1)
	for _, x := range a {
		diagonal := 0
		for j, y := range b {
			best := max(row[j], row[j+1])
			if x == y {
				best = diagonal + 1
			}
			diagonal, row[j+1] = row[j+1], best
		}
	}
	return len(a) + len(b) - 2*row[len(b)]
}

func TestShortSequencesGetTheFewestChanges(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for range 20000 {
		alphabet := 1 + r.IntN(12)
		a, b := randomIDs(r, r.IntN(30), alphabet), randomIDs(r, r.IntN(30), alphabet)
		if got, want := cost(t, a, b, IDs(a, b)), leastCost(a, b); got != want {
			t.Fatalf("%v to %v takes %d changes, want %d", a, b, got, want)
		}
	}
}

func TestIDsOfAnyValue(t *testing.T) {
	got := IDs([]int32{-5, 1 << 30, 7}, []int32{-5, 7})
	if want := []Hunk{{1, 1, 1, 0}}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestLongSequencesStayNearTheEditsMade(t *testing.T) {
	const n = 60000
	for _, alphabet := range []int{3, 50, 1 << 30} {
		r := rand.New(rand.NewPCG(2, 2))
		a := randomIDs(r, n, alphabet)
		scattered := slices.Clone(a)
		for range n / 100 {
			scattered[r.IntN(n)] = a[r.IntN(n)]
		}
		for name, c := range map[string]struct {
			b    []int32
			made int
		}{
			"scattered":     {scattered, 2 * n / 100},
			"block moved":   {slices.Concat(a[:9000], a[12000:50000], a[9000:12000], a[50000:]), 6000},
			"blocks cut":    {slices.Concat(scattered[:9000], scattered[12000:40000], scattered[42000:]), 5000 + 2*n/100},
			"almost all go": {randomIDs(r, 40, alphabet), n + 40},
			"unlike":        {randomIDs(r, n, alphabet), 2 * n},
		} {
			if got := cost(t, a, c.b, IDs(a, c.b)); got > c.made+c.made/100 {
				t.Errorf("%s, of %d values: %d changes for %d made", name, alphabet, got, c.made)
			}
		}
	}
}

func TestPairFindsTheBestTotal(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 3))
	for range 2000 {
		n, m := r.IntN(9), r.IntN(9)
		var scores [8][8]float64
		var best [9][9]float64
		for i := range n {
			for j := range m {
				scores[i][j] = float64(r.IntN(7) - 3)
				best[i+1][j+1] = max(best[i][j+1], best[i+1][j], best[i][j]+scores[i][j])
			}
		}
		total, last := 0.0, [2]int{-1, -1}
		for _, p := range Pair(n, m, func(i, j int) float64 { return scores[i][j] }) {
			if p[0] <= last[0] || p[1] <= last[1] || scores[p[0]][p[1]] <= 0 {
				t.Fatalf("%v follows %v with scores %v", p, last, scores)
			}
			total, last = total+scores[p[0]][p[1]], p
		}
		if total != best[n][m] {
			t.Fatalf("total %v, want %v, with scores %v", total, best[n][m], scores)
		}
	}
}

func TestPairScoresFewPairsOfAHugeHunk(t *testing.T) {
	const n = 100000
	calls := 0
	pairs := Pair(n, n, func(i, j int) float64 {
		calls++
		return float64(1 - (i-j)*(i-j))
	})
	if len(pairs) != n || calls > 10*n {
		t.Errorf("%d pairs from %d calls", len(pairs), calls)
	}
}
