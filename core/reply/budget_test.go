package reply

import "testing"

func TestAPageEndsAtItsLimitAndAlwaysHasOneEntry(t *testing.T) {
	for _, c := range []struct {
		name       string
		budget     *Budget
		size, want int
	}{
		{"an agent's default", NewBudget(0, true), PageBytes / 4, 4},
		{"one entry over the page", NewBudget(0, true), 2 * PageBytes, 1},
		{"a reviewer's default", NewBudget(0, false), PageBytes, 100},
		{"a count, whatever the size", NewBudget(3, true), PageBytes, 3},
		{"no limit", NewBudget(NoLimit, true), PageBytes, 100},
		{"none left", Spent(), 1, 0},
	} {
		taken := 0
		for taken < 100 && c.budget.Take(c.size) {
			taken++
		}
		if taken != c.want {
			t.Errorf("%s: %d entries fit, want %d", c.name, taken, c.want)
		}
	}
}
