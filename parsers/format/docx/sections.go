package docx

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"docket/parsers/ooxml"
	"docket/parsers/ooxml/account"
	"docket/parsers/ooxml/drawingml"
	"docket/parsers/prose"
	"docket/parsers/shape/blocks"
)

// A section is some pages with one layout.
type section struct {
	node *ooxml.Node
	look *blocks.Look
	page page
	// last is its last paragraph, and prop the index of that one's prop for the break. The last section has neither.
	last *blocks.Block
	prop int
	// margins has the part of each header and footer, by its unit and its type, whether it is given or inherited.
	margins map[[2]string]string
}

func (p paragraph) sectionBreak(n *ooxml.Node) {
	if !p.body {
		p.start(blocks.Anchor{Kind: kindSection, Look: lookOf(p.part.Left(n, kindSection))})
		return
	}
	s := p.readSection(n)
	s.last, s.prop = p.block, len(p.block.Props)
	p.spelling = p.spelling.withNodes(n)
	p.addProp(blocks.Prop{Name: "section break", Value: blocks.On, Loss: "The text before it takes the page layout of the text after it"})
	p.start(blocks.Anchor{Kind: kindSection, Key: blocks.On, Told: true, Look: s.look})
}

// readLastSection also says of each break what it does.
func (r *reader) readLastSection(body *ooxml.Node) {
	n := body.Child("sectPr").HandOver()
	r.readSection(cmp.Or(n, element("sectPr")))
	r.rest = append(r.rest, account.WrittenAs(traceFormatting, n))
	for i, s := range r.sections[:len(r.sections)-1] {
		var kinds []string
		for _, f := range account.Compare(s.look.Rest, r.sections[i+1].look.Rest).Findings {
			if f.Kind != nil && f.Kind != kindSectionStart && !slices.Contains(kinds, f.Kind.Name) {
				kinds = append(kinds, f.Kind.Name)
			}
		}
		effect := "The next section starts " + r.sections[i+1].start()
		if kinds != nil {
			effect += ", and differs in " + prose.Series(kinds, len(kinds))
		}
		s.last.Props[s.prop].Effect = effect
	}
}

func (s *section) start() string {
	return cmp.Or(map[string]string{
		"continuous": "on the same page", "nextColumn": "in the next column", "evenPage": "on an even page", "oddPage": "on an odd page",
	}[val(s.node.Child("type"))], "on a new page")
}

func (r *reader) readSection(node *ooxml.Node) *section {
	s := &section{node: node, margins: map[[2]string]string{}}
	if len(r.sections) > 0 {
		for slot, part := range r.sections[len(r.sections)-1].margins {
			s.margins[slot] = part
		}
	}
	own := r.theme.normal(node)
	own.Children = slices.DeleteFunc(own.Children, func(ref *ooxml.Node) bool {
		unit, isReference := strings.CutSuffix(ref.Name, "Reference")
		if kind := cmp.Or(ref.Attr("type"), "default"); isReference && (unit == unitHeader || unit == unitFooter) && slices.Contains(marginTypes[:], kind) {
			rel, ok := r.main.FollowAs(ref.RelID("id"), unit)
			if ok {
				s.margins[[2]string{unit, kind}] = rel.Target
			}
			return ok
		}
		return false
	})
	n := inherit("Section", r.settings.noteNumbers, own)
	n.TakeEach("titlePg")
	if !r.settings.protected {
		n.TakeEach("formProt")
	}
	if kind := n.Child("docGrid").Attr("type"); kind == "" || kind == "default" {
		n.TakeEach("docGrid")
	} else if kind == "lines" {
		dropAttrs(n, "docGrid", "charSpace")
	}
	if columns := n.Child("cols"); drawingml.Number(columns, "num") <= 1 && count(columns, "col") <= 1 {
		n.TakeEach("cols")
	} else if equal, given := ooxml.ParseBool(columns.Attr("equalWidth")); equal || !given {
		columns.TakeEach("col")
	}
	for _, unit := range []string{unitHeader, unitFooter} {
		if !slices.ContainsFunc(marginTypes[:], func(kind string) bool { return s.margins[[2]string{unit, kind}] != "" }) {
			dropAttrs(n, "pgMar", unit)
		}
	}
	s.page = pageOf(n)
	restart := means(kindPageNumbers, n.Child("pgNumType").Attr("start"))
	restart.Effect, restart.Loss = "The section's pages are numbered from there", "The section's pages count on from those before"
	orientation := map[bool]string{true: "landscape", false: "portrait"}[s.page.width > s.page.height]
	size := fmt.Sprintf("%s, %s", orientation, dimensions(s.page.width, s.page.height))
	columns := fmt.Sprint(max(1, int(drawingml.Number(n.Child("cols"), "num"))))
	s.look = r.newLook(n, 0, nil, restart, means(kindPaper, size), means(kindSectionStart, s.start()), means(kindColumns, columns))
	r.sections = append(r.sections, s)
	return s
}

// centimetres words a length in points.
func centimetres(points float64) string {
	return fmt.Sprintf("%g", math.Round(points/72*25.4)/10+0)
}

func dimensions(width, height float64) string {
	return centimetres(width) + " × " + centimetres(height) + " cm"
}
