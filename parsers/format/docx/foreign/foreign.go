// Package foreign reads the text of the HTML, MHT, RTF or plain text that a Word document can
// hold for Word to convert when it opens it (w:altChunk).
package foreign

import (
	"bytes"
	"errors"
	"image/color"
	"strings"

	"docket/parsers/charset"
	"docket/parsers/hidden"
	"docket/parsers/notation"
)

// A Block is a paragraph or, if it has Rows, a table.
type Block struct {
	Spans []Span
	// Heading is a heading's level, from 1. Number is a list item's number or bullet.
	Heading int
	Number  string
	Rows    [][]Cell
}

// A Cell is the content of one cell of a table.
type Cell []Block

// A Span is text that looks alike.
type Span struct {
	notation.Span
	Hidden hidden.Reason
}

// A Body is what was read.
type Body struct {
	Blocks []Block
	// Markup is all of the content but its text.
	Markup []byte
}

// ErrUnknown is the answer for content of another type.
var ErrUnknown = errors.New("its type is not one that Docket reads")

// Read reads content of a media type.
func Read(data []byte, mediaType string) (Body, error) {
	switch mediaType, _, _ = strings.Cut(strings.ToLower(mediaType), ";"); {
	case bytes.HasPrefix(bytes.TrimSpace(data), []byte(`{\rtf`)):
		return readRTF(data), nil
	case mediaType == "message/rfc822" || mediaType == "multipart/related":
		return readMHT(data)
	case mediaType == "text/html" || mediaType == "application/xhtml+xml":
		return readHTML(data, "")
	case mediaType != "text/plain":
		return Body{}, ErrUnknown
	}
	var body Body
	for line := range strings.Lines(strings.ToValidUTF8(string(charset.Decode(data)), "\ufffd")) {
		body.Blocks = append(body.Blocks, Block{Spans: []Span{{Span: notation.Span{Text: strings.TrimRight(line, "\r\n")}}}})
	}
	return body, nil
}

// A look is how text is drawn at some point of the content.
type look struct {
	notation.Style
	marked bool
	// size is in points, and 0 if it is not given. Without an ink, the colour is automatic.
	size        float64
	ink, behind color.NRGBA
}

func (l look) span(text string) Span {
	drawn := hidden.Text{Size: l.size, Behind: []color.NRGBA{l.behind}}
	if l.ink.A > 0 {
		drawn.Inks = []color.NRGBA{l.ink}
	}
	s := Span{notation.Span{Text: text, Style: l.Style}, drawn.Why()}
	if l.marked {
		s.Hidden = hidden.Marked
	}
	return s
}
