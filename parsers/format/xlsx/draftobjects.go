package xlsx

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"image"
	_ "image/gif" // These are the pictures that every program shows.
	_ "image/jpeg"
	_ "image/png"
	"slices"
	"strconv"
	"strings"

	"docket/parsers/doc"
	"docket/parsers/ooxml"
	"docket/parsers/ooxml/drawingml"
	"docket/parsers/ops"
	"docket/parsers/prose"
	"docket/parsers/shape/grid"
	"docket/parsers/sheet/formula"
)

const pointsPerCentimetre = 72 / 2.54

// objectKinds are the kinds of feature that a locator such as PL!chart:1 can name.
var objectKinds = map[string]string{"chart": grid.WhatChart, "picture": grid.WhatImage, "shape": grid.WhatShape}

func namesObject(locator string) bool {
	kind, n, _ := strings.Cut(locator[strings.LastIndexByte(locator, '!')+1:], ":")
	return objectKinds[kind] != "" && n != ""
}

// An object is something that floats over a sheet, with its place among all that do.
type object struct {
	*grid.Feature
	sheet   *grid.Sheet
	drawing string
}

// object settles the draft, and finds what an operation names.
func (d *draft) object(op ops.Op) (o object, err error) {
	if err := d.settle(); err != nil {
		return o, err
	}
	cut := strings.LastIndexByte(op.At, '!')
	at, err := d.place(op.At[:max(0, cut)])
	if cut < 0 {
		return o, doc.BadLocator(op.At, formula.QuoteSheet(d.book.Sheets[0].Name)+"!"+op.At)
	} else if err != nil {
		return o, err
	}
	kind, n, _ := strings.Cut(op.At[cut+1:], ":")
	rels, _ := d.book.File.Package.Rels(at.Sheet.Part) // They were read when the file was.
	drawing, _ := rels.First("drawing")
	count := 0
	for i, f := range at.Sheet.Features {
		if f.What != objectKinds[kind] {
			continue
		} else if count++; strconv.Itoa(count) != n {
			continue
		} else if d.job.Withholds(doc.Record{Labels: []string{"hidden"}}) && (f.Hidden || at.Sheet.Visibility != grid.Visible) {
			return o, fmt.Errorf("%s %w", op.At, ops.ErrWithheld)
		}
		return object{&at.Sheet.Features[i], at.Sheet, drawing.Target}, permit(op, at.Sheet, "change charts or pictures")
	}
	return o, doc.NoPlace(op.At, "the sheet has "+prose.Count(count, kind))
}

// objectsIn counts what the reader makes a feature of, in an anchor or a group.
func objectsIn(n *ooxml.Node) (count int) {
	for _, child := range n.Children {
		if child.Name == "grpSp" {
			count += objectsIn(child)
		} else if slices.Contains([]string{"sp", "cxnSp", "pic", "graphicFrame"}, child.Name) {
			count++
		}
	}
	return count
}

// changeAnchor edits the anchor that holds an object, and nothing else.
func (d *draft) changeAnchor(op ops.Op, edit func(w *writer, o object, x treeEditor, anchor *ooxml.Node) error) error {
	o, err := d.object(op)
	if err != nil {
		return err
	} else if o.sheet.Chart {
		return fmt.Errorf("%s fills its sheet: name the sheet itself", op.At)
	}
	return d.change(func(w *writer) error {
		err := fmt.Errorf("%s is in a group, or is of a kind that only Excel can move or delete", op.At)
		w.editTree(o.drawing, func(x treeEditor, root *ooxml.Node) {
			before := 0
			for _, anchor := range root.Children {
				if before == int(o.Rank) && objectsIn(anchor) == 1 && anchor.Requires == "" && len(anchor.Unread) == 0 {
					err = edit(w, o, x, anchor)
				}
				before += objectsIn(anchor)
			}
		})
		return err
	})
}

func (d *draft) deleteObject(op ops.Op) error {
	return d.changeAnchor(op, func(w *writer, o object, x treeEditor, anchor *ooxml.Node) error {
		x.ReplaceNode(anchor, "")
		rels, _ := w.Rels(o.drawing) // They were read when the file was.
		for _, rel := range rels {
			if id := `"` + rel.ID + `"`; strings.Contains(x.Raw(anchor), id) && strings.Count(x.Raw(anchor), id) == bytes.Count(x.Source(), []byte(id)) {
				w.Unlink(o.drawing, rel)
			}
		}
		return nil
	})
}

