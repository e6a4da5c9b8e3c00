package outline

import (
	"cmp"
	"slices"
	"strings"

	"docket/parsers/doc"
	"docket/parsers/prose"
	"docket/parsers/shape/deck"
)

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
