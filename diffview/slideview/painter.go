package slideview

import (
	"fmt"
	"strings"

	"docket/diffview/styled"
	"docket/diffview/view"
	"docket/parsers/doc"
	"docket/parsers/shape/deck"
	"docket/parsers/shape/deck/deckdiff"
	"docket/themes"
)

const (
	labelWidth = 15
	markWidth  = 2
	// Below this width a label takes a row of its own.
	narrowPage = 44
	// Below this width two versions do not fit side by side.
	narrowSplit = 24
)

// A painter lays slides out at one width.
type painter struct {
	// width is 0 for no limit.
	width, margin int
	split, spaced bool
	// captioned is set where no drawing says which version is on which side.
	captioned bool
	query     string
}

func (v *slideView) painter(width int, options view.Options) *painter {
	p := &painter{width: max(width, 1), captioned: true}
	p.split = options.Split && !v.source && v.diff.Before != nil && v.diff.After != nil && width >= narrowSplit
	if width >= narrowPage {
		p.margin = labelWidth
	}
	return p
}

// sideWidth is the width of one version with its mark.
func (p *painter) sideWidth() int {
	if p.split {
		return (p.width - p.margin - 1) / 2
	}
	return p.width - p.margin
}

func (p *painter) beside(left, right styled.Line) styled.Line {
	return styled.Join(left.Fit(p.sideWidth()), styled.New("│", themes.Border.Style()), right)
}

func (p *painter) page(index int, slide *deckdiff.SlideDiff, show listedShapes) *page {
	rows, nested := p.heading(slide), show.folded == 0 || !hasChangedShapes(slide)
	spacer := func(block int) {
		if p.spaced {
			rows = append(rows, p.blank(block))
		}
	}
	for i, shape := range slide.Shapes {
		if !show.shapes[i] {
			continue
		}
		if shape.Depth == 0 {
			spacer(i)
		}
		rows = append(rows, p.block(i, shape, nested)...)
	}
	if show.folded > 0 {
		spacer(len(slide.Shapes))
		text := fmt.Sprintf("  ⋯ %d shape%s %s", show.folded, pick(show.folded > 1, "s", ""), pick(hasChangedShapes(slide), "unchanged", "with no text"))
		rows = append(rows, row{label: styled.New(text+" ", themes.Muted.Style()), block: len(slide.Shapes)})
	}
	return &page{index, rows}
}

func (p *painter) blank(block int) row {
	r := row{block: block, spacer: true}
	if p.split {
		r.label, r.text = styled.Space(p.margin, themes.Plain), p.beside(styled.Line{}, styled.Line{})
	}
	return r
}

// events says what happened to a slide as a whole.
func events(s *deckdiff.SlideDiff) []string {
	var said []string
	switch {
	case s.Before == nil:
		said = append(said, "added")
	case s.After == nil:
		said = append(said, "removed")
	case s.Moved:
		said = append(said, fmt.Sprintf("moved from slide %d", s.Before.Number))
	}
	switch {
	case s.HiddenChanged() && s.After.Hidden:
		said = append(said, "now hidden")
	case s.HiddenChanged():
		said = append(said, "no longer hidden")
	case s.Slide().Hidden:
		said = append(said, "hidden")
	}
	for _, e := range s.OwnEffects() {
		said = append(said, e.String())
	}
	return said
}

func (p *painter) heading(s *deckdiff.SlideDiff) []row {
	mark, ink := slideMark(s)
	if mark == "" && s.Moved {
		mark = "←"
	}
	label := styled.New(mark, ink.Bold()).Fit(markWidth).Add(fmt.Sprintf("Slide %d ", s.Slide().Number), themes.Accent.Bold())
	label = label.Fit(max(p.margin, label.Width()))
	room := p.width - label.Width() - markWidth
	var said styled.Line
	if events := events(s); events != nil {
		said = styled.New(" · "+strings.Join(events, ", "), themes.Style{Ink: ink, Bold: ink != themes.Muted})
	}
	title := styled.New(s.Slide().Title(), themes.Text.Bold()).Truncate(max(room-said.Width(), room/3))
	if title.Width() == 0 {
		title = styled.New("no title", themes.Muted.Style())
	}
	var rows []row
	add := func(lead string, line styled.Line, width int) {
		for _, text := range wrapHanging(lead, []styled.Line{line}, max(width, 1)) {
			rows = append(rows, row{label: label, text: text, block: heading})
			label = styled.Space(p.margin, themes.Plain)
		}
	}
	add("  ", styled.Join(title, said), room+markWidth)
	if len(s.ChangedTemplateNames) > 0 {
		add("≈ ", styled.New("Reached by a change to "+strings.Join(s.ChangedTemplateNames, " and "), themes.Derived.Style()), p.width-p.margin)
	}
	if len(s.Unseen) > 0 {
		add("? ", styled.New("Not compared: "+strings.Join(s.Unseen, "; "), themes.Muted.Style()), p.width-p.margin)
	}
	if p.split && p.captioned {
		rows = append(rows, row{label: label, text: p.beside(p.caption("before", s.Before), p.caption("after", s.After)), block: heading})
	}
	return rows
}

