package splice

import (
	"cmp"
	"fmt"
	"slices"

	"docket/parsers/shape/deck"
	"docket/parsers/shape/deck/deckedit"
)

// rewrite returns why it cannot be done, or "".
func (d *draft) rewrite(r deckedit.Rewrite) string {
	shape := r.Place.Shape
	if shape.Kind == deck.KindNotes && shape.Body == (deck.Span{}) && len(r.Old) == 0 {
		return d.addNotes(r)
	}
	p := d.part(shape.TextPart)
	switch {
	case !p.spliceable():
		return notUTF8
	case shape.Kind == deck.KindSmartArt:
		return d.diagram(r)
	case p.repeats(shape):
		return secondCopy
	case r.Element == (deck.Span{}) && shape.Table != nil:
		return "a row of the table is short of cells"
	case len(r.Old) == 0:
		p.addBody(p.nodes[r.Element.Start], r.New)
		return ""
	case shape.Table == nil && r.Old[len(r.Old)-1].At.End > shape.Body.End:
		return "its text is spread over several boxes"
	}
	return p.paragraphs(r.Old, r.New)
}

const secondCopy = "the deck keeps a second copy of it for other programs, as it does for an equation"

const notUTF8 = "its XML is not in UTF-8; saving the deck in PowerPoint mends that"

// diagram rewrites SmartArt's text, and the drawing that repeats it.
func (d *draft) diagram(r deckedit.Rewrite) string {
	if !slices.EqualFunc(r.Old, r.New, func(p deck.Paragraph, n deckedit.NewParagraph) bool {
		return p.Level == n.Level && (n.Text != "" || p.Text == "")
	}) {
		return "SmartArt can be reworded, but only PowerPoint can add, remove or indent its items"
	}
	shape := r.Place.Shape
	for i, old := range r.Old {
		text := r.New[i].Text
		if old.Text == text {
			continue
		}
		why, copies := d.part(shape.TextPart).runs(old, r.New[i]), 0
		for _, piece := range shape.Pieces {
			for _, drawn := range piece.Paragraphs {
				if drawn.Text != old.Text {
					continue
				}
				copies++
				if !d.part(piece.TextPart).spliceable() {
					return notUTF8
				}
				why = cmp.Or(why, d.part(piece.TextPart).runs(drawn, r.New[i]))
			}
		}
		twin := func(other deck.Paragraph) bool { return other.Text == old.Text && other.At != old.At }
		if shape.Pieces != nil && (copies == 0 || slices.ContainsFunc(r.Old, twin)) {
			why = fmt.Sprintf("“%s” cannot be told apart in SmartArt's drawing", old.Text)
		}
		if why != "" {
			return why
		}
	}
	return ""
}
