package docx

import (
	"bytes"
	"errors"
	"maps"
	"strconv"

	"docket/parsers/format/docx/foreign"
	"docket/parsers/notation"
	"docket/parsers/ooxml"
	"docket/parsers/ooxml/account"
	"docket/parsers/shape/blocks"
)

const (
	labelImported = "imported"
	// Imported documents can hold others, and many can name one part, so both are bounded.
	deepestImport = 2
	mostImported  = 64 << 20
)

// imported reads a document that Word converts and puts in the place of a w:altChunk. Its text is compared, and all else in it is unseen.
func (s story) imported(n *ooxml.Node) []*blocks.Block {
	content, err := s.readImported(n.Claim())
	if err != nil || len(content) == 0 {
		b := &blocks.Block{Kind: blocks.Paragraph, What: "paragraph"}
		if s.body {
			b.Place = s.place(unitPara)
		}
		if content = []*blocks.Block{b}; err != nil {
			b.Text = "[An imported document that is not read: " + err.Error() + "]"
		}
	}
	content[0].Rest = account.Join(content[0].Rest, s.part.Left(n.HandOver(), nil))
	for _, top := range content {
		conceal(top, s.concealed)
		top.Walk(func(b *blocks.Block) bool {
			if b.Kind == blocks.Paragraph {
				b.Labels = append(b.Labels, labelImported)
			}
			return true
		})
	}
	return content
}

func (s story) readImported(n *ooxml.Node) ([]*blocks.Block, error) {
	rel, ok := s.part.Rel(n.RelID("id"))
	if !ok || rel.Type != "aFChunk" || rel.External || !s.pkg.Has(rel.Target) {
		return nil, errors.New("it is not in the file")
	}
	if *s.importedSize += s.pkg.Size(rel.Target); *s.importedSize > mostImported || s.depth == deepestImport {
		return nil, errors.New("the file imports too much")
	}
	data, err := s.pkg.Read(rel.Target)
	if err != nil {
		return nil, err
	}
	if bytes.HasPrefix(data, []byte("PK")) {
		return s.importedWord(data)
	}
	body, err := foreign.Read(data, s.pkg.ContentType(rel.Target))
	if err != nil {
		return nil, err
	}
	s.part.Follow(n.UseRelID("id"))
	s.file.Claim(rel.Target)
	s.rest = append(s.rest, account.Written(traceText, string(data)))
	if len(body.Markup) > 0 {
		s.rest = append(s.rest, account.Value(kindImportedMarkup, "markup", sum(0).with(string(body.Markup)).String()))
	}
	return s.foreignBlocks(body.Blocks), nil
}

func (s story) importedWord(data []byte) ([]*blocks.Block, error) {
	inner := &reader{counts: maps.Clone(s.counts), depth: s.depth + 1, importedSize: s.importedSize}
	content, err := inner.read(data)
	if err != nil {
		return nil, err
	}
	for _, top := range content {
		top.Walk(func(b *blocks.Block) bool {
			if b.Count != nil {
				b.Count.List -= int(*s.importedSize) // Its lists are its own.
			}
			if !s.body && (b.Place.Unit == unitPara || b.Place.Unit == unitTable) {
				inner.counts[b.Place.Unit], b.Place = s.counts[b.Place.Unit], blocks.Place{}
			}
			return true
		})
	}
	maps.Copy(s.counts, inner.counts)
	return content, nil
}

func (s story) foreignBlocks(list []foreign.Block) (made []*blocks.Block) {
	for _, from := range list {
		if from.Rows != nil {
			made = append(made, s.foreignTable(from.Rows))
			continue
		}
		b := &blocks.Block{Kind: blocks.Paragraph, What: "paragraph", Heading: from.Heading, Number: from.Number}
		if s.body {
			b.Place = s.place(unitPara)
		}
		spans := make([]notation.Span, len(from.Spans))
		for i, span := range from.Spans {
			spans[i] = span.Span
		}
		var text []byte
		for i, piece := range notation.Pieces(spans) {
			if text = append(text, piece...); piece != "" {
				addRun(b, blocks.Run{End: len(text), Mark: blocks.Mark{Track: s.track, Author: s.author, Hidden: string(from.Spans[i].Hidden), Struck: spans[i].Struck}})
			}
		}
		b.Text = string(text)
		showBlanks(b)
		made = append(made, b)
	}
	return made
}

func (s story) foreignTable(rows [][]foreign.Cell) *blocks.Block {
	table := &blocks.Block{Kind: blocks.Table, What: "table"}
	if s.body {
		table.Place = s.place(unitTable)
	}
	for i, cells := range rows {
		row := &blocks.Block{Kind: blocks.Row, What: "row", Title: strconv.Itoa(i + 1)}
		for column, cell := range cells {
			if len(cell) == 0 {
				cell = foreign.Cell{{}}
			}
			row.Children = append(row.Children, &blocks.Block{Kind: blocks.Cell, What: "cell", Column: column, Span: 1, Children: s.foreignBlocks(cell)})
		}
		table.Children = append(table.Children, row)
	}
	return table
}
