package withhold

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"docket/core/config"
	"docket/parsers"

	"github.com/xuri/excelize/v2"
)

func everything() Policy {
	return Policy{Read: config.Read{Deny: []config.Glob{"hr"}, Withhold: []string{config.Hidden, config.Metadata, config.Embedded}, Redact: []string{config.Email, config.Card}}}
}

// workbook has a total and a formula in row 1, a secret in the hidden row 2, and whatever more is done to it.
func workbook(t *testing.T, total int, secret string, more func(*excelize.File) error) (*parsers.File, []byte) {
	t.Helper()
	book := excelize.NewFile()
	err := errors.Join(book.SetCellValue("Sheet1", "A1", total), book.SetCellFormula("Sheet1", "B1", "A2"),
		book.SetCellStr("Sheet1", "A2", secret), book.SetRowVisible("Sheet1", 2, false))
	if more != nil {
		err = errors.Join(err, more(book))
	}
	data, writeErr := book.WriteToBuffer()
	if err = errors.Join(err, writeErr); err != nil {
		t.Fatal(err)
	}
	return parsers.Parse("book.xlsx", data.Bytes(), parsers.Options{}), data.Bytes()
}

func text(name, content string) *parsers.File {
	return parsers.Parse(name, []byte(content), parsers.Options{})
}

func TestTheZeroPolicyHidesNothing(t *testing.T) {
	book, data := workbook(t, 1, "ann@example.com", nil)
	if p := (Policy{}); p.Active() || p.ListsAsDenied("hr/pay.txt") || p.File(book) != book || len(p.Inspect(book, data)) > 0 {
		t.Error("it hides something")
	}
}

func TestInspectNamesTheKindsThatAFileHolds(t *testing.T) {
	for _, c := range [][3]string{
		{"a.txt", "plain", ""}, {"a.csv", "to\nann@example.com", "email addresses"},
		{"a.xlsx", "PK\x03\x04\x00 it does not open", "hidden content, metadata, embedded files, email addresses, card numbers"},
	} {
		if got := Words(everything().Inspect(text(c[0], c[1]), []byte(c[1]))); got != c[2] {
			t.Errorf("%s holds %q, want %q", c[0], got, c[2])
		}
	}
	// No record shows a link's target.
	book, data := workbook(t, 1, "secret", func(f *excelize.File) error {
		return f.SetCellHyperLink("Sheet1", "A1", "mailto:ann@example.com", "External")
	})
	if got, want := Words(everything().Inspect(book, data)), "hidden content, metadata, email addresses"; got != want {
		t.Errorf("the workbook holds %q, want %q", got, want)
	}
}

func TestAFileIsReadWithoutWhatIsWithheld(t *testing.T) {
	book, _ := workbook(t, 10, "secret", func(f *excelize.File) error {
		_, err := f.NewSheet("Secret pay")
		return errors.Join(err, f.SetSheetVisible("Secret pay", false), f.SetCellStr("Sheet1", "C1", "ask ann@example.com"))
	})
	p := everything()
	p.NoResults = true
	all, err := p.File(book).Select("")
	var got []string
	for r := range all.Records {
		got = append(got, r.Text+r.Formula)
	}
	if want := []string{"10", Mark + "=A2", "ask [email]"}; err != nil || !slices.Equal(got, want) {
		t.Errorf("got %q, want %q: %v", got, want, err)
	}
	// The error for a missing place lists the sheets.
	if _, err := book.Select("Nowhere!A1"); !strings.Contains(fmt.Sprint(err), "Secret pay") || !p.HidesAccountOf(err) || (Policy{}).HidesAccountOf(err) {
		t.Errorf("the error %q is not hidden by just this policy", err)
	}
}

func TestADiffListsOnlyWhatAnAgentCouldReadAndCountsTheRest(t *testing.T) {
	oldBook, _ := workbook(t, 10, "old secret", nil)
	newBook, _ := workbook(t, 12, "new secret", nil)
	for _, c := range []struct {
		before, after *parsers.File
		kind, want    string
		counted       bool
	}{
		{oldBook, newBook, config.Hidden, "Sheet1!A1 10 12;", true},
		{text("a.txt", "ask ann@example.com\n"), text("a.txt", "tell ann@example.com\n"), config.Email, "L1 ask [email] tell [email];", false},
		{text("hr/a.txt", "old secret\n"), text("hr/a.txt", "new secret\n"), Denied, "", true},
	} {
		diff, got := everything().Diff(parsers.Compare(c.before, c.after, false, parsers.Options{}), []string{c.kind}), ""
		for change := range diff.Changes() {
			got += fmt.Sprintf("%s %s %s;", change.Locator, change.Before, change.After)
			if all := fmt.Sprint(change); strings.Contains(all, "secret") || strings.Contains(all, "@") {
				t.Errorf("%s: a change is %s", c.kind, all)
			}
		}
		if got != c.want || len(diff.Unseen()) > 0 != c.counted {
			t.Errorf("%s: got %q and %v, want %q", c.kind, got, diff.Unseen(), c.want)
		}
	}
}
