package parsers

import (
	"bytes"
	"io"
	"regexp"
	"strings"
	"sync"

	"docket/parsers/charset"
)

// headBytes is how much of a file's start MIME looks at.
const headBytes = 512

// Head reads the start of a file, for MIME.
func Head(r io.Reader) ([]byte, error) { return io.ReadAll(io.LimitReader(r, headBytes)) }

// otherTypes are the extensions that have a type, and no format of their own.
var otherTypes = []fileType{
	{".xls", "application/vnd.ms-excel"},
	{".ppt", "application/vnd.ms-powerpoint"},
	{".doc", "application/msword"},
	{".html", "text/html"},
	{".css", "text/css"},
	{".md", "text/markdown"},
	{".json", "application/json"},
	{".xml", "application/xml"},
	{".toml", "application/toml"},
	{".yaml", "application/yaml"},
	{".yml", "application/yaml"},
	{".svg", "image/svg+xml"},
}

// PrivateKeyMIME is the type of a file with a private key at or near its start, whatever its name.
const PrivateKeyMIME = "application/x-private-key"

// privateKey is a key in PEM at the start of a line, one of PuTTY's or age's, or a JSON file that holds one.
var privateKey = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?:^\s*|\n|"private_key"\s*:\s*")-----BEGIN (?:[A-Z0-9]+ )*PRIVATE KEY` +
		`|^PuTTY-User-Key-File-\d|^(?:#.*\n)*AGE-SECRET-KEY-1`)
})

func isPrivateKey(head []byte) bool {
	if len(head) > 0 && head[0] >= 0xef {
		head = charset.Decode(head) // It may have a byte order mark.
	}
	// A scan asks this of every file, and few get as far as the pattern.
	return (bytes.Contains(head, []byte("KEY")) || bytes.HasPrefix(head, []byte("PuTTY"))) && privateKey().Match(head)
}

// MIME returns a file's type from its name or, failing that, its start. The type
// is part of a state's id, so it never depends on the system's own tables.
func MIME(name string, head []byte) string {
	head = head[:min(len(head), headBytes)]
	if isPrivateKey(head) {
		return PrivateKeyMIME
	}
	for _, kind := range otherTypes {
		if kind.suffix == extension(name) {
			return kind.mime
		}
	}
	if _, kind := lookUp(name); kind.mime != "" {
		return kind.mime
	}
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
