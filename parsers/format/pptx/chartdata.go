package pptx

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"docket/parsers/ooxml"
)

// data is a list of a chart's values or labels.
type data struct {
	texts []string
	// numbers are NaN where a point is missing or is no number.
	numbers []float64
}

// A dataRange is the cells of a workbook that a chart keeps a copy of.
type dataRange struct {
	formula string
	// values are as they are written. They are nil for labels of several levels.
	values []string
}

// takeData reads the list within a node, which may be nil.
func (c *chartReader) takeData(holder *ooxml.Node) data {
	var d data
	for _, n := range holder.TakeEach("v", "strRef", "numRef", "strLit", "numLit", "multiLvlStrRef", "txData", "strDim", "numDim") {
		c.written.Children = append(c.written.Children, n)
		cache := cmp.Or(n.Child("strCache"), n.Child("numCache"), n.Child("multiLvlStrCache"), n)
		if strings.HasSuffix(n.Name, "Dim") && len(slices.Collect(n.All("lvl"))) == 1 {
			cache = n.Child("lvl")
		}
		written := points(cache)
		if n.Name == "v" || n.Name == "txData" {
			written = []string{cmp.Or(n.Child("v"), n).Text}
		}
		if formula := n.Child("f"); formula != nil {
			c.ranges = append(c.ranges, dataRange{formula.Text, written})
		}
		for _, value := range written {
			text, figure := ooxml.Unescape(value), math.NaN()
			if v, err := strconv.ParseFloat(value, 64); err == nil && strings.HasPrefix(n.Name, "num") && !math.IsInf(v, 0) {
				text, figure = c.spell(v, cache.Child("formatCode").Content()+cache.Attr("formatCode")), v
			}
			d.texts, d.numbers = append(d.texts, text), append(d.numbers, figure)
		}
		// The levels of a label go from the innermost outwards.
		for level := range cache.All("lvl") {
			for i, label := range points(level) {
				if i == len(d.texts) {
					d.texts = append(d.texts, "")
				}
				d.texts[i] = strings.TrimSpace(label + " " + d.texts[i])
			}
		}
	}
	return d
}

// points returns a cache's values by their index. One far beyond the rest would
// take memory for nothing, and is put at the end with its index.
func points(cache *ooxml.Node) []string {
	var values, strays []string
	limit := 16*len(cache.Children) + 1024
	for pt := range cache.All("pt") {
		i, value := int(number(pt, "idx")), cmp.Or(pt.Child("v"), pt).Text
		if i < 0 || i > limit || i < len(values) && values[i] != "" {
			strays = append(strays, value+" (point "+pt.Attr("idx")+")")
			continue
		}
		values = append(values, make([]string, max(0, i+1-len(values)))...)
		values[i] = value
	}
	return slices.Concat(values, strays)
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
func (c *chartReader) spell(v float64, format string) string {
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
		if c.root.Child("date1904").Bool("val") {
			epoch = time.Date(1904, 1, 1, 0, 0, 0, 0, time.UTC)
		}
		return epoch.AddDate(0, 0, int(v)).Format(time.DateOnly)
	}
	return to15Digits(v)
}
