//go:build unix

package tree_test

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"docket/core/folder"
	"docket/core/tree"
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
	f := folder.At(t.TempDir())
	for name, text := range content {
		check(t, os.MkdirAll(filepath.Dir(f.Abs(name)), 0o777))
		check(t, os.WriteFile(f.Abs(name), []byte(text), 0o666))
	}
	return f
}

func scan(t *testing.T, content files) *tree.State {
	t.Helper()
	state, _ := tree.Scan(newFolder(t, content), nil, time.Now())
	return state
}

func paths(state *tree.State) (all []string) {
	for f := range state.Files() {
		all = append(all, f.Path)
	}
	return all
}

func TestAStatesIDIsTheHashOfItsRootTree(t *testing.T) {
	hash := func(text string) string { return string(store.Sum([]byte(text))) }
	state := scan(t, files{"q3/my notes.txt": "hi"})
	mime := slices.Collect(state.Files())[0].MIME
	inner := "tree\x00" + hash("hi") + " 2 " + mime + " my notes.txt\x00"
	if want := hash("tree\x00" + hash(inner) + " 1 inode/directory q3\x00"); string(state.ID()) != want || !strings.HasPrefix(mime, "text/") {
		t.Errorf("the id is %s, want %s; the type is %s", state.ID(), want, mime)
	}
}

func TestOnlyPeoplesOwnFilesAreInAState(t *testing.T) {
	f := newFolder(t, files{"a.txt": "a", ".docket/docket.db": "", "sub/.git/HEAD": "", "~$book.xlsx": "", ".DS_Store": ""})
	check(t, errors.Join(os.Symlink("a.txt", f.Abs("link")), os.Symlink(".", f.Abs("loop")), os.Mkdir(f.Abs("empty"), 0o777)))
	if state, _ := tree.Scan(f, nil, time.Now()); state.ID() != scan(t, files{"a.txt": "a"}).ID() || state.Len() != 1 {
		t.Errorf("it has %q", paths(state))
	}
}

func TestIgnoreFilesMeanWhatTheyMeanToGit(t *testing.T) {
	for _, c := range []struct {
		rules         files
		ignored, kept string
	}{
		{files{".gitignore": "\ufeff*.log  \r\n# a.txt\n"}, "a.log sub/b.log", "a.txt"},
		{files{".gitignore": "/a.txt\nsub/b.txt"}, "a.txt sub/b.txt", "sub/a.txt deep/sub/b.txt"},
		{files{".gitignore": "out/"}, "out/a sub/out/a", "other/out"},
		{files{".gitignore": "*.log\n!keep.log"}, "a.log", "keep.log"},
		{files{".gitignore": "out\n!out/keep"}, "out/keep", ""},
		{files{".gitignore": "out/**\n!out/keep"}, "out/a", "out/keep"},
		{files{".gitignore": "{a,b}"}, "{a,b}", "a"},
		{files{".gitignore": "*.log", "sub/.gitignore": "!*.log\n/a.txt"}, "a.log sub/a.txt", "sub/a.log a.txt"},
		{files{".gitignore": "*.log", ".docketignore": "!a.log"}, "b.log", "a.log"},
	} {
		for name := range strings.FieldsSeq(c.ignored + " " + c.kept) {
			c.rules[name] = ""
		}
		got := slices.DeleteFunc(paths(scan(t, c.rules)), func(path string) bool { return strings.HasSuffix(path, "ignore") })
		if want := strings.Fields(c.kept); !slices.Equal(slices.Sorted(slices.Values(got)), slices.Sorted(slices.Values(want))) {
			t.Errorf("with %q it has %q, want %q", c.rules[".gitignore"], got, want)
		}
	}
}

func TestAStateWithChangesIsWhatAScanWouldFindAfterThem(t *testing.T) {
	before := scan(t, files{".gitignore": "*.log", "a.txt": "a", "old/b.txt": "b"})
	after := scan(t, files{".gitignore": "*.log", "a.txt": "A", "new/deep/c.txt": "c"})
	id := before.ID()
	changes := append(slices.Collect(after.Files()), tree.File{Path: "old/b.txt"}, tree.File{Path: "new/x.log", Hash: store.Sum(nil)})
	if got := before.With(changes); got.ID() != after.ID() || before.ID() != id {
		t.Errorf("it has %q", paths(got))
	}
}

func TestTheCacheIsTrustedOnlyForAFileThatWasOldAndHasNotChanged(t *testing.T) {
	f := newFolder(t, files{"a.txt": "old"})
	if _, cache := tree.Scan(f, nil, time.Now().Add(-time.Minute)); len(cache) > 0 {
		t.Fatal("a file that was written as the scan ran is in the cache")
	}
	later := time.Now().Add(time.Hour)
	_, cache := tree.Scan(f, nil, later)
	// A wrong hash in the cache shows whether the file is read again.
	planted := store.Sum([]byte("planted"))
	cache["2/"] = bytes.Replace(cache["2/"], []byte(store.Sum([]byte("old"))), []byte(planted), 1)
	hashOfFile := func() store.Hash {
		state, _ := tree.Scan(f, cache, later)
		return slices.Collect(state.Files())[0].Hash
	}
	if hashOfFile() != planted {
		t.Error("a file that has not changed was read again")
	}
	check(t, os.WriteFile(f.Abs("a.txt"), []byte("newer"), 0o666))
	if hashOfFile() != store.Sum([]byte("newer")) {
		t.Error("a file that has changed was not read again")
	}
}

func TestASavedStateIsLoadedWholeOrFoundDamaged(t *testing.T) {
	state := scan(t, files{"a b.txt": "a", "sub/c.txt": "c"})
	_, err := store.At(t.TempDir()).Create(func(tx *store.Tx) error {
		state.Save(tx)
		loaded, err := tree.Load(tx, state.ID().Short())
		if err != nil || !slices.Equal(slices.Collect(loaded.Files()), slices.Collect(state.Files())) {
			t.Errorf("it was loaded as %q: %v", paths(loaded), err)
		}
		for path, want := range map[string]store.Hash{"sub/c.txt": store.Sum([]byte("c")), "sub": "", "a b.txt/x": "", "absent": ""} {
			if got := tree.Lookup(tx, state.ID(), path); got != want {
				t.Errorf("%s is %q, want %q", path, got, want)
			}
		}
		tree.Table().Delete(tx, string(scan(t, files{"c.txt": "c"}).ID()))
		if _, err := tree.Load(tx, state.ID().Short()); !errors.Is(err, store.ErrDamaged) {
			t.Errorf("without one of its folders, it gave %v", err)
		}
		return nil
	})
	check(t, err)
}
