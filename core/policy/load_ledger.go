package policy

import (
	"slices"
	"strings"

	"docket/core/policy/expr"
	"docket/core/policy/value"
	"docket/core/tomlfile"
)

func recordType(node *tomlfile.Node) *value.Type {
	t := &value.Type{Kind: value.Record, Fields: map[string]*value.Type{}}
	for _, entry := range node.Entries() {
		name, optional := strings.CutSuffix(entry.Key, "?")
		t.Fields[name] = typeOf(entry)
		t.Fields[name].Optional = t.Fields[name].Optional || optional
	}
	return t
}

func typeOf(node *tomlfile.Node) *value.Type {
	switch raw := node.Raw.(type) {
	case string:
		return namedType(node, raw)
	case []any:
		if len(raw) == 1 {
			return value.ListOf(typeOf(node.Items()[0]))
		}
	case map[string]any:
		if len(raw) == 1 && raw["*"] != nil {
			return value.MapOf(typeOf(node.Get("*")))
		}
		return recordType(node)
	}
	node.Fail(`Write "text", "number", "a | b" for choices, ["text"] for a list, or { name = "text" }`, "%s should be a type", node.Name())
	return &value.Type{}
}

func namedType(node *tomlfile.Node, text string) *value.Type {
	name, optional := strings.CutSuffix(strings.TrimSpace(text), "?")
	t := &value.Type{Optional: optional}
	switch name {
	case "text", "string":
		t.Kind = value.String
	case "number", "integer":
		t.Kind, t.Whole = value.Number, name == "integer"
	case "bool", "boolean":
		t.Kind = value.Bool
	case "time", "date":
		t.Kind, t.DateOnly = value.TimeKind, name == "date"
	case "any":
		t.Optional = true
	default:
		if !strings.Contains(name, "|") {
			node.Fail(tomlfile.Suggest(name, []string{"text", "number", "integer", "bool", "date", "time", "any"}), "%q is not a type", name)
		}
		t.Kind = value.String
		for choice := range strings.SplitSeq(name, "|") {
			t.Choices = append(t.Choices, strings.TrimSpace(choice))
		}
	}
	return t
}

func (l *loader) collection(node *tomlfile.Node) {
	node.Only("key", "fields", "read", "once", "max_age")
	l.claim(node, node.Key, "ledger")
	c := &collection{name: node.Key, once: node.Get("once").Flag(), maxAge: duration(node.Get("max_age"))}
	c.Type = recordType(node.Need("fields", `{ id = "text", status = "text" }`))
	for _, part := range node.Get("key").Items() {
		name := part.Choice("among the fields of "+c.name, c.Type.Names()...)
		if t := c.Type.Fields[name]; t != nil && (t.Optional || t.Kind >= value.ListKind) {
			part.Fail("", "a key should be text, a number or a date, and always there")
		}
		c.Key = append(c.Key, name)
	}
	l.ledger[c.name], l.library.Ledger[c.name] = c, &c.Collection
}

// read compiles the call that observes a fact. Its arguments are the fact's key, unless given.
func (l *loader) read(c *collection, node *tomlfile.Node) {
	if !node.Given() {
		return
	}
	name, args := node, node.Get("args")
	if node.IsTable() {
		node.Only("tool", "args")
		name = node.Need("tool", `"get_record"`)
	}
	c.read = &read{tool: name.Choice("a tool of this policy", sorted(l.tools)...), args: map[string]*expr.Expr{}, argOf: map[string]string{}}
	scope := expr.Scope{Library: l.library}
	for _, field := range c.Key {
		scope = scope.With(field, c.Type.Fields[field])
		if !args.Given() {
			c.read.argOf[field] = field
		}
	}
	for _, arg := range args.Entries() {
		if text := expr.TextOf(arg); slices.Contains(c.Key, text.Code) {
			c.read.argOf[text.Code] = arg.Key
		} else {
			c.read.args[arg.Key] = scope.Compile(text)
		}
	}
}

func (l *loader) keeps(section *tomlfile.Node) {
	t := l.tools[section.Key]
	for _, node := range section.Get("keep").Items() {
		if node.IsTable() {
			node = node.Get("in")
		}
		if name, _ := node.Raw.(string); l.ledger[name] != nil && !t.write {
			l.ledger[name].readable = true
		}
	}
	if !t.compiled {
		return
	}
	scope := l.scope(section.Key).With("result", value.AnyType)
	for _, node := range section.Get("keep").Items() {
		t.keeps = append(t.keeps, l.keep(node, scope))
	}
}

func (l *loader) keep(node *tomlfile.Node, scope expr.Scope) *keep {
	into := node
	if node.IsTable() {
		node.Only("in", "when", "from", "each", "set", "update", "forget")
		if into = node.Get("in"); !node.Get("when").Given() || len(node.Entries()) > 1 {
			node.Need("in", `"orders"`)
		}
	}
	k := &keep{
		into: l.ledger[into.Choice("under [ledger]", sorted(l.ledger)...)], set: map[string]*expr.Expr{},
		update: node.Get("update").Flag(), forget: node.Get("forget").Flag(),
		when: optional(scope, node.Get("when"), value.BoolType),
		from: optional(scope, node.Get("from"), value.AnyType),
		each: optional(scope, node.Get("each"), value.ListOf(value.AnyType)),
	}
	switch {
	case k.into == nil:
		return k
	case k.from != nil && k.each != nil:
		node.Fail("Use from for one record, and each for a list", "a keep has from or each, not both")
	case k.update && k.forget:
		node.Fail("", "a keep has update or forget, not both")
	case k.into.once && (k.update || k.forget):
		node.Fail("", "%s is set once, and cannot be changed", k.into.name)
	}
	scope = scope.With("item", value.AnyType)
	for _, entry := range node.Get("set").Entries() {
		if k.into.Type.Fields[entry.Key] == nil {
			entry.Fail(tomlfile.Suggest(entry.Key, k.into.Type.Names()), "%s has no field %s", k.into.name, entry.Key)
		}
		k.set[entry.Key] = scope.Compile(expr.TextOf(entry))
	}
	return k
}

// optional compiles an expression, and is nil if the file has none.
func optional(scope expr.Scope, node *tomlfile.Node, want *value.Type) *expr.Expr {
	if !node.Given() {
		return nil
	}
	return scope.CompileAs(expr.TextOf(node), want)
}
