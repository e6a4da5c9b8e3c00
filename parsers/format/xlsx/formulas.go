package xlsx

import (
	"bytes"

	"docket/parsers/sheet/formula"
)

// formulas remembers enough to store a filled formula once.
type formulas struct {
	// shared is by the group's id, and above by column.
	shared map[int]uint32
	above  []uint32
	// arrays has, by column, the latest array formula of several cells that covers it.
	arrays  map[int]uint32
	last    uint32
	scratch []byte
}

func (c *cellReader) readFormula(t token, row int) uint32 {
	var kind, ref, inputs string
	group := -1
	for name, value := range c.attributes(t) {
		switch string(name) {
		case "t":
			kind = "shared"
			if string(value) != kind {
				kind = string(value)
			}
		case "ref":
			ref = string(value)
		case "si":
			group = parseInt(value)
		case "r1":
			inputs = string(value) + inputs
		case "r2":
			inputs += "," + string(value)
		case "ca", "aca": // Programs work out again which formulas are calculated every time.
			c.spell(name, value)
		case "dt2D", "dtr", "del1", "del2", "bx":
			if c.flag(name, value) {
				c.leave(name, 1)
			}
		default:
			c.leaveAttribute(name, value)
		}
	}
	if kind != "array" && kind != "dataTable" || inputs != "" && kind != "dataTable" {
		c.spelling += hash([]byte(kind+ref+inputs)) + uint64(group+1)
	}
	if kind != "" && kind != "normal" && kind != "shared" && kind != "array" && kind != "dataTable" {
		c.leave([]byte("t"), hash([]byte(kind)))
	}
	c.code = c.text(c.code[:0])
	if kind == "dataTable" {
		c.code = []byte("TABLE(" + inputs + ")")
	}
	switch {
	case c.err != nil:
		return 0
	case len(c.code) == 0 && kind == "shared":
		if c.formulas.shared[group] == 0 {
			c.fail("cell %s shares a formula that is not there", formula.CellAt(row, c.col))
		}
		return c.formulas.shared[group]
	case len(c.code) == 0:
		c.spelling++
		return 0
	case kind == "array" || kind == "dataTable":
		area, ok := formula.ParseArea(ref)
		if !ok {
			area = formula.CellAt(row, c.col)
		}
		index := c.add(c.code, row)
		if area.Top != row || area.Left != c.col {
			c.out.cells.Formulas[index].Stated = new(area)
			area = formula.Area{Top: row, Left: c.col, Bottom: min(row+area.Bottom-area.Top, formula.MaxRows-1), Right: min(c.col+area.Right-area.Left, formula.MaxCols-1)}
		}
		c.out.cells.Formulas[index].Array = &area
		c.cover(area, index)
		return index
	}
	index := c.intern(c.code, row)
	if kind == "shared" {
		if c.formulas.shared == nil {
			c.formulas.shared = map[int]uint32{}
		}
		c.formulas.shared[group] = index
	}
	return index
}

func (c *cellReader) cover(area formula.Area, index uint32) {
	if area.Single() {
		return
	}
	if c.formulas.arrays == nil {
		c.formulas.arrays = map[int]uint32{}
	}
	for col := area.Left; col <= min(area.Right, formula.MaxCols-1); col++ {
		c.formulas.arrays[col] = index
		c.uncounted++
	}
}

// arrayAt is the array formula that fills the current cell, or 0. Without it, a cell
// of an array whose results are not stored would pass for an empty one.
func (c *cellReader) arrayAt(row int) uint32 {
	if index := c.formulas.arrays[c.col]; index != 0 && c.out.cells.Formulas[index].Array.Has(row, c.col) {
		return index
	}
	return 0
}

// intern reuses the formula above or before a cell, if filling it gives the same text.
func (c *cellReader) intern(code []byte, row int) uint32 {
	m := &c.formulas
	for len(m.above) <= c.col {
		m.above = append(m.above, 0)
	}
	index := uint32(0)
	for _, candidate := range [2]uint32{m.above[c.col], m.last} {
		if candidate != 0 && index == 0 {
			m.scratch = c.out.cells.Formulas[candidate].Append(m.scratch[:0], row, c.col)
			if bytes.Equal(m.scratch, code) {
				index = candidate
			}
		}
	}
	if index == 0 {
		index = c.add(code, row)
	}
	m.above[c.col], m.last = index, index
	return index
}

func (c *cellReader) add(code []byte, row int) uint32 {
	cells := &c.out.cells
	cells.Formulas = append(cells.Formulas, formula.Parse(string(bytes.TrimPrefix(unescape(code), []byte("="))), row, c.col))
	return uint32(len(cells.Formulas) - 1)
}
