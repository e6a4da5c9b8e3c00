package pptx

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"docket/parsers/doc"
	"docket/parsers/ooxml"
	"docket/parsers/ooxml/account"
	"docket/parsers/ooxml/drawingml"
	"docket/parsers/shape/deck"
)

func (r *reader) slide(slide *deck.Slide) {
	s := r.open(slide.Part)
	r.fail(s.Err)
	if s.Root.Name != "sld" {
		r.fail(fmt.Errorf("%w: slide %d (%s) does not hold a slide", doc.ErrDamaged, slide.Number, slide.Part))
		return
	}
	for id := range s.Root.Child("cSld", "extLst").Find("creationId") {
		slide.Origin = id.Attr("val")
	}
	slide.Hidden = !s.Root.UseBool("show", true)
	switches := account.Written(account.TraceDefaults, s.Root.Attr("show"), s.Root.Attr("showMasterSp"))

	shapes := shapeReader{openPart: s, ids: map[string]int{}, number: slide.Number + r.firstNumber - 1}
	if rel, ok := s.Rels.First("slideLayout"); ok && r.byPart[rel.Target] != nil && r.byPart[rel.Target].master != nil {
		s.Follow(rel.ID)
		shapes.from = r.byPart[rel.Target]
		shapes.from.showOn(slide, s.Root)
		shapes.palette, r.names = shapes.from.palette, append(r.names, rel.Target)
	}
	shapes.palette = shapes.palette.Overridden(s.Root)
	roots := shapes.from.roots(s.Root)
	background := shapes.background(slide, roots)
	transition, written := s.transition(roots), r.written.traces()
	timing := s.timing(slide)
	shapes.ground = slide.Background
	slide.Shapes = shapes.readAll(s.Root.Child("cSld").Claim().Child("spTree").Claim(), nil)
	markAnimated(slide.Shapes, slide.Animates)
	slide.Comments = s.comments()
	if rel, ok := s.FollowType("notesSlide"); ok {
		slide.Notes = r.notes(rel.Target, slide.Part, shapes.palette)
	}
	slide.Rest = account.Join(slide.Rest, switches, background, transition, written, timing, s.Rest(nil))
}

// background reads the one that a slide has or inherits.
func (s shapeReader) background(slide *deck.Slide, roots inheritance) *account.Rest {
	s.inherited(s.Root.Child("cSld", "bg"))
	n := cmp.Or(roots.child("cSld", "bg").Copy(), drawingml.Element("bg"))
	properties := cmp.Or(n.Child("bgPr"), drawingml.Element("bgPr"))
	if ref := n.Child("bgRef"); ref != nil {
		properties.With(s.palette.Styled(ref))
	}
	if n.TakeEach("bgPr", "bgRef"); drawingml.FillIn(properties) == nil || properties.TakeEach("noFill") != nil {
		properties.With(drawingml.Element("solidFill").With(drawingml.Element("schemeClr", "val", "bg1")))
	}
	s.palette.Resolve(properties)
	slide.Background = s.fill(properties.Claim())
	return account.Join(s.Left(n.Claim(), kindBackground), s.Left(properties, kindBackground))
}

// transition accounts for the one that a slide has or inherits. Its speed says nothing if it has no effect.
func (s *openPart) transition(roots inheritance) *account.Rest {
	idle := func(n *ooxml.Node) bool {
		return n.Name == "transition" && len(n.Children)+len(n.Unread) == 0 && n.Text == "" &&
			!slices.ContainsFunc(n.Attrs, func(a ooxml.Attr) bool { return a.Name != "spd" && a.Name != "dur" })
	}
	var written []*ooxml.Node
	for _, branch := range s.Root.Unread {
		if len(branch.Children) == 1 && idle(branch.Children[0]) {
			written = append(written, branch.HandOver())
		}
	}
	own, n := s.Root.Child("transition").HandOver(), roots.child("transition")
	if n == nil || idle(n) {
		return account.WrittenAs(traceTransition, append(written, own)...)
	}
	s.inherited(own)
	n = n.Copy()
	if n.Requires = ""; len(n.Children) == 0 {
		split(n, "spd")
		n.Attrs = slices.DeleteFunc(n.Attrs, func(a ooxml.Attr) bool { return a.Name == "dur" })
	}
	return account.Join(s.Left(n, nil), account.WrittenAs(traceTransition, written...))
}

// timing accounts for a slide's animation. Some programs write a bare timeline on every slide.
func (s *openPart) timing(slide *deck.Slide) *account.Rest {
	timing := s.Root.Child("timing").HandOver()
	if timing == nil {
		return nil
	}
	if bare(timing) {
		return account.WrittenAs(traceTransition, timing)
	}
	var claim func(n *ooxml.Node)
	claim = func(n *ooxml.Node) {
		if id := n.Attr("spid"); id != "" {
			slide.Animates = append(slide.Animates, id)
			setAttr(n, "spid", "")
		}
		for _, child := range n.Children {
			claim(child)
		}
	}
	claim(timing)
	return account.Join(s.Left(timing, deck.UnseenAnimation), account.Written(deck.TraceIDs, slide.Animates...))
}

// bare reports whether a timeline has nothing in it that is timed.
func bare(n *ooxml.Node) bool {
	usual := "id concurrent nextAc dur restart nodeType evt delay"
	switch n.Name {
	case "timing", "tnLst", "par", "cTn", "childTnLst", "seq", "prevCondLst", "nextCondLst", "cond", "tgtEl", "sldTgt":
	default:
		return false
	}
	return n.Text == "" && len(n.Unread) == 0 && !slices.ContainsFunc(n.Children, func(child *ooxml.Node) bool { return !bare(child) }) &&
		(n.Name != "cTn" || n.Attr("nodeType") == "tmRoot" || n.Attr("nodeType") == "mainSeq") && cmp.Or(n.Attr("dur"), "indefinite") == "indefinite" &&
		!slices.ContainsFunc(n.Attrs, func(a ooxml.Attr) bool { return !slices.Contains(strings.Fields(usual), a.Name) })
}

func markAnimated(shapes []*deck.Shape, ids []string) {
	if len(ids) == 0 {
		return
	}
	named := make(map[string]bool, len(ids))
	for _, id := range ids {
		named[id] = true
	}
	var mark func(shapes []*deck.Shape, inAnimatedGroup bool)
	mark = func(shapes []*deck.Shape, inAnimatedGroup bool) {
		for _, shape := range shapes {
			shape.Animated = inAnimatedGroup || named[shape.ID]
			mark(shape.Children, shape.Animated)
		}
	}
	mark(shapes, false)
}
