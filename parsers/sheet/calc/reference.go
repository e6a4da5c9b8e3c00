package calc

import (
	"math"
	"strconv"
	"strings"

	"docket/parsers/sheet/formula"
)

func references() family {
	return family{
		"ROW":         general("c", givesAnArgument, func(c *call) operand { return c.position(true) }).with(wantsArrays),
		"COLUMN":      general("c", givesAnArgument, func(c *call) operand { return c.position(false) }).with(wantsArrays),
		"ROWS":        numeric("a", func(c *call) float64 { rows, _ := c.table(0).shape(); return float64(rows) }),
		"COLUMNS":     numeric("a", func(c *call) float64 { _, cols := c.table(0).shape(); return float64(cols) }),
		"AREAS":       numeric("c", func(c *call) float64 { return float64(len(c.args[0].ranges())) }),
		"ADDRESS":     textual("nnnbt", address),
		"INDEX":       general("an", givesIndexed, pickByIndex).with(liftsOnlyInArrays),
		"OFFSET":      general("cn", givesOffset, offset).with(neverLifts),
		"INDIRECT":    general("tb", givesIndirect, indirect).with(neverLifts),
		"ANCHORARRAY": general("c", givesSeveral, spilled),
		"TRIMRANGE":   general("an", givesSeveral, trimRange).with(neverLifts),
		"HYPERLINK":   valued("tv", func(c *call) Value { return c.args[len(c.args)-1].Value }),
		"SINGLE": general("r", givesOne, func(c *call) operand {
			if c.args[0].is == isRange {
				return c.intersect(c.args[0])
			}
			return of(c.at(&c.args[0], 0, 0))
		}),
	}
}

// position is the numbers of a range's rows or columns.
func (c *call) position(ofRows bool) operand {
	area := formula.CellAt(c.row, c.col)
	if c.given(0) {
		area = c.table(0).Area
	} else if c.filling != nil {
		area = *c.filling
	}
	if c.mode == intersecting {
		area = formula.CellAt(area.Top, area.Left)
	}
	switch {
	case ofRows && area.Top == area.Bottom:
		return of(integer(area.Top + 1))
	case ofRows:
		return c.build(area.Bottom-area.Top+1, 1, func(row, _ int) Value { return integer(area.Top + row + 1) })
	case area.Left == area.Right:
		return of(integer(area.Left + 1))
	}
	return c.build(1, area.Right-area.Left+1, func(_, col int) Value { return integer(area.Left + col + 1) })
}

// doubtfulSheet matches a name that has a workbook in it, or could be taken for a number or a cell.
var doubtfulSheet = lazyPattern(`(?i)[\[\]]|^[\d.]|^[a-z]{1,3}\d+$|^(r\d*)?(c\d*)?$`)

func address(c *call) string {
	row, col, form := c.int(0), c.int(1), c.intOr(2, 1)
	fixedRow, fixedCol, a1 := form <= 2, form%2 == 1, c.numOr(3, 1) != 0
	c.require(form >= 1 && form <= 4 && max(row, -row) <= formula.MaxRows && max(col, -col) <= formula.MaxCols, errValue)
	c.require((row >= 1 || !a1 && !fixedRow) && (col >= 1 || !a1 && !fixedCol), errValue)
	part := func(letter, a1Form string, n int, fixed bool) string {
		switch {
		case a1 && fixed:
			return "$" + a1Form
		case a1:
			return a1Form
		case fixed:
			return letter + strconv.Itoa(n)
		case n == 0:
			return letter
		}
		return letter + "[" + strconv.Itoa(n) + "]"
	}
	rowPart, colPart := part("R", strconv.Itoa(row), row, fixedRow), part("C", formula.Column(max(0, col-1)), col, fixedCol)
	if a1 {
		rowPart, colPart = colPart, rowPart
	}
	if !c.given(4) {
		return rowPart + colPart
	}
	sheet := c.str(4)
	if doubtfulSheet().MatchString(sheet) {
		c.unsure("a sheet's name that may need quotes")
	}
	return formula.QuoteSheet(sheet) + "!" + rowPart + colPart
}

func (e *expr) isConstant(x float64) bool {
	return e.kind == constantExpr && e.constant.is <= isOmitted && e.constant.Num == x
}

func givesIndexed(e *expr, several []bool) bool {
	return several[0] && (e.args[1].isConstant(0) || len(e.args) > 2 && e.args[2].isConstant(0))
}

func pickByIndex(c *call) operand {
	o, row, col, area := c.args[0], c.intOr(1, 0), c.intOr(2, 0), c.intOr(3, 1)
	c.check(o.Value)
	c.require(row >= 0 && col >= 0 && area >= 1, errValue)
	c.require(area <= max(1, len(o.ranges())), errRef)
	if o.is == isRanges {
		o = ofRange(o.ranges()[area-1])
	}
	rows, cols := o.shape()
	if len(c.args) == 2 && rows == 1 {
		row, col = 0, row
	} else if len(c.args) == 2 && cols > 1 && o.is == isRange && row != 0 {
		c.fail(errRef)
	}
	c.require(row <= rows && col <= cols, errRef)
	if row > 0 {
		row, rows = row-1, 1
	}
	if col > 0 {
		col, cols = col-1, 1
	}
	if o.size() == rows*cols {
		return o
	}
	return c.part(&o, row, col, rows, cols)
}

