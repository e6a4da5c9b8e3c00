package value_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"math/big"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"
	_ "time/tzdata"

	"docket/core/policy/value"
)

func parse(t *testing.T, text string) value.Value {
	t.Helper()
	v, err := value.Parse([]byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return v
}

func newYork(t *testing.T) *time.Location {
	t.Helper()
	zone, err := time.LoadLocation("America/New_York")
	if err != nil {
		t.Fatal(err)
	}
	return zone
}

func TestEqualValuesHaveOneSpelling(t *testing.T) {
	for want, spellings := range map[string][]string{
		`{"a":[1,null],"b":true}`: {"\ufeff { \"b\" : true,\n\"\\u0061\": [1.0, null] } "},
		`1500`:                    {`1.5e3`, `1500.00`},
		`0.1`:                     {`1e-1`},
		`9007199254740993`:        {`9007199254740993.0`}, // A float64 cannot hold it.
		`"é\n\"\u001b"`:           {`"\u00e9\u000a\"\u001B"`},
	} {
		for _, spelling := range spellings {
			if v := parse(t, spelling); string(value.JSON(v)) != want || !value.Equal(v, parse(t, want)) {
				t.Errorf("%s is written %s, want %s", spelling, value.JSON(v), want)
			}
		}
	}
}

func TestValuesOfDifferentKindsAreUnequalAndHaveNoOrder(t *testing.T) {
	all := parse(t, `[null, false, 0, "", "0", [], [0], {}, {"a":null}]`).(value.List)
	for i, a := range all {
		for j, b := range all {
			_, ordered := value.Compare(a, b)
			if value.Equal(a, b) != (i == j) || ordered && value.KindOf(a) != value.KindOf(b) {
				t.Errorf("%s and %s", value.JSON(a), value.JSON(b))
			}
		}
	}
}

func TestJSONThatTwoProgramsMayReadDifferentlyIsRefused(t *testing.T) {
	for text, cause := range map[string]string{
		`{"a":1,"\u0061":2}`: "given twice", "\"\xff\"": "not UTF-8", `1 2`: "not JSON", ``: "not JSON", `1e999999`: "limit of 400 digits",
		strings.Repeat("[", 300) + strings.Repeat("]", 300): "limit of 256 levels", strings.Repeat(" ", value.MaxBytes) + "1": "limit of 16 MiB",
	} {
		if _, err := value.Parse([]byte(text)); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%.40q gave %v", text, err)
		}
	}
}

func FuzzParseAgreesWithEncodingJSON(f *testing.F) {
	for _, seed := range []string{`{"a":[1,2.5e-3,"x\"\\",{}],"b":null}`, `"\ud83d\ude00\u2028"`, `[[],true]`} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		v, err := value.Parse([]byte(text))
		var given, written any
		if err != nil || json.Unmarshal([]byte(text), &given) != nil {
			return
		}
		if err := json.Unmarshal(value.JSON(v), &written); err != nil || !reflect.DeepEqual(given, written) {
			t.Errorf("%s is written %s: %v", text, value.JSON(v), err)
		}
	})
}

