package policy

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"
	_ "time/tzdata" // Windows and small containers have no table of zones.

	"docket/core/policy/expr"
	"docket/core/policy/value"
	"docket/core/tomlfile"
	"docket/parsers/charset"
)

// MaxBytes is the size of the largest policy.
const MaxBytes = 1 << 20

// Load compiles a whole policy. The name is what mistakes call the file. Its error is Mistakes.
func Load(name string, data []byte) (*Policy, error) {
	return load(name, data, func(string) bool { return true }, true)
}

// LoadFor compiles only what calls of the given tools need, and stops calls of
// any other. It misses mistakes elsewhere in the file, so it is for bytes that
// Load has accepted before. With no tools it can still show a ledger.
func LoadFor(name string, data []byte, tools ...string) (*Policy, error) {
	return load(name, data, func(tool string) bool { return slices.Contains(tools, tool) }, false)
}

type loader struct {
	*Policy
	library *expr.Library
	wanted  func(tool string) bool
	// taken says what each name that expressions can use stands for.
	taken map[string]string
}

func load(name string, data []byte, wanted func(string) bool, whole bool) (*Policy, error) {
	if len(data) > MaxBytes {
		return nil, Mistakes{{File: name, Line: 1, Message: "the file is over the limit of 1 MiB"}}
	}
	text := string(charset.Decode(data))
	top, err := tomlfile.Parse(name, []byte(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text)))
	if err != nil {
		return nil, err
	}
	l := loader{Policy: &Policy{zone: time.UTC, ledger: map[string]*collection{}, tools: map[string]*tool{}}, wanted: wanted, taken: map[string]string{}}
	l.settings(top)
	l.library = &expr.Library{
		Zone: l.zone, Tables: map[string]value.Value{}, Definitions: map[string]*expr.Definition{},
		Ledger: map[string]*expr.Collection{}, Args: map[string]*value.Type{},
	}
	for _, node := range top.Get("ledger").Entries() {
		l.collection(node)
	}
	for _, node := range top.Get("table").Entries() {
		l.claim(node, node.Key, "table")
		l.library.Tables[node.Key] = l.constant(node, true)
	}
	for _, node := range top.Get("define").Entries() {
		l.definition(node, whole)
	}
	tools := l.declareTools(top)
	// Expressions are checked against the declarations, so those must be sound first.
	if err := top.Err(); err != nil {
		return nil, err
	}
	for _, node := range top.Get("ledger").Entries() {
		l.read(l.ledger[node.Key], node.Get("read"))
	}
	for _, node := range tools {
		l.keeps(node)
	}
	for _, node := range top.Get("rule").Items() {
		l.rule(node)
	}
	if whole {
		for _, node := range top.Get("example").Items() {
			l.example(node)
		}
	}
	if err := top.Err(); err != nil {
		return nil, err
	}
	return l.Policy, nil
}

func (l *loader) settings(top *tomlfile.Node) {
	top.Only("version", "shadow", "zone", "now", "reads", "writes", "ledger", "read", "write", "table", "define", "rule", "example")
	if version := top.Get("version"); version.Given() && version.Raw != int64(1) {
		version.Fail("Write version = 1, or upgrade Docket", "this Docket reads policies of version 1")
	}
	l.Shadow = top.Get("shadow").Flag()
	if node := top.Get("zone"); node.Given() {
		if offset, err := time.Parse("Z07:00", node.Text()); err == nil {
			_, seconds := offset.Zone()
			l.zone = time.FixedZone(node.Text(), seconds)
		} else if zone, err := time.LoadLocation(node.Text()); err == nil {
			l.zone = zone
		} else {
			node.Fail(`Write a name such as "Europe/Paris", or an offset such as "-05:00"`, "%q is not a time zone", node.Text())
		}
	}
	l.now = l.moment(top.Get("now"))
}

func (l *loader) moment(node *tomlfile.Node) time.Time {
	if !node.Given() {
		return time.Time{}
	}
	moment, err := l.fitter(value.FromAgent).Fit(l.constant(node, true), value.TimeType, node.Name())
	if err != nil {
		node.Fail("", "%v", err)
		return time.Time{}
	}
	return moment.(value.Time).At
}

