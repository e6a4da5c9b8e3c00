package gridedit

import (
	"math"
	"slices"
	"strings"

	"docket/parsers/ops"
	"docket/parsers/shape/grid"
	"docket/parsers/sheet/formula"
)

// alignment is its index in grid.AspectNames.
const alignment = 3

// markIncidental names the steps that openpyxl, exceljs and their like take unasked as they save.
func (e *edit) markIncidental() {
	merges := map[*sheetEdit][]formula.Area{}
	for _, s := range e.sheets {
		for _, f := range s.base.Features {
			if f.What == grid.WhatMerge {
				merges[s] = append(merges[s], f.Areas...)
			}
		}
	}
	e.splitDefaults()
	for i := range e.steps {
		switch st := &e.steps[i]; {
		case st.kind == definedName && slices.ContainsFunc(e.books.Books[Old].Sheets, func(s *grid.Sheet) bool {
			_, local := s.Book.Definitions()[grid.NameKey{Sheet: s.Index, Name: strings.ToUpper(st.feature.Name)}]
			return local
		}):
			st.incidental = "the widening of the name " + st.feature.Name + " to every sheet"
		case st.incidental != "" || st.sheet.Sheets[Old] == nil:
		case st.Kind == ops.Delete && st.kind == sheetOrder && st.sheet.base.Chart:
			st.incidental = "the loss of a sheet that holds a chart"
		case st.kind == lineLook && st.lostLook():
			st.incidental = "the loss of the " + lineNames[st.direction] + "'s formatting"
		case st.kind == cellLook:
			st.incidental = st.incidentalLook(merges[st.sheet])
		case st.kind == cellContent:
			st.incidental = st.incidentalContent()
		}
	}
}

// splitDefaults makes a step of its own of what a cell or a line only has from another default style.
func (e *edit) splitDefaults() {
	base, ours := e.books.Books[Old], e.books.Books[New]
	own := [2]*grid.StyleMatcher{grid.NewStyleMatcher(base, base), grid.NewStyleMatcher(ours, ours)}
	for i, st := range e.steps {
		var styles [2]uint16
		switch st.kind {
		case cellLook:
			styles = [2]uint16{styleAt(st.sheet.base, st.at[Old]), styleAt(st.sheet.ours, st.at[New])}
		case lineLook:
			styles = [2]uint16{st.sheet.base.Lines[st.direction][st.Base].Style, st.sheet.ours.Lines[st.direction][st.Ours].Style}
		}
		usual := AspectsOf(st.what) &^ own[Old].Differences(0, styles[Old]) &^ own[New].Differences(0, styles[New]) & e.styles.Differences(0, 0)
		if usual == 0 || st.sheet.Sheets[Old] == nil {
			continue
		}
		rest := slices.DeleteFunc(strings.Fields(st.what), func(name string) bool { return AspectsOf(name)&usual != 0 })
		if st.what = strings.Join(rest, " "); st.what != "" {
			e.steps = append(e.steps, st)
		}
		e.steps[i].what, e.steps[i].incidental = namesOf(usual), "the change of the workbook's default style"
	}
}

// lostLook reports whether a line only went back to having no style, and perhaps no size, of its own.
func (st *step) lostLook() bool {
	before, after := st.sheet.base.Lines[st.direction][st.Base], st.sheet.ours.Lines[st.direction][st.Ours]
	plain := grid.NewStyleMatcher(st.sheet.ours.Book, st.sheet.ours.Book).Differences(0, after.Style) == 0
	// openpyxl gives a line that had no style one without the default's alignment.
	if aspect := st.sheet.ours.Book.Style(after.Style).Aspects[alignment]; before.Style == 0 && AspectsOf(st.what) == 1<<alignment {
		plain = plain || aspect == nil || !slices.ContainsFunc(aspect.Traits, func(t grid.Trait) bool { return !t.Usual })
	}
	return before.Hidden == after.Hidden && before.Level == after.Level && (AspectsOf(st.what) == 0 || plain) && (!strings.Contains(st.what, Size) || !after.Sized)
}

func (st *step) incidentalLook(merges []formula.Area) string {
	base, ours, aspects := st.sheet.base, st.sheet.ours, AspectsOf(st.what)
	row, col := int(st.at[Old].Row), int(st.at[Old].Col)
	bare := func(s *grid.Sheet, at grid.Point) string {
		return strings.NewReplacer(`\`, "", `"`, "").Replace(s.FormatAt(int(at.Row), int(at.Col)).Code)
	}
	if aspects&grid.AspectNumber != 0 && bare(base, st.at[Old]) == bare(ours, st.at[New]) {
		if aspects &^= grid.AspectNumber; aspects == 0 {
			return "the respelling of the number format"
		}
	}
	if a, b := base.Book.Style(styleAt(base, st.at[Old])).Font, ours.Book.Style(styleAt(ours, st.at[New])).Font; aspects == grid.AspectFont && a.Size != b.Size && math.Floor(a.Size) == b.Size &&
		a.Name == b.Name && a.Bold == b.Bold && a.Italic == b.Italic && a.Ink == b.Ink && a.Underline == b.Underline && a.Style == b.Style {
		return "the rounding of the font's size"
	}
	if i := slices.IndexFunc(merges, func(a formula.Area) bool { return a.Has(row, col) }); i >= 0 && (aspects == grid.AspectBorders || row > merges[i].Top || col > merges[i].Left) {
		return "the change to the formatting of merged cells"
	} else if styleAt(ours, st.at[New]) == 0 && typed(ours, st.at[New]).Empty() && typed(base, st.at[Old]).Empty() {
		return "the loss of an empty cell's formatting"
	} else if styleAt(ours, st.at[New]) == 0 && aspects == 1<<alignment && base.Book.Style(styleAt(base, st.at[Old])).Align == "" {
		return "the loss of the cell's vertical alignment"
	}
	return ""
}

func (st *step) incidentalContent() string {
	base, ours := st.sheet.base, st.sheet.ours
	a, b := base.At(int(st.at[Old].Row), int(st.at[Old].Col)), ours.At(int(st.at[New].Row), int(st.at[New].Col))
	f, g := base.Formulas[a.Formula], ours.Formulas[b.Formula]
	switch first := f != nil && f.Array != nil && point(f.Array.Top, f.Array.Left) == st.at[Old]; {
	case f == nil && g == nil && base.Rich(a) != nil && ours.Rich(b) == nil && base.Value(a) == ours.Value(b):
		return "the loss of the fonts within the text"
	case f == nil || f.Array == nil:
	case g != nil && sameCode(f.Source(), g.Source()) && !sameForm(f, g), !first && g == nil && (b.Empty() && f.Dynamic || base.Value(a) == ours.Value(b)):
		return "the change to the kind of array formula"
	}
	return ""
}
