package figures

import (
	"fmt"
	"math"
	"strconv"
	"strings"
)

// mostShown is how many parts of a total are written out, and mostInputs how many are listed.
const mostShown, mostInputs = 6, 12

// how writes a sum out, as in "(920 - 800) / 800 = 15%".
func (s *sum) how(percent bool) string {
	b := ""
	if s.b != nil {
		b = s.b.written(true)
	}
	text := strings.NewReplacer("A", s.a.written(s.operation != totalled), "B", b, "N", grouped(float64(len(s.a.parts)))).Replace(string(s.operation))
	switch scale := s.a.parts[0].scale; {
	case percent:
		return text + " = " + grouped(s.value*100) + "%"
	case scale > 0 && (s.b == nil || s.b.parts[0].scale == scale && s.operation != divided && s.operation != multiplied):
		readings := s.a.parts[0].readings
		return text + " = " + grouped(s.value/scale) + ", " + readings[len(readings)-1].implied
	}
	return text + " = " + grouped(s.value)
}

func (o *operand) written(bracketed bool) string {
	var texts []string
	for _, f := range o.parts[:min(len(o.parts), mostShown)] {
		switch {
		case o.negated:
			texts = append(texts, grouped(-f.readings[0].value))
		case digits(f.text) == len(f.text):
			texts = append(texts, grouped(f.readings[0].value))
		default:
			texts = append(texts, f.text)
		}
	}
	text := strings.Join(texts, " + ")
	if len(o.parts) > mostShown {
		text = fmt.Sprintf("%s + %s + … (%s figures)", texts[0], texts[1], grouped(float64(len(o.parts))))
	}
	if bracketed && (o.isTotal() || strings.HasPrefix(text, "-")) {
		return "(" + text + ")"
	}
	return text
}

// inputs returns where a sum's operands stand. A long run of one column's cells is given as a range.
func (s *sum) inputs() (inputs []Match) {
	for _, o := range []*operand{s.a, s.b} {
		if o == nil {
			continue
		}
		first, last := o.parts[0], o.parts[len(o.parts)-1]
		if len(o.parts) > mostInputs && o.column != nil && first.row.table.grid {
			cells := Match{Evidence: first.file, Locator: first.locator + ":" + last.locator[strings.LastIndexByte(last.locator, '!')+1:]}
			cells.Text, cells.Label = grouped(float64(len(o.parts)))+" figures", shortened(o.column.text)
			inputs = append(inputs, cells)
			continue
		}
		for _, f := range o.parts[:min(len(o.parts), mostInputs)] {
			inputs = append(inputs, *f.match())
		}
	}
	return inputs
}

// grouped writes a result with commas, and at most two decimals unless it is small.
func grouped(x float64) string {
	decimals := 2
	if math.Abs(x) < 1 {
		decimals = 4
	}
	whole, fraction, _ := strings.Cut(strconv.FormatFloat(math.Abs(x), 'f', decimals, 64), ".")
	for i := len(whole) - 3; i > 0; i -= 3 {
		whole = whole[:i] + "," + whole[i:]
	}
	if x < 0 {
		whole = "-" + whole
	}
	return strings.TrimSuffix(whole+"."+strings.TrimRight(fraction, "0"), ".")
}