func duration(node *tomlfile.Node) time.Duration {
	if !node.Given() {
		return 0
	}
	d, err := value.ParseDuration(fmt.Sprint(node.Raw))
	if err != nil {
		node.Fail("", "%v", err)
	} else if d <= 0 {
		node.Fail("", "%s should be more than zero", node.Name())
	}
	return d
}

// constant turns TOML into a value. A date stays text, as in JSON, unless typed is set.
func (l *loader) constant(node *tomlfile.Node, typed bool) value.Value {
	switch raw := node.Raw.(type) {
	case nil, bool, string:
		return raw
	case int64, float64:
		n, err := value.ParseNumber(fmt.Sprint(raw))
		if err != nil {
			node.Fail("", "%v", err)
			return nil
		}
		return n
	case []any:
		list := value.List{}
		for _, item := range node.Items() {
			list = append(list, l.constant(item, typed))
		}
		return list
	case map[string]any:
		table := &value.Map{Fields: map[string]value.Value{}}
		for _, entry := range node.Entries() {
			table.Fields[entry.Key] = l.constant(entry, typed)
		}
		return table
	}
	text := fmt.Sprint(node.Raw)
	if at, ok := node.Raw.(time.Time); ok {
		text = at.Format(time.RFC3339Nano)
	}
	if moment, ok := value.ParseTime(text, l.zone); ok && typed {
		return moment
	}
	return text
}

var identifier = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^[A-Za-z_]\w*$`) })

func checkName(node *tomlfile.Node, name string) {
	if !identifier().MatchString(name) {
		node.Fail("Use letters, digits and _", "%q cannot be a name in an expression", name)
	} else if expr.Reserved(name) {
		node.Fail("Pick another name", "%s already has a meaning in expressions", name)
	}
}

func (l *loader) claim(node *tomlfile.Node, name, section string) {
	checkName(node, name)
	if other, ok := l.taken[name]; ok {
		node.Fail("Pick another name", "%s is already a name under [%s]", name, other)
	}
	l.taken[name] = section
}

func (l *loader) definition(node *tomlfile.Node, parse bool) {
	name, params, _ := strings.Cut(strings.TrimSuffix(node.Key, ")"), "(")
	name = strings.TrimSpace(name)
	l.claim(node, name, "define")
	definition := &expr.Definition{Body: expr.TextOf(node), Params: strings.Fields(strings.ReplaceAll(params, ",", " "))}
	for _, param := range definition.Params {
		if param != "item" {
			checkName(node, param)
		}
	}
	if parse {
		l.library.Parse(definition.Body)
	}
	l.library.Definitions[name] = definition
}

// declareTools returns the sections of the tools that have one.
func (l *loader) declareTools(top *tomlfile.Node) []*tomlfile.Node {
	var sections []*tomlfile.Node
	for _, kind := range []string{"read", "write"} {
		for _, node := range top.Get(kind + "s").Items() {
			l.declareTool(node, node.Text(), kind == "write")
		}
		for _, node := range top.Get(kind).Entries() {
			l.declareTool(node, node.Key, kind == "write")
			if kind == "read" {
				node.Only("args", "keep")
			} else if node.Only("args", "keep", "shared_by"); node.Get("shared_by").Given() {
				t := l.tools[node.Key]
				t.sharedBy = node.Get("shared_by").Choice("among the args of "+node.Key, t.args.Names()...)
			}
			sections = append(sections, node)
		}
	}
	if len(l.tools) == 0 && top.Err() == nil {
		top.Fail("`docket gate init` writes a policy to start from", "this policy names no tools")
	}
	return sections
}

func (l *loader) declareTool(node *tomlfile.Node, name string, write bool) {
	if l.tools[name] != nil {
		node.Fail("Name it once: in reads or writes, or as a section", "the tool %s is declared twice", name)
	}
	t := &tool{write: write, args: value.AnyType, compiled: l.wanted(name)}
	if args := node.Get("args"); write || args.Given() {
		t.args = recordType(args)
	}
	l.tools[name], l.library.Args[name] = t, t.args
}

func (l *loader) scope(name string) expr.Scope {
	return expr.Scope{Library: l.library, Tool: name, Vars: map[string]*value.Type{
		"args": l.tools[name].args, "tool": {Kind: value.String, Choices: sorted(l.tools)}, "now": value.TimeType, "today": value.TimeType,
	}}
}

func sorted[T any](m map[string]T) []string { return slices.Sorted(maps.Keys(m)) }
