package blockview

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"docket/diffview/pictureview"
	"docket/diffview/styled"
	"docket/diffview/view"
	"docket/parsers/shape/blocks"
	"docket/parsers/shape/blocks/blockdiff"
	"docket/parsers/shape/picture"
	"docket/themes"
)

// A drawing is an item laid out for the pane.
type drawing struct {
	rows []screenRow
	// changed is the first row on which something differs.
	changed int
}

// A screenRow has a piece for each column of the pane, or one across them all.
type screenRow struct {
	pieces [2]piece
	split  bool
}

// A piece is a row of one version of an item.
type piece struct {
	text styled.Line
	side side
	// shown is set unless the version lacks the item, and first on its first row.
	shown, first bool
}

func (m *model) heightOf(entry int) int {
	if e := m.entries[entry]; !e.folded {
		return len(m.drawing(e.first).rows)
	}
	return 1
}

func (m *model) drawing(index int) *drawing {
	d, ok := m.drawings[index]
	if !ok {
		if len(m.drawings) >= max(cacheSize, 2*m.height) {
			clear(m.drawings)
		}
		d = m.draw(&m.items[index])
		m.drawings[index] = d
	}
	return d
}

func (m *model) draw(it *item) *drawing {
	d := &drawing{}
	g := m.geometry
	switch {
	case it.kind == noteItem || it.kind == pictureItem:
		s := newSide
		if it.pair.New == nil || it.pair.MovedAway {
			s = oldSide
		}
		for _, p := range m.pieces(it, s, g.across) {
			d.rows = append(d.rows, screenRow{pieces: [2]piece{p}})
		}
	case g.split:
		sides := [2][]piece{m.pieces(it, oldSide, g.text), m.pieces(it, newSide, g.text)}
		d.rows = make([]screenRow, max(len(sides[oldSide]), len(sides[newSide])))
		for y := range d.rows {
			d.rows[y].split = true
			for s, pieces := range sides {
				d.rows[y].pieces[s] = (piece{side: side(s), shown: len(pieces) > 0})
				if y < len(pieces) {
					d.rows[y].pieces[s] = pieces[y]
				}
			}
		}
	default:
		pieces := m.pieces(it, newSide, g.text)
		if it.state == edited || it.state == removed {
			pieces = append(m.pieces(it, oldSide, g.text), pieces...)
		}
		for _, p := range pieces {
			d.rows = append(d.rows, screenRow{pieces: [2]piece{p}})
		}
	}
	if it.state == edited && it.kind != pictureItem {
		d.changed = max(0, slices.IndexFunc(d.rows, func(r screenRow) bool {
			return r.pieces[0].text.Has(view.WordPapers[:]...) || r.pieces[1].text.Has(view.WordPapers[:]...)
		}))
	}
	return d
}

// pieces returns the rows of an item in one version: at least one, if it is there.
func (m *model) pieces(it *item, s side, width int) []piece {
	if !it.on(s) {
		return nil
	}
	const deepest = 4
	depth := min(it.depth, deepest)
	if width > 0 {
		depth = min(depth, width/(2*minText))
		width -= 2 * depth
	}
	indent := styled.New(strings.Repeat("┆ ", depth), themes.Border.Style())
	rows := m.body(it, s, width)
	pieces := make([]piece, max(1, len(rows)))
	for y := range pieces {
		pieces[y] = piece{text: indent, side: s, shown: true, first: y == 0}
		if y < len(rows) {
			pieces[y].text = styled.Join(indent, rows[y].Restyle(func(style themes.Style) themes.Style {
				if style.Paper == picked {
					style.Paper = view.WordPapers[s]
				}
				return style
			}))
		}
	}
	return pieces
}

func (m *model) body(it *item, s side, width int) []styled.Line {
	b := blockOn(it.pair, s)
	switch it.kind {
	case paragraphItem:
		if b.Text == "" && len(b.Pins)+len(b.Children) == 0 && it.state != same {
			return m.wrap(styled.New("(empty paragraph)", themes.Muted.Style()), width)
		}
		return m.paragraph(b, differing(it.pair, s), width)
	case captionItem:
		return m.wrap(caption(b), width)
	case lineItem:
		return m.wrap(m.line(it, s), width)
	case rowItem:
		return m.row(it, s, width)
	case pictureItem:
		return m.picture(it.pair, width)
	}
	return m.wrap(styled.New(oneLine(it.note.text), it.note.ink.Style()), width)
}

func oneLine(text string) string { return strings.NewReplacer("\n", " ↵ ", "\t", " ").Replace(text) }

// picture draws both versions of a picture, or one if they are the same.
func (m *model) picture(p *blockdiff.Pair, width int) []styled.Line {
	const figureRows, pageRows, fewestRows = 14, 40, 6
	say := func(text string) []styled.Line { return m.wrap(styled.New(text, themes.Muted.Style()), width) }
	if width == 0 {
		return nil
	}
	got, ok := m.pictures[p]
	if !ok {
		const held = 8
		if len(m.pictures) >= held {
			clear(m.pictures)
		}
		got = load(p)
		m.pictures[p] = got
	}
	switch {
	case errors.Is(got.err, blocks.ErrNotDrawn):
		return say("This kind of picture is not drawn here. Open the file to see it.")
	case got.err != nil:
		return say("The picture cannot be drawn: " + got.err.Error() + ".")
	}
	height := figureRows
	if p.Block().Kind == blocks.Lines {
		height = pageRows
	}
	return pictureview.Pair(got.diff, width, min(height, max(fewestRows, m.height-2)))
}

func load(p *blockdiff.Pair) loaded {
	var versions [2]*picture.Picture
	for s, b := range [2]*blocks.Block{p.Old, p.New} {
		if b == nil || b.Picture == nil || side(s) == oldSide && p.Both() && !p.PictureChanged {
			continue
		}
		img, err := b.Picture.Load()
		if err != nil {
			return loaded{err: err}
		}
		versions[s] = picture.FromImage(img)
	}
	if p.Both() && !p.PictureChanged {
		versions[oldSide] = cmp.Or(versions[oldSide], versions[newSide])
	}
	return loaded{diff: picture.Compare(versions[oldSide], versions[newSide])}
}
