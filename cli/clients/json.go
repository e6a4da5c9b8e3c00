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

// AddJSON returns settings with a value at a path of keys, unless one is there already.
// The text is inserted, so comments, order and layout all stay.
func AddJSON[T any](settings []byte, path []string, value T) ([]byte, error) {
	body, marked := bytes.CutPrefix(settings, []byte(bom))
	if len(bytes.TrimSpace(body)) == 0 {
		body = []byte("{}\n")
	}
	root, err := hujson.Parse(body)
	if err != nil {
		return nil, fmt.Errorf("it is not JSON: %s", strings.TrimPrefix(err.Error(), "hujson: "))
	}
	at, depth := &root, 0
	for ; depth < len(path); depth++ {
		object, ok := at.Value.(*hujson.Object)
		if !ok {
			return nil, fmt.Errorf("%s is not a JSON object", cmp.Or(strings.Join(path[:depth], "."), "it"))
		}
		i := slices.IndexFunc(object.Members, func(m hujson.ObjectMember) bool {
			name, _ := m.Name.Value.(hujson.Literal)
			return name.String() == path[depth]
		})
		if i < 0 {
			break
		}
		at = &object.Members[i].Value
	}
	if depth == len(path) {
		return settings, nil
	}

	added, err := json.Marshal(value)
	if err != nil {
		return nil, err
	}
	for _, key := range slices.Backward(path[depth+1:]) {
		added = fmt.Appendf(nil, "{%q:%s}", key, added)
	}
	unit := indentOf(body)
	margin := strings.Repeat(unit, depth)
	var laidOut bytes.Buffer
	if err := json.Indent(&laidOut, added, margin+unit, unit); err != nil {
		return nil, err
	}
	// It goes first in its object, where no comment or comma of the last member is in the way.
	member := fmt.Sprintf("\n%s%q: %s", margin+unit, path[depth], &laidOut)
	if object, _ := at.Value.(*hujson.Object); len(object.Members) > 0 {
		member += ","
	} else if len(object.AfterExtra) == 0 {
		member += "\n" + margin
	}
	merged := slices.Concat(body[:at.StartOffset+1], []byte(inLineEndingsOf(body, member)), body[at.StartOffset+1:])
	if marked {
		merged = append([]byte(bom), merged...)
	}
	return merged, nil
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
