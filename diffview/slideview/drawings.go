package slideview

import (
	"fmt"
	"image"
	"strings"

	"docket/diffview/slidedraw"
	"docket/diffview/styled"
	"docket/parsers/align"
	"docket/parsers/doc"
	"docket/parsers/shape/deck"
	"docket/parsers/shape/deck/deckdiff"
	"docket/themes"
)

// A paneSplit is how the pane is shared between the drawings and the words.
type paneSplit int

const (
	balanced paneSplit = iota
	mostlyDrawing
	onlyWords
)

// drawings are the pictures of one slide. The zero value has none.
type drawings struct {
	// width and height are those of one drawing, within its frame.
	width, height int
	// pair is set if there is a frame for each version.
	pair bool
	// footed is set if the frames have a lower edge.
	footed bool
	left   int
}

const (
	frameWidth = 2
	frameGap   = 1
)

func (s drawings) rows() int {
	switch {
	case s.height == 0:
		return 0
	case s.footed:
		return s.height + 2
	}
	return s.height + 1
}

// fitDrawings makes the largest drawings that fit, unless they would be too small to make out.
func fitDrawings(page deck.Point, width, rows int, pair bool) drawings {
	const leastRows, leastWidth, roomy = 4, 14, 14
	s := drawings{pair: pair, footed: rows >= roomy}
	count, edges := 1, 1
	if pair {
		count = 2
	}
	if s.footed {
		edges = 2
	}
	s.width, s.height = slidedraw.Fit(page, (width-(count-1)*frameGap)/count-frameWidth, rows-edges)
	if s.height < leastRows || s.width < leastWidth && page.X >= page.Y {
		return drawings{}
	}
	s.footed = s.height+2 <= rows
	s.left = (width - count*(s.width+frameWidth) - (count-1)*frameGap) / 2
	return s
}

func (v *slideView) paired() bool { return !v.source && v.diff.Before != nil && v.diff.After != nil }

// planDrawings leaves the words all the rows that they need, up to a share of the pane.
func (v *slideView) planDrawings(p *page) drawings {
	const fewestWords, tallest = 3, 24
	room, size := v.height-v.stripRows(), v.diff.Slides[p.slide].Slide().Size
	switch v.paneSplit {
	case onlyWords:
		return drawings{}
	case mostlyDrawing:
		room -= min(len(p.rows), fewestWords-1)
		both, one := fitDrawings(size, v.width, room, v.paired()), fitDrawings(size, v.width, room, false)
		if 4*both.height >= 3*one.height {
			return both
		}
		return one
	}
	return fitDrawings(size, v.width, min(tallest, room-min(len(p.rows), max(fewestWords+1, room*2/5))), v.paired())
}

// versions returns what each frame shows: true for the old version.
func (s drawings) versions(slide *deckdiff.SlideDiff, cursor *deckdiff.ShapeDiff) []bool {
	if s.pair {
		return []bool{true, false}
	}
	return []bool{slide.After == nil || cursor != nil && cursor.After == nil}
}

func pick[T any](old bool, before, after T) T {
	if old {
		return before
	}
	return after
}

// draw returns the drawings' rows. The cursor may be nil.
func (s drawings) draw(slide *deckdiff.SlideDiff, cursor *deckdiff.ShapeDiff, captioned bool) []styled.Line {
	lines := make([]styled.Line, s.rows())
	border := themes.Border.Style()
	for i, old := range s.versions(slide, cursor) {
		caption := pick(old, "before", "after")
		drawing := make([]styled.Line, s.height)
		if version := pick(old, slide.Before, slide.After); version == nil && s.height > 0 {
			said := styled.New(pick(old, "a new slide", "removed"), themes.Muted.Style())
			drawing[(s.height-1)/2] = styled.Join(styled.Space((s.width-said.Width())/2, themes.Plain), said)
		} else if s.height > 0 {
			drawing = slidedraw.Draw(version, s.width, s.height, marks(slide, cursor, old))
			caption = pick(captioned, caption+" · ", "") + fmt.Sprint("slide ", version.Number) + pick(version.Hidden, " · hidden", "")
		}
		for y := range lines {
			var row styled.Line
			switch {
			case y == 0:
				row = styled.New(" "+caption+" ", themes.Muted.Style()).Truncate(s.width)
				row = styled.Join(styled.New("┌", border), row).Add(strings.Repeat("─", s.width-row.Width())+"┐", border)
			case y > s.height:
				row = styled.New("└"+strings.Repeat("─", s.width)+"┘", border)
			default:
				row = styled.Join(styled.New("│", border), drawing[y-1].Fit(s.width)).Add("│", border)
			}
			lines[y] = styled.Join(lines[y], styled.Space(pick(i == 0, s.left, frameGap), themes.Plain), row)
		}
	}
	return lines
}

