package endtoend_test

import (
	"archive/zip"
	"bytes"
	"encoding/csv"
	"html"
	"io"
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"docket/core"
	"docket/core/audit/sealed"
	"docket/core/item"
	"docket/core/stored"
)

// entries unpacks a zip.
func (w *workspace) entries(name string) files {
	w.t.Helper()
	archive, err := zip.OpenReader(w.path(name))
	w.check(err)
	defer archive.Close()
	all := files{}
	for _, f := range archive.File {
		reader, err := f.Open()
		w.check(err)
		data, err := io.ReadAll(reader)
		w.check(err)
		all[f.Name] = string(data)
	}
	return all
}

// exported has e1 approved over stale evidence, and packed in ../e1.zip.
func exported(t *testing.T) *workspace {
	t.Helper()
	w := newWorkspace(t, files{"costs.csv": "Item,Price\nHosting,100\n", "quote.txt": "Hosting is 120\n", "old.txt": "moving\n"})
	w.run(0, "stage", "-m", "New price", w.put("costs.csv", "Item,Price\nHosting,120\nDesks,777\n"), "--move", w.cite("old.txt", "")+"=new.txt", "--cite", w.cite("quote.txt", "L1"))
	w.write("quote.txt", "Hosting is 125\n")
	w.run(0, "approve", "e1", "--override", "Close enough", "--reviewer", "rita")
	w.write("quote.txt", "Hosting is 130\n")
	w.run(0, "export", "e1", "--out", "../e1.zip", "--reviewer", "rita")
	return w
}

func TestAnExportHoldsTheFilesTheSourcesAndTheRecord(t *testing.T) {
	t.Parallel()
	w := exported(t)
	all := w.entries("../e1.zip")
	record := answer{t, all["record.json"]}.has("item.submission.reviewer", "rita", "item.submission.evidence.0.freshness", "stale", "evidence_at_staging.0.freshness", "fresh")
	for name, want := range (files{
		"before/costs.csv": "Item,Price\nHosting,100\n", "after/costs.csv": w.read("costs.csv"), "before/old.txt": "moving\n", "after/new.txt": "moving\n",
		record.field("enclosed.4.entry"): "Hosting is 120\n",
	}) {
		if all[name] != want {
			t.Errorf("%s holds %q", name, all[name])
		}
	}
	contains(t, all["report.html"], "Approved by rita", "Close enough", "<del>100</del> <b>120</b>", "Hosting · Price", "moved from old.txt",
		"<ins>125</ins>", "<ins>130</ins>", "Not found in the cited sources: </b>777", record.field("item.submission.submitted_state"))

	hash := w.json(0, "-C", "..", "verify", "e1.zip").has("ok", "true", "status", "approved", "reviewer", "rita").field("hash")
	contains(t, w.run(0, "log", "e1"), hash)
}

func TestExportReplacesNothingButAnExport(t *testing.T) {
	t.Parallel()
	w := exported(t)
	w.write("../notes.txt", "mine")
	for _, out := range []string{"costs.csv", "../notes.txt", "..", ".docket/x.zip"} {
		w.json(1, "export", "e1", "--out", out).has("error.code", "bad-path")
	}
	contains(t, w.run(1, "export", "e1", "--out", "../nowhere/e1.zip"), "nowhere")
	w.holds(files{"../notes.txt": "mine"})
	w.run(0, "export", "e1", "--out", "../e1.zip")
	w.run(2, "export", "e1")
	w.json(1, "export", "e9", "--out", "e9.zip").has("error.code", "not-found")
	w.json(1, "verify", "../notes.txt").has("error.code", "invalid")
	w.noLeftovers()
}

func TestAnyChangedByteFailsAnExport(t *testing.T) {
	t.Parallel()
	w := exported(t)
	sound := []byte(w.read("../e1.zip"))
	passes := func(data []byte) bool {
		archive, err := sealed.Open(bytes.NewReader(data), int64(len(data)))
		return err == nil && len(archive.Problems) == 0
	}
	if !passes(sound) || passes(append(bytes.Clone(sound), 0)) || passes(sound[:len(sound)-1]) || passes(nil) {
		t.Fatal("only the zip as it was made should pass")
	}
	// Every byte of the directory at its end, and a sample of the rest.
	for at := range sound {
		if data := bytes.Clone(sound); at%13 == 0 || at > len(sound)-800 {
			if data[at] ^= 1 << (at % 8); passes(data) {
				t.Fatalf("a change to byte %d of %d passed", at, len(sound))
			}
		}
	}
	sound[200] ^= 1
	w.write("../e1.zip", string(sound))
	w.json(1, "verify", "../e1.zip").has("ok", "false", "error.code", "damaged", "findings.0.message", "report.html is damaged")
}

