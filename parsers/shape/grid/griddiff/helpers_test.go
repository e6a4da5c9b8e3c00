package griddiff_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"docket/parsers/doc"
	"docket/parsers/format/csv"
	"docket/parsers/format/xlsx"
	"docket/parsers/format/xlsx/xlsxtest"
	"docket/parsers/ooxml/ooxmltest"
	"docket/parsers/shape/grid"
	"docket/parsers/shape/grid/griddiff"
)

func parse(t testing.TB, data []byte) *grid.Book {
	t.Helper()
	book, err := xlsx.Parse(data)
	if err != nil {
		t.Fatal(err)
	}
	return book
}

func compare(t testing.TB, before, after ooxmltest.Parts) *griddiff.Diff {
	t.Helper()
	return griddiff.Compare(parse(t, before.Zip(t)), parse(t, after.Zip(t)))
}

func compareCSV(t testing.TB, before, after string) *griddiff.Diff {
	t.Helper()
	var books [2]*grid.Book
	for side, text := range [2]string{before, after} {
		var err error
		if books[side], err = csv.Parse([]byte(text), ""); err != nil {
			t.Fatal(err)
		}
	}
	return griddiff.Compare(books[griddiff.Old], books[griddiff.New])
}

// one is a workbook with one sheet, S.
func one(cells string) ooxmltest.Parts { return xlsxtest.Book("S", cells) }

// with adds XML after the cells of the first sheet.
func with(t testing.TB, p ooxmltest.Parts, xml string) ooxmltest.Parts {
	t.Helper()
	return p.Replace(t, xlsxtest.Sheet1, "</worksheet>", xml+"</worksheet>")
}

// changes lists all but the traces of saving.
func changes(d doc.Comparison) []doc.Change {
	return slices.DeleteFunc(slices.AppendSeq(d.Notes(), d.Changes()), func(c doc.Change) bool { return c.What == doc.WhatSaving })
}

// expect checks every change, each spelled "op what locator: before → after [flags]".
func expect(t testing.TB, d doc.Comparison, want ...string) {
	t.Helper()
	var got []string
	for _, c := range changes(d) {
		line := fmt.Sprintf("%s %s %s: %s → %s", c.Op, c.What, c.Locator, c.Before, c.After)
		if len(c.Flags) > 0 {
			line += fmt.Sprint(" ", c.Flags)
		}
		got = append(got, strings.Join(strings.Fields(line), " "))
		if len(c.Flags) > 0 && !strings.HasSuffix(c.Detail, ".") {
			t.Errorf("%s has no sentence: %q", line, c.Detail)
		}
	}
	if !slices.Equal(got, want) {
		t.Errorf("the changes are\n\t%s\nand should be\n\t%s", strings.Join(got, "\n\t"), strings.Join(want, "\n\t"))
	}
}

// lines joins what a function gives for each number from one to another.
func lines(from, to int, line func(n int) string) string {
	var b strings.Builder
	for n := from; n <= to; n++ {
		b.WriteString(line(n) + "\n")
	}
	return b.String()
}
