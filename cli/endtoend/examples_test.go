//go:build unix

package endtoend_test

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"
)

func manualPages(t *testing.T) map[string]string {
	t.Helper()
	pages := map[string]string{"README.md": repoFile(t, "README.md"), "guide.md": repoFile(t, "cli/guide.md")}
	names, _ := filepath.Glob("../../docs/*.md")
	for _, name := range names {
		pages[filepath.Base(name)] = repoFile(t, "docs/"+filepath.Base(name))
	}
	return pages
}

func (w *workspace) shell(line string) (int, string) {
	command := exec.Command("sh", "-c", line)
	command.Dir, command.Env = w.dir, slices.Concat(w.command().Env, []string{"GIT_CONFIG_GLOBAL=" + os.DevNull})
	return try(command)
}

// Each page is followed from top to bottom, in a workspace of its own.
//
//   - A console block is a transcript, in which … stands for any lines.
//   - A comment that starts with $ is a command that the page does not show.
//   - In an sh block, each command of docket's must exit 0, or as its comment says.
//   - A toml block is the settings, or the next part of the policy.
func TestTheManualsExamplesRunAsWritten(t *testing.T) {
	t.Parallel()
	budget := bookWith(t, func(book *excelize.File) error {
		return errors.Join(book.SetSheetName("Sheet1", "Q3"), book.SetSheetRow("Q3", "A7", &[]any{"Licences", 10, 1205}))
	})
	rates := "item,unit,price\nhosting,month,90\nlicence price,seat,1240\n" + strings.Repeat("other,each,1\n", 6)
	ran := 0
	for name, page := range manualPages(t) {
		blocks := regexp.MustCompile("(?s)<!-- (\\$ .*?) -->|```(console|sh|toml)\n(.*?)```").FindAllStringSubmatch(page, -1)
		if len(blocks) == 0 || name == "settings.md" { // Those are a person's, and have tests of their own.
			continue
		}
		ran += len(blocks)
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			start := newFolder
			if strings.Contains(page, "docket setup git") {
				start = newRepository
			}
			w, policy := start(t, files{"rates.csv": rates, "budget.xlsx": budget}), ""
			w.run(0, "init")
			for _, block := range blocks {
				switch hidden, kind, text := block[1], block[2], block[3]; {
				case kind == "sh":
					w.followScript(text)
				case kind != "toml":
					w.followTranscript(hidden + text)
				case regexp.MustCompile(`(?m)^\[+(evidence|check|read)\]`).MatchString(text):
					w.write("docket.toml", text)
					w.run(0, "status")
				default:
					policy += text
					w.write("policy.toml", policy)
				}
			}
		})
	}
	if ran < 15 {
		t.Errorf("only %d examples were found", ran)
	}
}

func (w *workspace) followTranscript(text string) {
	for _, step := range strings.Split("\n"+text, "\n$ ")[1:] {
		line, want, shown := strings.Cut(step, "\n")
		code, got := w.shell(line)
		pattern := strings.ReplaceAll(regexp.QuoteMeta(strings.TrimSpace(want)), "\n…\n", "\n(?s:.*)")
		if shown && !regexp.MustCompile("^"+pattern+"$").MatchString(strings.TrimSpace(got)) || !shown && code != 0 {
			w.t.Errorf("%s gives exit %d:\n%s", line, code, got)
		}
	}
}

func (w *workspace) followScript(text string) {
	for line := range strings.Lines(strings.ReplaceAll(text, "\\\n", "")) {
		if words := strings.Fields(line); len(words) == 0 || words[0] != "docket" {
			continue
		}
		// A page's hashes stand for those that a read would give.
		line = regexp.MustCompile(`[\w.]+@[0-9a-f]{12}`).ReplaceAllStringFunc(line, func(cite string) string {
			name, _, _ := strings.Cut(cite, "@")
			return w.cite(name, "")
		})
		want := "0"
		if said := regexp.MustCompile(`# exit (\d)`).FindStringSubmatch(line); said != nil {
			want = said[1]
		}
		if code, output := w.shell(line); strconv.Itoa(code) != want {
			w.t.Errorf("%s gives exit %d:\n%s", strings.TrimSpace(line), code, output)
		}
	}
}
