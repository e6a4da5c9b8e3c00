// Package deckedit plans the setting of a deck's text, derives operations from a comparison of decks, and carries them to another version.
// A format does each Rewrite and each operation.
package deckedit

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"docket/parsers/notation"
	"docket/parsers/prose"
	"docket/parsers/shape/deck"
	"docket/parsers/shape/deck/deckdiff"
)

// ErrCannotSet is a place whose text cannot be given the value that was asked for.
var ErrCannotSet = errors.New("cannot set")

// CannotSet returns an ErrCannotSet that says why.
func CannotSet(place deck.Place, why string) error {
	return fmt.Errorf("%w %s: %s", ErrCannotSet, place.Locator(), why)
}

// A Rewrite gives new paragraphs to a shape, the notes or one cell of a table.
type Rewrite struct {
	// Place's shape has no TextPart if it stands for notes that have no page yet.
	Place deck.Place
	// Element is where the shape or the cell is in its slide's part.
	Element deck.Span
	Old     []deck.Paragraph
	// New is never empty.
	New []NewParagraph
}

// A NewParagraph is a paragraph to be.
type NewParagraph struct {
	Text  string
	Level int
	// From is the index of the old paragraph that it is a version of, or None.
	// The indexes rise.
	From int
	// Spans are the styles of Text, if they are known. If not, its notation is read as that of the paragraph it replaces.
	Spans []notation.Span
}

func (r Rewrite) changes() bool {
	if !deck.AnyText(r.Old) && !slices.ContainsFunc(r.New, func(d NewParagraph) bool { return d.Text != "" }) {
		return false
	}
	return !slices.EqualFunc(r.Old, r.New, func(p deck.Paragraph, d NewParagraph) bool { return p.Text == d.Text && p.Level == d.Level })
}

// notesOrEmpty stands in for a notes page that the slide lacks.
func notesOrEmpty(s *deck.Slide) *deck.Shape {
	if s.Notes == nil {
		return &deck.Shape{Kind: deck.KindNotes}
	}
	return s.Notes
}

// SetText works out how to make the record of a place read as a value: a line for
// each paragraph, indented two spaces a level, or for each row of a table. It returns
// no rewrites if the record already does. The error wraps ErrCannotSet.
func SetText(place deck.Place, value string) (rewrites []Rewrite, err error) {
	if why := whyNoText(place); why != "" {
		return nil, CannotSet(place, why)
	}
	if !utf8.ValidString(value) {
		return nil, CannotSet(place, "the value is not UTF-8 text")
	}
	value = strings.ReplaceAll(value, "\r\n", "\n")
	if place.Shape.Table == nil {
		rewrites = []Rewrite{{place, place.Shape.Element, place.Shape.Paragraphs, parseParagraphs(place.Shape.Paragraphs, value)}}
	} else if rewrites, err = cellRewrites(place, value); err != nil {
		return nil, err
	}
	return slices.DeleteFunc(rewrites, func(r Rewrite) bool { return !r.changes() }), nil
}

// SetCell is SetText for one cell of a table.
func SetCell(place deck.Place, cell deck.Cell, value string) []Rewrite {
	return Rewrite{place, cell.Element, cell.Paragraphs, parseParagraphs(cell.Paragraphs, strings.ReplaceAll(value, "\r\n", "\n"))}.ifAny()
}

func (r Rewrite) ifAny() []Rewrite {
	if !r.changes() {
		return nil
	}
	return []Rewrite{r}
}

// whyNoText says why a place has no text to set, or is "".
func whyNoText(p deck.Place) string {
	if p.Shape == nil || p.Shape.Kind == deck.KindGroup {
		var inner []string
		eachShape(p, func(s *deck.Shape, _ int) bool {
			if s.HasText() && s.Kind != deck.KindChart {
				inner = append(inner, p.Slide.Place(s).Locator())
			}
			return true
		})
		if inner == nil {
			return "name one shape, or the notes"
		}
		return "name one shape: " + prose.List(inner, 8)
	}
	switch p.Shape.Kind {
	case deck.KindChart:
		return "a chart's data is also kept in a workbook; change both with the operation chart"
	case deck.KindPicture, deck.KindObject, deck.KindLine, deck.KindComments:
		return "only a shape, a table, SmartArt or the notes can be given text"
	case deck.KindNumber, deck.KindDate:
		if p.Shape.Paragraphs == nil {
			return "PowerPoint fills it in"
		}
	}
	return ""
}

func eachShape(p deck.Place, visit func(*deck.Shape, int) bool) {
	if p.Shape == nil {
		deck.Walk(p.Slide.Shapes, 0, visit)
	} else {
		deck.Walk(p.Shape.Children, 0, visit)
	}
}

