package grid

import (
	"slices"
	"strings"

	"docket/parsers/doc"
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
	// Rest sums up what is not compared of it, which is in Part.
	Rest doc.Sum
	Part string
	// Hidden is set for a name that Excel does not list, Outside for what reaches
	// beyond the workbook.
	Hidden, Outside bool
	// Filters is set for a filter or a table that has a criterion, and so may hide rows.
	Filters bool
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

// The kinds of feature. Of a WhatRest, nothing is compared, and Name says what it is.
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
	WhatLayout     = "layout"
	WhatRest       = "rest"
)

// Describe is a feature's Text with its formulas in place. A nil feature has none.
func (f *Feature) Describe() string {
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

// ColumnIndex returns the index of a column, whatever its letter case, or -1.
func (t *Table) ColumnIndex(name string) int {
	return slices.IndexFunc(t.Columns, func(other string) bool { return strings.EqualFold(other, name) })
}
