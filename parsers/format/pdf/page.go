package pdf

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf16"

	"github.com/klippa-app/go-pdfium/references"
	"github.com/klippa-app/go-pdfium/requests"

	"docket/parsers/shape/blocks"
)

// A page is one that is loaded in a session.
type page struct {
	*session
	ref  requests.Page
	text references.FPDF_TEXTPAGE
}

func (s *session) load(index int) page {
	ref := must(s.FPDF_LoadPage(&requests.FPDF_LoadPage{Document: s.document, Index: index})).Page
	return page{session: s, ref: requests.Page{ByReference: &ref}}
}

func (p page) unload() { must(p.FPDF_ClosePage(&requests.FPDF_ClosePage{Page: *p.ref.ByReference})) }

// size is in points, the way the page is turned.
func (p page) size() (width, height float64) {
	return float64(must(p.FPDF_GetPageWidthF(&requests.FPDF_GetPageWidthF{Page: p.ref})).PageWidth),
		float64(must(p.FPDF_GetPageHeightF(&requests.FPDF_GetPageHeightF{Page: p.ref})).PageHeight)
}

func (s *session) readPage(index int, f *form) *blocks.Block {
	p := s.load(index)
	p.text = must(p.FPDFText_LoadPage(&requests.FPDFText_LoadPage{Page: p.ref})).TextPage
	b := &blocks.Block{Kind: blocks.Lines, What: "page", Place: blocks.Place{Unit: unitPage, N: index + 1}, Flowing: true}
	var texts []string
	for _, l := range inReadingOrder(p.lines()) {
		texts = append(texts, l.text)
	}
	b.Text = strings.Join(texts, "\n")
	if b.Text == "" {
		b.Labels = []string{blocks.FlagNoText}
	}
	for _, words := range p.hiddenText() {
		b.Labels = []string{blocks.LabelHasHidden}
		b.Props = append(b.Props, blocks.Prop{Name: "text that cannot be seen", Value: "“" + words + "”", Flag: blocks.FlagHidden})
	}
	width, height := p.size()
	b.Props = append(b.Props, blocks.Prop{Class: blocks.Format, Name: "page size", Value: fmt.Sprintf("%.0f %.0f", width, height)})
	p.annotations(b, f)
	must(p.FPDFText_ClosePage(&requests.FPDFText_ClosePage{TextPage: p.text}))
	p.unload()
	return b
}

// A line is some text, with the heights of its top and bottom on the page.
type line struct {
	text        string
	top, bottom float64
	upright     bool
}

// lines returns the page's text in the order in which it is drawn.
func (p page) lines() []line {
	count := must(p.FPDFText_CountChars(&requests.FPDFText_CountChars{TextPage: p.text})).Count
	if count <= 0 {
		return nil
	}
	all := must(p.FPDFText_GetText(&requests.FPDFText_GetText{TextPage: p.text, Count: count})).Text
	var lines []line
	var text strings.Builder
	// first and last are the line's outermost letters, counted as PDFium counts its text.
	at, first, last := 0, -1, 0
	end := func() {
		if first >= 0 {
			lines = append(lines, p.measure(strings.TrimSpace(text.String()), first, last))
		}
		text.Reset()
		first = -1
	}
	for _, r := range all {
		switch r {
		case '\r', '\n':
			end()
		case '\x02', '\ufffe': // PDFium's signs for a hyphen that ends a line.
			text.WriteByte('-')
			end()
		case 0:
		default:
			text.WriteRune(r)
			if !unicode.IsSpace(r) {
				last = at
				if first < 0 {
					first = at
				}
			}
		}
		at += utf16.RuneLen(r)
	}
	end()
	return lines
}

func (p page) measure(text string, first, last int) line {
	l := line{text: text}
	for i, at := range [2]int{first, last} {
		char, err := p.FPDFText_GetCharIndexFromTextIndex(&requests.FPDFText_GetCharIndexFromTextIndex{TextPage: p.text, NTextIndex: at})
		if err != nil {
			return line{text: text}
		}
		box, err := p.FPDFText_GetCharBox(&requests.FPDFText_GetCharBox{TextPage: p.text, Index: char.CharIndex})
		if err != nil {
			return line{text: text}
		}
		if i == 0 {
			angle, err := p.FPDFText_GetCharAngle(&requests.FPDFText_GetCharAngle{TextPage: p.text, Index: char.CharIndex})
			const slant, turn = 0.5, 6.283 // Italics may be made by slanting.
			l.top, l.bottom, l.upright = box.Top, box.Bottom, err == nil && (angle.CharAngle < slant || angle.CharAngle > turn-slant)
		}
		l.top, l.bottom = max(l.top, box.Top), min(l.bottom, box.Bottom)
	}
	return l
}
