package search

import (
	"encoding/binary"
	"errors"
	"hash/crc32"
	"io"
	"slices"
	"strings"

	"docket/parsers"
	"docket/parsers/doc"
	"docket/parsers/hidden"
)

// Version changes whenever the same records would give another extract.
const Version = "search/3"

// ErrDamaged is an extract that is cut short or altered. It can be made again.
var ErrDamaged = errors.New("the extracted text is damaged")

// An extract is a header with each section's length and checksum, then the sections.
// A search reads the later ones only if the earlier ones give it cause.
const (
	// aboutSection has the format, why there is no text, the kinds withheld, and what is not valid.
	aboutSection = iota
	// foldedSection has each record's folded text, stored value and formula.
	foldedSection
	// tableSection has three numbers a record: where it ends in the folded section,
	// where it ends in the shown one, and its group.
	tableSection
	// shownSection has the records themselves.
	shownSection
	sections

	headerBytes, entryBytes = 8 * sections, 12
	mostBytes               = 1 << 30
)

// Build returns the extract of a file, which must already be as its reader may see it.
func Build(file *parsers.File, withheld []string) []byte {
	var parts [sections][]byte
	var why string
	switch all, err := file.Select(""); {
	case file.Problem != nil:
		why = file.Problem.Error()
	case err != nil:
		why = err.Error()
	case file.Format == "picture":
		why = "it is a picture"
	default:
		parts, why = sectionsOf(file.Format, all)
		if why == "" && file.Format == "pdf" && parts[tableSection] == nil && !slices.Contains(withheld, hidden.Label) {
			why = "it has no text to search, and may be a scan"
		}
	}
	var invalid string
	if file.Advice != "" {
		invalid = file.Invalid
	}
	parts[aboutSection] = appendFields(nil, file.Format, why, strings.Join(withheld, " "), invalid)
	var header []byte
	for _, part := range parts {
		header = binary.LittleEndian.AppendUint32(header, uint32(len(part)))
		header = binary.LittleEndian.AppendUint32(header, crc32.ChecksumIEEE(part))
	}
	return slices.Concat(header, parts[0], parts[1], parts[2], parts[3])
}

func sectionsOf(format string, all doc.Selection) (parts [sections][]byte, why string) {
	var f folder
	group, previous := 0, ""
	for r := range all.Records {
		before := len(f.out)
		f.add(r.Text)
		if format != "text" && hasMarks(r.Text) {
			f.out, f.unmarked = append(f.out, '\n'), true
			f.add(r.Text)
			f.unmarked = false
		}
		for _, other := range []string{r.Raw, r.Formula} {
			if other != "" {
				f.out = append(f.out, '\n')
				f.add(other)
			}
		}
		if len(f.out) == before {
			// A blank line ends a paragraph, and no phrase runs over it.
			if format == "text" && previous != "" {
				f.out, previous = append(f.out, '\n'), ""
			}
			continue
		}
		if key := groupOf(format, r.Locator); key != previous {
			group, previous = group+1, key
		}
		// A phrase may run on over the end of a line, but not from one cell into the next.
		if format != "text" {
			f.out = append(f.out, '\n')
		} else if !unspaced(lastRune(f.out)) {
			f.out = append(f.out, ' ')
		}
		parts[shownSection] = appendFields(parts[shownSection], r.Locator, r.Text, r.Raw, r.Formula, strings.Join(r.Labels, "\n"))
		for _, n := range [...]int{len(f.out), len(parts[shownSection]), group} {
			parts[tableSection] = binary.LittleEndian.AppendUint32(parts[tableSection], uint32(n))
		}
		if max(len(f.out), len(parts[shownSection])) > mostBytes {
			return [sections][]byte{}, "it has more than the 1 GiB of text that can be searched"
		}
	}
	parts[foldedSection] = f.out
	return parts, ""
}

func isGrid(format string) bool {
	return format == "xlsx" || format == "xlsm" || format == "csv" || format == "tsv"
}

// groupOf names what a record shares with those that one hit may take in with it: a
// row, a slide, or a paragraph of lines.
func groupOf(format, locator string) string {
	switch {
	case format == "text":
		return format
	case format == "pptx" && strings.HasPrefix(locator, "slide:"):
		slide, _, _ := strings.Cut(locator, "/")
		return slide
	case isGrid(format):
		cell := strings.LastIndexByte(locator, '!') + 1
		if row := strings.TrimLeft(locator[cell:], "ABCDEFGHIJKLMNOPQRSTUVWXYZ"); row != "" && digits(row) == len(row) {
			return locator[:cell] + row
		}
	}
	return locator + "\n"
}

