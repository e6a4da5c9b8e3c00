// Package outline lists what a file is made of, in few words: its sheets, tables, names, charts, slides, headings and pages.
package outline

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"docket/core/withhold"
	"docket/parsers"
	"docket/parsers/doc"
	"docket/parsers/prose"
	"docket/parsers/shape/blocks"
	"docket/parsers/shape/deck"
	"docket/parsers/shape/grid"
	"docket/parsers/shape/picture"
	"docket/parsers/shape/text"
	"docket/parsers/sheet/formula"
)

// A Part is one thing in a file.
type Part struct {
	What string `json:"what"`
	Name string `json:"name"`
	// Locator is how an operation names it, and is "" for one that has no place, such as a slide's layout.
	Locator string `json:"locator"`
	// Cite is that of the place, or of the nearest around it that can be read.
	Cite  string `json:"cite"`
	About string `json:"about"`

	// Within is the locator to cite.
	Within string `json:"-"`
}

type lister struct {
	policy withhold.Policy
	// view is the file as the actor may see it. All of its own text that is listed comes from there.
	view        *parsers.File
	hidesHidden bool
	parts       []Part
}

// Of returns a sentence on the file as a whole, and its parts in order, with nothing that a policy withholds.
func Of(file *parsers.File, policy withhold.Policy) (about string, parts []Part) {
	_, showsHidden := policy.Record(doc.Record{Labels: []string{"hidden"}})
	l := &lister{policy: policy, view: policy.File(file), hidesHidden: !showsHidden}
	switch d := file.Doc.(type) {
	case *grid.Book:
		about = l.book(d)
	case *deck.Deck:
		about = l.deck(d)
	case *blocks.Document:
		about = l.blocks(d)
	case *text.Document:
		about = l.text(d, strings.ToLower(path.Ext(file.Name)))
	case *picture.Picture:
		about = fmt.Sprintf("a %s picture of %d × %d pixels", d.Kind, d.Image.Bounds().Dx(), d.Image.Bounds().Dy())
	default:
		about = fmt.Sprint("it has no parts: ", file.Problem)
	}
	return about, l.parts
}

// add takes a part's About in pieces, of which it leaves out the empty. Texts are redacted before they are cut.
func (l *lister) add(what, name, locator, within string, about ...string) {
	about = slices.DeleteFunc(about, func(piece string) bool { return piece == "" })
	l.parts = append(l.parts, Part{What: what, Name: short(l.policy.Redact(name), 80), Locator: locator, Within: within, About: short(l.policy.Redact(strings.Join(about, "; ")), 600)})
}

func short(text string, most int) string {
	if text = strings.Join(strings.Fields(text), " "); len(text) > most {
		return parsers.Prefix(text, most) + "…"
	}
	return text
}

func when(condition bool, text string) string {
	if condition {
		return text
	}
	return ""
}

// texts returns the first few that the actor may see at a place.
func (l *lister) texts(locator string, most int) (texts []string) {
	selection, err := l.view.Select(locator)
	if err != nil {
		return nil
	}
	for r := range selection.Records {
		if texts = append(texts, r.Text); len(texts) == most {
			break
		}
	}
	return texts
}

func (l *lister) firstText(locator string) string { return strings.Join(l.texts(locator, 1), "") }

func firstLine(text string) string {
	line, _, _ := strings.Cut(strings.TrimSpace(text), "\n")
	return line
}

func (l *lister) book(b *grid.Book) string {
	sheets := 0
	for _, s := range b.Sheets {
		if s.Visibility == grid.Visible || !l.hidesHidden {
			sheets++
			l.sheet(s)
		}
	}
	l.features(nil, b.Features)
	if b.Dialect != nil {
		return prose.Count(b.Sheets[0].Height(), "row") + " and " + prose.Count(b.Sheets[0].Width(), "column")
	}
	return prose.Count(sheets, "sheet")
}

