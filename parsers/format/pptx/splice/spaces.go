package splice

import (
	"bytes"
	"strings"
)

const (
	header     = `<?xml version="1.0" encoding="UTF-8" standalone="yes"?>` + "\n"
	typePrefix = "application/vnd.openxmlformats-officedocument."
	strictRoot = "http://purl.oclc.org/ooxml/"
)

// spaces are the namespaces of a transitional file, or of a Strict one.
type spaces struct{ drawing, presentation, relationships string }

func spacesOf(p *part) spaces {
	const usual = "http://schemas.openxmlformats.org/"
	if bytes.Contains(p.Source(), []byte(strictRoot+"presentationml/main")) {
		return spaces{strictRoot + "drawingml/main", strictRoot + "presentationml/main", strictRoot + "officeDocument/relationships"}
	}
	return spaces{usual + "drawingml/2006/main", usual + "presentationml/2006/main", usual + "officeDocument/2006/relationships"}
}

func (s spaces) strict() bool { return strings.HasPrefix(s.drawing, strictRoot) }

// graphic is the namespace of "chart" or "table".
func (s spaces) graphic(kind string) string { return strings.TrimSuffix(s.drawing, "main") + kind }

func (s spaces) declared() string {
	return ` xmlns:a="` + s.drawing + `" xmlns:p="` + s.presentation + `"`
}

// prefixes are those that new markup is written with.
func (s spaces) prefixes() map[string]string {
	return map[string]string{"a:": s.drawing, "p:": s.presentation, "r:": s.relationships}
}
