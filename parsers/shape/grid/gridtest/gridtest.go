// Package gridtest makes small books for tests.
package gridtest

import (
	"testing"

	"docket/parsers/format/xlsx"
	"docket/parsers/format/xlsx/xlsxtest"
	"docket/parsers/shape/grid"
)

// Book takes each sheet's name and then its cells, in the notation of xlsxtest.Book.
func Book(t testing.TB, namesAndCells ...string) *grid.Book {
	t.Helper()
	book, err := xlsx.Parse(xlsxtest.Book(namesAndCells...).Zip(t))
	if err != nil {
		t.Fatal(err)
	}
	return book
}
