//go:build unix

package main

import (
	"bytes"
	"cmp"
	"fmt"
	"html"
	"image/color"
	"strings"

	uv "github.com/charmbracelet/ultraviolet"
	"github.com/charmbracelet/x/vt"
)

// A cell is as large as a glyph of DejaVu Sans Mono, so that borders join.
const cellWidth, cellHeight, fontSize, baseline, margin = 12, 23, 20, 18, 12

type colours struct{ ink, paper color.Color }

func hex(c color.Color) string {
	r, g, b, _ := c.RGBA()
	return fmt.Sprintf("#%02x%02x%02x", r>>8, g>>8, b>>8)
}

// drawSVG places each cell by itself, so that no font can push the grid out of line.
func drawSVG(screen *vt.Emulator, look colours) []byte {
	var papers, inks bytes.Buffer
	for y := range screen.Height() {
		for x := range screen.Width() {
			cell := screen.CellAt(x, y)
			if cell == nil || cell.Width == 0 {
				continue
			}
			ink, paper := hex(cmp.Or(cell.Style.Fg, look.ink)), hex(cmp.Or(cell.Style.Bg, look.paper))
			if cell.Style.Attrs&uv.AttrReverse != 0 {
				ink, paper = paper, ink
			}
			left, top := margin+x*cellWidth, margin+y*cellHeight
			fill := func(from, rows int, colour string) {
				fmt.Fprintf(&papers, `<rect x="%d" y="%d" width="%d" height="%d" fill="%s"/>`, left, top+from, cell.Width*cellWidth, rows, colour)
			}
			if paper != hex(look.paper) {
				fill(0, cellHeight, paper)
			}
			if cell.Style.Underline != 0 {
				fill(baseline+2, 1, ink)
			}
			weight := ""
			if cell.Style.Attrs&uv.AttrBold != 0 {
				weight = ` font-weight="bold"`
			}
			if cell.Content == "▀" {
				fill(0, cellHeight/2, ink)
			} else if strings.TrimSpace(cell.Content) != "" {
				fmt.Fprintf(&inks, `<text x="%d" y="%d" fill="%s"%s>%s</text>`, left, top+baseline, ink, weight, html.EscapeString(cell.Content))
			}
		}
	}
	return fmt.Appendf(nil, `<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" font-family="DejaVu Sans Mono,monospace" font-size="%d">`+
		`<rect width="100%%" height="100%%" rx="10" fill="%s"/>%s%s</svg>`,
		2*margin+screen.Width()*cellWidth, 2*margin+screen.Height()*cellHeight, fontSize, hex(look.paper), &papers, &inks)
}
