package mcp

import (
	"slices"
	"strings"

	"docket/parsers"
	"docket/parsers/ops"
)

// whatWorks lists the operations that any format has, and says which those are for each.
func whatWorks() (kinds []string, byFormat string) {
	does := map[string][]string{}
	formats := []string{"xlsx", "csv", "docx", "pptx", "ipynb", "txt"}
	for _, name := range formats {
		does[name] = parsers.EditorOf("."+name, parsers.Options{}).Does()
	}
	kinds = slices.DeleteFunc(ops.Kinds(), func(kind string) bool {
		return !slices.ContainsFunc(formats, func(name string) bool { return slices.Contains(does[name], kind) })
	})
	for i, name := range formats {
		has := strings.Join(does[name], " ")
		if lacks := "all but " + strings.Join(slices.DeleteFunc(slices.Clone(kinds), func(kind string) bool { return slices.Contains(does[name], kind) }), " "); len(lacks) < len(has) {
			has = strings.TrimSuffix(lacks, " but ")
		}
		formats[i] += ": " + has
	}
	return kinds, strings.Join(formats, "; ")
}

// operationsField teaches the operations by examples.
func operationsField() field {
	kinds, byFormat := whatWorks()
	words, value := schema{Type: "string"}, anyOf("", "", "string", "number", "boolean", "object", "null").schema
	textOrList := func(name, about string, of schema) field {
		return field{name, schema{Description: about, AnyOf: []schema{words, {Type: "array", Items: &of}}}}
	}
	return list("ops", `run in order, after put and set; each sees the result of those before. As in
{"op":"insert","path":"m.xlsx","base":"9f2c41d07a1e","at":"PL!5:5","values":[["Rent",900]]}
{"op":"fill","path":"m.xlsx","at":"PL!C2:C9","value":"=B2*1.2"}
`+byFormat, object(
		choice("op!", kinds...), text("path!", ""), text("base", "on a file's first operation, unless that is create"),
		text("at", "a locator, or PL!5:6, PL!D:D, PL!chart:1, table:1!B2, slide:3/shape:7!4:4. What is inserted takes this place; one past the end appends"),
		list("values", "write, insert: rows, from the top left", schema{Type: "array", Items: &value}),
		textOrList("text", "write, insert, comment; a list is paragraphs, or a new slide's placeholders", words),
		anyOf("value", "fill; a formula shifts", "string", "number", "null"),
		text("find", "replace: must match once, unless all"), text("with", ""), boolean("all", ""), text("to", "move: where it then starts"),
		text("like", "a place or slide layout to look like"), boolean("extend", "insert: totals and charts that ended just before grow"),
		text("what", "insert: text, picture, table, chart; code, markdown"), text("name", ""), text("from", "cites a template or picture"),
		textOrList("categories", "chart: lists, or ranges in a workbook", words),
		list("series", "", object(text("name", ""), textOrList("values", "", schema{Type: "number"}))), text("title", ""), choice("type", ops.ChartTypes...),
		text("number_format", ""), boolean("bold", ""), boolean("italic", ""), text("colour", "1F4E79"), text("fill", ""),
		field{"width", schema{Type: "number"}}, text("style", ""), boolean("hidden", ""), anyOf("box", "x, y, width, height in cm; or a range", "object", "string"),
	))
}
