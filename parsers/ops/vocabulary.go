package ops

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"docket/parsers/doc"
	"docket/parsers/prose"
)

// An entry is a kind of operation with its fields, which are parted by spaces.
type entry struct {
	kind         Kind
	needs, takes string
	example      string
}

const (
	content = "values value text"
	looks   = "number_format bold italic colour fill width style hidden box"
)

var vocabulary = []entry{
	{Create, "", "from name", `"path":"new.xlsx"`},
	{Write, "at", content + " tracked", `"at":"PL!B2","values":[[1,2],[3,4]]`},
	{Fill, "at value", "tracked", `"at":"PL!E2:E9","value":"=C2*D2"`},
	{Replace, "find with", "at all tracked", `"find":"30 days","with":"60 days"`},
	{Insert, "at", content + " like extend what from name box type categories series title tracked", `"at":"PL!5:5","values":[["Rent",900]]`},
	{Delete, "at", "tracked", `"at":"PL!5:6"`},
	{Move, "at to", "tracked", `"at":"slide:5","to":"slide:2"`},
	{Rename, "at name", "", `"at":"Sheet1","name":"PL"`},
	{Format, "at", "like " + looks + " tracked", `"at":"PL!A1:E1","bold":true`},
	{Chart, "at categories series", "title", `"at":"slide:3/shape:7","categories":["Jul","Aug"],"series":[{"name":"Sales","values":[5,6]}]`},
	{Comment, "at text", "", `"at":"para:4","text":"Agreed on 3 May"`},
	{Accept, "at", "", `"at":"para:4"`},
	{Reject, "at", "", `"at":"para:4"`},
}

// Kinds lists every kind of operation.
func Kinds() []string {
	kinds := make([]string, len(vocabulary))
	for i, e := range vocabulary {
		kinds[i] = string(e.kind)
	}
	return kinds
}

func entryOf(kind Kind) (entry, bool) {
	i := slices.IndexFunc(vocabulary, func(e entry) bool { return e.kind == kind })
	return vocabulary[max(i, 0)], i >= 0
}

func (e entry) like() string { return fmt.Sprintf(`as in {"op":%q,%s}`, e.kind, e.example) }

// A field is where a key of the JSON goes, what it must be, and whether it was given.
type field struct {
	into  any
	form  string
	given bool
}

func (op *Op) field(name string) field {
	const (
		text, yesOrNo = "a string", "true or false"
		place, colour = "a locator, as read gives it", `a colour such as "1F4E79", or "none"`
	)
	switch name {
	case "path":
		return field{&op.Path, text, op.Path != ""}
	case "base":
		return field{&op.Base, "a string: the hash that read gave", op.Base != ""}
	case "at":
		return field{&op.At, place, op.At != ""}
	case "to":
		return field{&op.To, place, op.To != ""}
	case "like":
		return field{&op.Like, place, op.Like != ""}
	case "values":
		return field{&op.Values, `a list of rows, as in [["Rent",900]], where each value is ` + ValueForms, op.Values != nil}
	case "value":
		return field{&op.Value, ValueForms, op.Value != nil}
	case "text":
		return field{&op.Text, "a string, or a list of strings", op.Text != nil}
	case "find":
		return field{&op.Find, text, op.Find != ""}
	case "with":
		return field{&op.With, text, op.With != nil}
	case "all":
		return field{&op.All, yesOrNo, op.All}
	case "extend":
		return field{&op.Extend, yesOrNo, op.Extend}
	case "what":
		return field{&op.What, text, op.What != ""}
	case "name":
		return field{&op.Name, text, op.Name != ""}
	case "from":
		return field{&op.From, "a citation of a file", op.From != ""}
	case "number_format":
		return field{&op.NumberFormat, `a code such as "#,##0.00"`, op.NumberFormat != nil}
	case "bold":
		return field{&op.Bold, yesOrNo, op.Bold != nil}
	case "italic":
		return field{&op.Italic, yesOrNo, op.Italic != nil}
	case "colour":
		return field{&op.Colour, colour, op.Colour != nil}
	case "fill":
		return field{&op.Fill, colour, op.Fill != nil}
	case "width":
		return field{&op.Width, "a number", op.Width != nil}
	case "style":
		return field{&op.Style, "the name of a style", op.Style != nil}
	case "hidden":
		return field{&op.Hidden, yesOrNo, op.Hidden != nil}
	case "box":
		return field{&op.Box, `{"x":2,"y":4,"width":12,"height":8} in centimetres, or on a sheet a range such as "H2:N16"`, op.Box != nil}
	case "categories":
		return field{&op.Categories, `a list or, in a workbook, a range such as "PL!B1:D1"`, op.Categories != nil}
	case "series":
		return field{&op.Series, `a list such as [{"name":"Sales","values":[5,6]}]; in a workbook "values" is a range`, op.Series != nil}
	case "title":
		return field{&op.Title, text, op.Title != nil}
	case "type":
		return field{&op.Type, text, op.Type != ""}
	case "tracked":
		return field{&op.Tracked, yesOrNo, op.Tracked != nil && *op.Tracked}
	}
	panic("no operation has the field " + name)
}

