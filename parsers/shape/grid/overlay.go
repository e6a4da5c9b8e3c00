package grid

import (
	"cmp"
	"image/color"
	"slices"

	"docket/parsers/hidden"
	"docket/parsers/sheet/calc"
	"docket/parsers/sheet/formula"
	"docket/parsers/sheet/numfmt"
)

// An Overlay is what a colour rule, or a table's own style, does to the look of some cells. What it does not set is zero.
type Overlay struct {
	Areas []formula.Area
	// Test picks the cells of a rule. It is nil where a formula cannot say which, as for the highest ten.
	Test   *formula.Formula
	Ink    color.NRGBA
	Behind []color.NRGBA
	Format *numfmt.Format
	// Stops is set if the rules after it do not apply to the cells that it picks.
	Stops bool
	// Beneath is set for a table's style, which is on all of its cells and gives way to their own colours.
	Beneath bool
}

// overlays lists the sheet's, the strongest first.
func (j *judge) overlays() (all []*Overlay) {
	var rules []*Feature
	var styles []*Overlay
	for i := range j.Features {
		if f := &j.Features[i]; f.Overlay != nil && f.Overlay.Beneath {
			styles = append(styles, f.Overlay)
		} else if f.Overlay != nil {
			rules = append(rules, f)
		}
	}
	slices.SortStableFunc(rules, func(a, b *Feature) int { return cmp.Compare(a.Rank, b.Rank) })
	for _, f := range rules {
		all = append(all, f.Overlay)
	}
	return append(all, styles...)
}

// judgeOverlays notes the cells that overlays hide. Tests are worked out only for cells that one of them could hide by itself.
func (j *judge) judgeOverlays() {
	all := j.overlays()
	for _, o := range all {
		if o.Test == nil && !o.Beneath {
			continue
		}
		hides := map[uint16]bool{}
		for _, area := range o.Areas {
			for row := area.Top; row <= min(area.Bottom, j.Height()-1) && j.budget > 0; row++ {
				cells := j.Between(row, area.Left, area.Right)
				j.budget -= 1 + len(cells)
				for _, c := range cells {
					could, known := hides[c.Style]
					if !known {
						could = o.mayHide(j.Book.Style(c.Style))
						hides[c.Style] = could
					}
					if could {
						j.note(row, int(c.Col), j.judgeOverlaid(row, c, all))
					}
				}
			}
		}
	}
}

func (o *Overlay) mayHide(style *Style) bool {
	return o.Format != nil && (blank(o.Format.Number(1, false)) || blank(o.Format.Number(-1, false)) || blank(o.Format.Text("a"))) || o.faintOn(style)
}

func (o *Overlay) faintOn(style *Style) bool {
	text := hidden.Text{Inks: []color.NRGBA{cmp.Or(o.Ink, style.Font.Ink)}, Behind: o.Behind}
	if text.Behind == nil {
		text.Behind = style.Behind
	}
	if text.Behind == nil {
		text.Behind = []color.NRGBA{hidden.Paper}
	}
	return (o.Ink.A != 0 || o.Behind != nil) && text.Why() != ""
}

// judgeOverlaid judges a cell under all that applies to it. If it cannot be known what does, the cell counts as seen.
func (j *judge) judgeOverlaid(row int, c Cell, all []*Overlay) hidden.Reason {
	v, style, col := j.sample(c), j.Book.Style(c.Style), int(c.Col)
	if blank(v.String()) || v.Kind == formula.Number && v.Num == 0 { // Many rules leave zeros out.
		return ""
	}
	var sum Overlay
	for _, o := range all {
		j.budget -= len(o.Areas)
		if sum.Stops && !o.Beneath || !slices.ContainsFunc(o.Areas, func(a formula.Area) bool { return a.Has(row, col) }) {
			continue
		}
		if picked, known := j.picks(o, row, col); !known {
			return ""
		} else if picked {
			sum.add(o, style)
		}
	}
	shaded := slices.ContainsFunc(j.shaded, func(a formula.Area) bool { return a.Has(row, col) })
	switch {
	case sum.Format != nil && (v.Kind == formula.Number && blank(sum.Format.Number(v.Num, j.Book.Date1904)) || v.Kind == formula.Text && blank(sum.Format.Text(v.Str))):
		return hidden.Invisible
	case shaded && sum.Behind == nil && style.Behind == nil:
		return ""
	case sum.faintOn(style):
		return hidden.Faint
	}
	return ""
}

// add takes from a weaker overlay what is not yet set.
func (o *Overlay) add(weaker *Overlay, style *Style) {
	if !weaker.Beneath || style.Font.Ink == (color.NRGBA{A: 255}) {
		o.Ink = cmp.Or(o.Ink, weaker.Ink)
	}
	if o.Behind == nil && (!weaker.Beneath || style.Behind == nil) {
		o.Behind = weaker.Behind
	}
	o.Format, o.Stops = cmp.Or(o.Format, weaker.Format), o.Stops || weaker.Stops
}

func (j *judge) picks(o *Overlay, row, col int) (picked, known bool) {
	if o.Test == nil {
		return o.Beneath, o.Beneath
	}
	if j.calculation == nil {
		j.calculation = NewCalculation(NewReach(j.Book), calc.NewBudget(QuickSteps+64*j.Count()), storedFirst{})
	}
	for {
		answer, failed, err := j.calculation.evaluate(j.Sheet, o.Test, row, col)
		if err == nil && failed.Gap != nil {
			return false, false
		} else if err == nil {
			return answer.At(0, 0) == formula.Value{Kind: formula.Number, Num: 1}, true
		}
		for len(j.calculation.waiting) > 0 {
			_, _ = j.calculation.resume() // What is interrupted keeps waiting.
		}
	}
}

// storedFirst works out only the formulas that store no result.
type storedFirst struct{}

func (storedFirst) Stands(s *Sheet, _, i int) (Result, bool) {
	c := s.ByIndex(i)
	return Result{Value: s.Value(c)}, c.Content != Nothing
}

func (storedFirst) Decide(c *Calculation, s *Sheet, row, i int) (Result, error) {
	answer, err := c.Evaluate(s, row, s.ByIndex(i))
	return answer.Result, err
}
