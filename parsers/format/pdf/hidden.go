package pdf

import (
	"image"
	"strings"

	"github.com/klippa-app/go-pdfium/enums"
	"github.com/klippa-app/go-pdfium/references"
	"github.com/klippa-app/go-pdfium/requests"
	"github.com/klippa-app/go-pdfium/responses"
)

// texts visits each piece of text on the page. nested is set for one within a
// group, whose bounds are not the page's.
func (p page) texts(visit func(object references.FPDF_PAGEOBJECT, nested bool)) {
	var walk func(object references.FPDF_PAGEOBJECT, nested bool)
	walk = func(object references.FPDF_PAGEOBJECT, nested bool) {
		switch must(p.FPDFPageObj_GetType(&requests.FPDFPageObj_GetType{PageObject: object})).Type {
		case enums.FPDF_PAGEOBJ_TEXT:
			visit(object, nested)
		case enums.FPDF_PAGEOBJ_FORM:
			for i := range must(p.FPDFFormObj_CountObjects(&requests.FPDFFormObj_CountObjects{PageObject: object})).Count {
				walk(must(p.FPDFFormObj_GetObject(&requests.FPDFFormObj_GetObject{PageObject: object, Index: uint64(i)})).PageObject, true)
			}
		}
	}
	for i := range must(p.FPDFPage_CountObjects(&requests.FPDFPage_CountObjects{Page: p.ref})).Count {
		walk(must(p.FPDFPage_GetObject(&requests.FPDFPage_GetObject{Page: p.ref, Index: i})).PageObject, false)
	}
}

// hiddenText returns the passages that are in the text and not on the page: those
// off its edge, and those in white or in no ink where the page is blank. The words
// that a scanner lays over their own picture are not among them.
func (p page) hiddenText() []string {
	edge := must(p.FPDF_GetPageBoundingBox(&requests.FPDF_GetPageBoundingBox{Page: p.ref})).Rect
	var drawn *image.RGBA
	var passages []string
	carriesOn := false
	p.texts(func(object references.FPDF_PAGEOBJECT, nested bool) {
		if nested {
			return
		}
		box := must(p.FPDFPageObj_GetBounds(&requests.FPDFPageObj_GetBounds{PageObject: object}))
		hidden := box.Right < edge.Left || box.Left > edge.Right || box.Top < edge.Bottom || box.Bottom > edge.Top
		if !hidden && p.drawsNothing(object) {
			if drawn == nil {
				drawn = p.render(textPixels, 0)
			}
			hidden = p.blank(drawn, box)
		}
		if !hidden {
			carriesOn = false
			return
		}
		words, err := p.FPDFTextObj_GetText(&requests.FPDFTextObj_GetText{PageObject: object, TextPage: p.text})
		switch {
		case err != nil:
		case carriesOn:
			passages[len(passages)-1] += words.Text
		case strings.TrimSpace(words.Text) != "":
			passages, carriesOn = append(passages, words.Text), true
		}
	})
	return passages
}

func (p page) drawsNothing(object references.FPDF_PAGEOBJECT) bool {
	const nearlyWhite = 250
	if must(p.FPDFTextObj_GetTextRenderMode(&requests.FPDFTextObj_GetTextRenderMode{PageObject: object})).TextRenderMode == enums.FPDF_TEXTRENDERMODE_INVISIBLE {
		return true
	}
	fill, err := p.FPDFPageObj_GetFillColor(&requests.FPDFPageObj_GetFillColor{PageObject: object})
	return err == nil && (fill.FillColor.A == 0 || min(fill.FillColor.R, fill.FillColor.G, fill.FillColor.B) >= nearlyWhite)
}

// blank reports whether a part of the page is all but one colour.
func (p page) blank(drawn *image.RGBA, box *responses.FPDFPageObj_GetBounds) bool {
	const faint = 8
	size := drawn.Bounds().Size()
	corner := func(x, y float32) image.Point {
		at := must(p.FPDF_PageToDevice(&requests.FPDF_PageToDevice{Page: p.ref, SizeX: size.X, SizeY: size.Y, PageX: float64(x), PageY: float64(y)}))
		return image.Pt(at.DeviceX, at.DeviceY)
	}
	area := image.Rectangle{corner(box.Left, box.Top), corner(box.Right, box.Bottom)}.Canon().Intersect(drawn.Bounds())
	first := drawn.RGBAAt(area.Min.X, area.Min.Y)
	differs := func(a, b uint8) bool { return max(a, b)-min(a, b) > faint }
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			if c := drawn.RGBAAt(x, y); differs(c.R, first.R) || differs(c.G, first.G) || differs(c.B, first.B) {
				return false
			}
		}
	}
	return area.Dx() > 1 && area.Dy() > 1
}
