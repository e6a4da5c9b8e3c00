package slidedraw

import (
	"image"
	"slices"

	"docket/parsers/shape/deck"
)

// outlines marks shapes. An outline that would run through other shapes' text or
// charts, as in a small drawing, gives way to a bar at the shape's side.
func (c *canvas) outlines(marks []Mark, layers []*deck.Shape) {
	if len(marks) == 0 {
		return
	}
	busy := slices.Clone(c.lettered)
	for _, s := range layers {
		if cells := c.cellsOf(s.Frame).Intersect(c.cells()); s.Table != nil {
			for y := cells.Min.Y; y < cells.Max.Y; y++ {
				for x := cells.Min.X; x < cells.Max.X; x++ {
					busy[y*c.width+x] = true
				}
			}
		}
	}
	var signs []func()
	for _, m := range marks {
		if !m.Shape.Placed {
			continue
		}
		own := c.cellsOf(m.Shape.Frame)
		around, g := c.clamp(own.Inset(-1)), glyph{marker: true, ink: m.Ink}
		crosses := func(y int) bool {
			return (y < own.Min.Y || y >= own.Max.Y) && slices.Contains(busy[y*c.width:][around.Min.X:around.Max.X], true)
		}
		if own.Overlaps(c.cells()) && (crosses(around.Min.Y) || crosses(around.Max.Y-1) || c.height < roomyRows && !m.Cursor) {
			around = c.clamp(image.Rect(around.Min.X, own.Min.Y, around.Max.X, own.Max.Y))
			c.sides(around, m.Cursor, busy, g)
			around.Max.X = around.Min.X + 1
		} else {
			c.ring(around, m.Cursor, g)
		}
		g.r = m.Sign
		if g.r != 0 {
			signs = append(signs, func() { c.sign(around, g) })
		}
	}
	for _, sign := range signs {
		sign()
	}
}

// roomyRows is the least height of a drawing in which every mark may be a whole outline.
const roomyRows = 11

// clamp keeps at least one cell, on the edge of the slide that some cells are beyond.
func (c *canvas) clamp(r image.Rectangle) image.Rectangle {
	r.Min = image.Pt(max(0, min(r.Min.X, c.width-1)), max(0, min(r.Min.Y, c.height-1)))
	r.Max = image.Pt(max(1, min(r.Max.X, c.width)), max(1, min(r.Max.Y, c.height)))
	return r
}

func (c *canvas) sides(around image.Rectangle, cursor bool, busy []bool, g glyph) {
	for y := around.Min.Y; y < around.Max.Y; y++ {
		g.r = '┃'
		if cursor {
			g.r = '║'
		}
		if cursor && !busy[y*c.width+around.Max.X-1] {
			c.stroke(around.Max.X-1, y, g)
		}
		c.stroke(around.Min.X, y, g)
	}
}

// ring draws a whole outline. A single one joins those that it meets.
func (c *canvas) ring(around image.Rectangle, cursor bool, g glyph) {
	if cursor {
		c.box(around, "╔╗╚╝═║", g)
		return
	}
	// The bits of an index are the arms: up, right, down and left.
	joints := []rune(" ╹╺┗╻┃┏┣╸┛━┻┓┫┳╋")
	under := slices.Clone(c.glyphs)
	c.box(around, "┏┓┗┛━┃", g)
	for i, old := range under {
		if !old.marker {
			continue
		}
		if was, is := slices.Index(joints, old.r), slices.Index(joints, c.glyphs[i].r); was > 0 && is > 0 {
			c.glyphs[i].r = joints[was|is]
		}
	}
}

// sign takes the first place on an outline that no text is over.
func (c *canvas) sign(around image.Rectangle, g glyph) {
	for _, y := range []int{around.Min.Y, around.Max.Y - 1} {
		from := min(around.Min.X+1, around.Max.X-1)
		if i := slices.Index(c.lettered[y*c.width:][from:around.Max.X], false); i >= 0 {
			c.stroke(from+i, y, g)
			return
		}
	}
}
