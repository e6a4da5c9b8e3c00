package hooks_test

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"testing"

	"docket/cli/gate/hooks"
)

func file(path string) string { return fmt.Sprintf(`{"file_path":%q}`, path) }

func TestDirectWrites(t *testing.T) {
	t.Parallel()
	const refuse = "--refuse-writes"
	p, outside := newProject(t, "notes/a.md", "one"), t.TempDir()
	p.use(claude, "1", "Edit", file("notes/a.md")).passes()
	for _, rules := range []string{"policy.toml", "notes/../Docket.toml", ".docket/docket.db"} {
		p.use(claude, "2", "Write", file(rules)).denied()
	}
	p.use(claude, "3", "Edit", file(filepath.Join(p.dir, "notes/a.md")), refuse).denied("--put notes/a.md@HASH=FILE", "docket copy --as claude")
	p.use(claude, "4", "NotebookEdit", `{"notebook_path":"new/b.ipynb"}`, refuse).denied("--put new/b.ipynb=FILE")
	p.use(gemini, "5", "replace", file("notes/a.md"), refuse).denied("notes/a.md cannot be written directly")
	p.use(cursor, "6", "Delete", `{"path":"notes/a.md"}`, refuse).denied("notes/a.md")
	p.use(cursor, "7", "Write", `{"novel":"notes/a.md"}`, refuse).denied("not clear which file")
	patch := fmt.Sprintf("*** Begin Patch\n*** Update File: %s\n*** Move to: b.md\n*** End Patch", filepath.Join(outside, "x"))
	p.use(codex, "8", "apply_patch", fmt.Sprintf(`{"command":%q}`, patch), refuse).denied("b.md")
	p.use(claude, "9", "Write", file(filepath.Join(outside, "scratch.md")), refuse).passes()
	if link := filepath.Join(outside, "link"); os.Symlink(filepath.Join(p.dir, "not-yet.md"), link) == nil {
		p.use(claude, "10", "Write", file(link), refuse).denied("not-yet.md")
	}
	var made struct{ Dir string }
	if err := json.Unmarshal([]byte(p.run("", "copy", "-C", p.dir, "--json")), &made); err != nil {
		t.Fatal(err)
	}
	p.use(claude, "11", "Edit", file(filepath.Join(made.Dir, "notes/a.md")), refuse).passes()
	p.use(claude, "12", "Grep", fmt.Sprintf(`{"path":%q}`, made.Dir), refuse).passes()
}

func TestDirectReads(t *testing.T) {
	t.Parallel()
	p := newProject(t, "docket.toml", "[read]\ndeny = ['hr/**']", "hr/pay 1.csv", "1", "hr/b.csv", "2", "notes/a.md", "ann@example.com", "notes/b.md", "plain")
	for _, call := range [][2]string{
		{"Read", file("hr/b.csv")}, {"Edit", file("hr/b.csv")}, {"Read", file(".docket/docket.db")},
		{"Grep", `{"pattern":"x"}`}, {"Grep", `{"path":"hr"}`}, {"Grep", `{"path":".."}`}, {"Grep", `{"path":".docket/"}`},
		{"Bash", `{"command":"wc -l <hr/b.csv"}`}, {"Bash", `{"command":"cat 'hr/pay 1.csv'"}`}, {"Bash", `{"command":"head hr/*.csv"}`},
		{"read_many_files", `{"include":["notes/a.md","**/*.csv"]}`},
	} {
		p.use(claude, "1", call[0], call[1]).denied("read policy")
	}
	for _, call := range [][2]string{
		{"Read", file("notes/a.md")}, {"Read", file("absent.md")}, {"Grep", `{"path":"notes"}`},
		{"Bash", `{"command":"ls . && cat notes/* | sort"}`}, {"Bash", `{"command":"git commit -m 'Leave hr/b.csv out'"}`}, {"read_many_files", `{"include":["notes/*.md"]}`},
	} {
		p.use(claude, "2", call[0], call[1]).passes()
	}
	p.write("docket.toml", "[read]\nredact = ['email']")
	p.use(gemini, "3", "read_file", file("notes/a.md")).denied("keeps from agents", "docket read")
	p.use(gemini, "4", "read_file", file("notes/b.md")).passes()
	p.use(gemini, "5", "grep_search", `{"dir_path":"notes"}`).denied("read policy")
}

func TestAHookThatRunsOutOfTimeDenies(t *testing.T) {
	t.Parallel()
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	silent, end := io.Pipe()
	defer end.Close()
	answer, err := hooks.Hook{Client: hooks.Gemini}.Answer(ctx, silent)
	if contains(t, string(answer), gemini.denial, "did not end within"); err != nil {
		t.Error(err)
	}
}
