package blocks

import (
	"fmt"
	"slices"
	"strings"

	"docket/parsers/doc"
	"docket/parsers/notation"
	"docket/parsers/ooxml/account"
	"docket/parsers/prose"
)

// Source is what a format makes of a file.
type Source struct {
	Blocks []*Block
	// Props are those of the file as a whole.
	Props []Prop
	// Units are the format's kinds of place, the main one first. The blocks of each
	// are numbered from 1, with no gaps.
	Units []Unit
	// Forms shows the locators that are accepted.
	Forms string
	// Data is the file, and Part names it in the list of what is unseen.
	Data []byte
	Part string
	// Office is set for an Office file. Rest is then all that belongs to no block, and Look that of its last pages.
	Office *account.File
	Rest   *account.Rest
	Look   *Look
	// NeverCompared says what may differ, unnoticed, between any two files of the format.
	NeverCompared string
}

// A Unit is a kind of place: its word in a locator, and its name.
type Unit struct{ Word, Noun string }

// A Document is one version of a file. It is immutable.
type Document struct {
	source Source
	places map[Place]*Block
	counts map[string]int
}

var _ doc.Document = (*Document)(nil)

// New returns the document of a source, which it takes over.
func New(source Source) *Document {
	d := &Document{source: source, places: map[Place]*Block{}, counts: map[string]int{}}
	for _, top := range source.Blocks {
		top.Walk(func(b *Block) bool {
			for _, child := range b.Children {
				child.parent = b
			}
			if b.Place.Unit != "" {
				d.places[b.Place] = b
				d.counts[b.Place.Unit] = max(d.counts[b.Place.Unit], b.Place.N)
			}
			return true
		})
	}
	return d
}

// Source is what the document was made from, which the caller must not change.
func (d *Document) Source() Source { return d.source }

// Blocks returns the outermost blocks, which the caller must not change. An
// absent document has none.
func (d *Document) Blocks() []*Block {
	if d == nil {
		return nil
	}
	return d.source.Blocks
}

// Count is how many places of a unit there are.
func (d *Document) Count(unit string) int {
	if d == nil {
		return 0
	}
	return d.counts[unit]
}

// Find returns a locator's place and the blocks there, with the errors of Select.
func (d *Document) Find(locator string) (Place, []*Block, error) {
	p, ok := parsePlace(locator)
	unit := slices.IndexFunc(d.source.Units, func(u Unit) bool { return u.Word == p.Unit })
	if !ok || unit < 0 {
		return Place{}, nil, doc.BadLocator(locator, d.source.Forms)
	}
	noun, count := d.source.Units[unit].Noun, d.counts[p.Unit]
	if p.End() > count {
		return Place{}, nil, doc.NoPlace(locator, "the file has "+Counted(count, noun))
	}
	var found []*Block
	for n := p.N; n <= p.End(); n++ {
		b := d.places[Place{Unit: p.Unit, N: n, Part: p.Part}]
		if b == nil {
			return Place{}, nil, doc.NoPlace(locator, fmt.Sprintf("%s %d has no %s", noun, n, p.Part))
		}
		found = append(found, b)
	}
	return p, found, nil
}

// Counted returns a number with its noun: "no pages", "1 page", "2 text boxes".
func Counted(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	if strings.HasSuffix(noun, "x") {
		noun += "e"
	}
	if n == 0 {
		return "no " + noun + "s"
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

// Select returns a record for each paragraph, page, cell or note at a locator.
// Empty paragraphs are left out, unless one is asked for by itself.
func (d *Document) Select(locator string) (doc.Selection, error) {
	var place Place
	chosen := d.source.Blocks
	if locator != "" {
		var err error
		if place, chosen, err = d.Find(locator); err != nil {
			return doc.Selection{}, err
		}
	}
	return doc.Selection{Locator: place.String(), Records: func(yield func(doc.Record) bool) {
		more := true
		for _, top := range chosen {
			top.Walk(func(b *Block) bool {
				if !more || b.Aside && b != top && locator != "" {
					return false
				}
				if b.Place.Unit != "" && b.Kind != Table {
					alone := locator != "" && len(chosen) == 1 && b == top
					if r := b.record(); r.Text != "" || b.Kind != Paragraph || b.Text != "" || alone {
						more = yield(r)
					}
				}
				return true
			})
		}
	}}, nil
}

func (b *Block) record() doc.Record {
	unplaced := func(c *Block) bool { return c.Place.Unit == "" }
	r := doc.Record{Locator: b.Place.String(), Text: b.ContentOf(unplaced)}
	label := func(labels ...string) {
		for _, l := range labels {
			if !slices.Contains(r.Labels, l) {
				r.Labels = append(r.Labels, l)
			}
		}
	}
	if b.Heading > 0 {
		label(fmt.Sprint("heading ", b.Heading))
	}
	if b.Number != "" {
		label("list " + b.Number)
	}
	if where := b.PlaceInTable(); where != "" {
		label(where)
	}
	if b.Answers != nil {
		label("reply to " + b.Answers.Place.String())
	}
	b.Walk(func(c *Block) bool {
		if c != b && !unplaced(c) {
			if c.Aside {
				label(c.Place.String())
			}
			return false
		}
		label(c.Labels...)
		if slices.Contains(c.Labels, LabelHasHidden) {
			label(FlagHidden)
		}
		for p := range c.Passages() {
			if p.Mark.Hidden != "" {
				label(FlagHidden)
			}
			if p.Mark.Struck {
				label(notation.LabelStruck)
			}
			if p.Mark.Track != Untracked {
				label(FlagTracked, Mark{Track: p.Mark.Track, Author: p.Mark.Author}.String()+": "+prose.Quote(c.Text[p.Start:p.End]))
			}
		}
		for field, result := range c.Results() {
			label(field.Name + ": " + prose.Quote(result))
		}
		return true
	})
	return r
}
