package xlsx

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"docket/parsers/doc"
	"docket/parsers/ooxml"
	"docket/parsers/ops"
	"docket/parsers/prose"
	"docket/parsers/shape/grid"
	"docket/parsers/shape/grid/gridshift"
	"docket/parsers/sheet/formula"
)

const bookSequence = "sheets functionGroups externalReferences definedNames calcPr oleSize customWorkbookViews pivotCaches smartTagPr smartTagTypes webPublishing fileRecoveryPr webPublishObjects extLst"

func checkSheetName(name string) error {
	if formula.Length(name) > 31 || strings.TrimSpace(name) == "" || strings.ContainsAny(name, `:\/?*[]`) || strings.ContainsFunc(name, func(r rune) bool { return r < ' ' }) ||
		strings.Trim(name, "'") != name || strings.EqualFold(name, "History") {
		return fmt.Errorf(`%s cannot name a sheet: Excel takes up to 31 characters, without : \ / ? * [ ] or a ' at either end, and keeps History for itself`, prose.Quote(name))
	}
	return nil
}

// sheetFor settles the draft, and returns the sheet that an operation names, unless the list of sheets may not be changed.
func (d *draft) sheetFor(op ops.Op) (*grid.Sheet, error) {
	if err := cmp.Or(d.permitSheets(op), d.settle()); err != nil {
		return nil, err
	}
	at, err := d.place(op.At)
	if err != nil {
		return nil, err
	}
	return at.Sheet, d.check(op.At, at.Place)
}

func (d *draft) permitSheets(op ops.Op) error {
	if root, _ := d.book.File.Package.Tree(d.book.File.Package.Main()); given(op) && root.Child("workbookProtection").Bool("lockStructure") {
		return errors.New("the workbook is protected, and does not let anyone change its list of sheets. Ask a person to unprotect it")
	}
	return nil
}

func (d *draft) insertSheet(op ops.Op) error {
	name := formula.UnquoteSheet(op.At)
	if err := cmp.Or(d.permitSheets(op), checkSheetName(name)); err != nil && given(op) {
		return err
	} else if d.book.Sheet(name) != nil {
		return fmt.Errorf(`there is a sheet %s already. A new sheet needs a new name in "at"; rows are inserted at %s`, name, gridshift.Locator(d.book.Sheet(name), grid.Rows, 4, 4))
	} else if op.Extend {
		return errors.New(`"extend" is for new rows or columns`)
	}
	err := d.change(func(w *writer) error {
		content := plainSheet
		if op.Like != "" {
			like, err := d.place(op.Like)
			if err != nil || !like.Whole || like.Sheet.Chart {
				return cmp.Or(err, errors.New(`for a new sheet, "like" must be a sheet of cells`))
			}
			content = w.sheetLike(like.Sheet)
		}
		_, id := w.addPart(w.Main(), "worksheet", "worksheets/sheet.xml", sheetType+"worksheet+xml", w.document("worksheet", content))
		w.editTree(w.Main(), func(x treeEditor, root *ooxml.Node) {
			list, last := root.Child("sheets"), 0
			for _, n := range list.Children {
				last = max(last, integer(n.Attr("sheetId")))
			}
			x.AddChild(list, fmt.Sprintf(`<%ssheet name="%s" sheetId="%d"%s/>`, x.Prefix(list), ooxml.Escape(name), last+1, w.relAttr("id", id)))
			if root.Child("bookViews") == nil { // A sheet's view refers to one of the workbook's.
				x.Insert(list.Start, prefixed(x.Prefix(list), "<bookViews><workbookView/></bookViews>"))
			}
		})
		return nil
	})
	if err != nil {
		return err
	}
	s := d.sheet(d.book.Sheet(name))
	if op.Like != "" {
		like, _ := d.place(op.Like)
		area := like.Sheet.All().Area
		for row, line := range like.Sheet.Lines[grid.Rows] {
			if !line.Hidden {
				s.settings[grid.Rows][row] = line
			}
		}
		op.Like = like.Sheet.Locator(area)
		err = d.formatLike(op, place{Place: grid.Place{Sheet: s.Sheet, Area: area}})
	} else {
		s.widenFor(0, op.Rows())
	}
	return cmp.Or(err, d.putRows(&op, s.Sheet, 0, 0, op.Rows()))
}

