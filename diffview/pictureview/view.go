// Package pictureview draws the comparison of two pictures: both as thumbnails,
// a box round each region that differs, and a close-up of one region.
package pictureview

import (
	"fmt"
	"iter"
	"slices"

	"docket/diffview/styled"
	"docket/diffview/view"
	"docket/parsers/shape/picture"
	"docket/themes"
)

// tall is the height from which the whole and the close-up are shown together.
const tall = 26

type pictureView struct {
	diff          *picture.Diff
	width, height int
	// region is the one under the cursor.
	region int
	// switched is set when Unfold has asked for the other arrangement.
	switched  bool
	commented bool
	// cached is the last frame, or nil.
	cached []styled.Line
}

// New returns a view of a comparison.
func New(d *picture.Diff) view.View { return &pictureView{diff: d, width: 80, height: 24} }

// NewSource returns a view of one version.
func NewSource(p *picture.Picture) view.View { return New(picture.Compare(p, p)) }

func (v *pictureView) Layout(width, height int, _ view.Options) {
	if width != v.width || height != v.height {
		v.width, v.height, v.cached = width, height, nil
	}
}

// enlargeable reports whether a close-up of a region would show more than the whole does.
func (v *pictureView) enlargeable(region int) bool {
	if region >= len(v.diff.Regions) {
		return false
	}
	r, all := v.diff.Regions[region], v.diff.New.Bounds()
	return 2*r.Dx() < all.Dx() || 2*r.Dy() < all.Dy()
}

func (v *pictureView) summary() styled.Line {
	d := v.diff
	switch {
	case d.Before == d.After:
		return styled.Line{}
	case d.Before == nil:
		return styled.New("+ ", themes.Added.Bold()).Add(d.Summary(), themes.Style{})
	case d.After == nil:
		return styled.New("- ", themes.Removed.Bold()).Add(d.Summary(), themes.Style{})
	case !d.Differs():
		return styled.New("No pixel differs.", themes.Muted.Style())
	}
	return styled.New("~ ", themes.Changed.Bold()).Add(d.Summary(), themes.Style{})
}

func (v *pictureView) regionLine(region int) styled.Line {
	return styled.New(fmt.Sprintf("  Region %d is %s.", region+1, v.diff.Where(v.diff.Regions[region])), themes.Muted.Style())
}

func (v *pictureView) Render(bool) []styled.Line {
	if v.cached == nil {
		v.cached = v.draw()
	}
	return slices.Clone(v.cached)
}

func (v *pictureView) draw() []styled.Line {
	width, head := v.width-2, v.summary()
	if v.commented {
		head = styled.Join(styled.New("● ", themes.Accent.Style()), head)
	}
	var rows []styled.Line
	if head.Width() > 0 {
		rows = head.Wrap(width)
	}
	if len(v.diff.Regions) > 1 {
		rows = append(rows, v.regionLine(v.region))
	}
	room, enlargeable := v.height-len(rows), v.enlargeable(v.region)
	if enlargeable && v.height >= tall && !v.switched {
		whole := pair(v.diff, width, room*3/5, v.region, false)
		rows = slices.Concat(rows, whole, pair(v.diff, width, room-len(whole), v.region, true))
	} else {
		rows = append(rows, pair(v.diff, width, room, v.region, enlargeable && v.switched)...)
	}
	for i := range rows {
		rows[i] = styled.Join(styled.Plain(" "), rows[i])
	}
	return styled.Block(rows, v.width, v.height)
}

// Print gives a pipe the words alone.
func (v *pictureView) Print(width int, _ view.Options) iter.Seq[styled.Line] {
	const height = 18
	var words []styled.Line
	if head := v.summary(); head.Width() > 0 {
		words = append(words, head)
	}
	for i := range v.diff.Regions {
		if len(v.diff.Regions) > 1 {
			words = append(words, v.regionLine(i))
		}
	}
	if width <= 0 {
		for _, side := range versions(v.diff) {
			words = append(words, styled.New("  "+side.caption(), themes.Muted.Style()))
		}
		return slices.Values(words)
	}
	var rows []styled.Line
	for _, line := range words {
		rows = append(rows, line.Wrap(width)...)
	}
	return slices.Values(append(rows, Pair(v.diff, width, height)...))
}

func (v *pictureView) Move(m view.Motion) bool {
	to := v.region
	switch m {
	case view.Up, view.Left, view.HalfPageUp, view.PrevChange:
		to--
	case view.Down, view.Right, view.HalfPageDown, view.NextChange:
		to++
	case view.Top:
		to = 0
	case view.Bottom:
		to = len(v.diff.Regions) - 1
	}
	if to == v.region || to < 0 || to >= len(v.diff.Regions) {
		return false
	}
	v.region, v.cached = to, nil
	return true
}

// Unfold gives the pane to the close-up, or takes it back.
func (v *pictureView) Unfold() error {
	if !v.enlargeable(v.region) {
		return view.ErrNothingFolded
	}
	v.switched, v.cached = !v.switched, nil
	return nil
}

func (v *pictureView) Position() (change, total int) {
	if !v.diff.Differs() {
		return 0, 0
	}
	return v.region + 1, max(1, len(v.diff.Regions))
}

func (v *pictureView) Mark(anchors []view.Anchor) {
	if commented := len(anchors) > 0; commented != v.commented {
		v.commented, v.cached = commented, nil
	}
}

func (v *pictureView) Cursor() view.Anchor        { return view.Anchor{Old: v.diff.After == nil} }
func (*pictureView) GoTo(anchor view.Anchor) bool { return anchor.Locator == "" }
func (*pictureView) Click(int, int)               {}
func (*pictureView) Select(bool)                  {}
func (*pictureView) Search(string, bool) bool     { return false }
