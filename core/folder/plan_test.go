//go:build unix

package folder_test

import (
	"errors"
	"io"
	"io/fs"
	"maps"
	"os"
	"testing"

	"docket/core/folder"
	"docket/store"
	"docket/store/fault"
)

// blobs holds the content of each version.
type blobs map[store.Hash]string

func (b blobs) CopyBlob(w io.Writer, h store.Hash) error {
	text, ok := b[h]
	if !ok {
		return store.ErrNoBlob
	}
	_, err := io.WriteString(w, text)
	return err
}

func (b blobs) add(text string) store.Hash {
	hash := store.Sum([]byte(text))
	b[hash] = text
	return hash
}

// holds fails unless a folder has just these files, and these folders, whose names end in a slash.
func holds(t *testing.T, f *folder.Folder, want files) {
	t.Helper()
	got := files{}
	check(t, fs.WalkDir(os.DirFS(f.Root()), ".", func(name string, entry fs.DirEntry, err error) error {
		if data, _ := os.ReadFile(f.Abs(name)); err == nil && !entry.IsDir() {
			got[name] = string(data)
		} else if name != "." {
			got[name+"/"] = ""
		}
		return err
	}))
	if !maps.Equal(got, want) {
		t.Fatalf("the folder holds %q, want %q", got, want)
	}
}

var (
	before = files{"moved.sh": "script", "a.txt": "a", "b.txt": "b"}
	after  = files{"new/": "", "new/moved.sh": "script", "a.txt": "A", "b.txt": "B"}
)

// planned has a plan that turns before into after.
func planned(t *testing.T) (*folder.Folder, folder.Plan, blobs) {
	t.Helper()
	f, b := newFolder(t, before), blobs{}
	check(t, errors.Join(os.Chmod(f.Abs("moved.sh"), 0o750), os.Chmod(f.Abs("a.txt"), 0o600)))
	plan, err := f.Plan([]folder.Write{
		{Path: "moved.sh", Before: b.add("script")}, {Path: "new/moved.sh", After: b.add("script"), Like: "moved.sh"},
		{Path: "a.txt", Before: b.add("a"), After: b.add("A")}, {Path: "b.txt", Before: b.add("b"), After: b.add("B")},
	})
	check(t, err)
	holds(t, f, before)
	return f, plan, b
}

func TestAPlanIsAppliedAndUndoneWithEachFilesMode(t *testing.T) {
	f, plan, b := planned(t)
	check(t, f.Apply(plan, b))
	holds(t, f, after)
	if !f.Applied(plan) || f.Mode("new/moved.sh") != 0o750 || f.Mode("a.txt") != 0o600 {
		t.Errorf("applied: %v, with the modes %v and %v", f.Applied(plan), f.Mode("new/moved.sh"), f.Mode("a.txt"))
	}
	for range 2 {
		check(t, f.Undo(plan, b))
		holds(t, f, before)
	}
	if f.Applied(plan) || f.Mode("moved.sh") != 0o750 {
		t.Errorf("applied: %v, with the mode %v", f.Applied(plan), f.Mode("moved.sh"))
	}
}

func TestNoFileIsReplacedUntilAllNewBytesAreOnDisk(t *testing.T) {
	f, plan, b := planned(t)
	delete(b, store.Sum([]byte("B")))
	if err := f.Apply(plan, b); !errors.Is(err, store.ErrNoBlob) {
		t.Fatal(err)
	}
	check(t, f.Undo(plan, blobs{})) // There is nothing to put back, so it needs no content.
	holds(t, f, before)
}

// atStep has something happen once Apply has ended its nth durable step.
func atStep(t *testing.T, n int, happen func()) {
	t.Cleanup(func() { fault.Hook = nil })
	fault.Hook = func(string) {
		if n--; n == 0 {
			happen()
		}
	}
}

// The plan writes three temporary files, and then changes four paths.
const tempSteps, allSteps = 3, 7

func TestAPlanThatIsCutShortIsEitherWholeOrCanBeUndone(t *testing.T) {
	for step := 1; step <= allSteps; step++ {
		f, plan, b := planned(t)
		atStep(t, step, func() { panic("cut") })
		func() {
			defer func() {
				if recover() == nil {
					t.Fatalf("there is no step %d", step)
				}
			}()
			_ = f.Apply(plan, b)
		}()
		if f.Applied(plan) != (step == allSteps) {
			t.Fatalf("after step %d, applied is %v", step, f.Applied(plan))
		}
		check(t, f.Undo(plan, b))
		holds(t, f, before)
	}
}

func TestAPersonsSaveIsNeitherOverwrittenNorUndone(t *testing.T) {
	f, plan, b := planned(t)
	// By then a.txt has been replaced, and b.txt has not.
	atStep(t, tempSteps+2, func() {
		write(t, f, "a.txt", "saved")
		write(t, f, "b.txt", "saved too")
	})
	if moved, ok := errors.AsType[*folder.MovedError](f.Apply(plan, b)); !ok || moved.Path != "b.txt" {
		t.Fatalf("got %v", moved)
	}
	check(t, f.Undo(plan, b))
	holds(t, f, files{"moved.sh": "script", "a.txt": "saved", "b.txt": "saved too"})
}
