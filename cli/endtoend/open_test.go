//go:build unix

package endtoend_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// fakeOpener stands in for the system's way to open a file.
func (w *workspace) fakeOpener(script string) (env []string, opened func() []string) {
	path, calls := w.fake("xdg-open", script)
	w.fake("open", `exec xdg-open "$@"`)
	return []string{path, "WSL_DISTRO_NAME="}, func() []string { return strings.Split(strings.TrimSpace(w.read(calls)), "\n") }
}

func TestAVersionOpensAsAReadOnlyCopy(t *testing.T) {
	t.Parallel()
	w := stagedPlan(t)
	env, opened := w.fakeOpener("echo noise; echo noise >&2")
	term := w.open(wide.with(env...)).sees("Budget: 1205")
	term.press("o").sees("plan.md after e1", "plan.md before e1").press(enter).sees("Opened a read-only copy of plan.md after e1, as plain text")
	term.press("obefore" + enter).sees("copy of plan.md before e1")
	term.press(tab + "o").sees("copy of rates.txt as it was read").quit()
	for i, want := range []string{planAfter, planBefore, "hosting 18400\nlicence 1205\n"} {
		copied := opened()[i]
		data, err := os.ReadFile(copied)
		w.check(err)
		if info, _ := os.Stat(copied); string(data) != want || info.Mode().Perm() != 0o400 || filepath.Ext(copied) != ".txt" {
			t.Errorf("%s has the mode %v, and holds %q", copied, info.Mode(), data)
		}
	}
	if strings.Contains(term.output(), "noise") {
		t.Error("the opener wrote on the screen")
	}
	w.holds(files{"plan.md": planBefore})
	w.json(0, "status").has("files", "2")
}

func TestWhatCouldRunIsNotOpened(t *testing.T) {
	t.Parallel()
	w := newWorkspace(t, nil)
	w.run(0, "stage", "-m", "A page", w.put("a.html", "<html>hello</html>\n"), w.put("b $(x) &.csv", "a,b\n1,2\n"))
	env, opened := w.fakeOpener("exit 3")
	term := w.open(wide.with(env...)).sees("hello").press("o").sees("a.html was not opened, because it could be taken for a script or a web page")
	term.press(".o").sees("Nothing opened", "found no application for it").quit()
	if got := opened(); len(got) != 1 || !strings.HasPrefix(filepath.Base(got[0]), "b __x_ _ - after e1 ") || filepath.Ext(got[0]) != ".csv" {
		t.Errorf("the opener was given %q", got)
	}
}
