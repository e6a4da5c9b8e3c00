package docx

import (
	"slices"

	"docket/parsers/ooxml/scrub"
	"docket/parsers/shape/blocks"
)

// Scrub returns a version without its copies of the text that only an earlier one shows. A content
// control that is bound to data again, as it is in one of some sources, is given that source's data.
func Scrub(before, after *blocks.Document, sources ...*blocks.Document) ([]byte, error) {
	earlier, f := before.Source().Office.Package, scrub.New(after.Source().Office.Package)
	loss := scrub.LossOf(wording(nil, before.Source().Blocks), wording(nil, after.Source().Blocks))
	f.DropUnusedLinks(earlier)
	f.BlankTitles(loss)
	if loss.Any() {
		f.DropPreview(earlier)
	}
	had, kept := bindingsOf(before), bindingsOf(after)
	for _, b := range had {
		if !slices.Contains(kept, b) {
			b.rewrite(f, func(value string) string {
				if loss.Shows(value) {
					return value
				}
				return ""
			})
		}
	}
	for _, source := range sources {
		for _, b := range kept {
			if !slices.Contains(had, b) {
				b.restore(scrub.New(source.Source().Office.Package), f)
			}
		}
	}
	return f.Bytes(after.Source().Data)
}

func wording(texts []string, list []*blocks.Block) []string {
	for _, b := range list {
		if b.Kind == blocks.Paragraph {
			texts = append(texts, b.Current())
			// What a tracked change deletes is in the document until that is accepted.
			if original := b.Original(); original != b.Current() {
				texts = append(texts, original)
			}
		}
		texts = wording(texts, b.Children)
	}
	return texts
}
