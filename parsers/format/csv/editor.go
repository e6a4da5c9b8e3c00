package csv

import (
	"docket/parsers/charset"
	"docket/parsers/doc"
	"docket/parsers/ops"
	"docket/parsers/shape/grid"
	"docket/parsers/shape/grid/griddiff"
	"docket/parsers/shape/text"
)

// Editor changes .csv files, and keeps their dialect and encoding.
func Editor(named charset.Name) ops.Editor { return editorOf("a CSV file", named, anySeparator) }

// TabsEditor is Editor for .tsv files.
func TabsEditor(named charset.Name) ops.Editor { return editorOf("a TSV file", named, "\t") }

func editorOf(noun string, named charset.Name, separators string) ops.Editor {
	return ops.Editor{
		Noun: noun, Cells: true,
		// Cells are read in their exact form, so that one which is copied keeps its bytes.
		Parse: func(data []byte) (doc.Document, error) {
			reading, err := charset.Read(data, named)
			if err != nil {
				return nil, err
			}
			reading.Text = reading.Exact()
			return parse(reading, separators)
		},
		Compare: func(before, after doc.Document) doc.Comparison {
			return griddiff.Compare(before.(*grid.Book), after.(*grid.Book))
		},
		Create: text.Create,
		Splicer: ops.Splice(func(v ops.Version, job ops.Job) (*file, error) { return open(v, job, separators), nil }, map[ops.Kind]ops.Handler[*file]{
			ops.Write:   {Fields: "values", Do: (*file).write},
			ops.Fill:    {Do: (*file).fill},
			ops.Replace: {Fields: "at all", Do: (*file).replace},
			ops.Insert:  {Fields: "values", Do: (*file).insert},
			ops.Delete:  {Do: (*file).delete},
			ops.Move:    {Do: (*file).move},
		}, (*file).save),
		Derive: func(d ops.Diff) ops.Edit { return derive(d, separators) },
	}
}
