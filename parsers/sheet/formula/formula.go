package formula

import (
	"slices"
	"strconv"
	"strings"
)

// A Formula is the text of one cell's formula, and serves every cell that it was
// filled into. It is immutable once it is in a cell.
type Formula struct {
	text     string
	row, col int32
	// Skeleton is the formula without its references, spacing or letter case.
	Skeleton string
	Refs     []Ref
	// Names are the defined names and table references that it uses.
	Names  []Token
	Traits Traits
	// Array is the area that an array formula fills, or nil.
	Array *Area
	// Dynamic is set for an array formula that spills: its area follows the size of its result.
	Dynamic bool
	// Stated is the area that the file gives an array formula, if that does not start at its cell, as Array does.
	Stated *Area
}

// Traits are what a formula does besides reading its references.
type Traits uint16

// The traits of a formula.
const (
	// Volatile results differ from one calculation to the next, as NOW's do.
	Volatile Traits = 1 << iota
	// Indirect formulas work out which cells to read, as OFFSET does.
	Indirect
	// Pivoted formulas read any cell of a pivot table, of which they name one.
	Pivoted
	// External formulas read another workbook, a program or the web.
	External
	// Positional results depend on where cells are, as ROW's do.
	Positional
	// Filtered results depend on which rows are hidden, as SUBTOTAL's do.
	Filtered
	// Broken formulas hold #REF! where a reference was.
	Broken
	// Unprefixed formulas call a newer function without its _xlfn.
	Unprefixed
)

// A Ref is a reference to a cell or a range.
type Ref struct {
	// Scope is nil for the formula's own sheet.
	Scope      *Scope
	From, To   Point
	start, end int32
	// Totalled is set for a range that a function such as SUM takes whole.
	Totalled bool
}

// Parse reads the formula, without its "=", of the cell at row and col. It
// accepts any text.
func Parse(text string, row, col int) *Formula {
	f := &Formula{text: text, row: int32(row), col: int32(col)}
	skeleton, at := make([]byte, 0, 64), 0
	calls, called := make([]call, 0, 8), ""
	var previous, beforeSpace Token
	for t := range Tokens(text) {
		at += len(t.Prefix) + len(t.Text)
		if t.Kind == Space {
			beforeSpace = previous
			continue
		}
		if beforeSpace.endsOperand() && (t.Kind >= Reference || t.Text == "(") {
			skeleton = append(skeleton, ' ') // Between two ranges, a space is an operator.
		}
		previous, beforeSpace = t, Token{}
		if t.Prefix == "#REF!" || strings.EqualFold(t.Text, "#REF!") {
			f.Traits |= Broken
		}
		var scope *Scope
		if t.Prefix != "" {
			scope = new(t.Scope())
			if scope.Book != "" {
				f.Traits |= External
			}
		}
		switch t.Kind {
		case Reference:
			skeleton = append(skeleton, 0)
			f.Refs = append(f.Refs, Ref{scope, t.from, t.to, int32(at - len(t.Text)), int32(at), len(calls) > 0 && calls[len(calls)-1].totals})
		case Name, TableRef:
			name := strings.ToUpper(t.Text)
			if table, _, _ := strings.Cut(name, "["); t.Kind == TableRef {
				name = strings.Join(append([]string{table}, TableItems(name)...), "[")
			}
			skeleton = append(skeleton, name...)
			if name != "TRUE" && name != "FALSE" {
				f.Names = append(f.Names, t)
			}
		case ErrorToken:
			skeleton = append(skeleton, strings.ToUpper(t.Text)...)
		case Function:
			name := FunctionName(t.Text)
			skeleton = append(append(skeleton, t.Prefix...), name...)
			f.Traits |= traitsOf(name)
			called = name
			if lacksPrefix(t, name) {
				f.Traits |= Unprefixed
			}
		case NumberToken:
			if n, err := strconv.ParseFloat(t.Text, 64); err == nil {
				skeleton = strconv.AppendFloat(skeleton, n, 'g', 15, 64)
			} else {
				skeleton = append(skeleton, t.Text...)
			}
		default:
			skeleton = append(skeleton, t.Text...)
			switch {
			case t.Text == "(":
				calls, called = append(calls, call{name: called, totals: totals(called), first: len(f.Refs)}), ""
			case t.Text == "," && len(calls) > 0:
				c := &calls[len(calls)-1]
				c.commas, c.last = c.commas+1, len(f.Refs)
			case t.Text == ")" && len(calls) > 0:
				if calls[len(calls)-1].stretches(f.Refs) {
					f.Traits |= Indirect
				}
				calls = calls[:len(calls)-1]
			case t.Text == "|":
				f.Traits |= External
			case t.Text == ":":
				f.Traits |= Indirect
			}
		}
	}
	// Programs disagree on whether to write TRUE or TRUE().
	pieces := strings.Split(string(skeleton), `"`)
	for i := 0; i < len(pieces); i += 2 {
		pieces[i] = strings.ReplaceAll(strings.ReplaceAll(pieces[i], "TRUE()", "TRUE"), "FALSE()", "FALSE")
	}
	f.Skeleton = strings.Join(pieces, `"`)
	return f
}

