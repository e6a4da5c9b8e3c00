package callpage

import (
	"encoding/json"
	"slices"
	"strings"

	"docket/core/item"
	"docket/core/policy"
	"docket/core/policy/value"
	"docket/diffview/styled"
	"docket/themes"
	"docket/tui/kit"
)

// fields returns a call's arguments, or nil if they are not an object.
func fields(args []byte) *value.Map {
	parsed, _ := value.Parse(args)
	record, _ := parsed.(*value.Map)
	return record
}

// isPlain reports whether text can stand without quotes, and not be taken for anything else.
func isPlain(text string) bool {
	return text != "" && text == strings.TrimSpace(text) && !json.Valid([]byte(text))
}

func displayValue(v value.Value) string {
	if text, ok := v.(string); ok && isPlain(text) {
		return text
	}
	return string(value.JSON(v))
}

// argumentLines shows every argument, whole. It marks those that broke a rule, and those that were amended.
func argumentLines(it *item.Item, width int) []styled.Line {
	args, asked := fields(it.Args), fields(it.Asked)
	if args == nil {
		return kit.WrapTextBeside(kit.Marked("!", themes.Warning, "unreadable  "), rawArguments(it.Args), width)
	}
	names := args.Keys()
	if asked != nil {
		names = slices.Compact(slices.Sorted(slices.Values(append(names, asked.Keys()...))))
	}
	if len(names) == 0 {
		return []styled.Line{kit.Muted("  no arguments")}
	}
	column := 0
	for _, name := range names {
		column = max(column, min(width/3, styled.Plain(name).Width()))
	}
	var lines []styled.Line
	for _, name := range names {
		mark, style := styled.Plain("  "), themes.Text.Bold()
		if breaksRule(name, it.Rules) {
			mark = kit.Marked("!", themes.Warning, "")
		}
		now, was := argumentText(args, name), ""
		if asked != nil && argumentText(asked, name) != now {
			mark, style, was = kit.Marked("~", themes.Changed, ""), themes.Changed.Bold(), argumentText(asked, name)
		}
		label := styled.Join(mark, kit.Muted(name).Fit(column+2))
		if styled.Plain(name).Width() > column {
			lines, label = append(lines, kit.WrapBeside(mark, kit.Muted(name), width)...), styled.Space(label.Width(), themes.Plain)
		}
		lines = append(lines, kit.Indent(label, styled.Paragraphs(now, style, width-label.Width()))...)
		if was != "" {
			lines = append(lines, kit.WrapBeside(styled.Space(label.Width(), themes.Plain), kit.Muted("was "+kit.OneLine(was)), width)...)
		}
	}
	return lines
}

func argumentText(args *value.Map, name string) string {
	if v, given := args.Fields[name]; given {
		return displayValue(v)
	}
	return "(left out)"
}

// rawArguments returns what an agent gave in place of arguments.
func rawArguments(args []byte) string {
	text, _ := value.Parse(args)
	return value.Text(text)
}

func breaksRule(name string, rules []policy.Broken) bool {
	for _, rule := range rules {
		for path := range rule.Facts {
			if rest, ok := strings.CutPrefix(path, "args."+name); ok && (rest == "" || rest[0] == '.' || rest[0] == '[') {
				return true
			}
		}
	}
	return false
}
