package docxedit

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"docket/parsers/doc"
	"docket/parsers/format/docx"
	"docket/parsers/format/docx/wml"
	"docket/parsers/ooxml"
	"docket/parsers/ops"
	"docket/parsers/shape/blocks"
)

// A file is a document, with what has been done to it so far.
type file struct {
	// doc is the document as it was opened.
	doc *blocks.Document
	pkg *ooxml.Package
	job ops.Job
	// tracker is nil unless the operation in hand is tracked.
	tracker *wml.Tracker

	// parts are those that have been opened as XML, and added the others that are new.
	parts map[string]*wml.Part
	added map[string][]byte
	main  *wml.Part
	body  *wml.Elem

	// elems and blocks lead from doc's blocks to their elements and back. marks has the style of each paragraph's mark.
	elems  map[*blocks.Block]*wml.Elem
	blocks map[*wml.Elem]*blocks.Block
	marks  map[*wml.Elem]docx.Piece
	// imported has how many paragraphs and tables each w:altChunk stands for.
	imported map[*wml.Elem]map[string]int
	// places has the elements of each unit as they now stand. It is nil after any have come, gone or moved.
	places     map[string][]*wml.Elem
	rearranged bool
	// attached are the notes that the text referred to when it was opened, or has since.
	attached map[*wml.Elem]bool
	// loose are the ends of ranges that never had another.
	loose   map[*wml.Elem]bool
	sources map[*source]bool
	records map[*blocks.Block]doc.Record
	lastID  int
	// wholeFields is set if every field in the body had both its ends.
	wholeFields bool
}

func openFor(v ops.Version, job ops.Job) (*file, error) {
	f, err := open(v.Data)
	if err == nil {
		f.job = job
		f.job.Author = cmp.Or(job.Author, "Docket")
	}
	return f, err
}

func open(data []byte) (*file, error) {
	document, origins, err := docx.Locate(data)
	if err != nil {
		return nil, err
	}
	f := &file{
		doc: document, pkg: document.Source().Office.Package, parts: map[string]*wml.Part{}, added: map[string][]byte{},
		elems: map[*blocks.Block]*wml.Elem{}, blocks: map[*wml.Elem]*blocks.Block{}, marks: map[*wml.Elem]docx.Piece{}, imported: map[*wml.Elem]map[string]int{},
		attached: map[*wml.Elem]bool{}, loose: map[*wml.Elem]bool{}, sources: map[*source]bool{}, records: map[*blocks.Block]doc.Record{},
	}
	f.main = f.part(f.pkg.Main())
	if f.main != nil {
		f.body = f.main.Root.Child("body")
	}
	if f.body == nil || len(origins) == 0 && f.body.Find("p") != nil {
		return nil, errors.New("the document is not stored as Word stores it, in UTF-8; save it from Word first")
	}
	for b, o := range origins {
		part := f.part(o.Part)
		if part == nil {
			continue
		}
		f.join(b, part.At(o.Start))
		f.marks[f.elems[b]] = o.Mark
		for _, piece := range o.Pieces {
			e := part.At(piece.Start)
			e.Pieces = append(e.Pieces, piece)
		}
	}
	f.joinTheRest()
	f.wholeFields = wml.OpenFields(f.body) == 0
	return f, nil
}

func (f *file) join(b *blocks.Block, e *wml.Elem) { f.elems[b], f.blocks[e] = e, b }

