package diffview

import (
	"fmt"
	"iter"
	"slices"

	"docket/diffview/styled"
	"docket/diffview/view"
	"docket/parsers"
	"docket/themes"
)

// opaque is the view of a file whose content is not shown: why, and each
// version's size and hash.
type opaque struct {
	lines              []styled.Line
	width, height, top int
}

type opaqueSide struct {
	label string
	file  *parsers.File
	hash  string
}

func newOpaque(statement string, sides ...opaqueSide) *opaque {
	o := &opaque{lines: []styled.Line{styled.New(statement, themes.Warning.Style())}}
	for _, side := range sides {
		if side.file != nil {
			o.lines = append(o.lines, styled.New(fmt.Sprintf("%-7s", side.label), themes.Muted.Style()).
				Add(fmt.Sprintf("%d bytes  ", side.file.Size), themes.Style{}).Add(side.hash, themes.Muted.Style()))
		}
	}
	return o
}

func (o *opaque) rows(width int) []styled.Line {
	if width == 0 {
		return slices.Clone(o.lines)
	}
	var rows []styled.Line
	for _, line := range o.lines {
		rows = append(rows, line.Wrap(width)...)
	}
	return rows
}

func (o *opaque) Layout(width, height int, _ view.Options) { o.width, o.height = width, height }

func (o *opaque) Render(bool) []styled.Line {
	rows := o.rows(o.width - 2)
	for i := range rows {
		rows[i] = styled.Join(styled.Plain(" "), rows[i])
	}
	return styled.Block(rows[min(o.top, len(rows)):], o.width, o.height)
}

func (o *opaque) Print(width int, _ view.Options) iter.Seq[styled.Line] {
	return slices.Values(o.rows(width))
}

func (o *opaque) Move(motion view.Motion) bool {
	was := o.top
	o.top += map[view.Motion]int{view.Up: -1, view.Down: 1}[motion]
	o.top = max(0, min(o.top, len(o.rows(o.width-2))-o.height))
	return o.top != was
}

func (*opaque) Click(int, int)               {}
func (*opaque) Unfold() error                { return view.ErrNothingFolded }
func (*opaque) Position() (int, int)         { return 0, 0 }
func (*opaque) Select(bool)                  {}
func (*opaque) Cursor() view.Anchor          { return view.Anchor{} }
func (*opaque) GoTo(anchor view.Anchor) bool { return anchor.Locator == "" }
func (*opaque) Mark([]view.Anchor)           {}
func (*opaque) Search(string, bool) bool     { return false }
