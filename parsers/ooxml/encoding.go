package ooxml

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"docket/parsers/doc"
)

// headBytes is how much of an XML document is looked at for its encoding.
const headBytes = 256

// AsUTF8 reads an XML document in any encoding that Office does. converted is set if the
// result's bytes may not be the document's. The error wraps doc.ErrDamaged.
func AsUTF8(r io.Reader) (decoded io.Reader, converted bool, err error) {
	size := 4096
	if held, ok := r.(*bytes.Reader); ok {
		size = min(size, max(held.Len(), headBytes))
	}
	buffered := bufio.NewReaderSize(r, size)
	head, err := buffered.Peek(headBytes)
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, false, err
	}
	other, err := encodingOf(head)
	if other == nil {
		return buffered, false, err
	}
	return other.NewDecoder().Reader(buffered), true, nil
}

// encodingOf goes by a document's first two bytes, and then by its declaration, as appendix F
// of the XML standard does. It returns nil for UTF-8.
func encodingOf(head []byte) (encoding.Encoding, error) {
	switch string(head[:min(2, len(head))]) {
	case "\xff\xfe", "<\x00":
		return unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), nil
	case "\xfe\xff", "\x00<":
		return unicode.UTF16(unicode.BigEndian, unicode.UseBOM), nil
	}
	switch label := declaredEncoding(head); strings.ToLower(label) {
	case "", "utf-8", "utf8", "utf-16", "utf-16le", "utf-16be": // .NET declares UTF-16 in XML that it then stores as UTF-8.
		return nil, nil
	case "us-ascii", "ascii", "iso-8859-1", "latin1", "windows-1252":
		return charmap.Windows1252, nil
	default:
		return nil, fmt.Errorf("%w: the XML is in %q, not an encoding that Office writes", doc.ErrDamaged, label)
	}
}

func declaredEncoding(head []byte) string {
	if !bytes.HasPrefix(head, []byte("<?xml")) {
		return ""
	}
	declaration, _, _ := bytes.Cut(head, []byte("?>"))
	_, value, _ := bytes.Cut(declaration, []byte("encoding"))
	value = bytes.TrimLeft(value, " \t\r\n=\"'")
	return string(value[:max(0, bytes.IndexAny(value, `"'`))])
}
