package ipynb

import (
	"bytes"
	"encoding/json"
	"errors"
	"regexp"
	"slices"
	"strings"
)

// A span is an element of a JSON array, or a member of an object, within the text of that.
type span struct {
	key string
	// start is where it starts, with its key, and value and end enclose its value.
	start, value, end int
}

// spansOf lists what a JSON array or object holds. For any other text it returns nil.
func spansOf(text string) (spans []span) {
	if strings.Contains(text, "NaN") || strings.Contains(text, "Infinity") { // Python writes these, although JSON lacks them.
		text = regexp.MustCompile(nonNumbers).ReplaceAllStringFunc(text, func(token string) string {
			if token[0] == '"' {
				return token
			}
			return strings.Repeat("1", len(token))
		})
	}
	decoder := json.NewDecoder(strings.NewReader(text))
	opening, _ := decoder.Token()
	for (opening == json.Delim('{') || opening == json.Delim('[')) && decoder.More() {
		s := span{start: len(text) - len(strings.TrimLeft(text[decoder.InputOffset():], ", \t\r\n"))}
		if opening == json.Delim('{') {
			key, _ := decoder.Token()
			s.key, _ = key.(string)
		}
		var value json.RawMessage
		if decoder.Decode(&value) != nil {
			return nil
		}
		s.end = int(decoder.InputOffset())
		s.value = s.end - len(value)
		spans = append(spans, s)
	}
	return spans
}

// member returns the value of an object's key as it is written, or "". Of two with one key the last counts.
func member(object, key string) string {
	for _, s := range slices.Backward(spansOf(object)) {
		if s.key == key {
			return object[s.value:s.end]
		}
	}
	return ""
}

// A layout is how a notebook's JSON is spaced. One that is all on a line has no newline.
type layout struct{ newline, indent string }

func layoutOf(text string) layout {
	found := regexp.MustCompile(`^\s*\{[ \t]*(\r?\n)([ \t]*)`).FindStringSubmatch(text)
	if found == nil {
		return layout{}
	}
	return layout{found[1], found[2]}
}

// before is the space before something that lies within so many arrays and objects.
func (l layout) before(depth int) string { return l.newline + strings.Repeat(l.indent, depth) }

// spaced lays out a value that stands at a depth. One with a NaN in it stays as it is.
func (l layout) spaced(value string, depth int) string {
	var compact, indented bytes.Buffer
	if json.Compact(&compact, []byte(value)) != nil {
		return value
	} else if l.newline == "" {
		return compact.String()
	}
	_ = json.Indent(&indented, compact.Bytes(), strings.Repeat(l.indent, depth), l.indent) // What could be compacted can be indented.
	return strings.ReplaceAll(indented.String(), "\n", l.newline)
}

// with returns an object, which stands at a depth, with another value for a key, or with "" none. A new key goes in its alphabetical place.
func (l layout) with(object string, depth int, key, value string) string {
	spans := spansOf(object)
	for i, s := range slices.Backward(spans) {
		switch {
		case s.key != key:
		case value != "":
			return object[:s.value] + value + object[s.end:]
		case len(spans) == 1:
			return "{}"
		case i == 0:
			return object[:s.start] + object[spans[1].start:]
		default:
			return object[:spans[i-1].end] + object[s.end:]
		}
	}
	if value == "" {
		return object
	}
	added, gap := spell(key)+map[bool]string{true: ":", false: ": "}[l.newline == ""]+value, l.before(depth+1)
	if len(spans) == 0 {
		return "{" + gap + added + l.before(depth) + "}"
	} else if i := slices.IndexFunc(spans, func(s span) bool { return s.key > key }); i >= 0 {
		return object[:spans[i].start] + added + "," + gap + object[spans[i].start:]
	}
	end := spans[len(spans)-1].end
	return object[:end] + "," + gap + added + object[end:]
}

// cellDepth is how many arrays and objects a cell lies within.
const cellDepth = 2

// A jsonFile is a notebook's text, cut into cells.
type jsonFile struct {
	layout
	// mark is a byte order mark, if the file has one.
	mark string
	// root is the file with an empty list in place of its cells, and list that list as it is written.
	root, list string
	cells      []string
}

func jsonFileOf(data []byte) (*jsonFile, error) {
	text, marked := strings.CutPrefix(string(data), "\ufeff")
	n := &jsonFile{layout: layoutOf(text), mark: map[bool]string{true: "\ufeff"}[marked], list: member(text, "cells")}
	if !strings.HasPrefix(n.list, "[") {
		return nil, errors.New("only a notebook in format 4 and UTF-8 can be changed cell by cell: open and save it in Jupyter first")
	}
	n.root = n.with(text, 0, "cells", "[]")
	for _, s := range spansOf(n.list) {
		n.cells = append(n.cells, n.list[s.value:s.end])
	}
	return n, nil
}

// bytes returns the file with other cells, which are parted as its own were.
func (n *jsonFile) bytes(cells []string) []byte {
	opening, between, closing := "["+n.before(cellDepth), ","+n.before(cellDepth), n.before(cellDepth-1)+"]"
	if spans := spansOf(n.list); len(spans) > 0 {
		if opening, closing = n.list[:spans[0].start], n.list[spans[len(spans)-1].end:]; len(spans) > 1 {
			between = n.list[spans[0].end:spans[1].start]
		}
	}
	list := "[]"
	if len(cells) > 0 {
		list = opening + strings.Join(cells, between) + closing
	}
	return []byte(n.mark + n.with(n.root, 0, "cells", list))
}

// sourceOf is a cell's text.
func sourceOf(cell string) string {
	var value any
	_ = json.Unmarshal([]byte(member(cell, "source")), &value) // A cell that has none is empty.
	return asString(value)
}

// withSource returns a cell with another text, stored as Jupyter does, in lines, unless the cell has it as one string.
func (l layout) withSource(cell, text string) string {
	if sourceOf(cell) == text && member(cell, "source") != "" {
		return cell
	}
	value := spell(append([]string{}, slices.Collect(strings.Lines(text))...))
	if strings.HasPrefix(member(cell, "source"), `"`) {
		value = spell(text)
	}
	return l.with(cell, cellDepth, "source", l.spaced(value, cellDepth+1))
}
