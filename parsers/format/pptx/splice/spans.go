package splice

import (
	"regexp"
	"strings"

	"docket/parsers/notation"
	"docket/parsers/shape/deck"
	"docket/parsers/shape/deck/deckedit"
)

// spansOf reads the notation of a new paragraph as its model uses it.
func spansOf(d deckedit.NewParagraph, model deck.Paragraph) []notation.Span {
	if d.Spans != nil {
		return d.Spans
	}
	return notation.Read(model.Spans(), d.Text)
}

func plainText(spans []notation.Span) string {
	var text strings.Builder
	for _, span := range spans {
		text.WriteString(span.Text)
	}
	return text.String()
}

// cutSpans takes some bytes off the start of a text. Neighbours in the result differ in style.
func cutSpans(spans *[]notation.Span, length int) (cut []notation.Span) {
	for length > 0 {
		first, rest := (*spans)[0], (*spans)[1:]
		if len(first.Text) > length {
			rest = append([]notation.Span{{Text: first.Text[length:], Style: first.Style}}, rest...)
			first.Text = first.Text[:length]
		}
		if last := len(cut) - 1; last >= 0 && cut[last].Style == first.Style {
			cut[last].Text += first.Text
		} else if first.Text != "" {
			cut = append(cut, first)
		}
		*spans, length = rest, length-len(first.Text)
	}
	return cut
}

// writeSpans writes text in a format, which has a face, and changes the format where a span's style is another.
func writeSpans(prefix, format string, face deck.Face, spans []notation.Span) string {
	var b strings.Builder
	for _, span := range spans {
		own := format
		if span.Struck != face.Struck {
			own = withAttr(prefix, own, "strike", map[bool]string{true: "sngStrike", false: "noStrike"}[span.Struck])
		}
		if span.Level != face.Level {
			own = withAttr(prefix, own, "baseline", [...]string{notation.Baseline: "0", notation.Raised: "30000", notation.Lowered: "-25000"}[span.Level])
		}
		if stored, ok := face.Symbols.Encode(span.Text); ok {
			span.Text = stored
		} else {
			own = withTextFont(prefix, own)
		}
		b.WriteString(writeRuns(prefix, own, span.Text))
	}
	return b.String()
}

// withAttr sets an attribute of a run's properties, which may be "".
func withAttr(prefix, format, name, value string) string {
	if format == "" {
		format = "<" + prefix + "rPr/>"
	}
	tagEnd := strings.IndexByte(format, '>')
	tag := regexp.MustCompile(`\s`+name+`\s*=\s*("[^"]*"|'[^']*')`).ReplaceAllString(format[:tagEnd], "")
	return strings.Replace(tag, "rPr", "rPr "+name+`="`+value+`"`, 1) + format[tagEnd:]
}

// withTextFont puts the theme's font in the place of a symbol font that cannot draw a text.
func withTextFont(prefix, format string) string {
	return regexp.MustCompile(`<`+regexp.QuoteMeta(prefix)+`latin\s[^>]*/>`).ReplaceAllLiteralString(format, "<"+prefix+`latin typeface="+mn-lt"/>`)
}
