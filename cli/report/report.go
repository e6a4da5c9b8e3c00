// Package report writes the record of an edit as one HTML page, for someone who has no
// terminal. The page has no script, and loads nothing.
package report

import (
	"embed"
	"html/template"
	"io"
	"net/url"
	"strings"

	"docket/core/audit"
	"docket/core/phrase"
	"docket/diffview"
)

//go:embed templates
var templates embed.FS

// Write writes the page.
func Write(w io.Writer, record *audit.ExportRecord) error {
	parsed, err := template.New("page.html").Funcs(template.FuncMap{
		"clip": clip, "moment": moment, "size": size, "placeName": placeName, "placeWords": placeWords, "pngURL": pngURL,
		"passed": passed, "checkMeaning": checkMeaning, "eventVerb": eventVerb, "plural": phrase.Plural, "sentence": diffview.Sentence,
		// A file's name may have a # or a %, which a template would take for part of an address.
		"link": func(path string) string { return (&url.URL{Path: path}).EscapedPath() },
	}).ParseFS(templates, "templates/*")
	if err != nil {
		return err
	}
	var html strings.Builder
	if err := parsed.Execute(&html, page{record}); err != nil {
		return err
	}
	_, err = io.WriteString(w, withVisibleControls(html.String()))
	return err
}