// given returns those of some fields that the operation has.
func (op *Op) given(names string) []string {
	return slices.DeleteFunc(strings.Fields(names), func(name string) bool { return !op.field(name).given })
}

// Parse reads and validates a list of operations, and numbers them. Its error is an *Error.
func Parse(list []json.RawMessage) ([]Op, error) {
	all := make([]Op, len(list))
	for i, raw := range list {
		op := &all[i]
		op.Number = i + 1
		if err := op.decode(raw); err != nil {
			return nil, op.Fail(err)
		}
		if err := op.validate(); err != nil {
			return nil, op.Fail(err)
		}
	}
	return all, nil
}

func (op *Op) decode(raw json.RawMessage) error {
	var keys map[string]json.RawMessage
	if json.Unmarshal(raw, &keys) != nil || keys == nil {
		return errors.New("it must be an object, " + vocabulary[1].like())
	}
	var kind Kind
	_ = json.Unmarshal(keys["op"], &kind) // What is no string is no kind.
	e, known := entryOf(kind)
	if !known {
		return fmt.Errorf(`"op" must be one of %s`, strings.Join(Kinds(), ", "))
	}
	op.Kind = kind
	delete(keys, "op")
	own := strings.Fields(e.needs + " " + e.takes)
	for _, name := range slices.Sorted(maps.Keys(keys)) {
		switch null := string(keys[name]) == "null"; {
		case null && name == "value" && slices.Contains(own, name) && keys["values"] == nil && keys["text"] == nil:
			op.Value = &Value{Value: doc.Value{Kind: doc.EmptyValue}}
		case null, !slices.Contains(own, name) && saysNothing(name, string(keys[name])): // Some clients send every field of a schema.
		case name != "path" && name != "base" && !slices.Contains(own, name):
			return fmt.Errorf("it has no field %s: it takes %s", prose.Quote(name), prose.Series(own, len(own)))
		case decodeStrictly(keys[name], op.field(name).into) != nil:
			return fmt.Errorf("%q must be %s", name, op.field(name).form)
		}
	}
	return nil
}

// saysNothing reports whether a field of some operation has a value that stands for leaving it out.
func saysNothing(name, value string) bool {
	known := slices.ContainsFunc(vocabulary, func(e entry) bool { return slices.Contains(strings.Fields(e.needs+" "+e.takes), name) })
	return known && (value == `""` || value == "[]") || value == "false" && slices.Contains([]string{"all", "extend", "tracked"}, name)
}

