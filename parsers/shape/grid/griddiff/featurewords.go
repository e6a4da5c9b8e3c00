package griddiff

import (
	"cmp"
	"slices"
	"strings"

	"docket/parsers/doc"
	"docket/parsers/prose"
	"docket/parsers/shape/grid"
)

func onCells(f *grid.Feature) bool {
	return len(f.Areas) > 0 && slices.Contains([]string{grid.WhatMerge, grid.WhatComment, grid.WhatHyperlink, grid.WhatValidation, grid.WhatCondition}, f.What)
}

func featureNoun(f *grid.Feature) string {
	switch {
	case f.What == grid.WhatRest || f.What == grid.WhatSetting:
		return f.Name
	case f.What == grid.WhatName && f.Name == grid.PrintArea:
		return "the print area"
	case f.What == grid.WhatName && f.Name == grid.PrintTitles:
		return "the print title"
	case f.What == grid.WhatName:
		return "the name " + f.Name
	case f.What == grid.WhatBreak:
		return "a page break"
	case f.What == grid.WhatImage && f.Name != "":
		return "a picture " + f.Name
	}
	noun := cmp.Or(map[string]string{
		grid.WhatMerge: "a merge of cells", grid.WhatHyperlink: "a link", grid.WhatValidation: "a rule for what may be typed", grid.WhatCondition: "a conditional format",
		grid.WhatProtection: "protection", grid.WhatPivot: "a pivot table", grid.WhatImage: "a picture", grid.WhatSparkline: "a set of sparklines",
		grid.WhatMacro: "the code of macros", grid.WhatLink: "a link to outside data",
	}[f.What], "a "+f.What)
	if f.Name != "" && f.Name[0] != '[' {
		return noun + " (" + f.Name + ")"
	}
	return noun
}

// describe is all that is put in words of a feature.
func describe(f *grid.Feature) string {
	if f.What == grid.WhatBreak {
		return areasText(f)
	}
	text := f.Describe()
	if f.Chart == nil {
		return text
	}
	for _, fact := range f.Chart.Facts {
		if !slices.Contains([]string{"type", "title", "legend"}, fact.Label) {
			text += "; " + fact.Label + ": " + fact.Text
		}
	}
	for _, series := range f.Chart.Series {
		for _, fact := range series.Facts {
			text += "; " + fact.Label + " of “" + series.Name + "”: " + fact.Text
		}
	}
	return text
}

// featureEffect says what follows from a change to how a sheet is printed.
func featureEffect(f *grid.Feature, op doc.Op) string {
	gone := op == doc.OpRemove
	switch {
	case f.What == grid.WhatBreak:
		return "Printed pages now end at other " + f.Name + "s."
	case f.What == grid.WhatName && f.Name == grid.PrintArea && gone:
		return "The whole sheet is now printed."
	case f.What == grid.WhatName && f.Name == grid.PrintArea:
		return "Only those cells are printed, or put in a PDF."
	case f.What == grid.WhatName && f.Name == grid.PrintTitles && gone:
		return "Printed pages no longer repeat those rows or columns."
	case f.What == grid.WhatName && f.Name == grid.PrintTitles:
		return "Those rows or columns are repeated on every printed page."
	case f.What == grid.WhatSetting && strings.HasPrefix(f.Name, "the printed ") && gone:
		return "Printed pages no longer say that."
	}
	return ""
}

func featureWarning(flags Flags, f *grid.Feature, present, outOfSight bool) string {
	switch {
	case flags&FlagMacro != 0 && present:
		return "Macros are programs that can run when the file is opened, and Docket does not read their code."
	case flags&FlagLost != 0:
		return "Programs that do not know this kind of content drop it when they save."
	case flags&FlagExternal != 0 && present:
		return "It leads outside this workbook."
	case flags&FlagHidden != 0 && f.What == grid.WhatCondition && !outOfSight:
		return "It hides the values that it applies to."
	case flags&FlagHidden != 0:
		return "It is out of sight when the file is opened."
	}
	return ""
}

func areasText(f *grid.Feature) string {
	const most = 12
	texts := make([]string, len(f.Areas))
	for i, a := range f.Areas {
		texts[i] = a.String()
		if f.What == grid.WhatBreak {
			_, texts[i], _ = strings.Cut(linesName(map[bool]int{true: grid.Rows, false: grid.Columns}[a.Top > 0], a.Top+a.Left, a.Top+a.Left), " ")
		}
	}
	if f.What == grid.WhatBreak {
		return "before " + f.Name + prose.Plural(len(texts), " ", "s ") + prose.Series(texts, 4*most)
	}
	return prose.Series(texts, most)
}

func moreAreas(f *grid.Feature) string {
	if len(f.Areas) < 2 {
		return ""
	}
	return " and " + prose.Count(len(f.Areas)-1, "more range")
}

func colon(text string) string {
	if text == "" {
		return "."
	}
	return ": " + strings.TrimSuffix(brief(text), ".") + "."
}

// brief puts a text on one line.
func brief(text string) string { return cmp.Or(strings.Join(strings.Fields(text), " "), "nothing") }
