package report

import (
	"bytes"
	"cmp"
	"encoding/base64"
	"image"
	"image/png"
	"strings"

	"docket/core/item"
	"docket/core/phrase"
	"docket/core/place"
	"docket/core/stored"
	"docket/diffview"
	"docket/diffview/thumbnail"
	"docket/parsers"
	"docket/parsers/doc"
	"docket/parsers/shape/grid"
	"docket/parsers/shape/picture"
	lines "docket/parsers/shape/text"
)

// mostRows bounds one table. What is past it is counted, never dropped in silence.
const mostRows = 2000

// file shows what changes in one file.
func file(f item.FileDiff) markup {
	about := map[parsers.Status]string{parsers.Added: "new file", parsers.Removed: "file removed", parsers.Moved: "moved from " + f.From}[f.Status]
	if f.Status == parsers.Modified && f.Stat.Total() > 0 {
		about = phrase.Plural(f.Stat.Total(), "change")
	}
	var notes []markup
	for _, note := range f.Diff.Notes() {
		notes = append(notes, el(classed("li", alarm(note)), text(note.Detail)))
	}
	for _, part := range f.Unseen {
		notes = append(notes, el(`li class="alarm"`, text(diffview.Sentence(part.Why)), " ", muted(text(part.Part))))
	}
	var body markup
	switch content := f.Diff.Content.(type) {
	case nil:
		if body = el("p", "The content is the same."); !f.Diff.Identical {
			body = el(`p class="alarm"`, textf("The content was not compared: %s. Before: %s. After: %s.", f.Warning, size(f.Before, f.BeforeSize), size(f.After, f.AfterSize)))
		}
	case *grid.Diff:
		body = book(content)
	case *lines.Diff:
		body = sideBySide(content)
	case *picture.Diff:
		body = el("p", text(content.Summary())) + table("sides", []markup{"Before", "After"}, []markup{row(inline(content.Old), inline(content.New))})
	default:
		body = listed(content)
	}
	return el("article", el("h3", text(f.Path), " ", muted(text(about))), body, unlessEmpty(`ul class="notes"`, notes...)) + "\n"
}

func size(hash stored.Hash, bytes int64) string {
	if hash == "" {
		return "no file"
	}
	return diffview.Size(bytes)
}

// alarm is the class of a change that needs attention.
func alarm(c doc.Change) markup {
	if c.NeedsAttention() {
		return "alarm"
	}
	return ""
}

func more(n int, noun string) markup {
	if n <= 0 {
		return ""
	}
	return el(`p class="alarm"`, textf("Not shown here: %s. The files in this export have them all.", phrase.Plural(n, "more "+noun)))
}

// placeWords spells a locator for someone who does not know the syntax.
func placeWords(path, locator string) string {
	if number, ok := strings.CutPrefix(locator, "L"); ok && path != "" && parsers.ParserOf(path) == lines.Version {
		return map[bool]string{false: "line ", true: "lines "}[strings.Contains(number, "-")] + number
	}
	switch kind, _, _ := strings.Cut(locator, ":"); kind {
	case "slide", "para", "page", "cell":
		return strings.NewReplacer("para:", "paragraph ", ":", " ", "/", ", ").Replace(locator)
	}
	return locator
}

func placeName(path, locator string) string { return place.Name(path, placeWords(path, locator)) }

// listed sets the changes of a deck, a document or a notebook side by side.
func listed(content doc.Comparison) markup {
	var rows []markup
	for c := range content.Changes() {
		if len(rows) == mostRows {
			break
		}
		old, next := contrast(c.Before, c.After)
		place, _, _ := strings.Cut(c.Locator, "/shape:")
		where := text(diffview.Sentence(placeWords("", cmp.Or(place, c.What))))
		if !strings.Contains(placeWords("", place), c.What) && place != "" {
			where += "<br>" + muted(text(c.What))
		}
		detail := c.Detail
		if c.Op == doc.OpMove && detail == "" {
			detail = "Moved from " + placeWords("", c.From) + "."
		}
		note := unlessEmpty(classed("div", "note "+alarm(c)), text(detail))
		cells := el(classed("td", tint("old", c.Before)), old) + el(classed("td", tint("new", c.After)), next, note)
		if c.Before == c.After {
			cells = el(`td colspan="2"`, next, note)
		}
		rows = append(rows, el("tr", el("th", where), cells)+"\n")
	}
	return table("sides places", []markup{"Where", "Before", "After"}, rows) + more(content.Stat().Total()-len(rows), "change")
}

func tint(class markup, content string) markup {
	if content == "" {
		return ""
	}
	return class
}

// sideBySide shows the lines that differ, with a few round them.
func sideBySide(d *lines.Diff) markup {
	const context = 2
	var rows []markup
	left := 0
	half := func(there bool, number int, class, content markup) markup {
		if !there {
			return `<th></th><td class="none"></td>`
		}
		return el("th", textf("%d", number+1)) + el(classed("td", class), content)
	}
	blocks := d.Blocks()
	for at, b := range blocks {
		first, last := context, b.N-context
		if at == 0 {
			first = 0
		}
		if at == len(blocks)-1 {
			last = b.N
		}
		for i := 0; i < b.N; i++ {
			if len(rows) >= mostRows {
				if b.Kind != lines.Same {
					left += b.N - i
				}
				break
			}
			if b.Kind == lines.Same && i == first && last-first > 1 {
				rows = append(rows, el("tr", el(`td class="gap" colspan="4"`, text(phrase.Plural(last-first, "unchanged line")))))
				i = last - 1
				continue
			}
			var then, now string
			if b.Kind.InOld() {
				then = d.Before().At(b.A + i)
			}
			if b.Kind.InNew() {
				now = d.After().At(b.B + i)
			}
			old, next := contrast(then, now)
			was, is := markup("old"), markup("new")
			if b.Kind == lines.Same {
				was, is = "", ""
			}
			old, next = half(b.Kind.InOld(), b.A+i, was, old), half(b.Kind.InNew(), b.B+i, is, next)
			if d.Before() == nil {
				old = ""
			} else if d.After() == nil {
				next = ""
			}
			rows = append(rows, el("tr", old, next)+"\n")
		}
	}
	headings := []markup{"", "Before", "", "After"}
	if d.Before() == nil {
		headings = headings[2:]
	} else if d.After() == nil {
		headings = headings[:2]
	}
	return table("sides lines", headings, rows) + more(left, "changed line")
}

// inline is a picture, drawn again at a size for the page.
func inline(img image.Image) markup {
	const largest = 800
	if img == nil {
		return muted("no picture")
	}
	size := img.Bounds().Size()
	if side := max(size.X, size.Y); side > largest {
		img = thumbnail.Sample(img, img.Bounds(), max(1, size.X*largest/side), max(1, size.Y*largest/side))
	}
	var encoded bytes.Buffer
	if err := png.Encode(&encoded, img); err != nil {
		return muted(textf("The picture cannot be shown: %v", err))
	}
	return `<img alt="" src="data:image/png;base64,` + markup(base64.StdEncoding.EncodeToString(encoded.Bytes())) + `">`
}
