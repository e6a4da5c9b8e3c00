//go:build unix

package endtoend_test

import (
	"archive/zip"
	"encoding/json"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"
)

const (
	marker     = "zebra7431"
	readPolicy = "[read]\ndeny = [\"HR/**\"]\nwithhold = [\"hidden\", \"metadata\"]\nredact = [\"email\"]\n"
)

// markedBook has a text in a hidden sheet, its name, a hidden row, its metadata and an email address.
func markedBook(t *testing.T, text string) string {
	t.Helper()
	book, hidden := excelize.NewFile(), "Pay "+text
	_, err := book.NewSheet(hidden)
	err = errors.Join(err, book.SetSheetRow("Sheet1", "A1", &[]any{"Total", 10, "write to " + text + "@example.com"}),
		book.SetCellStr("Sheet1", "A2", text), book.SetRowVisible("Sheet1", 2, false),
		book.SetCellStr(hidden, "A1", text), book.SetSheetVisible(hidden, false),
		book.SetDocProps(&excelize.DocProperties{Creator: text, Title: text}))
	data, writeErr := book.WriteToBuffer()
	if err = errors.Join(err, writeErr); err != nil {
		t.Fatal(err)
	}
	return data.String()
}

func TestAnAgentWorksRoundWhatIsWithheldAndTheReviewerSeesIt(t *testing.T) {
	t.Parallel()
	w := newWorkspace(t, files{"book.xlsx": markedBook(t, marker), "docket.toml": readPolicy})
	w.json(0, "read", "book.xlsx").has("records.0.text", "Total", "records.2.text", "write to [email]", "withheld.len", "3")
	w.json(0, "stage", "-m", "Set", "--set", w.cite("book.xlsx", "")+"#Sheet1!B1=12").has("id", "e1", "files.0.changes.0.before", "10", "files.0.changes.0.after", "12")
	w.mcp("agent").call(true, "read", `{"place":"book.xlsx","native":true}`).has("outcome", "refused")
	export := filepath.Join(t.TempDir(), "e1.zip")
	w.run(0, "export", "e1", "--out", export)
	w.json(0, "verify", export).has("enclosed.0.entry", "absent")

	contains(t, w.run(0, "read", "book.xlsx", "--reviewer", "rita"), marker)
	contains(t, w.run(0, "show", "e1", "--reviewer", "rita"), "Kept from agents: book.xlsx: email addresses, hidden content, metadata")
}

func TestGitKeepsTheReadPolicyForAnAgentAndNotForAPerson(t *testing.T) {
	t.Parallel()
	w := newRepository(t, files{"hr/pay.csv": "pay\n1\n", "open.csv": "name\nold\n", "docket.toml": readPolicy})
	w.run(0, "init")
	w.run(0, "setup", "git")
	w.write("hr/pay.csv", "pay\n"+marker+"\n")
	w.write("open.csv", "name\nrenewed\n")
	output := w.git("diff")
	if contains(t, output, "hr/pay.csv is kept from agents", "renewed"); strings.Contains(output, marker) {
		t.Error(output)
	}
	paged := w.gitCommand("diff")
	// Git starts no pager that is just cat.
	paged.Env = append(paged.Env, "GIT_PAGER=cat -u", "XDG_CONFIG_HOME="+t.TempDir())
	startTerminal(t, paged, wide).sees(marker, "renewed").exits(0)
}

// unpacked is a file's bytes or, for a zip, those of all that it holds.
func unpacked(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return unzip(string(data))
}

func unzip(data string) string {
	archive, err := zip.NewReader(strings.NewReader(data), int64(len(data)))
	if err != nil {
		return data
	}
	var all strings.Builder
	for _, part := range archive.File {
		if reader, err := part.Open(); err == nil {
			content, _ := io.ReadAll(reader)
			all.WriteString(unzip(string(content)))
		}
	}
	return all.String()
}

func TestAStagedFormulaDoesNotFetchAHiddenCell(t *testing.T) {
	t.Parallel()
	w := newWorkspace(t, files{"book.xlsx": markedBook(t, marker), "docket.toml": readPolicy})
	var edit struct{ Files []struct{ After string } }
	staged := w.run(0, "stage", "-m", "Copy", "--set", w.cite("book.xlsx", "")+"#Sheet1!D1==A2", "--json")
	w.check(json.Unmarshal([]byte(staged), &edit))
	cell := "book.xlsx@" + edit.Files[0].After + "#Sheet1!D1"
	contains(t, w.run(0, "read", cell, "--reviewer", "rita"), marker)
	w.json(0, "read", cell).has("records.0.text", "[withheld]", "records.0.formula", "=A2")
	w.run(0, "send-back", "e1", "-m", "Why", "--comment", cell+"=Why", "--reviewer", "rita")
	for _, answer := range []string{
		staged, w.run(3, "fresh", cell, "--json"), w.run(0, "show", "e1", "--json"), w.run(0, "diff", "e1"), w.run(0, "inbox", "show", "i1"),
		w.run(3, "stage", "-m", "Cite", w.put("new.txt", "x"), "--cite", cell, "--json"),
	} {
		if strings.Contains(answer, marker) {
			t.Errorf("an agent is told %s", answer)
		}
	}
}
