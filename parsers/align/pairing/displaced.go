package pairing

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strings"
)

// A Cell is a row and a column of one version.
type Cell [2]int

// A Displacement is a value that now stands with another label than it did.
type Displacement struct {
	// From is where it was in the old version.
	From Cell
	// Labels are the cells of the old version that labelled it there.
	Labels []Cell
}

// Sentence tells of the displacement, given the text of the old version's cells.
func (d Displacement) Sentence(text func(Cell) string) string {
	var labels []string
	for _, at := range d.Labels {
		if label := strings.Join(strings.Fields(text(at)), " "); label != "" {
			labels = append(labels, label)
		}
	}
	const short = 24
	value := strings.Join(strings.Fields(text(d.From)), " ")
	if len(value) > short {
		value = "This value"
	}
	if labels == nil {
		return value + " had no label before."
	}
	return value + " belonged to “" + strings.Join(labels, ", ") + "” before."
}

// A change is a pair of cells that differ, neither of which has a formula. An empty one has the key 0.
type change struct {
	at   [2]Cell
	keys [2]Key
}

// displaced finds, by their cells in the new version, the values that were sorted, swapped or slipped against their labels.
func (l *labelling) displaced() map[Cell]Displacement {
	labelled := [2]bool{down: l.labels[Old] != nil, across: l.headed()}
	if labelled == [2]bool{} {
		return nil
	}
	l.changed, l.lines = l.changes(), map[[2]int]*line{}
	found := map[Cell]Displacement{}
	for direction, has := range labelled {
		if !has {
			continue
		}
		take := func(sources map[Cell]Cell) {
			for to, from := range sources {
				if _, taken := found[to]; !taken && (direction == across || !l.wentWithOwnLabel(from, to)) {
					found[to] = Displacement{From: from, Labels: l.labelsAt(direction, from)}
				}
			}
		}
		take(l.takenWhole(direction))
		for _, changes := range l.changed[1-direction] {
			take(l.shuffled(direction, changes))
		}
	}
	return found
}

func (l *labelling) changes() (lines [2]map[int][]change) {
	lines = [2]map[int][]change{{}, {}}
	add := func(c change) {
		if c.keys[Old] != c.keys[New] && (c.keys[Old]|c.keys[New]).weight() == 1 {
			for direction, j := range c.at[New] {
				lines[direction][j] = append(lines[direction][j], c)
			}
		}
	}
	for j := range l.rows.Len(New) {
		i := l.rows.Other(New, j)
		if i == None || l.sums[Old][i] == l.sums[New][j] || j == l.headings[New] {
			continue
		}
		before, after := l.tables[Old].row(i), l.tables[New].row(j)
		for _, e := range after {
			if col := l.cols.Other(New, int(e.Col)); col != None {
				add(change{[2]Cell{{i, col}, {j, int(e.Col)}}, [2]Key{keyAt(before, int32(col)), e.Key}})
			}
		}
		for _, e := range before {
			if col := l.cols.Other(Old, int(e.Col)); col != None && keyAt(after, int32(col)) == 0 {
				add(change{[2]Cell{{i, int(e.Col)}, {j, col}}, [2]Key{e.Key, 0}})
			}
		}
	}
	return lines
}

func (l *labelling) labelsAt(direction int, from Cell) (labels []Cell) {
	if direction == across {
		return []Cell{{l.headings[Old], from[across]}}
	}
	for _, col := range l.labels[Old] {
		labels = append(labels, Cell{from[down], col})
	}
	return labels
}

func (t *Table) keyOf(at Cell) Key { return keyAt(t.row(at[down]), int32(at[across])) }

// wentWithOwnLabel reports whether a value is in a second table, to the right of an empty
// column, and has the same label of that table beside it.
func (l *labelling) wentWithOwnLabel(from, to Cell) bool {
	t := l.tables[Old]
	for col := from[across]; col > l.labels[Old][0]+2; col-- {
		if t.counts[col-1] == 0 && t.Content(from[down], col).Kind == Words {
			return t.keyOf(Cell{from[down], col}) == l.tables[New].keyOf(Cell{to[down], l.cols.Other(Old, col)})
		}
	}
	return false
}

// most reports whether some make up three quarters of all.
func most(some, all int) bool { return some*4 >= all*3 }

