package docx

import (
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"docket/parsers/doc"
	"docket/parsers/ooxml"
)

// An Element is the bytes of a part from Start up to End.
type Element struct {
	Part       string
	Start, End int
}

// Elements returns the w:p element of each paragraph that has a place: that of
// para:N has the index N-1.
func Elements(data []byte) ([]Element, error) {
	document, err := Parse(data)
	if err != nil {
		return nil, err
	}
	pkg, err := ooxml.Open(data, ooxml.WordDocument)
	if err != nil {
		return nil, err
	}
	content, err := pkg.Read(pkg.Main())
	if err != nil {
		return nil, err
	}
	elements, err := scanParagraphs(pkg.Main(), content)
	if err != nil {
		return nil, fmt.Errorf("its paragraphs cannot be changed in place: %w", err)
	}
	if len(elements) != document.Count(unitPara) {
		return nil, fmt.Errorf("%w: some paragraphs are stored in more than one form, and cannot be changed in place", doc.ErrNoPlace)
	}
	return elements, nil
}

func scanParagraphs(part string, content []byte) ([]Element, error) {
	containers := strings.Fields("document body tbl tr tc sdt sdtContent customXml smartTag dir bdo ins del moveTo moveFrom AlternateContent Choice Fallback")
	decoder := xml.NewDecoder(bytes.NewReader(content))
	var elements []Element
	for {
		start := int(decoder.InputOffset())
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return elements, nil
		} else if err != nil {
			return nil, err
		}
		if e, ok := token.(xml.StartElement); ok && !slices.Contains(containers, e.Name.Local) {
			if err := decoder.Skip(); err != nil {
				return nil, err
			}
			if e.Name.Local == "p" {
				elements = append(elements, Element{part, start, int(decoder.InputOffset())})
			}
		}
	}
}
