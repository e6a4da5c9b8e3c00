// Package docx reads a Word document as blocks.
//
// Text, and what is put in words, is claimed. Formatting is compared as it takes effect through
// defaults, styles and numbering. All else is left to package account, under the rules in traces.go and kinds.go.
package docx

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"docket/parsers/doc"
	"docket/parsers/format/chartbook"
	"docket/parsers/ooxml"
	"docket/parsers/ooxml/account"
	"docket/parsers/shape/blocks"
)

// Version names this parser in records and caches.
const Version = "docx/2"

// The units of a document's places.
const (
	unitPara     = "para"
	unitTable    = "table"
	unitTextBox  = "textbox"
	unitFootnote = "footnote"
	unitEndnote  = "endnote"
	unitComment  = "comment"
	unitHeader   = "header"
	unitFooter   = "footer"
)

// A reader holds what all the parts of one document share.
type reader struct {
	pkg  *ooxml.Package
	file *account.File
	main *account.Part
	// beside are the other parts that belong to no one block, by the type of their relationship.
	beside map[string]*account.Part
	// rest is what has been found that belongs to no block.
	rest  []*account.Rest
	props props
	err   error

	settings  settings
	theme     theme
	styles    styles
	numbering numbering
	looks     looks
	books     chartbook.Reader

	notes    map[string]*notes // by unit
	sections []*section
	fields   []*field
	// data has the roots that content controls may be bound to, once one has asked.
	data   []*ooxml.Node
	floats map[*blocks.Block][]*float // by the paragraph that they hang from
	counts map[string]int
	// depth counts the documents that this one is imported into.
	depth int
	// importedSize is shared with those, and counts the bytes of all that they import.
	importedSize *int64
	// origins is kept only for a document that is to be changed.
	origins map[*blocks.Block]*origin
}

// Parse reads a Word document. The error wraps a sentinel of doc or ooxml.
func Parse(data []byte) (*blocks.Document, error) { return (&reader{}).parse(data) }

func (r *reader) parse(data []byte) (*blocks.Document, error) {
	r.counts, r.importedSize = map[string]int{}, new(int64)
	content, err := r.read(data)
	if err != nil {
		return nil, err
	}
	return blocks.New(blocks.Source{
		Blocks: content, Props: r.props, Data: data, Part: r.pkg.Main(),
		Office: r.file, Rest: r.leftover(), Look: r.sections[len(r.sections)-1].look,
		Forms: "para:12, para:12-15, table:1, footnote:1, endnote:1, comment:1, textbox:1, header:1 or footer:1",
		Units: []blocks.Unit{
			{Word: unitPara, Noun: "paragraph"}, {Word: unitTable, Noun: "table"}, {Word: unitTextBox, Noun: "text box"},
			{Word: unitFootnote, Noun: "footnote"}, {Word: unitEndnote, Noun: "endnote"}, {Word: unitComment, Noun: "comment"},
			{Word: unitHeader, Noun: "header"}, {Word: unitFooter, Noun: "footer"},
		},
	}), nil
}

func (r *reader) read(data []byte) (content []*blocks.Block, err error) {
	if r.pkg, err = ooxml.Open(data, ooxml.WordDocument); err != nil {
		return nil, err
	}
	r.file, r.beside, r.floats = account.NewFile(r.pkg, Rules()), map[string]*account.Part{}, map[*blocks.Block][]*float{}
	if r.main = r.file.Open(r.pkg.Main()); r.main.Err != nil {
		return nil, r.main.Err
	}
	body := r.main.Root.Claim().Child("body").Claim()
	if body == nil {
		return nil, fmt.Errorf("%w: the document has no body", doc.ErrDamaged)
	}
	r.checkVocabulary(r.main, "document")
	r.readSettings()
	r.styles = readStyles(r.openBeside("styles").Root, r.theme)
	r.numbering = readNumbering(r.openBeside("numbering").Root)
	r.looks = newLooks(r.readPageColour())
	r.readNotes()

	s := r.newStory(r.main)
	s.body = true
	content = s.blocks(body.Children)
	r.rest = append(r.rest, s.end())
	r.readLastSection(body)
	margins := r.margins()
	r.layOut(content, margins)
	content = append(append(content, margins...), r.strayNotes()...)
	r.resolveAnchors(content)
	r.linkReplies()
	r.accountForFonts()
	r.accountForUnusedSettings()
	return content, r.err
}

func (r *reader) place(unit string) blocks.Place {
	r.counts[unit]++
	return blocks.Place{Unit: unit, N: r.counts[unit]}
}

// openPart reads a part other than the main one. If it is damaged, it is empty here, and unseen in a comparison.
func (r *reader) openPart(name, root string) *account.Part {
	p := r.file.Open(name)
	if errors.Is(p.Err, doc.ErrLimit) {
		r.err = cmp.Or(r.err, p.Err)
	}
	r.checkVocabulary(p, root)
	return p
}

// checkVocabulary accounts for a part whose root has another name or namespace than Word looks for.
func (r *reader) checkVocabulary(p *account.Part, root string) {
	isWords := p.Root.Space == wordSpace || strings.HasPrefix(p.Root.Space, "http://schemas.microsoft.com/office/word/")
	if p.Err == nil && (p.Root.Name != root || !isWords) {
		r.rest = append(r.rest, account.Value(kindVocabulary, p.Root.Name, p.Root.Space))
	}
}

// openBeside opens the main part's relation of a type. If there is none, the part is empty.
func (r *reader) openBeside(relType string) *account.Part {
	rel, ok := r.main.FollowType(relType)
	if !ok {
		return &account.Part{}
	}
	r.beside[relType] = r.openPart(rel.Target, cmp.Or(map[string]string{"fontTable": "fonts", "commentsExtended": "commentsEx"}[relType], relType))
	r.beside[relType].Root.Claim()
	return r.beside[relType]
}

// leftover is all that belongs to no block. It ends the reading.
func (r *reader) leftover() *account.Rest {
	rests := slices.Concat(r.rest, []*account.Rest{r.main.Rest(nil)})
	for _, relType := range []string{"settings", "styles", "numbering", "fontTable", "webSettings", "footnotes", "endnotes", "comments", "commentsExtended"} {
		if p := r.beside[relType]; p != nil {
			rests = append(rests, account.Under(relType, p.Rest(nil)))
		}
	}
	return account.Join(rests...)
}

type props []blocks.Prop

func (ps *props) add(name, value string) { *ps = append(*ps, blocks.Prop{Name: name, Value: value}) }

// hide labels a block, and all within it, as hidden for a reason.
func hide(b *blocks.Block, why string) {
	b.LabelHidden()
	b.Props = append(b.Props, blocks.Prop{Name: blocks.PropVisibility, Value: why, Flag: blocks.FlagHidden})
}
