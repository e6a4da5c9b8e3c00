package splice

import (
	"cmp"
	"errors"
	"fmt"
	"hash/crc32"
	"slices"
	"strconv"
	"strings"

	"docket/parsers/doc"
	"docket/parsers/ooxml"
	"docket/parsers/ops"
	"docket/parsers/prose"
	"docket/parsers/shape/deck"
	"docket/parsers/shape/deck/deckedit"
)

func (d *draft) insertSlide(op ops.Op) error {
	if strings.Contains(op.At, "/") {
		return op.NotFor(`a slide, like slide:4, or a table's rows or columns, like slide:3/shape:7!4:4. For a shape, give its slide and "what"`)
	}
	at, err := position(op.At, len(d.slides)+1)
	if err != nil {
		return err
	} else if op.Copy != nil {
		return d.importSlide(op, at)
	}
	texts, err := op.Texts()
	if err != nil {
		return err
	}
	var name string
	if _, isSlide := deckedit.SlideNumber(op.Like); isSlide {
		name, err = d.duplicate(op.Like)
	} else {
		name, err = d.blankSlide(op.Like, at, len(texts))
	}
	if err != nil {
		return err
	}
	d.giveOrigin(name, strings.Join(texts, "\n"))
	d.list(name, at, 0)
	return d.fillPlaceholders(at, texts)
}

// duplicate copies a slide, with all but its comments.
func (d *draft) duplicate(locator string) (string, error) {
	like, err := d.find(locator)
	if err == nil {
		like.Slide = new(*like.Slide)
		like.Slide.Comments = nil
		err = d.check(locator, like)
	}
	if err != nil {
		return "", err
	}
	name := d.copier(d.file).part(like.slide.part)
	d.dropComments(name)
	for _, name := range []string{name, d.target(name, "notesSlide")} {
		if name == "" {
			continue
		}
		p := d.fresh(name)
		for field := range p.root.Find("fld") {
			if text := field.Child("t"); field.Attr("type") == "slidenum" && text != nil {
				p.setContent(text, deck.NumberField)
			}
		}
	}
	return name, nil
}

// giveOrigin gives a new slide the id by which PowerPoint knows it, whatever its place in the list.
func (d *draft) giveOrigin(name, text string) {
	p := d.fresh(name)
	origin := strconv.FormatUint(uint64(crc32.ChecksumIEEE(fmt.Append(nil, name, text, d.lastID, d.pkg.Checksum(d.pkg.Main())))), 10)
	common := p.root.Child("cSld")
	for id := range common.Child("extLst").Find("creationId") {
		p.setAttrs(id, "val", origin)
		return
	}
	ext := p.declare(`<p:ext uri="{BB962C8B-B14F-4D97-AF65-F5344CB8AC3E}"><p14:creationId xmlns:p14="http://schemas.microsoft.com/office/powerpoint/2010/main" val="`+origin+`"/></p:ext>`, d.spaces.prefixes())
	if list := common.Child("extLst"); list != nil {
		p.AddChild(list, ext)
	} else if common != nil {
		p.AddChild(common, "<"+p.Prefix(common)+"extLst>"+ext+"</"+p.Prefix(common)+"extLst>")
	}
}

// layoutFor finds a layout by its name. With none it is that of the neighbour, unless that is a title slide or has no room for some texts.
func (d *draft) layoutFor(name string, neighbour *deck.Slide, texts int) (*deck.Template, error) {
	layouts := slices.DeleteFunc(slices.Clone(d.base.Templates), func(t *deck.Template) bool { return t.What != "layout" })
	if len(layouts) == 0 {
		return nil, errors.New(`the deck has no layouts: give "like" a slide`)
	}
	near := layouts[0]
	if neighbour != nil && neighbour.Layout != nil {
		near = neighbour.Layout
	}
	// Several masters may each have a layout of one name.
	if master := d.target(near.Part, "slideMaster"); len(layouts) > 1 {
		elsewhere := func(t *deck.Template) bool { return d.target(t.Part, "slideMaster") != master }
		layouts = append(slices.DeleteFunc(slices.Clone(layouts), elsewhere), slices.DeleteFunc(layouts, func(t *deck.Template) bool { return !elsewhere(t) })...)
	}
	if name == "" {
		i := slices.IndexFunc(layouts, func(t *deck.Template) bool { return d.part(t.Part).root.Attr("type") == "obj" })
		room := 0
		for _, shape := range d.part(near.Part).root.Child("cSld", "spTree").Elements() {
			if ph := placeholderOf(shape); ph != nil && slices.Contains([]string{"", "obj", "body", "title", "ctrTitle", "subTitle"}, ph.Attr("type")) {
				room++
			}
		}
		if i >= 0 && (room < texts || neighbour != nil && d.part(near.Part).root.Attr("type") == "title") {
			return layouts[i], nil
		}
		return near, nil
	}
	var names []string
	for _, t := range layouts {
		own := strings.TrimSuffix(strings.TrimPrefix(t.Name, "the layout “"), "”")
		if strings.EqualFold(strings.TrimSpace(own), strings.TrimSpace(strings.TrimPrefix(name, "layout:"))) {
			return t, nil
		}
		names = append(names, prose.Quote(own))
	}
	return nil, doc.NoPlace(name, `"like" takes a slide, like slide:2, or one of the layouts `+prose.List(names, 30))
}

