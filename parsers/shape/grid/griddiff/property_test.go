package griddiff_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"docket/parsers/doc"
	"docket/parsers/sheet/formula"
)

type table [][]string

func (g table) csv() string {
	return lines(0, len(g)-1, func(row int) string { return strings.Join(g[row], ",") })
}

func (g table) turned() table {
	out := make(table, len(g[0]))
	for _, row := range g {
		for col, text := range row {
			out[col] = append(out[col], text)
		}
	}
	return out
}

// edit makes one random change to a row, a column or a cell.
func (g table) edit(random *rand.Rand, value func() string) table {
	g = g.turned()
	across := random.IntN(4) == 0
	if !across {
		g = g.turned()
	}
	switch i, kind := random.IntN(len(g)), random.IntN(5); {
	case kind == 0:
		row := make([]string, len(g[0]))
		for col := range row {
			row[col] = value()
		}
		g = slices.Insert(g, random.IntN(len(g)+1), row)
	case kind == 1 && len(g) > 4:
		g = slices.Delete(g, i, i+1)
	case kind == 2:
		row := g[i]
		g = slices.Insert(slices.Delete(g, i, i+1), random.IntN(len(g)), row)
	default:
		g[i][random.IntN(len(g[i]))] = value()
	}
	if across {
		return g.turned()
	}
	return g
}

// apply rebuilds the new table from the old one and the changes as they are reported.
func apply(t *testing.T, old table, all []doc.Change) table {
	t.Helper()
	area := func(locator string) formula.Area {
		a, ok := formula.ParseArea(locator)
		if !ok {
			t.Fatalf("a change is at %q", locator)
		}
		return a
	}
	// sources lists, for each new row or column, the old one that it was, or -1.
	sources := func(what string, n int, ends func(formula.Area) (int, int)) []int {
		placed, left := map[int]int{}, map[int]bool{}
		for _, c := range all {
			first, last := ends(area(c.Locator))
			for i := first; i <= last && c.What == what; i++ {
				switch c.Op {
				case doc.OpAdd:
					placed[i] = -1
				case doc.OpRemove:
					left[i] = true
				default:
					from, _ := ends(area(c.From))
					placed[i], left[from+i-first] = from+i-first, true
				}
			}
		}
		var order []int
		for next := 0; len(order) < n-len(left)+len(placed); {
			if from, ok := placed[len(order)]; ok {
				order = append(order, from)
			} else if next++; !left[next-1] {
				order = append(order, next-1)
			}
		}
		return order
	}
	rows := sources("row", len(old), func(a formula.Area) (int, int) { return a.Top, a.Bottom })
	cols := sources("column", len(old[0]), func(a formula.Area) (int, int) { return a.Left, a.Right })
	out := make(table, len(rows))
	for row, i := range rows {
		out[row] = make([]string, len(cols))
		for col, j := range cols {
			if i >= 0 && j >= 0 {
				out[row][col] = old[i][j]
			}
		}
	}
	for _, c := range all {
		for k, text := range strings.Split(c.After, " | ") {
			switch a := area(c.Locator); {
			case c.Op == doc.OpMove || c.Op == doc.OpRemove:
			case c.What == "column":
				out[k][a.Left] = text
			default:
				out[a.Top][a.Left+k] = text
			}
		}
	}
	return out
}

func TestTheChangesRebuildTheNewTableAndAreNoMoreThanTheEdits(t *testing.T) {
	for seed := range uint64(600) {
		random, distinct, made := rand.New(rand.NewPCG(seed, 5)), seed%3 != 0, 0
		value := func() string {
			made++
			if distinct {
				return fmt.Sprint("v", made)
			}
			return fmt.Sprint(random.IntN(4))
		}
		before, width := make(table, 8+random.IntN(40)), 5+random.IntN(6)
		for row := range before {
			for range width {
				before[row] = append(before[row], value())
			}
		}
		after, edits := before, 1+random.IntN(8)
		for range edits {
			after = after.edit(random, value)
		}
		found := changes(compareCSV(t, before.csv(), after.csv()))
		if got := apply(t, before, found); got.csv() != after.csv() {
			t.Fatalf("seed %d: the changes %v give\n%s\nand not\n%s", seed, found, got.csv(), after.csv())
		}
		if distinct && len(found) > edits {
			t.Errorf("seed %d: %d edits were reported as %d changes: %v", seed, edits, len(found), found)
		}
	}
}
