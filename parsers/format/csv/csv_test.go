package csv

import (
	standard "encoding/csv"
	"errors"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"docket/parsers/charset"
	"docket/parsers/doc"
	"docket/parsers/shape/grid"
	"docket/testdata/corpus"
)

// cells spells a file's rows, with " / " between them.
func cells(book *grid.Book) string {
	var rows []string
	for row := range book.Sheets[0].Height() {
		rows = append(rows, book.Sheets[0].LineText(grid.Rows, row))
	}
	return strings.Join(rows, " / ")
}

func mustParse(t testing.TB, text string) *grid.Book {
	t.Helper()
	book, err := Parse([]byte(text), "")
	if err != nil {
		t.Fatal(err)
	}
	return book
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	for text, want := range map[string]string{
		"a,b\n1,2\n":             "a | b / 1 | 2",
		"\ufeffa;b\r\n1,5;2\r\n": "a | b / 1,5 | 2",
		"a\tb\r1, or so\t2":      "a | b / 1, or so | 2",
		"a|b\n1|2\n":             "a | b / 1 | 2",
		"sep=;\na,x;b\n":         "a,x | b",
		"Rates, third quarter\n\na;b\n1;2\n3;4\n": "Rates, third quarter /  / a | b / 1 | 2 / 3 | 4",
		"a,\"b,\"\"c\"\"\r\nd\"\n":                "a | b,\"c\"\nd",
		"5\" nail,\"Big\" Jim\n":                  "5\" nail | \"Big\" Jim",
		"a, \"b, c\", d\n":                        "a | b, c |  d",
		"caf\xe9,b\n":                             "caf‹xE9› | b",
		"\xff\xfea\x00,\x00b\x00":                 "a | b",
		"":                                        "",
	} {
		if got := cells(mustParse(t, text)); got != want {
			t.Errorf("%q reads as %q, not %q", text, got, want)
		}
	}
}

func TestADoubtfulReadingIsSaid(t *testing.T) {
	for text, want := range map[string]string{"a;b\tc\n1;2\t3\n": "it was read with", "a,\"b\n1,2\n": "never closed", "a,b\n1,2\n": "", "a;b\n1,5;2,5\n": ""} {
		if doubt := mustParse(t, text).Dialect.Doubt; !strings.Contains(doubt, want) || want == "" && doubt != "" {
			t.Errorf("%q: the doubt is %q", text, doubt)
		}
	}
}

func TestFiguresAsPeopleWriteThem(t *testing.T) {
	for _, text := range []string{"a;6\u00a0130,5", "a;6.130,5", "a,\"6,130.5\"", "a;6'130.5"} {
		book := mustParse(t, text)
		if x, ok := book.Figure(book.Sheets[0].Value(book.Sheets[0].At(0, 1))); !ok || x != 6130.5 {
			t.Errorf("%q holds %v", text, x)
		}
	}
}

func TestLimits(t *testing.T) {
	for want, text := range map[string]string{"65535 columns": strings.Repeat("a,", 70_000), "20 million cells": strings.Repeat(",,,,,,,,,\n", 2_000_001)} {
		if _, err := Parse([]byte(text), ""); !errors.Is(err, doc.ErrLimit) || !strings.Contains(err.Error(), want) {
			t.Errorf("want a limit of %s, got %v", want, err)
		}
	}
}

func TestEveryFactOfTheCorpusIsInACell(t *testing.T) {
	for _, entry := range corpus.Expected(t, "csv") {
		named := map[string]charset.Name{"csv/latin1.csv": "windows-1252", "csv/shift-jis.csv": "shift_jis"}[entry.File]
		book, err := Parse(corpus.Read(t, entry.File), named)
		if err != nil {
			t.Fatal(err)
		}
		selection, err := book.Select("")
		if err != nil {
			t.Fatal(err)
		}
		for _, fact := range entry.Facts {
			found := false
			for record := range selection.Records {
				found = found || strings.Contains(record.Text, fact.Text)
			}
			if !found {
				t.Errorf("no cell of %s has %q", entry.File, fact.Text)
			}
		}
	}
}

// FuzzReader holds the reader to encoding/csv, on whatever that accepts.
func FuzzReader(f *testing.F) {
	f.Add("a,\"b,\"\"\n\"\r\n\n1,,2")
	f.Fuzz(func(t *testing.T, text string) {
		var got [][]string
		var row []string
		for r := (reader{text: text, separator: ','}); r.more(); {
			field := r.next()
			row = append(row, string(field.text))
			if field.last {
				if len(row) > 1 || field.quoted || row[0] != "" {
					got = append(got, row)
				}
				row = nil
			}
		}
		oracle := standard.NewReader(strings.NewReader(text))
		oracle.FieldsPerRecord = -1
		want, err := oracle.ReadAll()
		loneCR := strings.Count(text, "\r") != strings.Count(text, "\r\n")
		if err == nil && !loneCR && utf8.ValidString(text) && !slices.EqualFunc(got, want, slices.Equal) {
			t.Errorf("the reader gives %q, and encoding/csv %q", got, want)
		}
	})
}