func (d *draft) placeObject(op ops.Op) error {
	if op.Box == nil || op.Look != (ops.Look{Box: op.Box}) {
		return fmt.Errorf(`%s takes only "box", such as "H2:N16"`, op.At)
	}
	return d.changeAnchor(op, func(_ *writer, o object, x treeEditor, anchor *ooxml.Node) error {
		box, err := boxOn(o.sheet, op.Box, *o.Box, true)
		content, follows := prefixed(x.Prefix(anchor), corners(o.sheet, box)), cmp.Or(anchor.Attr("editAs"), strings.TrimSuffix(anchor.Name, "Anchor"))
		for _, n := range anchor.Children {
			if !slices.Contains([]string{"from", "to", "pos", "ext"}, n.Name) {
				content += x.Raw(n)
			}
		}
		x.ReplaceNode(anchor, strings.ReplaceAll(x.filled(anchor, content, "editAs", follows), anchor.Name, "twoCellAnchor"))
		return err
	})
}

// boxOn changes a box as an operation asks. With free, one side may change without the other.
func boxOn(s *grid.Sheet, asked *ops.Box, box grid.Box, free bool) (grid.Box, error) {
	if asked == nil {
		return box, nil
	} else if asked.Range != "" {
		area, ok := formula.ParseArea(asked.Range[strings.LastIndexByte(asked.Range, '!')+1:])
		if !ok || area.Bottom >= formula.MaxRows-1 || area.Right >= formula.MaxCols-1 {
			return box, errors.New(`"box" must be a range such as "H2:N16"`)
		} else if !area.Single() {
			return boxOver(s, area), nil
		}
		return sized(s, [2]float64{s.Edge(grid.Rows, area.Top), s.Edge(grid.Columns, area.Left)}, [2]float64{box.Size(grid.Rows), box.Size(grid.Columns)}), nil
	}
	var start, size [2]float64
	lengths := [2]*float64{asked.Height, asked.Width}
	for direction, from := range [2]*float64{asked.Y, asked.X} {
		start[direction], size[direction] = box.From[direction].Points, box.Size(direction)
		if from != nil {
			start[direction] = max(0, *from*pointsPerCentimetre)
		}
		if other := lengths[1-direction]; lengths[direction] != nil {
			size[direction] = *lengths[direction] * pointsPerCentimetre
		} else if other != nil && !free {
			size[direction] *= *other * pointsPerCentimetre / box.Size(1-direction)
		}
	}
	return sized(s, start, size), nil
}

func sized(s *grid.Sheet, start, size [2]float64) (box grid.Box) {
	for direction := range start {
		box.From[direction], box.To[direction] = s.Locate(direction, start[direction]), s.Locate(direction, start[direction]+size[direction])
	}
	return box
}

func boxOver(s *grid.Sheet, a formula.Area) grid.Box {
	return grid.Box{From: [2]grid.Position{s.Within(grid.Rows, a.Top, 0), s.Within(grid.Columns, a.Left, 0)}, To: [2]grid.Position{s.Within(grid.Rows, a.Bottom+1, 0), s.Within(grid.Columns, a.Right+1, 0)}}
}

func corners(s *grid.Sheet, box grid.Box) string {
	corner := func(name string, at [2]grid.Position) string {
		offset := func(direction int) int {
			return int(max(0, at[direction].Points-s.Edge(direction, at[direction].Line)) * drawingml.PerPoint)
		}
		return fmt.Sprintf("<%s><col>%d</col><colOff>%d</colOff><row>%d</row><rowOff>%d</rowOff></%[1]s>", name, at[grid.Columns].Line, offset(grid.Columns), at[grid.Rows].Line, offset(grid.Rows))
	}
	return corner("from", box.From) + corner("to", box.To)
}

