package policy

import (
	"cmp"
	"slices"
	"strings"

	"docket/core/policy/expr"
	"docket/core/policy/value"
	"docket/core/tomlfile"

	"github.com/bmatcuk/doublestar/v4"
)

func (l *loader) rule(node *tomlfile.Node) {
	node.Only("name", "tools", "for_each", "when", "require", "message", "tell", "effect")
	name := node.Need("name", `"refund-limit"`)
	info := RuleInfo{
		Name:   name.Text(),
		Effect: Effect(cmp.Or(node.Get("effect").Choice("an effect", string(Block), string(Ask), string(Warn)), string(Block))),
		Tools:  l.ruleTools(node.Need("tools", `["refund"]`)),
	}
	if name.Given() && strings.TrimSpace(info.Name) == "" {
		name.Fail("", "a rule's name cannot be empty")
	} else if name.Given() && slices.Contains(l.ruleNames(), info.Name) {
		name.Fail("Pick another name", "there is already a rule called %s", info.Name)
	}
	node.Need("require", `"args.amount <= 100"`)
	node.Need("message", `"{args.amount} is over the limit."`)
	l.rules = append(l.rules, info)
	for _, name := range info.Tools {
		if t := l.tools[name]; t.compiled {
			t.rules = append(t.rules, compileRule(node, info, l.scope(name)))
		}
	}
}

func (l *loader) ruleNames() []string {
	names := builtInRules()
	for _, info := range l.rules {
		names = append(names, info.Name)
	}
	return names
}

// ruleTools lists the writes that a rule names, by name or by a pattern with *.
func (l *loader) ruleTools(node *tomlfile.Node) []string {
	writes := slices.DeleteFunc(sorted(l.tools), func(name string) bool { return !l.tools[name].write })
	if node.Given() && len(node.Items()) == 0 {
		node.Fail(`Write "*" for every write`, "this rule names no tools")
	}
	var tools []string
	for _, item := range node.Items() {
		pattern, before := item.Text(), len(tools)
		for _, name := range writes {
			if matched, _ := doublestar.Match(withoutSlashes(pattern), withoutSlashes(name)); matched || name == pattern {
				tools = append(tools, name)
			}
		}
		switch {
		case len(tools) > before:
		case l.tools[pattern] != nil:
			item.Fail("Declare it as a write to have it checked", "%s is a read, and rules apply to writes", pattern)
		default:
			item.Fail(cmp.Or(tomlfile.Suggest(pattern, writes), "Declare it as [write."+pattern+"]"), "no write is called %s", pattern)
		}
	}
	slices.Sort(tools)
	return slices.Compact(tools)
}

// withoutSlashes hides slashes from a matcher that is made for paths.
func withoutSlashes(name string) string { return strings.ReplaceAll(name, "/", "\x00") }

func compileRule(node *tomlfile.Node, info RuleInfo, scope expr.Scope) *rule {
	r := &rule{name: info.Name, effect: info.Effect}
	if each := node.Get("for_each"); each.Given() {
		variable, list, ok := strings.Cut(each.Text(), " in ")
		if r.variable = strings.TrimSpace(variable); !ok {
			each.Fail(`Write it as: for_each = "line in args.lines"`, "for_each needs a name and a list")
			return r
		}
		if r.variable != "item" {
			checkName(each, r.variable)
		}
		r.each = scope.CompileAs(expr.Text{Code: list, Node: each}, value.ListOf(value.AnyType))
		scope = scope.With(r.variable, expr.ItemType(r.each.Type))
	}
	r.when = optional(scope, node.Get("when"), value.BoolType)
	r.require = optional(scope, node.Get("require"), value.BoolType)
	r.message, r.tell = scope.Template(node.Get("message")), scope.Template(node.Get("tell"))
	return r
}
