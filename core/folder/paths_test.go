//go:build unix

package folder_test

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"docket/core/folder"
	"docket/store"
)

// files gives each path its content.
type files map[string]string

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func newFolder(t *testing.T, content files) *folder.Folder {
	t.Helper()
	root, err := filepath.EvalSymlinks(t.TempDir())
	check(t, err)
	f := folder.At(root)
	for name, text := range content {
		write(t, f, name, text)
	}
	return f
}

func write(t *testing.T, f *folder.Folder, name, text string) {
	t.Helper()
	check(t, os.MkdirAll(filepath.Dir(f.Abs(name)), 0o777))
	check(t, os.WriteFile(f.Abs(name), []byte(text), 0o666))
}

func TestAPathNamesTheFileThatWouldReallyBeTouched(t *testing.T) {
	f := newFolder(t, files{"sub/a.txt": "", ".git/config": ""})
	for link, target := range map[string]string{"in": "sub", "out": t.TempDir(), "git": ".git", "broken": "nowhere"} {
		check(t, os.Symlink(target, f.Abs(link)))
	}
	for typed, want := range map[string]string{"a.txt": "sub/a.txt", "../new/b.txt": "new/b.txt", "../in/new.txt": "sub/new.txt", f.Abs("c.txt"): "c.txt"} {
		if got, err := f.Resolve(f.Abs("sub"), typed); got != want || err != nil {
			t.Errorf("%s is %s, want %s: %v", typed, got, want, err)
		}
	}
	for typed, want := range map[string]error{
		"../x": folder.ErrOutside, "out/x": folder.ErrOutside, f.Root() + "-next-door/x": folder.ErrOutside,
		".docket/docket.db": folder.ErrReserved, "git/config": folder.ErrReserved,
		"broken": folder.ErrBadName, "a\x00": folder.ErrBadName, "\xff": folder.ErrBadName, strings.Repeat("n", 256): folder.ErrBadName,
	} {
		if _, err := f.Resolve(f.Root(), typed); !errors.Is(err, want) {
			t.Errorf("%.40q gave %v, want %v", typed, err, want)
		}
	}
}

func TestEverySpellingOfTheStoreAndOfGitIsReserved(t *testing.T) {
	for name, want := range map[string]bool{
		".docket": true, "a/.GIT/hooks": true, `a\.git\hooks`: true, ".git. /hooks": true, ".git::$INDEX_ALLOCATION": true, "DOCKET~1/x": true, ".g\u200cit": true,
		".gitignore": false, "docket": false, "a.git": false, ".docket-copy": false,
	} {
		if folder.Reserved(name) != want {
			t.Errorf("%q is reserved: want %v", name, want)
		}
	}
}

func TestOnlyAnOrdinaryFileIsHashed(t *testing.T) {
	f := newFolder(t, files{"sub/a.txt": "a"})
	check(t, errors.Join(os.Symlink("sub", f.Abs("dir")), os.Symlink("sub/a.txt", f.Abs("link"))))
	for name, want := range map[string]store.Hash{"sub/a.txt": store.Sum([]byte("a")), "absent/b.txt": ""} {
		if got, err := f.Hash(name); got != want || err != nil {
			t.Errorf("%s has hash %q: %v", name, got, err)
		}
	}
	for _, name := range []string{"sub", "link", "dir/a.txt", "sub/a.txt/below"} {
		if _, err := f.Hash(name); !errors.Is(err, folder.ErrNotFile) {
			t.Errorf("%s gave %v", name, err)
		}
	}
}

func TestASaveThatKeepsTheSizeAndTheTimeIsNoticed(t *testing.T) {
	f, longAgo := newFolder(t, nil), time.Now().Add(-time.Hour)
	for _, text := range []string{"old", "new"} {
		write(t, f, "a.txt", text)
		check(t, os.Chtimes(f.Abs("a.txt"), longAgo, longAgo))
		if got, err := f.QuickHash("a.txt"); got != store.Sum([]byte(text)) || err != nil {
			t.Errorf("the hash is not that of %q: %v", text, err)
		}
	}
}

func TestAnOfficeProgramsLockIsFoundWithItsUser(t *testing.T) {
	owner := func(offset int) string { return strings.Repeat(" ", offset) + "\x03\x00Z\x00o\x00\xeb\x00" }
	f := newFolder(t, files{"q3/~$book.xlsx": owner(55), "~$ntract.docx": owner(54), "~$deck.pptx": "", ".~lock.a.csv#": ",ann,host"})
	for name, want := range map[string]folder.OfficeLock{
		"q3/book.xlsx": {Program: "Excel", User: "Zoë", File: "q3/~$book.xlsx"}, "contract.docx": {Program: "Word", User: "Zoë", File: "~$ntract.docx"},
		"deck.pptx": {Program: "PowerPoint", User: "", File: "~$deck.pptx"}, "a.csv": {Program: "LibreOffice", User: "ann", File: ".~lock.a.csv#"}, "book.xlsx": {},
	} {
		if got, locked := f.OfficeLock(name); got != want || locked != (want.File != "") || locked && !folder.Transient(filepath.Base(got.File)) {
			t.Errorf("%s has the lock %+v, want %+v", name, got, want)
		}
	}
}

func TestACloneIsAFileOfItsOwn(t *testing.T) {
	f := newFolder(t, files{"a.txt": "a"})
	original, err := f.Open("a.txt")
	check(t, err)
	defer original.Close()
	check(t, folder.Clone(original, f.Abs("copy/a.txt"), 0o600))
	write(t, f, "a.txt", "changed")
	holds(t, f, files{"a.txt": "changed", "copy/": "", "copy/a.txt": "a"})
	if err := folder.Clone(original, f.Abs("copy/a.txt"), 0o600); !errors.Is(err, fs.ErrExist) || f.Mode("copy/a.txt") != 0o600 {
		t.Errorf("a second clone gave %v, and the mode is %v", err, f.Mode("copy/a.txt"))
	}
}
