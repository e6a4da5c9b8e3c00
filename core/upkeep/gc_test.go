package upkeep_test

import (
	"io/fs"
	"os"
	"path/filepath"
	"testing"
	"time"

	"docket/core/coretest"
	"docket/core/stop"
	"docket/store"
)

// age makes the store's blobs, temporary files and cache older than any grace.
func age(t *testing.T, w *coretest.Workspace) {
	t.Helper()
	long := time.Now().AddDate(0, -2, 0)
	noError(t, filepath.WalkDir(filepath.Join(w.Root, store.Dir), func(path string, _ fs.DirEntry, _ error) error { return os.Chtimes(path, long, long) }))
}

func TestCollectFreesOnlyWhatIsOldAndNamedByNothing(t *testing.T) {
	w, temp := withHistory(t), filepath.Join(store.Dir, "tmp", "left")
	w.Write(blobOf("orphan"), "orphan")
	w.Write(temp, "half")
	age(t, w)
	w.Write(blobOf("just stored"), "just stored")
	for _, dryRun := range []bool{true, false} {
		c, err := w.Reviewer.Upkeep.Collect(dryRun)
		if noError(t, err); c.Blobs.Files != 1 || c.Blobs.Bytes != 6 || c.Temp.Files != 1 || c.Recent.Files != 1 || c.Kept.Files != 3 {
			t.Errorf("got %+v", c)
		}
		if left := w.Read(blobOf("orphan")) + w.Read(temp); (left != "") != dryRun {
			t.Errorf("in a dry run: %v, it left %q", dryRun, left)
		}
	}
	if w.Read(blobOf("just stored")) == "" || !verify(t, w, false).OK {
		t.Error("it freed what is wanted")
	}
}

func TestCollectFreesNothingWhileTheDatabaseIsDamagedOrPutBack(t *testing.T) {
	for _, length := range []func(string) int{func(was string) int { return len(was) }, func(string) int { return 3 * os.Getpagesize() }} {
		w := withHistory(t)
		was := w.Read(database)
		w.Stage("bob", w.Put("b.txt", "named by a lost act"))
		w.Write(database, was[:length(was)])
		age(t, w)
		if _, err := w.Reviewer.Upkeep.Collect(false); stop.CodeOf(err) != stop.CodeDamaged || w.Read(blobOf("named by a lost act")) == "" {
			t.Errorf("got %v", err)
		}
	}
}
