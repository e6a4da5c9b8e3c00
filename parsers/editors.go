package parsers

import "docket/parsers/doc"

// EditorOf returns what can change a file of this name. A format has one case here.
func EditorOf(name string) doc.Editor {
	switch f, _ := formatOf(name); f.name {
	default:
		return doc.Editor{}
	}
}
