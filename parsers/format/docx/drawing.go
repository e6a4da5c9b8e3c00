package docx

import (
	"cmp"
	"fmt"
	"image"
	"slices"
	"strings"
	"sync"

	"docket/parsers/hidden"
	"docket/parsers/ooxml"
	"docket/parsers/ooxml/account"
	"docket/parsers/ooxml/chart"
	"docket/parsers/ooxml/drawingml"
	"docket/parsers/shape/blocks"
)

// A drawing is a w:drawing, a w:pict or a w:object being read.
type drawing struct {
	paragraph
	placing
	name, description string
	hidden            bool
	props             props
	// figures has what each of its shapes, pictures and charts is.
	figures []*figure
}

// A figure is one thing in a drawing.
type figure struct {
	block *blocks.Block
	// box is where it is within the drawing.
	box   rect
	paint drawingml.Paint
	// solid is the share of its width and height that its paint is sure to fill.
	solid float64
	rests []*account.Rest
	// meanings are those of its look.
	meanings []blocks.Prop
}

// drawing hangs a drawing's text boxes, shapes and pictures from the paragraph.
func (p paragraph) drawing(n *ooxml.Node) {
	d := &drawing{paragraph: p}
	if n.Claim().Name == "drawing" {
		d.readFrame(n)
	} else {
		d.readVML(n, true)
	}
	// Text in a kind of drawing that is not known is still read.
	for content := range n.Find("txbxContent") {
		if !content.HandedOver() {
			d.add(d.textBox(content, nil), d.whole())
		}
	}
	if d.figures == nil {
		d.add(&blocks.Block{Kind: blocks.Figure, What: "shape"}, d.whole())
	}
	first := d.figures[0]
	if first.block.Kind == blocks.Figure {
		first.block.Title = cmp.Or(d.description, first.block.Title, d.name)
	}
	first.block.Props = append(first.block.Props, d.props...)
	first.rests = append(first.rests, account.Under("drawing", account.Join(p.part.Left(d.element(), nil), p.part.Take(n, nil))))
	first.meanings = append(first.meanings, d.meanings()...)
	for _, f := range d.figures {
		b := f.block
		if d.floating {
			b.Spot = fmt.Sprint(d.wrapping(), centimetres(d.across.by+f.box.x), " ", centimetres(d.down.by+f.box.y), " ", dimensions(f.box.w, f.box.h))
		}
		b.Look = &blocks.Look{Rest: account.Join(f.rests...), Meanings: slices.DeleteFunc(f.meanings, func(m blocks.Prop) bool { return m.Value == "" })}
		if p.track != blocks.Untracked && b.Kind == blocks.Figure {
			b.Props, b.Rest = append(b.Props, trackedProp("tracked "+b.What, p.track, p.author)), account.Join(b.Rest, p.tracking)
		}
		switch {
		case d.hidden || p.look.vanishes:
			hide(b, string(hidden.Marked))
		case p.concealed != "" && b.Kind == blocks.Figure:
			hide(b, string(p.concealed))
		case !p.track.Gone():
			p.floats[p.block] = append(p.floats[p.block], &float{figure: f, placing: d.placing, look: first.block.Look})
		}
		p.attach(b)
	}
	if d.floating {
		// Where in its paragraph it hangs from matters only if it is placed by a character or a line.
		p.spelling = p.spelling.plus(sum(len(p.spans)))
		if d.across.from != "character" && d.down.from != "line" {
			return
		}
	}
	p.start(blocks.Anchor{Kind: kindPlace, Name: "place of a " + first.block.What, Of: first.block, Look: p.frameLook(p.look)})
}

func (p paragraph) attach(b *blocks.Block) { p.block.Children = append(p.block.Children, b) }

func (d *drawing) whole() rect { return rect{0, 0, d.width, d.height} }

func (d *drawing) add(b *blocks.Block, box rect) *figure {
	d.figures = append(d.figures, &figure{block: b, box: box})
	return d.figures[len(d.figures)-1]
}

// caption reads what a drawing, or something in it, says of itself.
func (d *drawing) caption(n *ooxml.Node) {
	if n == nil {
		return
	}
	if text := n.Use("descr"); text != "" && text != d.description {
		d.description = text
		d.props.add("alt text", text)
	}
	d.spelling = d.spelling.with(n.Attr("descr"))
	if link := n.Child("hlinkClick"); link != nil {
		if rel, ok := d.part.Rel(link.RelID("id")); ok && rel.Type == "hyperlink" {
			d.part.Follow(link.UseRelID("id"))
			if prop := (blocks.Prop{Name: "link", Value: rel.Target}); !slices.Contains(d.props, prop) {
				d.props = append(d.props, prop)
			}
		}
	}
}

func (d *drawing) readFrame(root *ooxml.Node) {
	frame := cmp.Or(root.Child("inline"), root.Child("anchor")).Claim()
	if frame == nil {
		return
	}
	d.placing = readPlacing(frame)
	about := frame.Child("docPr")
	d.name, d.hidden = about.Attr("name"), about.UseBool("hidden", false)
	d.caption(about)
	data := frame.Child("graphic").Claim().Child("graphicData").Claim()
	if data != nil {
		d.readContent(data, d.whole(), nil)
	}
}