func TestHowStrictlyAValueIsFittedDependsOnItsOrigin(t *testing.T) {
	order := &value.Type{Kind: value.Record, Fields: map[string]*value.Type{
		"id": value.StringType, "count": {Kind: value.Number, Whole: true}, "size": {Kind: value.String, Optional: true, Choices: []string{"S", "M"}},
	}}
	for _, c := range []struct {
		origin     value.Origin
		text, want string
	}{
		{value.FromAgent, `{"id":"A","count":2,"other":1}`, `{"count":2,"id":"A","size":null}`},
		{value.FromAgent, `{"id":"A","count":"2"}`, `order.count should be a whole number, and is the text "2"`},
		{value.FromAgent, `{"id":7,"count":2}`, `order.id should be text, and is the number 7`},
		{value.FromAgent, `{"id":"A","count":2,"Count":9}`, `order.Count should be spelled count`},
		{value.FromAgent, `{"id":"A"}`, `order.count is missing`},
		{value.FromTool, `{"id":7,"count":"2"}`, `{"count":2,"id":"7","size":null}`},
		{value.FromTool, `{"id":7,"count":2.5}`, `order.count should be a whole number, and is the number 2.5`},
		{value.FromTool, `{"id":7,"count":2,"size":"XL"}`, `order.size should be one of S, M, and is the text "XL"`},
		{value.FromLedger, `{"id":"A","count":2}`, `order.size is missing`},
	} {
		fitted, err := value.Fitter{Origin: c.origin}.Fit(parse(t, c.text), order, "order")
		got := string(value.JSON(fitted))
		if err != nil {
			got = err.Error()
		}
		if got != c.want {
			t.Errorf("%s gave %s, want %s", c.text, got, c.want)
		}
	}
}

func TestOnlyArgumentsRememberWhichFieldsWereGiven(t *testing.T) {
	line := &value.Type{Kind: value.Record, Fields: map[string]*value.Type{"id": value.StringType, "note": {Kind: value.String, Optional: true}}}
	for origin, want := range map[value.Origin]string{value.FromAgent: "id more", value.FromHistory: "id more", value.FromTool: "id note"} {
		v, err := value.Fitter{Origin: origin}.Fit(parse(t, `{"id":"7","more":1}`), line, "line")
		if err != nil {
			t.Fatal(err)
		}
		record := v.(*value.Map)
		if got := strings.Join(slices.Sorted(maps.Keys(record.Given())), " "); got != want || record.Trimmed != (origin == value.FromTool) {
			t.Errorf("from %d, the fields are %s", origin, got)
		}
	}
}

func TestATimeIsGivenInThePolicysZoneAndADateKeepsItsDay(t *testing.T) {
	fitter, date := value.Fitter{Zone: newYork(t)}, &value.Type{Kind: value.TimeKind, DateOnly: true}
	for _, c := range []struct {
		text string
		as   *value.Type
		want string
	}{
		{"2025-03-31 14:00", value.TimeType, "2025-03-31T14:00:00-04:00"},
		{"2025-03-31T00:00:00Z", value.TimeType, "2025-03-30T20:00:00-04:00"},
		{"2025-03-31T00:00:00Z", date, "2025-03-31"},
		{"31/03/2025", date, "none"},
	} {
		if got, _ := fitter.Fit(c.text, c.as, "at"); value.Text(got) != c.want {
			t.Errorf("%s as %s is %s, want %s", c.text, c.as, value.Text(got), c.want)
		}
	}
}

func TestDatesMoveByWholeDaysWhenTheClocksChange(t *testing.T) {
	before, _ := value.ParseTime("2025-03-08", newYork(t))
	after, _ := before.Add(2 * value.Day)
	if later, _ := after.Sub(before); after.String() != "2025-03-10" || later != 2*value.Day {
		t.Errorf("two days on is %s, which is %s later", after, later)
	}
}

func TestALengthOfTimeIsReadAsItIsWritten(t *testing.T) {
	for text, want := range map[string]time.Duration{"0s": 0, "1m30s": 90 * time.Second, "1d12h": 36 * time.Hour, "-30d": -30 * value.Day} {
		if got, err := value.ParseDuration(text); got != want || err != nil || value.FormatDuration(want) != text {
			t.Errorf("%s is %s, and is written %s: %v", text, got, value.FormatDuration(want), err)
		}
	}
	for _, text := range []string{"", "5", "1.5d", "1d-1h", "999999d"} {
		if got, err := value.ParseDuration(text); err == nil {
			t.Errorf("%q is %s", text, got)
		}
	}
}

func ExampleText() {
	fmt.Println(value.Text(value.List{big.NewRat(1, 8), big.NewRat(2, 3), "as it is", nil, 36 * time.Hour}))
	// Output: 0.125, 0.67, as it is, none, 1d12h
}