// parseParagraphs reads a value as paragraphs. A line that follows a line break in the old text
// still does, though a record spells it as it spells a new paragraph.
func parseParagraphs(old []deck.Paragraph, value string) []NewParagraph {
	type origin struct{ paragraph, line int }
	var before, after []deck.Paragraph
	var origins []origin
	for i, p := range old {
		for k, line := range strings.Split(p.Line(), "\n") {
			before, origins = append(before, deck.Paragraph{Text: line}), append(origins, origin{i, k})
		}
	}
	for line := range strings.SplitSeq(value, "\n") {
		after = append(after, deck.Paragraph{Text: line})
	}
	pairs := slices.DeleteFunc(deckdiff.AlignParagraphs(before, after), func(p deckdiff.Pair) bool { return p.After == deckdiff.None })
	// next is, for each new line, the old paragraph of the first line from there on that has one.
	next := slices.Repeat([]int{deckdiff.None}, len(pairs)+1)
	for j, p := range slices.Backward(pairs) {
		next[j] = next[j+1]
		if p.Before != deckdiff.None {
			next[j] = origins[p.Before].paragraph
		}
	}
	var made []NewParagraph
	latest := 0
	for j, p := range pairs {
		line := after[j].Text
		if last := len(made) - 1; last >= 0 && next[j] != deckdiff.None && made[last].From == next[j] {
			made[last].Text += "\n" + line
			continue
		}
		d := NewParagraph{Level: min(indent(line)/2, deck.Levels-1), From: deckdiff.None}
		if p.Before != deckdiff.None {
			d.From = next[j]
			// Spaces that someone typed stay spaces.
			if level := old[d.From].Level; indent(line) == indent(before[p.Before].Text) && 2*level <= indent(line) {
				d.Level = level
			}
		}
		d.Text = line[2*d.Level:]
		if model := Model(d, old, latest); model.Numbered {
			d.Text = withoutNumber(d.Text, model)
		}
		latest = max(latest, d.From)
		made = append(made, d)
	}
	return made
}

// Model is the paragraph that one is a version of or, for a new one, is made to look like:
// the nearest with text at its level, looking back first.
func Model(d NewParagraph, old []deck.Paragraph, near int) deck.Paragraph {
	if len(old) == 0 {
		return deck.Paragraph{}
	}
	if d.From != deckdiff.None {
		return old[d.From]
	}
	fits := func(p deck.Paragraph) bool { return p.Level == d.Level && p.Text != "" }
	for _, p := range slices.Backward(old[:near+1]) {
		if fits(p) {
			return p
		}
	}
	if i := slices.IndexFunc(old[near:], fits); i >= 0 {
		return old[near+i]
	}
	return old[near]
}

// withoutNumber drops a list's number from the start of a text, since PowerPoint puts it there. It must be written as the model's is.
func withoutNumber(text string, model deck.Paragraph) string {
	pattern := func(label string) string {
		return string(slices.Compact([]rune(strings.Map(func(r rune) rune {
			switch {
			case unicode.IsNumber(r):
				return '1'
			case unicode.IsUpper(r):
				return 'A'
			case unicode.IsLetter(r):
				return 'a'
			}
			return r
		}, label))))
	}
	const longest = 2 // More characters than the model's and this are a word or a figure.
	label, rest, ok := strings.Cut(text, " ")
	if !ok || text == model.Text || pattern(label) != pattern(model.Bullet) || len(label) > len(model.Bullet)+longest {
		return text
	}
	return rest
}

func indent(line string) int { return len(line) - len(strings.TrimLeft(line, " ")) }

// cellRewrites cuts a value where the table's text is cut into cells. So a cell may
// hold line breaks and bars, as long as it keeps their number.
func cellRewrites(place deck.Place, value string) ([]Rewrite, error) {
	t, cutter := place.Shape.Table, regexp.MustCompile(`\n| ?\| ?`)
	cuts := append(cutter.FindAllStringIndex(value, -1), []int{len(value), len(value)})
	misshapen := CannotSet(place, fmt.Sprintf("give the table as it reads, in %d rows of %d cells with “|” between them; or name a cell, like %s!B2. The operations insert and delete add and remove rows",
		len(t.Rows), len(t.Columns), place.Locator()))
	var rewrites []Rewrite
	start := 0
	for _, row := range t.Rows {
		for column, cell := range row.Cells {
			inner := len(cutter.FindAllStringIndex(cell.Text(), -1))
			if inner >= len(cuts) {
				return nil, misshapen
			}
			end := cuts[inner]
			if strings.Contains(value[end[0]:end[1]], "|") == (column == len(row.Cells)-1) {
				return nil, misshapen
			}
			rewrites = append(rewrites, Rewrite{place, cell.Element, cell.Paragraphs, parseParagraphs(cell.Paragraphs, value[start:end[0]])})
			start, cuts = end[1], cuts[inner+1:]
		}
	}
	if len(cuts) > 0 {
		return nil, misshapen
	}
	return rewrites, nil
}
