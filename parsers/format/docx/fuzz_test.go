package docx

import (
	"testing"

	"docket/parsers/ooxml/ooxmltest"
	"docket/parsers/shape/blocks/blockstest"
)

// FuzzParts changes the XML, since few changes to a zip get past its checksums.
func FuzzParts(f *testing.F) {
	data := contract().Bytes()
	parts, sound := ooxmltest.Unzip(f, data), read(f, data)
	names := []string{mainPart, "word/styles.xml", "word/numbering.xml", "word/footnotes.xml", "word/comments.xml", "word/_rels/document.xml.rels"}
	for i, name := range names {
		f.Add(uint8(i), parts[name])
	}
	f.Fuzz(func(t *testing.T, which uint8, content string) {
		if d, err := Parse(parts.With(names[int(which)%len(names)], content).Zip(t)); err == nil {
			blockstest.Exercise(t, sound, d)
		}
	})
}
