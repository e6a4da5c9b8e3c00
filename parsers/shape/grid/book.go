// Package grid is the shape of workbooks and CSV files: one version, as sheets of cells.
// Rows and columns are counted from 0. Each package below it imports only those before:
// gridmatch aligns two versions, recalc works out what their differences do to results,
// griddiff lists and flags the changes, and gridedit plans writes.
package grid

import (
	"image/color"
	"math"
	"slices"
	"strings"
	"sync"

	"docket/parsers/ooxml/account"
	"docket/parsers/sheet/formula"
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
	// its results up to date, and Saved is when. WantsCalculation is set if the file asks
	// to be calculated when it is opened.
	Calculated, WantsCalculation bool
	Saved                        string
	// Rounds is set if results are rounded to what their formats show.
	Rounds bool
	// RunFonts has the font of each Run, and Palette the colours that number formats name.
	RunFonts map[FontKey]*Font
	Palette  []color.NRGBA
	// File is the workbook's package, and nil for a CSV file. Rest is what no sheet or feature accounts for.
	File *account.File
	Rest *account.Rest
	// Missed reports whether a finding in a Rest is about a whole thing that people would miss, such as a slicer.
	Missed func(account.Finding) bool
	// Theme counts only if UsesTheme says that something takes its look from it.
	Theme     *account.Rest
	UsesTheme bool
	// Dialect is nil but for a CSV file.
	Dialect *Dialect

	readersOnce sync.Once
	readers     *readers
	resultsOnce sync.Once
	worked      *Results
	namesOnce   sync.Once
	names       map[NameKey]Definition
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
	// Usual is the Size of those that have none. FixedHeight is set if rows do not grow to fit their text.
	Usual       [2]float64
	FixedHeight bool
	// Unreachable is how many Rows and Columns come before the frozen ones, and so cannot be scrolled to.
	Unreachable [2]int
	// Frozen is how many Rows and Columns stay in view.
	Frozen   [2]int
	Features []Feature
	// Pictures has the cells that show a picture, by their content, with its description.
	Pictures map[Content]string
	// Rest is what no cell or feature accounts for.
	Rest *account.Rest

	edgesOnce    sync.Once
	edges        [2]edges
	obscuredOnce sync.Once
	reasons      []uint8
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
	Size  float32
	Level uint16
	Sized bool
	Rest  *account.Rest
}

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
	if c.Content.IsNumber() {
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

// Figure returns the number that a value is or, in a CSV file, spells.
func (b *Book) Figure(v formula.Value) (float64, bool) {
	if b.Dialect != nil {
		return ParseFigure(v.Str, b.Dialect.DecimalComma)
	}
	return v.Num, v.Kind == formula.Number
}

// HasFormulas reports whether any cell has one.
func (b *Book) HasFormulas() bool {
	return slices.ContainsFunc(b.Sheets, func(s *Sheet) bool { return len(s.Formulas) > 1 })
}

func (v Visibility) String() string {
	return [...]string{"shown", "hidden", "hidden, even from Excel's list of hidden sheets"}[v]
}

// IsConstant reports whether a cell is a constant. Some programs write TRUE as the formula =TRUE(), and an error as =#N/A.
func (s *Sheet) IsConstant(c Cell) bool {
	return c.Formula == 0 || (c.Content.tag() == boolTag || c.Content.IsError()) && s.Formulas[c.Formula].Array == nil && s.Formulas[c.Formula].Skeleton == s.Value(c).String()
}

// SameCells reports whether two sheets share their cells, and the texts that those refer to are the same.
func (s *Sheet) SameCells(other *Sheet) bool {
	return s.Cells == other.Cells && (s.Book.Texts == other.Book.Texts || !slices.ContainsFunc(s.cells, func(c Cell) bool {
		return c.Content.tag() == sharedTag && s.Value(c) != other.Value(c)
	}))
}
