package parsers_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"docket/parsers"
	"docket/parsers/doc"
	"docket/parsers/format/xlsx/xlsxtest"
	"docket/parsers/sample/pptxwrite"
)

func parse(name, content string) *parsers.File {
	return parsers.Parse(name, []byte(content), parsers.Options{})
}

func compare(before, after *parsers.File) *parsers.Diff {
	return parsers.Compare(before, after, false, parsers.Options{})
}

func TestTheExtensionPicksTheFormatAndAnyOtherIsText(t *testing.T) {
	book, slides := string(xlsxtest.Book("S", "1").Zip(t)), string(pptxwrite.Deck{Slides: []pptxwrite.Slide{{Title: "One"}}}.Bytes())
	for _, c := range []struct {
		name, content, format string
		editable              bool
	}{
		{"A.XLSX", book, "xlsx", true}, {"a.xlam", book, "xlsm", true}, {"a.ppsx", slides, "pptx", true},
		{"a.csv", "a,b", "csv", true}, {"a.tsv", "a\tb", "tsv", true}, {"Makefile", "all:", "text", true},
		{"a.ipynb", `{"nbformat":4,"cells":[]}`, "ipynb", true},
	} {
		if file := parse(c.name, c.content); file.Format != c.format {
			t.Errorf("%s is read as %s: %v", c.name, file.Format, file.Problem)
		}
		if editable := len(parsers.EditorOf(c.name, parsers.Options{}).Does()) > 0; editable != c.editable {
			t.Errorf("%s: editable is %v", c.name, editable)
		}
	}
}

func TestAFileIsBrokenOnlyIfItIsNotWhatItsNameSays(t *testing.T) {
	const png = "\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR\x00"
	for name, broken := range map[string]bool{"a.csv": true, "a.xlsx": true, "a.bin": false} {
		if file := parse(name, png); file.Format != parsers.Opaque || file.Broken() != broken || !strings.Contains(file.Problem.Error(), "PNG") {
			t.Errorf("%s: %s, broken %v: %v", name, file.Format, file.Broken(), file.Problem)
		}
	}
}

func TestAFilePastTheLimitIsNotRead(t *testing.T) {
	file, err := parsers.Load("a.txt", doc.MaxFileBytes+1, parsers.Options{}, func() ([]byte, error) { return nil, errors.New("it was read") })
	if err != nil || !errors.Is(file.Problem, doc.ErrLimit) || file.Broken() {
		t.Errorf("got %+v, %v", file, err)
	}
}

func TestFilesThatDifferNeverCompareAsTheSame(t *testing.T) {
	for name, d := range map[string]*parsers.Diff{
		"opaque":         compare(parse("a.bin", "\x00\x01"), parse("a.bin", "\x00\x02")),
		"one is broken":  compare(parse("a.xlsx", string(xlsxtest.Book("S", "1").Zip(t))), parse("a.xlsx", "x")),
		"two shapes":     compare(parse("a.txt", "a,b"), parse("a.csv", "a,b")),
		"empty, added":   compare(nil, parse("a.csv", "")),
		"empty, removed": compare(parse("a.txt", ""), nil),
	} {
		if d.Stat().Total()+len(d.Unseen()) == 0 {
			t.Errorf("%s: nothing is reported", name)
		}
		if _, fate := d.Follow(""); fate == doc.Kept && d.Content == nil {
			t.Errorf("%s: content that was not compared counts as kept", name)
		}
	}
}

func TestFormatsOfOneShapeAreCompared(t *testing.T) {
	d := compare(parse("a.csv", "a,b\n1,2\n"), parse("a.tsv", "a\tb\n1\t3\n"))
	if !slices.ContainsFunc(slices.Collect(d.Changes()), func(c doc.Change) bool { return c.Locator == "B2" && c.After == "3" }) {
		t.Errorf("got %v: %s", slices.Collect(d.Changes()), d.Warning)
	}
}

// A type is part of a state's id, so none of these may change.
func TestTheTypeComesFromTheNameAndThenFromTheFirstBytes(t *testing.T) {
	for _, c := range [][3]string{
		{"a.xlsx", "", "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"}, {"a.CSV", "\x00", "text/csv"},
		{"a.yml", "", "application/yaml"}, {"a.doc", "", "application/msword"}, {"a.xltx", "PK\x03\x04", "application/zip"},
		{"a.png", "GIF89a", "image/gif"}, {"a", "words", "text/plain"}, {"a", "\xff\xfea\x00", "text/plain"}, {"a", "a\x00", "application/octet-stream"},
	} {
		if got := parsers.MIME(c[0], []byte(c[1])); got != c[2] {
			t.Errorf("%s that starts %q is %s, not %s", c[0], c[1], got, c[2])
		}
	}
}

func TestOneNameThatGivesAFormatServesForBoth(t *testing.T) {
	if before, after := parsers.PairNames("b.xlsx.bak", "b.xlsx"); before != "b.xlsx" || after != "b.xlsx" {
		t.Errorf("got %s and %s", before, after)
	}
}

func TestAnExcerptPutsARowOnALineAndEndsBetweenCharacters(t *testing.T) {
	file := parse("a.csv", "a,b\né,d\n")
	all, _ := file.Select("")
	if text, more := file.Excerpt(all, 100); text != "a | b\né | d" || more {
		t.Errorf("got %q, %v", text, more)
	}
	if text, more := file.Excerpt(all, 7); text != "a | b\n" || !more {
		t.Errorf("got %q, %v", text, more)
	}
}

func TestAWindowStartsAtTheLineThatDiffers(t *testing.T) {
	if before, after := parsers.Window("same\nrent 100 a month", "same\nrent 900", 8); before != "…rent 100…" || after != "…rent 900" {
		t.Errorf("got %q and %q", before, after)
	}
}
