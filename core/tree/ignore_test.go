package tree_test

import (
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"docket/core/folder"
	"docket/core/tree"
)

func writeAll(t *testing.T, root string, files map[string]string) {
	t.Helper()
	for path, content := range files {
		full := filepath.Join(root, path)
		if err := os.MkdirAll(filepath.Dir(full), 0o777); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(full, []byte(content), 0o666); err != nil {
			t.Fatal(err)
		}
	}
}

func TestAPathIsIgnoredWhetherOrNotItExists(t *testing.T) {
	root := t.TempDir()
	writeAll(t, root, map[string]string{
		".git/info/exclude": "mine.txt\nback.txt\n",
		".gitignore":        "log[[:digit:]].txt\nout/\n!out/keep.txt\n!back.txt\nr\u00e9sum\u00e9*\n",
		"sub/.docketignore": "\xff\xfe*\x00.\x00c\x00s\x00v\x00\r\x00\n\x00", // As PowerShell saves it.
	})
	ignores := tree.IgnoresOf(folder.At(root))
	for path, want := range map[string]bool{
		"log1.txt": true, "logs.txt": false, "out/keep.txt": true, "out": false, "mine.txt": true, "back.txt": false,
		"sub/deep/a.csv": true, "a.csv": false, "re\u0301sume\u0301.docx": true, ".": false,
	} {
		if ignores.Has(path) != want {
			t.Errorf("%s: ignored should be %v", path, want)
		}
	}
}

func TestRandomPatternsLeaveOutWhatGitDoes(t *testing.T) {
	if _, err := exec.LookPath("git"); err != nil || runtime.GOOS != "linux" {
		t.Skip("it needs git, and names that only Linux allows")
	}
	random := rand.New(rand.NewPCG(1, 2))
	pieces := []string{
		"a", "b", "1", "é", "/", "/", "*", "*", "**", "?", "!", "-", "]", "[", `\`, " ", "{a,b}", "#", "^",
		"[ab]", "[!a]", "[^1]", "[a-c]", "[]a]", "[b-a]", "[a-]", `[\]]`, "[[:digit:]]", "[![:alpha:]]", "[[:nope:]]", "[[:punct:]a]", "[/a]",
	}
	names := []string{"a", "b", "ab", "a1", "1", "é", "-", "]", "!a", "a ", "a/a", "a/b/1", "a/b/ab", "b/a/b", "ab/1", "ab/a/b"}
	root, files := t.TempDir(), map[string]string{}
	for i := range 300 {
		var patterns strings.Builder
		for range 1 + random.IntN(2) {
			for range 1 + random.IntN(4) {
				patterns.WriteString(pieces[random.IntN(len(pieces))])
			}
			patterns.WriteString("\n")
		}
		dir := string(rune('a'+i/26)) + string(rune('a'+i%26)) + "/"
		files[dir+".gitignore"] = patterns.String()
		for _, name := range names {
			if nested := strings.Contains(name, "/"); nested == (i%2 == 0) {
				files[dir+name] = ""
			}
		}
	}
	writeAll(t, root, files)
	git := exec.CommandContext(t.Context(), "sh", "-c", "git init -q && git -c core.excludesFile=/dev/null ls-files -z --others --exclude-standard")
	git.Dir = root
	listed, err := git.Output()
	if err != nil {
		t.Fatal(err)
	}
	kept := strings.Split(string(listed), "\x00")
	state, _ := tree.Scan(folder.At(root), nil, time.Now())
	scanned, ignores := map[string]bool{}, tree.IgnoresOf(folder.At(root))
	for file := range state.Files() {
		scanned[file.Path] = true
	}
	for path := range files {
		if want := slices.Contains(kept, path); scanned[path] != want || ignores.Has(path) == want {
			t.Errorf("git keeps %q under %q: %v", path, files[path[:3]+".gitignore"], want)
		}
	}
	if len(kept) > len(files)*19/20 {
		t.Errorf("the patterns left out only %d files", len(files)-len(kept))
	}
}
