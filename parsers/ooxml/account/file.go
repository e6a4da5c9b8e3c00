package account

import (
	"cmp"
	"fmt"
	"slices"
	"sync"

	"docket/parsers/ooxml"
)

// A File is one version of an Office file, with a record of the parts that its reader accounts for.
// It is safe for concurrent use.
type File struct {
	Package *ooxml.Package
	table   *Table

	mu sync.Mutex
	// own holds the parts that the reader accounts for, each with the name by which links to it are compared.
	own map[string]string
	// reached holds the parts that some Rest leads to.
	reached map[string]bool
	rels    map[string]relsOf

	outline func() outline
}

type relsOf struct {
	list ooxml.Rels
	err  error
}

// NewFile starts the account of a package. The reader must go on to open its main part.
func NewFile(pkg *ooxml.Package, table *Table) *File {
	f := &File{Package: pkg, table: table, own: map[string]string{}, reached: map[string]bool{}, rels: map[string]relsOf{}}
	f.outline = sync.OnceValue(f.readOutline)
	return f
}

// Claim says that the reader accounts for all of a part in a way of its own, as for a picture that is compared by its bytes.
func (f *File) Claim(part string) {
	part = f.Package.Spelling(part)
	f.mu.Lock()
	defer f.mu.Unlock()
	f.own[part] = cmp.Or(f.own[part], part)
}

// Call claims a part, and gives it a name that outlasts saving, such as a slide's id. Links to
// a claimed part are compared by this name, or else by the part's own.
func (f *File) Call(part, name string) {
	part = f.Package.Spelling(part)
	f.mu.Lock()
	defer f.mu.Unlock()
	f.own[part] = name
}

// Claimed reports whether a part has been claimed or opened.
func (f *File) Claimed(part string) bool { return f.nameOf(f.Package.Spelling(part)) != "" }

func (f *File) nameOf(part string) string {
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.own[part]
}

func (f *File) reach(part string) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.reached[part] = true
}

func (f *File) relsOf(part string) (ooxml.Rels, error) {
	f.mu.Lock()
	known, ok := f.rels[part]
	f.mu.Unlock()
	if !ok {
		known.list, known.err = f.Package.Rels(part)
		f.mu.Lock()
		f.rels[part] = known
		f.mu.Unlock()
	}
	return known.list, known.err
}

// A Part is a part that is being read. Its relationships are ticked off as they are followed.
type Part struct {
	Name string
	// Root is never nil. It is empty if the part cannot be parsed.
	Root *ooxml.Node
	Rels ooxml.Rels
	// Err says why the part, or its list of relationships, cannot be read. A reader that
	// can do without the part goes on, and Rest then makes it unseen, with the cause.
	Err error

	file *File
	byID map[string]int

	mu       sync.Mutex
	followed []bool
}

// Open claims a part and parses it. The reader must end by giving its Rest to the comparer.
func (f *File) Open(part string) *Part {
	root, err := f.Package.Tree(part)
	p := f.With(part, root)
	p.Err = cmp.Or(err, p.Err)
	return p
}

// With is Open for a part that the reader has parsed itself, or streams. The root may be nil.
func (f *File) With(part string, root *ooxml.Node) *Part {
	f.Claim(part)
	return f.part(f.Package.Spelling(part), root)
}

func (f *File) part(name string, root *ooxml.Node) *Part {
	p := &Part{Name: name, Root: root, file: f}
	if root == nil {
		p.Root = new(ooxml.Node).Claim()
	}
	p.Rels, p.Err = f.relsOf(name)
	p.byID, p.followed = make(map[string]int, len(p.Rels)), make([]bool, len(p.Rels))
	for i, rel := range slices.Backward(p.Rels) {
		p.byID[rel.ID] = i
	}
	return p
}

// File is the file that the part is in.
func (p *Part) File() *File { return p.file }

// Rel returns a relationship, and does not tick it off.
func (p *Part) Rel(id string) (ooxml.Rel, bool) {
	i, ok := p.byID[id]
	if !ok {
		return ooxml.Rel{}, false
	}
	return p.Rels[i], true
}

