// Package docxedit does operations on a Word document, derives them from two versions, and writes two versions as one redline.
package docxedit

import (
	"docket/parsers/doc"
	"docket/parsers/format/docx"
	"docket/parsers/ops"
	"docket/parsers/shape/blocks"
	"docket/parsers/shape/blocks/blockdiff"
)

// Editor returns what changes a Word document.
func Editor() ops.Editor {
	return ops.Editor{
		Noun: "a Word document", Tracks: true,
		Parse: func(data []byte) (doc.Document, error) { return docx.Parse(data) },
		Compare: func(before, after doc.Document) doc.Comparison {
			return blockdiff.Compare(before.(*blocks.Document), after.(*blocks.Document))
		},
		Create: create, Derive: derive, Scrub: scrubbed,
		Splicer: ops.Splice(openFor, map[ops.Kind]ops.Handler[*file]{
			ops.Write:   handler("values tracked", (*file).write),
			ops.Fill:    handler("tracked", (*file).write),
			ops.Replace: handler("at all tracked", (*file).replace),
			ops.Insert:  handler("values like what from name box tracked", (*file).insert),
			ops.Delete:  handler("tracked", (*file).delete),
			ops.Move:    handler("tracked", (*file).move),
			ops.Format:  handler("like bold italic colour fill width style hidden tracked", (*file).format),
			ops.Comment: handler("", (*file).comment),
			ops.Accept:  handler("", (*file).settle),
			ops.Reject:  handler("", (*file).settle),
		}, (*file).save),
	}
}

// handler does what every operation needs first. One that was derived names a block by its path.
func handler(fields string, do func(*file, ops.Op) error) ops.Handler[*file] {
	return ops.Handler[*file]{Fields: fields, Do: func(f *file, op ops.Op) error {
		if op.Number == 0 && !op.Short {
			f.tracker = nil
			return f.replay(op)
		}
		if err := f.prepare(&op); err != nil {
			return err
		}
		return do(f, op)
	}}
}

func scrubbed(before, after []byte) ([]byte, error) {
	old, err := docx.Parse(before)
	if err != nil {
		return nil, err
	}
	next, err := docx.Parse(after)
	if err != nil {
		return nil, err
	}
	return docx.Scrub(old, next)
}
