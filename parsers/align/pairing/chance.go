package pairing

import (
	"maps"
	"math"
	"slices"
)

// unlikely is how often new figures may, by chance, look like old ones that moved.
const unlikely = 0.01

// A line is the values of a column, or of a row, of the old version, without its label.
type line struct {
	size   int
	counts map[Key]int
	// spread is how many values of their kind there could be between the lowest and the highest.
	spread float64
	// ranks is set if they are places in an order, which are bound to trade rows.
	ranks bool
}

// lineThrough returns the line that runs from a cell in a direction.
func (l *labelling) lineThrough(direction int, at Cell) *line {
	id := [2]int{direction, at[1-direction]}
	if l.lines[id] != nil {
		return l.lines[id]
	}
	t, found := l.tables[Old], &line{counts: map[Key]int{}}
	first, end := l.headings[Old]+1, t.height()
	if direction == across {
		first, end = 0, t.Width
	}
	var numbers []float64
	for at[direction] = first; at[direction] < end; at[direction]++ {
		key := t.keyOf(at)
		if key == 0 || key.weight() < 1 || direction == across && slices.Contains(l.labels[Old], at[across]) {
			continue
		}
		found.size++
		found.counts[key]++
		if found.counts[key] > 1 {
			continue
		}
		if c := t.Content(at[down], at[across]); c.Numbered {
			numbers = append(numbers, c.Number)
		}
	}
	found.measure(numbers)
	l.lines[id] = found
	return found
}

// measure takes the distinct numbers of the line.
func (l *line) measure(numbers []float64) {
	const finest = 1e4
	l.spread = float64(len(l.counts))
	if len(numbers) < 2 {
		return
	}
	low, high, step := slices.Min(numbers), slices.Max(numbers), 0.0
	for _, x := range numbers {
		for rest := math.Round(math.Abs(x) * finest); rest >= 1 && !math.IsInf(rest, 0); {
			step, rest = rest, math.Mod(step, rest)
		}
	}
	// A few values seldom reach the ends of their range.
	reach := float64(l.size+1) / float64(l.size-1)
	l.spread = max(l.spread, 1+reach*(high-low)*finest/max(step, 1))
	l.ranks = (low == 0 || low == 1) && step == finest && high <= float64(l.size)
}

// odds is the chance that a value of the line which changes becomes a given one.
func (l *line) odds(key Key) float64 {
	return max(1/max(1, l.spread-1), float64(l.counts[key]-1)/float64(l.size))
}

// oddsOfAll is the chance that so many of the cells that were filled got a value which another lost.
func (l *line) oddsOfAll(changes []change, source map[int]int, filled int) float64 {
	odds := logWays(filled, len(source))
	for k, to := range slices.Sorted(maps.Keys(source)) {
		odds += math.Log(min(1, float64(len(changes)-max(k, 1))*l.odds(changes[to].keys[New])))
	}
	return math.Exp(odds)
}

// logWays is the logarithm of the number of ways to choose some of all.
func logWays(all, some int) float64 {
	logFactorial := func(n int) float64 {
		x, _ := math.Lgamma(float64(n + 1))
		return x
	}
	return logFactorial(all) - logFactorial(some) - logFactorial(all-some)
}

// permuted reports whether most of the line changed, and holds just the values that it did. That is telling even if they repeat.
func (l *line) permuted(matched, filled int) bool {
	return matched == filled && filled > 7 && filled*2 >= l.size && len(l.counts) > 4
}
