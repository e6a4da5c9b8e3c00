package docx

import (
	"cmp"
	"image"
	"strconv"
	"strings"
	"sync"

	"docket/parsers/ooxml"
	"docket/parsers/shape/blocks"
)

const drawingLook = "the size, place or style of a drawing"

// drawing hangs a drawing's text boxes and pictures from the paragraph.
func (p paragraph) drawing(n *ooxml.Node) {
	from := len(p.block.Children)
	about := p.drawn(n)
	if len(p.block.Children) == from {
		p.attach(&blocks.Block{Kind: blocks.Figure, What: "shape"})
	}
	first := p.block.Children[from]
	own := props(first.Props)
	if first.Kind == blocks.Figure {
		first.Title = cmp.Or(about.description, about.name, first.Title)
	}
	own = append(own, about.props...)
	own.add(blocks.Format, drawingLook, p.part.digestBut(n, func(name string) bool {
		return name == "txbxContent" || name == "descr" || name == "embed"
	}))
	own.add(blocks.Minor, "the place of a drawing in its paragraph", strconv.Itoa(p.text.Len()))
	first.Props = own
	for _, b := range p.block.Children[from:] {
		if p.track != blocks.Untracked && b.Kind == blocks.Figure {
			b.Props = append(b.Props, trackedProp("tracked "+b.What, p.track, p.author))
		}
		if about.hidden || p.look.hidden == "hidden" {
			b.LabelHidden()
			b.Props = append(b.Props, blocks.Prop{Name: "visibility", Value: "hidden", Flag: blocks.FlagHidden})
		}
	}
}

func (p paragraph) attach(b *blocks.Block) { p.block.Children = append(p.block.Children, b) }

// A caption is what a drawing says of itself.
type caption struct {
	name, description string
	hidden            bool
	props             props
}

func (p paragraph) drawn(root *ooxml.Node) caption {
	var c caption
	var walk func(n *ooxml.Node)
	walk = func(n *ooxml.Node) {
		if text := n.Attr("descr"); text != "" && text != c.description {
			c.description = text
			c.props.add(blocks.Reported, "alt text", text)
		}
		switch n.Name {
		case "txbxContent":
			s := p.story
			s.tinted = true
			p.attach(s.group(n, unitTextBox, "text box"))
			return
		case "docPr":
			c.name, c.hidden = n.Attr("name"), n.Bool("hidden")
		case "hlinkClick":
			if rel, ok := p.part.follow(n.RelID("id")); ok {
				c.props.add(blocks.Reported, "link", rel.Target)
			}
		case "blip":
			p.picture(cmp.Or(n.RelID("embed"), n.RelID("link")))
		case "imagedata":
			p.picture(n.RelID("id"))
		case "textpath":
			if text := n.Attr("string"); text != "" {
				words := &blocks.Block{Kind: blocks.Paragraph, What: "paragraph", Text: text}
				p.attach(&blocks.Block{Kind: blocks.Group, What: "text box", Title: "WordArt", Place: p.place(unitTextBox), Aside: true, Children: []*blocks.Block{words}})
			}
		case "chart":
			p.attach(&blocks.Block{Kind: blocks.Figure, What: "chart"})
		case "relIds":
			p.attach(&blocks.Block{Kind: blocks.Figure, What: "diagram"})
		case "OLEObject":
			p.attach(&blocks.Block{Kind: blocks.Figure, What: "embedded file", Title: n.Attr("ProgID")})
		default:
			if id := n.RelID("embed"); id != "" {
				c.props.add(blocks.Opaque, "another form of a picture", p.part.target(id))
			}
		}
		for _, child := range n.Children {
			walk(child)
		}
	}
	walk(root)
	return c
}

func (p paragraph) picture(id string) {
	if id == "" {
		return
	}
	b := &blocks.Block{Kind: blocks.Figure, What: "picture"}
	p.attach(b)
	rel, ok := p.part.follow(id)
	if !ok || rel.External || !p.pkg.Has(rel.Target) {
		b.Props = []blocks.Prop{{Name: "linked picture", Value: cmp.Or(rel.Target, "a missing address")}}
		return
	}
	p.compared[rel.Target] = true
	b.Title = rel.Target[strings.LastIndexByte(rel.Target, '/')+1:]
	b.Props = []blocks.Prop{{Class: blocks.Minor, Name: "the type of a picture", Value: rel.Type + p.pkg.ContentType(rel.Target)}}
	pkg := p.pkg
	b.Picture = &blocks.Picture{
		Sum: sync.OnceValues(func() (string, error) {
			sum, err := pkg.ByteSum(rel.Target)
			return string(sum[:]), err
		}),
		Load: func() (image.Image, error) {
			data, err := pkg.Read(rel.Target)
			if err != nil {
				return nil, err
			}
			return blocks.Decode(data)
		},
	}
}
