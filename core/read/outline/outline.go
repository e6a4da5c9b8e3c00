// Package outline lists what a file is made of, in few words: its sheets, tables, names, charts, slides, headings and pages.
package outline

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"docket/core/withhold"
	"docket/parsers"
	"docket/parsers/doc"
	"docket/parsers/shape/blocks"
	"docket/parsers/shape/deck"
	"docket/parsers/shape/grid"
	"docket/parsers/shape/picture"
	"docket/parsers/shape/text"
)

// A Part is one thing in a file.
type Part struct {
	What string `json:"what"`
	Name string `json:"name"`
	// Locator is how an operation names it, and is "" for one that has no place, such as a slide's layout.
	Locator string `json:"locator"`
	// Cite is that of the place, or of the nearest around it that can be read.
	Cite  string `json:"cite"`
	About string `json:"about"`

	// Within is the locator to cite.
	Within string `json:"-"`
}

type lister struct {
	policy withhold.Policy
	// view is the file as the actor may see it. All of its own text that is listed comes from there.
	view        *parsers.File
	hidesHidden bool
	parts       []Part
}

// Of returns a sentence on the file as a whole, and its parts in order, with nothing that a policy withholds.
func Of(file *parsers.File, policy withhold.Policy) (about string, parts []Part) {
	_, showsHidden := policy.Record(doc.Record{Labels: []string{"hidden"}})
	l := &lister{policy: policy, view: policy.File(file), hidesHidden: !showsHidden}
	switch d := file.Doc.(type) {
	case *grid.Book:
		about = l.book(d)
	case *deck.Deck:
		about = l.deck(d)
	case *blocks.Document:
		about = l.blocks(d)
	case *text.Document:
		about = l.text(d, strings.ToLower(path.Ext(file.Name)))
	case *picture.Picture:
		about = fmt.Sprintf("a %s picture of %d × %d pixels", d.Kind, d.Image.Bounds().Dx(), d.Image.Bounds().Dy())
	default:
		about = fmt.Sprint("it has no parts: ", file.Problem)
	}
	return about, l.parts
}

// add takes a part's About in pieces, of which it leaves out the empty. Texts are redacted before they are cut.
func (l *lister) add(what, name, locator, within string, about ...string) {
	about = slices.DeleteFunc(about, func(piece string) bool { return piece == "" })
	l.parts = append(l.parts, Part{What: what, Name: short(l.policy.Redact(name), 80), Locator: locator, Within: within, About: short(l.policy.Redact(strings.Join(about, "; ")), 600)})
}

func short(text string, most int) string {
	if text = strings.Join(strings.Fields(text), " "); len(text) > most {
		return parsers.Prefix(text, most) + "…"
	}
	return text
}

func when(condition bool, text string) string {
	if condition {
		return text
	}
	return ""
}

// texts returns the first few that the actor may see at a place.
func (l *lister) texts(locator string, most int) (texts []string) {
	selection, err := l.view.Select(locator)
	if err != nil {
		return nil
	}
	for r := range selection.Records {
		if texts = append(texts, r.Text); len(texts) == most {
			break
		}
	}
	return texts
}

func (l *lister) firstText(locator string) string { return strings.Join(l.texts(locator, 1), "") }

func firstLine(text string) string {
	line, _, _ := strings.Cut(strings.TrimSpace(text), "\n")
	return line
}
