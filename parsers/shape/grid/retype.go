package grid

import (
	"slices"
	"strings"

	"docket/parsers/align"
	"docket/parsers/notation"
	"docket/parsers/sheet/formula"
)

// Retype works out what to store for a text that replaces a cell's, and that may be marked as Marked marks it.
// Pieces is nil if all of it has the cell's own font. Otherwise, what stays of the old text keeps its font,
// and what is new takes that of the text which it replaces or follows.
func (s *Sheet) Retype(c Cell, text string) (stored string, pieces []Piece) {
	v, own := s.Value(c), s.Book.Style(c.Style).Font
	if v.Kind != formula.Text || c.Formula != 0 {
		v.Str = "0" // Any text will do, to learn what the cell's font makes of it.
	}
	olds := s.Pieces(c, v.Str)
	if text == "" || len(olds) == 0 || s.Marked(c, v.Str) == v.Str && (s.Rich(c) == nil || s.Rich(c).Runs == nil) {
		return text, nil
	}
	spans := notation.Read(s.Spans(c, v.Str), text)
	if s.Rich(c) == nil { // The cell keeps its style, with or without the marks.
		for i := range spans {
			spans[i].Style = own.Style
		}
	}
	var was, is []rune
	var from []int
	for i, p := range olds {
		runes := []rune(p.Font.Symbols.Decode(p.Text))
		was, from = append(was, runes...), append(from, slices.Repeat([]int{i}, len(runes))...)
	}
	for _, span := range spans {
		is = append(is, []rune(span.Text)...)
	}
	sources, at := sourcesOf(was, is), 0
	for _, span := range spans {
		for _, r := range span.Text {
			p := pieceFor(olds, olds[from[sources[at]]], own, span.Style, r)
			if last := len(pieces) - 1; last >= 0 && pieces[last].Key == p.Key && pieces[last].Font.Style == p.Font.Style && pieces[last].Font.Name == p.Font.Name {
				pieces[last].Text += p.Text
			} else {
				pieces = append(pieces, p)
			}
			at++
		}
	}
	var whole strings.Builder
	for _, p := range pieces {
		whole.WriteString(p.Text)
	}
	if len(pieces) == 1 && pieces[0].Font == own {
		pieces = nil
	}
	return whole.String(), pieces
}

// sourcesOf gives each new character the old one that it is, replaces or follows.
func sourcesOf(was, is []rune) []int {
	sources, i := make([]int, 0, len(is)), 0
	for _, h := range append(align.Of(was, is), align.Hunk{A: len(was), B: len(is)}) {
		for ; i < h.A; i++ {
			sources = append(sources, i)
		}
		if h.ALen == 0 {
			i = max(0, i-1)
		}
		sources, i = append(sources, slices.Repeat([]int{i}, h.BLen)...), h.A+h.ALen
	}
	return sources
}

// pieceFor is one character in a style, in the font of a model or else in the nearest that can draw it.
func pieceFor(olds []Piece, model Piece, own *Font, style notation.Style, r rune) Piece {
	encode := func(f *Font) (string, bool) {
		if f.Symbols == nil {
			return string(r), true
		}
		return f.Symbols.Encode(string(r))
	}
	candidates := slices.Concat([]Piece{model}, olds, []Piece{{Font: own}})
	for _, p := range candidates {
		if text, ok := encode(p.Font); ok && p.Font.Style == style {
			return Piece{text, p.Font, p.Key}
		}
	}
	font := *model.Font
	font.Style = style
	text, ok := encode(&font)
	if !ok {
		text, font.Symbols, font.Name = string(r), nil, "Calibri"
	}
	return Piece{Text: text, Font: &font}
}
