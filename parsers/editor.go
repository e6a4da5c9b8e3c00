package parsers

import (
	"docket/parsers/doc"
	"docket/parsers/ops"
)

// EditorOf returns what can change a file of this name.
func EditorOf(name string, options Options) ops.Editor {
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
	return e
}
