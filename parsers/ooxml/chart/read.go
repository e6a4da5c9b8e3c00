package chart

import (
	"slices"
	"strings"

	"docket/parsers/ooxml"
	"docket/parsers/ooxml/account"
	"docket/parsers/ooxml/drawingml"
)

// A Source accounts for the ranges of a chart that keeps its own data, and for the workbook that they are in.
type Source func(part *account.Part, ranges []Range) *account.Rest

type reader struct {
	*Chart
	part    *account.Part
	palette drawingml.Palette
	// ofCells is set if the chart is drawn afresh from cells, whatever copy of them it keeps.
	ofCells bool
	written []*account.Rest
	// axes names each axis by its id.
	axes map[string]string
}

// Read reads a chart, whose part the caller has followed a link to. Source is nil for a workbook's chart, which is
// drawn from the workbook's own cells: the caller then compares its Ranges. For any other, the caller adds CompareData.
//
// A part that is damaged, or that holds no series, gives a Chart with none. Compare still accounts for all of it.
func Read(file *account.File, part string, palette drawingml.Palette, source Source) *Chart {
	p := file.Open(part)
	file.Call(part, "a chart")
	if rel, ok := p.Rels.First("themeOverride"); ok {
		if own, err := file.Package.Tree(rel.Target); err == nil {
			palette.Theme = own
		}
	}
	r := &reader{Chart: &Chart{damaged: p.Err != nil}, part: p, palette: palette.Overridden(p.Root), ofCells: source == nil, axes: map[string]string{}}
	r.prepare(p.Root)
	chart := p.Root.Claim().Child("chart").Claim()
	area := chart.Child("plotArea").Claim()
	if area != nil {
		r.readArea(area)
	}
	r.Title = r.title(chart)
	// A title with no text of its own shows the name of the only series.
	if title := chart.Child("title"); r.Title == "" && title != nil && title.Child("tx") == nil && len(r.Series) == 1 && !r.ofCells {
		r.Title = r.Series[0].Name
		title.Claim()
	}
	r.Facts = slices.Insert(r.Facts, 0, Fact{"type", r.Kind, "none"}, Fact{"title", r.Title, "none"})
	r.untitled = account.As(kindLook, p.Take(chart.Child("autoTitleDeleted"), kindLook))
	r.readLegend(chart)
	r.Facts = given(r.Facts)
	var workbook *account.Rest
	if source != nil {
		workbook = source(p, r.Ranges)
	}
	kind := kindChart
	if len(r.Series) == 0 {
		kind = kindUnread
	}
	r.rest = account.Join(append(r.written, workbook, p.Rest(kind))...)
	return r.Chart
}

func given(facts []Fact) []Fact {
	return slices.DeleteFunc(facts, func(f Fact) bool { return f.Text == "" })
}

// prepare resolves colours, and spells out each switch that is on by being there.
func (r *reader) prepare(n *ooxml.Node) {
	switch {
	case n.Name == "spPr" || n.Name == "txPr" || n.Name == "pPr" || n.Name == "rPr":
		r.written = append(r.written, account.WrittenAs(drawingml.TraceColours, n))
		r.palette.Resolve(n)
		return
	case len(n.Attrs) == 0 && slices.Contains(switches(), n.Name):
		n.Attrs = []ooxml.Attr{{Name: "val", Value: "1"}}
		r.written = append(r.written, account.Written(account.TraceDefaults, n.Name))
	}
	for _, child := range n.Children {
		r.prepare(child)
	}
}

// on claims a switch, which is off if it is absent.
func (r *reader) on(n *ooxml.Node) bool {
	if n == nil {
		return false
	}
	on := n.UseBool("val", false)
	r.spelled(n)
	return on
}

// choice claims an element's value.
func (r *reader) choice(n *ooxml.Node, absent string) string {
	if n.Attr("val") == "" {
		return absent
	}
	r.spelled(n)
	return n.Use("val")
}

// spelled notes how a value is written that may be the same as none.
func (r *reader) spelled(n *ooxml.Node) {
	r.written = append(r.written, account.Written(account.TraceDefaults, n.Name, n.Attr("val")))
}

func (r *reader) readArea(area *ooxml.Node) {
	var axes []*ooxml.Node
	for _, n := range area.Children {
		if strings.HasSuffix(n.Name, "Ax") || n.Name == "axis" {
			axes = append(axes, n)
		}
	}
	r.readAxes(area, axes)
	var kinds []string
	for _, n := range area.Children {
		switch {
		case n.Child("ser") != nil && strings.HasSuffix(n.Name, "Chart"):
			kinds = append(kinds, r.readPlot(n))
		case n.Child("series") != nil:
			kinds = append(kinds, r.readRegion(n)...)
		}
	}
	if r.Kind = strings.Join(slices.Compact(slices.Clone(kinds)), " and "); len(slices.Compact(kinds)) == 1 {
		for i := range r.Series {
			r.Series[i].Facts = slices.DeleteFunc(r.Series[i].Facts, func(f Fact) bool { return f.Label == labelDrawn })
		}
	}
}

// title reads a title or a label that was typed, or the copy of one that is in a cell.
func (r *reader) title(owner *ooxml.Node) string {
	text := r.typed(owner.Child("title", "tx"), "title")
	if text != "" {
		owner.Child("title").Claim()
	}
	return text
}

func (r *reader) typed(tx *ooxml.Node, role string) string {
	tx.Claim()
	if rich := tx.Child("rich"); rich != nil {
		return drawingml.Words(rich)
	}
	d := r.data(tx, role)
	if d.fromCells {
		return "taken from a cell"
	}
	return strings.Join(d.Texts, "\n")
}

func (r *reader) readLegend(chart *ooxml.Node) {
	if legend := chart.Child("legend").Claim(); legend != nil {
		var left []string
		for entry := range legend.All("legendEntry") {
			if entry.Child("delete").Bool("val") && r.on(entry.Claim().Child("delete")) {
				left = append(left, ordinal(entry.Child("idx").Use("val")))
			}
		}
		r.Facts = append(r.Facts, Fact{"legend", "shown", "not shown"}, Fact{"entries left out of the legend", strings.Join(left, ", "), "none"})
	}
	if blanks := chart.Child("dispBlanksAs"); blanks.Attr("val") != "" {
		r.written = append(r.written, account.Value(kindBlanks, "blanks", blanks.Use("val")))
	}
}
