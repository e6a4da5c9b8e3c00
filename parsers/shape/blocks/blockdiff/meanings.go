package blockdiff

import (
	"fmt"
	"slices"
	"strings"

	"docket/parsers/doc"
	"docket/parsers/prose"
	"docket/parsers/shape/blocks"
)

// mostAlike is how many blocks can have the same change of formatting told one by one.
const mostAlike = 4

// meant is a change of formatting that can carry meaning. Its pair is nil for the file as a whole.
type meant struct {
	pair *Pair
	PropChange
}

// bare is the change, whatever words it is on.
func (m meant) bare() PropChange {
	m.About = ""
	return m.PropChange
}

// mean notes a change once for each block, with all the words that it is on.
func (c *comparer) mean(p *Pair, f PropChange) {
	const enough = 256
	next := meant{p, f}
	for i := len(c.meant) - 1; i >= 0 && c.meant[i].pair == p; i-- {
		if m := &c.meant[i]; m.bare() == next.bare() {
			switch joined := m.About + f.About; {
			case f.About == "" || len(m.About) > enough:
			case strings.Contains(p.New.Text, joined):
				m.About = joined
			case strings.Contains(p.New.Text, m.About+" "+f.About):
				m.About += " " + f.About
			default:
				m.About += " … " + f.About
			}
			return
		}
	}
	c.meant = append(c.meant, next)
}

// tellMeanings gives each change to its block. Those that many blocks share, as when a
// style changes, become one note for each kind.
func (c *comparer) tellMeanings() {
	counts := map[PropChange]int{}
	for _, m := range c.meant {
		counts[m.bare()]++
	}
	var names []string
	byName, places := map[string][]PropChange{}, map[PropChange]*finding{}
	for _, m := range c.meant {
		switch f := m.bare(); {
		case m.pair == nil:
			c.note(m.PropChange, m.Sentence())
		case counts[f] <= mostAlike:
			m.pair.PropChanges = append(m.pair.PropChanges, m.PropChange)
		default:
			if places[f] == nil {
				if byName[f.Name] == nil {
					names = append(names, f.Name)
				}
				places[f], byName[f.Name] = &finding{}, append(byName[f.Name], f)
			}
			c.noted[m.pair.New] = true
			places[f].addPlace(m.pair.New.Extent())
		}
	}
	for _, name := range names {
		var sentences []string
		for _, f := range byName[name] {
			sentences = append(sentences, fmt.Sprintf("%s in %s%s", f.statement(), blocks.Counted(counts[f], "place"), places[f].where()))
			if f.Effect != "" && !slices.Contains(sentences, f.Effect) {
				sentences = append(sentences, f.Effect)
			}
		}
		first := byName[name][0]
		if len(byName[name]) > 1 {
			first.Op, first.Old, first.New = doc.OpChange, "", ""
		}
		c.note(first, sentences...)
	}
}

// sumUpLosses makes one note of a kind of prop that many blocks have lost and that are otherwise the same,
// as when a program does not know it. The blocks still show their own.
func (c *comparer) sumUpLosses() {
	type loss struct {
		*PropChange
		in *blocks.Block
	}
	var names []string
	losses := map[string][]loss{}
	eachPair(c.pairs, func(p *Pair) {
		for i, f := range p.PropChanges {
			if f.Op == doc.OpRemove && p.Both() && !p.Edited && f.Said == "" {
				if losses[f.Name] == nil {
					names = append(names, f.Name)
				}
				losses[f.Name] = append(losses[f.Name], loss{&p.PropChanges[i], p.New})
			}
		}
	})
	for _, name := range names {
		if len(losses[name]) <= mostAlike {
			continue
		}
		var at finding
		var values []string
		for _, l := range losses[name] {
			l.summed = true
			at.addPlace(l.in.Extent())
			if value := prose.Quote(l.Old); len(values) <= mostPlaces && !slices.Contains(values, value) {
				values = append(values, value)
			}
		}
		if len(values) > mostPlaces {
			values[mostPlaces] = "others"
		}
		sentence := fmt.Sprintf("%s removed in %s%s: %s", prose.Capital(name), blocks.Counted(len(losses[name]), "place"), at.where(), prose.Series(values, len(values)))
		c.note(PropChange{Op: doc.OpRemove, Name: name, Flag: losses[name][0].Flag}, sentence)
	}
}
