package parsers

import (
	"iter"
	"strings"
	"unicode/utf8"

	"docket/parsers/doc"
)

// Excerpt returns the text of a selection of this file, at most limit bytes of
// it, and whether there was more. Cells of one row share a line.
func (f *File) Excerpt(selection doc.Selection, limit int) (text string, truncated bool) {
	var b strings.Builder
	for piece := range f.pieces(selection) {
		if b.Len()+len(piece) > limit {
			return b.String() + Prefix(piece, limit-b.Len()), true
		}
		b.WriteString(piece)
	}
	return b.String(), false
}

// pieces yields a selection's text: its records, and what separates them.
func (f *File) pieces(selection doc.Selection) iter.Seq[string] {
	cells := f.HasCells()
	return func(yield func(string) bool) {
		previous := ""
		for record := range selection.Records {
			separator := "\n"
			if previous == "" {
				separator = ""
			} else if cells && rowOf(previous) == rowOf(record.Locator) {
				separator = " | "
			}
			previous = record.Locator
			text := record.Text
			if record.Formula != "" {
				text += " (" + record.Formula + ")"
			} else if record.Raw != "" && hidesDigits(record) {
				text += " (" + record.Raw + ")"
			}
			if !yield(separator) || !yield(text) {
				return
			}
		}
	}
}

// hidesDigits reports whether a number's format rounds away decimals that it
// has, so that two different values could read the same.
func hidesDigits(record doc.Record) bool {
	digits := func(s string) string {
		return strings.Trim(strings.Map(func(r rune) rune {
			if r < '0' || r > '9' {
				return -1
			}
			return r
		}, s), "0")
	}
	return strings.Contains(record.Raw, ".") && !strings.Contains(record.Text, ":") && digits(record.Raw) != digits(record.Text)
}

// rowOf returns a cell's locator without its column letters.
func rowOf(locator string) [2]string {
	cell := strings.LastIndexByte(locator, '!') + 1
	return [2]string{locator[:cell], strings.TrimLeft(locator[cell:], "ABCDEFGHIJKLMNOPQRSTUVWXYZ")}
}

// Contrast returns the Window on the text of two selections.
func Contrast(thenFile *File, then doc.Selection, nowFile *File, now doc.Selection, limit int) (string, string) {
	const whole = 64 << 20
	a, _ := thenFile.Excerpt(then, whole)
	b, _ := nowFile.Excerpt(now, whole)
	return Window(a, b, limit)
}

// Window returns up to limit bytes of each of two texts, starting shortly before
// the first place where they differ, with "…" for what is left off.
func Window(a, b string, limit int) (string, string) {
	const lead = 40
	same := 0
	for same < len(a) && same < len(b) && a[same] == b[same] {
		same++
	}
	start := strings.LastIndexByte(a[:same], '\n') + 1
	if same-start > 2*lead {
		start = len(Prefix(a, same-lead))
	}
	window := func(text string) string {
		cut := Prefix(text[start:], limit)
		if start+len(cut) < len(text) {
			cut += "…"
		}
		if start > 0 {
			cut = "…" + cut
		}
		return cut
	}
	return window(a), window(b)
}

// Prefix returns at most limit bytes of text, ending between two characters.
func Prefix(text string, limit int) string {
	if len(text) <= limit {
		return text
	}
	for back := 0; back < utf8.UTFMax-1 && limit > 0 && !utf8.RuneStart(text[limit]); back++ {
		limit--
	}
	return text[:limit]
}
