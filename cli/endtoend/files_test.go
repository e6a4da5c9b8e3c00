package endtoend_test

import (
	"encoding/json"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"
)

func (w *workspace) listed() (paths []string) {
	var listing struct{ Files []struct{ Path string } }
	w.check(json.Unmarshal([]byte(w.run(0, "files", "--json")), &listing))
	for _, file := range listing.Files {
		paths = append(paths, file.Path)
	}
	return paths
}

func TestIgnoreFilesAgreeWithGit(t *testing.T) {
	t.Parallel()
	if _, err := exec.LookPath("git"); err != nil {
		t.Skip("git is not installed")
	}
	content := files{
		".gitignore":     "*.log\r\n!keep.log\n/top.txt\nbuild/\n!build/again.txt\ndocs/**/draft*\n\\#hash\nspace.txt  \n[ab].tmp\n{x,y}.txt\n# comment\n",
		"sub/.gitignore": "!inner.log\n/only-here.txt\n",
	}
	for _, name := range strings.Fields(`a.log keep.log sub/b.log sub/inner.log top.txt sub/top.txt build/again.txt sub/build/x.txt
		other/build docs/draft1.md docs/a/b/draft2.md docs/final.md #hash space.txt a.tmp c.tmp x.txt {x,y}.txt sub/only-here.txt sub/deep/only-here.txt`) {
		content[name] = name
	}
	w := newWorkspace(t, content)
	git := exec.Command("sh", "-c", "git init -q . && git ls-files --others --exclude-standard")
	git.Dir, git.Env = w.dir, append(os.Environ(), "GIT_CONFIG_GLOBAL="+os.DevNull)
	output, err := git.Output()
	w.check(err)
	want := slices.Sorted(slices.Values(strings.Fields(string(output))))
	if got := w.listed(); !slices.Equal(got, want) {
		t.Fatalf("docket lists %v\ngit lists    %v", got, want)
	}
}

func TestStateNamesContentAndNothingElse(t *testing.T) {
	t.Parallel()
	content := files{"a.txt": "a", "sub/b.txt": "b", ".docketignore": "scratch/\n"}
	w := newWorkspace(t, content)
	state := newWorkspace(t, content).json(0, "status").field("state")
	w.write("scratch/x.txt", "x")
	w.write("~$a.xlsx", "a lock")
	w.json(0, "status").has("state", state, "files", "3")
	w.write("sub/b.txt", "c")
	if w.json(0, "status").field("state") == state {
		t.Fatal("a changed file left the state as it was")
	}
}

func TestLongAnswersArePaged(t *testing.T) {
	t.Parallel()
	text := strings.Repeat("a line of some length\n", 1500) + strings.Repeat("é", 40_000) + "\nlast\n"
	w := newWorkspace(t, files{"long.txt": text})
	var whole strings.Builder
	for cursor, more := "", true; more; more = cursor != "" {
		output := w.run(0, "read", "long.txt", "--json", "--cursor", cursor)
		if len(output) > 45_000 {
			t.Fatalf("one answer has %d bytes", len(output))
		}
		var page struct {
			Next    string
			Records []struct {
				Text      string
				Continues bool
			}
		}
		w.check(json.Unmarshal([]byte(output), &page))
		for _, record := range page.Records {
			if whole.WriteString(record.Text); !record.Continues {
				whole.WriteByte('\n')
			}
		}
		// Later pages stay with the version of the first.
		w.write("long.txt", "replaced\n")
		cursor = page.Next
	}
	if whole.String() != text {
		t.Fatalf("the pages hold %d bytes of %d", whole.Len(), len(text))
	}
}

func TestOneWordInAHugeLineIsShown(t *testing.T) {
	t.Parallel()
	half := strings.Repeat("word ", 500_000)
	w := newFolder(t, files{"a.txt": half + "before " + half, "b.txt": half + "after " + half})
	output := w.run(0, "diff", "a.txt", "b.txt")
	if contains(t, output, "before", "after"); len(output) > 5000 {
		t.Fatalf("the diff has %d bytes", len(output))
	}
}
