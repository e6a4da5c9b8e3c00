//go:build unix

package endtoend_test

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"docket/store"
)

// age makes everything in the store but its database two months old.
func (w *workspace) age() {
	w.t.Helper()
	long := time.Now().Add(-60 * 24 * time.Hour)
	w.check(filepath.WalkDir(w.path(".docket"), func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.Name() == store.DBFile {
			return err
		}
		return os.Chtimes(path, long, long)
	}))
}

// litter leaves old blobs that nothing names.
func (w *workspace) litter(texts ...string) {
	w.t.Helper()
	for _, text := range texts {
		w.write(blobOf(text), text)
	}
	w.age()
}

func TestGCFreesOnlyWhatNothingRefersTo(t *testing.T) {
	t.Parallel()
	w := stagedOverFourFiles(t)
	w.run(0, approveFirst...)
	w.write("source.txt", "once\n")
	source := w.cite("source.txt", "")
	w.run(0, "stage", "-m", "First", w.put("e.txt", "first\n"))
	w.run(0, "stage", "-m", "Second", "--revises", "e2", w.put("e.txt", "second\n"))
	w.run(0, "reject", "e2", "--reviewer", "rita")
	w.write("source.txt", "twice\n")
	w.run(0, "copy")
	w.crash("blob-synced", "stage", "-m", "Lost", w.put("f.txt", "orphan\n"))
	kept := files{".docket/copies/c1/mine.txt": "not staged\n", ".docket/blobs/notes.txt": "not a blob\n"}
	for _, name := range []string{".docket/copies/c1/mine.txt", ".docket/blobs/notes.txt"} {
		w.write(name, kept[name])
	}
	w.write(".docket/tmp/check-1/old", "old")
	w.write(".docket/tmp/check-2/old", "old")
	w.write(".docket/cache/old", "old")
	w.json(0, "gc").has("blobs.files", "0", "recent.files", "1", "temp.files", "0", "cache.files", "0")

	w.age()
	w.write(".docket/tmp/check-2/busy", "in use")
	w.json(0, "gc", "--dry-run").has("blobs.files", "1", "blobs.bytes", "7")
	w.holds(files{blobOf("orphan\n"): "orphan\n", ".docket/cache/old": "old"})
	w.json(0, "gc").has("blobs.files", "1", "recent.files", "0")
	w.holds(kept)
	w.holds(files{blobOf("orphan\n"): "absent", ".docket/cache/old": "absent", ".docket/tmp/check-1/old": "absent", ".docket/tmp/check-2/old": "old"})

	w.run(0, "verify")
	contains(t, w.run(0, "read", source), "once")
	contains(t, w.run(0, "diff", "e2", "--rev", "1"), "first")
	w.run(0, "undo", "e1", "--reviewer", "rita")
	w.holds(beforeApproval)
}

func TestGCSurvivesACrash(t *testing.T) {
	t.Parallel()
	w := stagedOverFourFiles(t)
	w.litter("one", "two", "three")
	w.crash("gc-marked", "gc")
	w.crash("blob-removed", "gc")
	w.json(0, "gc").has("blobs.files", "2")
	w.isOldOrNew(false)
}

func TestGCIsSafeBesideAStage(t *testing.T) {
	t.Parallel()
	// The stage pauses after its second blob, with the first written or found, and neither named.
	for name, c := range map[string]struct {
		found, leap bool
		exit        int
	}{"a blob just written": {}, "a blob found there": {found: true}, "a leap of the clock": {leap: true, exit: 1}} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			w, points := newWorkspace(t, nil), "blob-synced blob-synced"
			if c.found {
				w.litter("one\n")
				points = "blob-synced"
			}
			args := []string{"stage", "-m", "Two", w.put("a.txt", "one\n"), w.put("b.txt", "two\n")}
			collector := w.pause("gc-marked", "gc")
			stage := w.pause(points, args...)
			if c.leap {
				w.age()
			}
			if code := collector.resume(); code != 0 {
				t.Fatal(collector.output.String())
			}
			w.run(0, "gc")
			if code := stage.resume(); code != c.exit {
				t.Fatalf("exit %d\n%s", code, &stage.output)
			}
			w.run(0, "verify")
			w.json(0, args...).has("id", "e1")
			w.run(0, approveFirst...)
			w.holds(files{"a.txt": "one\n", "b.txt": "two\n"})
		})
	}
}

func TestGCSparesWhatIsNamedAfterItHasLooked(t *testing.T) {
	t.Parallel()
	w := newWorkspace(t, files{"read.txt": "read\n"})
	w.litter("staged\n", "read\n", "unwanted\n")
	collector := w.pause("gc-marked", "gc")
	w.run(0, "stage", "-m", "New", w.put("a.txt", "staged\n"))
	w.run(0, "read", "read.txt")
	w.age() // As if the clock had leapt.
	if code := collector.resume(); code != 0 || !strings.Contains(collector.output.String(), "Freed 1 unused version") {
		t.Fatal(collector.output.String())
	}
	w.run(0, "verify")
}
