package parsers

import (
	"docket/parsers/doc"
	"docket/parsers/ops"
)

// An Editor changes files of one format.
type Editor struct {
	ops.Editor
	// old serves a format for whatever it does not yet do by operations.
	old doc.Editor
}

// EditorOf returns what can change a file of this name.
func EditorOf(name string, options Options) Editor {
	f, _ := formatOf(name)
	var e ops.Editor
	if f.editor != nil {
		e = f.editor(options.Encoding)
	}
	if e.Noun == "" {
		e.Noun = f.noun
	}
	if e.Parse == nil {
		e.Parse = func(data []byte) (doc.Document, error) { return f.parse(data, options) }
	}
	if e.Compare == nil {
		e.Compare = f.compare
	}
	return withOld(e, f)
}
