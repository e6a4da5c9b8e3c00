package docx

import (
	"cmp"
	"fmt"
	"strings"

	"docket/parsers/ooxml"
	"docket/parsers/shape/blocks"
)

func (s story) section(n *ooxml.Node, into *props) {
	if s.part == s.main {
		s.sections = append(s.sections, n)
	}
	into.add(blocks.Format, "page layout", s.part.digestBut(n, func(name string) bool {
		return s.part == s.main && (name == "headerReference" || name == "footerReference")
	}))
}

// margins returns the headers, then the footers. Empty ones, of which Word keeps
// several, have no place.
func (r *reader) margins() []*blocks.Block {
	var all []*blocks.Block
	for _, unit := range []string{unitHeader, unitFooter} {
		read, roots := map[string]*blocks.Block{}, map[string]*ooxml.Node{}
		for i, section := range r.sections {
			for ref := range section.All(unit + "Reference") {
				rel, ok := r.main.follow(ref.RelID("id"))
				if !ok || rel.Type != unit || rel.External || !r.pkg.Has(rel.Target) {
					r.props.add(blocks.Opaque, "a reference to a missing "+unit, r.main.digest(ref))
					continue
				}
				pages := cmp.Or(map[string]string{"default": "every page", "first": "the first page", "even": "even pages"}[ref.Attr("type")], ref.Attr("type"))
				b := read[rel.Target]
				if b == nil {
					p := r.open(rel.Target)
					b = story{reader: r, part: p, margin: true}.group(p.root, unit, unit)
					read[rel.Target], roots[rel.Target] = b, p.root
					if blank(b) {
						r.counts[unit]--
						b.Place = blocks.Place{}
					} else {
						all = append(all, b)
					}
					b.Title = "on " + pages
					if len(r.sections) > 1 {
						b.Title += fmt.Sprint(" of section ", i+1)
					}
				}
				where := fmt.Sprint(pages, i)
				if b.Place.Unit == "" {
					r.props.add(blocks.Format, "an empty "+unit, where+r.main.digest(roots[rel.Target]))
					continue
				}
				b.Props = append(b.Props, blocks.Prop{Name: blocks.PropShownOn, Value: pages}, blocks.Prop{Class: blocks.Format, Name: "the sections that have a " + unit, Value: where})
			}
		}
	}
	return all
}

func blank(group *blocks.Block) bool {
	for _, b := range group.Children {
		if b.Kind != blocks.Paragraph || strings.TrimSpace(b.Text) != "" || len(b.Children) > 0 {
			return false
		}
		for _, p := range b.Props {
			if p.Class == blocks.Reported || p.Class == blocks.Opaque {
				return false
			}
		}
	}
	return true
}

func (r *reader) readSettings() {
	p := r.openRelated("settings")
	if p == nil {
		return
	}
	p.rest(&r.props, p.root)
	for _, n := range p.root.Children {
		switch n.Name {
		case "rsids", "docId", "zoom", "proofState", "shapeDefaults", "hdrShapeDefaults":
		case "trackRevisions":
			if on(n) {
				r.props.add(blocks.Reported, "Track Changes", blocks.On)
			}
		case "documentProtection", "writeProtection":
			r.props.add(blocks.Opaque, "the protection against editing", p.digest(n))
		case "attachedTemplate":
			r.props.add(blocks.Opaque, "the link to a template", p.digest(n))
		case "footnotePr", "endnotePr":
			for _, setting := range n.Children {
				if setting.Name != unitFootnote && setting.Name != unitEndnote {
					r.props.add(blocks.Format, "the numbering of notes", n.Name+p.digest(setting))
				}
			}
		default:
			r.props.add(blocks.Minor, "document settings", p.digest(n))
		}
	}
}
