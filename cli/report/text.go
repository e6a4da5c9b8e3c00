package report

import (
	"regexp"
	"strings"
	"time"

	"docket/core/place"
	"docket/core/stored"
	"docket/diffview"
	"docket/diffview/styled"
	"docket/parsers"
	"docket/parsers/align"
	"docket/parsers/shape/text"
)

// longest bounds one text. The files in the zip have the rest.
const longest = 20_000

func clip(s string) string { return clipTo(s, longest) }

func clipTo(s string, bytes int) string {
	if len(s) > bytes {
		s = parsers.Prefix(s, bytes) + "…"
	}
	// A template would turn a NUL into U+FFFD, before withVisibleControls could mark it.
	return strings.ReplaceAll(s, "\x00", styled.Safe("\x00"))
}

// withVisibleControls turns the control characters, bidi overrides and invalid bytes of a
// page into marks. A template lets those through, and with them one text can pass for another.
func withVisibleControls(html string) string {
	escape := strings.NewReplacer("<", "&lt;", ">", "&gt;")
	return regexp.MustCompile(`[^<>\n\t]+`).ReplaceAllStringFunc(html, func(run string) string { return escape.Replace(styled.Safe(run)) })
}

// A run is a piece of a text that either differs from the other version, or does not.
type run struct {
	Text    string
	Differs bool
}

// A contrast is two versions of a text, with the words that differ picked out.
type contrast struct{ Before, After []run }

func contrastOf(before, after string) contrast {
	if len(before) > longest || len(after) > longest {
		before, after = parsers.Window(before, after, longest-10)
	}
	if before == "" || after == "" {
		return contrast{runs(before, nil), runs(after, nil)}
	}
	inBefore, inAfter := align.Words(before, after)
	return contrast{runs(before, inBefore), runs(after, inAfter)}
}

func runs(s string, differing []align.Span) (all []run) {
	at := 0
	for _, span := range differing {
		all = append(all, run{clip(s[at:span.Start]), false}, run{styled.Revealed(clip(s[span.Start:span.End])), true})
		at = span.End
	}
	if at < len(s) {
		all = append(all, run{clip(s[at:]), false})
	}
	return all
}

func moment(t time.Time) string { return t.UTC().Format("2 January 2006, 15:04 UTC") }

func size(hash stored.Hash, bytes int64) string {
	if hash == "" {
		return "no file"
	}
	return diffview.Size(bytes)
}

// placeWords spells a locator for someone who does not know the syntax.
func placeWords(path, locator string) string {
	if number, ok := strings.CutPrefix(locator, "L"); ok && path != "" && parsers.ParserOf(path) == text.Version {
		if strings.Contains(number, "-") {
			return "lines " + number
		}
		return "line " + number
	}
	switch kind, _, _ := strings.Cut(locator, ":"); kind {
	case "slide", "para", "page", "cell":
		return strings.NewReplacer("para:", "paragraph ", ":", " ", "/", ", ").Replace(locator)
	}
	return locator
}

func placeName(path, locator string) string { return place.Name(path, placeWords(path, locator)) }
