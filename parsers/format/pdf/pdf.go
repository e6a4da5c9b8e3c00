// Package pdf reads a PDF as blocks: a page is its lines of text, with its form
// fields and comments. PDFium does the reading, as WebAssembly with no access to
// files or the network, and is started when the first PDF is met.
package pdf

import (
	"bytes"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/klippa-app/go-pdfium/enums"
	"github.com/klippa-app/go-pdfium/requests"
	"github.com/klippa-app/go-pdfium/responses"

	"docket/parsers/doc"
	"docket/parsers/shape/blocks"
)

// Version names this parser in records and caches.
const Version = "pdf/2"

const (
	unitPage    = "page"
	maxPages    = 10_000
	readingTime = 2 * time.Minute
)

// neverCompared is said of any two PDFs, which have no list of parts to account for.
const neverCompared = "what a PDF neither shows nor says (tags, hidden layers, actions, earlier versions) may have changed; not compared"

// ErrNotPDF is a file that does not start as a PDF does.
var ErrNotPDF = errors.New("the file is not a PDF")

// Parse reads a PDF. The error wraps ErrNotPDF or one of doc's sentinels. data
// must not be changed afterwards. onSlow is told if PDFium is slow to start.
func Parse(data []byte, onSlow doc.OnSlow) (*blocks.Document, error) {
	return parse(data, readingTime, onSlow)
}

func parse(data []byte, limit time.Duration, onSlow doc.OnSlow) (*blocks.Document, error) {
	const headerWithin = 1024
	switch head := data[:min(len(data), headerWithin+len("%PDF"))]; {
	case len(data) == 0:
		return nil, doc.ErrEmpty
	case !bytes.Contains(head, []byte("%PDF")):
		return nil, notPDF(head)
	}
	source := blocks.Source{
		Units: []blocks.Unit{{Word: unitPage, Noun: "page"}}, Forms: "page:2 or page:2-4",
		Data: data, Part: "the PDF", NeverCompared: neverCompared,
	}
	s := &session{data: data, onSlow: onSlow, thumbnails: map[string]*thumbnail{}}
	defer s.close()
	pictures := &pageRenderer{session: session{data: data}, timeLeft: comparingTime}
	err := s.run(limit, func() {
		s.refuseTruncated()
		count := must(s.FPDF_GetPageCount(&requests.FPDF_GetPageCount{Document: s.document})).PageCount
		if count > maxPages {
			panic(failure{fmt.Errorf("%w: it has more than %d pages", doc.ErrLimit, maxPages)})
		}
		form := &form{session: s}
		defer form.close()
		for i := range count {
			b := s.readPage(i, form)
			b.Picture = pictures.of(i, b.Text == "")
			source.Blocks = append(source.Blocks, b)
		}
		source.Props = s.properties()
	})
	if err != nil {
		return nil, err
	}
	return blocks.New(source), nil
}

func notPDF(head []byte) error {
	for magic, kind := range map[string]string{
		"PK\x03\x04": "a zip or an Office file", "\xd0\xcf\x11\xe0": "an old Office file", "\x89PNG": "a PNG picture",
		"\xff\xd8\xff": "a JPEG picture", "<": "a web page or XML",
	} {
		if bytes.HasPrefix(bytes.TrimLeft(head, "\ufeff \r\n\t"), []byte(magic)) || bytes.HasPrefix(head, []byte(magic)) {
			return fmt.Errorf("%w: it is %s", ErrNotPDF, kind)
		}
	}
	return ErrNotPDF
}

// refuseTruncated stops at a file that was cut short, of which PDFium would show what is left as if it were all.
func (s *session) refuseTruncated() {
	if max(bytes.LastIndex(s.data, []byte("startxref")), bytes.LastIndex(s.data, []byte("%%EOF"))) <= bytes.LastIndex(s.data, []byte(" obj")) {
		panic(failure{fmt.Errorf("%w: its end is missing", doc.ErrDamaged)})
	}
}

func (s *session) properties() []blocks.Prop {
	var props []blocks.Prop
	add := func(class blocks.Class, name, value string) {
		if value != "" {
			props = append(props, blocks.Prop{Class: class, Name: name, Value: value})
		}
	}
	for _, tag := range optional(s.GetMetaData(&requests.GetMetaData{Document: s.document})).Tags {
		switch tag.Tag {
		case "Creator", "Producer":
			add(blocks.Upkeep, "the program that made the file", tag.Value)
		case "CreationDate", "ModDate":
			add(blocks.Upkeep, "the file's dates", tag.Value)
		default:
			add(blocks.Reported, "the document's "+strings.ToLower(tag.Tag), tag.Value)
		}
	}
	if n := must(s.FPDF_GetSignatureCount(&requests.FPDF_GetSignatureCount{Document: s.document})).Count; n > 0 {
		add(blocks.Reported, "the number of signature fields", strconv.Itoa(n))
	}
	if must(s.FPDF_GetSecurityHandlerRevision(&requests.FPDF_GetSecurityHandlerRevision{Document: s.document})).SecurityHandlerRevision >= 0 {
		add(blocks.Reported, "encryption", blocks.On)
	}
	if form := must(s.FPDF_GetFormType(&requests.FPDF_GetFormType{Document: s.document})).FormType; form > enums.FPDF_FORMTYPE_ACRO_FORM {
		add(blocks.Opaque, "an XFA form, or something beside it,", digest(string(s.data)))
	}
	// The text of a file is worth having even if what is attached to it is broken.
	if attached, err := s.GetAttachments(&requests.GetAttachments{Document: s.document}); err != nil {
		add(blocks.Opaque, "an attached file that cannot be read", digest(string(s.data)))
	} else {
		for _, a := range attached.Attachments {
			add(blocks.Opaque, "the attached file “"+a.Name+"”", digest(string(a.Content)))
		}
	}
	if scripts, err := s.GetJavaScriptActions(&requests.GetJavaScriptActions{Document: s.document}); err != nil {
		add(blocks.Opaque, "a script that cannot be read", digest(string(s.data)))
	} else {
		for _, a := range scripts.JavaScriptActions {
			add(blocks.Opaque, "a script", digest(a.Name, a.Script))
		}
	}
	add(blocks.Minor, "the bookmarks", s.bookmarks())
	return props
}

// bookmarks lists the outline's titles. Its links may form a ring, so only so many are followed.
func (s *session) bookmarks() string {
	left := maxPages
	var titles strings.Builder
	var walk func(*responses.FPDFBookmark_GetFirstChild)
	walk = func(first *responses.FPDFBookmark_GetFirstChild) {
		for mark := first.Bookmark; mark != nil && left > 0; {
			left--
			titles.WriteString(optional(s.FPDFBookmark_GetTitle(&requests.FPDFBookmark_GetTitle{Bookmark: *mark})).Title + "(")
			walk(must(s.FPDFBookmark_GetFirstChild(&requests.FPDFBookmark_GetFirstChild{Document: s.document, Bookmark: mark})))
			titles.WriteString(")")
			mark = must(s.FPDFBookmark_GetNextSibling(&requests.FPDFBookmark_GetNextSibling{Document: s.document, Bookmark: *mark})).Bookmark
		}
	}
	walk(must(s.FPDFBookmark_GetFirstChild(&requests.FPDFBookmark_GetFirstChild{Document: s.document})))
	return titles.String()
}

func digest(fields ...string) string {
	sum := doc.SumOf(fields...)
	return string(sum[:])
}
