package parsers

import (
	"time"

	"docket/parsers/format/docx/docxedit"
)

// A Redline is two Word documents as one, with tracked changes.
type Redline = docxedit.Redline

// IsWord reports whether a file of this name is a Word document.
func IsWord(name string) bool {
	f, _ := formatOf(name)
	return f.name == "docx"
}

// NewRedline writes how one Word document differs from another as an author's tracked changes. The result is to be saved under a name.
func NewRedline(before, after []byte, name, author string, at time.Time) (Redline, error) {
	return docxedit.NewRedline(before, after, name, author, at)
}
