package pdf

import (
	"cmp"
	"image/color"
	"slices"

	"github.com/klippa-app/go-pdfium/enums"
	"github.com/klippa-app/go-pdfium/requests"

	"docket/parsers/hidden"
)

var onPaper = []color.NRGBA{hidden.Paper}

func (t *textObject) painted() bool {
	return len(t.inks) == 0 && t.blended || len(t.inks) > 0 && hidden.Text{Inks: t.inks}.Why() == ""
}

// A suspect is a word of which only drawing the page tells whether it is seen.
type suspect struct {
	*word
	// reason is why it is hidden if drawing it changes nothing, or "" if only its colour is in doubt.
	reason hidden.Reason
	// onScan is set if a picture of most of the page is there, and underScan if that is drawn later.
	onScan, underScan bool
}

// findHidden sets the reason on each word that cannot be seen. Most are cleared by their
// place and colour, so that most pages need not be drawn.
func (s *scene) findHidden(lines []line) {
	edge := boxOf(must(s.FPDF_GetPageBoundingBox(&requests.FPDF_GetPageBoundingBox{Page: s.ref})).Rect)
	var suspects []suspect
	twins := map[*textObject]*textObject{}
	painted := 0
	for _, l := range lines {
		for _, w := range l {
			doubt, doubted := s.screen(w, edge)
			if doubted || w.hidden != "" {
				if twins[w.of] == nil {
					twins[w.of] = s.twinOf(w.of)
				}
				w.of = twins[w.of]
				doubt, doubted = s.screen(w, edge)
			}
			if doubted {
				suspects = append(suspects, doubt)
			}
			if w.of.painted() {
				painted++
			} else {
				painted--
			}
		}
	}
	// Unpainted words are only a scanner's where there is a scan, or they are most of the text.
	suspects = slices.DeleteFunc(suspects, func(w suspect) bool {
		if !w.of.painted() && !w.onScan && painted >= 0 {
			w.hidden = hidden.Invisible
		}
		return w.hidden != ""
	})
	if len(suspects) > 0 {
		s.judgeByDrawing(suspects, edge)
	}
}

// screen judges what needs no drawing, and reports whether the word is still in doubt.
func (s *scene) screen(w *word, edge box) (suspect, bool) {
	if w.hidden = hidden.OnPage(w.box.shareIn(edge)); w.hidden == "" && hidden.Under(1-w.box.shareIn(w.of.clip.box)) != "" {
		w.hidden = hidden.Clipped
	}
	if w.hidden == "" && w.of.painted() {
		w.hidden = w.measures().Why()
	}
	if w.hidden != "" {
		return suspect{}, false
	}
	doubt := suspect{word: w}
	if w.of.blended {
		doubt.reason = hidden.Invisible
	} else if w.of.clip.shaped {
		doubt.reason = hidden.Clipped
	}
	var under []*paint
	for p := range s.paints.touching(w.box) {
		scan := p.kind == enums.FPDF_PAGEOBJ_IMAGE && edge.shareIn(p.box) > 0.5
		doubt.onScan = doubt.onScan || scan
		if s.mayCover(p, w) {
			doubt.reason, doubt.underScan = hidden.Covered, doubt.underScan || scan
		} else if p.order < w.of.order && w.meets(p) {
			under = append(under, p)
		}
	}
	return doubt, doubt.reason != "" || !w.of.painted() || !s.standsOut(w, under)
}

func (w *word) measures() hidden.Text {
	// No script's letters are this narrow on average, so those of a word that is are piled up.
	const several, piled = 4, 0.1
	text := hidden.Text{Size: w.size, Stretch: w.of.stretch}
	if advance := w.upright().width() / float64(len(w.chars)); len(w.chars) >= several && w.turn != slanted && advance < piled*w.size {
		text.Stretch, text.Spacing = 1, advance-w.size/2
	}
	return text
}

// meets reports whether a paint takes up enough of a word's height to matter to it, as a table's rule does not.
func (w *word) meets(p *paint) bool {
	const least = 0.3
	common := w.box.intersect(p.box).turned(max(0, w.turn))
	return common.height() > least*w.upright().height() && common.width() > least*min(w.upright().width(), w.upright().height())
}

func (s *scene) mayCover(p *paint, w *word) bool {
	return p.order > w.of.order && w.meets(p) && !s.lookOf(p).outline
}

// standsOut reports whether a word can be read on each colour that may be behind it.
func (s *scene) standsOut(w *word, under []*paint) bool {
	readable := func(behind color.NRGBA) bool {
		pair := [3]color.NRGBA{w.of.inks[0], w.of.inks[len(w.of.inks)-1], behind}
		seen, known := s.contrasts[pair]
		if !known {
			seen = hidden.Text{Inks: w.of.inks, Behind: pair[2:]}.Why() == ""
			s.contrasts[pair] = seen
		}
		return seen
	}
	slices.SortFunc(under, func(a, b *paint) int { return cmp.Compare(b.order, a.order) })
	for _, p := range under {
		if p.kind == enums.FPDF_PAGEOBJ_IMAGE {
			if isClear, opaque := s.clearOnPicture(w, p, readable); !isClear || opaque {
				return isClear
			}
			continue
		}
		switch look := s.lookOf(p); {
		case look.outline:
		case look.colours == nil || !readable(look.colours[0]):
			return false
		case hidden.Under(w.box.shareIn(look.solid)) != "":
			return true
		}
	}
	return readable(hidden.Paper)
}

// clearOnPicture reports whether a word is readable on all of a picture that is behind it, and whether nothing shows through that.
func (s *scene) clearOnPicture(w *word, p *paint, readable func(color.NRGBA) bool) (isClear, opaque bool) {
	look := s.pictureOf(p)
	if look.thumbnail == nil {
		return false, false
	}
	opaque = hidden.Under(w.box.shareIn(look.shown)) != ""
	for c := range look.thumbnail.within(w.box, p.box) {
		if c.A > 0 && !readable(c) {
			return false, false
		}
		opaque = opaque && c.A == hidden.Paper.A
	}
	return true, opaque
}

// A passage is words in a row that are hidden for one reason.
type passage struct {
	words  line
	reason hidden.Reason
}

func hiddenPassages(lines []line) []passage {
	var passages []passage
	var last hidden.Reason
	for _, l := range lines {
		for i, w := range l {
			if w.hidden != "" && w.hidden != last {
				passages = append(passages, passage{reason: w.hidden})
			}
			if last = w.hidden; last != "" {
				if i == 0 {
					w.space = " "
				}
				p := &passages[len(passages)-1]
				p.words = append(p.words, w)
			}
		}
	}
	return passages
}
