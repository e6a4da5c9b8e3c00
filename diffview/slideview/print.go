package slideview

import (
	"iter"
	"slices"
	"strings"

	"docket/diffview/styled"
	"docket/diffview/view"
	"docket/parsers/shape/deck/deckdiff"
	"docket/themes"
)

// Print leaves out the slides on which nothing that is compared has changed,
// unless this is a source view.
func (v *slideView) Print(width int, options view.Options) iter.Seq[styled.Line] {
	return func(yield func(styled.Line) bool) {
		first := true
		for i, slide := range v.diff.Slides {
			if !v.source && slide.Both() && !slide.Moved && !slide.Edited() {
				continue
			}
			var lines []styled.Line
			if width <= 0 {
				lines = v.listing(slide)
			} else {
				if !first {
					lines = append(lines, styled.Line{})
				}
				lines = append(lines, v.printed(i, width, options)...)
			}
			first = false
			for _, line := range lines {
				if !yield(line) {
					return
				}
			}
		}
	}
}

func (v *slideView) printed(index, width int, options view.Options) []styled.Line {
	slide, p := v.diff.Slides[index], v.painter(width, options)
	show := fold(slide)
	if v.source {
		show = v.showing(index)
	} else if slide.Both() && !slide.Edited() {
		show, p.split = listedShapes{shapes: make([]bool, len(slide.Shapes))}, false
	}
	var lines, drawings []styled.Line
	if p.split && (!slide.Both() || hasChangedShapes(slide)) {
		const tallest = 20
		drawings = fitDrawings(slide.Slide().Size, width, tallest, true).draw(slide, nil, true)
		p.captioned = len(drawings) == 0
	}
	for _, r := range p.page(index, slide, show).rows {
		if r.block != heading {
			lines, drawings = append(lines, drawings...), nil
		}
		// Only in a very narrow terminal is a row still too wide.
		for _, line := range styled.Join(r.label, r.text).TrimRight().Wrap(width) {
			for at := 0; at == 0 || at < line.Width(); at += width {
				lines = append(lines, line.Cut(at, at+width))
			}
		}
	}
	return append(lines, drawings...)
}

// listing is a slide for a program to read: each changed shape under its locator,
// with one paragraph or row of context.
func (v *slideView) listing(slide *deckdiff.SlideDiff) []styled.Line {
	head := slide.Slide().Locator() + " " + slide.Slide().Title()
	if events := events(slide); events != nil {
		head = strings.TrimSpace(head) + " (" + strings.Join(events, ", ") + ")"
	}
	lines := []styled.Line{styled.New(strings.TrimSpace(head), themes.Accent.Bold())}
	p := &painter{}
	for _, shape := range slide.Shapes {
		if plain(slide, shape) || shape.Op == "" && !v.source {
			continue
		}
		mark, ink := shapeMark(shape)
		lines = append(lines, styled.New(mark+" "+slide.Place(shape).Locator()+" "+string(shape.Shape().Kind), ink.Bold()))
		parts := partsOf(shape)
		skipping := false
		for k, this := range parts {
			near := slices.ContainsFunc(parts[max(0, k-1):min(len(parts), k+2)], func(p part) bool { return p.op != "" })
			if near || v.source || this.row && k == 0 {
				for _, line := range p.part(this, nil, false) {
					lines = append(lines, styled.Join(styled.Plain("  "), line))
				}
				skipping = false
			} else if !skipping {
				lines, skipping = append(lines, styled.New("    ⋯", themes.Muted.Style())), true
			}
		}
	}
	return lines
}
