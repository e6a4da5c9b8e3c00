package blockdiff

import (
	"strings"

	"docket/parsers/doc"
	"docket/parsers/ooxml/chart"
	"docket/parsers/shape/blocks"
)

// charts tells how the chart of a figure differs or, if only one version has it, what it shows.
func (c *comparer) charts(p *Pair) {
	var x, y *chart.Chart
	if p.Old != nil {
		x = p.Old.Chart
	}
	if p.New != nil {
		y = p.New.Chart
	}
	switch {
	case x != nil && y != nil && max(x.Cells(), y.Cells()) <= doc.MaxCells:
		told, left := chart.Compare(x, y, c.ledger)
		c.record(p.New, left)
		for _, d := range append(told, chart.CompareData(x, y)...) {
			f := PropChange{Op: d.Op, Name: d.Label, Old: d.Before, New: d.After, Said: d.Detail}
			if len(d.Flags) > 0 {
				f.Flag = d.Flags[0]
			}
			p.PropChanges = append(p.PropChanges, f)
		}
	case x != nil || y != nil:
		c.wholeChart(p, x, doc.OpRemove)
		c.wholeChart(p, y, doc.OpAdd)
	}
}

func (c *comparer) wholeChart(p *Pair, one *chart.Chart, op doc.Op) {
	const mostCells = 200
	if one == nil {
		return
	}
	c.whole(p.Block(), op, one.Rest())
	if one.Cells() > mostCells {
		c.found.add(blocks.Opaque, "the data of a large chart", op, p.Block())
		return
	}
	var rows []string
	for _, row := range one.Rows() {
		rows = append(rows, strings.Join(row, " | "))
	}
	data := blocks.Prop{Name: "data", Value: strings.Join(rows, "; ")}
	if op == doc.OpAdd {
		p.PropChanges = append(p.PropChanges, propChange(op, blocks.Prop{}, data))
	} else {
		p.PropChanges = append(p.PropChanges, propChange(op, data, blocks.Prop{}))
	}
}
