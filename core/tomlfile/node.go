// Package tomlfile reads a TOML file as nodes that can say which line they are
// on, and collects the mistakes found in them.
package tomlfile

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/pelletier/go-toml/v2"
)

// A File is a parsed TOML file.
type File struct {
	name     string
	data     []byte
	mistakes Mistakes
	// lines is worked out on first use: a file without mistakes never needs it.
	lines map[string]int
}

// A Node is a value in a file, or the place where one is absent.
type Node struct {
	// Raw is what go-toml decoded, or nil.
	Raw    any
	file   *File
	parent *Node
	// Key is the node's name in its table, or its index in its list.
	Key    string
	inList bool
}

// Parse reads UTF-8 TOML, and returns its top table.
func Parse(name string, data []byte) (*Node, error) {
	var top map[string]any
	if err := toml.Unmarshal(data, &top); err != nil {
		mistake := Mistake{File: name, Line: 1, Message: strings.TrimPrefix(err.Error(), "toml: ")}
		if bad, ok := errors.AsType[*toml.DecodeError](err); ok {
			mistake.Line, _ = bad.Position()
			mistake.Suggestion = syntaxAdvice(data, mistake)
		}
		return nil, Mistakes{mistake}
	}
	return &Node{Raw: top, file: &File{name: name, data: data}}, nil
}

func syntaxAdvice(data []byte, m Mistake) string {
	if advice := PasteAdvice(data, m.Line); advice != "" {
		return advice
	} else if strings.Contains(m.Message, "already") {
		return "Give each name once; a rule starts with [[rule]], in double brackets"
	}
	return `Put text in quotes, and a condition that holds "quotes" in 'single quotes'`
}

// PasteAdvice says what pasting or saving has done to a line of TOML that does not parse, or is "".
func PasteAdvice(data []byte, number int) string {
	lines := strings.Split(string(data), "\n")
	switch line := lines[min(max(1, number), len(lines))-1]; {
	case !utf8.ValidString(line):
		return "This line is in another encoding; save the file as UTF-8"
	case strings.ContainsAny(line, "“”‘’"):
		return `This line has curly quotes; use straight ones, " or '`
	case strings.ContainsAny(line, "\u00a0\u202f"):
		return "This line has a no-break space, as pasted text may; type its spaces again"
	case strings.HasPrefix(line, "```"):
		return "Remove the lines of ``` that came with the pasted text"
	}
	return ""
}

// Err returns the mistakes found so far in the node's file, or nil.
func (n *Node) Err() error {
	if len(n.file.mistakes) == 0 {
		return nil
	}
	slices.SortStableFunc(n.file.mistakes, func(a, b Mistake) int { return cmp.Compare(a.Line, b.Line) })
	return n.file.mistakes
}

// Fail records a mistake at the node.
func (n *Node) Fail(suggestion, format string, args ...any) {
	n.FailBelow(0, suggestion, fmt.Sprintf(format, args...))
}

// FailBelow records a mistake so many lines into a text of several lines.
func (n *Node) FailBelow(lines int, suggestion, message string) {
	mistake := Mistake{n.file.name, n.Line() + lines, message, suggestion}
	if !slices.Contains(n.file.mistakes, mistake) {
		n.file.mistakes = append(n.file.mistakes, mistake)
	}
}

// Given says whether the file has this node.
func (n *Node) Given() bool { return n.Raw != nil }

// Name is what a message calls the node.
func (n *Node) Name() string {
	if n.inList {
		return n.parent.Name()
	}
	return n.Key
}

// Get returns what a table has under a key, given or not.
func (n *Node) Get(key string) *Node {
	table, _ := n.Raw.(map[string]any)
	return &Node{Raw: table[key], file: n.file, parent: n, Key: key}
}

// Need is Get for a key that must be given. The example shows how.
func (n *Node) Need(key, example string) *Node {
	child := n.Get(key)
	if !child.Given() && n.IsTable() {
		n.Fail(fmt.Sprintf("Add a line such as: %s = %s", key, example), "this %s has no %s", n.Name(), key)
	}
	return child
}

// IsTable says whether the node is a table.
func (n *Node) IsTable() bool {
	_, ok := n.Raw.(map[string]any)
	return ok
}

// Entries returns what a table holds, in order of key.
func (n *Node) Entries() []*Node {
	table, ok := n.Raw.(map[string]any)
	if !ok && n.Given() {
		n.Fail(fmt.Sprintf("Write it as a section, or as %s = { name = ... }", n.Name()), "%s should be a table of names and values", n.Name())
	}
	entries := make([]*Node, 0, len(table))
	for _, key := range slices.Sorted(maps.Keys(table)) {
		entries = append(entries, n.Get(key))
	}
	return entries
}

// Only records a mistake for each key of a table that is not among those given.
func (n *Node) Only(keys ...string) {
	table, ok := n.Raw.(map[string]any)
	if !ok {
		n.Entries()
	}
	for key := range table {
		if !slices.Contains(keys, key) {
			n.Get(key).Fail(Suggest(key, keys), "unknown key %q", key)
		}
	}
}

// Items returns what a list holds. A lone value is taken as a list of one.
func (n *Node) Items() []*Node {
	list, ok := n.Raw.([]any)
	if !ok && n.Given() {
		return []*Node{n}
	}
	items := make([]*Node, len(list))
	for i, raw := range list {
		items[i] = &Node{Raw: raw, file: n.file, parent: n, Key: strconv.Itoa(i), inList: true}
	}
	return items
}

// Text returns the node's text, or "" if it is not given.
func (n *Node) Text() string {
	text, ok := n.Raw.(string)
	if !ok && n.Given() {
		n.Fail("Put it in quotes", "%s should be text", n.Name())
	}
	return text
}

// Flag returns the node's truth, or false if it is not given.
func (n *Node) Flag() bool {
	flag, ok := n.Raw.(bool)
	if !ok && n.Given() {
		n.Fail("Write true or false, with no quotes", "%s should be true or false", n.Name())
	}
	return flag
}

// Choice returns the node's text, which must be among the choices, or "".
func (n *Node) Choice(what string, choices ...string) string {
	text := n.Text()
	if _, ok := n.Raw.(string); ok && !slices.Contains(choices, text) {
		n.Fail(Suggest(text, choices), "%q is not %s", text, what)
		return ""
	}
	return text
}
