// Package ooxml opens the zip packages that hold workbooks, decks and Word
// documents: their parts, and the relationships between parts.
//
// A part's name has no leading slash, as in "xl/workbook.xml". Names are looked
// up whatever their letter case or percent-escaping, as Office does.
package ooxml

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"net/url"
	"slices"
	"strings"

	"github.com/klauspost/compress/zip"

	"docket/parsers/doc"
)

// ContentTypesPart is the part that gives every other part's type.
const ContentTypesPart = "[Content_Types].xml"

// maxInflation is the most that deflate can expand its input.
const maxInflation = 1032

// A Package is an opened Office file. It keeps the bytes it was opened from,
// and is safe for concurrent use.
type Package struct {
	data      []byte
	files     map[string]*zip.File // by key
	names     []string
	main      string
	overrides map[string]string // content types by key
	defaults  map[string]string // content types by extension
}

// Open opens an Office file of the wanted kind. The error wraps a sentinel of this
// package or of doc, and says in plain words what the file is instead.
func Open(data []byte, want Kind) (*Package, error) {
	if err := sniff(data, want); err != nil {
		return nil, err
	}
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) {
		return nil, fmt.Errorf("%w: the list of contents at its end is missing or unreadable", doc.ErrDamaged)
	}
	p := &Package{data: data, files: make(map[string]*zip.File, len(archive.File))}
	if err := p.index(archive.File); err != nil {
		return nil, err
	}
	if err := p.findMain(want); err != nil {
		return nil, err
	}
	return p, nil
}

func (p *Package) index(files []*zip.File) error {
	const encryptedFlag = 1
	// The zip reader fails a read that passes the declared size, so this sum also
	// bounds what is inflated.
	var unpacked uint64
	for _, f := range files {
		name := strings.TrimPrefix(strings.ReplaceAll(f.Name, `\`, "/"), "/")
		if (name == "" || strings.HasSuffix(name, "/")) && f.UncompressedSize64 == 0 {
			continue
		}
		if f.Flags&encryptedFlag != 0 {
			return doc.ErrEncrypted
		}
		if f.UncompressedSize64 > doc.MaxUnpackedBytes-unpacked {
			return fmt.Errorf("%w: it unpacks to more than %d GiB", doc.ErrLimit, doc.MaxUnpackedBytes>>30)
		}
		unpacked += f.UncompressedSize64
		if p.files[key(name)] != nil {
			return fmt.Errorf("%w: it holds two parts named %q, and programs would disagree on which to show", doc.ErrDamaged, name)
		}
		f.Name = name
		p.files[key(name)] = f
		p.names = append(p.names, name)
	}
	slices.Sort(p.names)
	return nil
}

func key(name string) string {
	if plain, err := url.PathUnescape(name); err == nil {
		name = plain
	}
	return strings.ToLower(strings.TrimPrefix(name, "/"))
}

// Main names the part that the file starts from: the workbook, the presentation
// or the document.
func (p *Package) Main() string { return p.main }

// Parts names every part, in sorted order. The caller must not change the slice.
func (p *Package) Parts() []string { return p.names }

// Has reports whether a part exists.
func (p *Package) Has(part string) bool { return p.files[key(part)] != nil }

// Spelling is a part's name as Parts spells it.
func (p *Package) Spelling(part string) string {
	if f := p.files[key(part)]; f != nil {
		return f.Name
	}
	return part
}

// Identical reports whether two packages were opened from the same bytes.
func (p *Package) Identical(q *Package) bool { return bytes.Equal(p.data, q.data) }

// Size is a part's unpacked size, or 0 if there is no such part.
func (p *Package) Size(part string) int64 {
	f := p.files[key(part)]
	if f == nil {
		return 0
	}
	return int64(min(f.UncompressedSize64, min(f.CompressedSize64, uint64(len(p.data)))*maxInflation))
}

// Reader streams a part. Damage, a wrong checksum included, is an doc.ErrDamaged
// from Read, at the latest in place of io.EOF.
func (p *Package) Reader(part string) (io.ReadCloser, error) {
	f := p.files[key(part)]
	if f == nil {
		return nil, fmt.Errorf("%w: its part %s is missing", doc.ErrDamaged, part)
	}
	r, err := f.Open()
	if err != nil {
		return nil, unpackError(part, err)
	}
	return partReader{r, part}, nil
}

type partReader struct {
	io.ReadCloser
	part string
}

func (r partReader) Read(b []byte) (int, error) {
	n, err := r.ReadCloser.Read(b)
	if err != nil && !errors.Is(err, io.EOF) {
		err = unpackError(r.part, err)
	}
	return n, err
}

func unpackError(part string, err error) error {
	return fmt.Errorf("%w: its part %s cannot be unpacked (%w)", doc.ErrDamaged, part, err)
}

// Read returns a part's bytes, which the caller owns.
func (p *Package) Read(part string) ([]byte, error) {
	r, err := p.Reader(part)
	if err != nil {
		return nil, err
	}
	defer r.Close()
	buffer := bytes.NewBuffer(make([]byte, 0, p.Size(part)+bytes.MinRead))
	if _, err := buffer.ReadFrom(r); err != nil {
		return nil, err
	}
	return buffer.Bytes(), nil
}

// Tree parses a part as XML.
func (p *Package) Tree(part string) (*Node, error) {
	data, err := p.Read(part)
	if err != nil {
		return nil, err
	}
	root, err := ParseXML(data)
	if err != nil {
		return nil, fmt.Errorf("%w, in its part %s", err, part)
	}
	return root, nil
}

// ContentType is the type that the package declares for a part, or "".
func (p *Package) ContentType(part string) string {
	k := key(part)
	if t, ok := p.overrides[k]; ok {
		return t
	}
	return p.defaults[k[strings.LastIndexByte(k, '.')+1:]]
}

func (p *Package) readContentTypes() error {
	if !p.Has(ContentTypesPart) {
		return nil
	}
	root, err := p.Tree(ContentTypesPart)
	if err != nil {
		return err
	}
	p.overrides, p.defaults = map[string]string{}, map[string]string{}
	for n := range root.All("Override") {
		p.overrides[key(n.Attr("PartName"))] = n.Attr("ContentType")
	}
	for n := range root.All("Default") {
		p.defaults[strings.ToLower(n.Attr("Extension"))] = n.Attr("ContentType")
	}
	return nil
}
