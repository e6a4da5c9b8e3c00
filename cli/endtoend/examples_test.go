//go:build unix

package endtoend_test

import (
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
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
	command.Dir, command.Env = w.dir, slices.Concat(w.command().Env, []string{envImpatient + "=1"})
	return try(command)
}

// A console block is a transcript, in which … stands for any lines. A comment
// that starts with $ is a command that the page does not show.
func TestTranscriptsInTheManualAreTrue(t *testing.T) {
	t.Parallel()
	ran := 0
	for name, page := range manualPages(t) {
		blocks := regexp.MustCompile("(?s)<!-- (\\$ .*?) -->|```console\n(.*?)```").FindAllStringSubmatch(page, -1)
		if len(blocks) == 0 {
			continue
		}
		w := newWorkspace(t, nil)
		for _, block := range blocks {
			for _, step := range strings.Split("\n"+block[1]+block[2], "\n$ ")[1:] {
				line, want, _ := strings.Cut(step, "\n")
				_, got := w.shell(line)
				pattern := strings.ReplaceAll(regexp.QuoteMeta(strings.TrimSpace(want)), "\n…\n", "\n(?s:.*)")
				if ran++; block[2] != "" && !regexp.MustCompile("^"+pattern+"$").MatchString(strings.TrimSpace(got)) {
					t.Errorf("%s: %s gives\n%s", name, line, got)
				}
			}
		}
	}
	if ran < 6 {
		t.Errorf("only %d commands were found", ran)
	}
}

// Other examples name files and hashes that are not there, so they may fail, but never as wrong usage.
func TestCommandsAndSettingsInTheManualAreUnderstood(t *testing.T) {
	t.Parallel()
	w, ran := newWorkspace(t, nil), 0
	for name, page := range manualPages(t) {
		for _, block := range regexp.MustCompile("(?s)```(sh|toml)\n(.*?)```").FindAllStringSubmatch(page, -1) {
			if block[1] == "toml" && regexp.MustCompile(`(?m)^\[+(evidence|check|read)\]`).MatchString(block[2]) {
				newWorkspace(t, files{"docket.toml": block[2]}).run(0, "status")
				ran++
			}
			for line := range strings.Lines(strings.ReplaceAll(block[2], "\\\n", "")) {
				// A proxy would start its server, which is not ours to run.
				if line = strings.TrimSpace(line); strings.HasPrefix(line, "docket ") && !strings.Contains(line, " proxy ") {
					ran++
					if code, output := w.shell(line); code == 2 {
						t.Errorf("%s: %s gives %s", name, line, output)
					}
				}
			}
		}
	}
	if ran < 10 {
		t.Errorf("only %d examples were found", ran)
	}
}
