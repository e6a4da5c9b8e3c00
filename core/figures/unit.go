package figures

import (
	"slices"
	"strings"

	"docket/parsers"
)

// A unit is what a heading says of the plain numbers under it.
type unit struct {
	scale float64
	name  string
}

var (
	thousands = unit{1e3, "thousands"}
	millions  = unit{1e6, "millions"}
	billions  = unit{1e9, "billions"}
)

// unitOf reads a heading such as "Revenue (€k)", "GBP m", "$ thousands", "£'000" or "Margin %".
func unitOf(text string) unit {
	const longest = 300
	text = strings.ToLower(parsers.Prefix(text, longest))
	previous := ""
	for word, at := nextWord(text, 0); word != ""; word, at = nextWord(text, at+len(word)) {
		before, after := strings.TrimRight(text[:at], spaces+"'’"), strings.TrimLeft(text[at+len(word):], spaces)
		u, short := scaleNamed(word)
		// After a number, a scale belongs to that figure alone. A year is no such number.
		owned := before != "" && (isDigit(before[len(before)-1]) && period(previous) == 0 || words().numbers[previous] > 0 || previous == "a" || word == "000" && strings.HasSuffix(before, ","))
		money := words().currencies[previous] != "" || words().currencies[firstWord(after)] != "" || endsInCurrency(before) || endsInCurrency(parsers.Prefix(after, 3))
		marked := money || strings.HasSuffix(before, "_") && word != "m" || strings.HasSuffix(before, "(") && word != "m" && word != "mm" || word == "000" && strings.ContainsAny(text[max(0, at-3):at], "'’")
		if u.scale > 0 && !owned && (marked || !short && firstWord(after) != "of" || words().currencies[firstWord(strings.TrimPrefix(after, "of"))] != "" || previous == "in" && len(word) > 2) {
			return u
		}
		previous = word
	}
	if before, _, found := strings.Cut(text, "%"); found && !strings.ContainsAny(lastByte(strings.TrimRight(before, spaces)), "0123456789") || found && period(lastToken(before)) > 0 {
		return unit{1e-2, "percent"}
	}
	return unit{}
}

// scaleNamed returns the unit that a word names. A short one could be something else, unless a currency or a bracket goes with it.
func scaleNamed(word string) (u unit, short bool) {
	switch word {
	case "thousands", "thousand", "000s", "tsd", "tausend", "milliers", "teur", "千円", "千元":
		return thousands, false
	case "millions", "million", "mio", "millionen", "millones", "百万円":
		return millions, false
	case "billions", "billion", "bn", "mrd":
		return billions, false
	case "k", "000":
		return thousands, true
	case "m", "mm", "mn":
		return millions, true
	case "lakh", "lakhs":
		return unit{1e5, "lakhs"}, false
	case "crore", "crores":
		return unit{1e7, "crores"}, false
	case "cents", "pence":
		return unit{1e-2, word}, false
	case "percent", "pct":
		return unit{1e-2, "percent"}, false
	}
	if len(word) == 4 { // As in "kEUR" and "GBPm".
		for _, parts := range [][2]string{{word[:1], word[1:]}, {word[3:], word[:3]}} {
			if (parts[0] == "k" || parts[0] == "m") && words().currencies[parts[1]] != "" {
				u, _ = scaleNamed(parts[0])
			}
		}
	}
	return u, false
}

func endsInCurrency(text string) bool {
	text = strings.TrimRight(text, spaces+")")
	return strings.HasSuffix(text, "$") || strings.HasSuffix(text, "€") || strings.HasSuffix(text, "£") || strings.HasSuffix(text, "¥") || strings.HasSuffix(text, "₹")
}

func lastByte(text string) string { return text[max(0, len(text)-1):] }

func lastToken(text string) string {
	text = strings.TrimRight(text, spaces)
	return text[strings.LastIndexByte(text, ' ')+1:]
}

// under adds what a plain number means under a heading, and reports whether it is one.
func (f *figure) under(u unit) bool {
	plain := u.scale > 0 && f.readings != nil && !f.percent && !f.scaled
	if plain {
		for _, r := range slices.Backward(f.readings) { // The last is then the likeliest.
			if r.implied == "" {
				f.readings = append(f.readings, reading{r.value * u.scale, r.step * u.scale, "in " + u.name})
			}
		}
	}
	return plain
}

// scaleSlip says how a match of the bare digits overlooks a heading's scale, or returns "".
func scaleSlip(f *placed, r reading, e entry) string {
	source := e.source
	bare, sourceBare := f.scale > 0 && r.implied == "", source.scale > 0 && e.implied == ""
	// whole reports a figure that is surely not in the scale of a heading elsewhere.
	whole := func(f *placed) bool {
		return f.scale > 0 || f.scaled || f.currency != "" && f.row == nil || e.size >= 1e6
	}
	switch {
	case bare && sourceBare && f.scale == source.scale:
	case sourceBare && whole(f):
		return "the source is " + source.readings[len(source.readings)-1].implied
	case bare && whole(source):
		return "it stands under a heading " + f.readings[len(f.readings)-1].implied + ", and the source does not"
	}
	return ""
}
