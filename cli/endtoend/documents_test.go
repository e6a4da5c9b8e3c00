package endtoend_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"docket/parsers/sample/pdfwrite"
)

func pages(texts ...string) string {
	var d pdfwrite.Document
	for _, text := range texts {
		d.Pages = append(d.Pages, pdfwrite.Page{Lines: []string{text}})
	}
	return string(d.Bytes())
}

func cells(sources ...string) string {
	return `{"nbformat":4,"cells":[{"cell_type":"code","source":"` + strings.Join(sources, `"},{"cell_type":"code","source":"`) + `"}]}`
}

func TestCitationsFollowParagraphsPagesAndCells(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		unit  string
		write func(...string) string
	}{"Terms #1.DOCX": {"para", clauses}, "quote.pdf": {"page", pages}, "model.ipynb": {"cell", cells}} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			w := newWorkspace(t, files{name: c.write("Scope of work", "Hosting costs 18,400 a year", "End")})
			cite := w.cite(name, c.unit+":2")
			w.json(0, "fresh", cite).has("evidence.0.freshness", "fresh", "evidence.0.text", "Hosting costs 18,400 a year")
			w.write(name, c.write("Cover", "Scope of work", "Hosting costs 18,400 a year", "End"))
			contains(t, w.json(0, "fresh", cite).has("evidence.0.freshness", "intact").field("evidence.0.now.cite"), "#"+c.unit+":3")
			w.write(name, c.write("Scope of work", "Hosting costs 19,150 a year", "End"))
			w.json(3, "fresh", cite).has("evidence.0.freshness", "stale", "evidence.0.now.text", "Hosting costs 19,150 a year")
			w.write(name, c.write("Scope of work", "End"))
			w.json(3, "fresh", cite).has("evidence.0.freshness", "gone")

			w.run(0, "stage", "-m", "Add a clause", w.put(name, c.write("Scope of work", "Fees", "End")))
			w.run(0, "send-back", "e1", "--reviewer", "rita", "-m", "No", "--comment", strings.ReplaceAll(name, "#", "%23")+"#"+c.unit+":2=Which fees?")
			w.json(0, "show", "e1").has("comments.0.locator", c.unit+":2")
		})
	}
}

func TestAFileThatCannotBeReadIsNamedAndCanBeApproved(t *testing.T) {
	t.Parallel()
	old := "\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + strings.Repeat("\x00", 600)
	for name, c := range map[string][2]string{
		"a.doc": {old, "a Word document in the old format"}, "a.PPT": {old, "saved as .pptx"}, "a.xls": {old, "an Excel workbook"},
		"a.docx": {clauses("Whole")[:400], "truncated"}, "a.pdf": {"<html>", "a web page"}, "a.ipynb": {cells("x")[:20], "its end is missing"},
		"a.png": {"\x89PNG\r\n\x1a\n\x00", "cut short"},
	} {
		w := newWorkspace(t, nil)
		_, _ = try(w.command("stage", "-m", "Add it", w.put(name, c[0]))) // A file that is broken is stored with a failed check.
		contains(t, w.json(0, "diff", "e1").has("files.0.format", "opaque", "files.0.unseen.len", "1").field("files.0.warning"), c[1])
		w.run(0, "approve", "e1", "--reviewer", "rita", "--override", "As it came")
		w.holds(files{name: c[0]})
	}
}

func TestACommandThatMeetsNoPDFDoesNotStartTheReader(t *testing.T) {
	t.Parallel()
	w, home := newWorkspace(t, files{"quote.pdf": pages("Prices"), "terms.docx": clauses("Scope")}), t.TempDir()
	for _, args := range [][]string{{"status"}, {"files"}, {"read", "terms.docx"}} {
		command := w.command(args...)
		command.Env = append(command.Env, "HOME="+home, "XDG_CACHE_HOME="+home, "LocalAppData="+home)
		if code, output := try(command); code != 0 {
			t.Fatal(output)
		}
	}
	w.check(filepath.WalkDir(home, func(path string, _ os.DirEntry, err error) error {
		if filepath.Base(path) == "pdfium" {
			t.Errorf("%s was made in the cache", path)
		}
		return err
	}))
}

func TestTheDemoHasAContractWithAPDFAsEvidence(t *testing.T) {
	t.Parallel()
	w := newFolder(t, nil)
	w.run(0, "demo", filepath.Base(w.dir), "-C", filepath.Dir(w.dir), "--no-tui")
	item := w.json(0, "show", "e4").has("files.0.format", "docx", "files.0.changes.0.flags.0", "tracked", "files.0.changes.3.flags.0", "untracked",
		"evidence.0.path", "hosting-quote.pdf", "evidence.0.locator", "page:2")
	contains(t, item.field("evidence.0.text"), "6,380")
}
