package read_test

import (
	"bytes"
	"fmt"
	"strings"
	"testing"

	"docket/core/coretest"
	"docket/parsers/format/xlsx/xlsxtest"
)

func TestATableHasEveryCellOnceAndTheDigitsThatItDoesNotShow(t *testing.T) {
	var csv strings.Builder
	for i := range 3000 {
		fmt.Fprintf(&csv, "row %d,,%[1]d.25\n%s", i, strings.Repeat("\n", 70-70*min(1, i%1000)))
	}
	w := coretest.New(t, "a.csv", csv.String(), "m.xlsx", string(xlsxtest.Book("S", "{percent}0.12345|{percent}0.5|{date}46053").Zip(t)))
	lines, pages, seen := strings.Split(csv.String(), "\n"), 0, 0
	for cursor := ""; pages == 0 || cursor != ""; pages++ {
		table, err := w.Agent("ann").Files.ReadTable("a.csv", 0, cursor)
		if err != nil {
			t.Fatal(err)
		}
		for i, row := range table.Rows {
			if seen++; strings.Join(row, ",") != lines[table.FirstRow-1+i] {
				t.Fatalf("row %d is %q", table.FirstRow+i, row)
			}
		}
		cursor = table.Next
	}
	if seen != 3000 || pages < 3 {
		t.Errorf("%d rows in %d pages", seen, pages)
	}
	if table, err := w.Agent("ann").Files.ReadTable("m.xlsx", 0, ""); err != nil || fmt.Sprint(table.Raw) != "map[A1:0.12345]" {
		t.Errorf("%+v, %v", table, err)
	}
}

func TestTheBytesOfOneVersionComeInPages(t *testing.T) {
	content := strings.Repeat("0123456789", 6000)
	w := coretest.New(t, "a.txt", content)
	var got []byte
	for cursor := ""; got == nil || cursor != ""; {
		page, err := w.Agent("ann").Files.ReadBytes("a.txt", 0, cursor)
		if err != nil || page.Offset != len(got) || len(page.Content) > 27_000 {
			t.Fatalf("at %d: %v", len(got), err)
		}
		got, cursor = append(got, page.Content...), page.Next
		w.Write("a.txt", "changed meanwhile")
	}
	if !bytes.Equal(got, []byte(content)) {
		t.Errorf("got %d bytes", len(got))
	}
}
