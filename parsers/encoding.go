package parsers

import (
	"fmt"
	"strings"

	"docket/parsers/charset"
	"docket/parsers/doc"
	"docket/parsers/shape/grid"
	"docket/parsers/shape/text"
)

// IsPlainText reports whether Options.Encoding bears on a file of this name.
func IsPlainText(name string) bool {
	f, _ := formatOf(name)
	return f.plainText
}

// Parser is ParserOf with any encoding that the file is read in, as in "csv/3;windows-1252".
// The same bytes and Parser always give the same records, so it is what a cache goes by.
func (o Options) Parser(name string) string {
	if o.Encoding == "" || !IsPlainText(name) {
		return ParserOf(name)
	}
	return ParserOf(name) + ";" + string(o.Encoding)
}

// EncodingIn returns the encoding that a result of Options.Parser names, if it names one.
func EncodingIn(parser string) charset.Name {
	_, label, _ := strings.Cut(parser, ";")
	name, _ := charset.Lookup(label)
	return name
}

// Advice says how to name the encoding of a file that is not valid in the one it was read in.
func (o Options) Advice() string {
	example := "windows-1252"
	if o.Encoding == "windows-1252" {
		example = "shift_jis"
	}
	return "If the file is in another encoding, " + o.howToName(example)
}

// wideAdvice follows "not text", since a text in UTF-16 with no mark is full of NULs.
func (o Options) wideAdvice() string {
	if o.Encoding != "" {
		return " in " + string(o.Encoding)
	}
	return "; if it is UTF-16 with no byte order mark, " + o.howToName("utf-16le")
}

func (o Options) howToName(example string) string {
	if o.SettingKey == "" {
		return "name that, as in: --encoding " + example
	}
	return fmt.Sprintf("name that under [encodings] in docket.toml, as in: %q = %q", o.SettingKey, example)
}

// reading returns the text of a file that was read as text or CSV.
func (f *File) reading() (charset.Reading, bool) {
	if f == nil {
		return charset.Reading{}, false
	}
	if lines, ok := f.Doc.(*text.Document); ok {
		return lines.Reading(), true
	}
	if book, ok := f.Doc.(*grid.Book); ok && book.Dialect != nil {
		return book.Dialect.Reading, true
	}
	return charset.Reading{}, false
}

func (f *File) noteInvalid(options Options) {
	r, _ := f.reading()
	if !r.Invalid {
		return
	}
	escape, line := r.FirstInvalid()
	f.Invalid = fmt.Sprintf("Some bytes are not valid %s, such as %s on line %d.", r.Encoding, escape, line)
	if !r.Encoding.BOM { // A mark comes before any name.
		f.Advice = options.Advice()
	}
}

// Notice is Invalid with its Advice, or "".
func (f *File) Notice() string {
	if f == nil {
		return ""
	}
	return strings.TrimSpace(f.Invalid + " " + f.Advice)
}

// Notice is that of the new version, or else of the old.
func (d *Diff) Notice() string {
	switch before, after := d.Before.Notice(), d.After.Notice(); {
	case after != "" || before == "":
		return after
	case d.After == nil:
		return before
	default:
		return "In the old version: " + before
	}
}

// recoded lists a change of bytes that leaves the text as it was.
func (d *Diff) recoded() []doc.Unseen {
	before, wasText := d.Before.reading()
	after, isText := d.After.reading()
	if !wasText || !isText || d.Identical || !charset.Recoded(before, after) {
		return nil
	}
	return []doc.Unseen{{Part: "encoding", Why: fmt.Sprintf("the same characters are stored with other %s codes", after.Encoding.Name)}}
}
