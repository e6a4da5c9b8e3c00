package griddiff

import (
	"fmt"
	"slices"
	"strings"

	"docket/parsers/shape/grid"
	"docket/parsers/sheet/formula"
)

func sentences(all ...string) string {
	return strings.Join(slices.DeleteFunc(all, func(s string) bool { return s == "" }), " ")
}

func linesName(direction, first, last int) string {
	name := func(i int) string {
		if direction == grid.Rows {
			return fmt.Sprint(i + 1)
		}
		return formula.Column(i)
	}
	if first == last {
		return lineNouns[direction] + " " + name(first)
	}
	return lineNouns[direction] + "s " + name(first) + " to " + name(last)
}

var lineNouns = [2]string{WhatRow, WhatColumn}