// takenWhole returns where the changed values were, in the rows or columns that have the
// content of others, unless chance explains that they do.
func (l *labelling) takenWhole(direction int) map[Cell]Cell {
	all, rivals, taken, odds := map[Cell]Cell{}, len(l.changed[direction]), 0, 0.0
	for _, j := range slices.Sorted(maps.Keys(l.byContent[direction])) {
		sources, filled := l.sourcesIn(direction, l.byContent[direction][j], l.changed[direction][j])
		if len(sources) < 2 || !most(len(sources), filled) {
			continue
		}
		// Any of the changed lines could have come to look like any other.
		own := math.Log(float64(max(1, rivals-1))) + logWays(filled, len(sources))
		for _, c := range sources {
			own += math.Log(l.lineThrough(direction, c.at[Old]).odds(c.keys[New]))
			all[c.at[New]] = c.at[Old]
		}
		taken, odds = taken+1, odds+min(0, own)
	}
	if odds+logWays(rivals, taken) > math.Log(unlikely) {
		return nil
	}
	return all
}

// sourcesIn returns the changes that give a line the values of an old one, each with that as its old cell.
// It counts those that give it any value.
func (l *labelling) sourcesIn(direction, source int, changes []change) (sources []change, filled int) {
	for _, c := range changes {
		if c.keys[New] == 0 {
			continue
		}
		filled++
		c.at[Old][direction] = source
		if l.tables[Old].keyOf(c.at[Old]) == c.keys[New] {
			sources = append(sources, c)
		}
	}
	return sources, filled
}

// shuffled returns where the changed figures of a column, or of a row, were before, if they
// have taken each other's places in a way that chance does not explain.
func (l *labelling) shuffled(direction int, changes []change) map[Cell]Cell {
	if len(changes) < 2 {
		return nil
	}
	source, filled := matchValues(changes)
	swaps := map[int]int{}
	for to, from := range source {
		if back, ok := source[from]; ok && back == to {
			swaps[to] = from
		}
	}
	wholesale := len(source) > 2 && most(len(source), filled)
	if !wholesale && len(swaps) == 0 {
		return nil
	}
	line, tries := l.lineThrough(direction, changes[0].at[Old]), float64(len(l.changed[1-direction]))
	if line.ranks || l.raisedAlike(changes) {
		return nil
	}
	// With no other change in the table, values that only traded places are telling, however round they are.
	traded := tries == 1 && len(source) == len(changes) && len(line.counts) == line.size
	if !traded && (!wholesale || !line.permuted(len(source), filled) && tries*line.oddsOfAll(changes, source, filled) > unlikely) {
		pairs := tries * float64(len(changes)*(len(changes)-1)/2)
		source = map[int]int{}
		for to, from := range swaps {
			a, b := changes[to].keys[New], changes[from].keys[New]
			if pairs*line.odds(a)*line.odds(b) <= unlikely || pairs == 1 && line.counts[a]+line.counts[b] == 2 {
				source[to] = from
			}
		}
	}
	sources := map[Cell]Cell{}
	for to, from := range source {
		if at := changes[from].at[Old]; l.tables[Old].Content(at[down], at[across]).Numbered {
			sources[changes[to].at[New]] = at
		}
	}
	return sources
}

// matchValues gives each change the change that lost the value which it gained, if one did. It counts those that gained any.
func matchValues(changes []change) (source map[int]int, filled int) {
	lost := make(map[Key][]int, len(changes))
	for k, c := range changes {
		lost[c.keys[Old]] = append(lost[c.keys[Old]], k)
	}
	source = map[int]int{}
	for k, c := range changes {
		if c.keys[New] == 0 {
			continue
		}
		filled++
		if from := lost[c.keys[New]]; len(from) > 0 {
			source[k], lost[c.keys[New]] = from[0], from[1:]
		}
	}
	return source, filled
}

// raisedAlike reports whether every value rose or fell by one amount or one factor, as steps of a scale do.
func (l *labelling) raisedAlike(changes []change) bool {
	var steps, factors []float64
	for _, c := range changes {
		if c.keys[Old] == 0 || c.keys[New] == 0 {
			return false
		}
		before, after := l.tables[Old].Content(c.at[Old][down], c.at[Old][across]), l.tables[New].Content(c.at[New][down], c.at[New][across])
		steps, factors = append(steps, after.Number-before.Number), append(factors, after.Number/cmp.Or(before.Number, 1))
	}
	same := func(xs []float64) bool { return slices.Max(xs)-slices.Min(xs) <= 1e-9*math.Abs(xs[0]) }
	return same(steps) || same(factors)
}
