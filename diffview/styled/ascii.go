package styled

import (
	"fmt"
	"strings"
	"sync/atomic"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

var asciiOnly atomic.Bool

// UseASCII keeps every line that is made from now on to ASCII, for a terminal that
// has nothing else. A sign or a border gets a stand-in of its own width. Any
// other character is spelled out, as in <e'> or <U+4E2D>, so that no two words
// come to look alike.
func UseASCII(on bool) { asciiOnly.Store(on) }

// ASCII reports whether lines are kept to ASCII.
func ASCII() bool { return asciiOnly.Load() }

// inASCII returns what stands for a glyph. alone is set if it is a whole text: an
// ellipsis then marks an edge where a row was cut, and has only that one cell.
func (g glyph) inASCII(alone bool) glyph {
	switch {
	case printableASCII(g.text):
		return g
	case g.text == "…" && alone:
		return glyph{text: ">", width: 1}
	case g.text == "…":
		return glyph{text: "...", width: 3}
	}
	var b strings.Builder
	for _, r := range g.text {
		if sign := asciiFor(r); sign != 0 {
			b.WriteByte(sign)
		} else {
			b.WriteString(spell(r))
		}
	}
	return glyph{text: b.String(), width: b.Len(), mark: g.mark}
}

// asciiFor returns the ASCII for a sign, or 0.
func asciiFor(r rune) byte {
	// Each group is a stand-in, then the signs that it stands for.
	const groups = "-─╌╸╺–—‑− |·│┆╷╵┃╹╻ =━≈▄▅ #═║╔╗╚╝█■▌▇▆▓ >→›▸↳⇥ <←‹◂ ^↑▴ v↓▾✓ x×✗ *●•◉ o○◦◐ " +
		"\"“”„▀ '‘’ :⋯▒ .░ _▁▂▃ \\↵ P¶"
	if r < utf8.RuneSelf {
		return byte(r)
	}
	if at := strings.IndexRune(groups, r); at >= 0 {
		return groups[strings.LastIndexByte(groups[:at], ' ')+1]
	}
	if r >= '─' && r <= '╿' {
		return '+'
	}
	return 0
}

// spell names a character that has no stand-in.
func spell(r rune) string {
	const names = " €EUR £GBP ¥JPY ßss æae ÆAE œoe ŒOE øo/ ØO/ łl/ ŁL/ °deg ±+- ≤=< ≥>= ☐_ ☒x ☑v "
	if _, name, found := strings.Cut(names, " "+string(r)); found {
		return "<" + name[:strings.IndexByte(name, ' ')] + ">"
	}
	accents := map[rune]string{0x300: "`", 0x301: "'", 0x302: "^", 0x303: "~", 0x308: ":", 0x30a: "o", 0x30c: "v", 0x327: ","}
	if parts := []rune(norm.NFD.String(string(r))); len(parts) == 2 && parts[0] < utf8.RuneSelf && unicode.IsLetter(parts[0]) && accents[parts[1]] != "" {
		return "<" + string(parts[0]) + accents[parts[1]] + ">"
	}
	return fmt.Sprintf("<U+%04X>", r)
}
