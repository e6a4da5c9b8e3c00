package pptx

import (
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"docket/parsers/ooxml"
	"docket/parsers/ooxml/account"
	"docket/parsers/shape/deck"
)

// automatic returns what stands for a field that PowerPoint fills in as it shows
// the slide, or "" for any other field. Add-ins keep fixed text in date fields
// with a format of their own.
func automatic(field *ooxml.Node) string {
	kind := field.Attr("type")
	format, isDate := strings.CutPrefix(kind, "datetime")
	switch {
	case field.Name != "fld":
	case kind == "slidenum":
		return deck.NumberField
	case isDate && (format == "FigureOut" || strings.Trim(format, "0123456789") == ""):
		return deck.DateField
	}
	return ""
}

// usual reports whether a field's stored result is a sign that stands for any, or is the day on which the file was saved.
func (r *reader) usual(sign, stored string) bool {
	if stored == "" || strings.Trim(stored, "<>‹›") != stored {
		return true
	}
	// The time of saving is in UTC, and the day is that of the person who saved.
	return sign == deck.DateField && !r.saved.IsZero() &&
		slices.ContainsFunc([]int{0, -1, 1}, func(days int) bool { return spellsDay(stored, r.saved.AddDate(0, 0, days)) })
}

// spellsDay reports whether a text has a day's numbers, in any order. The month may be a word.
func spellsDay(text string, day time.Time) bool {
	var numbers []int
	for digits := range strings.FieldsFuncSeq(text, func(r rune) bool { return r < '0' || r > '9' }) {
		n, _ := strconv.Atoi(digits) // One that is too long is no part of a date.
		numbers = append(numbers, n)
	}
	take := func(n int) bool {
		i := slices.Index(numbers, n)
		if i >= 0 {
			numbers = slices.Delete(numbers, i, i+1)
		}
		return i >= 0
	}
	return (take(day.Year()) || take(day.Year()%100)) && take(day.Day()) && (take(int(day.Month())) || strings.ContainsFunc(text, unicode.IsLetter))
}

// storedResults claims those of the fields in a template's placeholders, which no slide shows.
func storedResults(placeholders []*ooxml.Node) *account.Rest {
	var results []string
	for _, n := range placeholders {
		for field := range n.Find("fld") {
			if automatic(field) != "" {
				results = append(results, field.Child("t").UseText())
			}
		}
	}
	return account.Written(deck.TraceFields, results...)
}