// spanOf returns the locator that covers two records of a group, and those between.
func spanOf(format, first, last string) string {
	switch {
	case first == last:
		return first
	case format == "text":
		return first + "-" + last[1:]
	case isGrid(format):
		return first + ":" + last[strings.LastIndexByte(last, '!')+1:]
	}
	return groupOf(format, first)
}

func appendFields(out []byte, fields ...string) []byte {
	for _, field := range fields {
		out = append(binary.AppendUvarint(out, uint64(len(field))), field...)
	}
	return out
}

// cutField returns the first field of some data, and the rest.
func cutField(data []byte) (field, rest []byte) {
	size, n := binary.Uvarint(data)
	if n <= 0 || size > uint64(len(data)-n) {
		return nil, nil
	}
	return data[n:][:size], data[n:][size:]
}

// An Extract reads what Build wrote. Opening another reuses its memory.
type Extract struct {
	// Why says why the file cannot be searched, or is "".
	Why string
	// Withheld is as Build was given it.
	Withheld []string
	// Invalid is the file's, if it may have been read in the wrong encoding.
	Invalid string

	format string
	source io.ReaderAt
	header [headerBytes]byte
	parts  [sections][]byte
	loaded [sections]bool
	// head is the start of the extract, which for most files has all that a search needs.
	head []byte
	// spare has the memory of sections that lay beyond the head.
	spare   [sections][]byte
	sighted []sighting
}

// Open starts on an extract. The source must stay open while it is in use.
func (e *Extract) Open(source io.ReaderAt) error {
	const headBytes = 16 << 10
	e.head = slices.Grow(e.head[:0], headBytes)[:headBytes]
	n, _ := source.ReadAt(e.head, 0)
	e.source, e.head, e.loaded = source, e.head[:n], [sections]bool{}
	if copy(e.header[:], e.head) < headerBytes {
		return ErrDamaged
	}
	if err := e.load(aboutSection); err != nil {
		return err
	}
	format, rest := cutField(e.parts[aboutSection])
	why, rest := cutField(rest)
	withheld, rest := cutField(rest)
	invalid, _ := cutField(rest)
	if len(format) == 0 {
		return ErrDamaged
	}
	e.format, e.Why, e.Withheld, e.Invalid = string(format), string(why), strings.Fields(string(withheld)), string(invalid)
	return nil
}

func (e *Extract) load(wanted ...int) error {
	number := func(at int) int { return int(binary.LittleEndian.Uint32(e.header[at:])) }
	for _, section := range wanted {
		start, size := headerBytes, number(8*section)
		for earlier := range section {
			start += number(8 * earlier)
		}
		switch {
		case e.loaded[section]:
			continue
		case size > mostBytes:
			return ErrDamaged
		case start+size <= len(e.head):
			e.parts[section] = e.head[start : start+size]
		default:
			part := slices.Grow(e.spare[section][:0], size)[:size]
			have := copy(part, e.head[min(start, len(e.head)):])
			if n, _ := e.source.ReadAt(part[have:], int64(start+have)); have+n < size {
				return ErrDamaged
			}
			e.parts[section], e.spare[section] = part, part
		}
		if e.loaded[section] = int(crc32.ChecksumIEEE(e.parts[section])) == number(8*section+4); !e.loaded[section] {
			return ErrDamaged
		}
	}
	return nil
}

func (e *Extract) len() int { return len(e.parts[tableSection]) / entryBytes }

// entry returns one of a record's numbers, which are all 0 before the first record.
func (e *Extract) entry(record, which int) int {
	if record < 0 {
		return 0
	}
	return int(binary.LittleEndian.Uint32(e.parts[tableSection][record*entryBytes+4*which:]))
}

func (e *Extract) foldedEnd(record int) int { return e.entry(record, 0) }

func (e *Extract) group(record int) int { return e.entry(record, 2) }

// fields returns a record's locator, text, stored value, formula and labels.
func (e *Extract) fields(record int) (fields [5][]byte) {
	data := e.parts[shownSection][e.entry(record-1, 1):e.entry(record, 1)]
	for i := range fields {
		fields[i], data = cutField(data)
	}
	return fields
}
