package xlsx

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"docket/parsers/ooxml"
	"docket/parsers/shape/grid"
	"docket/parsers/shape/grid/gridshift"
	"docket/parsers/sheet/formula"
)

// rearrange writes the pending changes to rows, columns, sheets' names and styles, and moves every reference with them.
func (d *draft) rearrange(w *writer) error {
	for _, sheet := range d.book.Sheets {
		if name, renamed := d.moves.Names[sheet]; renamed && name == "" {
			continue
		}
		s := d.sheets[sheet]
		own := d.moves.Shifted(sheet) || s != nil && len(s.styles)+len(s.settings[grid.Rows])+len(s.settings[grid.Columns]) > 0
		if !own && !d.moves.Changed() {
			continue
		}
		formulas := d.moves.Shifted(sheet) || d.moves.Changed() && slices.ContainsFunc(sheet.Formulas[1:], d.readsChanged)
		features := len(d.moves.Stretched) > 0 || slices.ContainsFunc(sheet.Features, func(f grid.Feature) bool { return slices.ContainsFunc(f.Formulas, d.readsChanged) })
		if own || formulas || features {
			d.rearrangeSheet(w, d.sheet(sheet), own, formulas)
		}
		if d.moves.Changed() {
			d.relinkRelated(w, sheet)
		}
	}
	if d.moves.Changed() {
		d.relinkWorkbook(w)
		w.dropCalcChain()
	}
	return w.Err
}

// readsChanged reports whether a formula may read a sheet, other than its own, that was changed.
func (d *draft) readsChanged(f *formula.Formula) bool {
	return len(f.Names) > 0 || len(d.moves.Names) > 0 && strings.Contains(f.Source(), "!") || slices.ContainsFunc(f.Refs, func(r formula.Ref) bool {
		return r.Scope != nil && slices.ContainsFunc(d.book.Sheets[0].SheetsOf(*r.Scope), d.moves.Shifted)
	})
}

// editSheet changes a sheet's part: its cells as bytes, if rows is not nil, and then all else as a tree.
func (w *writer) editSheet(part string, rows func(out, cells []byte, prefix string) []byte, change func(x treeEditor, root *ooxml.Node)) {
	fail := func(err error) { w.Err = cmp.Or(w.Err, fmt.Errorf("its part %s cannot be changed: %w", part, err)) }
	data, err := w.content(part)
	head, cells, tail, prefix, other := splitSheet(data)
	x := treeEditor{ooxml.NewSplicer(slices.Concat(head, tail))}
	if err = cmp.Or(err, other, x.Check()); err != nil {
		fail(err)
		return
	}
	root, err := ooxml.ParseXML(x.Source())
	if err != nil {
		fail(err)
		return
	}
	rewritten := cells
	if rows != nil && tail != nil {
		rewritten = rows(make([]byte, 0, len(cells)+len(cells)/16), cells, prefix)
	}
	if change(x, root); !x.Changed() && bytes.Equal(cells, rewritten) {
		return
	}
	x.Insert(len(head), "\x00") // No XML holds this, so it marks where the cells go.
	rest, err := x.Bytes()
	if err != nil {
		fail(err)
		return
	}
	head, tail, _ = bytes.Cut(rest, []byte{0})
	w.Changed[part] = bytes.Join([][]byte{head, rewritten, tail}, nil)
}

func (d *draft) rearrangeSheet(w *writer, s *sheetDraft, own, formulas bool) {
	r := &rowRewriter{sheetDraft: s, moves: d.moves, formulas: formulas}
	w.editSheet(s.Part, func(out, cells []byte, prefix string) []byte {
		if !own && !formulas {
			return cells
		}
		r.out, r.prefix = out, prefix
		r.rewrite(cells)
		return r.out
	}, func(x treeEditor, root *ooxml.Node) {
		if own {
			x.set(root.Child("dimension"), "ref", cmp.Or(r.extent, &formula.Area{}).String())
		}
		if s.lines[grid.Columns].Changed() || len(s.settings[grid.Columns]) > 0 {
			s.rewriteColumns(x, root)
		}
		if d.moves.Changed() {
			relinker{x, w, d.moves, s.Sheet, s.Part}.children(root)
		}
	})
}