// freeBox is one of a size at a place or, on a whole sheet, beside its cells and under what floats there.
func freeBox(at place, size [2]float64) grid.Box {
	const gap = 15
	s := at.Sheet
	if !at.Whole && !at.lines && !at.Area.Single() {
		return boxOver(s, at.Area)
	} else if !at.Whole {
		return sized(s, [2]float64{s.Edge(grid.Rows, at.Area.Top), s.Edge(grid.Columns, at.Area.Left)}, size)
	}
	start := [2]float64{s.Edge(grid.Rows, 1), s.Edge(grid.Columns, min(s.Width()+1, formula.MaxCols-20))}
	for _, f := range s.Features {
		if f.Box != nil && f.Box.To[grid.Columns].Points > start[grid.Columns] {
			start[grid.Rows] = max(start[grid.Rows], f.Box.To[grid.Rows].Points+gap)
		}
	}
	return sized(s, start, size)
}

func (d *draft) insertObject(op ops.Op) error {
	if err := d.settle(); err != nil {
		return err
	}
	at, err := d.place(op.At)
	switch {
	case err != nil:
		return err
	case at.Sheet.Chart:
		return doc.NoPlace(op.At, "its sheet holds a chart, and nothing else")
	case op.What == ops.WhatCode || op.What == ops.WhatMarkdown:
		return errors.New(`in a workbook "what" is text, picture, table or chart`)
	case op.Like != "" && op.What == ops.WhatText:
		return errors.New(`a text box in a workbook takes no "like"`)
	}
	if err := permit(op, at.Sheet, "add a "+op.What); err != nil {
		return err
	} else if op.What == ops.WhatTable {
		return d.insertTable(op, at)
	}
	size, describe, err := d.newObject(op)
	if err != nil {
		return err
	}
	box := freeBox(at, size)
	if op.What == ops.WhatPicture && op.Box != nil && op.Box.Range == "" {
		box = sized(at.Sheet, [2]float64{box.From[grid.Rows].Points, box.From[grid.Columns].Points}, size)
	}
	if box, err = boxOn(at.Sheet, op.Box, box, op.What != ops.WhatPicture); err != nil {
		return err
	} else if op.What == ops.WhatPicture && (op.Box == nil || op.Box.Range != "") { // A picture fits its range, and keeps its shape.
		scale := min(box.Size(grid.Rows)/size[grid.Rows], box.Size(grid.Columns)/size[grid.Columns])
		box = sized(at.Sheet, [2]float64{box.From[grid.Rows].Points, box.From[grid.Columns].Points}, [2]float64{scale * size[grid.Rows], scale * size[grid.Columns]})
	}
	return d.change(func(w *writer) error {
		drawing := w.drawingOf(at.Sheet)
		w.editTree(drawing, func(x treeEditor, root *ooxml.Node) {
			id := 1
			for n := range root.Find("cNvPr") {
				id = max(id, integer(n.Attr("id")))
			}
			identity := fmt.Sprintf(`<cNvPr id="%d" name="%s %d"%s/>`, id+1, prose.Capital(op.What), id, map[bool]string{true: ` descr="` + ooxml.Escape(op.Name) + `"`}[op.Name != ""])
			frame := fmt.Sprintf(`<a:off x="%.0f" y="%.0f"/><a:ext cx="%.0f" cy="%.0f"/>`, box.From[grid.Columns].Points*drawingml.PerPoint, box.From[grid.Rows].Points*drawingml.PerPoint,
				box.Size(grid.Columns)*drawingml.PerPoint, box.Size(grid.Rows)*drawingml.PerPoint)
			x.AddChild(root, prefixed(x.Prefix(root), fmt.Sprintf(`<twoCellAnchor xmlns:a="%s" editAs="oneCell">%s%s<clientData/></twoCellAnchor>`,
				w.space("drawingml/main"), corners(at.Sheet, box), describe(w, drawing, identity, frame))), "extLst")
		})
		return nil
	})
}