// readContent reads the children of a drawing or of a group. A group gives its members their boxes.
func (d *drawing) readContent(parent *ooxml.Node, box rect, within func(xfrm *ooxml.Node) rect) {
	for _, n := range parent.Children {
		own := box
		if within != nil {
			own = within(cmp.Or(n.Child("spPr", "xfrm"), n.Child("grpSpPr", "xfrm"), n.Child("xfrm")))
		}
		// Its holder says again which namespace it is in.
		if uri := parent.Attr("uri"); uri == n.Space || strings.HasSuffix(strings.Replace(uri, "/2006", "", 1), ".org/"+n.Space) || uri == "http://purl.oclc.org/ooxml/"+n.Space {
			d.spelling = d.spelling.with(parent.Use("uri"))
		}
		switch n.Name {
		case "wsp":
			d.readShape(n, own, within != nil)
		case "pic":
			d.readPicture(n, own, within != nil)
		case "wgp", "grpSp", "wpc":
			d.caption(n.Claim().Child("cNvPr"))
			d.readContent(n, own, groupSpace(n.Child("grpSpPr", "xfrm"), own))
		case "graphicFrame":
			if data := n.Claim().Child("graphic").Claim().Child("graphicData").Claim(); data != nil {
				d.readContent(data, own, nil)
			}
		case "chart":
			d.readChart(n, own)
		case "relIds":
			d.add(&blocks.Block{Kind: blocks.Figure, What: "diagram"}, own)
		}
	}
}

// textBox reads the text of a shape, which has some colours behind it.
func (d *drawing) textBox(content *ooxml.Node, fill *drawingml.Paint) *blocks.Block {
	s := d.story
	behind := s.around.behind
	switch {
	case fill == nil || fill.Blended || fill.Color == drawingml.Unknown:
		behind = nil
	case fill.Color.A > 0 && len(behind) > 0:
		behind = append(behind[:0:0], hidden.Over(fill.Color, behind[0]))
	case fill.Color.A == 255:
		behind = append(behind, fill.Color)
	}
	s.around = s.looks.surround(nil, 0, behind)
	b := s.group(content, unitTextBox, "text box")
	b.Rest = account.Join(b.Rest, s.part.Take(content, nil))
	return b
}

func (d *drawing) readChart(n *ooxml.Node, box rect) {
	b := &blocks.Block{Kind: blocks.Figure, What: "chart"}
	d.add(b, box)
	if rel, ok := d.part.Rel(n.RelID("id")); ok && (rel.Type == "chart" || rel.Type == "chartEx") && !rel.External && d.pkg.Has(rel.Target) {
		d.part.Follow(n.UseRelID("id"))
		b.Chart = chart.Read(d.file, rel.Target, d.theme.Palette, d.books.Account)
		b.Title = join(b.Chart.Title, b.Chart.Kind)
	}
}

// picture makes a block of the picture that an attribute refers to.
func (d *drawing) picture(n *ooxml.Node, attr string, box rect) *figure {
	b := &blocks.Block{Kind: blocks.Figure, What: "picture"}
	f := d.add(b, box)
	f.paint = drawingml.Paint{Color: drawingml.Unknown, Blended: true}
	rel, ok := d.part.Follow(n.UseRelID(attr))
	if !ok || rel.External || !d.pkg.Has(rel.Target) {
		b.Props = []blocks.Prop{{Name: "linked picture", Value: cmp.Or(rel.Target, "a missing address")}}
		return f
	}
	d.file.Claim(rel.Target)
	if rel.Type != "image" {
		b.Rest = account.Value(kindPictureType, "type", rel.Type)
	}
	b.Title, f.solid = cmp.Or(d.name, rel.Target[strings.LastIndexByte(rel.Target, '/')+1:]), 1
	pkg := d.pkg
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
	return f
}

// fallbacks are what a run keeps for programs that cannot read its drawings.
type fallbacks struct{ rest, written *account.Rest }

// fallbacks must come before the run is read. A text box in them counts only if it is not a copy of the one that is read.
func (p paragraph) fallbacks(run *ooxml.Node) (f fallbacks) {
	kept := slices.Collect((&ooxml.Node{Children: run.Unread}).Find("txbxContent"))
	if kept == nil && run.Child("drawing") == nil {
		return f
	}
	read := slices.Collect(run.Find("txbxContent"))
	for i, box := range kept {
		if i >= len(read) || textIn(box) != textIn(read[i]) {
			f.rest = account.Join(f.rest, account.Value(kindOlderText, "text", textIn(box)))
		}
		if look := p.allButText(box); i >= len(read) || look != p.allButText(read[i]) {
			f.rest = account.Join(f.rest, account.Value(kindOlder, "look", look.String()))
		}
		f.written = account.Join(f.written, account.WrittenAs(traceText, box.HandOver()))
	}
	branches := &ooxml.Node{Name: "Older", Unread: run.Unread}
	f.rest = account.Join(f.rest, p.part.Left(branches.Claim(), nil))
	for _, branch := range run.Unread {
		branch.HandOver()
	}
	return f
}

func (p paragraph) allButText(box *ooxml.Node) sum {
	box = box.Copy()
	for t := range box.Find("t") {
		t.Claim("space").UseText()
	}
	return sum(p.part.Left(box, nil).Sum())
}

func textIn(n *ooxml.Node) string {
	var text strings.Builder
	for t := range n.Find("t") {
		text.WriteString(t.Text)
	}
	return text.String()
}

// attachTo gives them to the first block that the run has added to a paragraph, from an index.
func (f fallbacks) attachTo(b *blocks.Block, from int) {
	if from < len(b.Children) {
		b = b.Children[from]
		b.Written = account.Join(b.Written, f.written)
	}
	b.Rest = account.Join(b.Rest, account.Under("older", f.rest))
}
