package grid

import (
	"slices"
	"strings"

	"docket/parsers/ooxml/account"
	"docket/parsers/ooxml/chart"
	"docket/parsers/sheet/formula"
)

// A Feature is anything in a workbook besides its cells.
type Feature struct {
	// What is its kind, as a change names it.
	What string
	// Name tells it from others of its kind, if it has one.
	Name  string
	Areas []formula.Area
	// Text is what it says or does, in words. Each "\x00" stands for the next of Formulas.
	Text     string
	Formulas []*formula.Formula
	// Author is that of a note, whose Text starts with it.
	Author string
	// Traits are its other properties that are put in words, and Rest is all else.
	Traits []Trait
	Rest   *account.Rest
	// Part holds it, if that is not its sheet's or its workbook's.
	Part string
	// Rank orders the rules of a sheet, the strongest first, and what floats over it, the lowest first.
	Rank float64
	// Box is nil but for what floats, and Chart but for a chart.
	Box   *Box
	Chart *chart.Chart
	// Shaded are the cells that it gives a background of a colour that is not known.
	Shaded []formula.Area
	// Overlay is nil but for what colours cells over or under their own styles.
	Overlay *Overlay
	// Hidden is set for what is out of sight or puts cells out of sight, Outside for what reaches
	// beyond the workbook.
	Hidden, Outside bool
	// Filters is set for a filter or a table that has a criterion, and so may hide rows.
	Filters bool
	// Relative is set for a rule that judges each cell against the others that it covers.
	Relative bool
	// Table is nil but for a table.
	Table *Table
	// Pivot is nil but for a pivot table.
	Pivot *Pivot
	// Keeps has the texts of cells that it holds a copy of, and KeptIn says where.
	Keeps  map[string]bool
	KeptIn string
}

// Keep notes that the feature holds a copy of a text.
func (f *Feature) Keep(text, where string) {
	if text == "" {
		return
	}
	if f.Keeps == nil {
		f.Keeps = map[string]bool{}
	}
	f.Keeps[text], f.KeptIn = true, where
}

// A Table is what a reference such as Sales[Amount] needs to know.
type Table struct {
	Columns         []string
	Headers, Totals int
	// Formulas has, for each column, the formula that its new rows get, or "".
	Formulas []string
}

// The kinds of feature. A WhatLayout has only Traits of its look. A WhatRest stands for something that is lost and was not compared.
// The Areas of a WhatBreak are the first cells of pages.
const (
	WhatName       = "name"
	WhatMerge      = "merge"
	WhatComment    = "comment"
	WhatHyperlink  = "hyperlink"
	WhatValidation = "validation"
	WhatCondition  = "conditional-format"
	WhatTable      = "table"
	WhatFilter     = "filter"
	WhatProtection = "protection"
	WhatChart      = "chart"
	WhatPivot      = "pivot"
	WhatImage      = "image"
	WhatShape      = "shape"
	WhatSparkline  = "sparkline"
	WhatMacro      = "macro"
	WhatLink       = "external-link"
	WhatSetting    = "setting"
	WhatBreak      = "page-break"
	WhatLayout     = "layout"
	WhatRest       = "rest"
)

// The names that say what of a sheet is printed.
const (
	PrintArea   = "Print_Area"
	PrintTitles = "Print_Titles"
)

// TraitPaper is the size of a sheet's paper, which is AnyPaper if the sheet has no page setup.
const (
	TraitPaper = "paper"
	AnyPaper   = "the printer's own"
)

// Words is a feature's Text with its formulas in place. A nil feature has none.
func (f *Feature) Words() string {
	if f == nil {
		return ""
	}
	text := f.Text
	for _, code := range f.Formulas {
		text = strings.Replace(text, "\x00", code.Source(), 1)
	}
	if f.What == WhatName && f.Hidden {
		text += " (hidden)"
	}
	return text
}

// Describe is Words, with the Traits that are unusual and more than a look.
func (f *Feature) Describe() string {
	if f == nil {
		return ""
	}
	said := []string{f.Words()}
	for i := range f.Traits {
		if t := &f.Traits[i]; !t.Usual && !t.Look {
			said = append(said, t.String())
		}
	}
	return strings.TrimPrefix(strings.Join(said, "; "), "; ")
}

// ColumnIndex returns the index of a column, whatever its letter case, or -1.
func (t *Table) ColumnIndex(name string) int {
	return slices.IndexFunc(t.Columns, func(other string) bool { return strings.EqualFold(other, name) })
}
