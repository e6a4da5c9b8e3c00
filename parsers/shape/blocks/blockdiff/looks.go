package blockdiff

import (
	"slices"
	"strings"

	"docket/parsers/align"
	"docket/parsers/ooxml/account"
	"docket/parsers/shape/blocks"
)

// A lookChange is how two looks differ: in words where that can carry meaning, and otherwise by kind.
type lookChange struct {
	meanings []PropChange
	// worded are the findings that the meanings stand for, and rest the others.
	worded, rest account.Differences
}

func (f *lookChange) any() bool { return f.worded.Any() || f.rest.Any() }

func restOf(f *blocks.Look) *account.Rest {
	if f == nil {
		return nil
	}
	return f.Rest
}

func meaningsOf(f *blocks.Look) []blocks.Prop {
	if f == nil {
		return nil
	}
	return f.Meanings
}

func meaning(f *blocks.Look, name string) blocks.Prop {
	for _, m := range meaningsOf(f) {
		if m.Name == name {
			return m
		}
	}
	return blocks.Prop{}
}

func (c *comparer) compareLooks(x, y *blocks.Look) *lookChange {
	if known := c.looks[[2]*blocks.Look{x, y}]; known != nil {
		return known
	}
	change := &lookChange{}
	c.looks[[2]*blocks.Look{x, y}] = change
	if x != nil && y != nil && x.Basis != 0 && x.Basis == y.Basis {
		return change
	}
	all := c.ledger.Compare(restOf(x), restOf(y))
	if !all.Any() {
		change.rest.Traces = all.Traces
	}
	for _, f := range all.Findings {
		var old, now blocks.Prop
		if f.Kind != nil {
			old, now = meaning(x, f.Kind.Name), meaning(y, f.Kind.Name)
		}
		if old.Value == now.Value {
			change.rest.Findings = append(change.rest.Findings, f)
			continue
		}
		change.worded.Findings = append(change.worded.Findings, f)
		said := propChange(opOf(old.Value != "", now.Value != ""), old, now)
		said.Formatting = true
		if !slices.Contains(change.meanings, said) {
			change.meanings = append(change.meanings, said)
		}
	}
	return change
}

// look tells how two looks of a pair differ or, if that is nil, of the file. About is the text that they are on.
func (c *comparer) look(p *Pair, x, y *blocks.Look, about string) {
	if x == nil && y == nil {
		return
	}
	var b *blocks.Block
	if p != nil {
		b = p.New
	}
	change := c.compareLooks(x, y)
	c.record(b, change.rest)
	if about != "" && strings.TrimSpace(about) == "" {
		c.record(b, change.worded)
		return
	}
	for _, said := range change.meanings {
		said.About = about
		c.mean(p, said)
	}
}

// textHunks returns where the texts differ, and last an empty hunk at their ends.
func textHunks(p *Pair) []align.Hunk {
	return append(align.WordHunks(p.Old.Text, p.New.Text), align.Hunk{A: len(p.Old.Text), B: len(p.New.Text)})
}

// runs finds formatting that differs by more than the change of text explains.
func (c *comparer) runs(p *Pair, hunks []align.Hunk) {
	x, y := p.Old, p.New
	if len(y.Runs) == 0 {
		return
	}
	var replaced []*blocks.Look
	for _, h := range hunks {
		replaced = looksIn(replaced, x, h.A, h.A+h.ALen)
	}
	i, j := 0, 0
	for _, h := range hunks {
		for i < h.A && len(x.Runs) > 0 {
			a, b := x.RunAt(i), y.RunAt(j)
			n := min(a.End-i, b.End-j, h.A-i)
			c.look(p, a.Look, b.Look, y.Text[j:j+n])
			if a.Mark.Track == b.Mark.Track && a.Tracking != b.Tracking {
				c.record(y, c.ledger.Compare(a.Tracking, b.Tracking))
			}
			i, j = i+n, j+n
		}
		c.newWords(p, h, replaced)
		i, j = h.A+h.ALen, h.B+h.BLen
	}
}

// looksIn adds the looks of the runs in a stretch of text to a list.
func looksIn(looks []*blocks.Look, b *blocks.Block, from, to int) []*blocks.Look {
	for at := max(from, 0); at < min(to, len(b.Text)) && len(b.Runs) > 0; {
		r := b.RunAt(at)
		if !slices.Contains(looks, r.Look) {
			looks = append(looks, r.Look)
		}
		at = r.End
	}
	return looks
}

// newWords expects words to look like some that were replaced or, if they replace none, like any of the old ones.
func (c *comparer) newWords(p *Pair, h align.Hunk, replaced []*blocks.Look) {
	x, y := p.Old, p.New
	if h.BLen == 0 {
		return
	}
	models := looksIn(nil, x, h.A, h.A+h.ALen)
	if h.ALen == 0 {
		models = looksIn(looksIn(nil, x, h.A-1, h.A+1), x, 0, len(x.Text))
	}
	for j := h.B; j < h.B+h.BLen; {
		b := y.RunAt(j)
		end := min(b.End, h.B+h.BLen)
		alike := func(model *blocks.Look) bool { return !c.compareLooks(model, b.Look).any() }
		switch {
		case len(models) == 0:
			c.whole(y, opOf(false, true), restOf(b.Look))
		case slices.ContainsFunc(models, alike):
		case strings.Contains(x.Text, y.Text[j:end]) && slices.ContainsFunc(replaced, alike): // They only moved.
		default:
			c.look(p, models[0], b.Look, y.Text[j:end])
		}
		j = end
	}
}