func TestAnExportThatIsPackedAgainMustStillAddUp(t *testing.T) {
	t.Parallel()
	w := exported(t)
	for _, c := range []struct {
		entry, old, next string
		seal             bool
		want             string
	}{
		{"report.html", "", "", false, "the seal is broken"},
		{"report.html", "rita", "rosa", false, "report.html has been changed"},
		{"extra.txt", "", "x", false, "extra.txt has been added"},
		{"after/costs.csv", "120", "999", true, "after/costs.csv is not version"},
		{"record.json", `"text": "Hosting is 120"`, `"text": "Hosting is 999"`, true, "quotation of L1 in quote.txt"},
		{"record.json", `"reviewer": "rita"`, `"reviewer": "rosa"`, true, "an approval that its events do not"},
		{"record.json", `"item": {`, `"other": {`, true, "not the record of an edit"},
		{"record.json", `"format": 1`, `"format": 2`, true, "newer Docket"},
	} {
		all, path := w.entries("../e1.zip"), w.path("../forged.zip")
		all[c.entry] = strings.Replace(all[c.entry], c.old, c.next, 1)
		var out bytes.Buffer
		plain, resealed := zip.NewWriter(&out), sealed.NewWriter(&out, time.Now())
		for _, name := range slices.Sorted(maps.Keys(all)) {
			write := func(entry io.Writer) error {
				_, err := io.WriteString(entry, all[name])
				return err
			}
			if !c.seal {
				entry, err := plain.Create(name)
				w.check(err)
				w.check(write(entry))
			} else if name != sealed.Checksums {
				w.check(resealed.Add(name, write))
			}
		}
		if c.seal {
			_, err := resealed.Close()
			w.check(err)
		} else {
			w.check(plain.Close())
		}
		w.check(os.WriteFile(path, out.Bytes(), 0o666))
		contains(t, w.run(1, "verify", path), c.want)
	}
}

func TestUsersTextStaysTextInTheReportAndTheCSV(t *testing.T) {
	t.Parallel()
	const tag = `"'><script src=//x>&lt;`
	hostile, name := tag+"\u202e\x1b[2J\xff", "it's & #1 %20"
	w := newWorkspace(t, files{name + ".txt": hostile + "\n", "a.csv": "x,y\n1,2\n"})
	as := []string{"--as", "@" + tag, "--task", "=1+1;-" + tag}
	w.run(0, append(as, "stage", "-m", "+"+hostile, w.put(name+".txt", hostile+" more\n"), w.put("a.csv", "x,y\n1,2\n<script>,<img src=x>\n"), "--cite", w.cite(name+".txt", "L1"))...)
	w.run(0, "send-back", "e1", "-m", hostile, "--comment", "a.csv#A3="+hostile, "--reviewer", tag)
	w.run(0, "export", "e1", "--out", "../e1.zip", "--reviewer", tag)
	w.run(0, "verify", "../e1.zip")
	page := w.entries("../e1.zip")["report.html"]
	contains(t, page, "&lt;script src=//x&gt;&amp;lt;", `href="after/it%27s%20&amp;%20%231%20%2520.txt"`, "default-src 'none'")
	if found := regexp.MustCompile(`<script|<img|<link|url\(|https?:|[\x1b\x{202e}]`).FindString(page); found != "" || !utf8.ValidString(page) {
		t.Fatalf("the report has %q, or is not UTF-8", found)
	}

	for _, args := range [][]string{{"audit", "--csv"}, append(as, "audit", "--csv")} {
		text := w.run(0, args...)
		rows, err := csv.NewReader(strings.NewReader(text)).ReadAll()
		if w.check(err); len(rows) != 2 || strings.ContainsAny(text, "\x1b\u202e") {
			t.Fatal(text)
		}
		for _, cell := range strings.Split(strings.Join(rows[1], ";"), ";") {
			if strings.IndexAny(cell, "=+-@") == 0 {
				t.Errorf("a spreadsheet would run %q", cell)
			}
		}
	}
}

func TestEveryEditOfTheDemoIsReportedWhole(t *testing.T) {
	t.Parallel()
	w := newFolder(t, nil)
	w.run(0, "demo", ".", "--no-tui")
	w.run(0, "verify")
	desk, err := core.Open(core.Options{Dir: w.dir, Actor: stored.Actor{Name: "rita", Reviewer: true}})
	w.check(err)
	list, err := desk.List(item.Filter{Kind: stored.KindEdit})
	w.check(err)
	for _, it := range list.Items {
		w.run(0, "export", it.ID, "--out", "../out.zip", "--reviewer", "rita")
		w.run(0, "verify", "../out.zip")
		page := html.UnescapeString(regexp.MustCompile(`<[^>]*>`).ReplaceAllString(w.entries("../out.zip")["report.html"], ""))
		full, err := desk.Show(it.ID, 0)
		w.check(err)
		for _, f := range full.Files {
			for _, c := range f.Changes {
				if !slices.Contains(c.Flags, "derived") && c.Locator != "" {
					contains(t, page, c.Before, c.After)
				}
			}
		}
	}
	w.json(1, "export", "d1", "--out", "../out.zip").has("error.code", "invalid")
}
