// Package parsers turns bytes into documents, and two documents into a diff.
// Each format is a sub-package and a line in the table here.
package parsers

import (
	"path"
	"strings"

	"docket/parsers/doc"
	"docket/parsers/format/csv"
	"docket/parsers/format/docx"
	"docket/parsers/format/ipynb"
	"docket/parsers/format/pdf"
	"docket/parsers/format/pptx"
	"docket/parsers/format/xlsx"
	"docket/parsers/shape/blocks"
	"docket/parsers/shape/deck"
	"docket/parsers/shape/grid"
	"docket/parsers/shape/picture"
	"docket/parsers/shape/text"
)

// Opaque is the format of a file whose content is not read.
const Opaque = "opaque"

type format struct {
	name string
	// parser changes whenever the same bytes could give other records.
	parser string
	parse  func([]byte) (doc.Document, error)
}

// formatOf picks a format by a file's extension, and reports whether that says
// anything. Other files are tried as text.
func formatOf(name string) (format, bool) {
	switch ext := extension(name); ext {
	case ".png", ".jpg", ".jpeg", ".gif":
		return format{"picture", picture.Version, parser(picture.Parse)}, true
	case ".pptx", ".pptm", ".ppsx", ".ppsm", ".potx", ".potm":
		return format{"pptx", pptx.Version, parser(pptx.Parse)}, true
	case ".docx", ".docm", ".dotx", ".dotm":
		return format{"docx", docx.Version, parser(docx.Parse)}, true
	case ".xlsx", ".xltx":
		return format{"xlsx", xlsx.Version, parser(xlsx.Parse)}, true
	case ".xlsm", ".xltm", ".xlam":
		return format{"xlsm", xlsx.Version, parser(xlsx.Parse)}, true
	case ".csv":
		return format{"csv", csv.Version, parser(csv.Parse)}, true
	case ".tsv":
		return format{"tsv", csv.Version, parser(csv.ParseTabs)}, true
	case ".ipynb":
		return format{"ipynb", ipynb.Version, parser(ipynb.Parse)}, true
	case ".pdf":
		return format{"pdf", pdf.Version, parser(pdf.Parse)}, true
	}
	return format{"text", text.Version, parser(text.Parse)}, false
}

func extension(name string) string { return strings.ToLower(path.Ext(name)) }

func parser[D doc.Document](parse func([]byte) (D, error)) func([]byte) (doc.Document, error) {
	return func(data []byte) (doc.Document, error) {
		d, err := parse(data)
		if err != nil {
			return nil, err
		}
		return d, nil
	}
}

// ParserOf names the parser, with its version, that reads a file of this name.
func ParserOf(name string) string {
	f, _ := formatOf(name)
	return f.parser
}

// compareShapes aligns two documents, either of which may be nil. It returns nil
// if they are of different shapes.
func compareShapes(before, after doc.Document) doc.Comparison {
	for _, compare := range []func(before, after doc.Document) doc.Comparison{
		shape(text.Compare), shape(deck.Compare), shape(picture.Compare),
		shape(blocks.Compare), shape(grid.Compare),
	} {
		if c := compare(before, after); c != nil {
			return c
		}
	}
	return nil
}

func shape[D doc.Document, C doc.Comparison](compare func(before, after D) C) func(before, after doc.Document) doc.Comparison {
	return func(before, after doc.Document) doc.Comparison {
		b, beforeFits := before.(D)
		a, afterFits := after.(D)
		if (beforeFits || before == nil) && (afterFits || after == nil) {
			return compare(b, a)
		}
		return nil
	}
}
