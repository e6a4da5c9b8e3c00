package slidedraw

import (
	"image"
	"image/color"
	"slices"
	"strings"

	"docket/diffview/styled"
	"docket/parsers/align"
	"docket/parsers/hidden"
	"docket/parsers/shape/deck"
	"docket/themes"
)

// A block is a paragraph, wrapped.
type block struct {
	rows  []styled.Line
	align deck.Align
}

func lettering(colour color.NRGBA, bold bool) themes.Style {
	return themes.Style{Bold: bold, Paint: themes.Paint{Mode: themes.PaintText, Fore: themes.Color{R: colour.R, G: colour.G, B: colour.B}}}
}

// compose returns a paragraph's lines in its own colours, with some words picked out.
// It reads no more than a drawing can show.
func compose(p deck.Paragraph, picked []align.Span, paper themes.Paper) []styled.Line {
	const large, mostBytes = 26, 4096
	var lines []styled.Line
	var b styled.Builder
	at := 0
	for _, run := range p.Runs {
		for end := at + run.Len; at < end && at < mostBytes; {
			style, to := lettering(run.Color, run.Bold || run.Size >= large), end
			for len(picked) > 0 && picked[0].End <= at {
				picked = picked[1:]
			}
			if len(picked) > 0 && picked[0].Start <= at {
				style, to = style.On(paper), min(to, picked[0].End)
			} else if len(picked) > 0 {
				to = min(to, picked[0].Start)
			}
			text := strings.ToValidUTF8(p.Text[at:min(to, mostBytes)], "")
			for i, piece := range strings.Split(strings.ReplaceAll(text, "\t", " "), "\n") {
				if i > 0 {
					lines, b = append(lines, b.Line()), styled.Builder{}
				}
				b.Add(piece, style)
			}
			at = to
		}
	}
	return append(lines, b.Line())
}

// trim drops the spaces that end a row, which have a colour but show nothing.
func trim(line styled.Line) styled.Line {
	text := line.String()
	return line.Cut(0, line.Width()-(len(text)-len(strings.TrimRight(text, " "))))
}

func wrap(paragraphs []deck.Paragraph, m Mark, width int) []block {
	var blocks []block
	for i, p := range paragraphs {
		if strings.TrimSpace(p.Text) == "" {
			continue
		}
		lead := strings.Repeat(" ", p.Level)
		if p.Bullet != "" {
			lead += p.Bullet + " "
		}
		if 3*styled.Width(lead) > width {
			lead = ""
		}
		style, wrapped := lettering(p.Runs[0].Color, false), block{align: p.Align}
		for _, line := range compose(p, m.Words[i], m.Paper) {
			for _, row := range line.Wrap(width - styled.Width(lead)) {
				row = trim(row)
				if row.Width() > 0 {
					wrapped.rows = append(wrapped.rows, styled.Join(styled.New(lead, style), row))
					lead = strings.Repeat(" ", styled.Width(lead))
				}
			}
		}
		if wrapped.rows != nil {
			blocks = append(blocks, wrapped)
		}
	}
	return blocks
}

// cut ends a row with "…", in the colour of its last cell.
func cut(row styled.Line, width int) styled.Line {
	var style themes.Style
	row.Restyle(func(s themes.Style) themes.Style {
		style.Paint = s.Paint
		return s
	})
	return row.Cut(0, width-1).Add("…", style)
}

// squeeze fits blocks into some rows. A terminal's letters are larger than a slide's,
// so each paragraph is shortened before any is left out.
func squeeze(blocks []block, width, height int) []block {
	dropped := len(blocks) > height
	blocks = blocks[:min(len(blocks), height)]
	shares, spare := slices.Repeat([]int{1}, len(blocks)), height-len(blocks)
	for grew := true; grew; {
		grew = false
		for i, b := range blocks {
			if spare > 0 && shares[i] < len(b.rows) {
				shares[i], spare, grew = shares[i]+1, spare-1, true
			}
		}
	}
	for i, b := range blocks {
		last := shares[i] - 1
		if last+1 < len(b.rows) {
			next := b.rows[last+1]
			indent := len(next.String()) - len(strings.TrimLeft(next.String(), " "))
			gap := b.rows[last].Cut(0, 0)
			if b.rows[last].Width() < width {
				gap = styled.Plain(" ")
			}
			b.rows[last] = cut(styled.Join(b.rows[last], gap, next.Cut(indent, next.Width())), width)
		} else if dropped && i == len(blocks)-1 {
			b.rows[last] = cut(b.rows[last], width)
		}
		blocks[i].rows = b.rows[:last+1]
	}
	return blocks
}

