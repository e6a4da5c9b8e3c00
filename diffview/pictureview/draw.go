package pictureview

import (
	"fmt"
	"image"
	"strings"

	"docket/diffview/styled"
	"docket/diffview/thumbnail"
	"docket/parsers/shape/picture"
	"docket/themes"
)

// A version is one side of a comparison.
type version struct {
	name    string
	picture *picture.Picture
	image   image.Image
}

func versions(d *picture.Diff) []version {
	old, current := version{"before", d.Before, d.Old}, version{"after", d.After, d.New}
	switch {
	case d.Before == d.After:
		return []version{{"", d.After, d.New}}
	case d.Before == nil:
		return []version{current}
	case d.After == nil:
		return []version{old}
	}
	return []version{old, current}
}

// Pair draws the versions of a picture side by side, each in a captioned frame,
// with a box round each region that differs. The rows are at most width cells
// wide, and there are at most height of them: none if there is no room.
func Pair(d *picture.Diff, width, height int) []styled.Line {
	if d.Before == nil && d.After == nil {
		return nil
	}
	return pair(d, width, height, -1, false)
}

// pair picks out one region, or none for -1, and draws the whole or a close-up of it.
func pair(d *picture.Diff, width, height, region int, closeUp bool) []styled.Line {
	sides := versions(d)
	each := (width - len(sides) + 1) / len(sides)
	var rows []styled.Line
	for i, side := range sides {
		part, caption := side.image.Bounds(), side.caption()
		if closeUp {
			part, caption = around(d.Regions[region], part, each-2, height-2), side.name+" · close-up"
		}
		for y, line := range framed(side.image, part, caption, each, height, d.Regions, region) {
			if y == len(rows) {
				rows = append(rows, styled.Line{})
			}
			rows[y] = styled.Join(rows[y].Fit(i*(each+1)), line)
		}
	}
	return rows
}

func (v version) caption() string {
	words := []string{v.name, v.picture.Text(), size(v.picture.Bytes)}
	if v.picture.Bytes == 0 {
		words = words[:2]
	}
	return strings.TrimPrefix(strings.Join(words, " · "), " · ")
}

func size(bytes int) string {
	switch {
	case bytes < 1000:
		return fmt.Sprintf("%d B", bytes)
	case bytes < 999_950:
		return fmt.Sprintf("%.1f kB", float64(bytes)/1e3)
	}
	return fmt.Sprintf("%.1f MB", float64(bytes)/1e6)
}

// around widens a region to the shape of a number of cells, with some room on every side.
func around(region, bounds image.Rectangle, width, height int) image.Rectangle {
	const mostEnlarged = 4
	width, height = max(width, 1), max(2*height, 1)
	w := max(region.Dx()*5/4, region.Dy()*5/4*width/height, width/mostEnlarged, 1)
	size := image.Pt(min(w, bounds.Dx()), min(max(w*height/width, region.Dy()), bounds.Dy()))
	corner := region.Min.Add(region.Max).Sub(size).Div(2)
	corner = image.Pt(max(0, min(corner.X, bounds.Dx()-size.X)), max(0, min(corner.Y, bounds.Dy()-size.Y)))
	return image.Rectangle{corner, corner.Add(size)}
}

func framed(img image.Image, part image.Rectangle, caption string, maxWidth, maxHeight int, regions []image.Rectangle, picked int) []styled.Line {
	const mostEnlarged = 8
	width, height := thumbnail.Fit(part.Size(), min(maxWidth-2, mostEnlarged*part.Dx()), maxHeight-2)
	if width == 0 {
		return nil
	}
	border := themes.Border.Style()
	title := styled.New(" "+caption+" ", themes.Muted.Style()).Truncate(maxWidth - 2)
	inner := max(width, title.Width())
	left := (inner - width) / 2
	rows := []styled.Line{styled.Join(styled.New("┌", border), title).Add(strings.Repeat("─", inner-title.Width())+"┐", border)}
	for _, line := range thumbnail.Draw(img, part, width, height) {
		rows = append(rows, styled.Join(styled.New("│", border), styled.Join(styled.Space(left, themes.Plain), line).Fit(inner)).Add("│", border))
	}
	rows = append(rows, styled.New("└"+strings.Repeat("─", inner)+"┘", border))
	for n := range regions {
		i := (picked + 1 + n) % len(regions) // The picked one is drawn last, over any other.
		if r := regions[i].Intersect(part).Sub(part.Min); !r.Empty() {
			// The box runs through the cells just outside the region.
			box(rows, left+r.Min.X*width/part.Dx(), r.Min.Y*height/part.Dy(),
				left+2+(r.Max.X*width-1)/part.Dx(), 2+(r.Max.Y*height-1)/part.Dy(), i == picked || picked < 0)
		}
	}
	rows[0] = rows[0].Overlay(1, title)
	return rows
}

func box(rows []styled.Line, left, top, right, bottom int, heavy bool) {
	glyphs, style := []string{"┌", "─", "┐", "│", "└", "┘"}, themes.Changed.Style()
	if heavy {
		glyphs, style = []string{"┏", "━", "┓", "┃", "┗", "┛"}, themes.Changed.Bold()
	}
	across := strings.Repeat(glyphs[1], right-left-1)
	rows[top] = rows[top].Overlay(left, styled.New(glyphs[0]+across+glyphs[2], style))
	rows[bottom] = rows[bottom].Overlay(left, styled.New(glyphs[4]+across+glyphs[5], style))
	for y := top + 1; y < bottom; y++ {
		rows[y] = rows[y].Overlay(left, styled.New(glyphs[3], style)).Overlay(right, styled.New(glyphs[3], style))
	}
}
