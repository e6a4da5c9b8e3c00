package endtoend_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"docket/parsers/sample/docxwrite"
	"docket/parsers/sample/pptxwrite"
)

func clauses(texts ...string) string {
	var d docxwrite.Document
	for _, text := range texts {
		d.Blocks = append(d.Blocks, docxwrite.Block{Clause: 1, Text: text})
	}
	return string(d.Bytes())
}

func newRepository(t *testing.T, content files) *workspace {
	t.Helper()
	if _, err := exec.LookPath("git"); err != nil {
		t.Skip("git is not installed")
	}
	w := newFolder(t, content)
	w.git("init", "-b", "main")
	w.commit()
	return w
}

func (w *workspace) gitCommand(args ...string) *exec.Cmd {
	command := exec.Command("git", append([]string{"-c", "user.name=Test", "-c", "user.email=test@example.com"}, args...)...)
	command.Dir, command.Env = w.dir, append(os.Environ(), "GIT_CONFIG_GLOBAL="+os.DevNull, "GIT_CONFIG_NOSYSTEM=1")
	return command
}

func (w *workspace) git(args ...string) string {
	w.t.Helper()
	code, output := try(w.gitCommand(args...))
	if code != 0 {
		w.t.Fatalf("git %s: exit %d\n%s", strings.Join(args, " "), code, output)
	}
	return output
}

func (w *workspace) commit() {
	w.t.Helper()
	w.git("add", "-A")
	w.git("commit", "-m", "Save")
}

func TestGitShowsDocketsDiff(t *testing.T) {
	t.Parallel()
	deck := func(title string) string {
		return string(pptxwrite.Deck{Slides: []pptxwrite.Slide{{ID: 256, Title: title}}}.Bytes())
	}
	const odd = "-café #1.DOCX"
	w := newRepository(t, files{
		odd: clauses("Scope", "Due in 30 days"), "sub/deck.pptx": deck("Outlook"), "gone.docx": clauses("Farewell"),
		"cut.docx": clauses("Whole"), "notes.txt": "one\n",
	})
	w.run(0, "-C", "sub", "setup", "git")
	w.write(odd, clauses("Parties", "Scope", "Due in 45 days"))
	w.write("sub/deck.pptx", deck("Results"))
	w.write("cut.docx", clauses("Whole")[:300])
	w.write("notes.txt", "two\n")
	w.check(os.Remove(w.path("gone.docx")))
	contains(t, w.git("diff"), "~ "+odd+"  modified", "3. Due in 45 days", "Results", "- gone.docx  removed", "truncated", "@@ -1 +1 @@")
	contains(t, w.git("difftool", "-y", "-t", "docket"), "3. Due in 45 days", "~ notes.txt  modified")

	w.write("new.docx", string(docxwrite.Document{Footer: strings.Repeat("Welcome ", 9)}.Bytes()))
	w.commit()
	contains(t, w.git("show", "--ext-diff", "--no-renames"), "+ new.docx  added", "3. Due in 45 days")
	contains(t, w.git("show"), "+para  Parties\n para  Scope\n-para  Due in 30 days\n+para  Due in 45 days", "+docket: the content cannot be shown")

	w.git("mv", "sub/deck.pptx", "board.pptx")
	w.git("update-index", "--chmod=+x", "new.docx")
	contains(t, w.git("diff", "--cached", "-M"), "sub/deck.pptx → board.pptx  moved", "The mode of new.docx changed from 100644 to 100755.")
}

func TestGitGoesOnPastAMergeConflict(t *testing.T) {
	t.Parallel()
	w := newRepository(t, files{"a.docx": clauses("Base")})
	w.run(0, "setup", "git")
	w.commit()
	for _, branch := range []string{"ours", "theirs"} {
		w.git("checkout", "-b", branch, "main")
		w.write("a.docx", clauses("By "+branch))
		w.commit()
	}
	if code, output := try(w.gitCommand("merge", "ours")); code == 0 {
		t.Fatal(output)
	}
	_, advice, found := strings.Cut(w.git("diff", "--cached"), "a.docx has a merge conflict. Compare the two sides with: git ")
	if !found {
		t.Fatal("the conflict is not named")
	}
	contains(t, w.git(strings.Fields(advice)...), "By ours", "By theirs")
}

func TestGitIsQuietWhenItsReaderHasGone(t *testing.T) {
	t.Parallel()
	if runtime.GOOS == "windows" {
		t.Skip("a closed pipe is another error there")
	}
	w := newRepository(t, files{"a.docx": clauses("Old")})
	w.run(0, "setup", "git")
	w.write("a.docx", clauses("New"))
	reader, writer, err := os.Pipe()
	w.check(err)
	defer writer.Close()
	w.check(reader.Close())
	var complaint strings.Builder
	command := w.gitCommand("diff")
	command.Stdout, command.Stderr = writer, &complaint
	if err := command.Run(); err != nil || complaint.Len() > 0 {
		t.Errorf("got %v: %s", err, complaint.String())
	}
}

func TestSetupGitKeepsWhatIsThere(t *testing.T) {
	t.Parallel()
	const own = "*.sh text\r\n*.docx binary"
	w := newRepository(t, files{".gitattributes": own})
	w.json(0, "setup", "git").has("config.0.key", "diff.docket.command", "config.0.value", "docket diff --")
	written := w.read(".gitattributes")
	if !strings.HasPrefix(written, own+"\r\n*.[xX][lL][sS][xX] diff=docket\r\n") {
		t.Fatalf("got %q", written)
	}
	contains(t, w.git("check-attr", "diff", "a.docx", "b.Csv"), "a.docx: diff: docket\n", "b.Csv: diff: docket-text\n")
	w.json(0, "setup", "git").has("added.len", "0")
	w.holds(files{".gitattributes": written})

	const wide = "\xff\xfe*\x00"
	w.write(".gitattributes", wide)
	contains(t, w.run(1, "setup", "git"), "not UTF-8")
	w.holds(files{".gitattributes": wide})
	contains(t, w.run(2, "setup", "svn"), `"svn"`)

	outside := newFolder(t, nil)
	command := outside.command("setup", "git")
	command.Env = append(command.Env, "GIT_CEILING_DIRECTORIES="+filepath.Dir(outside.dir))
	_, output := try(command)
	contains(t, output, "not in a git repository")
}