// rewriteColumns writes the list of columns' settings anew, with neighbours that are alike as one entry.
func (s *sheetDraft) rewriteColumns(x treeEditor, root *ooxml.Node) {
	old, plain := make([][]byte, formula.MaxCols), []byte("<"+x.Prefix(root)+`col min="0" max="0"/>`)
	for list := range root.All("cols") {
		for n := range list.All("col") {
			tag := withAttrs([]byte(strings.TrimRight(string(x.tag(n)), "/>")+"/>"), "min", "0", "max", "0")
			for i := max(1, integer(n.Attr("min"))); i <= min(integer(n.Attr("max")), formula.MaxCols); i++ {
				old[i-1] = tag
			}
		}
		x.ReplaceNode(list, "")
	}
	var all, previous []byte
	for col, first := 0, 0; col <= formula.MaxCols; col++ {
		var tag []byte
		if col < formula.MaxCols {
			id := s.lines[grid.Columns].ID(col)
			model := min(s.model(grid.Columns, id), formula.MaxCols-1)
			if model >= 0 {
				tag = old[model]
			}
			if line, changed := s.settings[grid.Columns][id]; changed && line != s.Lines[grid.Columns][model] {
				if tag == nil {
					tag = plain
				}
				tag = withAttrs(tag, lineAttrs(grid.Columns, s.Lines[grid.Columns][model], line)...)
				if len(attrOf(tag, "width")) == 0 { // Excel takes a column with no width for hidden.
					tag = withAttrs(tag, "width", spell(s.Usual[grid.Columns]))
				}
			}
		}
		if !bytes.Equal(tag, previous) {
			if previous != nil {
				all = append(all, withAttrs(previous, "min", strconv.Itoa(first+1), "max", strconv.Itoa(col))...)
			}
			previous, first = tag, col
		}
	}
	if all != nil {
		x.AddChild(root, fmt.Sprintf("<%scols>%s</%[1]scols>", x.Prefix(root), all), "sheetData")
	}
}

// relinkRelated moves the references in the parts that belong to a sheet.
func (d *draft) relinkRelated(w *writer, sheet *grid.Sheet) {
	relink := func(part string) {
		w.editTree(part, func(x treeEditor, root *ooxml.Node) { relinker{x, w, d.moves, sheet, part}.element(root) })
	}
	rels, _ := w.Rels(sheet.Part) // They were read when the file was.
	for _, rel := range rels {
		switch {
		case rel.External:
		case rel.Type == "table":
			d.relinkTable(w, sheet, rel)
		case rel.Type == "vmlDrawing":
			w.relinkNotes(rel.Target, d.moves, sheet)
		case rel.Type == "drawing":
			relink(rel.Target)
			charts, _ := w.Rels(rel.Target)
			for _, chart := range charts {
				if (chart.Type == "chart" || chart.Type == "chartEx") && !chart.External {
					w.editTree(chart.Target, func(x treeEditor, root *ooxml.Node) { relinker{x, w, d.moves, sheet, chart.Target}.chart(root) })
				}
			}
		case rel.Type == "ctrlProp", d.moves.Shifted(sheet) && slices.Contains([]string{"comments", "threadedComment", "pivotTable"}, rel.Type):
			relink(rel.Target)
		}
	}
}

func (d *draft) relinkWorkbook(w *writer) {
	w.editTree(w.Main(), func(x treeEditor, root *ooxml.Node) {
		relinker{x, w, d.moves, nil, w.Main()}.prune(root.Child("definedNames"), func(n *ooxml.Node) bool {
			name := n.Attr("name")
			site := gridshift.Site{What: grid.WhatName, Floating: !strings.HasPrefix(name, "_xlnm.")}
			if name == "_xlnm._FilterDatabase" {
				site.What = grid.WhatFilter
			}
			code, _ := d.moves.Formula(n.Text, site)
			if !site.Floating && code != n.Text {
				// What is printed, or filtered, is simply less.
				ranges := slices.DeleteFunc(strings.Split(code, ","), func(r string) bool { return strings.HasSuffix(r, gridshift.RefError) })
				if code = strings.Join(ranges, ","); code == "" {
					return false
				}
			}
			x.setText(n, code)
			return true
		}, true)
	})
	rels, _ := w.Rels(w.Main()) // They were read when the file was.
	for _, rel := range rels {
		if rel.Type == "pivotCacheDefinition" && !rel.External {
			w.editTree(rel.Target, func(x treeEditor, root *ooxml.Node) {
				relinker{x, w, d.moves, nil, rel.Target}.element(cmp.Or(root.Child("cacheSource"), &ooxml.Node{}))
			})
		}
	}
}
