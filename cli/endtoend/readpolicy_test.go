//go:build unix

package endtoend_test

import (
	"archive/zip"
	"encoding/json"
	"errors"
	"io"
	"io/fs"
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

func TestNoAnswerToAnAgentHasWhatIsWithheld(t *testing.T) {
	t.Parallel()
	w := newWorkspace(t, files{"hr/pay.txt": marker + "\n", "book.xlsx": markedBook(t, marker), "notes.txt": "ask " + marker + "@example.com\nplain\n"})
	w.check(os.Symlink("hr/pay.txt", w.path("link.txt")))
	pay, book, notes := w.cite("hr/pay.txt", ""), w.cite("book.xlsx", ""), w.cite("notes.txt", "")

	// Before the policy, an edit quotes and changes all of it, and a reviewer comments on it.
	try(w.command("stage", "-m", "Old", w.put("hr/pay.txt", marker+"!\n"), w.put("book.xlsx", markedBook(t, marker+"b")), w.put("notes.txt", "ask "+marker+"@example.com\nother\n"),
		"--cite", pay, "--cite", book+"#Sheet1!A2", "--cite", book, "--cite", notes))
	w.run(0, "send-back", "e1", "-m", "No", "--comment", pay+"#L1=Why", "--comment", book+"#Sheet1!A2=Why", "--reviewer", "rita")
	contains(t, w.run(0, "show", "e1"), marker)
	w.write("docket.toml", readPolicy)

	w.json(0, "read", "book.xlsx").has("records.0.text", "Total", "records.2.text", "write to [email]", "withheld.len", "3")
	w.json(0, "stage", "-m", "Set", "--set", book+"#Sheet1!B1=12").has("id", "e2", "files.0.changes.0.before", "10", "files.0.changes.0.after", "12")
	blank, err := excelize.NewFile().WriteToBuffer()
	w.check(err)
	out := filepath.Join(t.TempDir(), "out")
	w.check(os.Mkdir(out, 0o777))
	var commands [][]string
	for _, line := range []string{
		"files", "status", "log", "list --all", "inbox", "inbox show i1", "show e1", "show e2", "diff e1", "diff e2", "diff e1 --split", "wait e1",
		"read hr/pay.txt", "read " + pay, "read link.txt", "read HR/../hr/pay.txt", "read book.xlsx", "read book.xlsx#Sheet1!A2", "read book.xlsx#Nowhere", "read notes.txt",
		"read book.xlsx --native --out " + out + "/book.xlsx", "read notes.txt --native --out " + out + "/notes.txt", "read hr/pay.txt --native --out -",
		"fresh " + pay, "fresh " + book + " " + notes, "search zebra", "search ask", "search Total",
		"textconv hr/pay.txt", "textconv book.xlsx", "diff book.xlsx /dev/null . . book.xlsx . .", "diff hr/pay.txt notes.txt", "diff book.xlsx /dev/null", "diff /dev/null link.txt", "gate replay hr/pay.txt", "gate test hr/pay.txt", "stage --spec hr/pay.txt",
		"stage -m x --put x.txt=hr/pay.txt", "stage -m x --move " + pay + "=open.txt", "stage -m x --move " + book + "=book.zip", "stage -m x --move " + book + "=moved.xlsx",
		"stage -m x --delete " + book + " --delete " + notes, "stage -m x --set " + book + "#Sheet1!B1==A2", "stage -m x --set " + book + "#Sheet1!A2=1",
		"stage -m x --set " + book + "#Nowhere!A1=1", "stage -m x --set " + notes + "#L2=next", "stage -m x " + w.put("book.xlsx", blank.String()),
		"audit", "audit --task agent", "verify", "gc", "verify hr/pay.txt", "export e1 --out " + out + "/e1.zip", "export e2 --out " + out + "/e2.zip", "verify " + out + "/e1.zip",
		"copy " + out + "/copy", "run -- grep -r zebra .",
	} {
		commands = append(commands, strings.Fields(line), append([]string{"--json"}, strings.Fields(line)...))
	}
	sweep := func() {
		for _, args := range commands {
			if code, output := try(w.command(args...)); strings.Contains(output, marker) || code == 2 && !strings.Contains(output, "raw bytes") {
				t.Errorf("%v gave exit %d:\n%s", args, code, output)
			}
		}
	}
	sweep()
	c := w.mcp("agent")
	for _, call := range [][2]string{
		{"read", `{"place":"hr/pay.txt"}`}, {"read", `{"place":"book.xlsx"}`}, {"search", `{"query":"zebra"}`}, {"show", `{"id":"e1"}`}, {"wait", `{"id":"e1"}`}, {"inbox", `{"show":"i1"}`},
	} {
		if text, _ := c.try(call[0], call[1]); strings.Contains(text, marker) {
			t.Errorf("%v gave %s", call, text)
		}
	}
	c.call(true, "read", `{"place":"book.xlsx","native":true}`).has("outcome", "refused")
	w.check(filepath.WalkDir(out, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && strings.Contains(unpacked(t, path), marker) {
			t.Errorf("%s has the marker", path)
		}
		return err
	}))

	w.json(0, "verify", out+"/e2.zip").has("enclosed.0.entry", "absent")

	// The reviewer sees all, and sees what the agent could not.
	contains(t, w.run(0, "read", "book.xlsx", "--reviewer", "rita"), marker)
	contains(t, w.run(0, "show", "e2", "--reviewer", "rita"), "Kept from agents: book.xlsx: email addresses, hidden content, metadata")

	// Stale evidence quotes the new version too.
	w.write("hr/pay.txt", marker+"c\n")
	w.write("book.xlsx", markedBook(t, marker+"c"))
	w.write("notes.txt", "ask "+marker+"c@example.com\n")
	commands = [][]string{{"show", "e1", "--json"}, {"fresh", book + "#Sheet1!A2", book, notes}, {"inbox"}}
	sweep()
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