// shapeAt returns the index of the shape at a cell of the drawings, or -1.
func (s drawings) shapeAt(slide *deckdiff.SlideDiff, cursor *deckdiff.ShapeDiff, x, y int) int {
	for i, old := range s.versions(slide, cursor) {
		at := image.Pt(x-s.left-i*(s.width+frameWidth+frameGap)-1, y-1)
		version := pick(old, slide.Before, slide.After)
		if version == nil || !at.In(image.Rect(0, 0, s.width, s.height)) {
			continue
		}
		found := slidedraw.ShapeAt(version, s.width, s.height, at)
		for index, shape := range slide.Shapes {
			if found != nil && pick(old, shape.Before, shape.After) == found {
				return index
			}
		}
	}
	return -1
}

// marks lists what stands out in one version: what its templates changed, then its
// own changes, then the cursor.
func marks(slide *deckdiff.SlideDiff, cursor *deckdiff.ShapeDiff, old bool) []slidedraw.Mark {
	var list []slidedraw.Mark
	if slide.Backdrop != nil {
		for _, s := range slide.Backdrop.Shapes {
			if m := markOf(s, old); m.Shape != nil && (s.Op != "" || s.Unseen) {
				m.Sign, m.Ink = '≈', themes.Derived
				list = append(list, m)
			}
		}
	}
	for _, s := range slide.Shapes {
		m := markOf(s, old)
		if m.Shape != nil && s != cursor && (slide.Both() && (s.Op != "" || s.Unseen) || m.Sign == '!') {
			list = append(list, m)
		}
	}
	if cursor == nil {
		return list
	}
	if m := markOf(cursor, old); m.Shape != nil {
		m.Cursor = true
		if m.Sign == ' ' {
			m.Sign, m.Ink = 0, themes.Accent
		}
		list = append(list, m)
	}
	return list
}

func markOf(s *deckdiff.ShapeDiff, old bool) slidedraw.Mark {
	sign, ink := shapeMark(s)
	m := slidedraw.Mark{Shape: pick(old, s.Before, s.After), Sign: []rune(sign)[0], Ink: ink, Paper: sideOf(doc.OpChange, old).word}
	if s.Op != doc.OpChange {
		return m
	}
	m.Scale, m.Words, m.Cells = pick(old, s.After, s.Before), map[int][]align.Span{}, map[[2]int]bool{}
	for _, p := range s.Paragraphs {
		own := pick(old, p.Before, p.After)
		if p.Both() {
			inOld, inNew := align.Words(s.Before.Paragraphs[p.Before].Text, s.After.Paragraphs[p.After].Text)
			m.Words[own] = pick(old, inOld, inNew)
		} else if own != deckdiff.None {
			m.Words[own] = []align.Span{{End: len(m.Shape.Paragraphs[own].Text)}}
		}
	}
	for _, row := range s.Rows {
		for _, column := range s.Columns {
			if a, b := s.Cells(row, column); pick(old, a, b) != nil && (a == nil || b == nil || !a.Same(*b)) {
				m.Cells[[2]int{pick(old, row.Before, row.After), pick(old, column.Before, column.After)}] = true
			}
		}
	}
	return m
}
