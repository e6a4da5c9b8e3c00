package numfmt

import (
	"slices"
	"strconv"
	"strings"
)

// inkOf reads what is in brackets such as [red] or [color 12], and gives 0 for anything else.
func inkOf(name string) int {
	if digits, ok := strings.CutPrefix(name, "color"); ok {
		number, _ := strconv.ParseUint(strings.TrimSpace(digits), 10, 6)
		return int(number)
	}
	return 1 + slices.Index([]string{"black", "white", "red", "green", "blue", "yellow", "magenta", "cyan"}, name)
}

// Ink returns the colour that the format gives a number or a text, if it gives one, as an index of the workbook's palette.
func (f *Format) Ink(x float64, text bool) (index int, ok bool) {
	const fixedColours = 8
	var s *section
	if n := len(f.sections); !text {
		s, _ = f.pick(x)
	} else if n >= 4 || n > 0 && f.sections[n-1].text {
		s = &f.sections[n-1]
	}
	if s == nil && len(f.sections) == 1 {
		s = &f.sections[0]
	}
	if s == nil || s.ink == 0 {
		return 0, false
	}
	return fixedColours + s.ink - 1, true
}
