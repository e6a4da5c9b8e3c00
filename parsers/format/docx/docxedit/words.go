package docxedit

import (
	"cmp"
	"slices"
	"unicode"

	"docket/parsers/align"
	"docket/parsers/format/docx"
	"docket/parsers/format/docx/wml"
	"docket/parsers/notation"
	"docket/parsers/symbolfont"
)

// A cut replaces the bytes of a text from start up to end.
type cut struct {
	start, end int
	with       []notation.Span
}

// cutsBetween returns the changes, word by word, that make one text of another. A word whose style differs is another word.
func cutsBetween(old, next []notation.Span) (cuts []cut) {
	styled := func(s notation.Span) bool { return s.Style != notation.Style{} }
	if !slices.ContainsFunc(old, styled) && !slices.ContainsFunc(next, styled) {
		text := notation.Write(next)
		for _, h := range align.WordHunks(notation.Write(old), text) {
			c := cut{start: h.A, end: h.A + h.ALen}
			if h.BLen > 0 {
				c.with = []notation.Span{{Text: text[h.B : h.B+h.BLen]}}
			}
			cuts = append(cuts, c)
		}
		return cuts
	}
	a, b := wordsOf(old), wordsOf(next)
	starts := []int{0}
	for i, word := range a {
		starts = append(starts, starts[i]+len(word.Text))
	}
	for _, h := range align.Of(a, b) {
		cuts = append(cuts, cut{starts[h.A], starts[h.A+h.ALen], joined(b[h.B : h.B+h.BLen])})
	}
	return cuts
}

// joined makes one span of neighbours that have one style.
func joined(spans []notation.Span) (fewer []notation.Span) {
	for _, s := range spans {
		if last := len(fewer) - 1; last >= 0 && fewer[last].Style == s.Style {
			fewer[last].Text += s.Text
		} else {
			fewer = append(fewer, s)
		}
	}
	return fewer
}

func wordsOf(spans []notation.Span) (words []notation.Span) {
	inWord := func(r rune) bool {
		return unicode.IsLetter(r) && !unicode.Is(unicode.Han, r) || unicode.IsDigit(r) || unicode.IsMark(r)
	}
	for _, s := range joined(spans) {
		start, within := 0, false
		for i, r := range s.Text {
			if i > 0 && (!within || !inWord(r)) {
				words, start = append(words, notation.Span{Text: s.Text[start:i], Style: s.Style}), i
			}
			within = inWord(r)
		}
		if s.Text != "" {
			words = append(words, notation.Span{Text: s.Text[start:], Style: s.Style})
		}
	}
	return words
}

// suits reports whether new text can join a piece's run.
func suits(p docx.Piece, s notation.Span) bool {
	return s.Style == p.Style && p.Symbols.Decode(wml.Stored(p, s.Text)) == s.Text
}

// runLike returns a run of new text, with some properties but for what tracks or hides text, and with the span's style.
func runLike(like docx.Piece, rPr *wml.Elem, span notation.Span) *wml.Elem {
	run := wml.New("<w:r/>")
	(*wml.Tracker)(nil).Format(run, func(own *wml.Elem) {
		own.SetFormatting(rPr.Formatting())
		own.Drop("vanish", "specVanish", "webHidden")
		if span.Level != like.Style.Level {
			own.Drop("position")
			own.PutVal("vertAlign", [...]string{notation.Baseline: "baseline", notation.Raised: "superscript", notation.Lowered: "subscript"}[span.Level])
		}
		if span.Struck != like.Style.Struck {
			own.Drop("dstrike")
			own.PutVal("strike", onOff(span.Struck))
		}
		if like.Style = span.Style; !suits(like, span) {
			font := cmp.Or(like.Font, usualFont)
			if symbolfont.Named(font) != nil {
				font = usualFont
			}
			own.Put(wml.New(`<w:rFonts w:ascii="%s" w:hAnsi="%[1]s"/>`, font))
			like.Symbols = nil
		}
	})
	like.Editable = true
	return run.Append(wml.NewText(like, span.Text)...)
}

// usualFont is Word's own default.
const usualFont = "Times New Roman"

func onOff(on bool) string {
	if on {
		return "1"
	}
	return "0"
}
