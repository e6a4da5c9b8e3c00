package parsers

import (
	"errors"
	"fmt"

	"docket/parsers/charset"
	"docket/parsers/doc"
	"docket/parsers/shape/grid"
)

// A File is one version of a file, parsed if it could be.
type File struct {
	Name string
	Size int64
	// Format and Parser are Opaque when there is no Doc.
	Format string
	Parser string
	Doc    doc.Document
	// Problem says why there is no Doc.
	Problem error
	// Invalid says, in a sentence, that some bytes of its text are not valid in its encoding.
	Invalid string
	// Advice says how to name another encoding, if that could mend it.
	Advice string
}

// Reasons for a file to be opaque, other than its being broken.
var (
	ErrNotCompared = errors.New("Docket does not read this kind of file") //nolint:staticcheck // A name, not a sentence.
	ErrLimit       = doc.ErrLimit
	ErrEncrypted   = doc.ErrEncrypted
)

// Unparsed returns a file that is known only by its size, and why.
func Unparsed(name string, size int64, why error) *File {
	return &File{Name: name, Size: size, Format: Opaque, Parser: Opaque, Problem: why}
}

// Load parses a file of a known size. It calls read only if the file is within
// the size limit, and fails only if read does.
func Load(name string, size int64, options Options, read func() ([]byte, error)) (*File, error) {
	if size > doc.MaxFileBytes {
		return Unparsed(name, size, fmt.Errorf("%w: it is larger than %d MiB", ErrLimit, doc.MaxFileBytes>>20)), nil
	}
	data, err := read()
	if err != nil {
		return nil, err
	}
	return Parse(name, data, options), nil
}

// Parse reads a file by the format that its name gives. One that does not parse
// comes back opaque, with the cause. data must not be changed afterwards.
func Parse(name string, data []byte, options Options) (file *File) {
	size := int64(len(data))
	defer func() {
		if r := recover(); r != nil {
			file = Unparsed(name, size, fmt.Errorf("the reader failed on it (%v)", r))
		}
	}()
	format, named := formatOf(name)
	if !format.explainsDelay {
		defer options.OnSlow.After(slowAfter, fmt.Sprintf("Reading a %s file of %.1f MB…", format.name, float64(size)/1e6))()
	}
	parsed, err := format.parse(data, options)
	kind, known := sniff(data)
	switch binary := errors.Is(err, charset.ErrBinary); {
	case err == nil:
		file = &File{Name: name, Size: size, Format: format.name, Parser: options.Parser(name), Doc: parsed}
		file.noteInvalid(options)
		return file
	case binary && named && known:
		err = fmt.Errorf("it is named %s, but is %s", extension(name), kind.noun)
	case binary && named && format.plainText:
		err = fmt.Errorf("it is named %s, but is not text%s", extension(name), options.wideAdvice())
	case binary && named:
		err = fmt.Errorf("it is named %s, but is not text", extension(name))
	case binary && kind.mime == oleMIME && legacyNoun(name) != "":
		err = fmt.Errorf("%w (%s in the old format; saved as %sx, it would be compared)", ErrNotCompared, legacyNoun(name), extension(name))
	case binary && known:
		err = fmt.Errorf("%w (%s)", ErrNotCompared, kind.noun)
	case binary && extension(name) == ".txt":
		err = fmt.Errorf("%w (it is not text%s)", ErrNotCompared, options.wideAdvice())
	case binary:
		err = fmt.Errorf("%w (it is not text)", ErrNotCompared)
	}
	return Unparsed(name, size, err)
}

func legacyNoun(name string) string {
	return map[string]string{".doc": "a Word document", ".ppt": "a PowerPoint deck", ".xls": "an Excel workbook"}[extension(name)]
}

// Broken reports whether the file fails to be what its name says. One that is
// past a limit, or of a kind that is not read, may well be sound.
func (f *File) Broken() bool {
	return f.Problem != nil && !errors.Is(f.Problem, ErrNotCompared) && !errors.Is(f.Problem, ErrLimit)
}

// HasCells reports whether the file was read as sheets of cells.
func (f *File) HasCells() bool {
	_, ok := f.Doc.(*grid.Book)
	return ok
}

// Select returns the content at a locator. An opaque file has only the whole
// file as a place, with no records.
func (f *File) Select(locator string) (doc.Selection, error) {
	switch {
	case f.Doc != nil:
		return f.Doc.Select(locator)
	case locator != "":
		return doc.Selection{}, doc.NoPlace(locator, "only the whole file can be named, because "+f.Problem.Error())
	}
	return doc.Selection{Records: func(func(doc.Record) bool) {}}, nil
}

// PairNames returns the names to parse two loose files by. Where only one name
// gives a format, as with budget.xlsx and budget.xlsx.bak, it serves for both.
func PairNames(before, after string) (string, string) {
	_, beforeNamed := formatOf(before)
	_, afterNamed := formatOf(after)
	switch {
	case afterNamed && !beforeNamed:
		return after, after
	case beforeNamed && !afterNamed:
		return before, before
	}
	return before, after
}
