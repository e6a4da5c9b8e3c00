package splice

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/xuri/excelize/v2"

	"docket/parsers/doc"
	"docket/parsers/format/xlsx"
	"docket/parsers/ooxml"
	"docket/parsers/ooxml/chart"
	"docket/parsers/ops"
	"docket/parsers/sheet/formula"
)

// A span is the cells of one list of a chart's, in its workbook.
type span struct {
	sheet string
	formula.Area
}

func parseSpan(text string) (s span, ok bool) {
	bang := strings.LastIndexByte(text, '!')
	if bang < 0 || strings.ContainsAny(text, "[") || strings.HasPrefix(text, "(") {
		return s, false
	}
	s.sheet = formula.UnquoteSheet(text[:bang])
	s.Area, ok = formula.ParseArea(strings.ReplaceAll(text[bang+1:], "$", ""))
	return s, ok && (s.Top == s.Bottom || s.Left == s.Right) && s.Size() < formula.MaxCols
}

func (s span) String() string {
	text := fmt.Sprintf("%s!$%s$%d", formula.QuoteSheet(s.sheet), formula.Column(s.Left), s.Top+1)
	if !s.Single() {
		text += fmt.Sprintf(":$%s$%d", formula.Column(s.Right), s.Bottom+1)
	}
	return text
}

// sheetCells has the values of some cells, each by the span of it alone.
type sheetCells map[span]doc.Value

// lay puts a list in cells from the start of a span, down or across, and returns their span.
func (cells sheetCells) lay(list chart.Cells, s span, across bool) span {
	for i, text := range list.Values {
		if s.Bottom, s.Right = s.Top+i, s.Left; across {
			s.Bottom, s.Right = s.Top, s.Left+i
		}
		value := doc.Value{Text: text}
		if text == "" {
			value.Kind = doc.EmptyValue
		} else if _, err := strconv.ParseFloat(text, 64); err == nil && list.Format != "" {
			value = doc.Value{Kind: doc.NumberValue, Text: chart.Plain(text)}
		}
		cells[span{s.sheet, formula.CellAt(s.Bottom, s.Right)}] = value
	}
	return s
}

func (cells sheetCells) inOrder() []span {
	return slices.SortedFunc(maps.Keys(cells), func(a, b span) int {
		return cmp.Or(cmp.Compare(a.sheet, b.sheet), cmp.Compare(a.Top, b.Top), cmp.Compare(a.Left, b.Left))
	})
}

// newWorkbook makes the workbook of a new chart, and gives the chart its ranges.
func newWorkbook(made *chart.Draft) ([]byte, error) {
	const sheet = "Sheet1"
	cells := sheetCells{}
	lay := func(list *chart.Cells, row, column int) {
		list.Formula = cells.lay(*list, span{sheet, formula.CellAt(row, column)}, false).String()
	}
	lay(&made.Categories, 1, 0)
	for i := range made.Series {
		lay(&made.Series[i].Name, 0, i+1)
		lay(&made.Series[i].Values, 1, i+1)
	}
	book := excelize.NewFile()
	var err error
	for _, at := range cells.inOrder() {
		if value := cells[at]; value.Kind == doc.NumberValue {
			err = cmp.Or(err, book.SetCellDefault(sheet, at.Area.String(), value.Text))
		} else if value.Kind != doc.EmptyValue {
			err = cmp.Or(err, book.SetCellStr(sheet, at.Area.String(), value.Text))
		}
	}
	if format := made.Categories.Format; format != "" && format != "General" {
		style, failure := book.NewStyle(&excelize.Style{CustomNumFmt: &format})
		err = cmp.Or(err, failure, book.SetColStyle(sheet, "A", style))
	}
	data, failure := book.WriteToBuffer()
	if err = cmp.Or(err, failure, book.Close()); err != nil {
		return nil, err
	}
	return data.Bytes(), nil
}

// updateWorkbook writes new data where a chart's old data is in its workbook, and gives it its ranges. A chart with no workbook keeps its data itself.
func (d *draft) updateWorkbook(name string, old []*ooxml.Node, made *chart.Draft) error {
	link := d.relsOf(name).byID(d.part(name).root.Child("externalData").RelID("id"))
	switch {
	case link == nil:
		return nil
	case link.External:
		return errors.New(`the chart takes its data from another file, which would undo the change: change that file, or delete the chart and insert one`)
	case link.Type != "package":
		return errors.New("the chart keeps its data in an old kind of workbook, which only PowerPoint can change")
	}
	before, after, err := layOut(old, made)
	if err != nil {
		return err
	}
	changed := sheetCells{}
	for at := range before {
		changed[at] = doc.Value{Kind: doc.EmptyValue}
	}
	maps.Copy(changed, after)
	maps.DeleteFunc(changed, func(at span, value doc.Value) bool { was, had := before[at]; return had && was == value })
	if len(changed) == 0 {
		return nil
	}
	data, err := fitTables(d.read(link.Target), before, after)
	if err == nil {
		data, err = setCells(data, changed)
	}
	if err != nil {
		return fmt.Errorf("the chart's workbook cannot be changed: %w", err)
	}
	d.store(link.Target, data)
	return nil
}

