package chart

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"docket/parsers/ooxml"
	"docket/parsers/ooxml/account"
)

// A list is Data as it was found.
type list struct {
	Data
	formula, format string
	// fromCells is set if the data is only a copy of the workbook's own cells.
	fromCells bool
}

// data reads the list within a node, which may be nil.
func (r *reader) data(holder *ooxml.Node, role string) (l list) {
	if holder == nil {
		return l
	}
	for _, n := range holder.Claim().Children {
		switch n.Name {
		case "v", "strRef", "numRef", "strLit", "numLit", "multiLvlStrRef", "txData", "strDim", "numDim":
			r.readList(n.Claim(), role, &l)
		}
	}
	return l
}

func (r *reader) readList(n *ooxml.Node, role string, l *list) {
	cache := cmp.Or(n.Child("strCache"), n.Child("numCache"), n.Child("multiLvlStrCache"), n).Claim()
	if strings.HasSuffix(n.Name, "Dim") && len(slices.Collect(n.All("lvl"))) == 1 {
		cache = n.Child("lvl")
	}
	written := points(cache)
	if n.Name == "v" || n.Name == "txData" {
		written = []string{cmp.Or(n.Child("v"), n).UseText()}
	}
	if f := n.Child("f"); f != nil {
		l.formula = f.UseText()
		l.fromCells = r.ofCells && !strings.Contains(l.formula, "[") // Another file's cells are not read again on opening.
		r.Ranges = append(r.Ranges, Range{role, l.formula, written})
	}
	l.format = cache.Child("formatCode").UseText() + cache.Use("formatCode")
	r.account(n, cache, len(written), l.fromCells)
	for _, value := range written {
		text, figure := ooxml.Unescape(value), math.NaN()
		if v, err := strconv.ParseFloat(value, 64); err == nil && strings.HasPrefix(n.Name, "num") && !math.IsInf(v, 0) {
			text, figure = r.spell(v, l.format), v
		}
		l.Texts, l.Numbers = append(l.Texts, text), append(l.Numbers, figure)
	}
	// The levels of a label go from the innermost outwards.
	for level := range cache.All("lvl") {
		for i, label := range points(level) {
			if i == len(l.Texts) {
				l.Texts = append(l.Texts, "")
			}
			l.Texts[i] = strings.TrimSpace(label + " " + l.Texts[i])
		}
	}
}

// account claims a count of points that leaves none out, and notes how the list is written.
func (r *reader) account(n, cache *ooxml.Node, points int, fromCells bool) {
	holder, name := cache.Child("ptCount"), "val"
	if holder == nil {
		holder, name = cache, "ptCount"
	}
	if count, err := strconv.Atoi(holder.Attr(name)); err == nil && (count >= points || fromCells) {
		holder.Claim(name)
		if count != points {
			r.written = append(r.written, account.Written(traceData, holder.Attr(name)))
		}
	}
	if fromCells {
		r.written = append(r.written, account.WrittenAs(TraceCopy, slices.DeleteFunc(slices.Clone(n.Children), func(c *ooxml.Node) bool { return c.Name == "f" })...))
		return
	}
	spelling := []string{n.Name, cache.Child("formatCode").Content()}
	for pt := range cache.All("pt") {
		if value := cmp.Or(pt.Child("v"), pt).Text; Plain(value) != value {
			spelling = append(spelling, value)
		}
	}
	if len(spelling) > 2 {
		r.written = append(r.written, account.Written(traceData, spelling...))
	}
}

// points returns a cache's values by their index. One far beyond the rest would
// take memory for nothing, and is put at the end with its index.
func points(cache *ooxml.Node) []string {
	var values, strays []string
	limit := 16*len(cache.Children) + 1024
	for pt := range cache.Claim().All("pt") {
		value := cmp.Or(pt.Child("v"), pt).UseText()
		i, err := strconv.Atoi(strings.TrimSpace(pt.Use("idx")))
		if err != nil || i < 0 || i > limit || i < len(values) && values[i] != "" {
			strays = append(strays, value+" (point "+pt.Attr("idx")+")")
			continue
		}
		values = append(values, make([]string, max(0, i+1-len(values)))...)
		values[i] = value
	}
	return slices.Concat(values, strays)
}

// Plain spells a value that is a number to 15 digits, as a spreadsheet does, and trims any other.
func Plain(value string) string {
	if v, err := strconv.ParseFloat(value, 64); err == nil {
		return to15Digits(v)
	}
	return strings.TrimSpace(value)
}

func to15Digits(v float64) string {
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(v, 'g', 15, 64), 64)
	if size := math.Abs(rounded); size >= 1e21 || size > 0 && size < 1e-9 {
		return strconv.FormatFloat(rounded, 'g', -1, 64)
	}
	return strconv.FormatFloat(rounded, 'f', -1, 64)
}

// spell writes a number to 15 digits, as a percentage or a day if its format says so.
// It never rounds as the format would, which could hide a change.
func (r *reader) spell(v float64, format string) string {
	const lastDay = 2958465
	codes := ""
	for i, piece := range strings.Split(strings.ToLower(format), `"`) {
		if i%2 == 0 {
			codes += piece
		}
	}
	switch {
	case strings.Contains(codes, "%") && !strings.Contains(codes, `\%`):
		return to15Digits(v*100) + "%"
	case (strings.Contains(codes, "yy") || strings.Contains(codes, "mmm")) && v == math.Trunc(v) && v > 60 && v <= lastDay:
		epoch := time.Date(1899, 12, 30, 0, 0, 0, 0, time.UTC)
		if r.part.Root.Child("date1904").Bool("val") {
			epoch = time.Date(1904, 1, 1, 0, 0, 0, 0, time.UTC)
		}
		return epoch.AddDate(0, 0, int(v)).Format(time.DateOnly)
	}
	return to15Digits(v)
}
