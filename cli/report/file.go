package report

import (
	"bytes"
	"cmp"
	"encoding/base64"
	"html/template"
	"image"
	"image/png"
	"strings"

	"docket/core/item"
	"docket/core/phrase"
	"docket/diffview"
	"docket/diffview/thumbnail"
	"docket/parsers"
	"docket/parsers/doc"
	"docket/parsers/shape/grid/griddiff"
	"docket/parsers/shape/picture"
	"docket/parsers/shape/text"
)

// mostRows bounds one table. What is past it is counted, never dropped in silence.
const mostRows = 2000

// A file is what changes in one file, in the one form that suits its shape.
type file struct {
	item.FileDiff
	About   string
	Same    bool
	Book    *book
	Lines   *lineTable
	Picture *picture.Diff
	Listed  *changeTable
}

func (p page) Files() (all []file) {
	for _, diff := range p.Item.Files {
		f := file{FileDiff: diff}
		f.About = map[parsers.Status]string{parsers.Added: "new file", parsers.Removed: "file removed", parsers.Moved: "moved from " + f.From}[f.Status]
		if f.Status == parsers.Modified && f.Stat.Total() > 0 {
			f.About = phrase.Plural(f.Stat.Total(), "change")
		}
		switch content := f.Diff.Content.(type) {
		case nil:
			f.Same = f.Diff.Identical
		case *griddiff.Diff:
			f.Book = bookOf(content)
		case *text.Diff:
			f.Lines = linesOf(content)
		case *picture.Diff:
			f.Picture = content
		default:
			f.Listed = listOf(content)
		}
		all = append(all, f)
	}
	return all
}

type changeTable struct {
	Rows    []changeRow
	Omitted int
}

type changeRow struct {
	Where, What string
	contrast
	// OneText is set where the text is the same on both sides, as for a move.
	OneText, Tinted bool
	Note            string
	Alarming        bool
}

// listOf sets the changes of a deck, a document or a notebook side by side.
func listOf(content doc.Comparison) *changeTable {
	var rows []changeRow
	for c := range content.Changes() {
		if len(rows) == mostRows {
			break
		}
		where, _, _ := strings.Cut(c.Locator, "/shape:")
		row := changeRow{
			Where: diffview.Sentence(placeWords("", cmp.Or(where, c.What))), contrast: contrastOf(c.Before, c.After),
			OneText: c.Before == c.After, Tinted: true, Note: c.Detail, Alarming: c.NeedsAttention(),
		}
		if where != "" && !strings.Contains(placeWords("", where), c.What) {
			row.What = c.What
		}
		if c.Op == doc.OpMove && c.Detail == "" {
			row.Note = "Moved from " + placeWords("", c.From) + "."
		}
		rows = append(rows, row)
	}
	return &changeTable{rows, max(0, content.Stat().Total()-len(rows))}
}

type lineTable struct {
	HasBefore, HasAfter bool
	Rows                []lineRow
	Omitted             int
}

// A lineRow is a line in each version, or else a count of lines that are skipped.
type lineRow struct {
	contrast
	// A number is 0 where that version lacks the line.
	BeforeNumber, AfterNumber int
	Changed                   bool
	Skipped                   int
}

// linesOf shows the lines that differ, with a few round them.
func linesOf(d *text.Diff) *lineTable {
	const context = 2
	table := &lineTable{HasBefore: d.Before() != nil, HasAfter: d.After() != nil}
	blocks := d.Blocks()
	for at, b := range blocks {
		skipFrom, skipTo := context, b.N-context
		if at == 0 {
			skipFrom = 0
		}
		if at == len(blocks)-1 {
			skipTo = b.N
		}
		for i := 0; i < b.N; i++ {
			if len(table.Rows) >= mostRows {
				if b.Kind != text.Same {
					table.Omitted += b.N - i
				}
				break
			}
			if b.Kind == text.Same && i == skipFrom && skipTo-skipFrom > 1 {
				table.Rows = append(table.Rows, lineRow{Skipped: skipTo - skipFrom})
				i = skipTo - 1
				continue
			}
			row := lineRow{Changed: b.Kind != text.Same}
			var before, after string
			if b.Kind.InOld() {
				before, row.BeforeNumber = d.Before().At(b.A+i), b.A+i+1
			}
			if b.Kind.InNew() {
				after, row.AfterNumber = d.After().At(b.B+i), b.B+i+1
			}
			row.contrast = contrastOf(before, after)
			table.Rows = append(table.Rows, row)
		}
	}
	return table
}

// pngURL is a picture drawn again, at a size for the page. None of the file's own bytes are in it.
func pngURL(img image.Image) (template.URL, error) {
	const largest = 800
	size := img.Bounds().Size()
	if side := max(size.X, size.Y); side > largest {
		img = thumbnail.Sample(img, img.Bounds(), max(1, size.X*largest/side), max(1, size.Y*largest/side))
	}
	var encoded bytes.Buffer
	if size.X == 0 || size.Y == 0 {
		return "data:,", nil // PNG cannot hold an empty picture.
	}
	err := png.Encode(&encoded, img)
	return template.URL("data:image/png;base64," + base64.StdEncoding.EncodeToString(encoded.Bytes())), err
}
