package text

import (
	"errors"

	"docket/parsers/charset"
	"docket/parsers/doc"
	"docket/parsers/ops"
)

// Editor changes text files, which are in the named encoding unless they have a byte order mark.
func Editor(named charset.Name) ops.Editor {
	return ops.Editor{
		Noun:    "a text file",
		Parse:   func(data []byte) (doc.Document, error) { return Parse(data, named) },
		Compare: func(before, after doc.Document) doc.Comparison { return Compare(before.(*Document), after.(*Document)) },
		Create:  Create,
		Splicer: ops.Splice(open, map[ops.Kind]ops.Handler[*file]{
			ops.Write:   {Fields: "values", Do: (*file).write},
			ops.Replace: {Fields: "at all", Do: afterSets((*file).replace)},
			ops.Insert:  {Fields: "values", Do: afterSets((*file).insert)},
			ops.Delete:  {Do: afterSets((*file).delete)},
			ops.Move:    {Do: afterSets((*file).move)},
			ops.Format:  {Derived: true, Do: (*file).storeLike},
		}, (*file).save),
		Derive: derive,
	}
}

// Create makes an empty file, or a copy of another.
func Create(op ops.Op) ([]byte, error) {
	if op.Name != "" {
		return nil, errors.New(`only a workbook takes "name", for its sheet`)
	} else if op.Source != nil {
		return op.Source.Data, nil
	}
	return []byte{}, nil
}