// newObject returns the height and width that suit a new chart, picture or text box, and a function that spells it and adds its parts.
func (d *draft) newObject(op ops.Op) (size [2]float64, describe func(w *writer, drawing, identity, frame string) string, err error) {
	const rectangle = `<a:prstGeom prst="rect"><a:avLst/></a:prstGeom>`
	switch op.What {
	case ops.WhatChart:
		xml, err := d.newChart(op)
		return [2]float64{216, 360}, func(w *writer, drawing, identity, frame string) string {
			part, id := w.addPart(drawing, "chart", "charts/chart.xml", officeType+"drawingml.chart+xml", xml)
			w.Err = cmp.Or(w.Err, d.plot(w, part, op))
			return fmt.Sprintf(`<graphicFrame macro=""><nvGraphicFramePr>%s<cNvGraphicFramePr/></nvGraphicFramePr><xfrm>%s</xfrm><a:graphic><a:graphicData uri="%s"><c:chart xmlns:c="%[3]s"%s/></a:graphicData></a:graphic></graphicFrame>`,
				identity, frame, w.space("drawingml/chart"), w.relAttr("id", id))
		}, err
	case ops.WhatPicture:
		const pointsPerPixel, largest = 0.75, 480
		picture, kind, err := image.DecodeConfig(bytes.NewReader(op.Source.Data))
		if err != nil || picture.Width*picture.Height == 0 || !slices.Contains([]string{"png", "jpeg", "gif"}, kind) {
			return size, nil, fmt.Errorf("%s is not a PNG, JPEG or GIF picture", op.Source.Path)
		}
		scale := min(pointsPerPixel, largest/float64(max(picture.Width, picture.Height)))
		return [2]float64{scale * float64(picture.Height), scale * float64(picture.Width)}, func(w *writer, drawing, identity, frame string) string {
			_, id := w.addPart(drawing, "image", "media/image."+kind, "image/"+kind, string(op.Source.Data))
			return fmt.Sprintf(`<pic><nvPicPr>%s<cNvPicPr><a:picLocks noChangeAspect="1"/></cNvPicPr></nvPicPr><blipFill><a:blip%s/><a:stretch><a:fillRect/></a:stretch></blipFill><spPr><a:xfrm>%s</a:xfrm>%s</spPr></pic>`,
				identity, w.relAttr("embed", id), frame, rectangle)
		}, nil
	}
	const perLine, lineHeight = 40, 15
	paragraphs, lines := "", 1
	for text := range strings.SplitSeq(strings.Join(op.Text, "\n"), "\n") {
		paragraphs, lines = paragraphs+`<a:p><a:r><a:rPr sz="1100"><a:latin typeface="`+escapeAttr(cmp.Or(d.book.Style(0).Font.Name, "Calibri"))+`"/></a:rPr><a:t>`+ooxml.Escape(text)+"</a:t></a:r></a:p>", lines+1+formula.Length(text)/perLine
	}
	return [2]float64{float64(lines * lineHeight), 240}, func(_ *writer, _, identity, frame string) string {
		return fmt.Sprintf(`<sp macro="" textlink=""><nvSpPr>%s<cNvSpPr txBox="1"/></nvSpPr><spPr><a:xfrm>%s</a:xfrm>%s%s<a:ln w="9525">%s</a:ln></spPr><txBody><a:bodyPr wrap="square"/><a:lstStyle/>%s</txBody></sp>`,
			identity, frame, rectangle, solid("FFFFFF"), solid("BFBFBF"), paragraphs)
	}, nil
}

func solid(rgb string) string { return `<a:solidFill><a:srgbClr val="` + rgb + `"/></a:solidFill>` }

// drawingOf returns the part with what floats over a sheet, and adds one if need be.
func (w *writer) drawingOf(s *grid.Sheet) string {
	rels, _ := w.Rels(s.Part) // They were read when the file was.
	if rel, ok := rels.First("drawing"); ok {
		return rel.Target
	}
	part, id := w.addPart(s.Part, "drawing", "drawings/drawing.xml", officeType+"drawing+xml", declaration+`<xdr:wsDr xmlns:xdr="`+w.space("drawingml/spreadsheetDrawing")+`"/>`)
	w.editSheet(s.Part, nil, func(x treeEditor, root *ooxml.Node) { x.addToSheet(root, "drawing", w.relAttr("id", id), "") })
	return part
}

