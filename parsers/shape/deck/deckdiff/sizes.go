package deckdiff

import (
	"fmt"
	"math"
	"slices"

	"docket/parsers/doc"
	"docket/parsers/shape/deck"
)

// sizes tells of a table's columns that have another width, and of rows that all have another height.
// The height of one row is not told, since programs set it to what the text needs.
func (c *textComparer) sizes(a, b *deck.Table) {
	widths := lengthsOf(c.shape.Columns, func(p Pair) [2]float64 { return [2]float64{a.Columns[p.Before].Width, b.Columns[p.After].Width} })
	switch scale, alike := widths.scale(); {
	case scale == 1:
	case !alike:
		for _, w := range widths {
			if deck.DiffersVisibly(w.before, w.after) {
				e := changed("width", deck.LengthText(w.before), deck.LengthText(w.after))
				e.Said = fmt.Sprintf("changed the width of column %d from %s to %s", w.index+1, e.Before, e.After)
				if e.Before == e.After {
					note(&c.shape.found, deck.UnseenRows)
				} else {
					c.effect(e, "")
				}
			}
		}
	case !complete(c.shape.Columns) || !c.shape.Before.Frame.Resized(c.shape.After.Frame): // Otherwise it is told as the table's size.
		c.effect(scaled("columns", "width", scale), "")
	}
	heights := lengthsOf(c.shape.Rows, func(p Pair) [2]float64 { return [2]float64{a.Rows[p.Before].Height, b.Rows[p.After].Height} })
	if scale, alike := heights.scale(); scale != 1 && alike {
		c.effect(scaled("rows", "height", scale), "")
	} else if scale != 1 {
		note(&c.shape.found, deck.UnseenRows)
	}
}

func scaled(lines, size string, scale float64) Effect {
	share := fmt.Sprintf("%g%%", math.Round(1000*scale)/10)
	return Effect{Op: doc.OpChange, What: size, Before: "100%", After: share, Said: fmt.Sprintf("has all its %s at %s of their old %s", lines, share, size)}
}

// A length is that of a row or a column in both versions, with its new index.
type length struct {
	index         int
	before, after float64
}

type lengths []length

func lengthsOf(lines []Line, of func(Pair) [2]float64) (all lengths) {
	for _, l := range lines {
		if l.Both() {
			both := of(l.Pair)
			all = append(all, length{l.After, both[0], both[1]})
		}
	}
	return all
}

// scale is 1 if no length differs. alike is set if all were multiplied by it.
func (all lengths) scale() (scale float64, alike bool) {
	i := slices.IndexFunc(all, func(l length) bool { return deck.DiffersVisibly(l.before, l.after) })
	if i < 0 {
		return 1, true
	} else if all[i].before == 0 {
		return 0, false
	}
	scale = all[i].after / all[i].before
	return scale, !slices.ContainsFunc(all, func(l length) bool { return deck.DiffersVisibly(l.before*scale, l.after) })
}
