package csv

import (
	"bytes"
	"fmt"
	"strings"

	"docket/parsers/shape/grid"
)

// chooseSeparator takes the candidate that gives the most even table. If another
// fits as well, doubt says which was taken.
func chooseSeparator(text, candidates string) (separator byte, doubt string) {
	const sample, margin = 64 << 10, 0.02
	if len(text) > sample {
		text = text[:sample]
		text = text[:max(strings.LastIndexAny(text, "\r\n"), sample/2)]
	}
	separator, best, rival, second := candidates[0], 0.0, byte(0), 0.0
	for _, candidate := range []byte(candidates) {
		if score := fit(text, candidate); score > best {
			separator, best, rival, second = candidate, score, separator, best
		} else if score > second {
			rival, second = candidate, score
		}
	}
	if second > 0 && best-second < margin {
		doubt = fmt.Sprintf("Its fields could be separated by %s or by %s; it was read with %[1]s.", separatorName(separator), separatorName(rival))
	}
	return separator, doubt
}

// fit is near 1 if a separator gives every row the same number of clean fields,
// and 0 if it separates nothing.
func fit(text string, separator byte) float64 {
	widths := map[int]int{}
	var rows, split, fields, unclean, width int
	for r := (reader{text: text, separator: separator}); r.more(); {
		f := r.next()
		fields++
		// Commas are common in text; the other separators are not.
		if f.stray || !f.quoted && bytes.ContainsAny(f.text, ";\t") || separator == ',' && !f.quoted && bytes.ContainsRune(f.text, '|') {
			unclean++
		}
		width++
		if f.last {
			if width > 1 {
				widths[width]++
				split++
			}
			if width > 1 || len(f.text) > 0 {
				rows++
			}
			width = 0
		}
	}
	commonest := 0
	for _, n := range widths {
		commonest = max(commonest, n)
	}
	if split == 0 || separator != ',' && split*3 < rows && rows > 6 {
		return 0
	}
	return float64(commonest+split) / float64(2*rows) * (1 - 0.5*float64(unclean)/float64(fields))
}

// The habits that new rows keep to.
const (
	everyFieldQuoted = "on every field"
	someFieldsQuoted = "on some fields"
	paddingLeftOff   = "left off"
)

// habits counts how a file's fields are written.
type habits struct {
	rows, widest int
	// needless are fields in quotation marks that need none, and bare the others
	// that need none; both are counted apart for numbers.
	needless, bare [2]int
	// padded rows end in an empty field, and short ones have fewer than the first.
	padded, short  int
	first          int
	commas, points int
}

func (h *habits) field(f *field, row, col int, separator byte) {
	const sampleRows, enough = 2000, 500
	if f.last {
		h.rows, h.widest = row+1, max(h.widest, col+1)
		if h.first == 0 && col > 0 {
			h.first = col + 1
		}
		if col > 0 && len(f.text) == 0 {
			h.padded++
		} else if col > 0 && col+1 < h.first {
			h.short++
		}
	}
	if len(f.text) == 0 {
		return
	}
	figure := 0
	if last := f.text[len(f.text)-1]; last >= '0' && last <= '9' && f.text[0] <= '9' {
		figure = 1
	}
	if !f.quoted {
		h.bare[figure]++
	} else if !bytes.ContainsAny(f.text, "\"\n;\t|") && bytes.IndexByte(f.text, separator) < 0 {
		h.needless[figure]++
	}
	if figure == 1 && row < sampleRows && h.commas+h.points < enough && bytes.ContainsAny(f.text, ".,") {
		_, withComma := grid.ParseFigure(string(f.text), true)
		_, withPoint := grid.ParseFigure(string(f.text), false)
		switch {
		case withComma && !withPoint:
			h.commas++
		case withPoint && !withComma:
			h.points++
		case withComma && separator == ';' && h.commas+h.points == 0:
			h.commas++ // 1,500 could be either, and semicolons go with decimal commas.
		}
	}
}

func (h *habits) decimalMark(separator byte) string {
	switch {
	case h.commas > h.points && (separator != ',' || h.points == 0):
		return "comma"
	case h.points > 0:
		return "point"
	}
	return ""
}

func (h *habits) quoting() string {
	switch needless := h.needless[0] + h.needless[1]; {
	case needless+h.bare[0]+h.bare[1] == 0:
		return ""
	case needless == 0:
		return "only where needed"
	case h.bare[0]+h.bare[1] == 0:
		return everyFieldQuoted
	}
	return someFieldsQuoted
}

func (h *habits) padding() string {
	switch {
	case h.padded > 0 && h.short == 0:
		return "written"
	case h.short > 0 && h.padded == 0:
		return paddingLeftOff
	}
	return ""
}

func spellings(text string, separator byte) (rows []grid.Spelling) {
	var quoted []bool
	for r, start := (reader{text: text, separator: separator}), 0; r.more(); {
		f := r.next()
		quoted = append(quoted, f.quoted)
		if f.last {
			rows, start = append(rows, grid.Spelling{Quoted: quoted[start:], Ending: text[f.end:r.at]}), len(quoted)
		}
	}
	return rows
}
