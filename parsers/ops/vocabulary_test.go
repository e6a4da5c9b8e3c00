package ops

import (
	"encoding/json"
	"strings"
	"testing"

	"docket/parsers/doc"
)

func parseSecond(object string) (Op, error) {
	list, err := Parse([]json.RawMessage{[]byte(`{"op":"create","path":"f"}`), []byte(strings.Replace(object, "{", `{"path":"f",`, 1))})
	if err != nil {
		return Op{}, err
	}
	return list[1], nil
}

func TestEveryExampleIsValid(t *testing.T) {
	for _, e := range vocabulary {
		if _, err := parseSecond(strings.TrimPrefix(e.like(), "as in ")); err != nil {
			t.Error(err)
		}
	}
}

func TestAnErrorNamesTheOperationTheCauseAndWhatWouldWork(t *testing.T) {
	const chart = `{"op":"chart","at":"x","categories":["a","b"],"series":`
	for object, want := range map[string]string{
		`7`:                                      `operation 2: it must be an object, as in {"op":"write"`,
		`{"op":"append"}`:                        `operation 2: "op" must be one of create, write, fill`,
		`{"op":"delete"}`:                        `operation 2 (delete): it needs "at", as in {"op":"delete","at":"PL!5:6"}`,
		`{"op":"delete","at":5}`:                 `"at" must be a locator`,
		`{"op":"delete","at":"L1","Text":""}`:    `it has no field “Text”: it takes at and tracked`,
		`{"op":"write","at":"A1"}`:               `it needs "values" for cells, or "text"`,
		`{"op":"write","at":"A1","values":[1]}`:  `"values" must be a list of rows, as in [["Rent",900]]`,
		`{"op":"write","at":"A1","values":[[]]}`: `"values" is empty`,
		`{"op":"write","at":"A1","values":[[{"date":"May"}]]}`: `{"date":"2026-01-31"}`,
		`{"op":"write","at":"A1","value":1,"text":"a"}`:        `give "value" or "text", not both`,
		`{"op":"replace","find":"a"}`:                          `it needs "with"`,
		`{"op":"replace","find":"","with":"a"}`:                `it needs "find"`,
		`{"op":"create","base":"9f2c"}`:                        `cite it in "from"`,
		`{"op":"comment","at":"x","text":" "}`:                 `"text" is empty`,
		`{"op":"format","at":"A1"}`:                            `it needs "like", or any of number_format, bold`,
		`{"op":"format","at":"A1","like":"A2","bold":false}`:   `give "like" or "bold", not both`,
		`{"op":"format","at":"A1","colour":"red"}`:             `"colour" must be a colour such as "1F4E79"`,
		`{"op":"format","at":"A1","width":0}`:                  `give "hidden":true`,
		`{"op":"format","at":"A1","box":{"left":1}}`:           `"box" must be {"x":2`,
		`{"op":"insert","at":"x","what":"row"}`:                `Leave it out for rows`,
		`{"op":"insert","at":"x","what":"picture"}`:            `with "what":"picture" it needs "from"`,
		`{"op":"insert","at":"x","title":"a"}`:                 `without "what" it has no field "title"`,
		chart + `[{"name":"s","values":[1]}]}`:                 `series 1 has 1 value for 2 categories`,
		chart + `[{"name":"s","values":[1,"2"]}]}`:             `must be numbers`,
		chart + `[{"name":"s","data":[1,2]}]}`:                 `"series" must be a list such as`,
	} {
		if _, err := parseSecond(object); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v; want %s", object, err, want)
		}
	}
}

func TestValuesAreTyped(t *testing.T) {
	op, err := parseSecond(`{"op":"write","at":"A1","text":null,"all":false,"find":"","values":[["=A2","'=x",{"text":"=y"},1.50,true,null,"",{"date":"2026-01-31"},{"formula":"B1"}]]}`)
	if err != nil {
		t.Fatal(err)
	}
	if first := op.Values[0][0]; first.Kind != doc.TextValue {
		t.Errorf("outside a sheet, a string is %+v", first)
	}
	op.readInSheet()
	for i, want := range []doc.Value{
		{Kind: doc.FormulaValue, Text: "=A2"}, {Text: "=x"}, {Text: "=y"}, {Kind: doc.NumberValue, Text: "1.50"}, {Kind: doc.BoolValue, Text: "TRUE"},
		{Kind: doc.EmptyValue}, {Kind: doc.EmptyValue}, {Kind: doc.DateValue, Text: "2026-01-31"}, {Kind: doc.FormulaValue, Text: "=B1"},
	} {
		if got := op.Rows()[0][i]; got.Kind != want.Kind || got.Text != want.Text {
			t.Errorf("value %d is %+v, not %+v", i, got, want)
		}
	}
	if op, err = parseSecond(`{"op":"format","at":"A1","fill":"#1f4e79","colour":"none","box":"H2:N9"}`); err != nil || *op.Fill != "1F4E79" || *op.Colour != NoColour || op.Box.Range != "H2:N9" {
		t.Errorf("a look is %+v, %v", op.Look, err)
	}
}
