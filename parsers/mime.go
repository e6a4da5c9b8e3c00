package parsers

import (
	"bytes"
	"errors"
	"io"
	"strings"
)

// headBytes is how much of a file's start MIME looks at.
const headBytes = 512

// Head reads the start of a file, for MIME.
func Head(r io.Reader) ([]byte, error) {
	head := make([]byte, headBytes)
	n, err := io.ReadFull(r, head)
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		err = nil
	}
	return head[:n], err
}

// MIME returns a file's type from its name or, failing that, its start. The type
// is part of a state's id, so it never depends on the system's own tables.
func MIME(name string, head []byte) string {
	const office = "application/vnd.openxmlformats-officedocument."
	switch ext := extension(name); ext {
	case ".xlsx":
		return office + "spreadsheetml.sheet"
	case ".pptx":
		return office + "presentationml.presentation"
	case ".docx":
		return office + "wordprocessingml.document"
	case ".xlsm":
		return "application/vnd.ms-excel.sheet.macroEnabled.12"
	case ".xls":
		return "application/vnd.ms-excel"
	case ".ppt":
		return "application/vnd.ms-powerpoint"
	case ".doc":
		return "application/msword"
	case ".csv", ".html", ".css":
		return "text/" + ext[1:]
	case ".tsv":
		return "text/tab-separated-values"
	case ".md":
		return "text/markdown"
	case ".json", ".xml", ".toml", ".yaml", ".pdf":
		return "application/" + ext[1:]
	case ".yml":
		return "application/yaml"
	case ".ipynb":
		return "application/x-ipynb+json"
	case ".svg":
		return "image/svg+xml"
	}
	head = head[:min(len(head), headBytes)]
	if kind, ok := sniff(head); ok {
		return kind.mime
	}
	wide := bytes.HasPrefix(head, []byte("\xff\xfe")) || bytes.HasPrefix(head, []byte("\xfe\xff"))
	if !wide && bytes.IndexByte(head, 0) >= 0 {
		return "application/octet-stream"
	}
	return "text/plain"
}

const oleMIME = "application/x-ole-storage"

// A signature tells a kind of binary file by its first bytes.
type signature struct{ magic, mime, noun string }

var signatures = [...]signature{
	{"PK\x03\x04", "application/zip", "a zip archive or an Office file"},
	{"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", oleMIME, "an old or password-protected Office file"},
	{"%PDF-", "application/pdf", "a PDF"},
	{"\x89PNG\r\n", "image/png", "a PNG picture"},
	{"\xff\xd8\xff", "image/jpeg", "a JPEG picture"},
	{"GIF87a", "image/gif", "a GIF picture"},
	{"GIF89a", "image/gif", "a GIF picture"},
	{"\x1f\x8b", "application/gzip", "a gzip archive"},
	{"\x7fELF", "application/x-executable", "a program"},
}

func sniff(data []byte) (signature, bool) {
	head := string(data[:min(len(data), 8)])
	for _, s := range signatures {
		if strings.HasPrefix(head, s.magic) {
			return s, true
		}
	}
	return signature{}, false
}
