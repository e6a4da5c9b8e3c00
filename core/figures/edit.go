package figures

import (
	"cmp"
	"slices"
	"strings"

	"docket/parsers"
	"docket/parsers/doc"
)

// A claim is a figure that a change puts in.
type claim struct {
	placed
	change string
	// replaces is set if it stands just where another figure stood, and so has not merely moved there.
	replaces bool
}

// A gatherer collects what an edit puts in and takes out.
type gatherer struct {
	claims []claim
	// taken has the figures that were taken out, by their value.
	taken            map[key][]figure
	newRoom, oldRoom allowance

	// The rest is about the diff in hand.
	index         int
	before, after *reader
	// cells has the cells that were met, since a new row and a new column share one.
	cells map[string]bool
	// holder is the last locator whose records were read, and held has their figures by value.
	holder string
	held   map[key]placed
}

// A key is the likeliest meaning of a figure.
type key struct {
	value float64
	date  date
}

func (f *figure) key() key {
	if f.dates != nil {
		return key{date: f.dates[0]}
	}
	return key{value: tidy(f.readings[0].value)}
}

// broughtIn returns the figures that an edit puts in and does not take from elsewhere.
func broughtIn(diffs []*parsers.Diff, report *Report) (claims []claim) {
	g := gatherer{taken: map[key][]figure{}, newRoom: editAllowance, oldRoom: editAllowance}
	for i, d := range diffs {
		switch {
		case d == nil || d.Identical:
		case d.After != nil && (d.Content == nil || d.After.Doc == nil || d.After.Format == "picture"):
			report.leaveOut("%s has no text that could be looked at.", d.After.Name)
		case !g.gather(i, d) && d.After != nil:
			report.leaveOut("The changes to %s are too large to be looked at in full.", d.After.Name)
		}
	}
	claims = slices.DeleteFunc(g.claims, func(c claim) bool { return !c.replaces && (c.slight || g.moved(&c.figure)) })
	claims = situate(claims[:min(len(claims), 10*mostFigures)], diffs)
	if len(claims) > mostFigures {
		report.leaveOut("Only the first %d figures were traced; at least %d more were not.", mostFigures, len(claims)-mostFigures)
	}
	return claims[:min(len(claims), mostFigures)]
}

// gather reports whether it came to the end of the diff.
func (g *gatherer) gather(index int, d *parsers.Diff) bool {
	if g.newRoom.spent() {
		return false
	}
	g.index, g.before, g.after, g.cells, g.holder = index, newReader(d.Before), newReader(d.After), map[string]bool{}, ""
	for c := range d.Changes() {
		g.newRoom.records--
		switch {
		case g.newRoom.spent():
			return false
		case c.Op == doc.OpMove || c.Locator == "" || slices.Contains(c.Flags, "derived"):
		case g.before.isGrid() || g.after.isGrid():
			g.cellChange(c)
		case !strings.HasSuffix(c.Locator, "/output") && !slices.Contains([]string{"encoding", "format", "layout", "picture", "link"}, c.What):
			g.textChange(c)
		}
	}
	return !g.newRoom.spent()
}

func (g *gatherer) cellChange(c doc.Change) {
	switch {
	case !slices.Contains([]string{"cell", "row", "column", "sheet"}, c.What) || c.Op == doc.OpChange && c.What != "cell":
		return
	case c.Op == doc.OpRemove:
		for record := range g.before.records(c.Locator) {
			if g.take(g.before.inRecord(record, &g.oldRoom)); g.oldRoom.spent() {
				break
			}
		}
		return
	}
	var old []figure
	if strings.HasPrefix(c.Before, "=") {
		old = constantsOf(c.Before)
		for record := range g.before.records(c.Locator) {
			if record.Formula == c.Before { // A formula's result that is pasted in its place is not new.
				old = append(old, g.before.inRecord(record, &g.oldRoom)...)
			}
			break
		}
	} else if c.Before != "" {
		old = g.before.inText(c.Before, false, &g.oldRoom)
	}
	for record := range g.after.records(c.Locator) {
		if g.newRoom.spent() {
			break
		}
		if g.cells[record.Locator] {
			continue
		}
		g.cells[record.Locator] = true
		var now []figure
		if record.Formula == "" {
			now = g.after.inRecord(record, &g.newRoom)
		}
		// A constant counts once, however far its formula is filled down.
		for _, f := range constantsOf(g.newRoom.take(record.Formula)) {
			if x := f.readings[0].value; !g.before.constants[x] || c.Op == doc.OpChange && !g.cells[f.text] {
				g.before.constants[x], g.cells[f.text], now = true, true, append(now, f)
			}
		}
		claims, _ := difference(old, now)
		for _, found := range claims {
			g.claim(found, record.Locator, c)
		}
	}
}

