package docx

import (
	"cmp"
	"image/color"
	"slices"

	"docket/parsers/hidden"
	"docket/parsers/ooxml"
	"docket/parsers/ooxml/drawingml"
	"docket/parsers/prose"
	"docket/parsers/shape/blocks"
	"docket/parsers/symbolfont"
)

// A paragraphLook is what a paragraph's properties come to.
type paragraphLook struct {
	effective *ooxml.Node
	styleName string
	heading   int
	list      *list
	level     int
	around    *surround
	behind    []color.NRGBA
	// run has the properties that its style gives text.
	run            *ooxml.Node
	written, basis sum
	runs           map[string]*runLook
	looks          map[contents]*blocks.Look
}

// contents says what a paragraph has that only some of its properties act on.
type contents struct{ eastAsian, tabs bool }

// standsApart reports whether a child of a w:pPr is read by itself.
func standsApart(pPr *ooxml.Node) func(*ooxml.Node) bool {
	mark, section := pPr.Child("rPr"), pPr.Child("sectPr")
	return func(n *ooxml.Node) bool { return n.Space == wordSpace && (n == mark || n == section) }
}

func (s story) paragraphLook(pPr *ooxml.Node) *paragraphLook {
	s.looks.key = spelled(s.looks.key[:0], pPr, standsApart(pPr))
	if known := s.around.paragraphs[string(s.looks.key)]; known != nil {
		return known
	}
	key := string(s.looks.key)
	own := &ooxml.Node{}
	if pPr != nil {
		*own = *pPr
		own.Children = slices.DeleteFunc(slices.Clone(pPr.Children), standsApart(pPr))
	}
	own = s.theme.normal(own)
	id := val(own.Child("pStyle"))
	chain := s.styles.chain("paragraph", id)
	l := &paragraphLook{around: s.around, styleName: cmp.Or(val(chain.last().Child("name")), id), written: sum(0).with(key), runs: map[string]*runLook{}}
	l.looks = map[contents]*blocks.Look{}
	if id != "" && s.styles.byID[id] == nil {
		l.styleName = id // Word knows its own styles without their being defined.
	}
	layers := append(s.styles.layers(chain, "pPr"), own)
	l.list, l.level = s.numbering.find(inherit("pPr", layers...).Child("numPr"), chain.last().Attr("styleId"))
	if l.list != nil {
		// A list's indents give way only to those of the layer that names the list, and of nearer ones.
		at := len(layers) - 1
		for at > 0 && layers[at].Child("numPr", "numId") == nil {
			at--
		}
		layers = slices.Insert(layers, at, s.styles.normal(l.list.levels[l.level].Child("pPr")))
	}
	l.effective = inherit("Paragraph", append([]*ooxml.Node{s.styles.paragraph, s.around.paragraph}, layers...)...)
	l.basis = s.around.basis.withNodes(s.styles.paragraph).withNodes(layers...).with(onIf(s.settings.hyphenates))
	l.heading, l.behind = heading(l.effective, l.styleName), shadedBy(s.around.behind, l.effective.Child("shd"))
	l.run = inherit("rPr", s.styles.layers(chain, "rPr")...)
	s.keepEffects(l.effective)
	l.basis = l.basis.withNodes(l.effective.Child("divId"))
	s.around.paragraphs[key] = l
	return l
}

// keepEffects takes out of a paragraph's merged properties those that are spent or that have no effect.
func (r *reader) keepEffects(n *ooxml.Node) {
	if numPr := n.Child("numPr"); numPr.Child("ins") == nil && numPr.Child("numberingChange") == nil {
		n.TakeEach("numPr")
	}
	if r.settings.hyphenates && !on(n.Child("suppressAutoHyphens")) {
		n.With(element("hyphenates"))
	}
	n.TakeEach("pStyle", "cnfStyle", "suppressAutoHyphens", "rPr")
	r.resolveDivision(n)
	for _, side := range []string{"before", "after"} {
		if n.Child("spacing").Bool(side + "Autospacing") {
			dropAttrs(n, "spacing", side)
		}
	}
	if tabs := n.Child("tabs").Copy(); tabs != nil {
		start := drawingml.Number(n.Child("ind"), "left") + min(0, drawingml.Number(n.Child("ind"), "firstLine"))
		tabs.Children = slices.DeleteFunc(tabs.Children, func(tab *ooxml.Node) bool {
			return val(tab) == "clear" || val(tab) != "bar" && drawingml.Number(tab, "pos") <= start
		})
		for _, tab := range tabs.Children {
			if val(tab) == "num" {
				setAttr(tab, "val", "left")
			} else if val(tab) == "bar" {
				n.With(element("bar", "pos", tab.Attr("pos")))
			}
		}
		slices.SortStableFunc(tabs.Children, func(a, b *ooxml.Node) int { return cmp.Compare(drawingml.Number(a, "pos"), drawingml.Number(b, "pos")) })
		put(n, tabs)
	}
}