// Follow ticks a relationship off: the reader answers for its type and its target. A part
// that it leads to must still be opened or claimed, or it counts as one that nothing uses.
func (p *Part) Follow(id string) (ooxml.Rel, bool) {
	if i, ok := p.byID[id]; ok {
		p.mu.Lock()
		p.followed[i] = true
		p.mu.Unlock()
	}
	return p.Rel(id)
}

// FollowAs follows a relationship only if it is of a type, and leads to a part that is there.
func (p *Part) FollowAs(id, relType string) (ooxml.Rel, bool) {
	if rel, ok := p.Rel(id); !ok || rel.Type != relType || rel.External || !p.file.Package.Has(rel.Target) {
		return ooxml.Rel{}, false
	}
	return p.Follow(id)
}

// FollowType is FollowAs for the first relationship of a type.
func (p *Part) FollowType(relType string) (ooxml.Rel, bool) {
	rel, _ := p.Rels.First(relType)
	return p.FollowAs(rel.ID, relType)
}

// Take returns what is left of an element, once all that will be claimed in it is, and hands the element
// over so that it is not in its parent's Rest too. The element may be nil. Kind names what no rule
// does, and may be nil. Above are the names of the element's ancestors, if a rule needs them.
func (p *Part) Take(n *ooxml.Node, kind *Kind, above ...string) *Rest {
	return p.Left(n.HandOver(), kind, above...)
}

// Left is Take for an element that is not to be changed: one that many things inherit, or that the reader made.
func (p *Part) Left(n *ooxml.Node, kind *Kind, above ...string) *Rest {
	if n == nil {
		return nil
	}
	b := builder{Part: p, table: p.file.table, above: append(make([]string, 0, len(above)+8), above...)}
	if it := b.element(n, kind, 0); it != nil {
		return &Rest{[]*item{it}, b.traces}
	}
	return newRest(nil, b.traces)
}

// Linked follows a relationship that no attribute refers to, and returns the Rest that leads where it does.
func (p *Part) Linked(rel ooxml.Rel, kind *Kind) *Rest {
	p.Follow(rel.ID)
	b := builder{Part: p, table: p.file.table, above: []string{p.Root.Name}}
	if it := b.relation(rel, ">"+rel.Type, kind); it != nil {
		return &Rest{[]*item{it.seal()}, b.traces}
	}
	return newRest(nil, b.traces)
}

// Rest returns all of the part that was not claimed, taken or followed. It is the reader's last call on the part.
func (p *Part) Rest(kind *Kind) *Rest { return p.rest(p.file.table, kind) }

func (p *Part) rest(table *Table, kind *Kind) *Rest {
	if p.Err != nil {
		return p.unreadable()
	}
	b := builder{Part: p, table: table}
	var items []*item
	if it := b.element(p.Root, kind, 0); it != nil {
		items = append(items, it)
	}
	b.above = append(b.above, p.Root.Name)
	for i, rel := range p.Rels {
		p.mu.Lock()
		followed := p.followed[i]
		p.mu.Unlock()
		if followed {
			continue
		}
		if it := b.relation(rel, ">"+rel.Type, nil); it != nil {
			items = append(items, it.seal())
		}
	}
	return newRest(items, b.traces)
}

// unreadable stands for a part by its bytes.
func (p *Part) unreadable() *Rest {
	pkg := p.file.Package
	own, _ := pkg.ByteSum(p.Name) // If it cannot be unpacked, the checksum is all there is.
	rels, _ := pkg.ByteSum(ooxml.RelsPart(p.Name))
	it := &item{id: id{name: "unreadable"}, value: fmt.Sprint(own, rels, pkg.Checksum(p.Name)), kind: unreadable(p.Name, p.Err), part: p.Name, loose: true}
	return &Rest{items: []*item{it.seal()}}
}

func unreadable(part string, err error) *Kind {
	return &Kind{Name: "a part that cannot be read (" + ooxml.Noun(part) + ": " + err.Error() + ")"}
}