// layOut puts each new series in the place of an old one, or in the next row or column.
func layOut(old []*ooxml.Node, made *chart.Draft) (before, after sheetCells, err error) {
	before, after = sheetCells{}, sheetCells{}
	slots, across := make([][3]*span, len(old)), false
	for i, n := range old {
		for k, holder := range holders(n) {
			list := cellsOf(holder)
			s, ok := parseSpan(list.Formula)
			if !ok && (list.Formula != "" || k == 2) || ok && k == 0 && !s.Single() {
				return nil, nil, errors.New("the chart's data is not in plain rows or columns of its workbook, so only PowerPoint can change it")
			} else if ok {
				list.Values = append(list.Values, make([]string, max(0, s.Size()-len(list.Values)))...)
				before.lay(list, s, s.Right > s.Left)
				slots[i][k] = &s
			}
		}
		name, values := slots[i][0], slots[i][2]
		across = across || values.Right > values.Left || values.Single() && name != nil && name.Top == values.Top
	}
	next := func(s *span) *span {
		if s == nil {
			return nil
		} else if across {
			return &span{s.sheet, formula.CellAt(s.Top+1, s.Left)}
		}
		return &span{s.sheet, formula.CellAt(s.Top, s.Left+1)}
	}
	for len(slots) < len(made.Series) {
		last := slices.MaxFunc(slots, func(a, b [3]*span) int { return cmp.Compare(a[2].Top+a[2].Left, b[2].Top+b[2].Left) })
		slots = append(slots, [3]*span{next(last[0]), nil, next(last[2])})
	}
	lay := func(list *chart.Cells, s *span) {
		if s != nil {
			list.Formula = after.lay(*list, *s, across).String()
		}
	}
	lay(&made.Categories, slots[0][1])
	for i := range made.Series {
		lay(&made.Series[i].Name, slots[i][0])
		lay(&made.Series[i].Values, slots[i][2])
	}
	return before, after, nil
}

func (cells sheetCells) bounds() (all formula.Area) {
	first := true
	for at := range cells {
		if first {
			all, first = at.Area, false
		}
		all = all.Union(at.Area)
	}
	return all
}

// fitTables resizes the table that PowerPoint keeps around a chart's data, and names its columns as their headings will be.
func fitTables(data []byte, before, after sheetCells) ([]byte, error) {
	pkg, err := ooxml.Open(data, ooxml.Workbook)
	if err != nil {
		return nil, err
	}
	was, is, sheet, parts := before.bounds(), after.bounds(), after.inOrder()[0].sheet, map[string][]byte{}
	for _, name := range pkg.Parts() {
		if !strings.HasSuffix(pkg.ContentType(name), ".table+xml") {
			continue
		}
		content, err := pkg.Read(name)
		if err != nil {
			return nil, err
		}
		p, err := parsePart(content)
		if err != nil {
			return nil, err
		}
		columns := slices.Collect(p.root.Child("tableColumns").All("tableColumn"))
		if area, _ := formula.ParseArea(p.root.Attr("ref")); area != was || is == was || is.Top != was.Top || is.Left != was.Left || len(columns) == 0 || !p.spliceable() {
			continue
		}
		p.setAttrs(p.root, "ref", is.String())
		p.setAttrs(p.root.Child("autoFilter"), "ref", is.String())
		width, id := is.Right-is.Left+1, 0
		p.setAttrs(p.root.Child("tableColumns"), "count", strconv.Itoa(width))
		p.remove(columns[min(width, len(columns)):]...)
		for _, column := range columns {
			id = max(id, whole(column, "id"))
		}
		for x := len(columns); x < width; x++ {
			heading := cmp.Or(after[span{sheet, formula.CellAt(is.Top, is.Left+x)}].Text, fmt.Sprint("Column", x+1))
			p.AddChild(p.root.Child("tableColumns"), fmt.Sprintf(`<%s id="%d" name="%s"/>`, p.Name(columns[0]), id+x, ooxml.Escape(heading)))
		}
		if parts[name], err = p.Bytes(); err != nil {
			return nil, err
		}
	}
	if len(parts) == 0 {
		return data, nil
	}
	return pkg.Rewrite(parts)
}

func setCells(data []byte, cells sheetCells) ([]byte, error) {
	editor := xlsx.Editor()
	book, err := editor.Parse(data)
	if err != nil {
		return nil, err
	}
	var list []ops.Op
	for _, at := range cells.inOrder() {
		list = append(list, ops.Op{Kind: ops.Write, At: formula.QuoteSheet(at.sheet) + "!" + at.Area.String(), Value: &ops.Value{Value: cells[at]}, Short: true})
	}
	return editor.Apply(ops.Version{Data: data, Doc: book}, list, ops.Job{})
}
