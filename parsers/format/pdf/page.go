package pdf

import (
	"fmt"
	"slices"
	"strings"

	"github.com/klippa-app/go-pdfium/references"
	"github.com/klippa-app/go-pdfium/requests"

	"docket/parsers/hidden"
	"docket/parsers/notation"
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
	width, height := p.size()
	b.Props = []blocks.Prop{{Class: blocks.Format, Name: "page size", Value: fmt.Sprintf("%.0f %.0f", width, height)}}
	drawn := p.scene()
	drawn.annotations(b, f)
	drawn.readText(b)
	must(p.FPDFText_ClosePage(&requests.FPDFText_ClosePage{TextPage: p.text}))
	p.unload()
	return b
}

func (s *scene) readText(b *blocks.Block) {
	lines := inReadingOrder(s.lines())
	for i, l := range lines {
		lines[i] = s.splitAtEdges(l)
		lines[i].findLevels()
		s.findStruck(lines[i])
	}
	s.findHidden(lines)
	if b.Text = strings.Join(s.written(lines), "\n"); b.Text == "" {
		b.Labels = []string{blocks.FlagNoText}
	}
	if slices.ContainsFunc(slices.Concat(lines...), func(w *word) bool { return w.Struck }) {
		b.Labels = append(b.Labels, notation.LabelStruck)
	}
	const mostLabels = 8
	for i, p := range hiddenPassages(lines) {
		if i == 0 {
			b.Labels = append(b.Labels, blocks.LabelHasHidden)
		}
		if i < mostLabels {
			b.Labels = append(b.Labels, string(p.reason)+": “"+p.words.text()+"”") // Whole, since half an address would not be redacted.
		} else if i == mostLabels {
			b.Labels = append(b.Labels, "more text is hidden")
		}
		b.Props = append(b.Props, blocks.Prop{Name: "text that cannot be seen", Value: "“" + p.words.text() + "” is " + string(p.reason), Flag: hidden.Label})
	}
}

// text spells the line in the notation for raised, lowered and struck text.
func (l line) text() string {
	spans := make([]notation.Span, 0, 2*len(l))
	for i, w := range l {
		if i > 0 {
			spans = append(spans, l[i-1].spaceBefore(w))
		}
		spans = append(spans, notation.Span{Text: w.text(), Style: w.Style})
	}
	return notation.Write(spans)
}

// spaceBefore is what stands between a word and the next. Texts that lie on each other are kept apart.
func (w *word) spaceBefore(next *word) notation.Span {
	space := notation.Span{Text: next.space, Style: notation.Style{Struck: w.Struck && next.Struck}}
	if w.Level == next.Level {
		space.Level = w.Level
	}
	if space.Text == "" && w.hidden != next.hidden && w.of != next.of {
		space.Text = " "
	}
	return space
}
