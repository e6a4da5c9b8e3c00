package ooxml

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"errors"
	"io"
	"slices"
	"strings"

	"github.com/zeebo/blake3"

	"docket/parsers/doc"
)

// canonical is XML in a form where prefixes, the order of attributes, quoting,
// indentation and the choice of Strict or transitional leave no trace.
type canonical []byte

func (c *canonical) field(s string) {
	*c = append(binary.AppendUvarint(*c, uint64(len(s))), s...)
}

func (c *canonical) start(space, name string, attrs []Attr) {
	*c = append(*c, '<')
	c.field(space)
	c.field(name)
	order := func(a, b Attr) int { return cmp.Or(strings.Compare(a.Name, b.Name), strings.Compare(a.Space, b.Space)) }
	if !slices.IsSortedFunc(attrs, order) {
		attrs = slices.SortedStableFunc(slices.Values(attrs), order)
	}
	for _, a := range attrs {
		*c = append(*c, '=')
		c.field(a.Space)
		c.field(a.Name)
		c.field(a.Value)
	}
}

func (c *canonical) end(text string) {
	*c = append(*c, '>')
	c.field(text)
}

func (c *canonical) node(n *Node) {
	c.start(n.Space, n.Name, n.Attrs)
	for _, child := range n.Children {
		c.node(child)
	}
	for _, branch := range n.Unread {
		c.node(branch)
	}
	c.end(n.Text)
}

// Fingerprint sums up an element and all that is in it. Prefixes, the order of
// attributes and indentation do not count.
func (n *Node) Fingerprint() doc.Sum {
	if n == nil {
		return doc.Sum{}
	}
	var c canonical
	c.node(n)
	return blake3.Sum256(c)
}

// Fingerprint sums up a part of any size: XML much as Node.Fingerprint does,
// though the two sums are not comparable, and anything else by its bytes.
func (p *Package) Fingerprint(part string) (doc.Sum, error) {
	if p.IsXML(part) {
		if sum, err := p.sum(part, writeCanonical); err == nil {
			return sum, nil
		}
	}
	return p.ByteSum(part)
}

// ByteSum sums up a part's exact bytes.
func (p *Package) ByteSum(part string) (doc.Sum, error) {
	return p.sum(part, func(w io.Writer, r io.Reader) error {
		_, err := io.Copy(w, r)
		return err
	})
}

// Checksum is a part's stored CRC. It is a hint, and proves nothing.
func (p *Package) Checksum(part string) uint32 {
	if f := p.files[key(part)]; f != nil {
		return f.CRC32
	}
	return 0
}

// IsXML reports whether a part is named or declared as XML.
func (p *Package) IsXML(part string) bool {
	name := key(part)
	return strings.HasSuffix(name, ".xml") || strings.HasSuffix(name, ".rels") || strings.HasSuffix(name, ".vml") ||
		strings.HasSuffix(p.ContentType(part), "+xml") && !strings.HasSuffix(name, ".svg")
}

func (p *Package) sum(part string, write func(io.Writer, io.Reader) error) (doc.Sum, error) {
	r, err := p.Reader(part)
	if err != nil {
		return doc.Sum{}, err
	}
	defer r.Close()
	h := blake3.New()
	if err := write(h, r); err != nil {
		return doc.Sum{}, err
	}
	return doc.Sum(h.Sum(nil)), nil
}

func writeCanonical(w io.Writer, r io.Reader) error {
	s := newScanner(r)
	var c canonical
	for {
		t, err := s.next()
		switch {
		case errors.Is(err, io.EOF) && !errors.Is(err, doc.ErrDamaged):
			return nil
		case err != nil:
			return err
		case t.end:
			c.end(t.text)
		default:
			c.start(t.space, t.name, t.attrs)
		}
		if _, err := w.Write(c); err != nil {
			return err
		}
		c = c[:0]
	}
}

// StoredAlike reports whether two parts have the same packed bytes, which proves
// them equal without unpacking either. Parts that are not may still be equal.
func StoredAlike(a *Package, partA string, b *Package, partB string) bool {
	fa, fb := a.files[key(partA)], b.files[key(partB)]
	if fa == nil || fb == nil || fa.Method != fb.Method || fa.CRC32 != fb.CRC32 || fa.UncompressedSize64 != fb.UncompressedSize64 {
		return false
	}
	packedA, okA := a.packed(partA)
	packedB, okB := b.packed(partB)
	return okA && okB && bytes.Equal(packedA, packedB)
}

func (p *Package) packed(part string) ([]byte, bool) {
	f := p.files[key(part)]
	start, err := f.DataOffset()
	if err != nil || start < 0 || start > int64(len(p.data)) || f.CompressedSize64 > uint64(int64(len(p.data))-start) {
		return nil, false
	}
	return p.data[start:][:f.CompressedSize64], true
}
