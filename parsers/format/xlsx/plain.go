package xlsx

import (
	"bytes"
	"math"
	"strconv"

	"docket/parsers/shape/grid"
	"docket/parsers/sheet/formula"
)

// plainCells reads the cells that are written as nearly every program writes them:
//
//	<c r="B4" s="1" t="s"><f>…</f><v>7</v></c>
//
// It stops, having taken nothing of it, at the first thing that is not.
func (c *cellReader) plainCells() {
	for !c.closing && c.err == nil {
		n := c.plainCell(c.window[c.at:])
		if n == 0 {
			return
		}
		c.at += n
	}
}

func has(b []byte, at int, prefix string) bool {
	return len(b)-at >= len(prefix) && string(b[at:at+len(prefix)]) == prefix
}

// digitsAt reads up to eight digits, and returns where they end.
func digitsAt(b []byte, at int) (n, end int) {
	for end = at; end < len(b) && end-at < 8 && b[end]-'0' <= 9; end++ {
		n = n*10 + int(b[end]-'0')
	}
	return n, end
}

// textAt returns the characters before the next tag, which must be the given one.
func textAt(b []byte, at int, closing string) (text []byte, end int, ok bool) {
	for end = at; end < len(b) && b[end] != '<'; end++ {
		if b[end] == '&' || b[end] == '\r' {
			return nil, 0, false
		}
	}
	return b[at:end], end + len(closing), has(b, end, closing)
}

func (c *cellReader) plainCell(b []byte) int {
	if !has(b, 0, `<c r="`) {
		return 0
	}
	at, col := len(`<c r="`), 0
	for ; at < len(b) && b[at]-'A' < 26 && col <= formula.MaxCols; at++ {
		col = col*26 + int(b[at]-'A') + 1
	}
	row, at := digitsAt(b, at)
	if col == 0 || col > formula.MaxCols || row != c.row+1 {
		return 0
	}
	kind, style, spelling := byte('n'), 0, uint64(0)
	if has(b, at, `" s="`) {
		if style, at = digitsAt(b, at+len(`" s="`)); b[at-1] == '"' || style > math.MaxUint16 {
			return 0
		} else if style == 0 {
			spelling++
		}
	}
	if has(b, at, `" t="`) {
		start := at + len(`" t="`)
		for at = start; at < len(b) && b[at]|0x20-'a' < 26; {
			at++
		}
		if kind = kindOf(b[start:at]); kind == 0 {
			return 0
		}
		spelling += uint64(kind) * spelledKind(kind)
	}
	cell := grid.Cell{Content: grid.Nothing, Style: styleIndex(style)}
	if has(b, at, `"/>`) {
		c.col, c.spelling = col-1, c.spelling+spelling+uint64(kind-'n')
		c.put(c.row, cell)
		return at + len(`"/>`)
	}
	var code, value []byte
	ok, valued := has(b, at, `">`), false
	at += len(`">`)
	if ok && has(b, at, "<f>") {
		code, at, ok = textAt(b, at+len("<f>"), "</f>")
		ok = ok && len(code) > 0
	}
	switch {
	case !ok:
	case has(b, at, "<v>"):
		value, at, ok = textAt(b, at+len("<v>"), "</v>")
		valued = true
	case kind == 'i' && has(b, at, "<is><t>"):
		value, at, ok = textAt(b, at+len("<is><t>"), "</t></is>")
		ok = ok && !spaceAtEnd(value)
		valued = true
	}
	if !ok || !has(b, at, "</c>") {
		return 0
	}
	c.col, c.spelling = col-1, c.spelling+spelling
	if valued {
		cell.Content = c.content(kind, value, c.row)
	}
	if len(code) > 0 {
		cell.Formula = c.intern(code, c.row)
	}
	c.put(c.row, cell)
	return at + len("</c>")
}

var powersOfTen = [...]float64{1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15}

// number reads a finite number. Up to 15 digits, one division gives it exactly.
func number(text []byte) (float64, bool) {
	digits, negative := bytes.CutPrefix(text, []byte("-"))
	n, point, short := int64(0), len(digits)-1, len(digits) < len(powersOfTen) && len(digits) > 0 && digits[0] != '.'
	for i := 0; short && i < len(digits); i++ {
		if d := digits[i] - '0'; d <= 9 {
			n = n*10 + int64(d)
		} else {
			short, point = digits[i] == '.' && point == len(digits)-1, i
		}
	}
	if !short {
		x, err := strconv.ParseFloat(string(text), 64)
		return x, err == nil && !math.IsNaN(x) && !math.IsInf(x, 0)
	}
	if negative {
		n = -n
	}
	return float64(n) / powersOfTen[len(digits)-1-point], true
}
