package parsers_test

import (
	"testing"

	"docket/parsers/format/xlsx/xlsxtest"
)

func TestAnEntryIsTypedAsInExcel(t *testing.T) {
	book := parse("a.xlsx", string(xlsxtest.Book("S", "{percent}0.07|{date}46053|=A1*2|word").Zip(t)))
	for _, c := range [][4]string{
		{"S!A1", "7%", "8.5", "0.085"}, {"S!B1", "2026-01-31", "2026-02-01", `{"date":"2026-02-01"}`}, {"S!C1", "=A1*2", " =A1*3", `{"formula":"=A1*3"}`},
		{"S!D1", "word", "-1,200.5", "-1200.5"}, {"S!D1", "word", "'12", `{"text":"12"}`}, {"S!D1", "word", "007", `{"text":"007"}`},
		{"S!E9", "", "12%", "0.12"}, {"S!E9", "", "true", "true"}, {"S!D1", "word", "", "null"},
	} {
		if entry, err := book.EntryAt(c[0]); err != nil || entry.Text != c[1] || string(entry.Value(c[2])) != c[3] {
			t.Errorf("%s is %q, and %q there is %s: %v", c[0], entry.Text, c[2], entry.Value(c[2]), err)
		}
	}
	if entry, _ := parse("a.csv", "a,1.50").EntryAt("B1"); entry.Text != "1.50" || string(entry.Value("2.50")) != `{"text":"2.50"}` {
		t.Errorf("a CSV file's cell is %+v", entry)
	}
	if _, err := book.EntryAt("S!A1:B1"); err == nil {
		t.Error("a range is an entry")
	}
}