func (p *painter) caption(version string, s *deck.Slide) styled.Line {
	if s != nil {
		version += fmt.Sprintf(" · slide %d", s.Number)
	}
	return styled.New("─ ", themes.Border.Style()).Add(version+" ", themes.Muted.Style()).
		Add(strings.Repeat("─", p.sideWidth()), themes.Border.Style()).Cut(0, p.sideWidth())
}

func shapeMark(s *deckdiff.ShapeDiff) (string, themes.Ink) {
	switch {
	case s.After != nil && s.After.Obscured != "" && s.Op != "":
		return "!", themes.Warning
	case s.Op != "":
		return view.Sign(s.Op)
	case s.Unseen:
		return "?", themes.Warning
	}
	return " ", themes.Muted
}

// labels returns the margin of a block's first row, and of its others.
func (p *painter) labels(s *deckdiff.ShapeDiff, nested bool) (first, others styled.Line) {
	const deepest = 2
	mark, ink := shapeMark(s)
	nest := styled.New(strings.Repeat("│ ", pick(nested, min(s.Depth, deepest), 0)), themes.Border.Style())
	name := string(s.Shape().Kind)
	if own := s.Shape().Name; s.Shape().Kind == deck.KindShape && s.Shape().HasText() && own != "" && markWidth+nest.Width()+styled.Width(own) < labelWidth {
		name = own
	}
	first = styled.Join(styled.New(mark+" ", ink.Bold()), nest).Add(name, themes.Style{Ink: ink, Bold: s.Op != ""})
	if p.margin == 0 {
		return first, styled.Line{}
	}
	return first.Fit(p.margin), styled.Join(styled.Space(markWidth, themes.Plain), nest).Fit(p.margin)
}

func (p *painter) block(index int, s *deckdiff.ShapeDiff, nested bool) []row {
	var rows []row
	label, others := p.labels(s, nested)
	if p.margin == 0 {
		rows, label = append(rows, row{label: label, block: index}), others
	}
	parts := partsOf(s)
	columns := columns(parts, p.sideWidth()-markWidth)
	header := true
	for k, part := range parts {
		bold := s.Shape().Kind == deck.KindTitle || part.row && header
		header = header && !part.row
		for _, text := range p.part(part, columns, bold) {
			rows, label = append(rows, row{label: label, text: text, block: index, part: k}), others
		}
	}
	return rows
}

func (p *painter) part(part part, columns []column, bold bool) []styled.Line {
	after := p.version(part, false, columns, bold)
	if !p.split && (part.op == "" || part.op == doc.OpMove) {
		return after
	}
	before := p.version(part, true, columns, bold)
	if !p.split {
		return append(before, after...)
	}
	rows := make([]styled.Line, max(len(before), len(after)))
	for i := range rows {
		var left, right styled.Line
		if i < len(before) {
			left = before[i]
		}
		if i < len(after) {
			right = after[i]
		}
		rows[i] = p.beside(left, right)
	}
	return rows
}

// version draws one version of a part, with its mark on every row.
func (p *painter) version(part part, old bool, columns []column, bold bool) []styled.Line {
	pieces := part.after
	if old {
		pieces = part.before
	}
	if pieces == nil {
		return nil
	}
	width := 0
	if p.width > 0 {
		width = max(p.sideWidth()-markWidth, 1)
	}
	var rows []styled.Line
	if texts := p.texts(part, old, bold); part.row {
		rows = tableRow(pieces, texts, columns, width)
	} else {
		rows = wrapHanging(pieces[0].lead, texts[0], width)
	}
	side := sideOf(part.op, old)
	for i, text := range rows {
		line := styled.Join(styled.New(side.mark+" ", side.ink.Bold()), text)
		rows[i] = line.Fit(max(line.Width(), p.sideWidth())).On(side.paper)
	}
	return rows
}
