package slideview

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"docket/parsers/doc"
	"docket/parsers/shape/deck"
	"docket/parsers/shape/deck/deckdiff"
)

// A part is one paragraph or table row of a shape, or a remark on the shape.
type part struct {
	// op is empty for a part that is the same in both versions.
	op doc.Op
	// A version has one piece, or one for each column, or none if it lacks the part.
	before, after []piece
	row           bool
}

// A piece is a paragraph or a cell.
type piece struct {
	// lead is the indent and the bullet.
	lead, text string
	// quiet text is not on the slide: a remark of ours, or a shape's name.
	quiet, remark, needsAttention bool
	// absent is a cell in a column that this version lacks.
	absent bool
}

func remark(text string) []piece { return []piece{{text: text, quiet: true, remark: true}} }

// partsOf gives every shape at least one part, and a changed shape a changed one.
func partsOf(s *deckdiff.ShapeDiff) []part {
	var parts []part
	both := s.Before != nil && s.After != nil
	switch {
	case both && s.Before.Visibility() != s.After.Visibility():
		parts = append(parts, part{op: doc.OpChange, before: visibility(s.Before), after: visibility(s.After)})
	case s.Shape().Hidden || s.Shape().Obscured != "":
		parts = append(parts, whole(s, visibility))
	}
	if s.Moved {
		parts = append(parts, part{op: doc.OpMove, after: []piece{{text: s.Move(), remark: true}}})
	}
	parts = append(parts, effectParts(s)...)
	facts := slices.Concat(chartFacts(s), factParts(s))
	switch {
	case s.Shape().Chart != nil && len(s.Rows) > 0:
		parts = slices.Concat(parts, facts, chartParts(s), displacedParts(s))
	case len(s.Rows) > 0 && len(s.Columns) > 0:
		parts = slices.Concat(parts, rowParts(s), displacedParts(s), facts)
	case s.Before.HasText() || s.After.HasText():
		parts = slices.Concat(parts, paragraphParts(s), facts)
	default:
		parts = append(append(parts, whole(s, func(shape *deck.Shape) []piece {
			return []piece{{text: cmp.Or(shape.Name, "(no text)"), quiet: true, remark: shape.Name == ""}}
		})), facts...)
	}
	if len(parts) == 0 {
		return []part{{op: doc.OpMove, after: remark("(changed)")}}
	}
	return parts
}

func visibility(s *deck.Shape) []piece {
	return []piece{{text: "(" + s.Visibility() + ")", quiet: true, remark: true, needsAttention: s.Hidden || s.Obscured != ""}}
}

// effectParts says what has come of how the shape is drawn.
func effectParts(s *deckdiff.ShapeDiff) (parts []part) {
	for _, e := range s.Effects {
		parts = append(parts, part{op: doc.OpMove, after: []piece{{text: e.String(), remark: true}}})
	}
	for _, covers := range s.Covers {
		parts = append(parts, part{op: doc.OpMove, after: []piece{{text: covers, remark: true, needsAttention: true}}})
	}
	return parts
}

// chartFacts shows what a chart says beside its data, unless it changed: its effects then tell what did.
func chartFacts(s *deckdiff.ShapeDiff) (parts []part) {
	c := s.Shape().Chart
	if c == nil || s.Before != nil && s.After != nil && s.Op != "" {
		return nil
	}
	show := func(label, text string) {
		parts = append(parts, whole(s, func(*deck.Shape) []piece { return []piece{{lead: "chart " + label + ": ", text: text}} }))
	}
	for _, f := range c.Facts {
		show(f.Label, f.Text)
	}
	for _, series := range c.Series {
		for _, f := range series.Facts {
			show(f.Label+" of “"+series.Name+"”", f.Text)
		}
	}
	return parts
}

// factParts shows every fact, but of a changed shape only those that changed and its links.
func factParts(s *deckdiff.ShapeDiff) []part {
	var parts []part
	for _, f := range s.Facts {
		if f.Op == "" && s.Op != "" && f.Fact().What != deck.FactLink {
			continue
		}
		p := part{op: f.Op}
		if f.Before != nil {
			p.before = []piece{{lead: f.Before.Name() + ": ", text: s.Before.Value(f.Before)}}
		}
		if f.After != nil {
			p.after = []piece{{lead: f.After.Name() + ": ", text: s.After.Value(f.After)}}
		}
		if f.Op == doc.OpChange && p.before[0].text == p.after[0].text {
			p.after[0].text += " (another one)"
		}
		parts = append(parts, p)
	}
	return parts
}