// widenFor makes columns that have no width of their own wide enough for some values.
func (s *sheetDraft) widenFor(left int, rows [][]ops.Value) {
	const most, margin = 50, 2
	for _, row := range rows {
		for i, v := range row {
			id := s.lines[grid.Columns].ID(left + i)
			line, width := s.line(grid.Columns, id), storedWidth(float64(min(most, formula.Length(v.Text)+margin)))
			if v.Kind != doc.FormulaValue && !s.Lines[grid.Columns][id].Sized && float64(width) > max(s.Usual[grid.Columns]+margin, float64(line.Size)) {
				line.Size, line.Sized = width, true
				s.settings[grid.Columns][id] = line
			}
		}
	}
}

// sheetLike is the content of an empty sheet with another's view, columns and page.
func (w *writer) sheetLike(model *grid.Sheet) (content string) {
	w.editSheet(model.Part, nil, func(_ treeEditor, root *ooxml.Node) {
		for _, n := range root.Children {
			if !slices.Contains(strings.Fields("sheetPr sheetViews sheetFormatPr cols sheetData printOptions pageMargins pageSetup"), n.Name) {
				continue
			}
			for _, inner := range append([]*ooxml.Node{n}, n.Children...) {
				inner.TakeEach("selection", "pivotSelection")
				inner.Attrs = slices.DeleteFunc(inner.Attrs, func(a ooxml.Attr) bool {
					return slices.Contains([]string{"codeName", "filterMode", "tabSelected", "topLeftCell", "hidden", "zeroHeight"}, a.Name)
				})
				if pane := inner.Child("pane"); pane != nil {
					setAttr(pane, "topLeftCell", formula.CellAt(model.Frozen[grid.Rows], model.Frozen[grid.Columns]).String())
				}
			}
			content += spelled(n)
		}
	})
	return content
}

// entryOf finds a sheet in the workbook's list.
func entryOf(root *ooxml.Node, s *grid.Sheet) int {
	return slices.IndexFunc(root.Child("sheets").Children, func(n *ooxml.Node) bool { return ooxml.Unescape(n.Attr("name")) == s.Name })
}

// relist puts the workbook's sheets in another order, given by their old places, and renumbers all that counts them.
// The workbook then opens on the same sheet, unless that is gone or is to be avoided.
func (w *writer) relist(x treeEditor, root *ooxml.Node, places []int, avoid int) {
	list := root.Child("sheets")
	for i, n := range list.Children {
		if i >= len(places) {
			x.ReplaceNode(n, "")
		} else if places[i] != i {
			x.ReplaceNode(n, x.Raw(list.Children[places[i]]))
		}
	}
	relinker{treeEditor: x}.prune(root.Child("definedNames"), func(n *ooxml.Node) bool {
		if n.Attr("localSheetId") == "" {
			return true
		}
		i := slices.Index(places, integer(n.Attr("localSheetId")))
		if i >= 0 {
			x.set(n, "localSheetId", strconv.Itoa(i))
		}
		return i >= 0
	}, true)
	for view := range root.Child("bookViews").All("workbookView") {
		old := max(0, integer(view.Attr("activeTab")))
		active := slices.Index(places, old)
		if active < 0 || old == avoid {
			active = max(0, slices.IndexFunc(places, func(i int) bool {
				return i != avoid && cmp.Or(list.Children[i].Attr("state"), "visible") == "visible"
			}))
		}
		if active != old {
			x.set(view, "activeTab", strconv.Itoa(active))
		}
		if integer(view.Attr("firstSheet")) > active {
			x.set(view, "firstSheet", "")
		}
	}
}

