package kit

import (
	"fmt"

	"docket/diffview/styled"
	"docket/keymap"
)

// MoveIndex returns where an action takes a position between 0 and last, in a pane of
// a height. It reports false for an action that is not a move up or down.
func MoveIndex(action keymap.Action, at, last, height int) (int, bool) {
	switch half := max(1, height/2); action {
	case keymap.Up:
		at--
	case keymap.Down:
		at++
	case keymap.HalfPageUp:
		at -= half
	case keymap.HalfPageDown:
		at += half
	case keymap.Top:
		at = 0
	case keymap.Bottom:
		at = last
	default:
		return at, false
	}
	return max(0, min(at, last)), true
}

// ScrollTo returns the first row of a pane that shows the rows from one up to
// another, scrolled as little as it can be.
func ScrollTo(top, from, to, total, height int) int {
	return max(0, min(max(top, to-height), from, total-height))
}

// A Pager scrolls lines that have no cursor.
type Pager struct {
	lines       []styled.Line
	top, height int
}

// Set gives it its lines and its height.
func (p *Pager) Set(lines []styled.Line, height int) {
	p.lines, p.height = lines, max(0, height)
	p.top = min(p.top, p.last())
}

func (p *Pager) last() int { return max(0, len(p.lines)-p.height) }

// AtEnd reports whether the last line is in view.
func (p *Pager) AtEnd() bool { return p.top == p.last() }

// Scroll reports whether an action is a move, and whether it went anywhere.
func (p *Pager) Scroll(action keymap.Action) (isMove, moved bool) {
	before := p.top
	p.top, isMove = MoveIndex(action, p.top, p.last(), p.height)
	return isMove, p.top != before
}

// Turn scrolls down by a page, less a line to go on from.
func (p *Pager) Turn() { p.top = min(p.last(), p.top+max(1, p.height-1)) }

// Visible returns the lines in view.
func (p *Pager) Visible() []styled.Line {
	end := min(len(p.lines), p.top+p.height)
	return p.lines[p.top:end:end]
}

// More says how many lines are out of view, if any are.
func (p *Pager) More() string {
	switch below := p.last() - p.top; {
	case below > 0 && p.top > 0:
		return fmt.Sprintf("↑ %d  ↓ %d more", p.top, below)
	case below > 0:
		return fmt.Sprintf("↓ %d more", below)
	case p.top > 0:
		return fmt.Sprintf("↑ %d more", p.top)
	}
	return ""
}
