package docx

import (
	"cmp"
	"html"
	"slices"
	"strings"
	"unicode"

	"docket/parsers/align"
	"docket/parsers/notation"
	"docket/parsers/ooxml"
	"docket/parsers/symbolfont"
)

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

// suits reports whether new text can join the piece's run.
func (p piece) suits(s notation.Span) bool {
	return s.Style == p.style && p.symbols.Decode(p.stored(s.Text)) == s.Text
}

// stored is text as the piece's font has it.
func (p piece) stored(text string) string {
	if p.symbols == nil {
		return text
	}
	var stored strings.Builder
	for _, r := range text {
		code, _ := p.symbols.Encode(string(r))
		stored.WriteString(cmp.Or(code, string(r)))
	}
	return stored.String()
}

// runOrder is the order in which the schema has the properties of a run. Extensions come after them.
const runOrder = `rStyle rFonts b bCs i iCs caps smallCaps strike dstrike outline shadow emboss imprint noProof snapToGrid vanish webHidden color spacing w kern
	position sz szCs highlight u effect bdr shd fitText vertAlign rtl cs em lang eastAsianLayout specVanish oMath`

// runLike spells a run of new text, with the properties of a piece but for what tracks or hides text, and with the span's style.
func (r rewording) runLike(like piece, rPr *ooxml.Node, prefix string, span notation.Span) string {
	type property struct{ name, markup string }
	var own []property
	set := func(name string, attrs ...string) {
		markup := "<" + prefix + name
		for pair := range slices.Chunk(attrs, 2) {
			markup += " " + prefix + pair[0] + `="` + html.EscapeString(pair[1]) + `"`
		}
		own = append(own, property{name, markup + "/>"})
	}
	dropped := []string{"rPrChange", "vanish", "specVanish", "webHidden"}
	if span.Level != like.style.Level {
		set("vertAlign", "val", [...]string{notation.Baseline: "baseline", notation.Raised: "superscript", notation.Lowered: "subscript"}[span.Level])
		dropped = append(dropped, "vertAlign", "position")
	}
	if span.Struck != like.style.Struck {
		set("strike", "val", map[bool]string{true: "1", false: "0"}[span.Struck])
		dropped = append(dropped, "strike", "dstrike")
	}
	if like.style = span.Style; !like.suits(span) {
		font := r.font
		if font == "" || symbolfont.Named(font) != nil {
			font = "Times New Roman" // Word's own default.
		}
		set("rFonts", "ascii", font, "hAnsi", font)
		dropped, like.symbols = append(dropped, "rFonts"), nil
	}
	for _, n := range cmp.Or(rPr, &ooxml.Node{}).Children {
		if !isTrackedMark(n) && !slices.Contains(dropped, n.Name) {
			own = append(own, property{map[bool]string{true: n.Name}[n.Space == wordSpace], r.xml.Raw(n)})
		}
	}
	order := strings.Fields(runOrder)
	rank := func(p property) int { return slices.Index(append(order, p.name), p.name) }
	slices.SortStableFunc(own, func(a, b property) int { return cmp.Compare(rank(a), rank(b)) })
	properties := ""
	for _, p := range own {
		properties += p.markup
	}
	if properties != "" {
		properties = "<" + prefix + "rPr>" + properties + "</" + prefix + "rPr>"
	}
	return "<" + prefix + "r>" + properties + runContent(prefix, like.stored(span.Text)) + "</" + prefix + "r>"
}

// raw is Raw for an element that may be nil.
func (s *partEditor) raw(n *ooxml.Node) string {
	if n == nil {
		return ""
	}
	return s.Raw(n)
}
