package blockdiff

import (
	"slices"

	"docket/parsers/doc"
	"docket/parsers/ooxml/account"
	"docket/parsers/shape/blocks"
)

// accounts is what a comparer keeps while it goes through all that is not wording in an Office file.
type accounts struct {
	ledger *account.Ledger
	// partners has the block of the other version for each group and figure that is in both.
	partners map[*blocks.Block]*blocks.Block
	looks    map[[2]*blocks.Look]*lookChange
	// noted has the new blocks in which something was found that is not a change of their own.
	noted map[*blocks.Block]bool
	meant []meant
}

// account compares formatting, anchors and what no reader claimed. It needs the whole alignment.
func (c *comparer) account() {
	old, now := sourceOf(c.before), sourceOf(c.after)
	c.ledger = account.NewLedger(old.Office, now.Office)
	if old.Office == nil && now.Office == nil {
		return
	}
	c.partners, c.looks = map[*blocks.Block]*blocks.Block{}, map[[2]*blocks.Look]*lookChange{}
	c.noted = map[*blocks.Block]bool{}
	eachPair(c.pairs, func(p *Pair) {
		if p.Both() && (p.New.Kind == blocks.Group || p.New.Kind == blocks.Figure) {
			c.partners[p.Old], c.partners[p.New] = p.New, p.Old
		}
	})
	eachPair(c.pairs, func(p *Pair) {
		if p.Both() {
			c.accountForBoth(p)
		} else {
			c.accountForOne(p)
		}
	})
	switch {
	case c.before == nil:
		c.ledger.Whole(account.Place{}, doc.OpAdd, now.Rest)
	case c.after == nil:
		c.ledger.Whole(account.Place{}, doc.OpRemove, old.Rest)
	default:
		c.look(nil, old.Look, now.Look, "")
		c.record(nil, c.ledger.Compare(old.Rest, now.Rest))
	}
	c.sumUpLosses()
	c.tellMeanings()
	c.settle(c.pairs)
}

func eachPair(pairs []*Pair, visit func(*Pair)) {
	for _, p := range pairs {
		if !p.MovedAway {
			visit(p)
			eachPair(p.Children, visit)
		}
	}
}

func (c *comparer) accountForBoth(p *Pair) {
	hunks := textHunks(p)
	c.look(p, p.Old.Look, p.New.Look, "")
	c.look(p, p.Old.Marker, p.New.Marker, "")
	c.charts(p)
	c.runs(p, hunks)
	c.anchors(p, hunks)
	c.record(p.New, c.ledger.Compare(p.Old.Rest, p.New.Rest))
	if x, y := p.Old.Answers, p.New.Answers; c.partners[x] != y || (x == nil) != (y == nil) {
		p.PropChanges = append(p.PropChanges, propChange(opOf(x != nil, y != nil), replyTo(x), replyTo(y)))
	}
}

func replyTo(comment *blocks.Block) blocks.Prop {
	if comment == nil {
		return blocks.Prop{}
	}
	return blocks.Prop{Name: "the comment that it answers", Value: comment.Name() + ", " + comment.QuotedStart(), Loss: "It now stands alone"}
}

// accountForOne tells what a block that came or went holds besides its text.
func (c *comparer) accountForOne(p *Pair) {
	b, op := p.Block(), opOf(p.Old != nil, p.New != nil)
	c.whole(b, op, b.Rest)
	c.charts(p)
	looks := []*blocks.Look{b.Look, b.Marker}
	for _, r := range b.Runs {
		if !slices.Contains(looks[max(0, len(looks)-mostPlaces):], r.Look) {
			looks = append(looks, r.Look)
		}
	}
	for _, f := range looks {
		c.whole(b, op, restOf(f))
	}
	for _, a := range b.Anchors {
		c.whole(b, op, restOf(a.Look))
		if a.Kind.Weight == account.Content && !a.Told && a.Of == nil {
			c.find(b, a.Kind, op)
		}
	}
	for _, m := range meaningsOf(b.Look) {
		if !m.IfBoth && p.New != nil {
			p.PropChanges = append(p.PropChanges, propChange(op, blocks.Prop{}, m))
		}
	}
	if p.New != nil && b.Answers != nil {
		p.PropChanges = append(p.PropChanges, propChange(op, blocks.Prop{}, replyTo(b.Answers)))
	}
}

func placeOf(b *blocks.Block) account.Place {
	if b == nil {
		return account.Place{}
	}
	locator := b.Extent().String()
	return account.Place{Locator: locator, Name: locator}
}

func (c *comparer) whole(b *blocks.Block, op doc.Op, rest *account.Rest) {
	if !rest.Empty() {
		c.ledger.Whole(placeOf(b), op, rest)
	}
}

// record puts differences of look in the note on formatting, and all others in the ledger.
func (c *comparer) record(b *blocks.Block, d account.Differences) {
	for _, f := range d.Findings {
		c.noted[b] = true
		if f.Weight() == account.Look {
			c.found.add(blocks.Format, f.Kind.Name, doc.OpChange, b)
		} else {
			c.ledger.Add(placeOf(b), account.Differences{Findings: []account.Finding{f}})
		}
	}
	for _, t := range d.Traces {
		c.ledger.Trace(t)
	}
}

// find records a difference that the comparer found itself.
func (c *comparer) find(b *blocks.Block, kind *account.Kind, op doc.Op) {
	part := sourceOf(c.after).Part
	if c.after == nil {
		part = c.before.Source().Part
	}
	c.record(b, account.Differences{Findings: []account.Finding{{Kind: kind, Op: op, Part: part}}})
}

// settle works out again which pairs differ, and compares how the others are written.
func (c *comparer) settle(pairs []*Pair) (differs bool) {
	for _, p := range pairs {
		p.Differs = c.settle(p.Children) || p.ChangedItself()
		if !p.Differs && !c.noted[p.New] {
			c.record(p.New, c.ledger.Compare(p.Old.Written, p.New.Written))
		}
		differs = differs || p.Differs
	}
	return differs
}
