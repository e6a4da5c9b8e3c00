package ooxml

import (
	"bytes"
	"errors"
	"fmt"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"docket/parsers/doc"
)

// Kind is a kind of Office file.
type Kind int

// The kinds of Office file.
const (
	Workbook Kind = iota + 1
	Deck
	WordDocument
)

func (k Kind) String() string {
	switch k {
	case Workbook:
		return "an Excel workbook"
	case Deck:
		return "a PowerPoint deck"
	case WordDocument:
		return "a Word document"
	}
	return "an Office file"
}

// Why an Office file cannot be read, beside the reasons in package doc.
var (
	ErrLegacy    = errors.New("the file is in an old Office format")
	ErrNotOffice = errors.New("the file is not an Office file")
	ErrWrongKind = errors.New("the file is another kind of Office file")
)

const oleMagic = "\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"

// sniff refuses what cannot be a zip, saying what it is.
func sniff(data []byte, want Kind) error {
	switch {
	case len(data) == 0:
		return doc.ErrEmpty
	case len(data) > doc.MaxFileBytes:
		return fmt.Errorf("%w: it is larger than %d MiB", doc.ErrLimit, doc.MaxFileBytes>>20)
	case bytes.HasPrefix(data, []byte(oleMagic)):
		return oleError(data)
	case bytes.HasPrefix(data, []byte("PK\x03\x04")), bytes.HasPrefix(data, []byte("PK\x05\x06")),
		bytes.HasPrefix(data, []byte("PK\x07\x08")), bytes.HasPrefix([]byte("PK\x03\x04"), data): //nolint:gocritic // The file may end within the signature.
		return nil
	}
	return fmt.Errorf("%w: it is named like %s, but looks like %s", ErrNotOffice, want, resemblance(data))
}

// oleError tells apart the files that share the old Office container, by the
// names of their streams. It looks for directory entries where they can stand
// rather than walking the container, so that a truncated file is named too.
func oleError(data []byte) error {
	const entrySize, nameLengthAt = 128, 64
	has := func(name string) bool {
		var wide []byte
		for _, unit := range utf16.Encode([]rune(name + "\x00")) {
			wide = append(wide, byte(unit), byte(unit>>8))
		}
		for at := 0; at+entrySize <= len(data); at += entrySize {
			if int(data[at+nameLengthAt]) == len(wide) && bytes.HasPrefix(data[at:], wide) {
				return true
			}
		}
		return false
	}
	switch {
	case has("EncryptedPackage"), has("EncryptionInfo"):
		return doc.ErrEncrypted
	case has("PowerPoint Document"):
		return fmt.Errorf("%w (.ppt): save it from PowerPoint as .pptx", ErrLegacy)
	case has("WordDocument"):
		return fmt.Errorf("%w (.doc): save it from Word as .docx", ErrLegacy)
	case has("Workbook"), has("Book"):
		return fmt.Errorf("%w (.xls): save it from Excel as .xlsx", ErrLegacy)
	}
	return fmt.Errorf("%w (.xls, .doc or .ppt), or is password-protected and truncated", ErrLegacy)
}

func resemblance(data []byte) string {
	head := data[:min(len(data), 1024)]
	start := strings.ToLower(strings.TrimLeft(string(head), "\ufeff \t\r\n"))
	for _, sign := range []struct{ prefix, what string }{
		{"%pdf", "a PDF"},
		{"gif8", "a GIF picture"},
		{`{\rtf`, "a rich text (RTF) document"},
		{"<!doctype html", "a web page"},
		{"<html", "a web page"},
		{"<table", "a web page"},
		{"<", "XML"},
		{"version https://git-lfs", "a Git LFS pointer to the real file"},
	} {
		if strings.HasPrefix(start, sign.prefix) {
			return sign.what
		}
	}
	switch {
	case bytes.HasPrefix(head, []byte("\x89PNG")):
		return "a PNG picture"
	case bytes.HasPrefix(head, []byte("\xff\xd8\xff")):
		return "a JPEG picture"
	case bytes.HasPrefix(head, []byte("\x1f\x8b")):
		return "a gzip archive"
	case bytes.HasPrefix(head, []byte("\xff\xfe")), bytes.HasPrefix(head, []byte("\xfe\xff")),
		bytes.IndexByte(head, 0) < 0 && strings.Count(string([]rune(string(head))), string(utf8.RuneError)) <= len(head)/10:
		return "plain text"
	}
	return "other binary data"
}

func (p *Package) findMain(want Kind) error {
	rels, err := p.Rels("")
	if err != nil {
		return err
	}
	main, ok := rels.First("officeDocument")
	if !ok {
		return p.notOffice()
	}
	if err := p.readContentTypes(); err != nil {
		return err
	}
	p.main = main.Target
	if strings.HasSuffix(key(p.main), ".bin") {
		return fmt.Errorf("%w: it is a binary workbook (.xlsb); save it from Excel as .xlsx", ErrWrongKind)
	}
	name, err := p.rootName(p.main)
	if err != nil {
		return err
	}
	kind := map[string]Kind{"workbook": Workbook, "presentation": Deck, "document": WordDocument}[name]
	switch kind {
	case want:
		return nil
	case 0:
		return fmt.Errorf("%w: it is not %s", ErrWrongKind, want)
	}
	return fmt.Errorf("%w: it is %s, not %s", ErrWrongKind, kind, want)
}

func (p *Package) notOffice() error {
	switch {
	case p.Has("mimetype") && p.Has("content.xml"):
		return fmt.Errorf("%w: it is an OpenDocument file, as LibreOffice saves", ErrNotOffice)
	case p.Has("Index/Document.iwa"):
		return fmt.Errorf("%w: it is a Keynote, Numbers or Pages file", ErrNotOffice)
	case p.Has(ContentTypesPart) && !p.Has(RelsPart("")):
		return fmt.Errorf("%w: its part %s is missing", doc.ErrDamaged, RelsPart(""))
	}
	return fmt.Errorf("%w: it is a zip archive of other files", ErrNotOffice)
}

// rootName reads no further than a part's first element.
func (p *Package) rootName(part string) (string, error) {
	r, err := p.Reader(part)
	if err != nil {
		return "", err
	}
	defer r.Close()
	t, err := newScanner(r).next()
	if err != nil {
		return "", fmt.Errorf("%w, in its part %s", err, part)
	}
	return t.name, nil
}
