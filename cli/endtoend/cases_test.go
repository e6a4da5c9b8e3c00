//go:build unix

package endtoend_test

import (
	"archive/zip"
	"errors"
	"io"
	"os"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"
)

func bookWith(t *testing.T, fill func(*excelize.File) error, options ...excelize.Options) string {
	t.Helper()
	book := excelize.NewFile()
	var data strings.Builder
	if err := errors.Join(fill(book), book.Write(&data, options...)); err != nil {
		t.Fatal(err)
	}
	return data.String()
}

func bookOf(t *testing.T, value int, options ...excelize.Options) string {
	t.Helper()
	return bookWith(t, func(book *excelize.File) error { return book.SetCellValue("Sheet1", "A1", value) }, options...)
}

func TestAWorkbookNamedInCapitalsIsCitedAndSet(t *testing.T) {
	t.Parallel()
	w := newWorkspace(t, files{"Q3 #1 @é=.XLSX": bookOf(t, 1)})
	cite := w.json(0, "read", "Q3 #1 @é=.XLSX").field("records.0.cite")
	w.json(0, "stage", "-m", "Two", "--set", cite+"=2", "--cite", cite).
		has("files.0.format", "xlsx", "files.0.changes.0.locator", "Sheet1!A1", "evidence.0.text", "1")
}

func TestAWorkbookWithAPasswordSaysSoAndIsApprovedWithAReason(t *testing.T) {
	t.Parallel()
	locked := excelize.Options{Password: "secret"}
	w, after := newWorkspace(t, files{"book.xlsx": bookOf(t, 1, locked)}), bookOf(t, 2, locked)
	contains(t, w.run(3, "stage", "-m", "Locked", w.put("book.xlsx", after)), "did not finish", "password")
	w.run(3, "approve", "e1", "--reviewer", "rita")
	w.run(0, "approve", "e1", "--reviewer", "rita", "--override", "I opened it in Excel")
	w.holds(files{"book.xlsx": after})
}

func TestRedactionReachesLabelsLinksAndNotes(t *testing.T) {
	t.Parallel()
	const address = marker + "@example.com"
	var document strings.Builder
	archive := zip.NewWriter(&document)
	for name, content := range map[string]string{
		"[Content_Types].xml": `<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types"/>`,
		"_rels/.rels": `<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships"><Relationship Id="r1" Target="word/document.xml" ` +
			`Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/officeDocument"/></Relationships>`,
		"word/document.xml": `<w:document xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"><w:body><w:p><w:r><w:t>Ask</w:t></w:r>` +
			`<w:ins w:id="1" w:author="` + address + `"><w:r><w:t>` + address + `</w:t></w:r></w:ins></w:p></w:body></w:document>`,
	} {
		part, err := archive.Create(name)
		if err == nil {
			_, err = io.WriteString(part, content)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	if err := archive.Close(); err != nil {
		t.Fatal(err)
	}
	content := files{
		"tracked.docx": document.String(),
		"link.xlsx":    bookWith(t, func(b *excelize.File) error { return b.SetCellHyperLink("Sheet1", "A1", "mailto:"+address, "External") }),
		"note.xlsx": bookWith(t, func(b *excelize.File) error {
			return b.AddComment("Sheet1", excelize.Comment{Cell: "A1", Author: "Ann", Text: "Ring +44 20 7946 0000"})
		}),
		"meta.ipynb": `{"nbformat":4,"nbformat_minor":4,"metadata":{"authors":["` + address + `"]},"cells":[]}`,
	}
	w := newWorkspace(t, content)
	w.write("plain.xlsx", bookWith(t, func(b *excelize.File) error {
		return b.SetAppProps(&excelize.AppProperties{AppVersion: "0900.0100.01"})
	}))
	w.write("docket.toml", "[read]\nredact = [\"email\", \"phone\", \"card\"]\n")
	for name := range content {
		w.run(3, "read", name, "--native", "--out", "-")
		answers := w.run(0, "read", name, "--json") + w.run(0, "stage", "-m", "Remove", "--delete", w.cite(name, ""), "--json")
		if strings.Contains(answers, marker) || strings.Contains(answers, "7946 0000") {
			t.Errorf("%s gave %s", name, answers)
		}
	}
	w.run(0, "read", "plain.xlsx", "--native", "--out", "-")
}

func TestARoomIsPagedByCursorOverMCP(t *testing.T) {
	t.Parallel()
	w := newWorkspace(t, files{})
	for _, text := range []string{"one", "two", "three"} {
		w.run(0, "room", "send", "plan", text, "--as", "ann")
	}
	c := w.mcp("bob")
	c.call(false, "room_read", `{"room":"plan","since":0,"limit":1}`).has("next", "1")
	c.call(false, "room_read", `{"room":"plan","cursor":"1","limit":1}`).has("messages.0.text", "two", "seen", "2")
}

func TestARenameOfCaseAloneSaysHowWhereTheDiskIgnoresCase(t *testing.T) {
	t.Parallel()
	w := newWorkspace(t, files{"notes.txt": "one\n"})
	if w.read("Notes.txt") == "absent" {
		w.check(os.Link(w.path("notes.txt"), w.path("Notes.txt"))) // Both names now lead to one file, as on such a disk.
	}
	contains(t, w.run(1, "stage", "-m", "Capital", "--move", w.cite("notes.txt", "")+"=Notes.txt"), "Move it to a third name")
}

func TestAnEditsChangesArePagedOnTheCommandLine(t *testing.T) {
	t.Parallel()
	w := newWorkspace(t, nil)
	first := w.json(0, "stage", "-m", "Long", w.put("a.csv", "n\n"+strings.Repeat("a row of some length\n", 500)))
	w.json(0, "show", "e1", "--cursor", first.field("next")).has("files.0.changes.len", first.field("files.0.omitted"), "next", "absent")
}
