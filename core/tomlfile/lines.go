package tomlfile

import (
	"bytes"
	"slices"
	"strconv"

	"github.com/pelletier/go-toml/v2/unstable"
)

// Line returns the line on which the node's value starts, counted from 1. An
// absent node is on the line of the table that lacks it.
func (n *Node) Line() int {
	if n.file.lines == nil {
		n.file.lines = findLines(n.file.data)
	}
	for ; n.parent != nil; n = n.parent {
		if line, ok := n.file.lines[n.path()]; ok {
			return line
		}
	}
	return 1
}

func (n *Node) path() string {
	if n.parent == nil {
		return ""
	}
	return join(n.parent.path(), n.Key)
}

func join(path, key string) string { return path + "\x00" + key }

// A finder notes the line of each path in a file that is known to parse.
type finder struct {
	data   []byte
	breaks []int
	lines  map[string]int
	// counts is how many [[tables]] each path has had so far.
	counts map[string]int
}

func findLines(data []byte) map[string]int {
	f := finder{data: data, lines: map[string]int{}, counts: map[string]int{}}
	for i, c := range data {
		if c == '\n' {
			f.breaks = append(f.breaks, i)
		}
	}
	var parser unstable.Parser
	parser.Reset(data)
	table := ""
	for parser.NextExpression() {
		switch node := parser.Expression(); node.Kind {
		case unstable.KeyValue:
			f.keyValue(table, node)
		case unstable.Table:
			table, _ = f.key("", node)
		case unstable.ArrayTable:
			list, line := f.key("", node)
			table = join(list, strconv.Itoa(f.counts[list]))
			f.counts[list]++
			f.lines[table] = line
		}
	}
	return f.lines
}

func (f *finder) lineAt(node *unstable.Node) int {
	before, _ := slices.BinarySearch(f.breaks, int(node.Raw.Offset))
	return before + 1
}

// key follows a dotted key, through the latest of each list of tables on its way.
func (f *finder) key(path string, node *unstable.Node) (string, int) {
	line := 1
	for parts := node.Key(); parts.Next(); {
		if count := f.counts[path]; count > 0 {
			path = join(path, strconv.Itoa(count-1))
		}
		path, line = join(path, string(parts.Node().Data)), f.lineAt(parts.Node())
		if _, seen := f.lines[path]; !seen {
			f.lines[path] = line
		}
	}
	return path, line
}

func (f *finder) keyValue(table string, node *unstable.Node) {
	path, _ := f.key(table, node)
	f.value(path, node.Value())
}

func (f *finder) value(path string, node *unstable.Node) {
	if node.Raw.Length > 0 {
		f.lines[path] = f.lineAt(node)
	}
	switch node.Kind {
	case unstable.String:
		// TOML drops a line break that comes straight after three opening quotes.
		raw := f.data[node.Raw.Offset : node.Raw.Offset+node.Raw.Length]
		if rest := bytes.TrimLeft(raw, `"'`); len(raw)-len(rest) == 3 && len(rest) > 0 && (rest[0] == '\n' || rest[0] == '\r') {
			f.lines[path]++
		}
	case unstable.InlineTable:
		for entries := node.Children(); entries.Next(); {
			f.keyValue(path, entries.Node())
		}
	case unstable.Array:
		for i, items := 0, node.Children(); items.Next(); i++ {
			f.value(join(path, strconv.Itoa(i)), items.Node())
		}
	}
}
