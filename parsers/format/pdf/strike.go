package pdf

import (
	"slices"

	"github.com/klippa-app/go-pdfium/enums"

	"docket/parsers/hidden"
)

// findStruck marks the words that a line is drawn through. A line that runs on well
// past them, as in a chart or a form, strikes nothing out.
func (s *scene) findStruck(l line) {
	crossed := map[*paint]line{}
	for _, w := range l {
		for p := range s.paints.touching(w.box) {
			if s.crosses(p, w) && -p.turned(w.turn).apart(w.upright()) > w.upright().width()/2 {
				crossed[p] = append(crossed[p], w)
			}
		}
	}
	for p, words := range crossed {
		text, stroke := nowhere, p.turned(words[0].turn)
		for _, w := range words {
			text = text.union(w.upright())
		}
		if margin := 1.5 * words[0].size; p.strikes || stroke.left > text.left-margin && stroke.right < text.right+margin {
			for _, w := range words {
				w.Struck = true
			}
		}
	}
}

// crosses reports whether a paint is a line at the height of a word's small letters.
func (s *scene) crosses(p *paint, w *word) bool {
	if w.turn == slanted {
		return false
	}
	// These are shares of the size. PDFium gives a stroked line twice its thickness.
	const thickest, lowest, highest = 0.25, 0.12, 0.55
	b := p.turned(w.turn)
	height := ((b.bottom+b.top)/2 - w.of.baseline) / w.size
	if p.strikes {
		return height > 0 && height < mostRise
	}
	if p.kind != enums.FPDF_PAGEOBJ_PATH || b.height() > thickest*w.size || b.width() < b.height() || height < lowest || height > highest {
		return false
	}
	colours := s.lookOf(p).colours
	return hidden.Text{Inks: colours, Behind: onPaper}.Why() == "" || slices.Equal(colours, w.of.inks)
}

// splitAtEdges breaks into letters each word that a line, a cover or a clip ends within.
func (s *scene) splitAtEdges(l line) line {
	split := make(line, 0, len(l))
	for _, w := range l {
		within := func(b box) bool {
			own, other, margin := w.upright(), b.turned(max(0, w.turn)), w.size/4
			return other.left > own.left+margin && other.left < own.right-margin || other.right > own.left+margin && other.right < own.right-margin
		}
		cut := within(w.of.clip.box)
		for p := range s.paints.touching(w.box) {
			cut = cut || within(p.box) && (s.crosses(p, w) || s.mayCover(p, w))
		}
		if cut {
			split = append(split, s.letters(w)...)
		} else {
			split = append(split, w)
		}
	}
	return split
}
