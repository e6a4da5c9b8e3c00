package view

import (
	"docket/parsers/doc"
	"docket/themes"
)

// Sign returns the sign and the colour of an operation.
func Sign(op doc.Op) (string, themes.Ink) {
	switch op {
	case doc.OpAdd:
		return "+", themes.Added
	case doc.OpRemove:
		return "-", themes.Removed
	case doc.OpMove:
		return "→", themes.Derived
	}
	return "~", themes.Changed
}

// The backgrounds of a changed line, and of the words that differ in it: the old version's, then the new one's.
var (
	LinePapers = [2]themes.Paper{themes.RemovedLine, themes.AddedLine}
	WordPapers = [2]themes.Paper{themes.RemovedWord, themes.AddedWord}
)
