package deckdiff

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"docket/parsers/align"
	"docket/parsers/ooxml/account"
	"docket/parsers/prose"
	"docket/parsers/shape/deck"
)

// A textComparer compares the text of one shape, and notices formats and links
// that differ by more than the change of text explains. New text is expected to
// look like the text it replaces or stands next to.
type textComparer struct {
	*comparer
	shape *ShapeDiff
	old   *deck.Shape
	// both is unset for a shape that is added or removed, whose look is not reported.
	both bool
	// relaid is set in a table whose style now falls on other cells. Only their own formats count.
	relaid bool
	// known are the formats that the old shape has anywhere. It is nil until it is needed.
	known   map[uint64]bool
	model   deck.Paragraph
	differs bool
}

// paragraphs compares two bodies, each of which may have a field that stands in for its text.
func (c *textComparer) paragraphs(a, b, automaticA, automaticB []deck.Paragraph) []Pair {
	pairs := AlignParagraphs(a, b)
	if automaticA != nil || automaticB != nil {
		a, b = slices.Concat(a, automaticA), slices.Concat(b, automaticB)
		c.aligned(a, b, AlignParagraphs(a, b))
	} else {
		c.aligned(a, b, pairs)
	}
	return pairs
}

func (c *textComparer) aligned(a, b []deck.Paragraph, pairs []Pair) {
	worded, differs := deck.AnyText(a) || deck.AnyText(b), false
	for _, p := range pairs {
		switch {
		case p.Before == None:
			differs = true
			c.added(b[p.After], worded)
		case p.After == None:
			differs = true
			c.leave(c.alone(contentOf(a[p.Before]), nil))
		case worded || c.old.Table != nil:
			x, y := a[p.Before], b[p.After]
			differs = differs || !x.Same(y) || x.Number() != y.Number()
			c.kept(x, y)
		default:
			c.check(a[p.Before].Rest, b[p.After].Rest)
		}
	}
	switch {
	case worded:
		c.differs = c.differs || differs
	case differs && c.old.Table != nil && len(a) > 0 && len(b) > 0:
		note(&c.shape.found, unseenSpacing)
	case differs && c.both:
		trace(&c.shape.found, deck.TraceNoText)
	}
}

func (c *textComparer) leave(found account.Differences) { add(&c.shape.found, found) }

func (c *textComparer) check(a, b *account.Rest) {
	if a != b {
		c.leave(c.ledger.Compare(a, b))
	}
}

func contentOf(p deck.Paragraph) *account.Rest {
	rest := account.Join(p.Rest, p.Format.Rest)
	for _, r := range p.Runs {
		if own := account.Join(r.Rest, r.Look().Rest); !own.Empty() {
			rest = account.Join(rest, own)
		}
	}
	return rest
}

func faceKey(r deck.Run) uint64 {
	return r.Look().Rest.Sum() + uint64(emphasisOf(r))<<32 + uint64(r.Color.R)<<24 + uint64(r.Color.G)<<16 + uint64(r.Color.B)<<8 + uint64(r.Color.A)
}

// An emphasis is whether text is bold, and whether it is italic.
type emphasis uint8

func emphasisOf(r deck.Run) (e emphasis) {
	if r.Bold {
		e++
	}
	if r.Italic {
		e += 2
	}
	return e
}

func (e emphasis) String() string { return [...]string{"regular", "bold", "italic", "bold italic"}[e] }

// knows reports whether the old shape has one of some formats anywhere.
func (c *textComparer) knows(keys ...uint64) bool {
	if c.known == nil {
		c.known = map[uint64]bool{0: true}
		for p := range c.old.AllParagraphs() {
			if c.known[p.Format.Own], c.known[p.Format.Rest.Sum()] = true, true; c.model.Text == "" {
				c.model = p
			}
			for _, r := range p.Runs {
				c.known[r.Look().Own], c.known[faceKey(r)] = true, true
			}
		}
		for _, row := range cmp.Or(c.old.Table, &deck.Table{}).Rows {
			c.known[row.Rest.Sum()] = true
			for _, cell := range row.Cells {
				c.known[cell.Own] = true
			}
		}
	}
	return slices.ContainsFunc(keys, func(key uint64) bool { return c.known[key] })
}

