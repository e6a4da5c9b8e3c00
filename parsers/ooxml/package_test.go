package ooxml

import (
	"archive/zip"
	"bytes"
	"errors"
	"hash/crc32"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"docket/parsers/doc"
	"docket/parsers/ooxml/ooxmltest"
	"docket/testdata/corpus"
)

func workbook() ooxmltest.Parts {
	return ooxmltest.Parts{
		ContentTypesPart: `<Types><Default Extension="xml" ContentType="application/xml"/><Override PartName="/xl/workbook.xml" ContentType="sheet.main+xml"/></Types>`,
		"_rels/.rels":    `<Relationships><Relationship Id="r1" Type="http://purl.oclc.org/ooxml/officeDocument/relationships/officeDocument" Target="/xl/workbook.xml"/></Relationships>`,
		"xl/_rels/workbook.xml.rels": `<Relationships><Relationship Id="a" Type="x/worksheet" Target="worksheets/My%20Sheet.XML"/>` +
			`<Relationship Id="b" Type="x/chart" Target="../xl/charts/chart1.xml"/><Relationship Id="c" Type="x/hyperlink" Target="../a b" TargetMode="External"/></Relationships>`,
		"xl/workbook.xml":            `<x:workbook xmlns:x="urn:x"/>`,
		"xl/worksheets/my sheet.xml": `<worksheet/>`,
		"xl/charts/chart1.xml":       `<c:chart xmlns:c="urn:c" a="1" b="2"><c:v>412</c:v></c:chart>`,
	}
}

func open(t *testing.T, parts ooxmltest.Parts) *Package {
	t.Helper()
	p, err := Open(parts.Zip(t), Workbook)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func ole(stream string) []byte {
	data := make([]byte, 1024)
	copy(data, oleMagic)
	for i, c := range []byte(stream) {
		data[640+2*i] = c
	}
	data[640+64] = byte(2*len(stream) + 2)
	return data
}

// declaring packs parts, with a false size for one of them.
func declaring(t *testing.T, parts ooxmltest.Parts, part string, size uint64) []byte {
	var b bytes.Buffer
	archive := zip.NewWriter(&b)
	for name, content := range parts {
		h := &zip.FileHeader{Name: name, CRC32: crc32.ChecksumIEEE([]byte(content)), CompressedSize64: uint64(len(content)), UncompressedSize64: uint64(len(content))}
		if name == part {
			h.UncompressedSize64 = size
		}
		w, err := archive.CreateRaw(h)
		if err != nil {
			t.Fatal(err)
		}
		_, _ = w.Write([]byte(content))
	}
	archive.Close()
	return b.Bytes()
}

func TestOpenSaysWhatAFileIs(t *testing.T) {
	good := workbook().Zip(t)
	for _, c := range []struct {
		data []byte
		want error
		says string
	}{
		{nil, doc.ErrEmpty, "empty"},
		{ole("EncryptedPackage"), doc.ErrEncrypted, "password"},
		{ole("Workbook"), ErrLegacy, "(.xls)"},
		{ole("WordDocument"), ErrLegacy, "(.doc)"},
		{ole("PowerPoint Document"), ErrLegacy, "(.ppt)"},
		{good[:len(good)/2], doc.ErrDamaged, "truncated"},
		{[]byte("%PDF-1.7"), ErrNotOffice, "a PDF"},
		{[]byte("\n<HTML>"), ErrNotOffice, "a web page"},
		{[]byte("item,cost\ncafé,3\n"), ErrNotOffice, "plain text"},
		{[]byte{1, 0, 2}, ErrNotOffice, "binary"},
		{ooxmltest.Parts{"a.txt": "a"}.Zip(t), ErrNotOffice, "zip archive"},
		{ooxmltest.Parts{"mimetype": "", "content.xml": ""}.Zip(t), ErrNotOffice, "OpenDocument"},
		{workbook().With("xl/workbook.xml", "<presentation/>").Zip(t), ErrWrongKind, "a PowerPoint deck, not an Excel workbook"},
		{workbook().Without("xl/workbook.xml").Zip(t), doc.ErrDamaged, "xl/workbook.xml is missing"},
		{workbook().With("XL/Workbook.xml", "<workbook/>").Zip(t), doc.ErrDamaged, "two parts"},
		{declaring(t, workbook(), "xl/charts/chart1.xml", 3<<30), doc.ErrLimit, "2 GiB"},
	} {
		if _, err := Open(c.data, Workbook); !errors.Is(err, c.want) || !strings.Contains(err.Error(), c.says) {
			t.Errorf("got %v, want %v with %q", err, c.want, c.says)
		}
	}
}

func TestAPartCannotOutgrowItsDeclaredSize(t *testing.T) {
	p, err := Open(declaring(t, workbook(), "xl/charts/chart1.xml", 4), Workbook)
	if err != nil {
		t.Fatal(err)
	}
	if _, err := p.Read("xl/charts/chart1.xml"); !errors.Is(err, doc.ErrDamaged) {
		t.Errorf("got %v", err)
	}
}

func TestRels(t *testing.T) {
	p := open(t, workbook())
	got, err := p.Rels(p.Main())
	want := Rels{{"a", "worksheet", "xl/worksheets/my sheet.xml", false}, {"b", "chart", "xl/charts/chart1.xml", false}, {"c", "hyperlink", "../a b", true}}
	if err != nil || !slices.Equal(got, want) {
		t.Errorf("got %v, %v", got, err)
	}
}

func TestCorpusOpens(t *testing.T) {
	for dir, kind := range map[string]Kind{"xlsx": Workbook, "pptx": Deck, "docx": WordDocument} {
		paths, _ := filepath.Glob(corpus.Path(t, dir, "*"))
		for _, path := range paths {
			data, _ := os.ReadFile(path)
			var want error
			if strings.HasPrefix(filepath.Base(path), "password.") {
				want = doc.ErrEncrypted
			}
			if _, err := Open(data, kind); !errors.Is(err, want) {
				t.Errorf("%s: got %v, want %v", path, err, want)
			}
		}
	}
}

func FuzzOpen(f *testing.F) {
	f.Add(workbook().Zip(f))
	f.Add(ole("Workbook"))
	f.Fuzz(func(t *testing.T, data []byte) {
		p, err := Open(data, Workbook)
		if err != nil {
			return
		}
		for _, part := range p.Parts() {
			if content, err := p.Read(part); err == nil && int64(len(content)) != p.Size(part) {
				t.Errorf("%s has %d bytes, and a Size of %d", part, len(content), p.Size(part))
			}
		}
	})
}
