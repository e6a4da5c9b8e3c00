package report

import (
	"fmt"
	"html"
	"strings"

	"docket/diffview/styled"
	"docket/parsers"
	"docket/parsers/align"
)

// markup is HTML. A string variable becomes markup only through text, so nothing that a
// file or an agent supplies can become a tag.
type markup string

// longest bounds one text. The files in the zip have the rest.
const longest = 20_000

// text is plain text, with control characters and bidi overrides made visible.
func text(s string) markup {
	if len(s) > longest {
		s = parsers.Prefix(s, longest) + "…"
	}
	var b strings.Builder
	for s != "" {
		end := strings.IndexAny(s, "\n\t")
		if end < 0 {
			end = len(s)
		}
		b.WriteString(html.EscapeString(styled.Safe(s[:end])))
		b.WriteString(s[end:min(end+1, len(s))])
		s = s[min(end+1, len(s)):]
	}
	return markup(b.String())
}

func textf(format string, args ...any) markup { return text(fmt.Sprintf(format, args...)) }

// el is an element. open is its tag with any attributes, as in `td class="old"`.
func el(open markup, children ...markup) markup {
	name, _, _ := strings.Cut(string(open), " ")
	return "<" + open + ">" + join(children...) + "</" + markup(name) + ">"
}

// classed is an opening tag with classes.
func classed(tag, class markup) markup {
	if class == "" {
		return tag
	}
	return tag + ` class="` + class + `"`
}

func join(parts ...markup) markup {
	var b strings.Builder
	for _, part := range parts {
		b.WriteString(string(part))
	}
	return markup(b.String())
}

// unlessEmpty is an element, or nothing if it would have no content.
func unlessEmpty(open markup, children ...markup) markup {
	if inner := join(children...); inner != "" {
		return el(open, inner)
	}
	return ""
}

func muted(m markup) markup { return unlessEmpty(`span class="muted"`, m) }

// row is a table's row of plain cells.
func row(cells ...markup) markup {
	for i := range cells {
		cells[i] = el("td", cells[i])
	}
	return el("tr", cells...) + "\n"
}

// table has a row of headings, which a printer repeats on each page.
func table(class markup, headings []markup, rows []markup) markup {
	if len(rows) == 0 {
		return ""
	}
	var head []markup
	for _, heading := range headings {
		head = append(head, el("th", heading))
	}
	return el(classed("table", class), unlessEmpty("thead", unlessEmpty("tr", head...)), el("tbody", rows...))
}

// contrast returns two texts with the words that differ picked out.
func contrast(then, now string) (markup, markup) {
	if len(then) > longest || len(now) > longest {
		then, now = parsers.Window(then, now, longest-10)
	}
	if then == "" || now == "" {
		return text(then), text(now)
	}
	pick := func(s string, spans []align.Span, tag markup) markup {
		var parts []markup
		at := 0
		for _, span := range spans {
			parts = append(parts, text(s[at:span.Start]), el(tag, text(s[span.Start:span.End])))
			at = span.End
		}
		return join(parts...) + text(s[at:])
	}
	inThen, inNow := align.Words(then, now)
	return pick(then, inThen, "del"), pick(now, inNow, "ins")
}
