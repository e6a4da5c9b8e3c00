package kit

import (
	"strconv"
	"strings"
	"testing"

	"docket/diffview/styled"
	"docket/keymap"
)

func entries(drawn *int, keys ...string) (all []Entry) {
	for _, key := range keys {
		all = append(all, Entry{Key: key, Height: 1, Draw: func(int) []styled.Line {
			*drawn++
			return plain(key)
		}})
	}
	return all
}

func TestTheCursorStaysOnItsEntry(t *testing.T) {
	var list List
	list.Set(entries(nil, "a", "b", "c"))
	list.Move(keymap.Down)
	for _, step := range [][2]string{{"x y a b c", "b"}, {"b c", "b"}, {"c d", "c"}, {"", ""}} {
		if list.Set(entries(nil, strings.Fields(step[0])...)); list.Key() != step[1] {
			t.Errorf("in %q the cursor is on %q, want %q", step[0], list.Key(), step[1])
		}
	}
}

func TestOnlyTheEntriesInViewAreDrawn(t *testing.T) {
	var keys []string
	for i := range 10_000 {
		keys = append(keys, strconv.Itoa(i))
	}
	var list List
	drawn := 0
	list.Set(entries(&drawn, keys...))
	list.Move(keymap.Bottom)
	list.Layout(5)
	if rows := list.Render(6, FocusedCursor); drawn != 5 || rows[4].String() != "▸ 9999" {
		t.Errorf("%d entries were drawn, and the last row is %q", drawn, rows[4])
	}
	if !list.Mouse(Mouse{Y: 1}) || list.Key() != "9996" {
		t.Errorf("a click on the second row went to %s", list.Key())
	}
}
