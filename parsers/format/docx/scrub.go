package docx

import (
	"slices"

	"docket/parsers/ooxml/scrub"
	"docket/parsers/shape/blocks"
)

// Scrub is doc.Editor's.
func Scrub(before, after []byte) ([]byte, error) {
	editors, err := editAll(before, after)
	if err != nil {
		return nil, err
	}
	data, _, err := scrubbed(editors[0].document, editors[1].document)
	return data, err
}

// scrubbed returns a version without its copies of the text that only an earlier one shows.
func scrubbed(before, after *blocks.Document) ([]byte, *blocks.Document, error) {
	earlier, f := before.Source().Office.Package, scrub.New(after.Source().Office.Package)
	loss := scrub.LossOf(wording(nil, before.Source().Blocks), wording(nil, after.Source().Blocks))
	f.DropUnusedLinks(earlier)
	f.BlankTitles(loss)
	if loss.Any() {
		f.DropPreview(earlier)
	}
	kept := bindingsOf(after)
	for _, b := range bindingsOf(before) {
		if !slices.Contains(kept, b) {
			b.rewrite(f, func(value string) string {
				if loss.Shows(value) {
					return value
				}
				return ""
			})
		}
	}
	return reread(f, after)
}

// reread returns a document with some changes to its package.
func reread(f *scrub.File, document *blocks.Document) ([]byte, *blocks.Document, error) {
	data, err := f.Bytes(document.Source().Data)
	if err == nil && len(f.Changed) > 0 {
		document, err = Parse(data)
	}
	return data, document, err
}

func wording(texts []string, list []*blocks.Block) []string {
	for _, b := range list {
		if b.Kind == blocks.Paragraph {
			texts = append(texts, b.Current())
		}
		texts = wording(texts, b.Children)
	}
	return texts
}