func offset(room, size int, a deck.Align) int { return (room - size) * int(a) / 2 }

func (c *canvas) text(s *deck.Shape, m Mark) {
	cells := c.cellsOf(s.Frame)
	bare := s.Style.Fill.Empty() && s.Style.Line.A == 0
	switch {
	case !bare && cells.Dx() >= 12, s.Style.Fill.Empty() && !bare && cells.Dx() >= 4 && cells.Dy() >= 3:
		cells.Min.X, cells.Max.X = cells.Min.X+1, cells.Max.X-1
	case bare && s.Style.Unwrapped:
		more := cells.Dx() / 2
		left := offset(more, 0, s.Paragraphs[0].Align)
		cells.Min.X, cells.Max.X = cells.Min.X-left, cells.Max.X+more-left
	}
	if !bare && cells.Dy() >= 4 && s.Style.Anchor != deck.Middle {
		cells.Min.Y, cells.Max.Y = cells.Min.Y+1, cells.Max.Y-1
	}
	c.paragraphs(cells, s.Paragraphs, s.Style.Anchor, m, s.Obscured == hidden.Faint || s.Obscured == hidden.Invisible)
}

func (c *canvas) paragraphs(cells image.Rectangle, paragraphs []deck.Paragraph, anchor deck.Align, m Mark, faint bool) {
	if cells.Empty() {
		return
	}
	blocks := squeeze(wrap(paragraphs, m, cells.Dx()), cells.Dx(), cells.Dy())
	used := 0
	for _, b := range blocks {
		used += len(b.rows)
	}
	y := cells.Min.Y + offset(cells.Dy(), used, anchor)
	for _, b := range blocks {
		for _, row := range b.rows {
			row = row.Truncate(cells.Dx())
			if row.String() != "…" {
				c.write(cells.Min.X+offset(cells.Dx(), row.Width(), b.align), y, row, faint)
			}
			y++
		}
	}
}

// table gives each row at least a row of cells, and leaves out rows for which there
// is no room, keeping the first and those that are marked.
func (c *canvas) table(s *deck.Shape, m Mark) {
	t, cells := s.Table, c.cellsOf(s.Frame)
	if len(t.Rows) == 0 {
		return
	}
	cells.Max.Y = max(cells.Max.Y, min(cells.Min.Y+len(t.Rows), cells.Max.Y+1, c.height))
	rows := choose(len(t.Rows), cells.Dy(), m)
	edges, total := make([]float64, len(t.Columns)+1), 0.0
	for i, column := range t.Columns {
		total += max(column.Width, 1)
		edges[i+1] = total
	}
	x := func(column int) int {
		return cells.Min.X + whole(edges[min(column, len(t.Columns))]/total*float64(cells.Dx()))
	}
	for i, r := range rows {
		top, bottom := cells.Min.Y+i*cells.Dy()/len(rows), cells.Min.Y+(i+1)*cells.Dy()/len(rows)
		for column, cell := range t.Rows[r].Cells {
			box := image.Rect(x(column), top, x(column+1+min(cell.Across, len(t.Columns))), bottom)
			if cell.Hidden || box.Empty() {
				continue
			}
			c.fill(doubled(box), cell.Fill.Color)
			if cell.Fill.Color.A <= 1 && i%2 == 0 {
				c.fill(doubled(box), color.NRGBA{R: placeholderFill.R, G: placeholderFill.G, B: placeholderFill.B, A: placeholderFill.A / 2})
			}
			if box.Max.X < cells.Max.X && box.Dx() > 2 {
				box.Max.X--
				c.box(image.Rect(box.Max.X, top, box.Max.X+1, bottom), "││││││", glyph{colour: color.NRGBA{R: placeholderFill.R, G: placeholderFill.G, B: placeholderFill.B, A: 2 * placeholderFill.A}})
			}
			picked := Mark{Paper: m.Paper, Words: map[int][]align.Span{}}
			for k, p := range cell.Paragraphs {
				if m.Cells[[2]int{r, column}] {
					picked.Words[k] = []align.Span{{End: len(p.Text)}}
				}
			}
			c.paragraphs(box, cell.Paragraphs, deck.Middle, picked, false)
		}
	}
}

// choose returns, in order, the rows of a table that fit.
func choose(count, room int, m Mark) []int {
	marked := map[int]bool{0: true}
	for cell := range m.Cells {
		marked[cell[0]] = true
	}
	var rows []int
	for _, wanted := range []bool{true, false} {
		for r := 0; r < count && len(rows) < room; r++ {
			if marked[r] == wanted {
				rows = append(rows, r)
			}
		}
	}
	slices.Sort(rows)
	return rows
}
