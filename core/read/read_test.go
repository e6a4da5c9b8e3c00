package read_test

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"docket/core/coretest"
	"docket/core/read"
	"docket/core/stop"
)

func TestThePagesOfAReadAreOfOneVersionAndLoseNothing(t *testing.T) {
	var lines []string
	for i := range 1500 {
		lines = append(lines, fmt.Sprint("line ", i))
	}
	lines[700] = strings.Repeat("é", 30_000) // Longer than a page.
	w := coretest.New(t, "a.txt", strings.Join(lines, "\n"))
	var got strings.Builder
	pages := 0
	for cursor := ""; pages == 0 || cursor != ""; pages++ {
		page, err := w.Agent("bot").Files.Read("a.txt", 0, cursor)
		if err != nil || page.Current != (pages == 0) {
			t.Fatalf("page %d: %v", pages, err)
		}
		for _, r := range page.Records {
			if got.WriteString(r.Text); !r.Continues {
				got.WriteByte('\n')
			}
		}
		cursor = page.Next
		w.Write("a.txt", "saved meanwhile\n")
	}
	if pages < 3 || got.String() != strings.Join(lines, "\n")+"\n" {
		t.Errorf("%d pages gave other text", pages)
	}
}

func TestAGlobWithNoSlashMatchesAtAnyDepthAndAFolderAllInIt(t *testing.T) {
	w := coretest.New(t, "a.csv", "", "q3/b.csv", "", "q3/c.txt", "", "q[3].txt", "")
	for glob, want := range map[string][]string{
		"*.csv": {"a.csv", "q3/b.csv"}, "q3": {"q3/b.csv", "q3/c.txt"}, "q3/*.txt": {"q3/c.txt"}, "q[3].txt": {"q[3].txt"}, "none": nil,
	} {
		listing, err := w.Agent("bot").Files.List(glob, "")
		var got []string
		for _, file := range listing.Files {
			got = append(got, file.Path)
		}
		if err != nil || !slices.Equal(got, want) {
			t.Errorf("%s gave %q, %v", glob, got, err)
		}
	}
}

func TestAHitCanBeReadAfterItsFileHasChangedAndItsCursorCannot(t *testing.T) {
	w := coretest.New(t, "a.txt", "hotel limit 120\n", "b.txt", "the hotel\n")
	bot := w.Agent("bot")
	found, err := bot.Files.Search(read.SearchQuery{Text: "hotel", Limit: 1})
	if err != nil || found.Total != 2 || found.Next == "" {
		t.Fatalf("it gave %+v, %v", found, err)
	}
	w.Write(found.Hits[0].Path, "gone\n")
	if page, err := bot.Files.Read(found.Hits[0].Cite, 0, ""); err != nil || !strings.Contains(page.Records[0].Text, "hotel") {
		t.Errorf("the hit gave %+v, %v", page, err)
	}
	if _, err := bot.Files.Search(read.SearchQuery{Text: "hotel", Limit: 1, Cursor: found.Next}); stop.CodeOf(err) != stop.CodeInvalid {
		t.Errorf("the cursor gave %v", err)
	}
}

func TestANativeReadWritesOnlyAScratchFileInTheWorkspace(t *testing.T) {
	w := coretest.New(t, "a.txt", "one\n", "b.txt", "two\n")
	w.Stage("bot", w.Put("planned.txt", "x\n"))
	for out, want := range map[string]bool{"scratch.txt": true, "b.txt": false, "planned.txt": false, "docket.toml": false, ".gitignore": false, ".mcp.json": false} {
		before := w.Read(out)
		_, err := w.Agent("bot").Files.SaveNative("a.txt", filepath.Join(w.Root, out))
		if (err == nil) != want || !want && w.Read(out) != before || want && w.Read(out) != "one\n" {
			t.Errorf("%s: %v", out, err)
		}
	}
}
