package align

import "math"

const (
	// searchBudget, divided by the length of the input, is how many edits one
	// search may spend.
	searchBudget = 8 << 20
	// On long input a search still gets one of these: thoroughSearch where the result is
	// counted and cited, quickSearch where it only picks out words while someone waits.
	thoroughSearch = 256
	quickSearch    = 12
	// longRun is the number of matches in a row that is unlikely to be chance.
	longRun = 16
	// trustedProgress is the progress for each edit at which a capped search is trusted.
	trustedProgress = 8
)

// A box is the part of the problem that aligns a[a0:a1] with b[b0:b1].
type box struct{ a0, a1, b0, b1 int }

// trim leaves off the elements that match at either end.
func (r box) trim(a, b []int32) box {
	for r.a0 < r.a1 && r.b0 < r.b1 && a[r.a0] == b[r.b0] {
		r.a0, r.b0 = r.a0+1, r.b0+1
	}
	for r.a0 < r.a1 && r.b0 < r.b1 && a[r.a1-1] == b[r.b1-1] {
		r.a1, r.b1 = r.a1-1, r.b1-1
	}
	return r
}

type point struct{ x, y int }

// A matcher runs the linear-space search of Myers's "An O(ND) Difference
// Algorithm and Its Variations", with a cap on the cost of each split.
type matcher struct {
	a, b    []int32
	emit    func(i, j, n int)
	costCap int
	// forward and backward hold how far each diagonal has come from its corner.
	forward, backward []int32
}

// match calls emit, in order, for each run of n elements common to a[i:] and b[j:].
func match(a, b []int32, effort int, emit func(i, j, n int)) {
	total := len(a) + len(b)
	costCap := min(total/2+1, max(effort, searchBudget/(total+1)))
	m := matcher{a, b, emit, costCap, make([]int32, 2*costCap+3), make([]int32, 2*costCap+3)}
	m.solve(box{0, len(a), 0, len(b)}, true)
}

func (m *matcher) solve(outer box, mayAnchor bool) {
	r := outer.trim(m.a, m.b)
	m.emit(outer.a0, outer.b0, r.a0-outer.a0)
	if r.a0 < r.a1 && r.b0 < r.b1 {
		middle, trusted := m.split(r)
		cuts := []point{middle}
		if !trusted && mayAnchor {
			mayAnchor = false
			if found := anchors(m.a[r.a0:r.a1], m.b[r.b0:r.b1]); found != nil {
				cuts = found
			}
		}
		var from point
		for _, to := range append(cuts, point{r.a1 - r.a0, r.b1 - r.b0}) {
			m.solve(box{r.a0 + from.x, r.a0 + to.x, r.b0 + from.y, r.b0 + to.y}, mayAnchor)
			from = to
		}
	}
	m.emit(r.a1, r.b1, outer.a1-r.a1)
}

// unreached marks a diagonal that no path has come to inside the box.
const unreached = math.MinInt32 / 2

// split returns a point strictly between the corners of a trimmed box, relative
// to its start. It is on a shortest path unless the cap was reached; trusted is
// false if it is then a mere guess.
func (m *matcher) split(r box) (_ point, trusted bool) {
	a, b := m.a[r.a0:r.a1], m.b[r.b0:r.b1]
	n, o := len(a), len(b)
	delta, mid := n-o, m.costCap+1
	forward, backward := m.forward, m.backward
	forward[mid], backward[mid] = 0, 0
	// The furthest ends of long runs, each measured from its own corner.
	var runAhead, runBehind point
	for d := 1; d <= m.costCap; d++ {
		forward[mid-d-1], forward[mid+d+1] = unreached, unreached
		for k := -d; k <= d; k += 2 {
			x := step(forward[mid+k-1], forward[mid+k+1], k, n, o)
			if x >= 0 {
				start, y := x, x-k
				for x < n && y < o && a[x] == b[y] {
					x, y = x+1, y+1
				}
				if x-start >= longRun && x+y > runAhead.x+runAhead.y {
					runAhead = point{x, y}
				}
				if other := delta - k; delta&1 != 0 && -d < other && other < d && x+int(backward[mid+other]) >= n {
					return point{x, y}, true
				}
			}
			forward[mid+k] = int32(x)
		}
		backward[mid-d-1], backward[mid+d+1] = unreached, unreached
		for k := -d; k <= d; k += 2 {
			x := step(backward[mid+k-1], backward[mid+k+1], k, n, o)
			if x >= 0 {
				start, y := x, x-k
				for x < n && y < o && a[n-1-x] == b[o-1-y] {
					x, y = x+1, y+1
				}
				if x-start >= longRun && x+y > runBehind.x+runBehind.y {
					runBehind = point{x, y}
				}
				if other := delta - k; delta&1 == 0 && -d <= other && other <= d && x+int(forward[mid+other]) >= n {
					return point{n - x, o - y}, true
				}
			}
			backward[mid+k] = int32(x)
		}
	}
	ahead, behind := runAhead, runBehind
	trusted = max(ahead.x+ahead.y, behind.x+behind.y) >= trustedProgress*m.costCap
	if !trusted {
		ahead, behind = m.furthest(forward), m.furthest(backward)
	}
	if ahead.x+ahead.y >= behind.x+behind.y {
		return ahead, trusted
	}
	return point{n - behind.x, o - behind.y}, trusted
}

// step returns how far one more edit comes on diagonal k of an n by o box, from
// the diagonals below and above it.
func step(below, above int32, k, n, o int) int {
	right, down := int(below)+1, int(above)
	if right > n {
		right = unreached
	}
	if down-k > o {
		down = unreached
	}
	return max(right, down)
}

// furthest returns the point that a capped search came furthest to.
func (m *matcher) furthest(reached []int32) point {
	var best point
	for k := -m.costCap; k <= m.costCap; k += 2 {
		if x := int(reached[m.costCap+1+k]); x >= 0 && 2*x-k > best.x+best.y {
			best = point{x, x - k}
		}
	}
	return best
}