func allPlaces(root *ooxml.Node) (places []int) {
	for i := range root.Child("sheets").Children {
		places = append(places, i)
	}
	return places
}

func (d *draft) keepOneInSight(op ops.Op, s *grid.Sheet) error {
	if given(op) && !slices.ContainsFunc(d.book.Sheets, func(other *grid.Sheet) bool { return other != s && other.Visibility == grid.Visible }) {
		return fmt.Errorf("%s is the only sheet in sight, and a workbook needs one. Insert another first", s.Name)
	}
	return nil
}

// changeSheets moves the references to a sheet that is renamed or, with no name, deleted, and edits the workbook's part.
func (d *draft) changeSheets(s *grid.Sheet, name string, edit func(w *writer, x treeEditor, root *ooxml.Node)) error {
	earlier, w := d.book, d.writer()
	d.moves.Names[s] = name
	if err := d.rearrange(w); err != nil {
		return err
	}
	w.editTree(w.Main(), func(x treeEditor, root *ooxml.Node) { edit(w, x, root) })
	return d.restate(w, earlier, name == "")
}

// restate commits a change to the list of sheets, and brings up to date the results that it alters.
func (d *draft) restate(w *writer, earlier *grid.Book, deleted bool) error {
	err := d.commit(w)
	if d.reset(); err != nil {
		return err
	}
	return d.change(func(w *writer) error { return w.apply(noWrites, earlier, true, deleted) })
}

func (d *draft) deleteSheet(op ops.Op) error {
	s, err := d.sheetFor(op)
	if err != nil {
		return err
	} else if err := cmp.Or(d.keepOneInSight(op, s), permit(op, s, "delete it")); err != nil {
		return err
	}
	_, sliced := d.writer().related("slicerCache")
	_, timed := d.writer().related("timelineCache")
	rels, _ := d.book.File.Package.Rels(s.Part) // They were read when the file was.
	if (sliced || timed) && given(op) && slices.ContainsFunc(rels, func(r ooxml.Rel) bool {
		return slices.Contains([]string{"slicer", "timeline", "pivotTable", "table"}, r.Type)
	}) {
		return fmt.Errorf("slicers may depend on the sheet %s, and only Excel can take those apart", s.Name)
	}
	return d.changeSheets(s, "", func(w *writer, x treeEditor, root *ooxml.Node) {
		i := entryOf(root, s)
		w.relist(x, root, slices.Delete(allPlaces(root), i, i+1), i)
		all, _ := w.Rels(w.Main())
		rel, _ := all.ByID(root.Child("sheets").Children[i].RelID("id"))
		w.Unlink(w.Main(), rel)
	})
}

func (d *draft) renameSheet(op ops.Op) error {
	s, err := d.sheetFor(op)
	if err != nil || s.Name == op.Name {
		return err
	} else if other := d.book.Sheet(op.Name); other != nil && other != s {
		return fmt.Errorf("there is a sheet %s already", other.Name)
	} else if err := checkSheetName(op.Name); err != nil && given(op) {
		return err
	}
	return d.changeSheets(s, op.Name, func(_ *writer, x treeEditor, root *ooxml.Node) {
		x.set(root.Child("sheets").Children[entryOf(root, s)], "name", op.Name)
	})
}

func (d *draft) moveSheet(op ops.Op) error {
	s, err := d.sheetFor(op)
	if err != nil {
		return err
	}
	to, err := d.place(op.To)
	if err != nil || !to.Whole {
		return cmp.Or(err, doc.BadLocator(op.To, formula.QuoteSheet(to.Sheet.Name)+": the sheet whose position is taken"))
	}
	w := d.writer()
	w.editTree(w.Main(), func(x treeEditor, root *ooxml.Node) {
		i := entryOf(root, s)
		w.relist(x, root, slices.Insert(slices.Delete(allPlaces(root), i, i+1), entryOf(root, to.Sheet), i), gridshift.None)
	})
	return d.restate(w, d.book, false)
}

