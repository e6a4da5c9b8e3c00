package view

import (
	"docket/diffview/styled"
	"docket/parsers/align"
	"docket/themes"
)

// Emphasised returns a text with some spans of it in bold, on a background.
func Emphasised(text string, spans []align.Span, paper themes.Paper) styled.Line {
	var b styled.Builder
	at := 0
	for _, span := range spans {
		b.Add(text[at:span.Start], themes.Style{})
		b.AddChanged(text[span.Start:span.End], themes.Style{Paper: paper, Bold: true})
		at = span.End
	}
	b.Add(text[at:], themes.Style{})
	return b.Line()
}