func (g *gatherer) textChange(c doc.Change) {
	var old, now []figure
	code := g.after.file != nil && c.After != "" && g.after.program
	if g.after.file != nil && g.after.file.Format == "ipynb" {
		for record := range g.after.records(c.Locator) {
			code = g.after.isCode(record.Labels)
			break
		}
	}
	if c.Before != "" && g.before.file != nil {
		old = g.before.inText(c.Before, code, &g.oldRoom)
	}
	if c.Op == doc.OpAdd && c.What == "slide" {
		for record := range g.after.records(c.Locator) {
			for _, f := range g.after.inRecord(record, &g.newRoom) {
				g.claim(claim{placed: placed{figure: f}}, record.Locator, c)
			}
		}
		return
	}
	if c.After != "" && c.Op != doc.OpRemove {
		now = g.after.inText(c.After, code, &g.newRoom)
	}
	claims, taken := difference(old, now)
	g.take(taken)
	for _, found := range claims {
		if g.after.file.Format == "text" {
			g.claim(found, c.Locator, c)
		} else if there, ok := g.heldAt(c.Locator)[found.key()]; ok && !pageNumber(&found.figure, c.Locator) {
			// A change may speak of a shape's size, which is in no record.
			g.claim(found, there.locator, c)
		}
	}
}

func pageNumber(f *figure, locator string) bool {
	return f.before+f.after == "" && locator == "page:"+f.text
}

// heldAt returns the figures in the new version's records at a place.
func (g *gatherer) heldAt(locator string) map[key]placed {
	if g.holder != locator {
		g.holder, g.held = locator, map[key]placed{}
		for record := range g.after.records(locator) {
			for _, f := range g.after.inRecord(record, &g.newRoom) {
				g.held[f.key()] = placed{figure: f, locator: cmp.Or(g.held[f.key()].locator, record.Locator)}
			}
		}
	}
	return g.held
}

func (g *gatherer) claim(found claim, locator string, c doc.Change) {
	found.file, found.locator, found.change = g.index, locator, c.Locator
	g.claims = append(g.claims, found)
}

func (g *gatherer) take(figures []figure) {
	for _, f := range figures {
		g.taken[f.key()] = append(g.taken[f.key()], f)
	}
}

// moved uses up a figure of the same value that was taken from beside the same word, or from a cell of its own.
func (g *gatherer) moved(f *figure) bool {
	taken := g.taken[f.key()]
	i := slices.IndexFunc(taken[:min(len(taken), mostTried)], func(old figure) bool {
		return old.before+old.after == "" || f.before+f.after == "" || old.before == f.before && f.before != "" || old.after == f.after && f.after != ""
	})
	if i >= 0 {
		taken[i] = taken[0]
		g.taken[f.key()] = taken[1:]
	}
	return i >= 0
}

// difference returns the figures that one change puts in, and those that it takes out
// with nothing in their place. Two figures that trade places are both put in.
func difference(old, now []figure) (claims []claim, taken []figure) {
	type spot struct {
		key           key
		before, after string
	}
	for _, f := range now {
		claims = append(claims, claim{placed: placed{figure: f}})
	}
	if len(old) == 0 {
		return claims, nil
	}
	taken = slices.Clone(old)
	// pair matches figures of both sides that have the same spot.
	pair := func(spotOf func(*figure) spot, replaces bool) {
		left, used := map[spot]int{}, map[spot]int{}
		for i := range taken {
			left[spotOf(&taken[i])]++
		}
		kept := claims[:0]
		for _, c := range claims {
			s := spotOf(&c.figure)
			paired := !c.replaces && used[s] < left[s]
			if paired {
				used[s]++
				c.replaces = replaces
			}
			if !paired || replaces {
				kept = append(kept, c)
			}
		}
		claims, taken = kept, slices.DeleteFunc(taken, func(f figure) bool {
			used[spotOf(&f)]--
			return used[spotOf(&f)] >= 0
		})
	}
	pair(func(f *figure) spot { return spot{f.key(), f.before, f.after} }, false)
	pair(func(f *figure) spot { return spot{before: f.before, after: f.after} }, true)
	pair(func(f *figure) spot { return spot{key: f.key()} }, false)
	return claims, taken
}
