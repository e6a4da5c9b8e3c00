package splice

import (
	"docket/parsers/format/pptx"
	"docket/parsers/ooxml"
	"docket/parsers/ooxml/scrub"
	"docket/parsers/shape/deck"
)

// Scrub is ops.Editor's.
func Scrub(before, after []byte) ([]byte, error) {
	was, err := pptx.Parse(before)
	if err != nil {
		return nil, err
	}
	now, err := pptx.Parse(after)
	if err != nil {
		return nil, err
	}
	data, _, err := scrubbed(before, after, was, now)
	return data, err
}

// scrubbed returns a version without its copies of the text that only an earlier one shows.
func scrubbed(before, after []byte, was, now *deck.Deck) ([]byte, *deck.Deck, error) {
	earlier, err := ooxml.Open(before, ooxml.Deck)
	if err != nil {
		return nil, nil, err
	}
	pkg, err := ooxml.Open(after, ooxml.Deck)
	if err != nil {
		return nil, nil, err
	}
	f, shown := scrub.New(pkg), wording(now.Slides)
	f.DropUnusedLinks(earlier)
	f.BlankTitles(scrub.LossOf(wording(was.Slides), shown))
	// The preview is a picture of the first slide.
	if scrub.LossOf(wording(was.Slides[:min(1, len(was.Slides))]), shown).Any() {
		f.DropPreview(earlier)
	}
	data, err := f.Bytes(after)
	if err == nil && len(f.Changed) > 0 {
		now, err = pptx.Parse(data)
	}
	return data, now, err
}

// wording lists the text of every shape, without the notes.
func wording(slides []*deck.Slide) (texts []string) {
	for _, slide := range slides {
		for shape := range slide.Walk() {
			if shape.Kind != deck.KindNotes {
				texts = append(texts, shape.Text())
			}
		}
	}
	return texts
}