func (c *textComparer) added(p deck.Paragraph, shows bool) {
	c.leave(c.alone(nil, contentOf(p)))
	if !c.both || !shows {
		return
	}
	if !c.knows(p.Format.Own, p.Format.Rest.Sum()) {
		note(&c.shape.found, unseenNewText)
	}
	for _, r := range p.Runs {
		switch {
		case c.knows(r.Look().Own, faceKey(r)):
		case c.model.Text == "" || p.Text == "":
			note(&c.shape.found, unseenNewText)
		default:
			model := c.model.Runs[0]
			model.Link, model.Rest = r.Link, r.Rest
			c.runs(model, r, r.Plain, false)
		}
	}
}

func (c *textComparer) kept(a, b deck.Paragraph) {
	switch {
	case a.Text == "" && b.Text != "":
		c.leave(c.alone(a.Rest, nil))
		c.added(b, true)
		return
	case b.Text == "" && a.Text != "":
		c.leave(c.alone(contentOf(a), contentOf(b)))
		return
	}
	c.check(a.Rest, b.Rest)
	// What a paragraph inherits follows from its level.
	ownOnly := c.relaid || a.Level != b.Level && a.Text != ""
	if !ownOnly || a.Format.Own != b.Format.Own && b.Format.Own != 0 {
		c.formats(a.Format, b.Format, b.Text)
		c.bullets(a, b)
	}
	if a.Text == b.Text {
		c.equalRuns(a.Runs, b.Runs, b.Text, ownOnly, true)
		return
	}
	i, j := 0, 0
	for _, h := range align.WordHunks(a.Text, b.Text) {
		c.equalRuns(cutRuns(a.Runs, i, h.A), cutRuns(b.Runs, j, h.B), b.Text[j:h.B], ownOnly, false)
		i, j = h.A+h.ALen, h.B+h.BLen
		models := cutRuns(a.Runs, h.A, i)
		if h.ALen == 0 {
			models = cutRuns(a.Runs, h.A-1, i+1)
		}
		c.newRuns(models, cutRuns(b.Runs, h.B, j), b.Text[h.B:j], ownOnly)
	}
	c.equalRuns(cutRuns(a.Runs, i, len(a.Text)), cutRuns(b.Runs, j, len(b.Text)), b.Text[j:], ownOnly, false)
}

func (c *textComparer) formats(a, b deck.Format, text string) {
	c.check(a.Rest, b.Rest)
	if strings.Contains(text, "\t") {
		c.check(a.Tabs, b.Tabs)
	}
	// Beyond the Latin, Greek and Cyrillic letters and their punctuation, other fonts and rules apply.
	if strings.ContainsFunc(text, func(r rune) bool { return r >= 0x530 && !unicode.Is(unicode.Latin, r) && (r < 0x2000 || r > 0x218F) }) ||
		strings.Contains(text, deck.DateField) {
		c.check(a.Foreign, b.Foreign)
	}
}

func (c *textComparer) bullets(a, b deck.Paragraph) {
	switch {
	case a.Bullet == b.Bullet || a.Numbered || b.Numbered:
	case a.Bullet == "" || b.Bullet == "" || !speaks(a.Bullet) && !speaks(b.Bullet):
		note(&c.shape.found, deck.UnseenBullets)
	default:
		c.effect(changed("bullet", a.Bullet, b.Bullet), b.Text)
	}
}

// speaks reports whether a bullet may say something, as a tick or a cross does.
func speaks(bullet string) bool {
	return strings.Trim(bullet, " •·∙●○◦o▪■□◼❖◆♦⧫–—-»§➢➤►") != ""
}

