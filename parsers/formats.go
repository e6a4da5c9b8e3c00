// Package parsers turns bytes into documents, and two documents into a diff.
// Each format is a sub-package and a line in the table here.
package parsers

import (
	"path"
	"slices"
	"strings"

	"docket/parsers/charset"
	"docket/parsers/doc"
	"docket/parsers/format/csv"
	"docket/parsers/format/docx"
	"docket/parsers/format/docx/docxedit"
	"docket/parsers/format/ipynb"
	"docket/parsers/format/pdf"
	"docket/parsers/format/pptx"
	"docket/parsers/format/pptx/splice"
	"docket/parsers/format/xlsx"
	"docket/parsers/ops"
	"docket/parsers/shape/blocks/blockdiff"
	"docket/parsers/shape/deck/deckdiff"
	"docket/parsers/shape/grid/griddiff"
	"docket/parsers/shape/picture"
	"docket/parsers/shape/text"
)

// Opaque is the format of a file whose content is not read.
const Opaque = "opaque"

// A format is one kind of file, with all that Docket can do with it.
type format struct {
	name string
	// parser changes whenever the same bytes could give other records.
	parser string
	types  []fileType
	parse  func([]byte, Options) (doc.Document, error)
	// compare aligns two documents, either of which may be nil. It returns nil if
	// one is of another shape.
	compare func(before, after doc.Document) doc.Comparison
	// editor is nil for a format that has no operations, and noun then names it in their refusal.
	// An editor that has no Parse or Compare is given the format's.
	editor func(charset.Name) ops.Editor
	noun   string
	// plainText is set for the formats that Options.Encoding bears on.
	plainText bool
	// explainsDelay is set if parse gives Options.OnSlow its own notice.
	explainsDelay bool
}

// A fileType is an extension and its MIME type. With none, the file's first bytes decide.
// The type is part of a state's id, so one that has been released cannot change.
type fileType struct{ suffix, mime string }

const officeMIME = "application/vnd.openxmlformats-officedocument."

// formats starts with text, which is tried for a file that no other claims.
var formats = []format{
	{
		name: "text", parser: text.Version,
		parse: textParser(text.Parse), compare: comparer(text.Compare), plainText: true,
		editor: text.Editor,
	},
	{
		name: "csv", parser: csv.Version,
		types: []fileType{{".csv", "text/csv"}},
		parse: textParser(csv.Parse), compare: comparer(griddiff.Compare), plainText: true,
		editor: csv.Editor,
	},
	{
		name: "tsv", parser: csv.Version,
		types: []fileType{{".tsv", "text/tab-separated-values"}},
		parse: textParser(csv.ParseTabs), compare: comparer(griddiff.Compare), plainText: true,
		editor: csv.TabsEditor,
	},
	{
		name: "xlsx", parser: xlsx.Version,
		types: []fileType{{".xlsx", officeMIME + "spreadsheetml.sheet"}, {".xltx", ""}},
		parse: parser(xlsx.Parse), compare: comparer(griddiff.Compare),
		editor: anyEncoding(xlsx.Editor),
	},
	{
		name: "xlsm", parser: xlsx.Version,
		types: []fileType{{".xlsm", "application/vnd.ms-excel.sheet.macroEnabled.12"}, {".xltm", ""}, {".xlam", ""}},
		parse: parser(xlsx.Parse), compare: comparer(griddiff.Compare),
		editor: anyEncoding(xlsx.Editor),
	},
	{
		name: "docx", parser: docx.Version,
		types: []fileType{{".docx", officeMIME + "wordprocessingml.document"}, {".docm", ""}, {".dotx", ""}, {".dotm", ""}},
		parse: parser(docx.Parse), compare: comparer(blockdiff.Compare),
		editor: anyEncoding(docxedit.Editor),
	},
	{
		name: "pptx", parser: pptx.Version,
		types: []fileType{{".pptx", officeMIME + "presentationml.presentation"}, {".pptm", ""}, {".ppsx", ""}, {".ppsm", ""}, {".potx", ""}, {".potm", ""}},
		parse: parser(pptx.Parse), compare: comparer(deckdiff.Compare),
		editor: anyEncoding(splice.Editor),
	},
	{
		name: "pdf", parser: pdf.Version,
		types:   []fileType{{".pdf", "application/pdf"}},
		parse:   func(data []byte, options Options) (doc.Document, error) { return pdf.Parse(data, options.OnSlow) },
		compare: comparer(blockdiff.Compare), explainsDelay: true, noun: "a PDF",
	},
	{
		name: "ipynb", parser: ipynb.Version,
		types: []fileType{{".ipynb", "application/x-ipynb+json"}},
		parse: parser(ipynb.Parse), compare: comparer(blockdiff.Compare), editor: anyEncoding(ipynb.Editor),
	},
	{
		name: "picture", parser: picture.Version,
		types: []fileType{{".png", ""}, {".jpg", ""}, {".jpeg", ""}, {".gif", ""}},
		parse: parser(picture.Parse), compare: comparer(picture.Compare), noun: "a picture",
	},
}

// lookUp returns the format for a file's extension, and the type that claims it, if any does.
func lookUp(name string) (*format, fileType) {
	suffix := extension(name)
	for i := range formats {
		for _, kind := range formats[i].types {
			if kind.suffix == suffix {
				return &formats[i], kind
			}
		}
	}
	return &formats[0], fileType{}
}

// formatOf picks a format by a file's extension, and reports whether that says anything.
func formatOf(name string) (*format, bool) {
	f, kind := lookUp(name)
	return f, kind.suffix != ""
}

// formatNamed returns the format of a File that was parsed.
func formatNamed(name string) *format {
	return &formats[slices.IndexFunc(formats, func(f format) bool { return f.name == name })]
}

func extension(name string) string { return strings.ToLower(path.Ext(name)) }

// ParserOf names the parser, with its version, that reads a file of this name.
func ParserOf(name string) string {
	f, _ := formatOf(name)
	return f.parser
}

// parser fits a reader that takes no options into the table.
func parser[D doc.Document](parse func([]byte) (D, error)) func([]byte, Options) (doc.Document, error) {
	return func(data []byte, _ Options) (doc.Document, error) { return parse(data) }
}

// textParser fits a reader of plain text into the table.
func textParser[D doc.Document](parse func([]byte, charset.Name) (D, error)) func([]byte, Options) (doc.Document, error) {
	return func(data []byte, options Options) (doc.Document, error) { return parse(data, options.Encoding) }
}

// anyEncoding fits an editor that no encoding bears on into the table.
func anyEncoding(editor func() ops.Editor) func(charset.Name) ops.Editor {
	return func(charset.Name) ops.Editor { return editor() }
}

// comparer fits a shape's Compare into the table.
func comparer[D doc.Document, C doc.Comparison](compare func(before, after D) C) func(before, after doc.Document) doc.Comparison {
	return func(before, after doc.Document) doc.Comparison {
		b, beforeFits := before.(D)
		a, afterFits := after.(D)
		if (beforeFits || before == nil) && (afterFits || after == nil) {
			return compare(b, a)
		}
		return nil
	}
}
