package parsers

import (
	"docket/parsers/doc"
	"docket/parsers/format/csv"
	"docket/parsers/format/docx"
	"docket/parsers/format/pptx/splice"
	"docket/parsers/format/xlsx"
	"docket/parsers/shape/text"
)

// EditorOf returns what can change a file of this name. A format has one case here.
func EditorOf(name string) doc.Editor {
	switch f, _ := formatOf(name); f.name {
	case "docx":
		return doc.Editor{Set: docx.Set, Merge: docx.Merge, Trim: docx.Trim}
	case "pptx":
		return doc.Editor{Set: splice.Set, Merge: splice.Merge, Trim: splice.Trim}
	case "xlsx", "xlsm":
		return xlsx.Editor()
	case "csv":
		return csv.Editor()
	case "tsv":
		return csv.TabsEditor()
	case "text":
		return doc.Editor{Set: text.Set, Merge: text.Merge, Trim: text.Trim}
	default:
		return doc.Editor{}
	}
}