func givesOffset(e *expr, several []bool) bool {
	for i := 3; i < 5; i++ {
		if given := i < len(e.args) && !e.args[i].isConstant(0); given && !e.args[i].isConstant(1) || !given && several[0] {
			return true
		}
	}
	return false
}

func offset(c *call) operand {
	o := c.table(0)
	rows, cols := o.shape()
	span := func(start, shift, size, limit int) (first, last int) {
		if x := c.numOr(shift+2, 1); x != 0 && math.Abs(x) < 1 || x < 0 && x != math.Trunc(x) {
			c.unsure("a size that is not whole")
		}
		first, size = start+c.int(shift), c.intOr(shift+2, size)
		last = first + size - int(sign(float64(size)))
		c.require(size != 0 && min(first, last) >= 0 && max(first, last) < limit, errRef)
		return min(first, last), max(first, last)
	}
	moved := Range{Sheet: o.Sheet}
	moved.Top, moved.Bottom = span(o.Top, 1, rows, formula.MaxRows)
	moved.Left, moved.Right = span(o.Left, 2, cols, formula.MaxCols)
	return ofRange(moved)
}

// givesIndirect takes a text with a colon for a range.
func givesIndirect(e *expr, _ []bool) bool {
	for _, arg := range e.args {
		if strings.Contains(arg.constant.Str, ":") || givesIndirect(arg, nil) {
			return true
		}
	}
	return false
}

var r1c1 = lazyPattern(`(?i)^R(\d*|\[-?\d+\])C(\d*|\[-?\d+\])$`)

func indirect(c *call) operand {
	code := strings.TrimRight(c.str(0), " ")
	c.spend(32 + len(code))
	if c.lastOr(1, 1) == 0 {
		code = c.fromR1C1(code)
	}
	tree, err := formula.ParseTree(code)
	c.require(err == nil, errRef)
	switch scope := tree.Token.Scope(); {
	case scope.Book != "":
		c.decline("reads another workbook")
	case tree.Kind == formula.ReferenceNode && scope.Sheet == "":
		return ofRange(Range{c.sheet, tree.Token.Area()})
	case tree.Kind == formula.ReferenceNode:
		sheet, _, ok := c.book.Sheets(scope)
		c.require(ok && scope.Last == "", errRef)
		return ofRange(Range{sheet, tree.Token.Area()})
	case tree.Kind == formula.NameNode || tree.Kind == formula.TableNode:
		e := compileName(tree.Token)
		o := c.defined(e)
		if c.require(o.is == isRange, errRef); e.definition.Formula != nil && c.programs[e.definition.Formula].kind != referenceExpr {
			c.unsure("a name that is not a plain range")
		}
		return o
	case tree.Kind == formula.OperatorNode && strings.Contains(code, ":"):
		c.unsure("a range in parts")
	}
	return of(failure(errRef))
}

// fromR1C1 spells a cell or a range such as R2C[-1] with letters.
func (c *call) fromR1C1(code string) string {
	at := strings.LastIndexByte(code, '!') + 1
	corners := strings.Split(code[at:], ":")
	for i, corner := range corners {
		m := r1c1().FindStringSubmatch(corner)
		if m == nil {
			c.unsure("a reference in R1C1 style that is not to cells")
		}
		place := func(part string, own, limit int) int {
			n := atoi(part) - 1
			if part == "" || part[0] == '[' {
				n = own + atoi(strings.Trim(part, "[]"))
			}
			c.require(n >= 0 && n < limit, errRef)
			return n
		}
		corners[i] = formula.CellAt(place(m[1], c.row, formula.MaxRows), place(m[2], c.col, formula.MaxCols)).String()
	}
	return code[:at] + strings.Join(corners, ":")
}

func spilled(c *call) operand {
	o := c.table(0)
	area, ok, err := c.book.Spill(o.Sheet, o.Top, o.Left)
	c.must(err)
	c.require(ok && o.size() == 1, errRef)
	return ofRange(Range{o.Sheet, area})
}

func trimRange(c *call) operand {
	o, a := c.table(0), c.matrix(0)
	trimRows, trimCols := c.intOr(1, 3), c.intOr(2, 3)
	c.require(min(trimRows, trimCols) >= 0 && max(trimRows, trimCols) <= 3, errValue)
	filled := formula.Area{Top: a.rows, Left: a.cols, Bottom: -1, Right: -1}
	c.spend(len(a.values))
	for i, v := range a.values {
		if v.Kind != formula.Empty {
			filled = filled.Union(formula.CellAt(i/a.cols, i%a.cols))
		}
	}
	if filled.Bottom == a.stored-1 {
		filled.Bottom = a.rows - 1
	}
	c.require(filled.Bottom >= 0, errRef)
	// Bit 1 trims the leading lines, and bit 2 the trailing ones.
	span := func(trim, first, last, size int) (from, n int) {
		if from, n = first*(trim&1), size; trim&2 != 0 {
			n = last + 1
		}
		return from, n - from
	}
	top, rows := span(trimRows, filled.Top, filled.Bottom, a.rows)
	left, cols := span(trimCols, filled.Left, filled.Right, a.cols)
	return c.part(o, top, left, rows, cols)
}