// joinTheRest finds the elements of rows, cells and groups from the paragraphs in them, and counts what is imported.
func (f *file) joinTheRest() {
	var chunk *wml.Elem
	next := f.body.Find("altChunk")
	for _, top := range f.doc.Blocks() {
		top.Walk(func(b *blocks.Block) bool {
			e := f.elems[b]
			switch {
			case b.Kind == blocks.Table && e != nil:
				f.joinEach(b, e.Rows())
			case b.Kind == blocks.Row && e != nil:
				f.joinEach(b, e.Cells())
			case b.Kind == blocks.Group && len(b.Children) > 0 && f.elems[b.Children[0]] != nil:
				f.join(b, f.elems[b.Children[0]].Container())
				f.attached[f.elems[b]] = b.Parent() != nil
			}
			switch inBody := b.Place.Unit == unitPara || b.Place.Unit == unitTable; {
			case inBody && e != nil && b.Kind == blocks.Paragraph:
				chunk = nil
			case inBody && e == nil && (chunk != nil || len(next) > 0):
				for first := chunk == nil; len(next) > 0 && (first || next[0].Neighbour(-1) == chunk); first = false {
					chunk, next = next[0], next[1:]
					f.imported[chunk] = map[string]int{}
				}
				f.imported[chunk][b.Place.Unit]++
			}
			return true
		})
	}
}

func (f *file) joinEach(b *blocks.Block, elems []*wml.Elem) {
	for i := 0; len(elems) == len(b.Children) && i < len(elems); i++ {
		f.join(b.Children[i], elems[i])
	}
}

// part returns a part as it now is, or nil if it is missing or cannot be changed.
func (f *file) part(name string) *wml.Part {
	if f.parts[name] == nil && f.pkg.Has(name) {
		data, _ := f.pkg.Read(name) // What cannot be read does not parse.
		if part, err := wml.Parse(data); err == nil {
			f.parts[name] = part
			for _, end := range part.Root.LooseEnds() {
				f.loose[end] = true
			}
		}
	}
	return f.parts[name]
}

// partOf names the part that an element is in.
func (f *file) partOf(e *wml.Elem) string {
	for name, part := range f.parts {
		if e.Within(part.Root) {
			return name
		}
	}
	return ""
}

// beside returns the root of the main part's relation of a type, such as "styles", or nil.
func (f *file) beside(relType string) *wml.Elem {
	if part := f.part(f.related(f.pkg.Main(), relType)); part != nil {
		return part.Root
	}
	return nil
}

// prepare checks an operation's text, and decides whether it is tracked.
func (f *file) prepare(op *ops.Op) (err error) {
	clean := func(text string) string {
		text, bad := storable(text)
		err = cmp.Or(err, bad)
		return text
	}
	rows := slices.Clone(op.Rows())
	for i, row := range rows {
		rows[i] = slices.Clone(row)
		for k := range row {
			rows[i][k].Text = clean(row[k].Text)
		}
	}
	op.Values, op.Value, op.Text, op.Name = rows, nil, nil, clean(op.Name)
	if op.With != nil {
		op.With = new(clean(*op.With))
	}
	settings := f.beside("settings")
	tracked := settings.Child("trackRevisions").On() || protection(settings) == "trackedChanges"
	if f.tracker = nil; op.Tracked == nil && tracked || op.Tracked != nil && *op.Tracked {
		f.tracker = &wml.Tracker{Author: f.job.Author, Time: f.job.Time}
	}
	return cmp.Or(err, f.allowed(*op, protection(settings)))
}

// storable returns text with its line breaks as a paragraph has them, or says what XML cannot hold.
func storable(text string) (string, error) {
	if !utf8.ValidString(text) {
		return "", errors.New("the text is not valid UTF-8")
	}
	text = strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n")
	for _, r := range text {
		if r < ' ' && r != '\t' && r != '\n' || r == 0xfffe || r == 0xffff {
			return "", fmt.Errorf("the text has the control character U+%04X, which a Word document cannot hold", r)
		}
	}
	return text, nil
}

// newID returns a number that no note, bookmark or tracked change has.
func (f *file) newID() string {
	const largest = 1 << 30
	if f.lastID == 0 {
		for _, unit := range noteUnits {
			f.beside(unit + "s")
		}
		for _, part := range f.parts {
			part.Root.Walk(func(e *wml.Elem) bool {
				if !e.Is("p", "r", "t", "rPr", "pPr") && e.Int("id") < largest {
					f.lastID = max(f.lastID, e.Int("id"))
				}
				return true
			})
		}
	}
	f.lastID++
	return fmt.Sprint(f.lastID)
}
