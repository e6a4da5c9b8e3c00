package core

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"docket/core/edit"
	"docket/core/item"
	"docket/core/place"
	"docket/core/stored"
	"docket/parsers/format/xlsx/xlsxtest"
	"docket/parsers/sample/docxwrite"
	"docket/store"
)

// staged returns a reviewer's desk with one edit, e1, to one file.
func staged(t *testing.T, name string, before, after []byte) (*Desk, *item.Item) {
	t.Helper()
	root := t.TempDir()
	if err := os.WriteFile(filepath.Join(root, name), before, 0o666); err != nil {
		t.Fatal(err)
	}
	desk, _, err := Init(Options{Dir: root, Actor: stored.Actor{Name: "rita", Reviewer: true}})
	if err != nil {
		t.Fatal(err)
	}
	_, staging := desk.Stage(edit.Spec{Summary: "Edit", Put: []edit.Put{{Target: edit.Target{Path: name, Base: string(store.Sum(before))}, Base64: &after}}})
	it, err := desk.Item("e1", 0)
	if err != nil {
		t.Fatal(staging, err)
	}
	return desk, it
}

func TestAHashSaysWhichParagraphIsTrimmed(t *testing.T) {
	document := func(paragraphs ...string) []byte {
		var d docxwrite.Document
		for _, text := range paragraphs {
			d.Blocks = append(d.Blocks, docxwrite.Block{Text: text})
		}
		return d.Bytes()
	}
	before := document("Scope", "Due in 30 days", "The fee is ten pounds a day")
	after := document("Scope", "The fee is twelve pounds a day")
	for want, version := range map[string][]byte{"change": before, "remove": after} {
		desk, _ := staged(t, "a.docx", before, after)
		it, err := desk.Edits.Trim("e1", 0, []string{place.Cite("a.docx", store.Sum(version), "para:2")})
		if err != nil {
			t.Fatal(err)
		}
		if left := it.Files[0].Changes; len(left) != 1 || string(left[0].Op) != want || it.Reworks[0].What != "left out para:2 in a.docx" {
			t.Errorf("rita %s, and that left %+v, not one %s", it.Reworks[0].What, left, want)
		}
	}
}

func TestAVersionThatWasUndoneIsInTheFilesHistory(t *testing.T) {
	desk, it := staged(t, "a.txt", []byte("one\n"), []byte("two\n"))
	if _, err := desk.Approve(item.Approval{ID: "e1"}); err != nil {
		t.Fatal(err)
	}
	if _, err := desk.Undo("e1", 0, ""); err != nil {
		t.Fatal(err)
	}
	story, err := desk.Edits.FileHistory("a.txt")
	if err != nil || !slices.ContainsFunc(story.Versions, func(v edit.FileVersion) bool { return v.Hash == it.Changes[0].After && v.Edit == "e1" && !v.Current }) {
		t.Errorf("%+v, %v", story.Versions, err)
	}
}

func TestAFailedCheckNamesTheCellWithinANewRow(t *testing.T) {
	book := func(rows string) []byte { return xlsxtest.Book("Costs", rows).Zip(t) }
	_, it := staged(t, "a.xlsx", book("Item|Cost\nInk|5\nPen|7"), book("Item|Cost\nInk|5\nTea|=B2/0\nPen|7"))
	if got := item.BlockerSentence(it.Blockers); !strings.HasSuffix(got, "Costs!B3 in a.xlsx: The cell now shows the error #DIV/0!") {
		t.Error(got)
	}
}
