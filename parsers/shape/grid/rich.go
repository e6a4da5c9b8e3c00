package grid

import (
	"cmp"
	"unique"

	"docket/parsers/notation"
	"docket/parsers/ooxml/account"
)

// Rich is what a text has besides its characters. Versions may share it, so it must not change.
type Rich struct {
	// Runs cover the text from its start. Any more of it has the cell's font.
	Runs []Run
	// Guide is how the text is pronounced, as Japanese workbooks keep it.
	Guide string
	Rest  *account.Rest
}

// A Run is a text up to the byte End, in one font.
type Run struct {
	End int
	// Font is a key of Book.RunFonts, and zero for the cell's own.
	Font FontKey
}

// A FontKey stands for a font as its file spells it.
type FontKey = unique.Handle[string]

// Rich returns nil for a cell that holds no more than plain text.
func (s *Sheet) Rich(c Cell) *Rich {
	switch c.Content.tag() {
	case sharedTag:
		return s.Book.Texts.rich[c.Content.index()]
	case ownTag:
		return s.texts.rich[c.Content.index()]
	}
	return nil
}

// A Piece is a part of what a cell shows, in one font.
type Piece struct {
	Text string
	Font *Font
	// Key is zero if the font is the cell's own.
	Key FontKey
}

// Pieces splits what a cell shows by font. A text that a number format has added to is all in the cell's own.
func (s *Sheet) Pieces(c Cell, shown string) (pieces []Piece) {
	own, start := s.Book.Style(c.Style).Font, 0
	if rich := s.Rich(c); rich != nil && shown == s.Value(c).Str {
		for _, run := range rich.Runs {
			if run.End > start {
				pieces, start = append(pieces, Piece{shown[start:run.End], cmp.Or(s.Book.RunFonts[run.Font], own), run.Font}), run.End
			}
		}
	}
	if start < len(shown) {
		pieces = append(pieces, Piece{Text: shown[start:], Font: own})
	}
	return pieces
}

// Spans is Pieces as a person reads them, with symbols decoded.
func (s *Sheet) Spans(c Cell, shown string) (spans []notation.Span) {
	for _, p := range s.Pieces(c, shown) {
		spans = append(spans, notation.Span{Text: p.Font.Symbols.Decode(p.Text), Style: p.Font.Style})
	}
	return spans
}

// PictureText is what a cell that holds a picture reads as.
const PictureText = "[picture]"

// HoldsPicture reports whether a cell shows a picture. For older programs, its file stores an error.
func (s *Sheet) HoldsPicture(c Cell) bool {
	_, ok := s.Pictures[c.Content]
	return ok
}

// Marked returns what a cell shows as a person reads it: with raised, lowered and struck text marked, and symbols decoded.
func (s *Sheet) Marked(c Cell, shown string) string {
	if alt, ok := s.Pictures[c.Content]; ok && alt == "" {
		return PictureText
	} else if ok {
		return PictureText + " " + alt
	}
	if font := s.Book.Style(c.Style).Font; font.Style == (notation.Style{}) && font.Symbols == nil && s.Rich(c) == nil {
		return shown
	}
	return notation.Write(s.Spans(c, shown))
}

// Struck reports whether any of what a cell shows is struck out.
func (s *Sheet) Struck(c Cell, shown string) bool {
	if s.Rich(c) == nil {
		return shown != "" && s.Book.Style(c.Style).Font.Struck
	}
	for _, p := range s.Pieces(c, shown) {
		if p.Font.Struck && !blank(p.Text) {
			return true
		}
	}
	return false
}
