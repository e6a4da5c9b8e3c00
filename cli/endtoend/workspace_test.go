package endtoend_test

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"docket/core/place"
	"docket/store"
)

// A workspace is a folder that a test runs docket in.
type workspace struct {
	t   *testing.T
	dir string
}

// files gives each path its content.
type files map[string]string

func newFolder(t *testing.T, content files) *workspace {
	t.Helper()
	w := &workspace{t, filepath.Join(t.TempDir(), "desk")}
	w.check(os.Mkdir(w.dir, 0o777))
	for path, text := range content {
		w.write(path, text)
	}
	return w
}

func newWorkspace(t *testing.T, content files) *workspace {
	t.Helper()
	w := newFolder(t, content)
	w.run(0, "init")
	return w
}

func (w *workspace) check(err error) {
	w.t.Helper()
	if err != nil {
		w.t.Fatal(err)
	}
}

func (w *workspace) path(name string) string { return filepath.Join(w.dir, filepath.FromSlash(name)) }

func (w *workspace) write(name, text string) {
	w.t.Helper()
	w.check(os.MkdirAll(filepath.Dir(w.path(name)), 0o777))
	w.check(os.WriteFile(w.path(name), []byte(text), 0o666))
}

// read returns a file's content, or "absent".
func (w *workspace) read(name string) string {
	data, err := os.ReadFile(w.path(name))
	if err != nil {
		return "absent"
	}
	return string(data)
}

// holds fails unless the files have this content.
func (w *workspace) holds(content files) {
	w.t.Helper()
	for name, want := range content {
		if got := w.read(name); got != want {
			w.t.Fatalf("%s holds %.200q, want %.200q", name, got, want)
		}
	}
}

// cite names a place in a file as it is now, which is read so that the store knows it.
func (w *workspace) cite(name, locator string) string {
	w.t.Helper()
	return w.json(0, "read", place.Place{Path: name, Locator: locator}.String(), "--limit", "1").field("cite")
}

// outside writes a file that is not in the workspace, and returns its path.
func (w *workspace) outside(text string) string {
	w.t.Helper()
	path := filepath.Join(filepath.Dir(w.dir), store.Sum([]byte(text)).Short())
	w.check(os.WriteFile(path, []byte(text), 0o666))
	return path
}

// put returns the argument that stages new content for a file as it is now.
func (w *workspace) put(name, text string) string {
	w.t.Helper()
	target := place.Place{Path: name}.String()
	if _, err := os.Stat(w.path(name)); err == nil {
		target = w.cite(name, "")
	}
	return "--put=" + target + "=" + w.outside(text)
}

func (w *workspace) command(args ...string) *exec.Cmd {
	command := exec.Command("docket", args...)
	command.Dir = w.dir
	command.Env = append(os.Environ(), "XDG_CONFIG_HOME="+filepath.Dir(w.dir))
	return command
}

// try runs a command to its end, and returns its exit code and all that it printed.
func try(command *exec.Cmd) (int, string) {
	var output bytes.Buffer
	command.Stdout, command.Stderr = &output, &output
	return exitCode(command.Run()), output.String()
}

// run requires an exit code, and returns all that was printed.
func (w *workspace) run(want int, args ...string) string {
	w.t.Helper()
	code, output := try(w.command(args...))
	if code != want {
		w.t.Fatalf("docket %.300s: exit %d, want %d\n%.3000s", strings.Join(args, " "), code, want, output)
	}
	return output
}

// An answer is what a command printed with --json.
type answer struct {
	t    *testing.T
	text string
}

func (w *workspace) json(want int, args ...string) answer {
	w.t.Helper()
	return answer{w.t, w.run(want, slices.Concat([]string{"--json"}, args)...)}
}

func (a answer) field(path string) string {
	a.t.Helper()
	value, err := fieldOf(a.text, path)
	if err != nil {
		a.t.Fatal(err)
	}
	return value
}

// has takes paths, each followed by the value that it must have.
func (a answer) has(pairs ...string) answer {
	a.t.Helper()
	for pair := range slices.Chunk(pairs, 2) {
		if got := a.field(pair[0]); got != pair[1] {
			a.t.Fatalf("%s is %.300q, want %.300q, in\n%.3000s", pair[0], got, pair[1], a.text)
		}
	}
	return a
}

func contains(t *testing.T, text string, wanted ...string) {
	t.Helper()
	for _, want := range wanted {
		if !strings.Contains(text, want) {
			t.Fatalf("%q is not in:\n%.4000s", want, text)
		}
	}
}
