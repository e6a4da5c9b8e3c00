package blockdiff

import (
	"slices"
	"sort"
	"strings"

	"docket/parsers/align"
	"docket/parsers/doc"
	"docket/parsers/prose"
	"docket/parsers/shape/blocks"
)

type anchorKey struct {
	name, key string
	of        *blocks.Block
}

// anchors pairs what stands at the points of a block: by what it is, and then what is left by its name.
func (c *comparer) anchors(p *Pair, hunks []align.Hunk) {
	olds, news := p.Old.Anchors, p.New.Anchors
	if len(olds)+len(news) == 0 {
		return
	}
	toOld, taken := unmatched(len(news)), make([]bool, len(olds))
	join := func(keyOf func(a blocks.Anchor, of *blocks.Block) (anchorKey, bool), inPlace bool) {
		waiting := map[anchorKey][]int{}
		for i, a := range olds {
			if k, ok := keyOf(a, c.partners[a.Of]); ok && !taken[i] && (a.Of == nil || k.of != nil) {
				waiting[k] = append(waiting[k], i)
			}
		}
		for j, b := range news {
			k, ok := keyOf(b, b.Of)
			if queue := waiting[k]; ok && toOld[j] == none && len(queue) > 0 {
				n := 0
				if inPlace {
					n = slices.IndexFunc(queue[:min(len(queue), nearby)], func(i int) bool { return stays(p, hunks, olds[i].At, b.At) })
				}
				if n >= 0 {
					toOld[j], taken[queue[n]] = queue[n], true
					queue[n] = queue[0]
					waiting[k] = queue[1:]
				}
			}
		}
	}
	exact := func(a blocks.Anchor, of *blocks.Block) (anchorKey, bool) { return anchorKey{a.Name, a.Key, of}, true }
	join(exact, true)
	join(exact, false)
	join(func(a blocks.Anchor, _ *blocks.Block) (anchorKey, bool) {
		return anchorKey{name: a.Name}, a.Name != "" && a.Told && c.told[a.Key]
	}, true)

	for j, i := range toOld {
		if i == none {
			c.loneAnchor(p, hunks, news[j], doc.OpAdd)
		} else {
			c.pairedAnchor(p, hunks, olds[i], news[j])
		}
	}
	for i, a := range olds {
		if !taken[i] {
			c.loneAnchor(p, hunks, a, doc.OpRemove)
		}
	}
}

// nearby bounds the search among anchors that are alike.
const nearby = 8

func (c *comparer) pairedAnchor(p *Pair, hunks []align.Hunk, a, b blocks.Anchor) {
	c.look(p, a.Look, b.Look, "")
	switch {
	case stays(p, hunks, a.At, b.At):
	case b.Name == "":
		c.find(p.New, b.Kind, doc.OpChange)
	default:
		p.PropChanges = append(p.PropChanges, PropChange{Op: doc.OpChange, Name: b.Name, Old: pointIn(p.Old.Text, a.At), New: pointIn(p.New.Text, b.At), Formatting: true})
	}
}

func (c *comparer) loneAnchor(p *Pair, hunks []align.Hunk, a blocks.Anchor, op doc.Op) {
	c.whole(p.New, op, restOf(a.Look))
	tracks := slices.ContainsFunc(p.Flags, func(flag string) bool { return strings.HasPrefix(flag, blocks.FlagTracked) })
	reworded := a.WithText && slices.ContainsFunc(hunks[:len(hunks)-1], func(h align.Hunk) bool {
		return op == doc.OpAdd && a.At >= h.B && a.At <= h.B+h.BLen || op == doc.OpRemove && a.At >= h.A && a.At <= h.A+h.ALen
	})
	if explained := a.Of != nil && c.partners[a.Of] == nil || a.Told && c.told[a.Key] || a.Tracked && tracks || reworded; !explained {
		c.find(p.New, a.Kind, op)
	}
}

// stays reports whether two points are the same one, as far as the change of text lets that be known.
func stays(p *Pair, hunks []align.Hunk, from, to int) bool {
	x, y := p.Old.Text, p.New.Text
	if len(hunks) == 1 {
		return from == to
	}
	h := hunks[sort.Search(len(hunks), func(i int) bool { return hunks[i].A+hunks[i].ALen >= from })]
	return from >= h.A && to >= h.B && to <= h.B+h.BLen || from < h.A && from-h.A == to-h.B || x[:from] == y[:to] || x[from:] == y[to:]
}

// pointIn names a point by the words before it.
func pointIn(text string, at int) string {
	const most = 3
	words := strings.Fields(text[:at])
	switch {
	case at == 0:
		return "the start of the paragraph"
	case at == len(text):
		return "the end of the paragraph"
	case len(words) == 0:
		return "after the opening spaces"
	}
	last := []rune(strings.Join(words[max(0, len(words)-most):], " "))
	return "after " + prose.Quote(string(last[max(0, len(last)-30):]))
}