// blankSlide makes a slide with a layout's placeholders, and the footers of its neighbour.
func (d *draft) blankSlide(layoutName string, at, texts int) (string, error) {
	var neighbour *deck.Slide
	if len(d.slides) > 0 {
		neighbour = d.model(max(at-1, 0), true)
	}
	layout, err := d.layoutFor(layoutName, neighbour, texts)
	if err != nil {
		return "", err
	}
	name := d.add("slides/slide", "presentationml.slide", []byte(header+`<p:sld`+d.spaces.declared()+` xmlns:r="`+d.spaces.relationships+`"><p:cSld><p:spTree>`+treeStart+
		`</p:spTree></p:cSld><p:clrMapOvr><a:masterClrMapping/></p:clrMapOvr></p:sld>`))
	d.relate(name, "slideLayout", layout.Part)
	p, id := d.part(name), 1
	for _, shape := range d.part(layout.Part).root.Child("cSld", "spTree").Elements() {
		ph := placeholderOf(shape)
		if ph == nil {
			continue
		}
		role := ""
		for _, attr := range []string{"type", "orient", "sz", "idx"} {
			if value := ph.Attr(attr); value != "" {
				role += " " + attr + `="` + ooxml.Escape(value) + `"`
			}
		}
		paragraphs := "<a:p/>"
		if kind, isFooter := footers[ph.Attr("type")]; isFooter {
			if paragraphs = d.footer(kind, layout, at); paragraphs == "" {
				continue
			}
		}
		id++
		p.AddChild(p.root.Child("cSld", "spTree"), placeholder(id, ooxml.Escape(about(shape).Attr("name")), strings.TrimSpace(role), "", "", paragraphs))
	}
	return name, nil
}

var footers = map[string]deck.Kind{"ftr": deck.KindFooter, "dt": deck.KindDate, "sldNum": deck.KindNumber, "hdr": ""}

// footer is the text of a footer, a date or a number on the nearest slide of a layout, or else on the neighbour. It is "" if that has none.
func (d *draft) footer(kind deck.Kind, layout *deck.Template, at int) string {
	near := d.nearest(at, func(s *slide) bool { return d.target(s.part, "slideLayout") == layout.Part })
	if near < 0 {
		if near = max(at-1, 0); len(d.slides) == 0 || d.part(layout.Part).root.Attr("type") == "title" {
			return ""
		}
	}
	model := d.model(near, true)
	i := slices.IndexFunc(model.Shapes, func(s *deck.Shape) bool { return s.Kind == kind })
	if i < 0 || d.check("", place{Place: model.Place(model.Shapes[i])}) != nil {
		return ""
	}
	p := d.part(model.Part)
	var b strings.Builder
	for paragraph := range p.element(model.Shapes[i]).Child("txBody").All("p") {
		markup := p.copyOf(paragraph, func(p *part) {
			walk(paragraph, func(n *ooxml.Node) {
				if strings.HasPrefix(n.Name, "hlink") {
					p.remove(n)
				} else if text := n.Child("t"); n.Attr("type") == "slidenum" && text != nil {
					p.setContent(text, deck.NumberField)
				}
			})
		})
		if prefix := p.Prefix(paragraph); prefix != "a:" {
			markup = withAttrs(markup, strings.TrimSuffix("xmlns:"+prefix, ":"), d.spaces.drawing)
		}
		b.WriteString(markup)
	}
	return b.String()
}

// nearest is the index of the first slide that passes a test, looking back from a position and then on, or -1.
func (d *draft) nearest(at int, test func(*slide) bool) int {
	for i := at - 1; i >= 0; i-- {
		if test(d.slides[i]) {
			return i
		}
	}
	if i := slices.IndexFunc(d.slides[at:], test); i >= 0 {
		return at + i
	}
	return -1
}

// fillPlaceholders writes texts in a slide's placeholders, the title first. A slide with none has its text boxes filled.
func (d *draft) fillPlaceholders(at int, texts []string) error {
	if len(texts) == 0 {
		return nil
	}
	model := d.model(at, true)
	p := d.part(model.Part)
	var titles, bodies, boxes []*deck.Shape
	for shape := range model.Walk() {
		switch kind := placeholderOf(p.element(shape)).Attr("type"); {
		case shape.Kind == deck.KindTitle:
			titles = append(titles, shape)
		case shape.Kind == deck.KindSubtitle, shape.Kind == deck.KindContent && slices.Contains([]string{"", "obj", "body"}, kind):
			bodies = append(bodies, shape)
		case shape.HasText() && (shape.Kind == deck.KindText || shape.Kind == deck.KindShape):
			boxes = append(boxes, shape)
		}
	}
	if bodies = append(titles, bodies...); bodies == nil {
		bodies = boxes
	}
	if len(texts) > len(bodies) {
		return fmt.Errorf(`"text" has %s, and the slide, with %s, has %s for text. Give one string for each, the title first, with "\n" between paragraphs; or another "like"`,
			prose.Count(len(texts), "string"), model.LayoutName(), prose.Count(len(bodies), "placeholder"))
	}
	for i, text := range texts {
		if err := d.setText(place{Place: model.Place(bodies[i]), slide: d.slides[at]}, text); err != nil {
			return err
		}
	}
	return nil
}

// layoutLike is the draft's version of a layout of another version.
func (d *draft) layoutLike(t *deck.Template) (string, error) {
	if own := deckedit.LayoutIn(d.base, t); own != nil {
		return own.Part, nil
	}
	return "", errors.New("the deck lacks " + cmp.Or(t, &deck.Template{Name: "its layout"}).Name)
}