func (d *draft) hideSheet(op ops.Op) error {
	s, err := d.sheetFor(op)
	if err != nil {
		return err
	}
	wanted := grid.Visible
	if op.Copy != nil {
		from, _ := placeIn(op.Copy.Doc.(*grid.Book), op.Copy.Locator) // Carry spelled it.
		wanted = from.Sheet.Visibility
	} else if *op.Hidden {
		wanted, err = max(grid.Hidden, s.Visibility), d.keepOneInSight(op, s)
	}
	if err != nil || wanted == s.Visibility {
		return err
	}
	return d.change(func(w *writer) error {
		w.editTree(w.Main(), func(x treeEditor, root *ooxml.Node) {
			i := entryOf(root, s)
			x.set(root.Child("sheets").Children[i], "state", [...]string{"", "hidden", "veryHidden"}[wanted])
			if wanted != grid.Visible {
				w.relist(x, root, allPlaces(root), i)
			}
		})
		// A hidden sheet that stays selected is changed by whatever a person then types on another.
		w.editSheet(s.Part, nil, func(x treeEditor, root *ooxml.Node) { x.set(root.Child("sheetViews", "sheetView"), "tabSelected", "") })
		return nil
	})
}

// A newName is a defined name, with its formula as it was at a time.
type newName struct {
	name, code string
	time       int
}

func (d *draft) nameRange(op ops.Op, at place) error {
	if err := d.checkName(op.Name, grid.WhatName); err != nil {
		return err
	}
	d.names = append(d.names, newName{op.Name, reference(at), d.moves.Time()})
	return d.check(op.At, at.Place)
}

func (d *draft) define(op ops.Op) error {
	d.names = append(d.names, newName{op.Name, op.Text[0], d.moves.Time()})
	return nil
}

// checkName refuses a name for a range or a table. That of a range may be given again, to other cells.
func (d *draft) checkName(name, what string) error {
	if !gridshift.IsName(name) || formula.Length(name) > 255 || strings.HasPrefix(strings.ToLower(name), "_xl") {
		return fmt.Errorf("%s cannot be a name: start with a letter, use only letters, digits, _ and dots, and do not spell a cell's address, as in Sales_2026", prose.Quote(name))
	} else if old, taken := d.book.Definitions()[grid.NameKey{Sheet: grid.AnySheet, Name: strings.ToUpper(name)}]; taken && (old.What != what || what == grid.WhatTable) {
		return fmt.Errorf("the workbook has a %s %s already", old.What, old.Name)
	}
	return nil
}

// reference spells a place for a name or a chart.
func reference(at place) string {
	address := at.Area.String()
	if at.lines {
		first, last := gridshift.Span(at.Area, at.direction)
		address = gridshift.Address(at.direction, first, last)
	}
	return gridshift.Quote(at.Sheet.Name) + "!" + absoluteRange(address)
}

func (d *draft) writeNames(w *writer) {
	if len(d.names) == 0 {
		return
	}
	w.editTree(w.Main(), func(x treeEditor, root *ooxml.Node) {
		list, added, done := root.Child("definedNames"), "", map[string]bool{}
		old := map[string]*ooxml.Node{}
		for n := range list.All("definedName") {
			if n.Attr("localSheetId") == "" {
				old[strings.ToUpper(n.Attr("name"))] = n
			}
		}
		for _, name := range slices.Backward(d.names) {
			key := strings.ToUpper(name.name)
			code, _ := d.moves.Formula(name.code, gridshift.Site{Since: name.time})
			if !done[key] && old[key] != nil {
				x.setText(old[key], code)
			} else if !done[key] {
				added = fmt.Sprintf(`<definedName name="%s">%s</definedName>`, escapeAttr(name.name), escapeText(code)) + added
			}
			done[key] = true
		}
		if list != nil {
			x.AddChild(list, prefixed(x.Prefix(root), added))
		} else {
			x.AddChild(root, prefixed(x.Prefix(root), "<definedNames>"+added+"</definedNames>"), after("definedNames", bookSequence)...)
		}
	})
}
