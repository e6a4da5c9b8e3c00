// Package diffview turns a diff and a size into styled lines. It does no I/O and
// knows no keys. Each shape of document has its view in a sub-package.
package diffview

import (
	"cmp"
	"fmt"
	"strings"

	"docket/diffview/slideview"
	"docket/diffview/styled"
	"docket/diffview/textview"
	"docket/diffview/view"
	"docket/parsers"
	"docket/parsers/align"
	"docket/parsers/deck"
	"docket/parsers/doc"
	"docket/parsers/text"
	"docket/themes"
)

// New returns the view of a diff. The hashes are shown when the content cannot be.
func New(d *parsers.Diff, beforeHash, afterHash string) view.View {
	switch content := d.Content.(type) {
	case *text.Diff:
		return textview.New(content, cmp.Or(d.After, d.Before).Name)
	case *deck.Diff:
		return slideview.New(content)
	}
	statement := "The content was not compared: " + d.Warning + "."
	if d.Identical {
		statement = "The bytes are the same."
	}
	return newOpaque(statement, opaqueSide{"before", d.Before, beforeHash}, opaqueSide{"after", d.After, afterHash})
}

// NewSource returns the view of one version of a file.
func NewSource(f *parsers.File, hash string) view.View {
	switch content := f.Doc.(type) {
	case *text.Document:
		return textview.NewSource(content, f.Name)
	case *deck.Deck:
		return slideview.NewSource(content)
	}
	return newOpaque("The content cannot be shown: "+f.Problem.Error()+".", opaqueSide{"file", f, hash})
}

// Notes returns a line for each change that a diff's view does not draw.
func Notes(d *parsers.Diff) []styled.Line {
	var lines []styled.Line
	for _, note := range d.Notes() {
		mark, ink := Mark(note.Op)
		if len(note.Flags) > 0 {
			mark, ink = "!", themes.Warning
		}
		lines = append(lines, styled.New(mark+" ", ink.Bold()).Add(note.Detail, ink.Style()))
	}
	return lines
}

// Unseen returns a line for each part that changed and was not compared.
func Unseen(d *parsers.Diff) []styled.Line {
	var lines []styled.Line
	for _, part := range d.Unseen() {
		lines = append(lines, styled.New("? ", themes.Warning.Bold()).Add(Sentence(part.Why), themes.Style{}).Add("  "+part.Part, themes.Muted.Style()))
	}
	return lines
}

// Sentence gives text a capital letter.
func Sentence(text string) string {
	if text == "" || text[0] < 'a' || text[0] > 'z' {
		return text
	}
	return strings.ToUpper(text[:1]) + text[1:]
}

// Mark returns the sign and the colour of an operation.
func Mark(op doc.Op) (string, themes.Ink) {
	switch op {
	case doc.OpAdd:
		return "+", themes.Added
	case doc.OpRemove:
		return "-", themes.Removed
	case doc.OpMove:
		return "→", themes.Derived
	}
	return "~", themes.Changed
}

// StatusMark returns the sign and the colour of what happens to a file.
func StatusMark(status parsers.Status) (string, themes.Ink) {
	if status == parsers.Same {
		return "=", themes.Muted
	}
	return Mark(map[parsers.Status]doc.Op{parsers.Added: doc.OpAdd, parsers.Removed: doc.OpRemove, parsers.Moved: doc.OpMove}[status])
}

// Stat returns a diff's counts, such as "~2 +1", with what was not compared.
func Stat(d *parsers.Diff) styled.Line {
	stat := d.Stat()
	var b styled.Builder
	add := func(text string, ink themes.Ink) {
		if b.Width() > 0 {
			b.Add(" ", themes.Style{})
		}
		b.Add(text, ink.Style())
	}
	for _, count := range []struct {
		op doc.Op
		n  int
	}{{doc.OpChange, stat.Changed}, {doc.OpAdd, stat.Added}, {doc.OpRemove, stat.Removed}, {doc.OpMove, stat.Moved}} {
		if mark, ink := Mark(count.op); count.n > 0 {
			add(fmt.Sprint(mark, count.n), ink)
		}
	}
	switch unseen := len(d.Unseen()); {
	case d.Identical:
		add("same content", themes.Muted)
	case d.Content == nil:
		add("? not compared", themes.Warning)
	case unseen > 0:
		add(fmt.Sprintf("?%d not compared", unseen), themes.Warning)
	}
	return b.Line()
}

// Contrast returns two texts with the words that differ picked out.
func Contrast(then, now string) (styled.Line, styled.Line) {
	inThen, inNow := align.Words(then, now)
	pick := func(text string, spans []align.Span, paper themes.Paper) styled.Line {
		var b styled.Builder
		at := 0
		for _, span := range spans {
			b.Add(text[at:span.Start], themes.Style{})
			b.Add(text[span.Start:span.End], themes.Style{Paper: paper, Bold: true})
			at = span.End
		}
		b.Add(text[at:], themes.Style{})
		return b.Line()
	}
	return pick(then, inThen, themes.RemovedWord), pick(now, inNow, themes.AddedWord)
}

// Size spells a number of bytes for people.
func Size(bytes int64) string {
	size, units := float64(bytes), []string{"kB", "MB", "GB", "TB"}
	if bytes < 1000 {
		return fmt.Sprintf("%d B", bytes)
	}
	for size /= 1000; size >= 999.95 && len(units) > 1; size /= 1000 {
		units = units[1:]
	}
	return fmt.Sprintf("%.1f %s", size, units[0])
}
