package docxedit

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"strconv"
	"strings"

	"docket/parsers/format/docx/wml"
	"docket/parsers/ops"
	"docket/parsers/shape/picture"
)

const emusPerTwip = 635

// room is the width, in twips, of the text around an element, which may be nil for the end of the body.
func (f *file) room(e *wml.Elem) int {
	const usual, usualMargin, cellMargins = 9026, 1440, 216
	section := f.body.Child("sectPr")
	for ; e != nil && e != f.body; e = e.Parent {
		if own := e.Child("tcPr", "tcW"); own.Attr("type") == "dxa" && own.Int("w") > 2*cellMargins {
			return own.Int("w") - cellMargins
		}
		for i := len(f.body.Children) - 1; e.Parent == f.body && i >= 0; i-- {
			section = cmp.Or(f.body.Children[i].Child("pPr", "sectPr"), section)
			if f.body.Children[i] == e {
				break
			}
		}
	}
	margins := 2 * usualMargin
	if own := section.Child("pgMar"); own != nil {
		margins = own.Int("left") + own.Int("right") + own.Int("gutter")
	}
	if width := section.Child("pgSz").Int("w") - margins; width > 0 {
		return width / max(1, section.Child("cols").Int("num"))
	}
	return usual
}

// size reads a box as a width and a height in twips, each 0 if it is not given.
func size(box *ops.Box) (width, height int, err error) {
	if box == nil {
		return 0, 0, nil
	} else if box.X != nil || box.Y != nil || box.Range != "" {
		return 0, 0, errors.New(`in a Word document it stands in the text, so "box" takes only "width" and "height"`)
	}
	twips := func(n *float64) int { return int(*cmp.Or(n, new(0.0)) * twipsPerCentimetre) }
	return twips(box.Width), twips(box.Height), nil
}

const drawing = `<w:r><w:drawing><wp:inline xmlns:wp="%[1]s" distT="0" distB="0" distL="0" distR="0"><wp:extent cx="%[5]s" cy="%[6]s"/>` +
	`<wp:docPr id="%[7]s" name="Picture %[7]s" descr="%[8]s"/><wp:cNvGraphicFramePr><a:graphicFrameLocks xmlns:a="%[2]s" noChangeAspect="1"/></wp:cNvGraphicFramePr>` +
	`<a:graphic xmlns:a="%[2]s"><a:graphicData uri="%[3]s"><pic:pic xmlns:pic="%[3]s"><pic:nvPicPr><pic:cNvPr id="0" name="Picture %[7]s"/><pic:cNvPicPr/></pic:nvPicPr>` +
	`<pic:blipFill><a:blip xmlns:r="%[4]s" r:embed="%[9]s"/><a:stretch><a:fillRect/></a:stretch></pic:blipFill><pic:spPr><a:xfrm><a:off x="0" y="0"/>` +
	`<a:ext cx="%[5]s" cy="%[6]s"/></a:xfrm><a:prstGeom prst="rect"><a:avLst/></a:prstGeom></pic:spPr></pic:pic></a:graphicData></a:graphic></wp:inline></w:drawing></w:r>`

// insertPicture puts a picture at the end of a paragraph or a cell. One past the last paragraph, it gets one of its own.
func (f *file) insertPicture(op ops.Op, p place) error {
	const twipsPerPixel = 15
	if p.unit != unitPara && (p.grid == nil || len(p.grid.cells()) != 1) {
		return op.NotFor("a paragraph or one cell for a picture, like para:13 or table:1!B2")
	}
	paragraphs, err := p.paragraphs()
	width, height, sizeErr := size(op.Box)
	if err = cmp.Or(err, sizeErr, f.check(op.At, false, paragraphs...)); err != nil {
		return err
	}
	image, err := picture.Parse(op.Source.Data)
	if err != nil {
		return fmt.Errorf("%s is not a PNG, JPEG or GIF picture that can be read: %w", op.Source.Path, err)
	}
	if paragraphs == nil {
		paragraphs = f.paragraphsLike(nil, []string{""})
		if err := f.put(gap{}, paragraphs...); err != nil {
			return err
		}
		f.inserted(paragraphs...)
	}
	host, pixels := paragraphs[len(paragraphs)-1], image.Size()
	if deleted(host) {
		return cannot(op.At, "given a picture", errDeleted)
	}
	switch {
	case width == 0 && height == 0:
		width = min(pixels.X*twipsPerPixel, f.room(host))
		fallthrough
	case height == 0:
		height = max(1, width*pixels.Y/pixels.X)
	case width == 0:
		width = max(1, height*pixels.X/pixels.Y)
	}
	kind := strings.ToLower(image.Kind)
	name := f.reserve(path.Join(path.Dir(f.pkg.Main()), "media", "image1."+kind), "image/"+kind)
	f.added[name] = op.Source.Data
	run := wml.New(drawing, f.space("drawingml/wordprocessingDrawing"), f.space("drawingml/main"), f.space("drawingml/picture"), f.space("officeDocument/relationships"),
		strconv.Itoa(width*emusPerTwip), strconv.Itoa(height*emusPerTwip), f.newID(), op.Name, f.relate(f.pkg.Main(), f.relType("image"), name, false))
	host.Append(run)
	f.inserted(run)
	return unlocked(run)
}
