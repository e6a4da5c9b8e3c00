package docx

import (
	"cmp"
	"image/color"
	"math"
	"slices"
	"sort"
	"strings"
	"sync"

	"docket/parsers/hidden"
	"docket/parsers/prose"
	"docket/parsers/shape/blocks"
)

// A float is a figure with the place of its drawing.
type float struct {
	*figure
	placing
	// look is the drawing's, which says where it is.
	look *blocks.Look
	// at is where the layout puts it, and anchor the paragraph that it hangs from.
	at     rect
	anchor placed
	// origin is the y from which its place is known. If it is lost, that is on a page whose start is not known.
	origin float64
	lost   bool
}

// drift is the share of a distance by which the layout may be wrong.
const drift = 0.15

// along returns where a size starts within the stretch that an offset is from.
func (o offset) along(from, room, size float64) float64 {
	switch o.align {
	case "center":
		return from + (room-size)/2
	case "right", "bottom", "outside":
		return from + room - size
	case "":
		return from + o.by + room*o.share
	}
	return from
}

// locate works out where a float is, and returns its place on its page, as far as that is known.
func (f *float) locate(anchor placed) (onPage rect) {
	p := anchor.page
	across, down := rect{0, 0, p.width, p.height}, rect{0, 0, p.width, p.height}
	switch f.across.from {
	case "margin":
		across = p.text
	case "column", "character":
		across = anchor.column
	case "rightMargin", "outsideMargin":
		across.x, across.w = p.text.x+p.text.w, p.width-p.text.x-p.text.w
	case "leftMargin", "insideMargin":
		across.w = p.text.x
	}
	switch f.down.from {
	case "margin":
		down = p.text
	case "bottomMargin":
		down.y, down.h = p.text.y+p.text.h, p.height-p.text.y-p.text.h
	case "topMargin":
		down.h = p.text.y
	}
	onPage = rect{f.across.along(across.x, across.w, f.width) + f.box.x, f.down.along(down.y, down.h, f.height) + f.box.y, f.box.w, f.box.h}
	f.at, f.anchor = onPage, anchor
	if f.down.from == "paragraph" || f.down.from == "line" {
		f.at.y, f.origin = anchor.column.y+f.down.by+f.box.y, anchor.column.y
		if onPage.y = 0; math.Abs(f.down.by) > p.height {
			onPage.y = f.down.by
		}
		return onPage
	}
	f.origin, f.lost = anchor.top, (anchor.column.y-anchor.top)*(1+drift) > p.text.h*p.columns
	f.at.y += anchor.top - p.text.y
	return onPage
}

// covers is the share of some text that the float is sure to lie over.
func (f *float) covers(text placed) float64 {
	solid := f.at.grown(-f.at.w*(1-f.solid)/2, -f.at.h*(1-f.solid)/2)
	if f.lost || text.page.columns > 1 && f.origin != f.anchor.column.y {
		// Only its own paragraph is known to be on its page, and at no known height.
		if text.block != f.anchor.block {
			return 0
		}
		return rect{text.box.x, f.anchor.top, text.box.w, text.page.text.h}.shareIn(solid)
	}
	slack := math.Abs(text.column.y-f.origin) * drift
	if text.column.y+slack-f.origin > text.page.text.h {
		return 0
	}
	return min(rect{text.box.x, text.box.y - slack, text.box.w, text.box.h}.shareIn(solid), rect{text.box.x, text.box.y + slack, text.box.w, text.box.h}.shareIn(solid))
}

// mayTouch reports whether the float and some text may overlap.
func (f *float) mayTouch(text placed) bool {
	slack := math.Abs(text.column.y-f.origin)*2*drift + text.box.h/2
	if f.lost {
		slack = math.Inf(1)
	}
	across := rect{text.box.x, 0, text.box.w, 1}.shareIn(rect{f.at.x, 0, f.at.w, 1})
	return across > 0.25 && text.box.y+text.box.h+slack > f.at.y && text.box.y-slack < f.at.y+f.at.h
}

// opaque may have to decode a picture.
func (f *float) opaque() bool {
	if f.block.Picture == nil {
		return f.solid > 0 && f.paint.Color.A >= 240
	}
	picture, err := f.block.Picture.Load()
	solid, tells := picture.(interface{ Opaque() bool })
	return f.solid > 0 && err == nil && tells && solid.Opaque()
}