// insertTable makes one of Excel's tables, whose first row of values is its headings.
func (d *draft) insertTable(op ops.Op, at place) error {
	rows, s := slices.Clone(op.Rows()), at.Sheet
	if op.Box != nil {
		return errors.New(`a table in a workbook takes no "box": name its top left cell in "at"`)
	} else if at.Whole && s.Count() > 0 {
		at.Area.Top = s.Height() + 1
	}
	area := formula.Area{Top: at.Area.Top, Left: at.Area.Left, Bottom: at.Area.Top + max(1, len(rows)-1), Right: at.Area.Left + widest(rows) - 1}
	if other, taken := d.sheet(s).blocks.Meets(area); taken || s.CountIn(area) > 0 {
		return fmt.Errorf("the table needs %s, and %s is in use. Insert rows first, or name empty cells", s.Locator(area), map[bool]formula.Area{true: other, false: area}[taken])
	}
	columns, seen := "", map[string]bool{}
	rows[0] = slices.Concat(rows[0], make([]ops.Value, widest(rows)-len(rows[0])))
	for i, v := range rows[0] {
		if v.Text == "" || v.Kind == doc.FormulaValue || seen[strings.ToLower(v.Text)] || formula.Length(v.Text) > 255 {
			return fmt.Errorf("the first row of a table has its headings, and the one of column %d must be a short text that no other has", i+1)
		}
		rows[0][i].Kind, seen[strings.ToLower(v.Text)] = doc.TextValue, true
		columns += fmt.Sprintf(`<tableColumn id="%d" name="%s"/>`, i+1, strings.ReplaceAll(ooxml.Escape(v.Text), "&#10;", "_x000a_"))
	}
	id, style := 1, `<tableStyleInfo name="TableStyleMedium2" showFirstColumn="0" showLastColumn="0" showRowStripes="1" showColumnStripes="0"/>`
	like, err := d.place(op.Like)
	if op.Like != "" && (err != nil || like.Sheet.TableAt(like.Area.Top, like.Area.Left) == nil) {
		return cmp.Or(err, errors.New(`for a table, "like" must be a cell of another table`))
	}
	for _, def := range d.book.Definitions() {
		if root, _ := d.book.File.Package.Tree(def.Part); def.Table != nil {
			if id = max(id, integer(root.Attr("id"))+1); op.Like != "" && def.Feature == like.Sheet.TableAt(like.Area.Top, like.Area.Left) {
				style = spelled(root.Child("tableStyleInfo"))
			}
		}
	}
	name := op.Name
	for n := id; op.Name == "" && d.checkName(name, grid.WhatTable) != nil; n++ {
		name = fmt.Sprint("Table", n)
	}
	if err := d.checkName(name, grid.WhatTable); err != nil {
		return err
	} else if area.Bottom >= formula.MaxRows || area.Right >= formula.MaxCols {
		return doc.NoPlace(s.Locator(area), "it is past the edge of a sheet")
	}
	err = d.change(func(w *writer) error {
		_, rel := w.addPart(s.Part, "table", "tables/table.xml", sheetType+"table+xml", fmt.Sprintf(
			`%s<table xmlns="%s" id="%d" name="%s" displayName="%[4]s" ref="%s" totalsRowShown="0"><autoFilter ref="%[5]s"/><tableColumns count="%d">%s</tableColumns>%s</table>`,
			declaration, w.space("spreadsheetml/main"), id, escapeAttr(name), area, len(rows[0]), columns, style))
		w.editSheet(s.Part, nil, func(x treeEditor, root *ooxml.Node) {
			entry := "<tablePart" + w.relAttr("id", rel) + "/>"
			if list := root.Child("tableParts"); list != nil {
				x.set(list, "count", strconv.Itoa(len(list.Children)+1))
				x.AddChild(list, prefixed(x.Prefix(list), entry))
			} else {
				x.addToSheet(root, "tableParts", ` count="1"`, entry)
			}
		})
		return nil
	})
	if s = d.book.Sheets[s.Index]; err == nil && s.CountIn(formula.Area{Left: area.Left, Right: area.Right, Bottom: s.Height()}) == 0 {
		d.sheet(s).widenFor(area.Left, rows)
	}
	return cmp.Or(err, d.putRows(&op, s, area.Top, area.Left, rows))
}