func (l *lister) sheet(s *grid.Sheet) {
	all := s.All()
	what, locator, extent, headings := "sheet", all.Locator(), "empty", ""
	if s.Count() > 0 {
		extent = "cells " + all.Area.String()
	}
	if s.Book.Dialect != nil {
		what, locator = "table", when(s.Count() > 0, all.Area.String())
	}
	if row := s.Heading(); row >= 0 {
		headings = fmt.Sprintf("headings in row %d: %s", row+1, l.headings(s, s.LinesArea(grid.Rows, row, row)))
	}
	l.add(what, s.Name, locator, locator, when(s.Visibility != grid.Visible, "hidden"), extent, headings)
	l.features(s, s.Features)
}

func (l *lister) headings(s *grid.Sheet, area formula.Area) string {
	const most = 40
	var labels []string
	if selection, err := l.view.Select(s.Locator(area)); err == nil {
		for r := range selection.Records {
			column := strings.TrimRight(r.Locator[strings.LastIndexByte(r.Locator, '!')+1:], "0123456789")
			labels = append(labels, column+" "+short(r.Text, 40))
		}
	}
	return prose.List(labels, most)
}

// features lists those of a sheet, or with nil those of the workbook.
func (l *lister) features(s *grid.Sheet, features []grid.Feature) {
	charts := 0
	for i := range features {
		f, locator, within := &features[i], "", ""
		if s != nil {
			within = s.All().Locator()
		}
		if s != nil && len(f.Areas) > 0 && f.What != grid.WhatChart {
			locator, within = s.Locator(f.Areas[0]), s.Locator(f.Areas[0])
		}
		// What a name or a chart refers to may be hidden.
		described := when(!l.hidesHidden, f.Describe())
		switch {
		case f.What == grid.WhatChart && s != nil:
			charts++
			l.add(f.What, when(!l.hidesHidden, f.Name), fmt.Sprintf("%s!chart:%d", within, charts), within, described)
		case f.What == grid.WhatTable && locator != "" && f.Table != nil && f.Table.Headers > 0:
			head := f.Areas[0]
			head.Bottom = head.Top
			l.add(f.What, f.Name, locator, within, "headings: "+l.headings(s, head), when(f.Table.Totals > 0, "its last row is of totals"))
		case f.What == grid.WhatTable, f.What == grid.WhatPivot, f.What == grid.WhatName && !f.Hidden, f.What == grid.WhatProtection, f.What == grid.WhatMacro:
			l.add(f.What, f.Name, locator, within, when(f.What != grid.WhatMacro, described))
		}
	}
}

func (l *lister) deck(d *deck.Deck) string {
	for _, s := range d.Slides {
		if s.Hidden && l.hidesHidden {
			continue
		}
		title := l.firstText(s.Locator())
		for shape := range s.Walk() {
			if shape.Kind == deck.KindTitle {
				title = cmp.Or(l.firstText(s.Place(shape).Locator()), title)
				break
			}
		}
		l.add("slide", title, s.Locator(), s.Locator(), when(s.Hidden, "hidden"), when(s.Layout != nil, "layout “"+layoutName(s.Layout)+"”"), when(s.Notes.HasText(), "has notes"))
		for shape := range s.Walk() {
			l.shape(s, shape)
		}
	}
	for _, t := range d.Templates {
		if t.What == "layout" {
			l.add("layout", layoutName(t), "", "")
		}
	}
	return prose.Count(len(d.Slides), "slide") + " of " + deck.Frame{Width: d.Size.X, Height: d.Size.Y}.SizeText()
}

func layoutName(t *deck.Template) string {
	if t == nil {
		return ""
	}
	_, name, _ := strings.Cut(t.Name, "“")
	return cmp.Or(strings.TrimSuffix(name, "”"), t.Name)
}

