package endtoend_test

import (
	"flag"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"docket/keymap"
)

var update = flag.Bool("update", false, "rewrite the generated pages and records")

func repoFile(t *testing.T, name string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join("..", "..", name))
	if err != nil {
		t.Fatal(err)
	}
	return strings.ReplaceAll(string(data), "\r\n", "\n")
}

func TestKeysPageIsCurrent(t *testing.T) {
	t.Parallel()
	const marker = "<!-- The rest is generated from keymap: go test ./cli/endtoend -run KeysPage -update -->\n"
	page := repoFile(t, "docs/keys.md")
	head, _, _ := strings.Cut(page, marker)
	want := head + marker + keymap.Markdown()
	if *update {
		if err := os.WriteFile("../../docs/keys.md", []byte(want), 0o666); err != nil {
			t.Fatal(err)
		}
	} else if page != want {
		t.Fatal("docs/keys.md is out of date; run this test with -update")
	}
}

// helpPages returns the help of every command that runs, by its name, such as "room send".
func helpPages(w *workspace, path ...string) map[string]string {
	help := w.run(0, slices.Concat(path, []string{"--help"})...)
	_, listed, _ := strings.Cut(help, "\nUsage:\n")
	listed, _, _ = strings.Cut(listed, "\nFlags:\n")
	listed = regexp.MustCompile(`(?s)Examples:\n.*?\n\n`).ReplaceAllString(listed, "")
	pages := map[string]string{}
	if len(path) > 0 {
		pages[strings.Join(path, " ")] = help
	}
	for _, match := range regexp.MustCompile(`(?m)^  ([a-z-]+) +[A-Z][a-z]`).FindAllStringSubmatch(listed, -1) {
		if name := match[1]; name != "help" && name != "completion" {
			for sub, page := range helpPages(w, slices.Concat(path, []string{name})...) {
				pages[sub] = page
			}
		}
	}
	return pages
}

func TestEveryCommandHasAnExampleAndIsInTheManual(t *testing.T) {
	t.Parallel()
	pages, manual := helpPages(newFolder(t, nil)), repoFile(t, "docs/commands.md")
	if len(pages) < 10 {
		t.Fatalf("only %d commands were found", len(pages))
	}
	for name, help := range pages {
		if !strings.Contains(help, "\nExamples:\n") {
			t.Errorf("docket %s --help has no example", name)
		}
		if !strings.Contains(manual, "`"+name) {
			t.Errorf("docs/commands.md does not have %s", name)
		}
	}
}

func TestLinksInTheManualLeadSomewhere(t *testing.T) {
	t.Parallel()
	pages, _ := filepath.Glob("../../docs/*.md")
	formats, _ := filepath.Glob("../../docs/formats/*.md")
	for _, page := range slices.Concat(pages, formats, []string{"../../README.md"}) {
		text := repoFile(t, strings.TrimPrefix(filepath.ToSlash(page), "../../"))
		text = regexp.MustCompile("`[^`\n]*`").ReplaceAllString(text, "code")
		for _, match := range regexp.MustCompile(`\]\(([\w./-]+)(#[\w-]+)?\)`).FindAllStringSubmatch(text, -1) {
			if _, err := os.Stat(filepath.Join(filepath.Dir(page), match[1])); err != nil {
				t.Errorf("%s links to %s, which is not there", filepath.Base(page), match[1])
			}
		}
	}
}
