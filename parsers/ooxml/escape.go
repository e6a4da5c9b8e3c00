package ooxml

import (
	"fmt"
	"strconv"
	"strings"
	"unicode/utf16"
)

// Escape spells a text for an element or an attribute, with Office's _xHHHH_ for what XML cannot hold.
func Escape(text string) string {
	const start = len("_xHHHH")
	var b strings.Builder
	for i, r := range text {
		rest := text[i:]
		// The closing underscore is not asked for: it may come from the next escape.
		looksEscaped := strings.HasPrefix(rest, "_x") && len(rest) > start && strings.Trim(rest[2:start], "0123456789abcdefABCDEF") == ""
		switch markup := strings.IndexRune("<>&\"\n\t", r); {
		case markup >= 0:
			b.WriteString([...]string{"&lt;", "&gt;", "&amp;", "&quot;", "&#10;", "&#9;"}[markup])
		case r < ' ' || r == 0xfffe || r == 0xffff || looksEscaped:
			fmt.Fprintf(&b, "_x%04X_", r)
		default:
			b.WriteRune(r)
		}
	}
	return b.String()
}

// Unescape decodes each _xHHHH_, which stands for one UTF-16 unit, once and from
// left to right.
func Unescape(text string) string {
	const escapeLength = len("_xHHHH_")
	if !strings.Contains(text, "_x") {
		return text
	}
	var b strings.Builder
	for text != "" {
		var units []uint16
		for len(text) >= escapeLength && strings.HasPrefix(text, "_x") && text[escapeLength-1] == '_' {
			unit, err := strconv.ParseUint(text[2:escapeLength-1], 16, 16)
			if err != nil {
				break
			}
			units, text = append(units, uint16(unit)), text[escapeLength:]
		}
		if units != nil {
			b.WriteString(string(utf16.Decode(units)))
			continue
		}
		b.WriteByte(text[0])
		text = text[1:]
	}
	return b.String()
}
