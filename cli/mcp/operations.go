package mcp

import (
	"strings"

	"docket/parsers"
	"docket/parsers/ops"
)

// operationsField teaches the operations by examples, and says which each format has.
func operationsField() field {
	var has []string
	for _, name := range []string{"xlsx", "csv", "docx", "pptx", "ipynb", "txt"} {
		has = append(has, name+": "+strings.Join(parsers.EditorOf("."+name, parsers.Options{}).Does(), " "))
	}
	value := anyOf("", "", "string", "number", "boolean", "object", "null").schema
	words := schema{Type: "string"}
	textOrList := func(name, about string, of schema) field {
		return field{name, schema{Description: about, AnyOf: []schema{words, {Type: "array", Items: &of}}}}
	}
	return list("ops", `operations, in order, after put and set; each sees the result of those before it. If one fails nothing is stored. Examples:
{"op":"insert","path":"bank.csv","base":"9f2c41d07a1e","at":"5:5","values":[["Rent",900]]}
{"op":"fill","path":"bank.csv","at":"C2:C9","value":"=B2*1.2"}
{"op":"replace","path":"terms.md","base":"41ab77c2e905","find":"30 days","with":"60 days"}
{"op":"move","path":"terms.md","at":"L8-9","to":"L2"}
What each kind of file has: `+strings.Join(has, "; "), object(
		choice("op!", ops.Kinds()...), text("path!", ""), text("base", "the hash that read gave; needed on a file's first operation, unless that is create"),
		text("at", "a locator, or rows PL!5:6, a column PL!D:D, table:1!B2, slide:3/shape:7!4:4, PL!chart:1. What is inserted takes this place; one past the end appends"),
		list("values", "write, insert: rows of values as in set, from the top left", schema{Type: "array", Items: &value}),
		textOrList("text", "write, insert, comment; a list is several paragraphs or cells, or a new slide's placeholders, title first", words),
		field{"value", schema{Description: "fill; a formula is for the first cell, and shifts", AnyOf: value.AnyOf}},
		text("find", "replace: it must match once, unless all"), text("with", ""), boolean("all", ""), text("to", "move: where it then starts"),
		text("like", "insert, format: a place, or a slide layout, to look like"), boolean("extend", "insert: totals, charts and names that ended just before grow over it"),
		text("what", "insert: text, picture, table or chart, to go on at; in a notebook code or markdown"),
		text("name", "rename; create: the first sheet"), text("from", "a citation of a template for create, or of a picture"),
		textOrList("categories", "chart: a list, or a range in a workbook", value),
		list("series", "", object(text("name", ""), textOrList("values", "", schema{Type: "number"}))), text("title", ""), choice("type", ops.ChartTypes...),
		text("number_format", "format, as are the rest"), boolean("bold", ""), boolean("italic", ""), text("colour", "such as 1F4E79"), text("fill", ""),
		field{"width", schema{Type: "number"}}, text("style", ""), boolean("hidden", ""), anyOf("box", "x, y, width and height in cm, or a range", "object", "string"), boolean("tracked", ""),
	))
}
