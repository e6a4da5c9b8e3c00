package docx

import (
	"errors"
	"fmt"
	"strings"

	"docket/parsers/doc"
	"docket/parsers/shape/blocks"
)

// Set is doc.Editor's. A place is one paragraph, or a note, a comment, a text box,
// a header or a footer. A line break in the text stays within its paragraph, except
// in a place that has several: that takes a line for each. The change is not tracked.
func Set(data []byte, assignments []doc.Assignment) ([]byte, error) {
	e, err := edit(data)
	if err != nil {
		return nil, err
	}
	set := map[*blocks.Block]bool{}
	for _, a := range assignments {
		place, found, err := e.document.Find(a.Locator)
		if err != nil {
			return nil, err
		}
		if len(found) > 1 || found[0].Kind == blocks.Table {
			return nil, fmt.Errorf("%w %q: set one paragraph at a time, like para:12", doc.ErrBadLocator, a.Locator)
		}
		if set[found[0]] {
			return nil, fmt.Errorf("%s is set twice", place)
		}
		set[found[0]] = true
		if err := e.assign(found[0], a.Value.Text); err != nil {
			return nil, fmt.Errorf("%s cannot be set: %w", place, err)
		}
	}
	changed, after, err := e.result()
	if err != nil {
		return nil, err
	}
	for _, a := range assignments {
		text, _ := storable(a.Value.Text)
		// A header that is left empty has no place to look at.
		if _, found, err := after.Find(a.Locator); strings.TrimSpace(text) != "" && (err != nil || !hasText(found[0], text)) {
			return nil, fmt.Errorf("%s cannot be set: it is stored in a way that Docket does not change", a.Locator)
		}
	}
	return changed, nil
}

// textParagraphs returns the paragraphs that a place's text goes into: those with text, or else the first.
func textParagraphs(b *blocks.Block) []*blocks.Block {
	if b.Kind == blocks.Paragraph {
		return []*blocks.Block{b}
	}
	var all, full []*blocks.Block
	for _, child := range b.Children {
		if child.Kind == blocks.Paragraph {
			all = append(all, child)
			if child.Current() != "" {
				full = append(full, child)
			}
		}
	}
	if full == nil {
		return all[:min(1, len(all))]
	}
	return full
}

func hasText(b *blocks.Block, text string) bool {
	var lines []string
	for _, p := range textParagraphs(b) {
		lines = append(lines, p.Current())
	}
	return strings.ReplaceAll(strings.Join(lines, ""), "\n", "") == strings.ReplaceAll(text, "\n", "")
}

func (e *editor) assign(b *blocks.Block, text string) error {
	text, err := storable(text)
	if err != nil {
		return err
	}
	for _, child := range b.Children {
		if child.Kind == blocks.Table && child.Content() != "" {
			return errors.New("it holds a table")
		}
	}
	paragraphs, lines := textParagraphs(b), []string{text}
	if len(paragraphs) > 1 {
		lines = strings.Split(text, "\n")
	}
	if len(lines) != len(paragraphs) {
		return fmt.Errorf("it has %s; give a line for each", blocks.Counted(len(paragraphs), "paragraph"))
	}
	for i, p := range paragraphs {
		if err := e.reword(p, lines[i]); err != nil {
			return err
		}
	}
	return nil
}