func (r *reader) lookOfParagraph(l *paragraphLook, has contents) *blocks.Look {
	if known := l.looks[has]; known != nil {
		return known
	}
	n := inherit("Paragraph", l.effective)
	if !has.tabs {
		n.TakeEach("tabs")
	}
	if !has.eastAsian {
		n.TakeEach("kinsoku", "overflowPunct", "topLinePunct", "autoSpaceDE", "autoSpaceDN")
	}
	breaks := blocks.Prop{
		Name: kindBreakBefore.Name, Value: onIf(on(n.Child("pageBreakBefore"))),
		Effect: "The paragraph starts a new page", Loss: "The paragraph no longer starts a new page",
	}
	m := paragraphMeasure(n)
	m.styleName = l.styleName
	l.looks[has] = r.newLook(n, l.basis, m, breaks, means(kindShading, shadingName(n.Child("shd"), l.around.behind)))
	return l.looks[has]
}

// A marker is what the end of a paragraph does.
type marker uint8

const (
	// endsText has no look of its own, standsAlone gives an empty paragraph its height, and numbers gives a list's number its look.
	endsText marker = iota
	standsAlone
	numbers
)

// markerLook is the look of a paragraph's number and of its end, given the look of its mark.
func (r *reader) markerLook(p *paragraphLook, mark *runLook, m marker) *blocks.Look {
	if mark.markers[m] != nil {
		return mark.markers[m]
	}
	n, basis := mark.inScript(latin), mark.basis
	var unseen blocks.Prop
	hiddenMark := n.TakeEach("vanish", "specVanish")
	switch m {
	case endsText:
		keepOnly(n)
	case standsAlone:
		keepOnly(n, "sz", "rFonts")
	case numbers:
		level := p.list.levels[p.level]
		own := r.styles.normal(level.Child("rPr"))
		number := (&runLook{effective: inherit("Run", mark.effective, own)}).inScript(latin)
		number.TakeEach("lang", "vanish", "specVanish")
		if val(level.Child("numFmt")) == "bullet" && symbolfont.Named(number.Child("rFonts").Attr("ascii")) != nil {
			number.TakeEach("rFonts") // It says which sign is drawn, and that is compared.
		}
		if inks := r.inks(number); own.Child("color") != nil {
			if why := (hidden.Text{Inks: inks, Behind: shadedBy(mark.behind, number.Child("shd"))}).Why(); why != "" {
				unseen = blocks.Prop{Name: kindTextColour.Name, Value: prose.Colour(inks[0]), Effect: "The list number is " + string(why), Flag: blocks.FlagHidden}
			}
		}
		if own.Child("u") == nil {
			number.TakeEach("u")
		}
		extras := r.theme.normal(level)
		extras.TakeEach("start", "lvlRestart", "pStyle", "isLgl", "lvlText", "pPr", "rPr")
		if p.list.spells(p.level) {
			extras.TakeEach("numFmt")
		}
		if extras != nil {
			number.With(extras.Children...)
		}
		n, basis = number, basis.withNodes(own, extras)
	}
	joins := blocks.Prop{Name: kindJoins.Name, Effect: "The next paragraph runs on from this one", Loss: "The next paragraph starts on a line of its own", IfBoth: true}
	if slices.ContainsFunc(hiddenMark, on) {
		n.With(element("joins"))
		joins.Value = blocks.On
	}
	mark.markers[m] = r.newLook(n, basis, mark.measure, joins, unseen)
	return mark.markers[m]
}

// keepOnly takes out the properties of text that Docket knows, but for some.
func keepOnly(n *ooxml.Node, names ...string) {
	n.Children = slices.DeleteFunc(n.Children, func(child *ooxml.Node) bool { return isRunLook(child.Name) && !slices.Contains(names, child.Name) })
}