// shape lists what a read of the slide does not show for what it is.
func (l *lister) shape(s *deck.Slide, shape *deck.Shape) {
	locator := s.Place(shape).Locator()
	if _, visible := l.policy.Record(doc.Record{Labels: deck.Labels(s.Hidden, shape)}); !visible {
		return
	}
	switch t := shape.Table; {
	case t != nil && len(t.Rows) > 0:
		size := prose.Count(len(t.Rows), "row") + " and " + prose.Count(len(t.Rows[0].Cells), "column")
		l.add(strings.ToLower(string(shape.Kind)), shape.Name, locator, locator, when(shape.Chart == nil, size), firstLine(l.firstText(locator)))
	case shape.Kind == deck.KindChart, shape.Kind == deck.KindPicture:
		l.add(strings.ToLower(string(shape.Kind)), shape.Name, locator, locator, when(shape.Placed, shape.Frame.String()))
	case shape.Placeholder && !shape.HasText() && !slices.Contains([]deck.Kind{deck.KindNumber, deck.KindDate, deck.KindFooter}, shape.Kind):
		l.add("placeholder", shape.Name, locator, locator, "empty")
	}
}

func (l *lister) blocks(d *blocks.Document) string {
	var counts []string
	for i, unit := range d.Source().Units {
		if n := d.Count(unit.Word); n > 0 || i == 0 {
			counts = append(counts, blocks.Counted(n, unit.Noun))
		}
	}
	var open []section
	for _, top := range d.Blocks() {
		top.Walk(func(b *blocks.Block) bool {
			locator := b.Place.String()
			switch {
			case locator == "" || b.Place.Part != "":
			case b.Kind == blocks.Table:
				l.table(b)
			case b.Kind == blocks.Paragraph && b.Heading > 0:
				if title := l.firstText(locator); title != "" {
					open = l.heading(open, section{level: b.Heading, first: b.Place.N}, "para:%d-%d", strings.TrimSpace(b.Number+" "+title), locator)
				}
			case b.Kind != blocks.Paragraph && l.texts(locator, 1) != nil:
				l.add(b.What, firstLine(l.firstText(locator)), locator, locator, b.Title, when(b.Scanned(), "scanned"))
			}
			return true
		})
	}
	l.close(open, 0, d.Count("para"), "para:%d-%d")
	return prose.Series(counts, len(counts))
}

func (l *lister) table(b *blocks.Block) {
	var headings []string
	if len(b.Children) > 0 {
		headings = l.texts(b.Children[0].Extent().String(), 20)
	}
	l.add("table", "", b.Place.String(), b.Place.String(), prose.Count(len(b.Children), "row")+" and "+prose.Count(blocks.Width(b.Children), "column"), strings.Join(headings, " | "))
}

// A section is a heading whose end is not yet known.
type section struct{ level, first, part int }

// heading lists one, and closes the sections that it ends. form spells a range.
func (l *lister) heading(open []section, s section, form, title, locator string) []section {
	open, s.part = l.close(open, s.level, s.first-1, form), len(l.parts)
	l.add("heading", title, locator, locator, fmt.Sprint("level ", s.level))
	return append(open, s)
}

// close tells the sections of a level and below where they end, and returns the rest.
func (l *lister) close(open []section, level, last int, form string) []section {
	for ; len(open) > 0 && open[len(open)-1].level >= level; open = open[:len(open)-1] {
		if s := open[len(open)-1]; last > s.first {
			l.parts[s.part].About += "; with its text, " + fmt.Sprintf(form, s.first, last)
		}
	}
	return open
}

func (l *lister) text(d *text.Document, extension string) string {
	var open []section
	fence := ""
	for i := 0; i < d.Len() && slices.Contains([]string{".md", ".markdown", ".mdx", ".qmd", ".rmd"}, extension); i++ {
		line := strings.TrimLeft(d.At(i), " ")
		title := strings.TrimLeft(line, "#")
		switch level := len(line) - len(title); {
		case fence != "":
			fence = when(!strings.HasPrefix(line, fence), fence)
		case strings.HasPrefix(line, "```"), strings.HasPrefix(line, "~~~"):
			fence = line[:3]
		case level > 0 && level <= 6 && strings.HasPrefix(title, " ") && len(d.At(i))-len(line) < 4:
			open = l.heading(open, section{level: level, first: i + 1}, "L%d-%d", title, text.Range{Start: i, End: i + 1}.String())
		}
	}
	l.close(open, 0, d.Len(), "L%d-%d")
	return prose.Count(d.Len(), "line")
}
