// Package grid is the shape of workbooks and CSV files: sheets of cells, and
// their comparison by content. Rows and columns are counted from 0.
package grid

import (
	"math"
	"strings"
	"sync"

	"docket/parsers/doc"
	"docket/parsers/ooxml"
	"docket/parsers/sheet/formula"
	"docket/parsers/sheet/numfmt"
)

// A Book is one version of a workbook, or of a CSV file, which has one sheet with no name.
type Book struct {
	Sheets []*Sheet
	// Texts are those that the sheets share.
	Texts    *Texts
	Styles   []Style
	Date1904 bool
	// Features are those that belong to no one sheet.
	Features []Feature
	// Calculated is set if a spreadsheet program says that it saved the file with
	// its results up to date, and Saved is when. Unsettled is set if the file asks
	// to be calculated when it is opened.
	Calculated, Unsettled bool
	Saved                 string
	// Rounds is set if results are rounded to what their formats show.
	Rounds bool
	// Parts is the workbook's package, and what of it is accounted for.
	Parts ooxml.Side
	// Dialect is nil but for a CSV file.
	Dialect *Dialect

	readersOnce sync.Once
	readers     *readers
	settledOnce sync.Once
	alone       *Diff
	namesOnce   sync.Once
	names       map[nameKey]definition
}

// Visibility is whether a sheet has a tab.
type Visibility uint8

// A VeryHidden sheet is not even in Excel's list of hidden ones.
const (
	Visible Visibility = iota
	Hidden
	VeryHidden
)

// A Sheet is cells, and what is laid over them.
type Sheet struct {
	*Cells
	Book       *Book
	Index      int
	Name, Part string
	// ID is the number that the workbook knows it by, which outlasts a new name.
	ID         string
	Visibility Visibility
	// Chart is set for a sheet that holds a chart in place of cells.
	Chart bool
	// Lines are, for Rows and Columns, those that are hidden or have a size or style.
	Lines [2]map[int]Line
	// Frozen is how many Rows and Columns stay in view.
	Frozen   [2]int
	Features []Feature
}

// The two directions of a sheet, as indexes.
const (
	Rows    = 0
	Columns = 1
)

// A Line is the settings of a row or column.
type Line struct {
	Hidden bool
	Style  uint16
	// Size is its height or width, which Sized says that someone chose, and Level its depth of grouping.
	Size, Level uint16
	Sized       bool
}

// A Style is how a cell looks.
type Style struct {
	Format *numfmt.Format
	Bold   bool
	// Invisible is set where the text has the colour of its background.
	Invisible bool
	// Aspects sum up each of AspectNames.
	Aspects [len(AspectNames)]uint64
}

// AspectNames are the parts of a style other than its number format.
var AspectNames = [...]string{"font", "fill", "borders", "alignment", "locking"}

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
	// Table is nil but for a table.
	Table *Table
}

// A Table is what a reference such as Sales[Amount] needs to know.
type Table struct {
	Columns         []string
	Headers, Totals int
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

// Sheet returns the sheet of a name, whatever its letter case, or nil.
func (b *Book) Sheet(name string) *Sheet {
	for _, s := range b.Sheets {
		if strings.EqualFold(s.Name, name) {
			return s
		}
	}
	return nil
}

// Value returns a cell's stored value.
func (s *Sheet) Value(c Cell) formula.Value {
	if c.Content.isNumber() {
		return formula.Value{Kind: formula.Number, Num: math.Float64frombits(uint64(c.Content))}
	}
	switch i := c.Content.index(); c.Content.tag() {
	case sharedTag:
		return formula.Value{Kind: formula.Text, Str: s.Book.Texts.At(i)}
	case ownTag:
		return formula.Value{Kind: formula.Text, Str: s.texts.At(i)}
	case errorTag:
		return formula.Value{Kind: formula.Error, Str: s.texts.At(i)}
	case boolTag:
		return formula.Value{Kind: formula.Bool, Num: float64(i)}
	}
	return formula.Value{}
}

// look sums up the formatting within a cell's text.
func (s *Sheet) look(c Cell) uint64 {
	switch c.Content.tag() {
	case sharedTag:
		return s.Book.Texts.looks[c.Content.index()]
	case ownTag:
		return s.texts.looks[c.Content.index()]
	}
	return 0
}

var plainStyle = Style{Format: &numfmt.Format{Code: "General"}}

// Style returns a style by its number.
func (b *Book) Style(i uint16) *Style {
	if int(i) < len(b.Styles) {
		return &b.Styles[i]
	}
	return &plainStyle
}

// Show returns a value as a cell's number format shows it.
func (s *Sheet) Show(c Cell, v formula.Value) string {
	switch format := s.Book.Style(c.Style).Format; v.Kind {
	case formula.Number:
		return format.Number(v.Num, s.Book.Date1904)
	case formula.Text:
		return format.Text(v.Str)
	}
	return v.String()
}

// Conceals reports whether a cell is out of sight: in a hidden sheet, row or column.
func (s *Sheet) Conceals(row, col int) bool {
	return s.Visibility != Visible || s.Lines[Rows][row].Hidden || s.Lines[Columns][col].Hidden
}

// Figure returns the number that a value is or, in a CSV file, spells.
func (b *Book) Figure(v formula.Value) (float64, bool) {
	if b.Dialect != nil {
		return ParseFigure(v.Str, b.Dialect.DecimalComma)
	}
	return v.Num, v.Kind == formula.Number
}
