package withhold

import (
	"archive/zip"
	"bytes"
	"io"
	"path"
	"slices"
	"strings"

	"docket/core/config"
	"docket/parsers/charset"
)

// findInMarkup looks for what is to be redacted where no record shows it, and the
// file's bytes or its diff would: a link's target, a cell's note, an author.
func (p Policy) findInMarkup(format string, data []byte, found func(kind string)) {
	if format == "ipynb" || format == "pdf" {
		p.findAddresses(charset.Decode(data), found)
		return
	}
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return
	}
	for _, part := range archive.File {
		name := strings.ToLower(part.Name)
		// A sheet's cells are records already.
		if ext := path.Ext(name); ext != ".xml" && ext != ".rels" || path.Base(path.Dir(name)) == "worksheets" {
			continue
		}
		const longest = 64 << 20
		reader, err := part.Open()
		if err != nil {
			continue
		}
		content, _ := io.ReadAll(charset.NewReader(io.LimitReader(reader, longest))) // As much as can be read is looked at.
		_ = reader.Close()
		p.findAddresses(content, found)
		if strings.Contains(name, "chart") || name == "docprops/app.xml" {
			continue // A chart's numbers could pass for cards, and a program's version for a phone number.
		}
		for piece := range bytes.SplitSeq(content, []byte("<")) {
			if _, text, _ := bytes.Cut(piece, []byte(">")); len(text) > 0 {
				p.redact(string(text), found)
			}
		}
	}
}

// findAddresses looks only round each @, and only for email addresses, since markup is full of long numbers.
func (p Policy) findAddresses(data []byte, found func(kind string)) {
	if !slices.Contains(p.Read.Redact, config.Email) {
		return
	}
	const before, after = 3, 256
	only := Policy{Read: config.Read{Redact: []string{config.Email}}}
	for from, done := 0, false; !done; {
		at := bytes.IndexByte(data[from:], '@')
		if at < 0 {
			return
		}
		at += from
		from = at + 1
		// Compressed bytes can spell x@y.zz by chance, and seldom so much that is plain.
		word := data[max(0, at-before):min(len(data), at+after)]
		if end := bytes.IndexFunc(word, func(r rune) bool { return r < ' ' || r > '~' }); end >= 0 {
			word = word[:end]
		}
		if len(word) > 10 {
			only.redact(string(word), func(kind string) {
				done = true
				found(kind)
			})
		}
	}
}