func (op *Op) validate() error {
	e, _ := entryOf(op.Kind)
	for _, name := range strings.Fields(e.needs) {
		if !op.field(name).given {
			return fmt.Errorf("it needs %q, %s", name, e.like())
		}
	}
	contents := op.given(content)
	switch {
	case op.Path == "":
		return errors.New(`it needs "path", the file to change`)
	case len(contents) > 1:
		return fmt.Errorf("give %q or %q, not both", contents[0], contents[1])
	case op.Kind == Write && len(contents) == 0:
		return errors.New(`it needs "values" for cells, or "text", ` + e.like())
	case len(contents) == 1 && !slices.ContainsFunc(op.Rows(), func(row []Value) bool { return len(row) > 0 }):
		return fmt.Errorf("%q is empty", contents[0])
	case op.Kind == Comment && strings.TrimSpace(strings.Join(op.Text, "")) == "":
		return errors.New(`"text" is empty`)
	case op.Kind == Create && op.Base != "":
		return errors.New(`a new file has no "base". To start from another file, cite it in "from"`)
	case op.Kind == Format && op.Like == "" && op.Look == Look{}:
		return fmt.Errorf(`it needs "like", or any of %s`, strings.ReplaceAll(looks, " ", ", "))
	case op.Kind == Format && op.Like != "" && op.Look != Look{}:
		return fmt.Errorf(`give "like" or %q, not both: use two operations`, op.given(looks)[0])
	case op.Width != nil && (*op.Width <= 0 || *op.Width > 255):
		return errors.New(`"width" must be more than 0, and at most 255. To hide a column, give "hidden":true`)
	case op.Kind == Insert:
		return op.validateInsert()
	case op.Kind == Chart:
		return op.validateChart()
	}
	return nil
}

func (op *Op) validateInsert() error {
	// Each kind of thing has the fields that it needs, and then those that it may have.
	fields, known := map[string][2]string{
		"":           {"", content + " like extend"},
		WhatCode:     {"", "text like"},
		WhatMarkdown: {"", "text like"},
		WhatText:     {"text", "like box"},
		WhatPicture:  {"from", "name box"},
		WhatTable:    {"values", "like name box"},
		WhatChart:    {"categories series", "title type like name box"},
	}[op.What]
	if !known {
		return errors.New(`"what" must be text, picture, table or chart, or in a notebook code or markdown. Leave it out for rows, columns, a sheet, a slide, a paragraph or lines: "at" says which`)
	}
	thing := fmt.Sprintf(`with "what":%q`, op.What)
	if op.What == "" {
		thing = `without "what"`
	}
	for _, name := range strings.Fields(fields[0]) {
		if !op.field(name).given {
			return fmt.Errorf("%s it needs %q: %s", thing, name, op.field(name).form)
		}
	}
	e, _ := entryOf(Insert)
	own := strings.Fields(fields[0] + " " + fields[1])
	for _, name := range op.given(e.takes) {
		if name != "what" && name != "tracked" && !slices.Contains(own, name) {
			return fmt.Errorf("%s it has no field %q: it takes at, %s", thing, name, prose.Series(own, len(own)))
		}
	}
	if op.What == WhatChart {
		return op.validateChart()
	}
	return nil
}

func (op *Op) validateChart() error {
	switch {
	case op.Type != "" && !slices.Contains(ChartTypes, op.Type):
		return fmt.Errorf(`"type" must be one of %s`, strings.Join(ChartTypes, ", "))
	case op.Categories.empty():
		return errors.New(`"categories" is empty`)
	case len(op.Series) == 0:
		return errors.New(`"series" is empty`)
	}
	for i, s := range op.Series {
		switch n := len(op.Categories.List); {
		case s.Values.empty():
			return fmt.Errorf(`series %d has no "values"`, i+1)
		case n > 0 && s.Values.List != nil && len(s.Values.List) != n:
			return fmt.Errorf("series %d has %s for %d %s: give one for each, and null for a gap", i+1, prose.Count(len(s.Values.List), "value"), n, prose.Plural(n, "category", "categories"))
		case slices.ContainsFunc(s.Values.List, func(v Value) bool { return v.Kind != doc.NumberValue && v.Kind != doc.EmptyValue }):
			return fmt.Errorf("the values of series %d must be numbers, or null for a gap", i+1)
		}
	}
	return nil
}
