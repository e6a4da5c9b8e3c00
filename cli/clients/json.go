package clients

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/tailscale/hujson"
)

// A position is as far as a path of keys leads in some settings.
type position struct {
	body  []byte
	at    *hujson.Value
	depth int
}

func find(settings []byte, path []string) (position, error) {
	s := position{body: settings}
	if len(bytes.TrimSpace(settings)) == 0 {
		s.body = []byte("{}\n")
	}
	root, err := hujson.Parse(s.body)
	if err != nil {
		return s, fmt.Errorf("it is not JSON: %s", strings.TrimPrefix(err.Error(), "hujson: "))
	}
	for s.at = &root; s.depth < len(path); s.depth++ {
		object, ok := s.at.Value.(*hujson.Object)
		if !ok {
			return s, fmt.Errorf("%s is not a JSON object", cmp.Or(strings.Join(path[:s.depth], "."), "it"))
		}
		// Of a key that is repeated, clients take the last.
		var next *hujson.Value
		for i, member := range object.Members {
			if name, _ := member.Name.Value.(hujson.Literal); name.String() == path[s.depth] {
				next = &object.Members[i].Value
			}
		}
		if next == nil {
			break
		}
		s.at = next
	}
	return s, nil
}

// insert returns the settings with JSON, after a label, as a new line at an offset in the spot's value.
func (s position) insert(offset int, label string, value []byte, after string) ([]byte, error) {
	unit := indentOf(s.body)
	margin := strings.Repeat(unit, s.depth)
	var laidOut bytes.Buffer
	if err := json.Indent(&laidOut, value, margin+unit, unit); err != nil {
		return nil, err
	}
	if s.at.EndOffset-s.at.StartOffset == len("{}") {
		after = "\n" + margin
	}
	text := "\n" + margin + unit + label + laidOut.String() + after
	return slices.Concat(s.body[:offset], []byte(inLineEndingsOf(s.body, text)), s.body[offset:]), nil
}

// AddJSON returns settings with a value at a path of keys, unless one is there already.
// The text is inserted, so comments, order and layout all stay.
func AddJSON[T any](settings []byte, path []string, value T) ([]byte, error) {
	s, err := find(settings, path)
	if err != nil || s.depth == len(path) {
		return settings, err
	}
	added, err := json.Marshal(value)
	if err != nil {
		return nil, err
	}
	for _, key := range slices.Backward(path[s.depth+1:]) {
		added = fmt.Appendf(nil, "{%q:%s}", key, added)
	}
	// It goes first in its object, where no comment or comma of the last member is in the way.
	comma := ""
	if object, _ := s.at.Value.(*hujson.Object); len(object.Members) > 0 {
		comma = ","
	}
	return s.insert(s.at.StartOffset+1, fmt.Sprintf("%q: ", path[s.depth]), added, comma)
}

// appendJSON returns settings with a value at the end of the list at a path of keys.
func appendJSON[T any](settings []byte, path []string, value T) ([]byte, error) {
	s, err := find(settings, path)
	if err != nil || s.depth < len(path) {
		return AddJSON(settings, path, []T{value})
	}
	list, ok := s.at.Value.(*hujson.Array)
	if !ok {
		return nil, fmt.Errorf("%s is not a JSON list", strings.Join(path, "."))
	}
	added, err := json.Marshal(value)
	if err != nil {
		return nil, err
	}
	// It goes after any comment on the last item, and the comma before that.
	merged, err := s.insert(len(bytes.TrimRight(s.body[:s.at.EndOffset-1], " \t\r\n")), "", added, "")
	if n := len(list.Elements); err == nil && n > 0 && list.Elements[n-1].AfterExtra == nil {
		merged = slices.Insert(merged, list.Elements[n-1].EndOffset, ',')
	}
	return merged, err
}

// editTexts returns settings with each string under a path of keys passed through a change.
func editTexts(settings []byte, path []string, change func(string) string) ([]byte, error) {
	s, err := find(settings, path)
	if err != nil || s.depth < len(path) {
		return settings, err
	}
	edited, from := []byte(nil), 0
	for v := range s.at.All() {
		if text, ok := v.Value.(hujson.Literal); ok && text.Kind() == '"' {
			if next := change(text.String()); next != text.String() {
				edited, from = slices.Concat(edited, s.body[from:v.StartOffset], hujson.String(next)), v.EndOffset
			}
		}
	}
	return append(edited, s.body[from:]...), nil
}

// indentOf returns the white space before the first indented key, or two spaces.
func indentOf(settings []byte) string {
	for line := range strings.Lines(string(settings)) {
		if text := strings.TrimLeft(line, " \t"); len(text) < len(line) && strings.HasPrefix(text, `"`) {
			return line[:len(line)-len(text)]
		}
	}
	return "  "
}