// chartParts names each value that changed, unless more than values did: then it
// gives the chart's data as a table.
func chartParts(s *deckdiff.ShapeDiff) []part {
	reshaped := func(l deckdiff.Line) bool { return l.Moved || !l.Both() }
	if s.Op == "" || slices.ContainsFunc(s.Rows, reshaped) || slices.ContainsFunc(s.Columns, reshaped) {
		return rowParts(s)
	}
	var parts []part
	for _, row := range s.Rows {
		for _, column := range s.Columns {
			a, b := s.Cells(row, column)
			if a.Same(*b) {
				continue
			}
			if row.After == 0 || !s.After.Chart.Plots(column.After) {
				return rowParts(s)
			}
			name := s.After.SeriesName(column.After) + " · " + s.After.CategoryName(row.After, column.After) + "  "
			parts = append(parts, part{op: doc.OpChange,
				before: []piece{{text: name + cmp.Or(a.Text(), "(none)")}}, after: []piece{{text: name + cmp.Or(b.Text(), "(none)")}}})
		}
	}
	return parts
}

// whole is a part that is there whenever the shape is.
func whole(s *deckdiff.ShapeDiff, pieces func(*deck.Shape) []piece) part {
	var p part
	if s.Before != nil {
		p.before = pieces(s.Before)
	}
	if s.After != nil {
		p.after = pieces(s.After)
	}
	return p.withOp(false)
}

func (p part) withOp(differs bool) part {
	switch {
	case p.before == nil:
		p.op = doc.OpAdd
	case p.after == nil:
		p.op = doc.OpRemove
	case differs:
		p.op = doc.OpChange
	}
	return p
}

// paragraphParts leaves out empty paragraphs, unless one is itself a change.
func paragraphParts(s *deckdiff.ShapeDiff) []part {
	var parts []part
	// Numbers that only follow from an item added or removed are no change.
	inPlace := !slices.ContainsFunc(s.Paragraphs, func(p deckdiff.Pair) bool { return !p.Both() })
	for _, pair := range s.Paragraphs {
		var p part
		var a, b deck.Paragraph
		if pair.Before != deckdiff.None && s.Before.HasText() {
			a = s.Before.Paragraphs[pair.Before]
			p.before = paragraphPiece(a)
		}
		if pair.After != deckdiff.None && s.After.HasText() {
			b = s.After.Paragraphs[pair.After]
			p.after = paragraphPiece(b)
		}
		p = p.withOp(!a.Same(b) || inPlace && a.Number() != b.Number())
		if a.Text != "" || b.Text != "" || p.op != "" && s.Before.HasText() && s.After.HasText() {
			parts = append(parts, p)
		}
	}
	return parts
}

func paragraphPiece(p deck.Paragraph) []piece {
	lead := strings.Repeat("  ", p.Level)
	if p.Text == "" {
		return []piece{{lead: lead, text: "(empty line)", quiet: true, remark: true}}
	}
	if p.Bullet != "" {
		lead += p.Bullet + " "
	}
	return []piece{{lead: lead, text: p.Text}}
}

func rowParts(s *deckdiff.ShapeDiff) []part {
	var parts []part
	moved := func(what string, l deckdiff.Line) {
		if l.Moved {
			said := remark(fmt.Sprintf("%s %d moved, and is now %s %d", what, l.Before+1, what, l.After+1))
			parts = append(parts, part{op: doc.OpMove, after: said})
		}
	}
	for _, column := range s.Columns {
		moved("column", column)
	}
	for _, row := range s.Rows {
		p, differs := part{row: true}, false
		for _, column := range s.Columns {
			a, b := s.Cells(row, column)
			differs = differs || a == nil || b == nil || !a.Same(*b)
			if row.Before != deckdiff.None {
				p.before = append(p.before, cellPiece(a))
			}
			if row.After != deckdiff.None {
				p.after = append(p.after, cellPiece(b))
			}
		}
		moved("row", row)
		p = p.withOp(differs)
		if p.op == "" && row.Moved {
			p.op = doc.OpMove
		}
		parts = append(parts, p)
	}
	return parts
}

// displacedParts warns of each value that has parted from its label.
func displacedParts(s *deckdiff.ShapeDiff) (parts []part) {
	for _, row := range s.Rows {
		for _, column := range s.Columns {
			if sentence := s.Displaced(row, column); sentence != "" {
				parts = append(parts, part{op: doc.OpMove, after: []piece{{text: sentence, remark: true, needsAttention: true}}})
			}
		}
	}
	return parts
}

func cellPiece(c *deck.Cell) piece {
	switch {
	case c == nil:
		return piece{absent: true}
	case c.Hidden && c.Text() != "":
		return piece{text: "(hidden) " + c.Text()}
	}
	return piece{text: c.Text()}
}