// A call is an open bracket, with the function that it belongs to, if any.
type call struct {
	name   string
	totals bool
	// first and last are where the references of its first and its latest argument start.
	commas, first, last int
}

// stretches reports whether a finished call may read past its last range: SUMIF and
// its like take that to have the size of the first, whatever is written.
func (c call) stretches(refs []Ref) bool {
	if c.name != "SUMIF" && c.name != "AVERAGEIF" || c.commas < 2 || c.last == len(refs) { //nolint:misspell // Excel's own name.
		return false
	}
	shape := func(r Ref) (Point, bool) {
		return Point{Row: r.To.Row - r.From.Row, Col: r.To.Col - r.From.Col, FixedRow: r.From.FixedRow != r.To.FixedRow, FixedCol: r.From.FixedCol != r.To.FixedCol}, r.From.Row < 0
	}
	tested, wholeTested := shape(refs[c.first])
	summed, wholeSummed := shape(refs[c.last])
	return c.first == c.last || tested != summed || wholeTested != wholeSummed
}

func (t Token) endsOperand() bool { return t.Kind >= Reference && t.Kind != Function || t.Text == ")" }

func traitsOf(function string) Traits {
	switch function {
	case "NOW", "TODAY", "RAND", "RANDBETWEEN", "RANDARRAY", "INFO":
		return Volatile
	case "CELL":
		return Volatile | Positional
	case "INDIRECT", "OFFSET", "ANCHORARRAY", "TABLE":
		return Indirect
	case "GETPIVOTDATA":
		return Pivoted
	case "WEBSERVICE", "RTD", "IMAGE", "STOCKHISTORY", "CALL", "REGISTER.ID", "DDE":
		return External
	case "ROW", "COLUMN", "SHEET", "SHEETS", "FORMULATEXT":
		return Positional
	case "SUBTOTAL", "AGGREGATE":
		return Filtered
	}
	return 0
}

func totals(function string) bool {
	switch function {
	case "SUM", "SUBTOTAL", "AGGREGATE", "SUMIF", "SUMIFS", "SUMPRODUCT", "AVERAGE", "AVERAGEIF", "AVERAGEIFS", //nolint:misspell // Excel's own name.
		"COUNT", "COUNTA", "COUNTIF", "COUNTIFS", "MIN", "MAX", "MINIFS", "MAXIFS", "MEDIAN", "PRODUCT",
		"NPV", "IRR", "XNPV", "XIRR", "STDEV", "STDEV.S", "STDEV.P", "VLOOKUP", "HLOOKUP", "XLOOKUP":
		return true
	}
	return false
}

// Source is the text that the formula was read from.
func (f *Formula) Source() string { return f.text }

// Origin is the cell in which the formula reads as its Source.
func (f *Formula) Origin() (row, col int) { return int(f.row), int(f.col) }

func (f *Formula) shift(row, col int) (rows, cols int) {
	if f.Array != nil {
		return 0, 0
	}
	return row - int(f.row), col - int(f.col)
}

// Area is what the i-th reference points at, from the cell at row and col.
func (f *Formula) Area(i, row, col int) Area {
	rows, cols := f.shift(row, col)
	r := &f.Refs[i]
	return span(r.From.shifted(rows, cols), r.To.shifted(rows, cols))
}

// Append adds the formula's text, as it reads in the cell at row and col.
func (f *Formula) Append(b []byte, row, col int) []byte {
	rows, cols := f.shift(row, col)
	if rows == 0 && cols == 0 {
		return append(b, f.text...)
	}
	at := int32(0)
	for _, r := range f.Refs {
		b = r.From.shifted(rows, cols).append(append(b, f.text[at:r.start]...))
		if strings.Contains(f.text[r.start:r.end], ":") {
			b = r.To.shifted(rows, cols).append(append(b, ':'))
		}
		at = r.end
	}
	return append(b, f.text[at:]...)
}

// Text is the formula as Excel shows it in the cell at row and col, with its "=".
func (f *Formula) Text(row, col int) string {
	return "=" + shown(string(f.Append(nil, row, col)))
}

// Like reports whether filling one formula into the other's cell gives the other.
func (f *Formula) Like(g *Formula) bool {
	if f == g {
		return true
	}
	if f == nil || g == nil || f.Skeleton != g.Skeleton || f.Array == nil != (g.Array == nil) {
		return false
	}
	rows, cols := int(g.row-f.row), int(g.col-f.col)
	return slices.EqualFunc(f.Refs, g.Refs, func(r, s Ref) bool {
		return r.From.shifted(rows, cols) == s.From && r.To.shifted(rows, cols) == s.To && r.Where() == s.Where()
	}) && slices.EqualFunc(f.Names, g.Names, func(a, b Token) bool { return a.Prefix == b.Prefix })
}

// Where is the reference's Scope, which is zero for the formula's own sheet.
func (r *Ref) Where() Scope {
	if r.Scope == nil {
		return Scope{}
	}
	return *r.Scope
}

// SameForm reports whether two references have their $ signs in the same places,
// and are both, or neither, whole rows or columns.
func (r *Ref) SameForm(s *Ref) bool {
	same := func(p, q Point) bool { return p.sameForm(q) && p.FixedRow == q.FixedRow && p.FixedCol == q.FixedCol }
	return same(r.From, s.From) && same(r.To, s.To)
}
