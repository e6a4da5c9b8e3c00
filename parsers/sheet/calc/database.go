package calc

import (
	"slices"
	"strings"

	"docket/parsers/sheet/formula"
)

func databases() family {
	ofField := func(f func(c *call, values []Value) Value) function {
		return valued("cec", func(c *call) Value { return f(c, c.selected()) }).with(remembered)
	}
	summary := func(which int) function {
		return ofField(func(c *call, values []Value) Value {
			values = append(values, Value{}) // An array cannot be empty.
			column := ofArray(&array{rows: len(values), cols: 1, stored: len(values), values: values})
			return number(c.summarize(which, []operand{column}, omission{}))
		})
	}
	return family{
		"DAVERAGE": summary(1),
		"DCOUNT":   summary(2),
		"DCOUNTA":  summary(3),
		"DMAX":     summary(4),
		"DMIN":     summary(5),
		"DPRODUCT": summary(6),
		"DSTDEV":   summary(7),
		"DSTDEVP":  summary(8),
		"DSUM":     summary(9),
		"DVAR":     summary(10),
		"DVARP":    summary(11),
		"DGET": ofField(func(c *call, values []Value) Value {
			values = slices.DeleteFunc(values, func(v Value) bool { return v.Kind == formula.Empty })
			c.require(len(values) > 0, errValue)
			c.require(len(values) == 1, errNum)
			return values[0]
		}),
	}
}

// field is the column of a list that has a heading, or -1.
func field(list *array, heading Value) int {
	return slices.IndexFunc(list.values[:list.cols], func(v Value) bool { return v.Kind != formula.Empty && identical(toText(v), toText(heading)) })
}

// A fieldTest is a criterion for one column of a list.
type fieldTest struct {
	criterion
	col int
}

// selected is one field of each row of a list that meets all the criteria in some row of a table of them.
func (c *call) selected() (values []Value) {
	list, wanted := c.matrix(0), c.args[1].Value
	col := field(list, wanted)
	if wanted.Kind == formula.Number {
		col = c.whole(wanted.Num) - 1
	}
	if col < 0 || col >= list.cols || list.rows < 2 {
		c.unsure("a field that the list does not have")
	}
	alternatives := c.fieldTests(list, c.matrix(2))
	for row := 1; row < list.stored; row++ {
		meets := func(tests []fieldTest) bool {
			c.spend(1 + len(tests))
			return !slices.ContainsFunc(tests, func(t fieldTest) bool { return !c.passes(&t.criterion, list.at(row, t.col)) })
		}
		if slices.ContainsFunc(alternatives, meets) {
			values = append(values, list.at(row, col))
		}
	}
	return values
}

func (c *call) fieldTests(list, criteria *array) (alternatives [][]fieldTest) {
	if criteria.stored < 2 {
		c.unsure("no criteria")
	}
	c.spend(len(criteria.values) * list.cols)
	for row := 1; row < criteria.stored; row++ {
		var tests []fieldTest
		for i := range criteria.cols {
			v := criteria.at(row, i)
			if v.Kind == formula.Empty {
				continue
			}
			t := fieldTest{c.criterion(v), field(list, criteria.at(0, i))}
			if t.col < 0 || t.want.Kind == formula.Error || t.regional || v == text("") || strings.HasSuffix(v.Str, "~") {
				c.unsure("a criterion that is not a test of a field")
			}
			// A text with no operator is what a value starts with.
			if t.bare && t.want.Kind == formula.Text {
				t.pattern = append(newWildcard(v.Str), anyRun)
			}
			tests = append(tests, t)
		}
		alternatives = append(alternatives, tests)
	}
	return alternatives
}
