package kit

import (
	"slices"

	"docket/diffview/styled"
	"docket/keymap"
	"docket/themes"
)

// An Entry is one thing in a List.
type Entry struct {
	// Key names it from one filling of the list to the next.
	Key string
	// Section is the heading that it stands under, or "".
	Section string
	// Height is how many rows Draw returns.
	Height int
	// Draw is called only while the entry is in view.
	Draw func(width int) []styled.Line
}

// A List is entries under headings, with a cursor that stays on its entry
// whatever arrives or leaves round it.
type List struct {
	entries []Entry
	// starts has each entry's first row, and last the number of rows.
	starts              []int
	cursor, top, height int
}

// Set fills the list. If the cursor's entry has left, the cursor stays where it was.
func (l *List) Set(entries []Entry) {
	key, row := l.Key(), 0
	if key != "" {
		row = l.starts[l.cursor] - l.top
	}
	l.entries, l.starts = entries, make([]int, len(entries)+1)
	at := 0
	for i, entry := range entries {
		at += l.headRows(i)
		l.starts[i] = at
		at += entry.Height
	}
	l.starts[len(entries)] = at
	if l.cursor = max(0, min(l.cursor, len(entries)-1)); l.Select(key) {
		l.top = l.starts[l.cursor] - row
	}
}

// headRows is how many rows stand above an entry: a heading, after a gap.
func (l *List) headRows(i int) int {
	switch {
	case l.entries[i].Section == "" || i > 0 && l.entries[i].Section == l.entries[i-1].Section:
		return 0
	case i == 0:
		return 1
	}
	return 2
}

// Len is the number of entries.
func (l *List) Len() int { return len(l.entries) }

// Index is the cursor's place.
func (l *List) Index() int { return l.cursor }

// Key is that of the cursor's entry, or "".
func (l *List) Key() string {
	if len(l.entries) == 0 {
		return ""
	}
	return l.entries[l.cursor].Key
}

// Select puts the cursor on an entry, if there is one with that key.
func (l *List) Select(key string) bool {
	i := slices.IndexFunc(l.entries, func(e Entry) bool { return e.Key == key })
	if i >= 0 {
		l.cursor = i
	}
	return i >= 0
}

// Move reports whether an action is a move, and whether it went anywhere.
func (l *List) Move(action keymap.Action) (isMove, moved bool) {
	before, rowsEach := l.cursor, 1
	if len(l.entries) > 0 {
		rowsEach = max(1, l.entries[l.cursor].Height)
	}
	l.cursor, isMove = MoveIndex(action, l.cursor, len(l.entries)-1, l.height/rowsEach)
	return isMove, l.cursor != before
}

// Mouse moves the cursor by the wheel, or to a click. It reports whether the click was on an entry.
func (l *List) Mouse(m Mouse) bool {
	if isMove, _ := l.Move(m.Wheel); isMove {
		return false
	}
	i := l.at(l.top + m.Y)
	hit := i < len(l.entries) && m.Y >= 0 && l.top+m.Y >= l.starts[i]
	if hit {
		l.cursor = i
	}
	return hit
}

// at returns the first entry that ends below a row.
func (l *List) at(row int) int {
	i, _ := slices.BinarySearch(l.starts[:len(l.entries)], row+1)
	if i > 0 && l.starts[i-1]+l.entries[i-1].Height > row {
		return i - 1
	}
	return i
}

// Rows is how many rows the whole list takes.
func (l *List) Rows() int {
	if len(l.entries) == 0 {
		return 0
	}
	return l.starts[len(l.entries)]
}

// Layout scrolls the cursor into view.
func (l *List) Layout(height int) {
	if l.height = height; len(l.entries) > 0 {
		start := l.starts[l.cursor]
		l.top = ScrollTo(l.top, start-min(1, l.headRows(l.cursor), max(0, height-l.entries[l.cursor].Height)), start+l.entries[l.cursor].Height, l.Rows(), height)
	}
}

// Cursor says how a list shows its cursor.
type Cursor int

// The looks of a cursor.
const (
	NoCursor Cursor = iota
	IdleCursor
	FocusedCursor
)

// CursorIf is the look of a cursor that always shows.
func CursorIf(focused bool) Cursor {
	if focused {
		return FocusedCursor
	}
	return IdleCursor
}

// Render returns the rows in view.
func (l *List) Render(width int, cursor Cursor) []Row {
	rows := make([]Row, max(0, l.height))
	put := func(row int, line styled.Line) {
		if row -= l.top; row >= 0 && row < len(rows) {
			rows[row].Line = line
		}
	}
	for i := l.at(l.top); i < len(l.entries) && l.starts[i] <= l.top+l.height; i++ {
		if l.headRows(i) > 0 {
			put(l.starts[i]-1, styled.New(" "+l.entries[i].Section, themes.Muted.Bold()))
		}
		highlighted := i == l.cursor && cursor != NoCursor
		for j, line := range l.entries[i].Draw(width - ListGutter) {
			gutter := styled.Space(ListGutter, themes.Plain)
			if highlighted && j == 0 {
				gutter = styled.New("▸ ", themes.Accent.Bold())
			}
			if line = styled.Join(gutter, line); highlighted {
				line = Highlighted(line, width, cursor == FocusedCursor)
			}
			put(l.starts[i]+j, line)
		}
	}
	return rows
}

// ListGutter is the cells that a List keeps for its cursor's mark.
const ListGutter = 2