// effect adds one, with the first words that it is found in.
func (c *textComparer) effect(e Effect, words string) {
	const most = 12
	effects := c.shape.Effects
	if i := slices.IndexFunc(effects, func(known Effect) bool { return known.Said == e.Said }); i >= 0 {
		if effects[i].Where != "" && !strings.HasSuffix(effects[i].Where, " and more") {
			effects[i].Where += " and more"
		}
		return
	}
	if len(effects) >= most {
		note(&c.shape.found, unseenMore)
		return
	}
	if words != "" {
		e.Where = "at " + prose.Quote(strings.Join(strings.Fields(words), " "))
	}
	c.shape.Effects = append(c.shape.Effects, e)
}

// newRuns holds each run of some new text against the model that is most like it.
func (c *textComparer) newRuns(models, runs []deck.Run, text string, ownOnly bool) {
	for _, r := range runs {
		words := text[:r.Len]
		if text = text[r.Len:]; len(models) == 0 {
			continue
		}
		likeness := func(m deck.Run) (score int) {
			for _, same := range []bool{faceKey(m) == faceKey(r), m.Link == r.Link, m.Color == r.Color, m.Rest.Sum() == r.Rest.Sum()} {
				if score *= 2; same {
					score++
				}
			}
			return score
		}
		model := slices.MaxFunc(models, func(x, y deck.Run) int { return likeness(x) - likeness(y) })
		if model.Rest.Sum() != r.Rest.Sum() { // A field or an equation came or went with the words.
			c.leave(c.alone(model.Rest, r.Rest))
			model.Rest = r.Rest
		}
		c.runs(model, r, words, ownOnly)
	}
}

// equalRuns checks the runs of two equal texts, wherever each is split. Same is set if they are whole paragraphs.
func (c *textComparer) equalRuns(a, b []deck.Run, text string, ownOnly, same bool) {
	for i, j, startA, startB := 0, 0, 0, 0; i < len(a) && j < len(b); {
		endA, endB := startA+a[i].Len, startB+b[j].Len
		words := text[max(startA, startB):min(endA, endB)]
		c.runs(a[i], b[j], words, ownOnly)
		if same && a[i].Look().Style != b[j].Look().Style { // The notation does not show it.
			note(&c.shape.found, deck.UnseenLevels)
		}
		if endA <= endB {
			i, startA = i+1, endA
		}
		if endB <= endA {
			j, startB = j+1, endB
		}
	}
}

func (c *textComparer) runs(a, b deck.Run, words string, ownOnly bool) {
	c.check(a.Rest, b.Rest)
	if a.Link != b.Link && !c.shape.factChanged(deck.FactLink) {
		note(&c.shape.found, unseenLink)
	}
	x, y := a.Look(), b.Look()
	// A link is drawn in its own way.
	if (ownOnly || (a.Link == "") != (b.Link == "")) && x.Own == y.Own {
		return
	}
	c.formats(x.Format, y.Format, words)
	if was, is := emphasisOf(a), emphasisOf(b); was != is && strings.TrimSpace(words) != "" {
		c.effect(changed("type style", was.String(), is.String()), words)
	}
	if x.Paint != y.Paint && strings.TrimSpace(words) != "" {
		for _, e := range comparePaints("text colour", x.Paint, y.Paint, &c.shape.found) {
			if c.old.Kind == deck.KindNotes { // The presenter is shown them without colours.
				note(&c.shape.found, unseenNotes)
			} else {
				c.effect(e, words)
			}
		}
	}
}

// cutRuns returns the runs over the bytes from one offset up to another.
func cutRuns(runs []deck.Run, from, to int) []deck.Run {
	var cut []deck.Run
	start := 0
	for _, r := range runs {
		if start >= to {
			break
		}
		end := start + r.Len
		r.Len = min(end, to) - max(start, from)
		if r.Len > 0 {
			cut = append(cut, r)
		}
		start = end
	}
	return cut
}