// mostFloats bounds the work of holding the floats of one page against each other.
const mostFloats = 200

// judgeFloats holds each float against the text near it, given those of the headers, which are behind every page. It returns its own.
func (l *layout) judgeFloats(behindAll []*float) (all []*float) {
	for _, p := range l.placed {
		for _, f := range l.floats[p.block] {
			if !f.floating {
				continue
			}
			if onPage := f.locate(p); f.block.Kind == blocks.Group {
				conceal(f.block, hidden.OnPage(onPage.shareIn(rect{0, 0, p.page.width, p.page.height})))
			}
			all = append(all, f)
		}
	}
	for _, f := range behindAll {
		for _, p := range l.placed {
			if inText := p.page.text.shareIn(rect{f.at.x, f.at.y + p.page.text.y, f.at.w, f.at.h}); inText > 0.1 && f.paint.Color.A > 0 {
				l.layOn(p.block, f, false)
			}
		}
	}
	for i, f := range all {
		if f.paint.Color.A == 0 {
			continue
		}
		l.judgeText(f)
		for j := max(0, i-mostFloats); j < min(len(all), i+mostFloats); j++ {
			l.judgeBox(all[j], f, cmp.Or(cmp.Compare(onIf(all[j].behind), onIf(f.behind)), cmp.Compare(f.layer, all[j].layer), cmp.Compare(i, j)) > 0)
		}
	}
	return all
}

func (l *layout) judgeText(f *float) {
	if f.wraps {
		return
	}
	reach := f.anchor.page.height
	from := sort.Search(len(l.placed), func(i int) bool { return l.placed[i].column.y >= f.anchor.column.y-reach })
	var under []string
	opaque := sync.OnceValue(f.opaque)
	for _, p := range l.placed[from:] {
		if p.column.y > f.anchor.column.y+2*reach {
			break
		}
		if p.sheet != f.anchor.sheet || strings.TrimSpace(p.block.Text) == "" || !f.mayTouch(p) {
			continue
		}
		switch share := f.covers(p); {
		case f.behind:
			l.layOn(p.block, f, hidden.Under(share) != "")
		case !f.lost && p.box.shareIn(f.at) > 0 && opaque() || share > 0 && opaque():
			conceal(p.block, hidden.Under(share))
			under = append(under, p.block.Current())
		}
	}
	for i, m := range f.look.Meanings {
		if under != nil && (m.Name == kindSize.Name || m.Name == kindPlace.Name || m.Name == kindWrapping.Name || m.Name == kindFill.Name) {
			f.look.Meanings[i].Effect = "It covers text, from about " + prose.Quote(strings.Join(under, " "))
		}
	}
}

// judgeBox holds a text box against a float that is over it or under it.
func (l *layout) judgeBox(box, f *float, over bool) {
	if box == f || box.block.Kind != blocks.Group || box.anchor.sheet != f.anchor.sheet {
		return
	}
	sameOrigin := box.anchor.block == f.anchor.block && box.lost == f.lost || box.origin == f.origin && !box.lost && !f.lost
	share := box.at.shareIn(f.at)
	switch {
	case over && sameOrigin && f.solid == 1 && hidden.Under(share) != "" && f.opaque():
		conceal(box.block, hidden.Covered)
	case !over && (share > 0 || !sameOrigin && f.mayTouch(placed{box: box.at, column: box.at})):
		for _, p := range box.block.Children {
			if box.paint.Color.A == 0 {
				p.Walk(func(c *blocks.Block) bool { l.layOn(c, f, false); return true })
			}
		}
	}
}

// layOn judges again the contrast of text that may have a float behind it, or is sure to.
func (l *layout) layOn(b *blocks.Block, f *float, sure bool) {
	var behind []color.NRGBA
	if !f.paint.Blended {
		behind = []color.NRGBA{f.paint.Color}
	}
	for i, r := range b.Runs {
		m := l.measureOf(r.Look)
		switch why := (hidden.Text{Inks: m.inks, Behind: behind}).Why(); {
		case !m.onPage:
		case why == "" && r.Mark.Hidden == string(hidden.Faint):
			b.Runs[i].Mark.Hidden = ""
		case sure && r.Mark.Hidden == "":
			b.Runs[i].Mark.Hidden = string(why)
		}
	}
	if slices.ContainsFunc(b.Runs, func(r blocks.Run) bool { return r.Mark.Hidden != "" }) {
		showBlanks(b)
	}
}
